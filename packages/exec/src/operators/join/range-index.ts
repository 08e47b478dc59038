/**
 * Finds the build rows that lie in a probe row's ranges, in time that grows with their number and not the table's.
 *
 * The rows of each key are sorted by the first range's value, so its bounds are two binary searches. A second range
 * has a tree of maxima over that order, which skips to the next row that reaches its bound. That answers a point in
 * intervals, intervals that overlap, and any other two inequalities.
 *
 *   from  1 2 5 7        x = 6:  from <= 6 leaves the first three,
 *   to    9 3 6 8                and to >= 6 skips the second
 */

import { type Flat, flat, gather, Ordering, select, slice } from '@ordinaldb/columns';
import { Arena, defineTask, F64, I32, type Resumable, type Workspace } from '@ordinaldb/runtime';
import { BATCH_ROWS, type Batch, type Evaluator } from '../../expression/batch.ts';
import { compile } from '../../expression/compile.ts';
import { Pace, TRIAL_ROWS } from '../../pipeline/pace.ts';
import { DONE } from '../../pipeline/stream.ts';
import type { Expression } from '../../plan/expression.ts';
import type { JoinRange } from '../../plan/join-ranges.ts';
import { batchMaker } from '../materialize/source.ts';
import { writeRanks } from './ranks.ts';
import type { JoinTable, Matcher, RangeIndex } from './table.ts';

const doubles = ({ heap }: Workspace, address: number, length: number) =>
  new Float64Array(heap.buffer, address, length);
const integers = ({ heap }: Workspace, address: number, length: number) => new Int32Array(heap.buffer, address, length);

/** The tree serves one bound of the second range. An upper one is a lower one of the negated values. */
const signOf = ({ least }: JoinRange): number => (least ? 1 : -1);

export interface RangeJob {
  readonly table: JoinTable;
  readonly ranges: readonly JoinRange[];
  readonly arena: number;
}

export const rangeIndexTask = defineTask('rangeIndex', function* (job: RangeJob, space): Resumable<RangeIndex> {
  const { table, ranges } = job;
  const { rowCount } = table;
  const target = new Arena(space.heap, job.arena);
  const values: Float64Array[] = [];
  for (const { right } of ranges) values.push(yield* ranksOfRows(space, table, right));

  const heads = headsOf(space, table);
  const hasValues = space.allocate(rowCount);
  for (let row = 0; row < rowCount; row++)
    space.heap.u8[hasValues + row] = Number(!Number.isNaN(values[0][row]) && !Number.isNaN(values.at(-1)?.[row]));
  const present = select(space, hasValues, rowCount);
  const { length } = present;
  const ordering = new Ordering(space, length);
  for (const key of [flat(I32, heads.byteOffset, rowCount), flat(F64, values[0].byteOffset, rowCount)]) {
    yield;
    space.scope(() => ordering.refine((some) => gather(space, key, gather(space, present, some))));
  }
  const rows = integers(space, gather(space, present, ordering.rows).address, length);

  const ids = integers(space, target.allocate(4 * length), length);
  const sorted = doubles(space, target.allocate(8 * length), length);
  const spans = integers(space, target.zeroed(8 * (rowCount + 1)), 2 * (rowCount + 1));
  for (let place = 0; place < length; place++) {
    const row = rows[place];
    ids[place] = row + 1;
    sorted[place] = values[0][row];
    if (spans[2 * heads[row] + 1] === 0) spans[2 * heads[row]] = place;
    spans[2 * heads[row] + 1] = place + 1;
  }
  const leafCount = ranges.length > 1 ? 2 ** Math.ceil(Math.log2(length + 1)) : 0;
  const maxima = doubles(space, target.allocate(16 * leafCount), 2 * leafCount).fill(Number.POSITIVE_INFINITY);
  if (leafCount > 0) {
    const sign = signOf(ranges[1]);
    for (let place = 0; place < length; place++) maxima[leafCount + place] = sign * values[1][rows[place]];
    for (let node = leafCount - 1; node > 0; node--) maxima[node] = Math.max(maxima[2 * node], maxima[2 * node + 1]);
  }
  return {
    ranges,
    length,
    leafCount,
    ids: ids.byteOffset,
    sorted: sorted.byteOffset,
    spans: spans.byteOffset,
    maxima: maxima.byteOffset,
  };
});

function* ranksOfRows(space: Workspace, table: JoinTable, value: Expression): Resumable<Float64Array> {
  const ranks = doubles(space, space.allocate(8 * table.rowCount), table.rowCount);
  const [evaluate, batchOf] = [compile(space, value), batchMaker(space, table.columns)];
  yield* new Pace(space, TRIAL_ROWS, BATCH_ROWS).batches(0, table.rowCount, (first, length) => {
    const batch = batchOf(length, (index) => slice(table.vectors[index], first + 1, length));
    writeRanks(space, evaluate(batch), ranks.subarray(first));
    return DONE;
  });
  return ranks;
}

/** For each row, the id that its chain starts at. */
function headsOf(space: Workspace, { rowCount, next: address }: JoinTable): Int32Array {
  const next = integers(space, address, rowCount + 1);
  const follows = new Uint8Array(space.heap.buffer, space.zeroed(rowCount + 1), rowCount + 1);
  for (let id = 1; id <= rowCount; id++) follows[next[id]] = 1;
  const heads = integers(space, space.allocate(4 * rowCount), rowCount);
  for (let head = 1; head <= rowCount; head++) {
    if (!follows[head]) for (let id = head; id !== 0; id = next[id]) heads[id - 1] = head;
  }
  return heads;
}

/** The first place in [from, to) whose value is at least `bound`, or `to`. */
function firstFrom(sorted: Float64Array, bound: number, from: number, to: number): number {
  let low = from;
  for (let high = to; low < high; ) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < bound) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The first place in [from, to) whose value is above `bound`, or `to`. */
function firstAbove(sorted: Float64Array, bound: number, from: number, to: number): number {
  let low = from;
  for (let high = to; low < high; ) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= bound) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The first leaf from `place` on that reaches the bound. The leaves past the last row reach any. */
function nextReaching(maxima: Float64Array, leafCount: number, place: number, bound: number): number {
  let node = leafCount + place;
  while (maxima[node] < bound) {
    node++;
    node >>= 31 - Math.clz32(node & -node);
  }
  while (node < leafCount) node = 2 * node + Number(maxima[2 * node] < bound);
  return node - leafCount;
}

/** A row's cursor is one more than the place of its next candidate. `headsOfKeys` gives the chain of each row's key. */
export function rangeMatcher(
  space: Workspace,
  table: JoinTable,
  index: RangeIndex,
  headsOfKeys: Matcher['first'],
): Matcher {
  const { leafCount, ranges } = index;
  const ids = integers(space, index.ids, index.length);
  const sorted = doubles(space, index.sorted, index.length);
  const spans = integers(space, index.spans, 2 * (table.rowCount + 1));
  const maxima = doubles(space, index.maxima, 2 * leafCount);
  const [first, second] = ranges;
  const evaluators = [first.least, first.greatest, second?.least ?? second?.greatest].map(
    (bound) => bound && compile(space, bound),
  );
  const sign = second ? signOf(second) : 1;
  const boundsOf = (batch: Batch, evaluate: Evaluator | undefined): Float64Array | undefined => {
    if (!evaluate) return undefined;
    const ranks = doubles(space, space.allocate(8 * batch.length), batch.length);
    writeRanks(space, evaluate(batch), ranks);
    return ranks;
  };
  /** Of the batch that is being matched: where each row's candidates end, and what they must reach. */
  let ends: Int32Array;
  let reaches: Float64Array | undefined;

  return {
    first(batch): Flat {
      const { length } = batch;
      const heads = headsOfKeys(batch);
      const cursors = integers(space, heads.address, length);
      const [least, greatest, reach] = evaluators.map((evaluate) => boundsOf(batch, evaluate));
      const stops = integers(space, space.allocate(4 * length), length);
      for (let row = 0; row < length; row++) {
        let from = spans[2 * cursors[row]];
        let to = spans[2 * cursors[row] + 1];
        if (least) from = Number.isNaN(least[row]) ? to : firstFrom(sorted, least[row], from, to);
        if (greatest) to = firstAbove(sorted, greatest[row], from, to);
        if (reach && from < to)
          from = Number.isNaN(reach[row]) ? to : nextReaching(maxima, leafCount, from, sign * reach[row]);
        cursors[row] = from < to ? from + 1 : 0;
        stops[row] = to;
      }
      [ends, reaches] = [stops, reach];
      return heads;
    },
    follow({ address, length }, perRow, limit, cursor, rowsAddress, matchesAddress): number {
      const [cursors, rows, matches] = [
        integers(space, address, length),
        integers(space, rowsAddress, limit),
        integers(space, matchesAddress, limit),
      ];
      const [stops, reach] = [ends, reaches];
      let found = 0;
      let row = space.heap.u32[cursor >>> 2];
      for (; row < length; row++) {
        if (cursors[row] === 0) continue;
        let place = cursors[row] - 1;
        const to = stops[row];
        for (const end = found + Math.min(perRow, limit - found); place < to && found < end; found++) {
          rows[found] = row;
          matches[found] = ids[place++];
          if (reach && place < to) place = nextReaching(maxima, leafCount, place, sign * reach[row]);
        }
        cursors[row] = place < to ? place + 1 : 0;
        if (found === limit && place < to) break;
      }
      space.heap.u32[cursor >>> 2] = row;
      return found;
    },
  };
}
