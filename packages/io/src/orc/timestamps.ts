/** ORC's timestamps, as microseconds of the Gregorian calendar. */

import { timeZone } from '@ordinaldb/columns';
import { fromJulian } from '../julian.ts';

const SECONDS_PER_DAY = 86_400;
const EPOCH_MILLIS = Date.UTC(2015, 0, 1);
/** Java's old time zones know no local mean time: before 1900 they have today's standard offset. */
const JAVA_RULES_START_MILLIS = Date.UTC(1900, 0, 1);

/**
 * What the writer's clocks showed. `seconds` count from the start of 2015 in the writer's zone. Of `fractions`, the
 * low three bits are the number of zeros, less one, that were dropped from the end of the nanoseconds.
 */
export function wallClockMicros(
  seconds: BigInt64Array,
  fractions: BigInt64Array,
  zoneName: string,
  { isJulian, isJava }: { isJulian: boolean; isJava: boolean },
): BigInt64Array {
  const zone = timeZone(zoneName);
  if (!zone) throw new Error(`it was written in the unknown time zone ${zoneName}`);
  const epoch = zone.toUtc(EPOCH_MILLIS) / 1000;
  const standardOffset = Math.min(zone.offsetAt(Date.UTC(2025, 0, 1)), zone.offsetAt(Date.UTC(2025, 6, 1)));
  return seconds.map((elapsed, row) => {
    const zeros = Number(fractions[row] & 7n);
    const nanos = Number(fractions[row] >> 3n) * (zeros ? 10 ** (zeros + 1) : 1);
    let second = epoch + Number(elapsed);
    // Before 1970, writers round milliseconds to seconds towards zero, and still count the fraction upwards.
    if (second < 0 && nanos > 999_999) second--;
    second +=
      (isJava && 1000 * second < JAVA_RULES_START_MILLIS ? standardOffset : zone.offsetAt(1000 * second)) / 1000;
    const day = Math.floor(second / SECONDS_PER_DAY);
    if (isJulian) second += SECONDS_PER_DAY * (fromJulian(day) - day);
    const micros = BigInt(second) * 1_000_000n + BigInt(Math.floor(nanos / 1000));
    if (BigInt.asIntN(64, micros) !== micros) throw new Error('a timestamp is out of range');
    return micros;
  });
}
