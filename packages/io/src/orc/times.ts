/** ORC's dates and timestamps, as days and microseconds of the Gregorian calendar. */

import { daysFromCivil, timeZone } from '@ordinaldb/columns';

const SECONDS_PER_DAY = 86_400;
const EPOCH_MILLIS = Date.UTC(2015, 0, 1);
export const FIRST_GREGORIAN_DAY = daysFromCivil(1582, 10, 15);
const JULIAN_MARCH_OF_YEAR_0 = -719_470;

/** Java numbers a date before October 1582 by the Julian calendar. This is the day that has the same date for us. */
export function fromJulian(day: number): number {
  if (day >= FIRST_GREGORIAN_DAY) return day;
  const elapsed = day - JULIAN_MARCH_OF_YEAR_0;
  const year = Math.floor((4 * elapsed + 3) / 1461);
  return daysFromCivil(year, 3, 1) + elapsed - Math.floor((1461 * year) / 4);
}

/**
 * What the writer's clocks showed. `seconds` count from the start of 2015 in the writer's zone. Of `fractions`, the
 * low three bits are the number of zeros, less one, that were dropped from the end of the nanoseconds.
 */
export function wallClockMicros(
  seconds: BigInt64Array,
  fractions: BigInt64Array,
  zoneName: string,
  isJulian: boolean,
): BigInt64Array {
  const zone = timeZone(zoneName);
  if (!zone) throw new Error(`it was written in the unknown time zone ${zoneName}`);
  const epoch = zone.toUtc(EPOCH_MILLIS) / 1000;
  return seconds.map((elapsed, row) => {
    const zeros = Number(fractions[row] & 7n);
    const nanos = Number(fractions[row] >> 3n) * (zeros ? 10 ** (zeros + 1) : 1);
    let second = epoch + Number(elapsed);
    // Before 1970, writers round milliseconds to seconds towards zero, and still count the fraction upwards.
    if (second < 0 && nanos > 999_999) second--;
    second += zone.offsetAt(1000 * second) / 1000;
    const day = Math.floor(second / SECONDS_PER_DAY);
    if (isJulian) second += SECONDS_PER_DAY * (fromJulian(day) - day);
    const micros = BigInt(second) * 1_000_000n + BigInt(Math.floor(nanos / 1000));
    if (BigInt.asIntN(64, micros) !== micros) throw new Error('a timestamp is out of range');
    return micros;
  });
}
