/** Values to and from the text that SQL casts use. */

import { civilFromDays, daysFromCivil, daysInMonth, floorDivide, MICROS_PER_DAY } from './calendar.ts';
import type { DataType, Scalar, ScalarType, Value } from './data-type.ts';

const NUMBER = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,4}))?$/i;
const NOT_FINITE = /^([+-]?)(?:(nan)|inf(?:inity)?)$/i;
const DATE_TIME =
  /^([+-]?\d{4,7})([-/.])(\d\d?)\2(\d\d?)(?:[T ]+(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?(?:Z|UTC|([+-])(\d\d)(?::?(\d\d))?)?)?$/i;
const TRUE = /^(t|true|y|yes|1)$/i;
const FALSE = /^(f|false|n|no|0)$/i;

/** Moves an unscaled decimal by `places` digits; a dropped half goes away from zero. */
export function shiftDecimal(unscaled: bigint, places: number): bigint {
  if (places >= 0) return unscaled * 10n ** BigInt(places);
  const divisor = 10n ** BigInt(-places);
  return (unscaled + (unscaled < 0n ? -divisor : divisor) / 2n) / divisor;
}

/** Reads a number as an unscaled decimal with `scale` digits after the point. */
export function parseDecimal(text: string, scale: number): bigint | undefined {
  const match = NUMBER.exec(text);
  if (!match) return undefined;
  const [, sign, whole, fraction = '', exponent = '0'] = match;
  return shiftDecimal(BigInt(sign + whole + fraction), scale - fraction.length + Number(exponent));
}

export function parseDouble(text: string): number | undefined {
  if (NUMBER.test(text)) return Number(text);
  const match = NOT_FINITE.exec(text);
  if (!match) return undefined;
  return match[2] ? Number.NaN : Number(`${match[1]}Infinity`);
}

export function parseBoolean(text: string): boolean | undefined {
  if (TRUE.test(text)) return true;
  return FALSE.test(text) ? false : undefined;
}

/** Reads `2024-02-29`, perhaps with a time and an offset, as its written day and the UTC microseconds past that. */
export function parseDateTime(text: string): { days: number; micros: number } | undefined {
  const match = DATE_TIME.exec(text);
  if (!match) return undefined;
  const [year, month, day, hour, minute, second, offsetHours, offsetMinutes] = [1, 3, 4, 5, 6, 7, 10, 11].map((group) =>
    Number(match[group] ?? 0),
  );
  if (month < 1 || month > 12 || day < 1 || day > daysInMonth(year, month)) return undefined;
  if (hour > 23 || minute > 59 || second > 59 || offsetHours > 23 || offsetMinutes > 59) return undefined;
  const offset = (match[9] === '-' ? -1 : 1) * (offsetHours * 60 + offsetMinutes);
  const fraction = Number((match[8] ?? '').padEnd(6, '0').slice(0, 6));
  const micros = ((hour * 60 + minute - offset) * 60 + second) * 1e6 + fraction;
  return { days: daysFromCivil(year, month, day), micros };
}

const pad = (value: number | bigint, width: number): string => String(value).padStart(width, '0');

function formatDate(days: number): string {
  const { year, month, day } = civilFromDays(days);
  return `${year < 0 ? '-' : ''}${pad(Math.abs(year), 4)}-${pad(month, 2)}-${pad(day, 2)}`;
}

function formatTimestamp(micros: bigint): string {
  const days = floorDivide(micros, MICROS_PER_DAY);
  const ofDay = Number(micros - days * MICROS_PER_DAY);
  const clock = new Date(ofDay / 1000).toISOString().slice(11, 19);
  return `${formatDate(Number(days))} ${clock}${`.${pad(ofDay % 1e6, 6)}`.replace(/\.?0*$/, '')}`;
}

function formatDecimal(unscaled: bigint, scale: number): string {
  if (scale === 0) return String(unscaled);
  const digits = pad(unscaled < 0n ? -unscaled : unscaled, scale + 1);
  return `${unscaled < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/** The double with the fewest digits that still rounds to the given FLOAT. */
export function shortestFloat(value: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const shorter = Number(value.toPrecision(digits));
    if (Math.fround(shorter) === value) return value === 0 ? value : shorter;
  }
  return Number(value.toPrecision(9));
}

function formatDouble(value: number): string {
  if (Number.isNaN(value)) return 'nan';
  if (!Number.isFinite(value)) return value < 0 ? '-inf' : 'inf';
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  if (Math.abs(value) >= 1e16 || Math.abs(value) < 1e-4) return value.toExponential().replace(/([+-])(\d)$/, '$10$2');
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

function formatScalar(value: Scalar, type: ScalarType): string {
  switch (type.kind) {
    case 'decimal':
      return formatDecimal(value as bigint, type.scale);
    case 'date':
      return formatDate(value as number);
    case 'timestamp':
      return formatTimestamp(value as bigint);
    case 'float':
      return formatDouble(shortestFloat(value as number));
    case 'double':
      return formatDouble(value as number);
    default:
      return String(value);
  }
}

/** What `CAST(value AS VARCHAR)` gives. */
export function formatValue(value: Value, type: DataType): string {
  if (value === null) return 'NULL';
  if (type.kind !== 'list') return formatScalar(value as Scalar, type);
  return `[${(value as Value[]).map((item) => formatValue(item, type.item)).join(', ')}]`;
}
