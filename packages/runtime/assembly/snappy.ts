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
  while (from < inputEnd) {
    const tag = <u32>load<u8>(from);
    const next = load<u32>(from, 1);
    const kind = tag & 3;
    let count = (tag >> 2) + 1;
    if (kind === 0) {
      from++;
      if (count > 60) {
        from += count - 60;
        count = (next & (0xffffffff >>> (8 * (64 - count)))) + 1;
        if (from > inputEnd) return -1;
      }
      if (<usize>count > inputEnd - from || <usize>count > end - to) return -1;
      v128.store(to, v128.load(from));
      if (count > 16) copyShort(to + 16, from + 16, count - 16);
      from += count;
    } else {
      const distance = select<u32>(
        ((tag >> 5) << 8) | (next & 255),
        select<u32>(next & 0xffff, next, kind === 2),
        kind === 1,
      );
      count = select<u32>(((tag >> 2) & 7) + 4, count, kind === 1);
      from += kind + 1 + <u32>(kind === 3);
      if (<usize>(distance - 1) >= to - out || <usize>count > end - to) return -1;
      copyMatch(to, distance, count);
    }
    to += count;
  }
  return to === end && from === inputEnd ? <i32>size : -1;
}
