import { type DataType, isTemporal, type TimeZone, timeZone } from '@ordinaldb/columns';
import { type Json, quote } from '../request/json.ts';
import { type DateFormat, DEFAULT_FORMAT, EPOCH_MILLIS, parseFormat } from './format.ts';
import { UTC } from './instant.ts';
import { applyMath } from './math.ts';

/** How one query or aggregation writes its dates. */
export interface DateNotation {
  readonly format: DateFormat;
  readonly zone: TimeZone;
  readonly now: number;
}

interface Options {
  readonly format?: Json;
  readonly time_zone?: Json;
}

/** Without a format of its own, it has that of the field's mapping. */
export function dateNotation(
  now: number,
  field?: { readonly format?: DateFormat },
  options: Options = {},
): DateNotation {
  const { format, time_zone: name } = options;
  const zone = name ? timeZone(name.string()) : UTC;
  if (!zone) throw (name as Json).expected('a time zone such as "Europe/Paris" or "+05:30"');
  return { format: format ? parseFormat(format) : (field?.format ?? DEFAULT_FORMAT), zone, now };
}

/** The first instant that a date of the body stands for or, to `roundUp`, the last. */
export function readInstant(json: Json, notation: DateNotation, roundUp: boolean): number {
  const { value } = json;
  const instant = value instanceof Date ? value.getTime() : parseInstant(json, notation, roundUp);
  if (instant !== undefined && Number.isFinite(instant)) return instant;
  throw json.expected(`a date in the format ${quote(notation.format.name)}`, 'BAD_VALUE');
}

function parseInstant(json: Json, { format, zone, now }: DateNotation, roundUp: boolean): number | undefined {
  const text = json.text();
  if (typeof json.value !== 'string') {
    // A number is milliseconds wherever the format has no use for it.
    const formatted = format === DEFAULT_FORMAT ? undefined : format.parse(text, roundUp, zone);
    return formatted ?? EPOCH_MILLIS.parse(text, roundUp, zone);
  }
  const isRelative = text.startsWith('now');
  const bars = text.indexOf('||');
  if (!isRelative && bars < 0) return format.parse(text, roundUp, zone);
  const anchor = isRelative ? now : format.parse(text.slice(0, bars), false, zone);
  return anchor === undefined ? undefined : applyMath(anchor, text.slice(isRelative ? 3 : bars + 2), roundUp, zone);
}

export const printInstant = (instant: number, { format, zone }: DateNotation): string =>
  format.print(BigInt(Math.trunc(instant)), zone);

/**
 * A date that a later request gives back to say where a page ended. It is milliseconds if its format would lose some of
 * it, since the next page would then repeat rows or skip them.
 */
export function printMarker(instant: number, notation: DateNotation): string | number {
  const text = printInstant(instant, notation);
  return notation.format.parse(text, false, notation.zone) === instant ? text : instant;
}

/** What `printMarker` or a page without a format gave, in a form that every format reads alike. */
export const readMarker = (json: Json, type: DataType): Json =>
  isTemporal(type) && typeof json.value === 'number' ? json.holding(new Date(json.value)) : json;
