/** Values as PostgreSQL writes them, with its default settings, where that differs from a cast to VARCHAR. */

import type { DataType, Scalar, ScalarType, Value } from '@ordinaldb/columns';
import { formatValue, parserOf, shortestFloat, TIME, unpackInterval } from '@ordinaldb/columns';
import { parseBytea } from '@ordinaldb/sql';

type Format = (value: Value) => string;

/** Numbers with an exponent from -4 up to `digits` are written in full. */
function formatFloating(value: number, digits: number): string {
  const size = Math.abs(value);
  if (Object.is(value, -0)) return '-0';
  if (value === 0 || !Number.isFinite(value) || (size >= 1e-4 && size < 10 ** digits)) return String(value);
  return value.toExponential().replace(/e([+-])(\d)$/, 'e$10$2');
}

/** PostgreSQL has no year 0: the year before 1 is 1 BC. */
function withEra(text: string): string {
  const [, year, rest] = /^(-\d+|0000)(-.*)$/.exec(text) ?? [];
  return year ? `${String(1 - Number(year)).padStart(4, '0')}${rest} BC` : text;
}

function formatInterval(interval: bigint): string {
  const { months, days, micros } = unpackInterval(interval);
  const parts: string[] = [];
  let followsNegative = false;
  for (const [unit, count] of Object.entries({ year: Math.trunc(months / 12), mon: months % 12, day: days })) {
    if (count === 0) continue;
    parts.push(`${followsNegative && count > 0 ? '+' : ''}${count} ${unit}${count === 1 ? '' : 's'}`);
    followsNegative = count < 0;
  }
  const sign = micros < 0n ? '-' : followsNegative ? '+' : '';
  if (micros !== 0n || parts.length === 0) parts.push(sign + formatValue(micros < 0n ? -micros : micros, TIME));
  return parts.join(' ');
}

function arrayItem(text: string): string {
  return /^$|^null$|[{},"\\ \t\n\r\v\f]/i.test(text) ? `"${text.replace(/["\\]/g, '\\$&')}"` : text;
}

export function textFormatOf(type: DataType): Format {
  switch (type.kind) {
    case 'boolean':
      return (value) => (value ? 't' : 'f');
    case 'float':
      return (value) => formatFloating(shortestFloat(value as number), 6);
    case 'double':
      return (value) => formatFloating(value as number, 15);
    case 'date':
    case 'timestamp':
    case 'timestamptz':
      return (value) => withEra(formatValue(value, type));
    case 'interval':
      return (value) => formatInterval(value as bigint);
    case 'blob':
      return (value) => `\\x${Buffer.from(value as string, 'latin1').toString('hex')}`;
    case 'list': {
      const format = textFormatOf(type.item);
      return (items) => `{${(items as Value[]).map((item) => (item === null ? 'NULL' : arrayItem(format(item))))}}`;
    }
    default:
      return (value) => formatValue(value, type);
  }
}

const ARRAY_ITEM = /[ \t-\r]*(?:"((?:[^"\\]|\\.)*)"[ \t-\r]*|(?![ \t-\r])((?:[^{},"\\]|\\.)+))(,|$)/sy;

/** The items of `{a,"b c",NULL}`. Unlike in our own `[...]`, single quotes and brackets mean nothing. */
export function splitArray(text: string): (string | null)[] | undefined {
  const whole = text.trim();
  if (!whole.startsWith('{') || !whole.endsWith('}')) return undefined;
  const [inner, items] = [whole.slice(1, -1), [] as (string | null)[]];
  ARRAY_ITEM.lastIndex = 0;
  for (let hasMore = inner.trim() !== ''; hasMore; ) {
    const [all, quoted, bare, comma] = ARRAY_ITEM.exec(inner) ?? [];
    if (all === undefined) return undefined;
    let end = bare?.length ?? 0;
    while (end > 0 && /[ \t-\r]/.test(bare[end - 1]) && bare[end - 2] !== '\\') end--;
    const written = quoted ?? bare.slice(0, end);
    items.push(quoted === undefined && /^null$/i.test(written) ? null : written.replace(/\\(.)/gs, '$1'));
    hasMore = comma === ',';
  }
  return items;
}

function scalarParserOf(type: ScalarType): (text: string) => Scalar | undefined {
  if (type.kind === 'blob') return parseBytea;
  const parse = parserOf(type);
  if (type.kind !== 'date' && type.kind !== 'timestamp' && type.kind !== 'timestamptz') return parse;
  return (text) => parse(text.endsWith(' BC') ? text.replace(/^([\d-]+)(.*) BC$/, '$1 (BC)$2') : text);
}

/** Gives `undefined` for a text that is no value of the type. */
export function textParserOf(type: DataType): (text: string) => Value | undefined {
  if (type.kind !== 'list') return scalarParserOf(type);
  const parse = scalarParserOf(type.item);
  return (text) => {
    const items = splitArray(text)?.map((item) => (item === null ? null : parse(item)));
    return items?.includes(undefined) ? undefined : (items as Value | undefined);
  };
}
