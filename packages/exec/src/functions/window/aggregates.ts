/** Any aggregate, over each row's frame. */

import { concat, type Flat, flat, gather, invert, repeat, retain, select, type Vector } from '@ordinaldb/columns';
import { I32, Lease, type Workspace } from '@ordinaldb/runtime';
import type { Batch } from '../../expression/batch.ts';
import { compile } from '../../expression/compile.ts';
import { truthOf } from '../../expression/logic.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import type { FrameBound, WindowCall, WindowFrame } from '../../plan/window.ts';
import { asVector, countsBefore, integers, type Ranges, rank } from '../aggregate/arrays.ts';
import { definitionOf, isCollected, namedArguments, operandsOf, stateOf } from '../aggregate/catalog.ts';
import type { Accumulator } from '../aggregate/definition.ts';
import { foldRanges, moveForwards } from '../aggregate/fold.ts';
import { aggregateRanges, finalize } from '../aggregate/results.ts';
import { anyNull } from '../aggregate/states.ts';
import type { Beyond, SortedRows } from './definition.ts';
import { framesOf, withoutExcluded } from './frames.ts';

/** Frames that are copied out, each as a group of its own, are taken about this many rows at a time. */
const COPIED_ROWS = 16384;

export function asAggregate({ column, name, args, distinct, filter }: WindowCall): AggregateCall {
  return {
    column,
    name,
    distinct: distinct && !definitionOf({ name }).ignoresRepeats,
    filter,
    ...namedArguments(args),
  };
}

export function aggregateFrames(rows: SortedRows, windowCall: WindowCall): Vector {
  const { batch } = rows;
  const { space } = batch;
  const { frame } = windowCall;
  const call = asAggregate(windowCall);
  const frames = framesOf(rows, frame);
  const before = statesBeyond(rows.before, windowCall, frame.start);
  const after = statesBeyond(rows.after, windowCall, frame.end);
  const hasSummaries = Boolean(before ?? after);
  if (hasSummaries) {
    // The states of the rows beyond each end are a leaf beside the batch's own.
    const { starts, ends } = frames;
    for (let row = 0; row < starts.length; row++) {
      if (starts[row] > 0 || !before) starts[row]++;
      ends[row] += ends[row] === batch.length && after ? 2 : 1;
    }
  }
  const differByRow =
    frame.exclude || (frame.unit === 'rows' && [frame.start, frame.end].some(({ kind }) => kind !== 'unbounded'));
  const { ranges, ofRow } = differByRow ? { ranges: frames, ofRow: undefined } : withoutRepeats(space, frames);
  const parts = withoutExcluded(rows, frame, ranges, Number(hasSummaries));

  const fill = (accumulator: Accumulator, groups: number): void => {
    const mergeAt = (leaf: number, states: readonly Vector[] | undefined): void => {
      if (states)
        accumulator.merge((repeat(space, flat(I32, groups + 4 * leaf, 1), states[0].length) as Flat).address, states);
    };
    mergeAt(0, before);
    updateWith(accumulator, call, batch, groups + 4 * Number(hasSummaries));
    mergeAt(batch.length + 1, after);
  };
  const leafCount = batch.length + 2 * Number(hasSummaries);
  const results =
    isCollected(call) || (call.name === 'count' && !hasSummaries && parts.length === 1)
      ? ofSeenRows(batch, call, parts)
      : finalize(space, call, foldRanges(space, stateOf(call), leafCount, fill, parts));
  return ofRow ? gather(space, results, asVector(ofRow)) : results;
}

/** Whether a bound takes in all of its partition or all of its peers on one side, however many they are. */
export function summarized({ unit }: WindowFrame, { kind }: FrameBound): 'all' | 'peers' | undefined {
  return kind === 'unbounded' ? 'all' : kind === 'current' && unit !== 'rows' ? 'peers' : undefined;
}

function statesBeyond(beyond: Beyond, call: WindowCall, bound: FrameBound): readonly Vector[] | undefined {
  const which = summarized(call.frame, bound);
  return which && (which === 'all' ? beyond.rowCount : beyond.peerCount) > 0
    ? beyond.statesOf?.(call, which)
    : undefined;
}

/** Adds the rows of a batch that pass a call's filter to their groups. */
export function updateWith(accumulator: Accumulator, call: AggregateCall, batch: Batch, groups: number): void {
  const { space, length } = batch;
  const passed = call.filter && select(space, truthOf(space, compile(space, call.filter)(batch)), length);
  const rows = passed ? batch.keep(passed) : batch;
  if (rows.length === 0) return;
  const own = passed ? gather(space, flat(I32, groups, length), passed).address : groups;
  accumulator.update(
    own,
    rows.length,
    operandsOf(call).map((operand) => compile(space, operand)(rows)),
  );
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

/** Takes out the rows that the call skips and closes up the frames, so that a frame is just its values. */
export function ofSeenRows(all: Batch, call: AggregateCall, frames: readonly Ranges[]): Vector {
  const { space } = all;
  let [batch, parts] = [all, frames];
  const keepOnly = (mask: number): Flat => {
    const counts = asVector(countsBefore(space, mask, batch.length));
    const moved = (edges: Int32Array): Int32Array =>
      new Int32Array(space.heap.buffer, gather(space, counts, asVector(edges)).address, edges.length);
    parts = parts.map(({ starts, ends }) => ({ starts: moved(starts), ends: moved(ends) }));
    const kept = select(space, mask, batch.length);
    batch = batch.keep(kept);
    return kept;
  };
  if (call.filter) keepOnly(truthOf(space, compile(space, call.filter)(batch)));
  let operands = operandsOf(call).map((operand) => compile(space, operand)(batch));
  const { keepsNulls, needsFixedStarts } = definitionOf(call);
  const nulls = keepsNulls ? 0 : anyNull(space, operands);
  if (nulls) {
    const kept = keepOnly(invert(space, nulls, batch.length));
    operands = operands.map((operand) => gather(space, operand, kept));
  }

  const [ranges] = parts;
  if (parts.length > 1) return ofCopiedFrames(space, call, operands, parts);
  if (call.name === 'count' && !call.distinct) return sizesOf(space, ranges);
  if (call.name === 'count' && moveForwards(ranges)) return distinctCounts(space, operands[0], ranges);
  if ((call.distinct || needsFixedStarts) && !haveFixedStarts(ranges))
    return ofCopiedFrames(space, call, operands, parts);
  return aggregateRanges(space, call, { operands, ranges });
}

function sizesOf(space: Workspace, { starts, ends }: Ranges): Vector {
  const sizes = integers(space, starts.length);
  for (let range = 0; range < sizes.length; range++) sizes[range] = ends[range] - starts[range];
  return asVector(sizes);
}

/** Counts each value as it enters the frame and as it leaves. */
function distinctCounts(space: Workspace, values: Vector, { starts, ends }: Ranges): Vector {
  const { ranks, rows } = rank(space, values);
  const [counts, results] = [integers(space, rows.length), integers(space, starts.length)];
  for (let range = 0, first = 0, end = 0, present = 0; range < results.length; range++) {
    if (starts[range] === ends[range]) continue;
    for (; end < ends[range]; end++) if (counts[ranks[end]]++ === 0) present++;
    for (; first < starts[range]; first++) if (--counts[ranks[first]] === 0) present--;
    results[range] = present;
  }
  return asVector(results);
}

/** Whether each range starts with the one before it, or after all that came before. */
function haveFixedStarts({ starts, ends }: Ranges): boolean {
  for (let range = 1, reached = ends[0]; range < starts.length; range++) {
    if (starts[range] !== starts[range - 1] && starts[range] < reached) return false;
    reached = Math.max(reached, ends[range]);
  }
  return true;
}

/** The way that works for any call and frame. Its time grows as the frames' sizes added up do. */
function ofCopiedFrames(
  space: Workspace,
  call: AggregateCall,
  operands: readonly Vector[],
  parts: readonly Ranges[],
): Vector {
  const count = parts[0].starts.length;
  const sizeOf = (range: number): number =>
    parts.reduce((sum, { starts, ends }) => sum + ends[range] - starts[range], 0);
  const memory = new Lease(space.arena);
  const results: Vector[] = [];
  for (let first = 0, end = 0; first < count; first = end) {
    let rowCount = 0;
    while (end < count && rowCount < COPIED_ROWS && end - first < COPIED_ROWS) rowCount += sizeOf(end++);
    space.checkStop();
    space.scope(() => {
      const [rows, edges] = [integers(space, rowCount), integers(space, end - first + 1)];
      for (let range = first, next = 0; range < end; range++) {
        for (const { starts, ends } of parts)
          for (let row = starts[range]; row < ends[range]; row++) rows[next++] = row;
        edges[range - first + 1] = next;
      }
      const copies = operands.map((operand) => gather(space, operand, asVector(rows)));
      const ranges = { starts: edges.subarray(0, -1), ends: edges.subarray(1) };
      results.push(retain(space, aggregateRanges(space, call, { operands: copies, ranges }), memory));
    });
  }
  const joined = retain(space, concat(space, results), space);
  memory.clear();
  return joined;
}
