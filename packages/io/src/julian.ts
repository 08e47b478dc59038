/** Java's old dates, which Hive and Spark write, follow the Julian calendar before October 1582. Ours never do. */

import { daysFromCivil } from '@ordinaldb/columns';

export const FIRST_GREGORIAN_DAY = daysFromCivil(1582, 10, 15);
const JULIAN_MARCH_OF_YEAR_0 = -719_470;

/** The day that has the same date for us. */
export function fromJulian(day: number): number {
  if (day >= FIRST_GREGORIAN_DAY) return day;
  const elapsed = day - JULIAN_MARCH_OF_YEAR_0;
  const year = Math.floor((4 * elapsed + 3) / 1461);
  return daysFromCivil(year, 3, 1) + elapsed - Math.floor((1461 * year) / 4);
}
