/** A value of a document, as its column stores it. As in Elasticsearch, numbers may be strings, and fractions are cut off. */

import type { Scalar, ScalarType } from '@ordinaldb/columns';
import {
  BIGINT,
  converter,
  DOUBLE,
  exactRange,
  isBig,
  isInteger,
  isTemporal,
  parseDecimal,
  parseDouble,
  parserOf,
  TIMESTAMP,
} from '@ordinaldb/columns';
import { DEFAULT_FORMAT, parseFormat } from '../dates/format.ts';
import { UTC } from '../dates/instant.ts';
import { toHalf } from '../fields/field-type.ts';
import { parsePoint, readPoint } from '../fields/geo-point.ts';
import { parseIp, printIp } from '../fields/ip.ts';
import { childName, type FieldDefinition } from '../mapping/definitions.ts';
import type { Index } from '../mapping/stored-index.ts';
import { isRecord, Json } from '../request/json.ts';

/** Lucene's limit. */
const LONGEST_KEYWORD_BYTES = 32_766;

/**
 * Gives `undefined` for a value that the field cannot take, and a list for one that stands for none or several.
 * A number whose spelling matters comes as a `Numeral`.
 */
export type Coercion = (value: unknown) => Scalar | readonly Scalar[] | undefined;

/** For the column that SQL sees, which has the type `stored`. */
export function coercionOf(definition: FieldDefinition, stored: ScalarType, index: Index): Coercion {
  switch (definition.type) {
    case 'ip':
      return then(encodingOf(definition), (hex) => printIp(hex as string));
    case 'geo_point':
      return pointText;
    case 'date_nanos':
      return then(encodingOf(definition), (nanos) => (nanos as bigint) / 1000n);
    case 'constant_keyword':
      return (value) => (String(value) === definition.value ? definition.value : undefined);
    case 'completion':
      return suggestions;
    case 'flat_object':
      return (value) => (isRecord(value) ? leavesOf(value, '') : undefined);
    case 'boolean':
      return (value) => TRUTHS.get(value);
  }
  if (stored.kind === 'varchar') return stringCoercion(definition, index);
  if (definition.type === 'keyword') {
    // SQL added the column, of a type that no mapping has.
    const parse = parserOf(stored);
    return (value) => parse(String(value));
  }
  if (!isTemporal(stored)) return numberCoercion(definition, stored, index.setting('mapping.coerce') !== 'false');
  const [read, convert] = [instantReader(definition), converter(TIMESTAMP, stored)];
  return then(read, (instant) => convert(BigInt(instant) * 1000n) as Scalar);
}

/** For the hidden column of one of `ENCODED_TYPES`. */
export function encodingOf(definition: FieldDefinition): Coercion {
  if (definition.type === 'ip') return (value) => parseIp(String(value));
  if (definition.type === 'geo_point') return parsePoint;
  const read = instantReader(definition);
  return (value) => {
    const [instant, text] = [read(value), String(value)];
    if (instant === undefined || instant < 0) return undefined;
    const finer = (/^\d+\.(\d+)$/.exec(text) ?? /:\d\d[.,]\d{3}(\d+)/.exec(text))?.[1] ?? '';
    const digits = definition.format === 'epoch_second' ? finer.slice(3) : finer;
    const nanos = BigInt(instant) * 1_000_000n + BigInt(digits.padEnd(6, '0').slice(0, 6));
    return nanos < 2n ** 63n ? nanos : undefined;
  };
}

function then(first: Coercion, second: (value: Scalar) => Scalar): Coercion {
  return (value) => {
    const between = first(value);
    return between === undefined ? undefined : second(between as Scalar);
  };
}

function pointText(value: unknown): string | undefined {
  const point = readPoint(value);
  return point && `${point.lat},${point.lon}`;
}

const TRUTHS = new Map<unknown, boolean>([
  [true, true],
  ['true', true],
  [false, false],
  ['false', false],
  ['', false],
]);

function stringCoercion(
  { type, ignore_above: longest = Infinity, normalizer }: FieldDefinition,
  index: Index,
): Coercion {
  const normalize = normalizer === undefined ? undefined : index.analysis.normalizer(new Json(normalizer));
  return (value) => {
    const text = String(value);
    const isTerm = type === 'keyword' && text.length <= longest;
    if (isTerm && text.length > LONGEST_KEYWORD_BYTES / 3 && Buffer.byteLength(text) > LONGEST_KEYWORD_BYTES)
      return undefined;
    return normalize ? normalize(text) : text;
  };
}

/** To milliseconds since 1970. A number is read as its digits are, so 2024 is a year. */
function instantReader({ format }: FieldDefinition): (value: unknown) => number | undefined {
  const dates = format === undefined ? DEFAULT_FORMAT : parseFormat(new Json(format));
  return (value) => {
    const isMillis = typeof value === 'number' && format === undefined && value >= 10_000;
    const instant = isMillis ? Math.trunc(value) : dates.parse(String(value), false, UTC);
    return Number.isSafeInteger(instant) ? instant : undefined;
  };
}

function numberCoercion(definition: FieldDefinition, stored: ScalarType, coercesUsually: boolean): Coercion {
  const { type, coerce = coercesUsually, scaling_factor: factor } = definition;
  const isUnsigned = type === 'unsigned_long';
  const [least, greatest] = isUnsigned ? [0n, 2n ** 64n - 1n] : exactRange(isInteger(stored) ? stored : BIGINT);
  const [low, high, isWide] = [Number(least), Number(greatest), isBig(stored)];
  const whole = (number: number, value: unknown): Scalar | undefined => {
    if (!coerce && !Number.isInteger(number)) return undefined;
    const cut = Math.trunc(number) + 0;
    if (Number.isSafeInteger(cut)) return cut < low || cut > high ? undefined : isWide ? BigInt(cut) : cut;
    const exact = Math.abs(cut) > 2 ** 64 ? undefined : (parseDecimal(String(value), 9) as bigint) / 10n ** 9n;
    return exact === undefined || exact < least || exact > greatest ? undefined : exact;
  };
  const convert = converter(DOUBLE, stored);
  const fraction = (number: number): Scalar | undefined => {
    const rounded = factor ? Math.round(number * factor) / factor : type === 'half_float' ? toHalf(number) : number;
    const fits = Number.isFinite(stored.kind === 'float' ? Math.fround(rounded) : rounded);
    return fits ? (convert(rounded) as Scalar | undefined) : undefined;
  };
  const read = isUnsigned || isInteger(stored) ? whole : fraction;
  return (value) => {
    if (typeof value === 'number') return Number.isFinite(value) ? read(value, value) : undefined;
    if (typeof value === 'boolean' || (typeof value === 'string' && !coerce)) return undefined;
    if (value === '') return [];
    const number = parseDouble(String(value));
    return number === undefined || !Number.isFinite(number) ? undefined : read(number, value);
  };
}

/** An item `weight:input` for each input. */
function suggestions(value: unknown): string[] | undefined {
  const { input, weight = 1, ...rest } = isRecord(value) ? value : { input: value };
  const inputs = [input].flat();
  const isValid = inputs.every((text) => typeof text === 'string') && /^\d{1,10}$/.test(String(weight));
  if (!isValid || Object.keys(rest).length > 0 || Number(weight) >= 2 ** 31) return undefined;
  return inputs.filter((text) => text.trim() !== '').map((text) => `${Number(weight)}:${text}`);
}

/** An item `path=value` for each value inside. */
function leavesOf(value: unknown, path: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => leavesOf(item, path));
  if (isRecord(value)) return Object.entries(value).flatMap(([key, item]) => leavesOf(item, childName(path, key)));
  return value === null ? [] : [`${path}=${value}`];
}
