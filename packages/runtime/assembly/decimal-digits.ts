/** Writing whole numbers, eight digits at a time. Each function gives the end of its text, and may write 16 bytes past it. */

const ZEROS: u64 = 0x3030303030303030;

/** The digits of a number below 10^8, a byte each and the first in the lowest: each step halves every part. */
// @inline
function eightDigits(value: u32): u64 {
  const high = value / 10000;
  const fours = <u64>high | ((<u64>(value - high * 10000)) << 32);
  const hundreds = ((fours * 10486) >> 20) & 0x7f0000007f;
  const twos = hundreds | ((fours - hundreds * 100) << 16);
  const tens = ((twos * 103) >> 10) & 0x000f000f000f000f;
  return tens | ((twos - tens * 10) << 8);
}

/** A number below 10^8, after as many zeros as make it `width` long, which is from 1 to 8. */
// @inline
export function putEight(at: usize, value: u32, width: i32): usize {
  const digits = eightDigits(value);
  const skipped = min(<i32>ctz(digits) >> 3, 8 - width);
  store<u64>(at, (digits + ZEROS) >> (<u64>skipped * 8));
  return at + 8 - skipped;
}

/** The same for any number and width. */
// @inline
export function putDigits(start: usize, value: u64, width: i32): usize {
  if (value < 100000000 && width <= 8) return putEight(start, <u32>value, max(width, 1));
  let at = start;
  for (let left = width; left > 24; left--) store<u8>(at++, 0x30);
  const high = value / 100000000;
  const isShort = high < 100000000 && width <= 16;
  if (!isShort) at = putEight(at, <u32>(high / 100000000), max(min(width, 24) - 16, 1));
  at = isShort ? putEight(at, <u32>high, max(width - 8, 1)) : putEight(at, <u32>(high % 100000000), 8);
  return putEight(at, <u32>(value - high * 100000000), 8);
}

/** Puts a point before the last `scale` digits that end at `end`, unless that is none. */
// @inline
export function putPoint(end: usize, scale: i32): usize {
  if (scale === 0) return end;
  const point = end - scale;
  if (scale <= 8) store<u64>(point, load<u64>(point), 1);
  else for (let done = (scale - 1) & ~7; done >= 0; done -= 8) store<u64>(point + done, load<u64>(point + done), 1);
  store<u8>(point, 0x2e);
  return end + 1;
}

// @inline
export function putSign(at: usize, isNegative: bool): usize {
  store<u8>(at, 0x2d);
  return at + <usize>isNegative;
}
