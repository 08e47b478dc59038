/** The proleptic Gregorian calendar, in UTC. `Date` will not do: it ends at year 275760 and has no microseconds. */

export const MICROS_PER_DAY = 86_400_000_000n;

export interface CivilDate {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

// Years are counted from March, which puts the leap day last, in cycles of 400 years.
const DAYS_PER_CYCLE = 146_097;
const DAYS_FROM_MARCH_OF_YEAR_0 = 719_468;

function daysBeforeYear(year: number): number {
  return year * 365 + Math.floor(year / 4) - Math.floor(year / 100) + Math.floor(year / 400);
}

/** Days since 1970-01-01. `month` and `day` start at 1. */
export function daysFromCivil(year: number, month: number, day: number): number {
  const dayOfYear = Math.floor((153 * ((month + 9) % 12) + 2) / 5) + day - 1;
  return daysBeforeYear(month > 2 ? year : year - 1) + dayOfYear - DAYS_FROM_MARCH_OF_YEAR_0;
}

export function civilFromDays(days: number): CivilDate {
  const elapsed = days + DAYS_FROM_MARCH_OF_YEAR_0;
  let year = Math.floor(((elapsed + 2) * 400) / DAYS_PER_CYCLE);
  if (daysBeforeYear(year) > elapsed) year--;
  const dayOfYear = elapsed - daysBeforeYear(year);
  const monthsAfterMarch = Math.floor((5 * dayOfYear + 2) / 153);
  const month = ((monthsAfterMarch + 2) % 12) + 1;
  const day = dayOfYear - Math.floor((153 * monthsAfterMarch + 2) / 5) + 1;
  return { year: month > 2 ? year : year + 1, month, day };
}

export function daysInMonth(year: number, month: number): number {
  return month === 12 ? 31 : daysFromCivil(year, month + 1, 1) - daysFromCivil(year, month, 1);
}

/** Division that rounds down, as times before 1970 need. `divisor` is positive. */
export function floorDivide(dividend: bigint, divisor: bigint): bigint {
  const quotient = dividend / divisor;
  return dividend % divisor < 0n ? quotient - 1n : quotient;
}
