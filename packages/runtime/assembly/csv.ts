/**
 * The fields of CSV, and the plainest spellings of numbers and times in them. A field is a span, and a NULL one is 0.
 * The kernels that read values list the rows that they cannot read, for slower code that knows every spelling.
 */

import { commonPrefix, get, lengthOf, set, span, startOf } from './values';

const CARRIAGE_RETURN: u8 = 13;
const NO_TIME: i64 = i64.MIN_VALUE;
const MICROS_PER_DAY: i64 = 86_400_000_000;

/** The first of two bytes from `at` on. The text ends in one of them. */
// @inline
function find(start: usize, one: v128, other: v128): usize {
  let at = start;
  let mask = 0;
  do {
    const bytes = v128.load(at);
    mask = i8x16.bitmask(v128.or(i8x16.eq(bytes, one), i8x16.eq(bytes, other)));
    at += 16;
  } while (mask === 0);
  return at - 16 + ctz<i32>(mask);
}

/**
 * Writes `width` columns of `capacity` spans each, and undoes doubled quotes in place. The text ends with `newline`.
 * Returns the number of rows, or -1 if one is blank, has another width or has a quote that is not plain.
 */
export function splitFields(
  text: usize,
  length: i32,
  width: i32,
  capacity: i32,
  delimiter: i32,
  quote: i32,
  newline: i32,
  mayQuoteLines: bool,
  keepsEmptyText: bool,
  out: usize,
): i32 {
  const delimiters = i8x16.splat(<i8>delimiter);
  const newlines = i8x16.splat(<i8>newline);
  const quotes = i8x16.splat(<i8>quote);
  const textEnd = text + <usize>length;
  let row = 0;
  for (let at = text; at < textEnd; row++) {
    if (row === capacity) return -1;
    let hasValue = width === 1;
    let slot = out + ((<usize>row) << 3);
    for (let remaining = width - 1; remaining >= 0; remaining--) {
      let start = at;
      let end = at;
      if (<i32>load<u8>(at) === quote) {
        start = ++at;
        end = at;
        while (true) {
          const stop = find(at, quotes, newlines);
          if (end === at) end = stop;
          else for (; at < stop; at++) store<u8>(end++, load<u8>(at));
          const isQuote = <i32>load<u8>(stop) === quote;
          at = stop + 1;
          if (isQuote && <i32>load<u8>(at) !== quote) break;
          if (!isQuote && (!mayQuoteLines || at === textEnd)) return -1;
          store<u8>(end++, load<u8>(stop));
          at += <usize>isQuote;
        }
        if (remaining === 0 && load<u8>(at) === CARRIAGE_RETURN && newline !== <i32>CARRIAGE_RETURN) at++;
        if (end > start || keepsEmptyText) hasValue = true;
        else start = end = 0;
      } else {
        at = find(at, delimiters, newlines);
        end = at;
        if (remaining === 0) while (end > start && load<u8>(end - 1) === CARRIAGE_RETURN) end--;
        if (end === start) start = end = 0;
        else if (load<u8>(start) > 32) hasValue = true;
      }
      if (<i32>load<u8>(at++) !== (remaining === 0 ? newline : delimiter)) return -1;
      store<u64>(slot, span(start, <i32>(end - start)));
      slot += (<usize>capacity) << 3;
    }
    if (!hasValue) return -1;
  }
  return row;
}

/** Makes NULL the fields that equal a text. */
export function clearFields(fields: usize, count: i32, text: usize, length: i32): void {
  for (let row = 0; row < count; row++) {
    const field = get<u64>(fields, row);
    if (lengthOf(field) === length && commonPrefix(startOf(field), text, length) === length) set<u64>(fields, row, 0);
  }
}

/**
 * Reads up to 19 digits, as in `-12.50`, into a u64 without their sign. Returns how many follow the point, or -1.
 * `dots` is 0 if a dot is a decimal point, 1 if it may group thousands instead, and 2 if it always does.
 */
// @inline
function readNumeral(field: u64, dots: i32, out: usize): i32 {
  const end = startOf(field) + <usize>lengthOf(field);
  const first = startOf(field) + <usize>(load<u8>(startOf(field)) === 45);
  let digits: u64 = 0;
  let point: usize = 0;
  for (let at = first; at < end; at++) {
    const digit = <u32>load<u8>(at) - 48;
    if (digit <= 9) digits = digits * 10 + digit;
    else if (digit === <u32>-2 && point === 0) point = at;
    else return -1;
  }
  store<u64>(out, digits);
  const whole = <i32>((point !== 0 ? point : end) - first);
  const scale = point !== 0 ? <i32>(end - point) - 1 : 0;
  const startsWithZero = load<u8>(first) === 48;
  if (whole === 0 || whole + scale > 19 || <i64>digits < 0 || (startsWithZero && whole > 1)) return -1;
  if (point === 0) return 0;
  return scale === 0 || dots === 2 || (dots === 1 && scale === 3 && whole <= 3 && !startsWithZero) ? -1 : scale;
}

// @inline
function powerOfTen(exponent: i32): i64 {
  let power: i64 = 1;
  for (let done = 0; done < exponent; done++) power *= 10;
  return power;
}

// @inline
function highHalf(value: f64): f64 {
  const spread = value * 134217729.0;
  return spread - (spread - value);
}

/** `digits - quotient * power`, with no rounding in the product (Dekker, "A floating-point technique", 1971). */
function remainderOf(digits: i64, quotient: f64, power: f64): f64 {
  const product = quotient * power;
  const left = highHalf(quotient);
  const right = highHalf(power);
  const error =
    left * right - product + left * (power - right) + (quotient - left) * right + (quotient - left) * (power - right);
  return <f64>digits - product - error + <f64>(digits - <i64>(<f64>digits));
}

/** The nearest double, if it prints as these digits again. NaN if it does not, or if that is too close to call. */
// @inline
function toDouble(digits: i64, scale: i32): f64 {
  const power = <f64>powerOfTen(scale);
  const estimate = <f64>digits / power;
  if (digits < 1_000_000_000_000_000) return estimate;
  if (digits >= 1_000_000_000_000_000_000) return NaN;
  const correction = digits <= 9_007_199_254_740_992 ? 0 : remainderOf(digits, estimate, power) / power;
  const nearest = estimate + correction * 0.999999;
  return nearest === estimate + correction * 1.000001 && abs(remainderOf(digits, nearest, power)) < 0.499999
    ? nearest
    : NaN;
}

/** Negative if they are not digits. */
// @inline
function twoDigits(at: usize): i32 {
  const tens = <u32>load<u8>(at) - 48;
  const ones = <u32>load<u8>(at + 1) - 48;
  return tens <= 9 && ones <= 9 ? <i32>(tens * 10 + ones) : -10000;
}

/** Reads `2024-01-31`, perhaps with ` 13:05:00`, a fraction and a zone, as UTC microseconds. Stores whether it has a zone. */
function readTime(field: u64, hasZone: usize): i64 {
  const start = startOf(field);
  const end = start + <usize>lengthOf(field);
  if (lengthOf(field) < 10 || load<u8>(start + 4) !== 45 || load<u8>(start + 7) !== 45) return NO_TIME;
  const year = twoDigits(start) * 100 + twoDigits(start + 2);
  const month = twoDigits(start + 5);
  const day = twoDigits(start + 8);
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const monthDays = month === 2 ? 28 + <i32>isLeap : 30 + ((month + (month >> 3)) & 1);
  if (year < 1 || month < 1 || month > 12 || day < 1 || day > monthDays) return NO_TIME;
  // Years that start in March end with the leap day.
  const years = year - <i32>(month <= 2);
  const days = years * 365 + years / 4 - years / 100 + years / 400 + (153 * ((month + 9) % 12) + 2) / 5 + day - 719469;
  store<u32>(hasZone, 0);
  if (lengthOf(field) === 10) return <i64>days * MICROS_PER_DAY;

  if (lengthOf(field) < 19 || (load<u8>(start + 10) !== 32 && load<u8>(start + 10) !== 84)) return NO_TIME;
  const hour = twoDigits(start + 11);
  let minute = twoDigits(start + 14);
  const second = twoDigits(start + 17);
  if (load<u8>(start + 13) !== 58 || load<u8>(start + 16) !== 58) return NO_TIME;
  if (<u32>hour > 23 || <u32>minute > 59 || <u32>second > 59) return NO_TIME;
  let at = start + 19;
  let micros = 0;
  if (at + 1 < end && load<u8>(at) === 46 && <u32>load<u8>(at + 1) - 48 <= 9) {
    at++;
    for (let unit = 100_000; unit > 0 && at < end && <u32>load<u8>(at) - 48 <= 9; unit /= 10)
      micros += unit * (<i32>load<u8>(at++) - 48);
  }
  const zoneLength = end - at;
  if (zoneLength > 0 && !(zoneLength === 1 && load<u8>(at) === 90)) {
    const sign = 44 - <i32>load<u8>(at);
    const minutes = zoneLength === 3 ? 0 : zoneLength === 6 && load<u8>(at + 3) === 58 ? twoDigits(at + 4) : -1;
    if (abs(sign) !== 1 || <u32>twoDigits(at + 1) > 15 || <u32>minutes > 59) return NO_TIME;
    minute -= sign * (twoDigits(at + 1) * 60 + minutes);
  }
  store<u32>(hasZone, <u32>(zoneLength > 0));
  return <i64>days * MICROS_PER_DAY + <i64>((hour * 60 + minute) * 60 + second) * 1_000_000 + micros;
}

/**
 * Lists the fields that are neither empty nor plain, and returns their number. `summary` gets eight u32s: whether there
 * are integers, integers that a double would change, fractions, dates, timestamps and zones, and then the most digits
 * before a point and after it. `out` gets the i64 of each integer, and the microseconds of each time.
 */
export function classifyFields(fields: usize, count: i32, dots: i32, others: usize, summary: usize, out: usize): i32 {
  const work = summary + 32;
  let otherCount = 0;
  for (let row = 0; row < count; row++) {
    const field = get<u64>(fields, row);
    set<i64>(out, row, 0);
    if (lengthOf(field) === 0) continue;
    const mayBeTime = lengthOf(field) >= 10 && load<u8>(startOf(field) + 4) === 45;
    const scale = mayBeTime ? -1 : readNumeral(field, dots, work);
    const digits = load<i64>(work);
    const micros = mayBeTime ? readTime(field, work) : NO_TIME;
    set<i64>(out, row, mayBeTime ? micros : load<u8>(startOf(field)) === 45 ? -digits : digits);
    if (scale === 0 || (scale > 0 && (digits < 1_000_000_000_000_000 || !isNaN(toDouble(digits, scale))))) {
      set<u32>(summary, scale === 0 ? 0 : 2, 1);
      if (scale === 0 && digits > 9_007_199_254_740_992 && <u64>(<f64>digits) !== <u64>digits) set<u32>(summary, 1, 1);
      set<i32>(summary, 6, max(get<i32>(summary, 6), lengthOf(field) - scale));
      set<i32>(summary, 7, max(get<i32>(summary, 7), scale));
    } else if (micros !== NO_TIME) {
      set<u32>(summary, lengthOf(field) === 10 ? 3 : 4, 1);
      if (load<u32>(work) !== 0) set<u32>(summary, 5, 1);
    } else set<i32>(others, otherCount++, row);
  }
  return otherCount;
}

/** Writes i64s with `scale` digits after the point and a size of at most `greatest`. Returns the number of other rows. */
export function parseExactFields(
  fields: usize,
  count: i32,
  dots: i32,
  scale: i32,
  greatest: i64,
  others: usize,
  out: usize,
): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row++) {
    const field = get<u64>(fields, row);
    const slot = out + ((<usize>row) << 3);
    store<i64>(slot, 0);
    if (lengthOf(field) === 0) continue;
    const written = readNumeral(field, dots, slot);
    const fits = written === scale || (written >= 0 && written < scale && lengthOf(field) + scale - written <= 18);
    const size = fits ? load<i64>(slot) * powerOfTen(scale - written) : 0;
    if (!fits || size > greatest) set<i32>(others, otherCount++, row);
    store<i64>(slot, load<u8>(startOf(field)) === 45 ? -size : size);
  }
  return otherCount;
}

export function parseDoubleFields(fields: usize, count: i32, dots: i32, others: usize, out: usize): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row++) {
    const field = get<u64>(fields, row);
    const slot = out + ((<usize>row) << 3);
    store<f64>(slot, 0);
    if (lengthOf(field) === 0) continue;
    const scale = readNumeral(field, dots, slot);
    const size = scale < 0 ? NaN : toDouble(load<i64>(slot), scale);
    if (isNaN(size)) set<i32>(others, otherCount++, row);
    store<f64>(slot, load<u8>(startOf(field)) === 45 ? -size : size);
  }
  return otherCount;
}

/** Writes i64s: days if `isDate`, and otherwise microseconds. */
export function parseTimeFields(fields: usize, count: i32, isDate: bool, others: usize, out: usize): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row++) {
    const field = get<u64>(fields, row);
    const slot = out + ((<usize>row) << 3);
    const micros = lengthOf(field) === 0 ? 0 : readTime(field, slot);
    if (micros === NO_TIME || (isDate && lengthOf(field) > 10)) set<i32>(others, otherCount++, row);
    store<i64>(slot, isDate ? micros / MICROS_PER_DAY : micros);
  }
  return otherCount;
}

export function markEmptyFields(fields: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) set<u8>(out, row, <u8>(lengthOf(get<u64>(fields, row)) === 0));
}
