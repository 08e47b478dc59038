/** Which rows a window call sees from each row. */

import { concat, type Flat, flatten } from '@ordinaldb/columns';
import { I32, OrdinalError } from '@ordinaldb/runtime';
import type { Batch } from '../../expression/batch.ts';
import { compile } from '../../expression/compile.ts';
import type { Expression } from '../../plan/expression.ts';
import type { FrameBound, WindowFrame } from '../../plan/window.ts';
import { doubles, integers, numbersOf, type Ranges, rank } from '../aggregate/arrays.ts';
import { sortKeysOf } from '../aggregate/sort-keys.ts';
import { NEEDS_MORE_ROWS, type SortedRows } from './definition.ts';

/** The frames within the batch. An end that is unbounded, or that is a row's peers, may go on beyond it. */
export function framesOf(rows: SortedRows, { unit, start, end }: WindowFrame): Ranges {
  const [starts, ends] = [edgesOf(rows, unit, start, 'starts'), edgesOf(rows, unit, end, 'ends')];
  if ('value' in start) checkReach(rows, starts);
  if ('value' in end) checkReach(rows, ends);
  if ('value' in start || 'value' in end)
    for (let row = 0; row < starts.length; row++) ends[row] = Math.max(starts[row], ends[row]);
  return { starts, ends };
}

function checkReach({ batch, first, end, before, after }: SortedRows, edges: Int32Array): void {
  const wanted = edges.subarray(first, end);
  if ((before.rowCount > 0 && wanted.includes(0)) || (after.rowCount > 0 && wanted.includes(batch.length)))
    throw NEEDS_MORE_ROWS;
}

/** What EXCLUDE leaves of each frame, in up to three parts. `offset` is that of the frames' numbering of rows. */
export function withoutExcluded(rows: SortedRows, { exclude }: WindowFrame, frames: Ranges, offset = 0): Ranges[] {
  if (!exclude) return [frames];
  const { space, length } = rows.batch;
  const { peers } = rows;
  const within = (edgeOf: (row: number) => number): Int32Array => {
    const edges = integers(space, length);
    for (let row = 0; row < length; row++)
      edges[row] = Math.min(Math.max(edgeOf(row) + offset, frames.starts[row]), frames.ends[row]);
    return edges;
  };
  const own = { starts: within((row) => row), ends: within((row) => row + 1) };
  const hole =
    exclude === 'current row'
      ? own
      : {
          starts: within((row) => peers.starts[peers.ofRow[row]]),
          ends: within((row) => peers.ends[peers.ofRow[row]]),
        };
  return [
    { starts: frames.starts, ends: hole.starts },
    ...(exclude === 'ties' ? [own] : []),
    { starts: hole.ends, ends: frames.ends },
  ];
}

function edgesOf(rows: SortedRows, unit: WindowFrame['unit'], bound: FrameBound, side: keyof Ranges): Int32Array {
  const { batch, partitions } = rows;
  const { space, length } = batch;
  if ('value' in bound && unit === 'range') return edgesByValue(rows, bound.value, side);
  const edges = integers(space, length);
  const past = Number(side === 'ends');
  if (!('value' in bound)) {
    if (bound.kind === 'current' && unit === 'rows') {
      space.kernels.sequence(past, 1, length, edges.byteOffset);
      return edges;
    }
    const { [side]: ofRun, ofRow } = bound.kind === 'unbounded' ? partitions : rows.peers;
    space.kernels.gather(4, ofRun.byteOffset, I32, ofRow.byteOffset, length, edges.byteOffset);
    return edges;
  }
  const distances = distancesOf(batch, bound.value);
  const sign = bound.kind === 'preceding' ? -1 : 1;
  const peers = unit === 'groups' ? rows.peers : undefined;
  const { starts, ends, ofRow } = partitions;
  for (let row = 0; row < length; row++) {
    // A frame ends where the row, or the group of peers, after its last one starts.
    const place = (peers ? peers.ofRow[row] : row) + past + sign * distances[row];
    const edge = !peers || place < 0 ? place : place < peers.starts.length ? peers.starts[place] : length;
    edges[row] = Math.min(Math.max(edge, starts[ofRow[row]]), ends[ofRow[row]]);
  }
  return edges;
}

const badDistance = (): OrdinalError =>
  new OrdinalError('BAD_VALUE', 'The distance of PRECEDING or FOLLOWING in a window frame cannot be NULL or negative.');

function distancesOf(batch: Batch, distance: Expression): Float64Array {
  const { values, nulls } = numbersOf(batch.space, compile(batch.space, distance)(batch));
  if (nulls?.includes(1)) throw badDistance();
  for (let row = 0; row < values.length; row++) if (values[row] < 0) throw badDistance();
  return values;
}

/** The rows' keys and then their bounds, as doubles that rise along the rows of a partition. */
function risingKeys({ batch, keys }: SortedRows, bound: Expression): Float64Array {
  const { space, length } = batch;
  const [{ column, descending, nullsFirst }] = keys;
  const [own, bounds] = [batch.column(column.id), compile(space, bound)(batch)].map((each) => flatten(space, each));
  const nullCount = ({ nulls }: Flat): number => nulls && space.kernels.countMask(nulls, length);
  if (nullCount(bounds) > nullCount(own)) throw badDistance();
  const both = concat(space, [own, bounds]) as Flat;
  if (nullCount(own) > 0) {
    const ranks = doubles(space, 2 * length);
    ranks.set(rank(space, both, descending, nullsFirst).ranks);
    return ranks;
  }
  const rising = sortKeysOf(space, { ...both, nulls: 0 }).keys;
  if (descending) for (let index = 0; index < rising.length; index++) rising[index] = -rising[index];
  return rising;
}

/** A bound that has not gone back is found by going on from the last one. */
function edgesByValue(rows: SortedRows, bound: Expression, side: keyof Ranges): Int32Array {
  const { space, length } = rows.batch;
  const { starts, ends, ofRow } = rows.partitions;
  const keys = risingKeys(rows, bound);
  const edges = integers(space, length);
  const includesTies = side === 'ends';
  for (let row = 0; row < length; row++) {
    const target = keys[length + row];
    let low = starts[ofRow[row]];
    let high = ends[ofRow[row]];
    if (row > low && target >= keys[length + row - 1]) low = edges[row - 1];
    for (let step = 1; low < high; step = Math.min(2 * step, length)) {
      const middle = Math.min(low + step - 1, (low + high) >>> 1);
      if (keys[middle] < target || (includesTies && keys[middle] === target)) low = middle + 1;
      else high = middle;
    }
    edges[row] = low;
  }
  return edges;
}
