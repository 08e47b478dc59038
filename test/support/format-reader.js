/** A reader of databases that knows only docs/format.md, and shares no code with ordinaldb. */

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import xxhash from 'xxhash-wasm';

export const { h32Raw: checksum } = await xxhash();
/** The parts of the format that have been met, so that a test can tell that it reached them all. */
export const met = new Set();

const times = (count, make) => Array.from({ length: Number(count) }, (_, index) => make(index));
const wrap = (integer) => BigInt.asIntN(64, integer);

class Cursor {
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  take(count) {
    assert.ok(this.at + count <= this.bytes.length);
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }

  u8 = () => this.take(1)[0];
  u32 = () => this.take(4).readUInt32LE();
  i64 = () => this.take(8).readBigInt64LE();

  varint() {
    const byte = this.u8();
    return byte < 128 ? byte : byte - 128 + 128 * this.varint();
  }
}

/** Reads all of the bytes, and no more. */
function whole(bytes, read) {
  const input = new Cursor(bytes);
  const result = read(input);
  assert.equal(input.at, bytes.length);
  return result;
}

function messagePack(input) {
  const size = (bytes) => input.take(bytes).readUIntBE(0, bytes);
  const array = (count) => times(count, () => messagePack(input));
  const map = (count) => Object.fromEntries(times(count, () => array(2)));
  const tag = input.u8();
  if (tag < 0x80 || tag >= 0xe0) return (tag << 24) >> 24;
  if (tag < 0x90) return map(tag & 15);
  if (tag < 0xa0) return array(tag & 15);
  if (tag < 0xc0) return input.take(tag & 31).toString();
  if (tag === 0xc2 || tag === 0xc3) return tag === 0xc3;
  if (tag >= 0xc4 && tag <= 0xc6) return input.take(size(1 << (tag - 0xc4)));
  if (tag === 0xcb) return input.take(8).readDoubleBE();
  if (tag >= 0xcc && tag <= 0xce) return size(1 << (tag - 0xcc));
  if (tag >= 0xd0 && tag <= 0xd2) return input.take(1 << (tag - 0xd0)).readIntBE(0, 1 << (tag - 0xd0));
  if (tag === 0xcf || tag === 0xd3) return input.take(8).readBigInt64BE();
  if (tag >= 0xd9 && tag <= 0xdb) return input.take(size(1 << (tag - 0xd9))).toString();
  assert.ok(tag >= 0xdc, `MessagePack tag ${tag}`);
  return (tag < 0xde ? array : map)(size(tag % 2 ? 4 : 2));
}

function lz4(input) {
  met.add('lz4');
  const out = Buffer.alloc(input.u32());
  const length = (first) => {
    let sum = first;
    for (let byte = first === 15 ? 255 : 0; byte === 255; sum += byte) byte = input.u8();
    return sum;
  };
  for (let at = 0; ; ) {
    const token = input.u8();
    at += input.take(length(token >> 4)).copy(out, at);
    if (at === out.length) return out;
    const distance = input.take(2).readUInt16LE();
    for (const end = at + 4 + length(token & 15); at < end; at++) out[at] = out[at - distance];
  }
}

export function container(file, magic) {
  assert.deepEqual([file.toString('latin1', 0, 8), file.readUInt32LE(8)], [magic, 2]);
  const footer = file.subarray(-8 - file.readUInt32LE(file.length - 8), -8);
  assert.equal(checksum(footer), file.readUInt32LE(file.length - 4));
  const chunk = ([offset, storedBytes, bytes, sum]) => {
    const stored = file.subarray(offset, offset + storedBytes);
    assert.equal(checksum(stored), sum);
    return storedBytes === bytes ? stored : whole(stored, lz4);
  };
  return { footer: whole(footer, messagePack), footerChecksum: checksum(footer), chunk };
}

function stream(input, count) {
  const kind = ['packed', 'delta', 'runs'][input.u8()];
  met.add(kind);
  if (kind === 'runs') {
    const runCount = input.u32();
    const [runs, lengths] = [stream(input, runCount), stream(input, runCount)];
    return runs.flatMap((value, run) => times(lengths[run], () => value));
  }
  if (kind === 'delta') {
    const integers = [input.i64()];
    for (const difference of stream(input, count - 1)) integers.push(wrap(integers.at(-1) + difference));
    return integers;
  }
  const [bits, least, step] = [input.u8(), input.i64(), input.i64()];
  const payload = Buffer.concat([input.take(Math.ceil((count * bits) / 8)), Buffer.alloc(8)]);
  return times(count, (index) => {
    const word = payload.readBigUInt64LE((index * bits) >> 3) >> BigInt((index * bits) % 8);
    return wrap(least + step * BigInt.asUintN(bits, word));
  });
}

/** Integers come as bigints. */
function values(input, count, encoding = 'utf8') {
  const lane = input.u8();
  met.add(`lane ${lane}`);
  const nulls = input.u8() ? stream(input, count) : [];
  const high = () => stream(input, count);
  let data = stream(input, count);
  if (lane === 4) data = high().map((word, index) => (word << 64n) + BigInt.asUintN(64, data[index]));
  if (lane === 5) data = [...new Float64Array(BigInt64Array.from(data).buffer)];
  if (lane === 6) data = data.map((length) => input.take(Number(length)).toString(encoding));
  return data.map((value, index) => (nulls[index] ? null : value));
}

function page(input, count, encoding) {
  const start = input.at;
  const [shapeLength, ten] = [input.u8(), input.u8()];
  const shape = input.take(shapeLength).toString('latin1');
  met.add(shapeLength === 0 ? 'no shape' : `shape ${String.fromCharCode(ten)}`);
  const groupOffsets = times(Math.ceil(count / 16), input.u32);
  let entry = Buffer.alloc(0);
  return times(count, (index) => {
    if (index % 16 === 0) assert.deepEqual([input.at - start, input.bytes[input.at]], [groupOffsets[index / 16], 0]);
    entry = Buffer.concat([entry.subarray(0, input.varint()), input.take(input.varint())]);
    if (shapeLength === 0) return entry.toString(encoding);
    const digits = [...(ten === 0x41 ? entry.toString('hex').toUpperCase() : entry.toString('hex'))];
    const filled = shape.replaceAll('\xff', () => digits.shift());
    return Buffer.from(filled, 'latin1').toString(encoding);
  });
}

export function sortedTerms(bytes, encoding = 'utf8') {
  return whole(bytes, (input) => {
    const [termCount, longest] = [input.u32(), input.u32()];
    const terms = times(Math.ceil(termCount / 1024), input.u32).flatMap((offset, index) => {
      assert.equal(input.at, offset);
      return page(input, Math.min(1024, termCount - 1024 * index), encoding);
    });
    assert.equal(
      longest,
      terms.reduce((most, term) => Math.max(most, Buffer.byteLength(term, encoding)), 0),
    );
    return terms;
  });
}

export const valuesIn = (bytes, count) => whole(bytes, (input) => values(input, count));

function textsOf({ terms, later }, chunk, encoding) {
  const parts = [terms, ...(later?.parts ?? [])].map((part) => sortedTerms(chunk(part), encoding));
  for (const part of parts.slice(0, -1)) assert.equal(part.length, 4096);
  assert.deepEqual(
    later ? sortedTerms(chunk(later.firsts), encoding) : [],
    parts.slice(1).map(([first]) => first),
  );
  return parts.flat();
}

/** An ordinal for each row of a block of a path. */
function pathValues(input, { valueCount, nullCount }) {
  const count = valueCount - nullCount;
  const rows = nullCount > 0 ? values(input, count) : times(count, (row) => row);
  const ordinals = new Array(valueCount).fill(0n);
  for (const [index, ordinal] of values(input, count).entries()) ordinals[rows[index]] = ordinal;
  return ordinals;
}

/** A BLOB comes as a string with a character for each byte. */
function column({ type, dictionary, blocks, keys, json }, rowCount, chunk) {
  const { kind } = type.item ?? type;
  const isText = ['varchar', 'json', 'blob'].includes(kind);
  const encoding = kind === 'blob' ? 'latin1' : 'utf8';
  const terms =
    dictionary &&
    (isText ? textsOf(dictionary, chunk, encoding) : valuesIn(chunk(dictionary.terms), dictionary.termCount));
  const decoded = blocks.map((block, index) =>
    whole(chunk(block.chunk), (input) => {
      const rows = Math.min(65536, rowCount - 65536 * index);
      const nulls = type.kind === 'list' && input.u8() ? stream(input, rows) : [];
      const lengths = type.kind === 'list' ? stream(input, rows) : undefined;
      const items = (keys ? pathValues(input, block) : values(input, block.valueCount, encoding)).map((value) =>
        terms ? (terms[Number(value) - 1] ?? null) : value,
      );
      let next = 0;
      const cells = lengths?.map((length, row) => (nulls[row] ? null : times(length, () => items[next++]))) ?? items;
      return { ...block, items, cells };
    }),
  );
  const counts = dictionary && valuesIn(chunk(dictionary.counts), dictionary.termCount + 1);
  const paths = json?.paths.map((path) => ({ ...path, ...column(path, rowCount, chunk) }));
  return { terms, counts, paths, blocks: decoded, cells: decoded.flatMap(({ cells }) => cells) };
}

function segment({ id, shard }, file) {
  const { footer, footerChecksum, chunk } = container(file, 'ORDINSEG');
  const columns = new Map(footer.columns.map((one) => [one.id, column(one, footer.rowCount, chunk)]));
  return { id, shard, rowCount: footer.rowCount, footerChecksum, columns };
}

function logged(path, end) {
  const log = readFileSync(path).subarray(0, end);
  const entries = [];
  let at = 28;
  while (at + 16 <= log.length) {
    const record = log.subarray(at, at + 16 + log.readUInt32LE(at + 12));
    const isSound = record.readUInt32LE(4) === checksum(record.subarray(8)) && record.readUInt32LE(8) === at;
    if (!isSound || record.toString('latin1', 0, 4) !== 'RCRD') break;
    assert.deepEqual([log.toString('latin1', 0, 8), log.readUInt32LE(8)], ['ORDINLOG', 2]);
    met.add('log');
    entries.push(...whole(record.subarray(16), messagePack));
    at += record.length;
  }
  for (const watermark of [log.subarray(12, 20), log.subarray(20, 28)]) {
    assert.equal(watermark.readUInt32LE(4), checksum(watermark.subarray(0, 4)));
    assert.ok(watermark.readUInt32LE(0) <= at);
  }
  return entries;
}

/** Each table's schema and decoded segments. */
export function readDatabase(folder) {
  const manifest = container(readFileSync(join(folder, 'manifest')), 'ORDINMAN').footer;
  const log = manifest.log ? logged(join(folder, `${manifest.log}.log`), manifest.logEnd) : [];
  return manifest.tables.map(({ schema, segments, ignoresLog }) => ({
    schema,
    segments: [
      ...segments.map((entry) => segment(entry, readFileSync(join(folder, `${entry.id}.segment`)))),
      ...log.filter(({ table }) => table === schema.id && !ignoresLog).map((entry) => segment(entry, entry.file)),
    ],
  }));
}
