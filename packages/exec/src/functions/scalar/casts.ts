/**
 * Casts over vectors. What a cast means is said by `converter`, a value at a time. The loops here decide the usual
 * values alike, and leave it the others and every error.
 */

import {
  BIGINT,
  castError,
  coded,
  compact,
  converter,
  type DataType,
  EntryDictionary,
  eitherNull,
  exactRange,
  type Flat,
  flat,
  flatten,
  formatValue,
  gather,
  greater,
  isFloating,
  isInteger,
  isNumeric,
  itemType,
  type ListVector,
  lesser,
  list,
  narrow,
  parseDouble,
  repeat,
  sameType,
  unlessEmpty,
  VARCHAR,
  type Value,
  vectorOf,
  widen,
  withNulls,
} from '@ordinaldb/columns';
import { AND_NOT, F64, HALF_AWAY, HALF_EVEN, I64, MULTIPLY, SPAN, U8 } from '@ordinaldb/runtime';
import { type Call, newColumn } from '../../plan/expression.ts';
import { onExact } from './arithmetic.ts';
import { boxed } from './boxed.ts';
import { inPasses, mapping, scaling } from './doubles.ts';
import { decideRest, eachRow, writing } from './each-row.ts';
import { enumCast } from './enums.ts';
import type { Implementation, VectorFunction } from './function.ts';
import { jsonCast } from './json/casts.ts';
import { listCast } from './lists/casts.ts';
import { divideRounding, roundHalfEven, tenTo } from './rounding.ts';
import type { Text, TextWriter } from './text.ts';
import { timeCast } from './time/casts.ts';
import { uuidCast } from './uuids.ts';

const isExact = (type: DataType): boolean => isInteger(type) || type.kind === 'decimal' || type.kind === 'boolean';
const scaleOf = (type: DataType): number => (type.kind === 'decimal' ? type.scale : 0);

/** Up to here a power of ten is a double, so a quotient by it is correctly rounded. */
const MOST_EXACT_POWER = 22;
const [MINUS, POINT, ZERO] = Buffer.from('-.0');

/** With `orNull`, a value that does not convert gives NULL rather than an error. */
export function castFunction(from: DataType, to: DataType, orNull: boolean): VectorFunction {
  if (sameType(from, to)) return (_, [values]) => values;
  const call: Call = { kind: 'call', name: 'cast', type: to, args: [newColumn('value', from)] };
  const byValue = boxed(() => {
    const convert = converter(from, to);
    return (value: Value) => {
      const converted = convert(value);
      if (converted === undefined && !orNull) throw castError(value, from, to);
      return converted ?? null;
    };
  });
  const implement =
    jsonCast(from, to, orNull, byValue, castFunction) ??
    overVectors(from, to, orNull, byValue) ??
    listCast(from, to, orNull, byValue, castFunction) ??
    timeCast(from, to, byValue) ??
    uuidCast(from, to, byValue) ??
    enumCast(from, to, orNull, byValue) ??
    byValue;
  return implement(call);
}

function overVectors(
  from: DataType,
  to: DataType,
  orNull: boolean,
  byValue: Implementation,
): Implementation | undefined {
  if (from.kind === 'list') return to.kind === 'list' && !orNull ? castItems : undefined;
  if (from.kind === 'varchar') return fromText(to, orNull, byValue);
  if (!isNumeric(from) && from.kind !== 'boolean') return undefined;
  if (to.kind === 'varchar') return toText(from, byValue);
  if (to.kind === 'boolean') return eachRow((value: number) => value !== 0);
  if (isFloating(to)) return toFloating(from, to, byValue);
  if (!isExact(to)) return undefined;
  return isFloating(from) ? fromFloating(from, to, byValue) : rescale(from, to, byValue);
}

const unchanged: Implementation =
  () =>
  (space, [values]) =>
    flatten(space, values);

const castItems: Implementation = ({ type, args }) => {
  const castItem = castFunction(itemType(args[0].type), itemType(type), false);
  return (space, [lists]) => {
    const { spans, items } = compact(space, lists as ListVector);
    if (items.length === 0) return list(spans, flatten(space, vectorOf(space, [], itemType(type))));
    return list(spans, flatten(space, castItem(space, [items], items.length)));
  };
};

function toFloating(from: DataType, to: DataType, byValue: Implementation): Implementation | undefined {
  if (from.kind === 'float') return unchanged;
  if (from.kind === 'double')
    return eachRow((value: number) => (Math.abs(value) < 3.4e38 ? value : undefined), byValue);
  if (scaleOf(from) > MOST_EXACT_POWER) return undefined;
  const unit = tenTo(scaleOf(from));
  const byRow = eachRow((unscaled: number) => unscaled / unit, byValue);
  if (to.kind === 'float') return byRow;
  if (from.kind === 'decimal') return inPasses([scaling(1, unit)], byRow);
  return () =>
    (space, [values]) =>
      widen(space, narrow(space, flatten(space, values)), F64);
}

/** A DECIMAL gets the digits that the number prints with, so a number that prints as a tie goes away from zero. */
function fromFloating(from: DataType, to: DataType, byValue: Implementation): Implementation | undefined {
  if (to.kind !== 'decimal') return inPasses([mapping(HALF_EVEN)], eachRow(roundHalfEven, byValue));
  if (to.scale > MOST_EXACT_POWER) return undefined;
  const unit = tenTo(to.scale);
  const isFloat = from.kind === 'float';
  // Below this, a tie has few enough digits that the number nearest to it prints as it.
  const limit = isFloat ? 1e5 : 1e14;
  return eachRow((value: number) => {
    const size = Math.abs(value);
    const below = Math.floor(size * unit);
    if (!(below < limit)) return isFloat ? shortDecimal(value, unit) : undefined;
    const tie = (below + 0.5) / unit;
    return (below + +(size >= (isFloat ? Math.fround(tie) : tie))) * (value < 0 ? -1 : 1);
  }, byValue);
}

/** The fewest digits that read back as a FLOAT, times `unit`, if none of them has to be dropped. */
function shortDecimal(value: number, unit: number): number | undefined {
  for (let shown = 1; shown <= unit && Math.abs(value) * shown < 1e6; shown *= 10) {
    const digits = Math.round(value * shown);
    if (Math.fround(digits / shown) === value) return digits * (unit / shown);
  }
  return undefined;
}

function rescale(from: DataType, to: DataType, byValue: Implementation): Implementation | undefined {
  const places = scaleOf(to) - scaleOf(from);
  if (places < 0) {
    const unit = tenTo(-places);
    return inPasses(
      [scaling(1, unit), mapping(HALF_AWAY)],
      eachRow((unscaled: number) => divideRounding(unscaled, unit), byValue),
    );
  }
  const [fromRange, toRange] = [exactRange(from), exactRange(to)];
  if (places === 0 && fromRange[0] >= toRange[0] && fromRange[1] <= toRange[1]) return unchanged;
  if (places > 18) return undefined;
  const factor = 10n ** BigInt(places);
  return (call) => {
    const convert = byValue(call);
    const multiply = onExact(MULTIPLY, () => convert)(call);
    return (space, [values], length) =>
      multiply(space, [values, repeat(space, vectorOf(space, [factor], BIGINT), length)], length);
  };
}

function fromText(to: DataType, orNull: boolean, byValue: Implementation): Implementation | undefined {
  if (to.kind === 'boolean') return eachRow(readBoolean, byValue);
  if (to.kind === 'double') return eachRow((text: Text) => readDouble(text) ?? (orNull ? null : undefined), byValue);
  if (to.kind === 'float') return eachRow(readShortDouble, byValue);
  if (!isExact(to)) return undefined;
  const [least, greatest] = exactRange(to);
  const range = [greater(least, -(2n ** 63n)), lesser(greatest, 2n ** 63n - 1n)] as const;
  return (call) => {
    const convert = byValue(call);
    return (space, [vector], length) => {
      const texts = flatten(space, vector);
      const [out, invalid, undecided] = [space.allocate(length * 8), space.zeroed(length), space.zeroed(length)];
      space.kernels.parseDecimals(
        texts.address,
        length,
        scaleOf(to),
        ...range,
        out,
        orNull ? invalid : undecided,
        undecided,
      );
      if (texts.nulls) space.kernels.combineMasks(AND_NOT, undecided, texts.nulls, length, undecided);
      const results = flat(I64, out, length, eitherNull(space, invalid, texts.nulls, length));
      const all = unlessEmpty(space, undecided, length)
        ? decideRest(space, results, undecided, [texts], convert, to)
        : results;
      return { ...all, nulls: unlessEmpty(space, all.nulls, length) };
    };
  };
}

const WORDS = ['false', 'true'];

const booleanWords: Implementation = () => {
  let words: EntryDictionary | undefined;
  return (space, [vector], length) => {
    words ??= EntryDictionary.ofTerms(space.arena, vectorOf(space.arena, WORDS, VARCHAR) as Flat, true);
    const truths = widen(space, flatten(space, vector), U8);
    const codes = gather(space, flat(U8, space.store(Uint8Array.of(1, 2)), 2), truths);
    return withNulls(space, coded(flat(U8, codes.address, length), words, false), truths.nulls);
  };
};

function readBoolean({ bytes, start, end }: Text): number | undefined {
  if (end - start === 1 && (bytes[start] | 1) === ZERO + 1) return bytes[start] - ZERO;
  const truth = +(end - start === 4);
  const word = WORDS[truth];
  if (end - start !== word.length) return undefined;
  for (let index = 0; index < word.length; index++)
    if ((bytes[start + index] | 0x20) !== word.charCodeAt(index)) return undefined;
  return truth;
}

/** Reads `-12.5` and its like, if the digits make an integer that is exact. */
function readShortDouble({ bytes, start, end }: Text): number | undefined {
  const first = bytes[start] === MINUS ? start + 1 : start;
  let digits = 0;
  let point = end - 1;
  for (let at = first; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
    else if (bytes[at] === POINT && point === end - 1 && at > first && at < end - 1) point = at;
    else return undefined;
  }
  if (first >= end || digits >= 2 ** 53 || end - 1 - point > MOST_EXACT_POWER) return undefined;
  return (first > start ? -digits : digits) / tenTo(end - 1 - point);
}

function readDouble(text: Text): number | undefined {
  return readShortDouble(text) ?? parseDouble(text.toString().trim());
}

function toText(from: DataType, byValue: Implementation): Implementation {
  if (from.kind === 'boolean') return booleanWords;
  if (isFloating(from)) {
    const isFloat = from.kind === 'float';
    return writing(
      (out: TextWriter, value: number) => writeShort(out, value, isFloat) ?? out.appendString(formatValue(value, from)),
    );
  }
  const scale = scaleOf(from);
  return (call) => {
    const convert = byValue(call);
    return (space, [vector], length) => {
      const values = narrow(space, flatten(space, vector));
      if (values.lane > I64) return convert(space, [values], length);
      const [bytes, spans] = [space.allocate(length * (22 + scale)), space.allocate(length * 8)];
      space.kernels.formatDecimals(widen(space, values, I64).address, values.nulls, length, scale, bytes, spans);
      return flat(SPAN, spans, length, values.nulls);
    };
  };
}

/** Writes a number such as 19.99, which reads back the same from a few digits after the point. */
function writeShort(out: TextWriter, value: number, isFloat: boolean): TextWriter | undefined {
  const size = Math.abs(value);
  if (!(size >= 1e-4)) return undefined;
  for (let places = 0, unit = 1; places <= 6 && size * unit < (isFloat ? 1e6 : 1e15); places++, unit *= 10) {
    const digits = Math.floor(size * unit + 0.5);
    if ((isFloat ? Math.fround(digits / unit) : digits / unit) !== size) continue;
    const whole = Math.floor(digits / unit);
    if (value < 0) out.appendByte(MINUS);
    return out
      .appendDigits(whole)
      .appendByte(POINT)
      .appendDigits(digits - whole * unit, places);
  }
  return undefined;
}
