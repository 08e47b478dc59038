/** Arithmetic of intervals. A kernel lists in `others` the rows that may overflow, and returns how many they are. */

import {
  DAY,
  fitsBits,
  intervalDays,
  intervalLength,
  intervalMicros,
  intervalMonths,
  isModest,
  isModestInterval,
  roundHalfUp,
  storeInterval,
  wholeDaysOf,
} from './calendar';
import { get, set } from './values';

/** Writes each one's months, its days or its microseconds, for a `field` of 0, 1 or 2. */
export function intervalFields(intervals: usize, count: i32, out: usize, field: i32): void {
  for (let row = 0; row < count; row++) {
    const at = intervals + <usize>row * 16;
    set<i64>(out, row, field === 0 ? intervalMonths(at) : field === 1 ? intervalDays(at) : intervalMicros(at));
  }
}

export function intervalLengths(intervals: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) set<i64>(out, row, intervalLength(intervals + <usize>row * 16));
}

/** A year counts as 365.25 days here, and the months beyond it as 30 each. */
export function intervalSeconds(intervals: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) {
    const at = intervals + <usize>row * 16;
    const months = intervalMonths(at);
    const micros = intervalMicros(at);
    const clockDays = <i64>wholeDaysOf(micros);
    const seconds = <i64>(<i32>months / 12) * 453600 + (months * 30 + intervalDays(at) + clockDays) * 86400;
    set<f64>(out, row, <f64>seconds + <f64>(micros - clockDays * DAY) / 1e6);
  }
}

/** Adds each of `right` times `sign` to its `left`, or to nothing if that is 0. */
export function addIntervals(left: usize, right: usize, count: i32, out: usize, others: usize, sign: i64): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row++) {
    const a = left + <usize>row * 16;
    const b = right + <usize>row * 16;
    let months = sign * intervalMonths(b);
    let days = sign * intervalDays(b);
    let length = sign * intervalLength(b);
    if (left !== 0) {
      months += intervalMonths(a);
      days += intervalDays(a);
      length += intervalLength(a);
    }
    if (!isModestInterval(b) || !isModest(months, days, length)) set<i32>(others, otherCount++, row);
    storeInterval(out + <usize>row * 16, months, days, length);
  }
  return otherCount;
}

/** Intervals lie `stride` bytes apart, so with 0 one of them serves every row. */
export function multiplyIntervals(
  intervals: usize,
  factors: usize,
  count: i32,
  out: usize,
  others: usize,
  stride: i32,
): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row++) {
    const at = intervals + <usize>row * stride;
    const factor = get<i64>(factors, row);
    const length = intervalLength(at);
    const months = intervalMonths(at) * factor;
    const days = intervalDays(at) * factor;
    const largest = abs(intervalMonths(at)) | abs(intervalDays(at)) | abs(length);
    if (clz(largest) + clz(abs(factor)) < 66 || !isModest(months, days, length * factor))
      set<i32>(others, otherCount++, row);
    storeInterval(out + <usize>row * 16, months, days, length * factor);
  }
  return otherCount;
}

// @inline
function toSixPlaces(value: f64): f64 {
  return roundHalfUp(value * 1e6) / 1e6;
}

/** Multiplies by doubles, or divides. What is left of a month goes to the days, and what is left of a day to the time. */
export function scaleIntervals(
  intervals: usize,
  factors: usize,
  count: i32,
  out: usize,
  others: usize,
  stride: i32,
  divides: bool,
): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row++) {
    const at = intervals + <usize>row * stride;
    const factor = get<f64>(factors, row);
    const given = intervalMicros(at);
    const micros = divides ? <f64>given / factor : <f64>given * factor;
    let months: f64 = 0;
    let days: f64 = 0;
    let spilt: f64 = 0;
    if (load<i64>(at) !== 0) {
      months = divides ? <f64>intervalMonths(at) / factor : <f64>intervalMonths(at) * factor;
      days = divides ? <f64>intervalDays(at) / factor : <f64>intervalDays(at) * factor;
      const monthDays = toSixPlaces((months - trunc(months)) * 30);
      const seconds = toSixPlaces((days - trunc(days) + (monthDays - trunc(monthDays))) * 86400);
      days = trunc(days) + trunc(monthDays) + trunc(seconds / 86400);
      spilt = (seconds - trunc(seconds / 86400) * 86400) * 1e6;
    }
    if (!(fitsBits(given, 52) && abs(micros) < 4e15 && abs(months) < 1e5 && abs(days) < 1e6)) {
      set<i32>(others, otherCount++, row);
      continue;
    }
    // The time is rounded apart from its whole days, where a double has more digits to spare for what was spilt.
    const whole = spilt === 0 ? 0 : trunc(micros / 86400e6) * 86400e6;
    const rest = micros - whole + spilt;
    const clock = <i64>(whole + copysign(roundHalfUp(abs(rest)), rest));
    storeInterval(out + <usize>row * 16, <i64>months, <i64>days, (<i64>months * 30 + <i64>days) * DAY + clock);
  }
  return otherCount;
}
