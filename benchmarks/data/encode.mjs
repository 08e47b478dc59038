/** Puts a range of generated rows, `{ from, count }`, in the forms that engines take. */
import { Field, Int32, List, makeData, makeVector, Table, Utf8 } from 'apache-arrow';
import { MAX_TERM_BYTES } from './terms.mjs';

function texts(ranks, spell) {
  const data = Buffer.allocUnsafe(ranks.length * MAX_TERM_BYTES);
  const valueOffsets = new Int32Array(ranks.length + 1);
  for (let row = 0; row < ranks.length; row++) valueOffsets[row + 1] = spell(ranks[row], data, valueOffsets[row]);
  return makeData({ type: new Utf8(), valueOffsets, data: data.subarray(0, valueOffsets.at(-1)) });
}

const numbers = ({ valueAt }, { from, count }) => new Int32Array(count).map((_, row) => valueAt(from + row));

const ARROW_DATA = {
  INTEGER: (column, range) => makeData({ type: new Int32(), data: numbers(column, range) }),
  VARCHAR: (column, range) => texts(numbers(column, range), column.spell),
  'VARCHAR[]'({ valueAt, spell }, { from, count }) {
    const ranks = [];
    const valueOffsets = new Int32Array(count + 1);
    for (let row = 0; row < count; row++) {
      for (const rank of valueAt(from + row)) ranks.push(rank);
      valueOffsets[row + 1] = ranks.length;
    }
    return makeData({
      type: new List(new Field('item', new Utf8())),
      valueOffsets,
      child: texts(Int32Array.from(ranks), spell),
    });
  },
};

export function toArrow(columns, range) {
  const vectorOf = (column) => makeVector(ARROW_DATA[column.type](column, range));
  return new Table(Object.fromEntries(columns.map((column) => [column.name, vectorOf(column)])));
}

/** More than a column's name, punctuation and three terms. */
const MAX_JSON_BYTES = 200;

function writeAscii(text, bytes, at) {
  for (let index = 0; index < text.length; index++) bytes[at + index] = text.charCodeAt(index);
  return at + text.length;
}

function writeJson(value, spell, bytes, at) {
  if (!spell) return writeAscii(String(value), bytes, at);
  if (!Array.isArray(value)) return writeAscii('"', bytes, spell(value, bytes, writeAscii('"', bytes, at)));
  let end = at;
  for (const rank of value) end = writeJson(rank, spell, bytes, writeAscii(end === at ? '[' : ',', bytes, end));
  return writeAscii(']', bytes, end);
}

/** One JSON object a line, each after `prefix`. */
export function toJsonLines(columns, { from, count }, prefix = '') {
  const bytes = Buffer.allocUnsafe(count * (prefix.length + columns.length * MAX_JSON_BYTES));
  const keys = columns.map(({ name }, index) => Buffer.from(`${index === 0 ? `${prefix}{` : ','}"${name}":`));
  let end = 0;
  for (let row = from; row < from + count; row++) {
    for (let index = 0; index < columns.length; index++) {
      bytes.set(keys[index], end);
      end = writeJson(columns[index].valueAt(row), columns[index].spell, bytes, end + keys[index].length);
    }
    end = writeAscii('}\n', bytes, end);
  }
  return bytes.subarray(0, end);
}
