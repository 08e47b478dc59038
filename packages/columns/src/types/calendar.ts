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

/** Days since 1970-01-01. `month` and `day` start at 1. `| 0` keeps the divisions within a cycle on integers. */
export function daysFromCivil(year: number, month: number, day: number): number {
  const marchYear = month > 2 ? year : year - 1;
  const cycle = Math.floor(marchYear / 400);
  const years = (marchYear - cycle * 400) | 0;
  const dayOfYear = (((153 * (month > 2 ? month - 3 : month + 9) + 2) / 5) | 0) + day - 1;
  return (
    cycle * DAYS_PER_CYCLE + years * 365 + (years >> 2) - ((years / 100) | 0) + dayOfYear - DAYS_FROM_MARCH_OF_YEAR_0
  );
}

export function civilFromDays(days: number): CivilDate {
  const cycle = Math.floor((days + DAYS_FROM_MARCH_OF_YEAR_0) / DAYS_PER_CYCLE) | 0;
  // In quarters of a day, the centuries of a cycle are equally long, and so are the years of a century.
  const ofCycle = (4 * (days + DAYS_FROM_MARCH_OF_YEAR_0 - cycle * DAYS_PER_CYCLE) + 3) | 0;
  const ofCentury = (ofCycle % DAYS_PER_CYCLE) | 3;
  const dayOfYear = (ofCentury % 1461) >> 2;
  const year = cycle * 400 + ((ofCycle / DAYS_PER_CYCLE) | 0) * 100 + ((ofCentury / 1461) | 0);
  const afterMarch = ((5 * dayOfYear + 2) / 153) | 0;
  const day = dayOfYear - (((153 * afterMarch + 2) / 5) | 0) + 1;
  return { year: afterMarch < 10 ? year : year + 1, month: afterMarch < 10 ? afterMarch + 3 : afterMarch - 9, day };
}

export function daysInMonth(year: number, month: number): number {
  return month === 12 ? 31 : daysFromCivil(year, month + 1, 1) - daysFromCivil(year, month, 1);
}

/** Division that rounds down, as times before 1970 need. `divisor` is positive. */
export function floorDivide(dividend: bigint, divisor: bigint): bigint {
  const quotient = dividend / divisor;
  return dividend % divisor < 0n ? quotient - 1n : quotient;
}
