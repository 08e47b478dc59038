/** A window call's value for each of some sorted rows. */

import { concat, gather, invert, nullsOf, type Vector } from '@ordinaldb/columns';
import { OrdinalError, type Workspace } from '@ordinaldb/runtime';
import { compile } from '../../expression/compile.ts';
import { framesOf, type SortedRows } from '../../operators/window/frames.ts';
import type { WindowCall } from '../../plan/window.ts';
import { asVector, countsBefore, doubles, integers, NO_ROW, numbersOf, pick, type Ranges } from './arrays.ts';
import { aggregateRanges } from './range-aggregates.ts';

export function evaluateWindow(rows: SortedRows, call: WindowCall): Vector {
  const { batch, partitions, peers } = rows;
  const { space, length } = batch;
  const { name } = call;
  const argument = (index: number): Vector => compile(space, call.args[index])(batch);
  const perRow = (results: Int32Array | Float64Array, value: (row: number, first: number, size: number) => number) => {
    for (const [partition, first] of partitions.starts.entries()) {
      const end = partitions.ends[partition];
      for (let row = first; row < end; row++) results[row] = value(row, first, end - first);
    }
    return asVector(results);
  };

  switch (name) {
    case 'row_number':
      return perRow(integers(space, length), (row, first) => row - first + 1);
    case 'rank':
      return perRow(integers(space, length), (row, first) => peers.starts[peers.ofRow[row]] - first + 1);
    case 'dense_rank':
      return perRow(integers(space, length), (row, first) => peers.ofRow[row] - peers.ofRow[first] + 1);
    case 'percent_rank':
      return perRow(
        doubles(space, length),
        (row, first, size) => (peers.starts[peers.ofRow[row]] - first) / (size - 1 || 1),
      );
    case 'cume_dist':
      return perRow(doubles(space, length), (row, first, size) => (peers.ends[peers.ofRow[row]] - first) / size);
    case 'ntile': {
      const buckets = argument(0);
      const { values, nulls } = numbersOf(space, buckets);
      const tiles = perRow(integers(space, length), (row, first, size) =>
        nulls?.[row] ? 0 : tileOf(row - first, size, values[row]),
      );
      return { ...tiles, nulls: nullsOf(space, buckets) };
    }
    case 'lag':
    case 'lead':
      return shifted(rows, call, argument(0), argument(1), argument(2));
    case 'first_value':
    case 'last_value':
    case 'nth_value':
      return valueInFrame(rows, call, argument(0), name === 'nth_value' ? argument(1) : undefined);
    default: {
      const { ranges, ofRow } = withoutRepeats(space, framesOf(rows, call.frame));
      const distinct = call.distinct && name !== 'min' && name !== 'max';
      const results = aggregateRanges(
        { batch, ranges },
        { ...call, name, distinct, argument: call.args[0], second: call.args[1] },
      );
      return gather(space, results, asVector(ofRow));
    }
  }
}

/** What would take a pass over every frame. */
export function refuseQuadratic({ name, distinct, frame }: WindowCall): void {
  if (frame.start.kind === 'unbounded' || name === 'min' || name === 'max' || !(distinct || name === 'mode')) return;
  const what = distinct ? `${name}(DISTINCT ...)` : name;
  throw new OrdinalError('UNSUPPORTED', `${what} is supported only over frames that start at UNBOUNDED PRECEDING.`);
}

/** The first `size % tileCount` tiles have a row more than the others. */
function tileOf(place: number, size: number, tileCount: number): number {
  if (tileCount < 1) throw new OrdinalError('BAD_VALUE', 'The argument of ntile must be greater than 0.');
  const [small, largeCount] = [Math.floor(size / tileCount), size % tileCount];
  const isLarge = place < largeCount * (small + 1);
  return 1 + Math.floor(isLarge ? place / (small + 1) : (place - largeCount) / small);
}

/** Neighbours often have one frame, which is then aggregated once. */
function withoutRepeats(space: Workspace, { starts, ends }: Ranges): { ranges: Ranges; ofRow: Int32Array } {
  const ofRow = integers(space, starts.length);
  let last = 0;
  for (let row = 0; row < starts.length; row++) {
    if (starts[row] !== starts[last] || ends[row] !== ends[last]) last++;
    starts[last] = starts[row];
    ends[last] = ends[row];
    ofRow[row] = last;
  }
  return { ranges: { starts: starts.subarray(0, last + 1), ends: ends.subarray(0, last + 1) }, ofRow };
}

/** The rows that a call counts: how many come before each row, and which row each of them is. */
function counted(space: Workspace, values: Vector, { ignoreNulls }: WindowCall) {
  const { length } = values;
  const nulls = (ignoreNulls && nullsOf(space, values)) || space.zeroed(length);
  const before = countsBefore(space, invert(space, nulls, length), length);
  const rowAt = integers(space, length + 1);
  for (let row = 0; row < length; row++) rowAt[before[row]] = row;
  return { before, rowAt };
}

function shifted(
  { batch, partitions }: SortedRows,
  call: WindowCall,
  values: Vector,
  by: Vector,
  fallback: Vector,
): Vector {
  const { space, length } = batch;
  const { before, rowAt } = counted(space, values, call);
  const { values: offsets, nulls } = numbersOf(space, by);
  const sign = call.name === 'lag' ? -1 : 1;
  const sources = integers(space, length);
  for (let row = 0; row < length; row++) {
    const offset = sign * offsets[row];
    const place = offset < 0 ? before[row] + offset : before[row + 1] + offset - 1;
    const partition = partitions.ofRow[row];
    const exists = place >= before[partitions.starts[partition]] && place < before[partitions.ends[partition]];
    sources[row] = nulls?.[row] ? NO_ROW : offset === 0 ? row : exists ? rowAt[place] : length + row;
  }
  return pick(space, concat(space, [values, fallback]), sources);
}

function valueInFrame(rows: SortedRows, call: WindowCall, values: Vector, position: Vector | undefined): Vector {
  const { space, length } = rows.batch;
  const { starts, ends } = framesOf(rows, call.frame);
  const { before, rowAt } = counted(space, values, call);
  const positions = position && numbersOf(space, position);
  const sources = integers(space, length);
  for (let row = 0; row < length; row++) {
    const [first, end] = [before[starts[row]], before[ends[row]]];
    const place = positions ? first + positions.values[row] - 1 : call.name === 'first_value' ? first : end - 1;
    sources[row] = place >= first && place < end && !positions?.nulls?.[row] ? rowAt[place] : NO_ROW;
  }
  return pick(space, values, sources);
}
