/** What Snappy, DEFLATE and Zstandard share. */

import { copyShort } from './values';

/** Copies `count` bytes from `distance` back, which may overlap them. It may write 15 bytes too many. */
// @inline
export function copyMatch(to: usize, distance: u32, count: u32): void {
  const source = to - distance;
  if (distance >= min<u32>(16, count)) {
    v128.store(to, v128.load(source));
    if (count > 16) copyShort(to + 16, source + 16, count - 16);
  } else if (distance === 4 || distance === 8) {
    const pattern = distance === 4 ? v128.load32_splat(source) : v128.load64_splat(source);
    for (let done: u32 = 0; done < count; done += 16) v128.store(to + done, pattern);
  } else {
    // What has been written repeats the pattern, so each step can copy twice as much as the last.
    for (let at = to; at < to + count; at += min<usize>(16, at - source) - (min<usize>(16, at - source) % distance))
      v128.store(at, v128.load(source));
  }
}
