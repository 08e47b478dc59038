/** Dates and times in a format that the user gives, in the codes of `strptime`. */

import { OrdinalError } from '@ordinaldb/runtime';
import { fullYear, monthNumber } from './spellings.ts';

const CODES: Readonly<Record<string, string>> = {
  Y: '(?<year>\\d{4})',
  y: '(?<year>\\d\\d)',
  m: '(?<month>\\d\\d?)',
  b: '(?<month>[a-z]{3})',
  B: '(?<month>[a-z]{3,9})',
  d: '(?<day>\\d\\d?)',
  a: '[a-z]{3}',
  A: '[a-z]{6,9}',
  H: '(?<hour>\\d\\d?)',
  I: '(?<hour>\\d\\d?)',
  p: '(?<half>[ap])m',
  M: '(?<minute>\\d\\d?)',
  S: '(?<second>\\d\\d?)',
  f: '(?<fraction>\\d{1,9})',
  g: '(?<fraction>\\d{3})',
  z: '(?<zone>Z|[+-]\\d\\d(?::?\\d\\d)?)',
  '%': '%',
};

const patterns = new Map<string, RegExp>();

export function patternOf(format: string): RegExp {
  const known = patterns.get(format);
  if (known) return known;
  const refuse = (problem: string): Error =>
    new OrdinalError('BAD_ARGUMENT', `The date format '${format}' ${problem}.`);
  const source = format.replace(/%-?(.?)|[^\w]/gs, (text, code: string | undefined) => {
    if (code === undefined) return `\\u${text.charCodeAt(0).toString(16).padStart(4, '0')}`;
    if (!Object.hasOwn(CODES, code))
      throw refuse(`has ${text}, which is not supported. Use %${Object.keys(CODES).join(' %')}`);
    return CODES[code];
  });
  const parts: string[] = source.match(/(?<=<)\w+/g) ?? [];
  if (!parts.includes('year') || new Set(parts).size < parts.length)
    throw refuse('needs a year, and each part at most once');
  patterns.set(format, new RegExp(`^${source}$`, 'i'));
  return patternOf(format);
}

/** As SQL spells it, or nothing if the text does not match. The result need not be a day that exists. */
export function respellByFormat(text: string, format: string): string | undefined {
  const parts = patternOf(format).exec(text)?.groups;
  if (!parts) return undefined;
  const { year, month = '1', day = '1', hour, half, minute = '0', second = '0', fraction = '0', zone = '' } = parts;
  const two = (part: string | number): string => String(part).padStart(2, '0');
  const date = `${fullYear(year)}-${two(monthNumber(month))}-${two(day)}`;
  if (hour === undefined) return date;
  if (half && Number(hour) > 12) return undefined;
  const hourOfDay = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : hour;
  return `${date} ${two(hourOfDay)}:${two(minute)}:${two(second)}.${fraction}${zone}`;
}
