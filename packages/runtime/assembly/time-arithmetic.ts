/**
 * Making, moving and measuring times, on the clocks of no zone. A kernel that takes `others` lists there the rows that it
 * leaves to the function's own definition, such as those near an overflow, and returns how many they are.
 */

import {
  civilOf,
  DAY,
  dayInMonth,
  daysOf,
  firstOfMonth,
  fitsBits,
  intervalLength,
  intervalMonths,
  isModestInterval,
  MINUTE,
  roundHalfUp,
  storeInterval,
  wholeDaysOf,
} from './calendar';
import { get, set } from './values';

/** Some 36,000 years from 1970. */
const MODEST_BITS = 60;
const NO_DATE = i32.MIN_VALUE;

// @inline
function floorDivide(value: i64, divisor: i64): i64 {
  return ((value ^ (value >> 63)) / divisor) ^ (value >> 63);
}

/** Writes i32s. */
export function datesOfTimestamps(times: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) set<i32>(out, row, daysOf(get<i64>(times, row)));
}

export function clocksOfTimestamps(times: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) set<i64>(out, row, get<i64>(times, row) - DAY * daysOf(get<i64>(times, row)));
}

/** How many whole units have passed since 1970. */
export function unitsOfTimestamps(times: usize, count: i32, out: usize, unit: i64): void {
  for (let row = 0; row < count; row++) set<i64>(out, row, floorDivide(get<i64>(times, row), unit));
}

/** Writes i32s: in which unit from `start` on each time lies, counted from 1. Times are within 2^51 of it. */
export function codesOfUnits(times: usize, count: i32, start: i64, unit: f64, out: usize): void {
  // The low bits of this double's sum with a whole number are that number.
  const bias = f64x2.splat(6755399441055744);
  for (let row = 0; row < count; row += 2) {
    const elapsed = f64x2.sub(i64x2.add(i64x2.sub(v128.load(times + <usize>row * 8), i64x2.splat(start)), bias), bias);
    const codes = f64x2.add(f64x2.floor(f64x2.div(elapsed, f64x2.splat(unit))), f64x2.add(bias, f64x2.splat(1)));
    store<i64>(out + <usize>row * 4, i64x2.extract_lane(v128.shuffle<i32>(codes, codes, 0, 2, 0, 2), 0));
  }
}

export function timestampsOfSeconds(values: usize, count: i32, out: usize, others: usize): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row++) {
    const seconds = get<f64>(values, row);
    const days = floor(seconds / 86400);
    if (abs(seconds) < 1e12) set<i64>(out, row, <i64>days * DAY + <i64>roundHalfUp((seconds - days * 86400) * 1e6));
    else set<i32>(others, otherCount++, row);
  }
  return otherCount;
}

/** Adds intervals, or with a `sign` of -1 subtracts them. */
export function shiftTimestamps(times: usize, intervals: usize, count: i32, out: usize, others: usize, sign: i64): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row++) {
    const interval = intervals + <usize>row * 16;
    const months = intervalMonths(interval);
    let time = get<i64>(times, row);
    if (!fitsBits(time, MODEST_BITS) || !isModestInterval(interval)) set<i32>(others, otherCount++, row);
    if (months !== 0) {
      const days = daysOf(time);
      const civil = civilOf(days);
      time += DAY * (<i64>(dayInMonth((civil >> 5) + <i32>(sign * months), civil & 31) - days) - sign * months * 30);
    }
    set<i64>(out, row, time + sign * intervalLength(interval));
  }
  return otherCount;
}

/** Writes intervals of whole days and what is left. */
export function subtractTimestamps(ends: usize, starts: usize, count: i32, out: usize, others: usize): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row++) {
    const end = get<i64>(ends, row);
    const start = get<i64>(starts, row);
    if (!fitsBits(end, MODEST_BITS) || !fitsBits(start, MODEST_BITS)) set<i32>(others, otherCount++, row);
    storeInterval(out + <usize>row * 16, 0, wholeDaysOf(end - start), end - start);
  }
  return otherCount;
}

/** How many boundaries of a unit lie between two times. A unit is so many months, days or microseconds. */
export function countBoundaries(
  starts: usize,
  ends: usize,
  count: i32,
  out: usize,
  others: usize,
  months: i32,
  days: i32,
  micros: i64,
): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row++) {
    const start = get<i64>(starts, row);
    const end = get<i64>(ends, row);
    let result: i64;
    if (micros > 0) {
      result = floorDivide(end, micros) - floorDivide(start, micros);
      if (!fitsBits(start, MODEST_BITS) || !fitsBits(result, 52)) set<i32>(others, otherCount++, row);
    } else if (days > 0) {
      result = daysOf(end) - daysOf(start);
      if (days > 1) result /= days;
    } else {
      const first = <i64>(civilOf(daysOf(start)) >> 5);
      const last = <i64>(civilOf(daysOf(end)) >> 5);
      result = months === 1 ? last - first : floorDivide(last, months) - floorDivide(first, months);
    }
    set<i64>(out, row, result);
  }
  return otherCount;
}

/** How many whole units fit between two times. A unit is so many months or microseconds. */
export function countWholeUnits(
  starts: usize,
  ends: usize,
  count: i32,
  out: usize,
  others: usize,
  months: i32,
  micros: i64,
): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row++) {
    const early = min(get<i64>(starts, row), get<i64>(ends, row));
    const late = max(get<i64>(starts, row), get<i64>(ends, row));
    let result: i64;
    if (months === 0) result = <i64>(<u64>(late - early) / <u64>micros);
    else {
      const days = daysOf(early);
      const civil = civilOf(days);
      const last = civilOf(daysOf(late)) >> 5;
      const anniversary = early + DAY * (dayInMonth(last, civil & 31) - days);
      result = (last - (civil >> 5) - <i32>(late < anniversary)) / months;
    }
    if (!fitsBits(early, MODEST_BITS) || !fitsBits(late, MODEST_BITS) || !fitsBits(result, 52))
      set<i32>(others, otherCount++, row);
    set<i64>(out, row, select<i64>(result, -result, early === get<i64>(starts, row)));
  }
  return otherCount;
}

// @inline
function dateOf(year: i64, month: i64, day: i64): i32 {
  const months = <i32>(year * 12 + month - 1);
  const date = dayInMonth(months, <i32>day - 1);
  const isValid = fitsBits(year, 15) && <u64>(month - 1) < 12 && <u64>(day - 1) < 31;
  return isValid && (day <= 28 || date === firstOfMonth(months) + <i32>day - 1) ? date : NO_DATE;
}

/** Negative if there is no such time of day. */
// @inline
function clockOf(hour: i64, minute: i64, second: f64): i64 {
  const isValid = <u64>hour < 24 && <u64>minute < 60 && second >= 0 && second <= 60;
  return isValid ? (hour * 60 + minute) * MINUTE + <i64>roundHalfUp(second * 1e6) : -1;
}

/** Writes i32s. */
export function makeDates(years: usize, months: usize, days: usize, count: i32, out: usize, others: usize): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row++) {
    const date = dateOf(get<i64>(years, row), get<i64>(months, row), get<i64>(days, row));
    if (date === NO_DATE) set<i32>(others, otherCount++, row);
    set<i32>(out, row, date);
  }
  return otherCount;
}

/** Without `years`, which are 0 then, it makes times of day. */
export function makeTimestamps(
  years: usize,
  months: usize,
  days: usize,
  hours: usize,
  minutes: usize,
  seconds: usize,
  count: i32,
  out: usize,
  others: usize,
): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row++) {
    const date = years === 0 ? 0 : dateOf(get<i64>(years, row), get<i64>(months, row), get<i64>(days, row));
    const clock = clockOf(get<i64>(hours, row), get<i64>(minutes, row), get<f64>(seconds, row));
    if (date === NO_DATE || clock < 0) set<i32>(others, otherCount++, row);
    set<i64>(out, row, DAY * date + clock);
  }
  return otherCount;
}
