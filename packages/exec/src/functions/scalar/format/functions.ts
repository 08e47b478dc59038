/** `printf` and `format`. Each field of the template becomes a vector of texts, and those are joined with its literal parts. */

import {
  BIGINT,
  type DataType,
  DOUBLE,
  type Flat,
  flat,
  flatten,
  gather,
  Interner,
  isInteger,
  isNumeric,
  repeat,
  type ScalarVector,
  sameType,
  scatter,
  typeName,
  VARCHAR,
  valuesOf,
  vectorOf,
} from '@ordinaldb/columns';
import { I32, OrdinalError, SPAN } from '@ordinaldb/runtime';
import { type Call, newColumn } from '../../../plan/expression.ts';
import { coercesTo, HUGE_INTEGER } from '../../coercion.ts';
import { boxed } from '../boxed.ts';
import { castFunction } from '../casts.ts';
import { constantOf, define } from '../define.ts';
import { writing } from '../each-row.ts';
import type { Functions, Implementation, ScalarFunction, VectorFunction } from '../function.ts';
import { anyNull, int32sOf } from '../lists/items.ts';
import { appendCharacter, joinTexts } from '../text/building.ts';
import type { Text, TextWriter } from '../text.ts';
import { appendFixed, exponential, general } from './digits.ts';
import { type Field, readBraces, readPrintf, type Template } from './template.ts';

const [MINUS, ZERO] = Buffer.from('-0');
const BASES: Record<string, number> = { x: 16, X: 16, o: 8, b: 2, B: 2 };

const isWhole = (type: DataType): boolean => isInteger(type) || type.kind === 'boolean' || sameType(type, HUGE_INTEGER);

/** Prepares an implementation that gives a text for a value. */
const ofOne = (type: DataType, implement: Implementation): VectorFunction =>
  implement({ kind: 'call', name: 'format', type: VARCHAR, args: [newColumn('value', type)] });

const after =
  (first: VectorFunction, second: VectorFunction): VectorFunction =>
  (space, args, length) =>
    second(space, [first(space, args, length)], length);

function fractionDigits({ conversion, precision, showsBase }: Field): Implementation {
  const letter = conversion.toLowerCase();
  const places = precision ?? 6;
  const cased = (text: string): string => (letter === conversion ? text : text.toUpperCase());
  return writing((out: TextWriter, value: number) => {
    if (value < 0 || Object.is(value, -0)) out.appendByte(MINUS);
    const size = Math.abs(value);
    if (!Number.isFinite(size)) return out.appendString(cased(size > 0 ? 'inf' : 'nan'));
    if (letter === 'f') return appendFixed(out, size, places);
    if (letter === '%') return appendFixed(out, Math.min(100 * size, Number.MAX_VALUE), places).appendString('%');
    return out.appendString(
      cased(letter === 'e' ? exponential(size, places) : general(size, places, showsBase || letter === '')),
    );
  });
}

/** A value's text with no padding, no marks between thousands, and no sign but a minus. */
function bareText(field: Field, type: DataType, isPrintf: boolean): VectorFunction {
  const { conversion, precision } = field;
  const isNumber = isNumeric(type) || type.kind === 'boolean';
  if (conversion === 's' || (conversion === '' && (!isNumeric(type) || isWhole(type))))
    return castFunction(type, VARCHAR, false);
  if (!isNumber || (!isWhole(type) && 'dxXobBc'.includes(conversion || '?')))
    throw new OrdinalError('TYPE_MISMATCH', `The format '${conversion}' does not take ${typeName(type)}.`);
  if (conversion === 'c') return after(castFunction(type, BIGINT, false), ofOne(BIGINT, writing(appendCharacter)));
  if (conversion === 'd') return castFunction(type.kind === 'boolean' ? BIGINT : type, VARCHAR, false);
  if (conversion in BASES) {
    const inBase = (given: number | bigint): string => {
      const value = BigInt(given);
      const digits = (isPrintf && value < 0n ? BigInt.asUintN(64, value) : value).toString(BASES[conversion]);
      return conversion === 'X' ? digits.toUpperCase() : digits;
    };
    return ofOne(
      type,
      boxed(() => inBase),
    );
  }
  const write =
    conversion === '' && precision === undefined
      ? castFunction(DOUBLE, VARCHAR, false)
      : ofOne(DOUBLE, fractionDigits(field));
  return after(castFunction(type, DOUBLE, false), write);
}

function appendFill(out: TextWriter, fill: string, count: number): void {
  for (let done = 0; done < count; done++) out.appendString(fill);
}

function layOutText({ fill, align, width, precision }: Field): Implementation {
  return writing((out: TextWriter, text: Text) => {
    if (precision !== undefined) text.slice(0, precision);
    const missing = Math.max(0, width - text.characterCount());
    const before = align === '>' ? missing : align === '^' ? missing >> 1 : 0;
    appendFill(out, fill, before);
    appendFill(out.append(text), fill, missing - before);
    return out;
  });
}

function layOutNumber({
  fill,
  align,
  sign,
  showsBase,
  width,
  thousands,
  precision,
  conversion,
}: Field): Implementation {
  const isInBase = conversion in BASES;
  const base = showsBase && isInBase ? (conversion === 'o' ? '0' : `0${conversion}`) : '';
  const leastDigits = isInBase || conversion === 'd' ? (precision ?? 0) : 0;
  const mark = isInBase ? '' : thousands;
  return writing((out: TextWriter, { bytes, start, end }: Text) => {
    const isNegative = bytes[start] === MINUS;
    const first = start + +isNegative;
    let point = isInBase ? end : first;
    while (point < end && bytes[point] >= ZERO && bytes[point] <= ZERO + 9) point++;
    const lead = (isNegative ? '-' : sign) + base;
    const zeros = Math.max(0, leastDigits - (point - first));
    const markCount = mark && point > first ? Math.floor((point - first - 1) / 3) : 0;
    const missing = Math.max(0, width - lead.length - zeros - markCount - (end - first));
    const before = align === '<' || align === '=' ? 0 : align === '^' ? missing >> 1 : missing;
    appendFill(out, fill, before);
    appendFill(out.appendString(lead), fill, align === '=' ? missing : 0);
    appendFill(out, '0', zeros);
    let at = first;
    for (let left = markCount; left > 0; left--) {
      out.appendRange(at, point - 3 * left).appendString(mark);
      at = point - 3 * left;
    }
    appendFill(out.appendRange(at, end), fill, align === '=' ? 0 : missing - before);
    return out;
  });
}

function fieldWriter(field: Field, type: DataType, isPrintf: boolean): VectorFunction {
  const { conversion, width, precision, sign, showsBase, thousands } = field;
  const bare = bareText(field, type, isPrintf);
  const isText =
    conversion === 'c' ||
    (conversion === 's' ? !(thousands && isNumeric(type)) : conversion === '' && !isNumeric(type));
  const isBare =
    width === 0 &&
    (isText ? precision === undefined : !sign && !showsBase && !thousands && !(precision && isWhole(type)));
  return isBare ? bare : after(bare, ofOne(VARCHAR, isText ? layOutText(field) : layOutNumber(field)));
}

function filling(template: Template, { args }: Call, isPrintf: boolean): VectorFunction {
  const parts = template.map((part): VectorFunction => {
    if (typeof part === 'string') return (space, _, length) => repeat(space, vectorOf(space, [part], VARCHAR), length);
    const arg = part.index >= 0 && args[part.index + 1];
    if (!arg)
      throw new OrdinalError('BAD_VALUE', `The format asks for value ${part.index + 1}, of ${args.length - 1}.`);
    if (constantOf(arg) === null) return (_, vectors) => vectors[0];
    const write = fieldWriter(part, arg.type, isPrintf);
    return (space, vectors, length) => write(space, [vectors[part.index + 1]], length);
  });
  if (parts.length === 0) parts.push((_, vectors) => vectors[0]);
  return (space, vectors, length) =>
    joinTexts(
      space,
      parts.map((part) => flatten(space, part(space, vectors, length))),
      anyNull(space, vectors),
    );
}

/** A template that is not constant is read once for each text that it has in a batch. */
function formatting(read: (text: string) => Template): ScalarFunction {
  const implement: Implementation = (call) => {
    const known = constantOf(call.args[0]);
    if (typeof known === 'string') return filling(read(known), call, read === readPrintf);
    return (space, vectors, length) => {
      const interner = new Interner(space, VARCHAR);
      const codes = interner.codesOf(vectors[0] as ScalarVector);
      const results = flat(SPAN, space.zeroed(length * 8), length, anyNull(space, vectors));
      const texts = valuesOf(space, interner.entries, VARCHAR) as string[];
      const rowsOfCodes = texts.map((): number[] => []);
      for (const [row, code] of int32sOf(space, codes).entries()) rowsOfCodes[code].push(row);
      for (let code = 1; code < texts.length; code++) {
        space.checkStop();
        const rows = flat(I32, space.store(Int32Array.from(rowsOfCodes[code])), rowsOfCodes[code].length);
        const fill = filling(read(texts[code]), call, read === readPrintf);
        const filled = fill(
          space,
          vectors.map((vector) => gather(space, vector, rows)),
          rows.length,
        ) as Flat;
        scatter(space, { ...filled, nulls: 0 }, rows, results);
      }
      return results;
    };
  };
  return define(
    ([template, ...values]) =>
      template && coercesTo(template, VARCHAR)
        ? { parameters: [VARCHAR, ...values.map(({ type }) => type)], returns: VARCHAR }
        : undefined,
    implement,
  );
}

export const FORMATS: Functions = { printf: formatting(readPrintf), format: formatting(readBraces) };
