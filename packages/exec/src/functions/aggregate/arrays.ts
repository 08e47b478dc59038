/** Row numbers as typed arrays over a workspace, for the loops of aggregates and windows. */

import {
  between,
  type Flat,
  flat,
  flatten,
  gather,
  Interner,
  list,
  Ordering,
  select,
  slice,
  unlessEmpty,
  VARCHAR,
  type Vector,
  widen,
  withNulls,
} from '@ordinaldb/columns';
import { F64, I32, SPAN, type Workspace } from '@ordinaldb/runtime';
import { comparable } from '../../expression/list-keys.ts';

/** Ranges of rows, each from its start up to, but without, its end. None ends before it starts. */
export interface Ranges {
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

export const NO_ROW = -1;

export const integers = (space: Workspace, length: number): Int32Array =>
  new Int32Array(space.heap.buffer, space.zeroed(length * 4), length);

export const doubles = (space: Workspace, length: number): Float64Array =>
  new Float64Array(space.heap.buffer, space.zeroed(length * 8), length);

export function asVector(array: Int32Array | Float64Array, nulls = 0): Flat {
  return flat(array instanceof Int32Array ? I32 : F64, array.byteOffset, array.length, nulls);
}

/** The values of a DOUBLE or a BIGINT, and the mask of their NULLs, if there is one. */
export function numbersOf(space: Workspace, vector: Vector): { values: Float64Array; nulls?: Uint8Array } {
  const { address, length, nulls } = widen(space, flatten(space, vector), F64);
  const { buffer } = space.heap;
  return {
    values: new Float64Array(buffer, address, length),
    nulls: nulls ? new Uint8Array(buffer, nulls, length) : undefined,
  };
}

/** The values at some rows, and NULL for `NO_ROW`. */
export function pick(space: Workspace, vector: Vector, rows: Int32Array): Vector {
  const missing = unlessEmpty(space, between(space, asVector(rows), undefined, -1n), rows.length);
  const picked = gather(space, vector, flat(I32, withNulls(space, asVector(rows), missing).address, rows.length));
  return picked.form === 'list'
    ? list(withNulls(space, picked.spans, missing), picked.items)
    : withNulls(space, picked, missing);
}

/** For each row, and for the end, how many of the rows before it a mask has. */
export function countsBefore(space: Workspace, mask: number, length: number): Int32Array {
  const counts = integers(space, length + 1);
  const { u8 } = space.heap;
  for (let row = 0; row < length; row++) counts[row + 1] = counts[row] + u8[mask + row];
  return counts;
}

/** Ranges that tile the rows, and the range of each row. */
export interface Runs extends Ranges {
  readonly ofRow: Int32Array;
}

/** The runs that begin where a mask is set, as it is for the first row. */
export function runsOf(space: Workspace, mask: number, length: number): Runs {
  const { buffer } = space.heap;
  const starts = select(space, mask, length);
  const edges = new Int32Array(buffer, space.clone(starts.address, 4 * (starts.length + 1)), starts.length + 1);
  edges[starts.length] = length;
  const ofRow = new Int32Array(buffer, space.allocate(4 * length), length);
  space.kernels.numberRanges(edges.byteOffset + 4, starts.length, 0, 1, ofRow.byteOffset);
  return { starts: edges.subarray(0, -1), ends: edges.subarray(1), ofRow };
}

export interface Ranking {
  /** For each row, how many different values sort before its own. */
  readonly ranks: Int32Array;
  /** For each rank, the first row that has it. */
  readonly rows: Int32Array;
}

const SAMPLED_TEXTS = 2048;

export function rank(space: Workspace, values: Vector, descending = false, nullsFirst = false): Ranking {
  if (values.form !== 'flat' || values.lane !== SPAN || values.nulls || values.length < 2 * SAMPLED_TEXTS)
    return rankRows(space, [values], descending, nullsFirst);
  // Equal texts are the dearest to sort, so where many are repeated, only one of each is sorted.
  const interner = new Interner(space, VARCHAR);
  interner.codesOf(slice(values, 0, SAMPLED_TEXTS));
  if (interner.termCount > SAMPLED_TEXTS / 2) return rankRows(space, [values], descending, nullsFirst);
  const codes = interner.codesOf(values);
  const { termCount } = interner;
  const ofTerms = rankRows(space, [slice(interner.entries, 1, termCount)], descending, nullsFirst).ranks;
  const ofCodes = integers(space, termCount + 1);
  ofCodes.set(ofTerms, 1);
  const ranks = new Int32Array(space.heap.buffer, gather(space, asVector(ofCodes), codes).address, values.length);
  const rows = integers(space, termCount);
  for (let row = ranks.length - 1; row >= 0; row--) rows[ranks[row]] = row;
  return { ranks, rows };
}

/** Ranks rows by each of their columns in turn. */
export function rankRows(
  space: Workspace,
  columns: readonly Vector[],
  descending = false,
  nullsFirst = false,
): Ranking {
  const { length } = columns[0];
  const ordering = new Ordering(space, length);
  for (const column of columns) {
    const key = comparable(space, column);
    space.scope(() => ordering.refine((rows) => gather(space, key, rows), descending, nullsFirst));
  }
  ordering.partition();
  const order = new Int32Array(space.heap.buffer, ordering.rows.address, length);
  const { starts, ofRow } = runsOf(space, ordering.partitionStarts, length);
  const ranks = integers(space, length);
  for (let place = 0; place < length; place++) ranks[order[place]] = ofRow[place];
  for (let run = 0; run < starts.length; run++) starts[run] = order[starts[run]];
  return { ranks, rows: starts };
}

/** Whether each range starts where the one before it ends, or later. */
export function areDisjoint({ starts, ends }: Ranges): boolean {
  for (let range = 1; range < starts.length; range++) if (starts[range] < ends[range - 1]) return false;
  return true;
}

/** The mask of the ranges that have no rows, or 0. */
export function emptyRanges(space: Workspace, { starts, ends }: Ranges): number {
  const mask = space.allocate(starts.length);
  const { u8 } = space.heap;
  for (let range = 0; range < starts.length; range++) u8[mask + range] = Number(starts[range] === ends[range]);
  return unlessEmpty(space, mask, starts.length);
}
