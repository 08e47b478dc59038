/** Snappy's raw format (github.com/google/snappy/blob/main/format_description.txt): a length, then literals and copies. */

import { copyMatch } from './matches';
import { copyShort } from './values';

/** Returns the length of the output, or -1 if the input is damaged or gives more than `room` bytes. */
export function decompressSnappy(input: usize, length: i32, out: usize, room: i32): i32 {
  const inputEnd = input + <usize>length;
  let from = input;
  let size: u64 = 0;
  for (let shift: u64 = 0; ; shift += 7) {
    if (from >= inputEnd || shift > 28) return -1;
    size |= (<u64>(load<u8>(from) & 127)) << shift;
    if (load<u8>(from++) < 128) break;
  }
  if (size > <u64>room) return -1;
  const end = out + <usize>size;
  let to = out;
  let tag = <u32>load<u8>(from);
  while (from < inputEnd) {
    const kind = tag & 3;
    let count = (tag >> 2) + 1;
    if (kind === 0) {
      if (count > 60) {
        const extra = count - 60;
        count = (load<u32>(from, 1) & (0xffffffff >>> (32 - 8 * extra))) + 1;
        from += extra;
        if (from >= inputEnd) return -1;
      }
      if (<usize>count >= inputEnd - from || <usize>count > end - to) return -1;
      v128.store(to, v128.load(from, 1));
      if (count > 16) copyShort(to + 16, from + 17, count - 16);
      from += count + 1;
      tag = load<u8>(from);
    } else {
      // The next tag comes with this one's distance, so that it need not wait for a read of its own.
      const word = load<u32>(from);
      let distance = (word >> 8) & 0xffff;
      if (kind === 3) {
        distance = load<u32>(from, 1);
        from += 5;
        tag = load<u8>(from);
      } else {
        const ifNear = kind - 2;
        distance ^= (distance ^ (tag << 3)) & ifNear & 0xff00;
        count = ((tag >> 2) & ~(ifNear & 56)) + 1 + (ifNear & 3);
        from += kind + 1;
        tag = ((word >> 8) >> (8 * kind)) & 255;
      }
      if (<usize>(distance - 1) >= to - out || <usize>count > end - to) return -1;
      copyMatch(to, distance, count);
    }
    to += count;
  }
  return to === end && from === inputEnd ? <i32>size : -1;
}
