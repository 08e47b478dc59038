/** The text of the commonest values, written straight into bytes. */

import { civilFromDays } from '@ordinaldb/columns';
import type { ByteSink } from '../wire/byte-sink.ts';

const [ZERO, MINUS, POINT, COLON, SPACE] = Buffer.from('0-.: ');
const MICROS_PER_DAY = 86_400_000_000;

/** A whole number from 0 to 2^53 - 1, with zeros before it up to `width`. */
function writeDigits(out: ByteSink, value: number, width = 1): void {
  if (value >= 1e9 || width > 9) {
    const high = Math.floor(value / 1e9);
    writeDigits(out, high, width - 9);
    writeDigits(out, value - high * 1e9, 9);
    return;
  }
  let count = 1;
  for (let bound = 10; bound <= value; bound *= 10) count++;
  count = Math.max(count, width);
  const buffer = out.reserve(count);
  for (let at = out.length + count - 1, rest = value | 0; at >= out.length; at--) {
    const next = (rest / 10) | 0;
    buffer[at] = ZERO + rest - 10 * next;
    rest = next;
  }
  out.length += count;
}

/** A safe integer, with a point before its last `scale` digits. */
export function writeScaled(out: ByteSink, value: number, scale: number): void {
  if (value < 0) out.byte(MINUS);
  writeDigits(out, Math.abs(value), scale + 1);
  if (scale === 0) return;
  const buffer = out.reserve(1);
  const point = out.length - scale;
  for (let at = out.length++; at > point; at--) buffer[at] = buffer[at - 1];
  buffer[point] = POINT;
}

/** Of a year from 1 on. */
export function writeDate(out: ByteSink, days: number): void {
  const { year, month, day } = civilFromDays(days);
  writeDigits(out, year, 4);
  writeDigits(out.byte(MINUS), month, 2);
  writeDigits(out.byte(MINUS), day, 2);
}

/** Of microseconds that are a safe integer. */
export function writeTimestamp(out: ByteSink, micros: number): void {
  const remainder = micros % MICROS_PER_DAY;
  const ofDay = remainder < 0 ? remainder + MICROS_PER_DAY : remainder;
  const seconds = Math.floor(ofDay / 1e6);
  writeDate(out, Math.round((micros - ofDay) / MICROS_PER_DAY));
  writeDigits(out.byte(SPACE), Math.floor(seconds / 3600), 2);
  writeDigits(out.byte(COLON), Math.floor(seconds / 60) % 60, 2);
  writeDigits(out.byte(COLON), seconds % 60, 2);
  if (ofDay === seconds * 1e6) return;
  writeDigits(out.byte(POINT), ofDay - seconds * 1e6, 6);
  while (out.buffer[out.length - 1] === ZERO) out.length--;
}
