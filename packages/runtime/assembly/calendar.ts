/**
 * The calendar and the layout of intervals, for kernels. Months are counted from January of year 0. Within 536 million
 * days of 1970, every step fits 32 unsigned bits, whose division by a constant is a product (Neri and Schneider, 2022).
 */

export const SECOND: i64 = 1000000;
export const MINUTE: i64 = 60000000;
export const HOUR: i64 = 3600000000;
export const DAY: i64 = 86400000000;

/** Years are counted from March, which puts the leap day last, and from so many cycles of 400 years before year 0. */
const CYCLES = 3670;
const DAYS_PER_CYCLE: u32 = 146097;
const DAY_BIAS = 719468 + CYCLES * 146097;
const MONTH_BIAS = CYCLES * 4800 - 2;

/** A day is 2^13 times this many microseconds. */
const DAY_UNITS: u64 = 10546875;
const MOST_DAYS: u64 = 106751992;

/** Rounds down. V8 would divide; this product is short by one day at most. */
// @inline
export function daysOf(micros: i64): i32 {
  const units = <u64>(micros >> 13) + MOST_DAYS * DAY_UNITS;
  const days = ((units >> 20) * (((<u64>1) << 55) / DAY_UNITS)) >> 35;
  return <i32>(days + <u64>(units - days * DAY_UNITS >= DAY_UNITS) - MOST_DAYS);
}

/** Rounds towards zero. */
// @inline
export function wholeDaysOf(micros: i64): i32 {
  return daysOf(micros + ((micros >> 63) & (DAY - 1)));
}

/** 32 times a day's month, plus the days since that month's first. */
// @inline
export function civilOf(days: i32): i32 {
  const quarters = <u32>(days + DAY_BIAS) * 4 + 3;
  const centuries = quarters / DAYS_PER_CYCLE;
  const ofCentury = (quarters - centuries * DAYS_PER_CYCLE) | 3;
  const years = ofCentury / 1461;
  const ofYear = (ofCentury - years * 1461) >> 2;
  const afterMarch = (ofYear * 5 + 2) / 153;
  return ((<i32>((centuries * 100 + years) * 12 + afterMarch) - MONTH_BIAS) << 5) + ofYear - (afterMarch * 153 + 2) / 5;
}

// @inline
export function firstOfMonth(months: i32): i32 {
  const biased = <u32>(months + MONTH_BIAS);
  const years = biased / 12;
  const centuries = years / 100;
  const beforeYear = years * 365 + (years >> 2) - centuries + (centuries >> 2);
  return <i32>(beforeYear + ((biased - years * 12) * 153 + 2) / 5) - DAY_BIAS;
}

/** So many days after the first of a month, or its last day if it is too short. */
// @inline
export function dayInMonth(months: i32, daysAfterFirst: i32): i32 {
  const day = firstOfMonth(months) + daysAfterFirst;
  return daysAfterFirst < 28 ? day : min(day, firstOfMonth(months + 1) - 1);
}

/** Whether a number takes at most so many bits beside its sign. */
// @inline
export function fitsBits(value: i64, bits: i64): bool {
  return <u64>((value >> bits) + 1) <= 1;
}

/** As JavaScript's `Math.round`. */
// @inline
export function roundHalfUp(value: f64): f64 {
  return ceil(value) - <f64>(ceil(value) - 0.5 > value);
}

// An interval is `length * 2^64 + months * 2^32 + days`, all three signed. These take its address.

// @inline
export function intervalDays(at: usize): i64 {
  return <i64>load<i32>(at);
}

// @inline
export function intervalMonths(at: usize): i64 {
  return (load<i64>(at) + 0x80000000) >> 32;
}

// @inline
export function intervalLength(at: usize): i64 {
  return load<i64>(at, 8) - (load<i64>(at) >> 63);
}

// @inline
export function intervalMicros(at: usize): i64 {
  return intervalLength(at) - (intervalMonths(at) * 30 + intervalDays(at)) * DAY;
}

/** Whether each part is within some 20,000 years, so that no sum of a few such parts overflows. */
// @inline
export function isModest(months: i64, days: i64, length: i64): bool {
  return <u64>(((months >> 18) + 1) | ((days >> 23) + 1) | ((length >> 60) + 1)) <= 1;
}

// @inline
export function isModestInterval(at: usize): bool {
  return isModest(intervalMonths(at), intervalDays(at), intervalLength(at));
}

// @inline
export function storeInterval(at: usize, months: i64, days: i64, length: i64): void {
  const low = (months << 32) + days;
  store<i64>(at, low);
  store<i64>(at, length + (low >> 63), 8);
}
