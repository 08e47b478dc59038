import { set } from './values';

/** out[row] = first + row * step, in 64 bits. */
export function progression(first: i64, step: i64, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) set<i64>(out, row, first + <i64>row * step);
}
