/**
 * The second pass over a partition that is too large for one thread. A morsel is a stretch of its slices. It is read
 * with as many slices around it as its rows look into, and the slices beyond those count only by their descriptions.
 */

import { between, concat, type Flat, slice, VARCHAR, type Vector, valuesOf } from '@ordinaldb/columns';
import type { Workspace } from '@ordinaldb/runtime';
import { runsOf } from '../../functions/aggregate/arrays.ts';
import { type Beyond, NEEDS_MORE_ROWS, type SortedRows } from '../../functions/window/definition.ts';
import { readPiece, rowCountOf, vectorsAt } from '../../pipeline/spill-buffer.ts';
import type { RangeReader, RowRange } from '../../pipeline/stream.ts';
import type { ColumnId } from '../../plan/expression.ts';
import type { Window } from '../../plan/window.ts';
import { batchMaker, type MaterializedColumn } from '../materialize/source.ts';
import { NEW_PARTITION, NEW_PEERS, NOTHING_NEW } from './slices.ts';
import { withResults } from './sorted-rows.ts';

/** The descriptions of all the slices, in order. The addresses are of an I32 for each. */
export interface Slices {
  readonly pieces: Flat;
  readonly rowCounts: number;
  readonly starts: number;
  readonly groupCounts: number;
  /** By the column of each call that is summed up. */
  readonly states: ReadonlyMap<ColumnId, readonly Vector[]>;
}

export interface StretchWork extends Pick<Window, 'keys' | 'calls'> {
  readonly kind: 'stretches';
  readonly slices: Slices;
  /** The address of an I32 for each stretch, and one for the end: its first slice. */
  readonly edges: number;
  /** How many slices to read on each side at first. */
  readonly margin: number;
  /** Whether all the peers of a stretch's rows must be read. */
  readonly needsPeers: boolean;
}

export function stretchReader(
  space: Workspace,
  columns: readonly MaterializedColumn[],
  work: StretchWork,
): RangeReader {
  const { slices, keys, calls } = work;
  const count = slices.pieces.length;
  const [rowCounts, starts, groupCounts] = [slices.rowCounts, slices.starts, slices.groupCounts].map(
    (address) => new Int32Array(space.heap.buffer, address, count),
  );
  const batchOf = batchMaker(space, columns);
  const rowsIn = (first: number, end: number): number => rowCounts.subarray(first, end).reduce((a, b) => a + b, 0);

  /** From an edge between slices, the nearest edge on one side at which a row starts at least `what`. */
  const reach = (from: number, step: 1 | -1, what: number): number => {
    let edge = from;
    while (edge < count && starts[edge] < what) edge += step;
    return edge;
  };
  /** The wanted rows may have no part in the partition, or in the group of peers, that crosses the edge. */
  const beyond = (edge: number, step: 1 | -1, hasPartition: boolean, hasPeers: boolean): Beyond => {
    const span = (what: number, matters: boolean): [number, number] => {
      const far = matters ? reach(edge, step, what) : edge;
      return step > 0 ? [edge, far] : [far, edge];
    };
    const spans = { all: span(NEW_PARTITION, hasPartition), peers: span(NEW_PEERS, hasPeers) };
    let groupCount = hasPartition && starts[edge] === NOTHING_NEW ? -1 : 0;
    for (let index = spans.all[0]; index < spans.all[1]; index++)
      groupCount += groupCounts[index] + Number(starts[index] !== NOTHING_NEW);
    return {
      rowCount: rowsIn(...spans.all),
      peerCount: rowsIn(...spans.peers),
      groupCount,
      statesOf({ column }, which) {
        const [first, end] = spans[which];
        return (slices.states.get(column.id) as Vector[]).map((states) => slice(states, first, end - first));
      },
    };
  };

  const evaluate = (own: number, ownEnd: number, low: number, high: number): RowRange => {
    const places = Array.from({ length: columns.length + 1 }, (_, place) => place);
    const texts = valuesOf(space, slice(slices.pieces, low, high - low), VARCHAR) as string[];
    const pieces = texts.map((text) => readPiece(space, JSON.parse(text), places));
    const length = rowCountOf(pieces);
    const vectors = places.map((place) => concat(space, vectorsAt(pieces, place)));
    const runs = (what: number) => {
      const mask = between(space, vectors[columns.length] as Flat, BigInt(what), undefined);
      for (let index = low, row = 0; index < high; row += rowCounts[index++])
        space.heap.u8[mask + row] = Number(row === 0 || starts[index] >= what);
      return runsOf(space, mask, length);
    };
    const [partitions, peers] = [runs(NEW_PARTITION), runs(NEW_PEERS)];
    const [first, end] = [rowsIn(low, own), rowsIn(low, ownEnd)];
    const reachesEnd = ({ ends, ofRow }: typeof peers): boolean => ends[ofRow[end - 1]] === length;
    const rows: SortedRows = {
      batch: batchOf(length, (index) => vectors[index]),
      keys,
      partitions,
      peers,
      first,
      end,
      before: beyond(low, -1, partitions.ofRow[first] === 0, peers.ofRow[first] === 0),
      after: beyond(high, 1, reachesEnd(partitions), reachesEnd(peers)),
    };
    return withResults(rows, calls, (from, rowCount) =>
      batchOf(rowCount, (index) => slice(vectors[index], first + from, rowCount)),
    );
  };

  let { margin } = work;
  return function* (morsel) {
    const [own, ownEnd] = new Int32Array(space.heap.buffer, work.edges + 4 * morsel, 2);
    const [low, high] = work.needsPeers ? [reach(own, -1, NEW_PEERS), reach(ownEnd, 1, NEW_PEERS)] : [own, ownEnd];
    for (; ; margin = 2 * margin + 1) {
      using _ = space.openScope();
      let range: RowRange;
      try {
        range = evaluate(own, ownEnd, Math.max(0, low - margin), Math.min(count, high + margin));
      } catch (error) {
        if (error !== NEEDS_MORE_ROWS) throw error;
        continue;
      }
      yield range;
      return;
    }
  };
}
