/**
 * Values of any type as doubles in the same order: a <= b implies rank(a) <= rank(b). Close values may share a rank,
 * so whoever searches by ranks tests the values themselves afterwards.
 */

import { flatten, type Vector, widen } from '@ordinaldb/columns';
import { F64, I128, SPAN, type Workspace } from '@ordinaldb/runtime';

/** The bytes of a text that a double holds exactly. */
const RANKED_BYTES = 6;

/** NULL, which is in no range, becomes NaN. A NaN of the data is the greatest value. */
export function writeRanks(space: Workspace, vector: Vector, out: Float64Array): void {
  const values = flatten(space, vector);
  const { lane, address, length, nulls } = values;
  const { buffer, u8, u32, data } = space.heap;
  if (lane === SPAN) {
    for (let row = 0; row < length; row++) {
      const [start, size] = [u32[(address >>> 2) + 2 * row], u32[(address >>> 2) + 2 * row + 1]];
      let rank = 0;
      for (let byte = 0; byte < RANKED_BYTES; byte++) rank = rank * 256 + (byte < size ? u8[start + byte] : 0);
      out[row] = rank;
    }
  } else if (lane === I128) {
    for (let row = 0, at = address; row < length; row++, at += 16)
      out[row] = Number((data.getBigInt64(at + 8, true) << 64n) | data.getBigUint64(at, true));
  } else {
    out.set(new Float64Array(buffer, widen(space, values, F64).address, length));
    if (lane === F64)
      for (let row = 0; row < length; row++) if (Number.isNaN(out[row])) out[row] = Number.POSITIVE_INFINITY;
  }
  if (nulls) for (let row = 0; row < length; row++) if (u8[nulls + row]) out[row] = Number.NaN;
}
