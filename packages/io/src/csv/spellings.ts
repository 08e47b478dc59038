/** Numbers and dates as spreadsheets write them, respelt as SQL does. `undefined` means not in this notation. */

import type { Notation } from '../infer/evidence.ts';

const US_NUMBER = /^[+-]?(?:[1-9]\d{0,2}(?:([,'’\u00a0\u202f])\d{3})(?:\1\d{3})*(?:\.\d+)?|\d*\.\d+(?:e[+-]?\d+)?)$/i;
// More than two dots and no fraction make an IP address, and spaces and no fraction a telephone number.
const EUROPEAN_NUMBER =
  /^[+-]?(?:\d*,\d+(?:e[+-]?\d+)?|[1-9]\d{0,2}(?:(?:[. \u00a0\u202f]\d{3})+,\d+|(?:\.\d{3}){1,2}|(?:[\u00a0\u202f]\d{3})+))$/i;

/** For a number with a decimal mark or grouped thousands. */
export function respellNumber(text: string, notation: Notation): string | undefined {
  if (notation === 'us') return US_NUMBER.test(text) ? text.replace(/[^\d.e+-]/gi, '') : undefined;
  return EUROPEAN_NUMBER.test(text) ? text.replace(/[.\s]/g, '').replace(',', '.') : undefined;
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const CLOCK = /^,?(?:T| +)(\d\d?)(:\d\d(?::\d\d(?:[.,]\d+)?)?)(?: ?([AP])M)?( ?(?:Z|UTC|GMT|[+-][\d:]+))?$/i;
const YEAR_FIRST = /^(?<year>\d{4})([-/])(?<month>\d\d?)\2(?<day>\d\d?)/;
const YEAR_LAST = /^(?<first>\d\d?)([-/.])(?<second>\d\d?)\2(?<year>\d{4}|\d\d)/;
const SHORT_YEAR_FIRST = /^(?<year>\d\d)([-/.])(?<month>\d\d?)\2(?<day>\d\d?)(?!\d)/;
const DAY_AND_NAME = /^(?:[a-z]{3,9}, )?(?<day>\d\d?)\.?[ /-](?<month>[a-z]{3,9})\.?[ /-](?<year>\d{4}|\d\d)/i;
const NAME_AND_DAY = /^(?:[a-z]{3,9},? )?(?<month>[a-z]{3,9})\.? +(?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})/i;

export type DateOrder = 'dmy' | 'mdy' | 'ymd';

export const fullYear = (year: string): string => (year.length > 2 ? '' : Number(year) < 69 ? '20' : '19') + year;
/** Of digits or a name. 0 if it is neither. */
export const monthNumber = (month: string): number =>
  Number(month) || 1 + MONTHS.findIndex((name) => name.startsWith(month.toLowerCase()));

function matchDate(text: string): RegExpExecArray | null {
  return YEAR_LAST.exec(text) ?? YEAR_FIRST.exec(text) ?? DAY_AND_NAME.exec(text) ?? NAME_AND_DAY.exec(text);
}

/** For a date, perhaps with a time. The result need not be a day that exists. */
export function respellTime(text: string, order: DateOrder): string | undefined {
  const match = order === 'ymd' && YEAR_LAST.test(text) ? SHORT_YEAR_FIRST.exec(text) : matchDate(text);
  if (!match?.groups) return undefined;
  const { first, second, year } = match.groups;
  const [month = match.groups.month, day = match.groups.day] = order === 'mdy' ? [first, second] : [second, first];
  const date = `${fullYear(year)}-${String(monthNumber(month)).padStart(2, '0')}-${day.padStart(2, '0')}`;
  const rest = text.slice(match[0].length);
  if (rest === '') return date;

  const clock = CLOCK.exec(rest);
  if (!clock) return undefined;
  const [, hour, minutes, half, zone = ''] = clock;
  if (half && Number(hour) > 12) return undefined;
  const hourOfDay = half ? (Number(hour) % 12) + (half.toUpperCase() === 'P' ? 12 : 0) : Number(hour);
  return `${date} ${String(hourOfDay).padStart(2, '0')}${minutes}${zone.replace(/GMT/i, 'UTC')}`;
}

export function hasShortYear(text: string): boolean {
  return matchDate(text)?.groups?.year.length === 2;
}
