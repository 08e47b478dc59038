/**
 * The first pass over a partition that is too large for one thread. Ranges of its order are sorted side by side, and
 * written out again in slices. Each slice is described by a row, which has the aggregates' states over it.
 *
 * Invariant: a partition, or a group of peers, that goes on into another range has whole slices. So the rows of it that
 * a thread has not read are summed up by whole rows of the description.
 */

import { type Coded, flat, gather, INTEGER, slice, TINYINT, VARCHAR, type Vector, vectorOf } from '@ordinaldb/columns';
import { U8 } from '@ordinaldb/runtime';
import { Batch } from '../../expression/batch.ts';
import { asVector, integers } from '../../functions/aggregate/arrays.ts';
import { stateOf } from '../../functions/aggregate/catalog.ts';
import { foldRanges } from '../../functions/aggregate/fold.ts';
import { asAggregate, updateWith } from '../../functions/window/aggregates.ts';
import { type SpillTarget, SpillWriter } from '../../pipeline/spill-buffer.ts';
import type { RowRange } from '../../pipeline/stream.ts';
import { type Column, newColumn } from '../../plan/expression.ts';
import type { Window, WindowCall } from '../../plan/window.ts';
import type { MaterializedColumn } from '../materialize/source.ts';
import { sortRows } from './sorted-rows.ts';

export const SLICE_ROWS = 4096;

/** What a row starts, which a slice has in a last column. The first row of a range is `UNKNOWN` until ranges are compared. */
export const [NOTHING_NEW, NEW_PEERS, NEW_PARTITION, UNKNOWN] = [0, 1, 2, 3];

/** The columns that describe a slice. */
export interface SliceColumns {
  /** As JSON. */
  readonly piece: Column;
  readonly rowCount: Column;
  /** What its first row starts, and how many of its other rows start a group of peers. */
  readonly starts: Column;
  readonly groupCount: Column;
  /** The keys of the partition and of the order, in its first row and in its last. */
  readonly firstKeys: readonly Column[];
  readonly lastKeys: readonly Column[];
  /** For each call that is summed up. */
  readonly states: readonly (readonly Column[])[];
}

export interface SliceWork extends Pick<Window, 'partition' | 'keys'> {
  readonly kind: 'slices';
  readonly summarized: readonly WindowCall[];
  readonly description: SliceColumns;
  readonly target: SpillTarget;
}

const keyColumns = ({ partition, keys }: Pick<Window, 'partition' | 'keys'>): Column[] => [
  ...partition,
  ...keys.map(({ column }) => column),
];

export function describeSlices(
  window: Pick<Window, 'partition' | 'keys'>,
  summarized: readonly WindowCall[],
): SliceColumns {
  const copies = (): Column[] => keyColumns(window).map(({ name, type }) => newColumn(name, type));
  return {
    piece: newColumn('piece', VARCHAR),
    rowCount: newColumn('rows', INTEGER),
    starts: newColumn('starts', TINYINT),
    groupCount: newColumn('groups', INTEGER),
    firstKeys: copies(),
    lastKeys: copies(),
    states: summarized.map((call) => stateOf(asAggregate(call)).types.map((type) => newColumn('state', type))),
  };
}

export function columnsOfSlices({
  piece,
  rowCount,
  starts,
  groupCount,
  firstKeys,
  lastKeys,
  states,
}: SliceColumns): Column[] {
  return [piece, rowCount, starts, groupCount, ...firstKeys, ...lastKeys, ...states.flat()];
}

/** Sorts one range and writes its slices. Gives the rows that describe them. */
export function writeSlices(all: Batch, columns: readonly MaterializedColumn[], work: SliceWork): RowRange {
  const { space, length } = all;
  const { batch, partitions, peers } = sortRows(all, work, true).rows;
  const starts = space.heap.bytes(space.zeroed(length), length);
  for (const row of peers.starts) starts[row] = NEW_PEERS;
  for (const row of partitions.starts) starts[row] = NEW_PARTITION;
  starts[0] = UNKNOWN;

  const outer = [peers, partitions].flatMap((runs) => [runs.ends[0], runs.starts[runs.starts.length - 1]]);
  const regular = Array.from({ length: Math.ceil(length / SLICE_ROWS) }, (_, index) => index * SLICE_ROWS);
  const cuts = [...new Set([...outer, ...regular, length])].sort((a, b) => a - b);
  const stored = columns.map(({ column, keySpace }) => {
    const vector = batch.column(column.id);
    return keySpace ? (vector as Coded).codes : vector;
  });
  const vectors: Vector[] = [...stored, flat(U8, starts.byteOffset, length)];
  const writer = new SpillWriter(space, work.target);
  const pieces = cuts.slice(1).flatMap((end, index) => {
    const rowCount = end - cuts[index];
    return writer.put({ length: rowCount, vectors: vectors.map((vector) => slice(vector, cuts[index], rowCount)) });
  });

  const edges = integers(space, pieces.length + 1);
  for (const [index, piece] of pieces.entries()) edges[index + 1] = edges[index] + piece.length;
  const ranges = { starts: edges.subarray(0, -1), ends: edges.subarray(1) };
  const perSlice = (value: (first: number, last: number) => number) =>
    asVector(
      new Int32Array(
        space.heap.buffer,
        space.store(ranges.starts.map((first, index) => value(first, edges[index + 1] - 1))),
        pieces.length,
      ),
    );
  const keysAt = (rows: ReturnType<typeof perSlice>): Vector[] =>
    keyColumns(work).map(({ id }) => gather(space, batch.column(id), rows));
  const described = [
    vectorOf(
      space,
      pieces.map((piece) => JSON.stringify(piece)),
      VARCHAR,
    ),
    perSlice((first, last) => last - first + 1),
    perSlice((first) => starts[first]),
    perSlice((first, last) => peers.ofRow[last] - peers.ofRow[first]),
    ...keysAt(perSlice((first) => first)),
    ...keysAt(perSlice((_, last) => last)),
    ...work.summarized
      .map(asAggregate)
      .flatMap((call) =>
        foldRanges(space, stateOf(call), length, (state, groups) => updateWith(state, call, batch, groups), [ranges]),
      ),
  ];
  const output = columnsOfSlices(work.description);
  return {
    length: pieces.length,
    batch: (first, count) => Batch.of(space, count, output, (index) => slice(described[index], first, count)),
  };
}
