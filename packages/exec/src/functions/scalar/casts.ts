/**
 * Casts over vectors. What a cast means is said by `converter`, a value at a time. The loops here decide the usual
 * values alike, and leave it the others and every error.
 */

import {
  BIGINT,
  BOOLEAN,
  between,
  castError,
  coded,
  compact,
  converter,
  type DataType,
  DOUBLE,
  EntryDictionary,
  eitherNull,
  exactRange,
  type Flat,
  flat,
  flatten,
  formatValue,
  gather,
  greater,
  invert,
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
import { byKernel } from './by-kernel.ts';
import { asFloats, byClass, inPasses, mapping, scaling, toFloats } from './doubles.ts';
import { decideRest, eachRow, writing } from './each-row.ts';
import { enumCast } from './enums.ts';
import type { Implementation, VectorFunction } from './function.ts';
import { jsonCast } from './json/casts.ts';
import { listCast } from './lists/casts.ts';
import { roundHalfEven, tenTo } from './rounding.ts';
import type { Text, TextWriter } from './text.ts';
import { timeCast } from './time/casts.ts';
import { uuidCast } from './uuids.ts';
import { formattingWide, parsingWide, roundingWide, wideToDoubles } from './wide.ts';

const isExact = (type: DataType): boolean => isInteger(type) || type.kind === 'decimal' || type.kind === 'boolean';
const scaleOf = (type: DataType): number => (type.kind === 'decimal' ? type.scale : 0);

/** Up to here a power of ten is a double, so a quotient by it is correctly rounded. */
const MOST_EXACT_POWER = 22;
const ZERO = 0x30;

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
  if (to.kind === 'varchar') return toText(from);
  if (to.kind === 'boolean') return isFloating(from) ? byClass(U8, 0, 1, 1, 1, 0, 1, 1, 1) : notZero;
  if (isFloating(to)) return toFloating(from, to, byValue);
  if (!isExact(to)) return undefined;
  return isFloating(from) ? fromFloating(from, to, byValue) : rescale(from, to, orNull, byValue);
}

const unchanged: Implementation =
  () =>
  (space, [values]) =>
    flatten(space, values);

const notZero: Implementation =
  () =>
  (space, [vector], length) => {
    let values = flatten(space, vector);
    if (values.lane > I64) {
      const [low, high] = [0, 8].map((offset) => {
        const words = space.allocate(length * 8);
        space.kernels.copyWords(values.address + offset, 16, length, words, 8);
        return words;
      });
      space.kernels.orWords(low, high, length, low);
      values = flat(I64, low, length, values.nulls);
    }
    return flat(U8, invert(space, between(space, values, 0n, 0n), length), length, values.nulls);
  };

const castItems: Implementation = ({ type, args }) => {
  const castItem = castFunction(itemType(args[0].type), itemType(type), false);
  return (space, [lists]) => {
    const { spans, items } = compact(space, lists as ListVector);
    if (items.length === 0) return list(spans, flatten(space, vectorOf(space, [], itemType(type))));
    return list(spans, flatten(space, castItem(space, [items], items.length)));
  };
};

function toFloating(from: DataType, to: DataType, byValue: Implementation): Implementation {
  if (from.kind === 'float') return unchanged;
  if (from.kind === 'double') return inPasses([toFloats], byValue);
  if (to.kind === 'float') return asFloats(toFloating(from, DOUBLE, byValue));
  const scale = scaleOf(from);
  if (scale > MOST_EXACT_POWER) return wideToDoubles(scale);
  if (from.kind === 'decimal') return inPasses([scaling(1, tenTo(scale))], wideToDoubles(scale));
  return () =>
    (space, [values]) =>
      widen(space, narrow(space, flatten(space, values)), F64);
}

/** A DECIMAL gets the digits that the number prints with, so a number that prints as a tie goes away from zero. */
function fromFloating(from: DataType, to: DataType, byValue: Implementation): Implementation | undefined {
  if (to.kind !== 'decimal') return inPasses([mapping(HALF_EVEN)], eachRow(roundHalfEven, byValue));
  if (to.scale > MOST_EXACT_POWER) return undefined;
  const settings = [tenTo(to.scale), Number(exactRange(to)[1]), from.kind === 'float'] as const;
  return byKernel(
    [F64],
    I64,
    ({ kernels }, [values], ...rows) => kernels.doublesToDecimals(values, ...rows, ...settings),
    byValue,
  );
}

/** NULL for sizes past the type's greatest value. Those that are near it may be an integer type's least value. */
function tooLarge(to: DataType, places: number, byValue: Implementation): Implementation {
  const bound = 2 * Number(exactRange(to)[1]) * tenTo(places);
  return (call) => {
    const [test, convert] = [
      eachRow((value: number) => value < 0 && value > -bound)({ ...call, type: BOOLEAN }),
      byValue(call),
    ];
    return (space, args, length) =>
      unlessEmpty(space, flatten(space, test(space, args, length)).address, length)
        ? convert(space, args, length)
        : repeat(space, vectorOf(space, [null], to), length);
  };
}

function rescale(from: DataType, to: DataType, orNull: boolean, byValue: Implementation): Implementation | undefined {
  const places = scaleOf(to) - scaleOf(from);
  if (places < 0) {
    const ofWide = roundingWide(-places, HALF_AWAY, orNull ? tooLarge(to, -places, byValue) : byValue);
    return inPasses([scaling(1, tenTo(-places)), mapping(HALF_AWAY)], ofWide);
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
  if (to.kind === 'double')
    return parsingShort(
      eachRow((text: Text) => parseDouble(text.toString().trim()) ?? (orNull ? null : undefined), byValue),
    );
  if (to.kind === 'float') return asFloats(parsingShort(byValue));
  if (!isExact(to)) return undefined;
  const [least, greatest] = exactRange(to);
  const range = [greater(least, -(2n ** 63n)), lesser(greatest, 2n ** 63n - 1n)] as const;
  return (call) => {
    const convert = (greatest > range[1] ? parsingWide(to, scaleOf(to), byValue) : byValue)(call);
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

const parsingShort = (otherwise: Implementation): Implementation =>
  byKernel([SPAN], F64, ({ kernels }, [texts], ...rows) => kernels.parseShortDoubles(texts, ...rows), otherwise);

function toText(from: DataType): Implementation {
  if (from.kind === 'boolean') return booleanWords;
  if (isFloating(from)) {
    return byKernel(
      [F64],
      SPAN,
      (space, [values], count, ...lists) =>
        space.kernels.formatShortDoubles(values, count, ...lists, space.allocate(24 * count), from.kind === 'float'),
      writing((out: TextWriter, value: number) => out.appendString(formatValue(value, from))),
    );
  }
  const scale = scaleOf(from);
  return (call) => {
    const convert = formattingWide(scale)(call);
    return (space, [vector], length) => {
      const values = narrow(space, flatten(space, vector));
      if (values.lane > I64) return convert(space, [values], length);
      const [bytes, spans] = [space.allocate(length * (22 + scale)), space.allocate(length * 8)];
      space.kernels.formatDecimals(widen(space, values, I64).address, values.nulls, length, scale, bytes, spans);
      return flat(SPAN, spans, length, values.nulls);
    };
  };
}
