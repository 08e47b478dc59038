/** Instants are milliseconds since 1970-01-01 00:00 UTC. */

import { type CivilDate, civilFromDays, daysFromCivil, daysInMonth, type TimeZone, timeZone } from '@ordinaldb/columns';

export const MILLIS_PER_DAY = 86_400_000;
export const UTC = timeZone('UTC') as TimeZone;

/** What a calendar and a clock show. */
export interface Clock extends CivilDate {
  readonly hour: number;
  readonly minute: number;
  readonly second: number;
  readonly milli: number;
}

/** Takes a `bigint` because a sum of dates is printed as a date too, and soon passes 2^53. */
export function clockOf(instant: bigint): Clock {
  const day = BigInt(MILLIS_PER_DAY);
  const ofDay = ((instant % day) + day) % day;
  const time = new Date(Number(ofDay));
  return {
    ...civilFromDays(Number((instant - ofDay) / day)),
    hour: time.getUTCHours(),
    minute: time.getUTCMinutes(),
    second: time.getUTCSeconds(),
    milli: time.getUTCMilliseconds(),
  };
}

/**
 * The instant at which a clock in UTC shows these parts, if there is one.
 * Absent parts fill as in Elasticsearch: a date with its first month and day, and a time with its start or,
 * to `roundUp`, its end. So 2024-03 rounds up to 2024-03-01T23:59:59.999.
 */
export function instantOf(parts: Partial<Clock>, roundUp: boolean): number | undefined {
  const end = Number(roundUp);
  const { year = 1970, month = 1, day = 1, hour = 23 * end, minute = 59 * end, second = 59 * end } = parts;
  if (month < 1 || month > 12 || day < 1 || day > daysInMonth(year, month)) return undefined;
  if (hour > 23 || minute > 59 || second > 59) return undefined;
  const ofDay = ((hour * 60 + minute) * 60 + second) * 1000 + (parts.milli ?? 999 * end);
  return daysFromCivil(year, month, day) * MILLIS_PER_DAY + ofDay;
}
