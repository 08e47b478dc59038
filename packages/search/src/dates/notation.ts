import { type Json, quote } from '../request/json.ts';
import { type DateFormat, DEFAULT_FORMAT, EPOCH_MILLIS, parseFormat } from './format.ts';
import { parseOffset } from './instant.ts';
import { applyMath } from './math.ts';

/** How one query or aggregation writes its dates. */
export interface DateNotation {
  readonly format: DateFormat;
  /** Milliseconds ahead of UTC. */
  readonly offset: number;
  readonly now: number;
}

export function dateNotation(now: number, format?: Json, timeZone?: Json): DateNotation {
  const offset = timeZone ? parseOffset(timeZone.string()) : 0;
  if (offset === undefined) {
    const zone = timeZone as Json;
    throw zone.refuse(
      `the time zone ${quote(zone.string())} is not supported. Use "UTC" or an offset such as "+05:30".`,
      'UNSUPPORTED',
    );
  }
  return { format: format ? parseFormat(format) : DEFAULT_FORMAT, offset, now };
}

/** The first instant that a date of the body stands for or, to `roundUp`, the last. */
export function readInstant(json: Json, notation: DateNotation, roundUp: boolean): number {
  const { value } = json;
  const instant = value instanceof Date ? value.getTime() : parseInstant(json, notation, roundUp);
  if (instant !== undefined && Number.isFinite(instant)) return instant;
  throw json.expected(`a date in the format ${quote(notation.format.name)}`, 'BAD_VALUE');
}

function parseInstant(json: Json, { format, offset, now }: DateNotation, roundUp: boolean): number | undefined {
  const text = json.text();
  // The number 2024 is not a year.
  if (typeof json.value !== 'string' && format === DEFAULT_FORMAT) return EPOCH_MILLIS.parse(text, roundUp, offset);
  const isRelative = text.startsWith('now');
  const bars = text.indexOf('||');
  if (!isRelative && bars < 0) return format.parse(text, roundUp, offset);
  const anchor = isRelative ? now : format.parse(text.slice(0, bars), false, offset);
  const local =
    anchor === undefined ? undefined : applyMath(anchor + offset, text.slice(isRelative ? 3 : bars + 2), roundUp);
  return local === undefined ? undefined : local - offset;
}
