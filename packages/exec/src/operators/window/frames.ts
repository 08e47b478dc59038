/** Which rows a window call sees from each row. */

import { concat, type Flat, flatten, type ScalarVector } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Batch } from '../../expression/batch.ts';
import { compile } from '../../expression/compile.ts';
import { integers, numbersOf, type Ranges, rank, type runsOf } from '../../functions/window/arrays.ts';
import type { Expression } from '../../plan/expression.ts';
import type { SortKey } from '../../plan/plan.ts';
import type { FrameBound, WindowFrame } from '../../plan/window.ts';

type Runs = ReturnType<typeof runsOf>;

/** Rows in the order of their partitions and, within those, of `keys`. */
export interface SortedRows {
  readonly batch: Batch;
  readonly keys: readonly SortKey[];
  readonly partitions: Runs;
  readonly peers: Runs;
}

export function framesOf(rows: SortedRows, { unit, start, end }: WindowFrame): Ranges {
  const [starts, ends] = [edgesOf(rows, unit, start, 'starts'), edgesOf(rows, unit, end, 'ends')];
  for (let row = 0; row < starts.length; row++) ends[row] = Math.max(starts[row], ends[row]);
  return { starts, ends };
}

function edgesOf(rows: SortedRows, unit: WindowFrame['unit'], bound: FrameBound, side: keyof Ranges): Int32Array {
  const { batch, partitions, peers } = rows;
  const { space, length } = batch;
  if ('value' in bound && unit === 'range') return edgesByValue(rows, bound.value, side);
  const edges = integers(space, length);
  if (bound.kind === 'unbounded') {
    const ofPartition = partitions[side];
    for (let row = 0; row < length; row++) edges[row] = ofPartition[partitions.ofRow[row]];
    return edges;
  }
  const distances = 'value' in bound ? distancesOf(batch, bound.value) : undefined;
  const sign = bound.kind === 'preceding' ? -1 : 1;
  const past = Number(side === 'ends');
  for (let row = 0; row < length; row++) {
    // A frame ends where the row, or the group of peers, after its last one starts.
    const place = (unit === 'rows' ? row : peers.ofRow[row]) + past + (distances ? sign * distances[row] : 0);
    const edge = unit === 'rows' || place < 0 ? place : place < peers.starts.length ? peers.starts[place] : length;
    const partition = partitions.ofRow[row];
    edges[row] = Math.min(Math.max(edge, partitions.starts[partition]), partitions.ends[partition]);
  }
  return edges;
}

const badDistance = (): OrdinalError =>
  new OrdinalError('BAD_VALUE', 'The distance of PRECEDING or FOLLOWING in a window frame cannot be NULL or negative.');

function distancesOf(batch: Batch, distance: Expression): Float64Array {
  const { values, nulls } = numbersOf(batch.space, compile(batch.space, distance)(batch));
  if (nulls?.includes(1) || values.some((value) => value < 0)) throw badDistance();
  return values;
}

/** Keys and bounds are ranked together, so that one binary search serves every type, direction and place of NULLs. */
function edgesByValue({ batch, keys, partitions }: SortedRows, bound: Expression, side: keyof Ranges): Int32Array {
  const { space, length } = batch;
  const [{ column, descending, nullsFirst }] = keys;
  const [own, bounds] = [batch.column(column.id), compile(space, bound)(batch)].map((each) => flatten(space, each));
  const nullCount = ({ nulls }: Flat): number => nulls && space.kernels.countMask(nulls, length);
  if (nullCount(bounds) > nullCount(own)) throw badDistance();
  const { ranks } = rank(space, concat(space, [own, bounds]) as ScalarVector, descending, nullsFirst);
  const edges = integers(space, length);
  const past = Number(side === 'ends');
  for (let row = 0; row < length; row++) {
    const target = ranks[length + row] + past;
    let low = partitions.starts[partitions.ofRow[row]];
    for (let high = partitions.ends[partitions.ofRow[row]]; low < high; ) {
      const middle = (low + high) >>> 1;
      if (ranks[middle] < target) low = middle + 1;
      else high = middle;
    }
    edges[row] = low;
  }
  return edges;
}
