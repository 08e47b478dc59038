/** Plans the two passes over partitions that are too large for one thread: see slices.ts and stretches.ts. */

import { concat, type Flat, type Frame, retain, toVector, type Vector, widen } from '@ordinaldb/columns';
import { I32, type Workspace, withWorkspace } from '@ordinaldb/runtime';
import { rankRows } from '../../functions/aggregate/arrays.ts';
import { isCollected } from '../../functions/aggregate/catalog.ts';
import { asAggregate, summarized } from '../../functions/window/aggregates.ts';
import { windowFunction } from '../../functions/window/catalog.ts';
import type { Execution } from '../../pipeline/execution.ts';
import type { Flow } from '../../pipeline/flow.ts';
import { byteCountOf, type Piece, rowCountOf } from '../../pipeline/spill-buffer.ts';
import { type Column, type Expression, isNull, not } from '../../plan/expression.ts';
import type { Window, WindowCall } from '../../plan/window.ts';
import type { Materialized } from '../materialize/plan.ts';
import { byRange, partitionBytes, partitionFlow } from '../partition/plan.ts';
import { SORT_ROW_BYTES } from '../sort/top-n.ts';
import {
  columnsOfSlices,
  describeSlices,
  NEW_PARTITION,
  NEW_PEERS,
  NOTHING_NEW,
  SLICE_ROWS,
  type SliceWork,
  UNKNOWN,
} from './slices.ts';
import type { Slices, StretchWork } from './stretches.ts';

/** A stretch has about this many rows, unless they look far around them. */
const STRETCH_ROWS = 65536;
/** Fewer rows than these are sorted sooner by one thread than they are shared out. */
const SHARED_ROWS = 4 * STRETCH_ROWS;

export const rowsThatFit = (run: Execution, pieces: readonly Piece[]): number =>
  partitionBytes(run) / (byteCountOf(pieces) / rowCountOf(pieces) + SORT_ROW_BYTES);

/** Whether some of a window's rows, which cannot be told apart by their partitions, are too many for one thread. */
export function isLarge(run: Execution, pieces: readonly Piece[], allRows: number): boolean {
  const rowCount = rowCountOf(pieces);
  const idlesThreads = rowCount > Math.max(SHARED_ROWS, (1.5 * allRows) / run.scheduler.runtime.threads);
  return rowCount > 1 && (idlesThreads || rowCount > rowsThatFit(run, pieces));
}

const readsFrame = ({ name }: WindowCall): boolean => windowFunction(name)?.readsFrame ?? !windowFunction(name);
const openEnds = (call: WindowCall) =>
  readsFrame(call) ? [call.frame.start, call.frame.end].flatMap((bound) => summarized(call.frame, bound) ?? []) : [];
const hasFixedState = (call: WindowCall): boolean => !windowFunction(call.name) && !isCollected(asAggregate(call));

/** The calls in a form that can be evaluated a stretch at a time, unless one needs all the values of a partition. */
export function inStretches(written: readonly WindowCall[]): WindowCall[] | undefined {
  const calls = written.map((call): WindowCall => {
    const name = windowFunction(call.name)?.aggregate;
    if (!name || openEnds(call).length === 0) return call;
    return { ...call, name, filter: call.ignoreNulls ? not(isNull(call.args[0])) : undefined };
  });
  return calls.every((call) => hasFixedState(call) || !openEnds(call).includes('all')) ? calls : undefined;
}

/** How many rows from its own a call looks at: `Infinity` if only the rows can tell. */
function distanceOf(call: WindowCall): number {
  const { frame, args, ignoreNulls } = call;
  const size = (value: Expression): number =>
    value.kind === 'constant' ? Math.abs(Number(value.value)) : Number.POSITIVE_INFINITY;
  if (!readsFrame(call)) {
    if (!windowFunction(call.name)?.takesIgnoreNulls) return 0;
    return ignoreNulls ? Number.POSITIVE_INFINITY : size(args[1]);
  }
  const distances = [frame.start, frame.end].flatMap((bound) => ('value' in bound ? size(bound.value) + 1 : []));
  return distances.length > 0 && frame.unit !== 'rows' ? Number.POSITIVE_INFINITY : Math.max(0, ...distances);
}

/** Takes over the buffer of `rows`. */
export async function largeWindowFlow(
  run: Execution,
  plan: Window,
  rows: Materialized,
  calls: WindowCall[],
): Promise<Flow> {
  const { scheduler } = run;
  const { partition, keys } = plan;
  const mostRows = rowsThatFit(run, rows.pieces);
  const buffer = scheduler.newBuffer();
  const summed = calls.filter((call) => hasFixedState(call) && openEnds(call).length > 0);
  const description = describeSlices(plan, summed);
  const slicing: SliceWork = {
    kind: 'slices',
    partition,
    keys,
    summarized: summed,
    description,
    target: buffer.target,
  };
  const order = [...partition.map((column) => ({ column, descending: false, nullsFirst: false })), ...keys];
  const ranges =
    order.length > 0
      ? await partitionFlow(run, plan, rows, byRange(run, plan, order), slicing)
      : flowOver(
          rows,
          rows.pieces.map((piece) => [piece]),
          slicing,
        );
  const frames: Frame[] = [];
  for await (const frame of scheduler.output(ranges, columnsOfSlices(description), 0, Number.POSITIVE_INFINITY))
    frames.push(frame);

  const distance = Math.max(...calls.map(distanceOf));
  const needsPeers = calls.some(
    (call) =>
      readsFrame(call) &&
      (call.frame.exclude === 'group' ||
        call.frame.exclude === 'ties' ||
        (!hasFixedState(call) && openEnds(call).length > 0)),
  );
  // Every stretch reads again what its rows look into, so where that may be far there are few stretches.
  const isNear = distance <= SLICE_ROWS && !needsPeers;
  const stretchRows = Math.min(mostRows, isNear ? STRETCH_ROWS : rows.rowCount / scheduler.runtime.threads);
  const { slices, edges } = withWorkspace(buffer.arena.heap, (space) => {
    const columns = columnsOfSlices(description);
    const read = (column: Column): Vector =>
      concat(
        space,
        frames.map((frame) => toVector(space, frame.columns[columns.indexOf(column)])),
      );
    const numbers = (column: Column): Int32Array => {
      const { address, length } = widen(space, read(column) as Flat, I32);
      return new Int32Array(space.heap.buffer, buffer.arena.clone(address, 4 * length), length);
    };
    const [rowCounts, starts] = [numbers(description.rowCount), numbers(description.starts)];
    const edges = stretchEdges(rowCounts, starts, stretchRows);
    settleStarts(
      space,
      starts,
      description.firstKeys.map((first, key) => concat(space, [read(first), read(description.lastKeys[key])])),
      partition.length,
    );
    const kept = (column: Column): Vector => retain(space, read(column), buffer.arena);
    const slices: Slices = {
      pieces: kept(description.piece) as Flat,
      rowCounts: rowCounts.byteOffset,
      starts: starts.byteOffset,
      groupCounts: numbers(description.groupCount).byteOffset,
      states: new Map(summed.map(({ column }, index) => [column.id, description.states[index].map(kept)])),
    };
    return { slices, edges };
  });
  const margin = Number(distance > 0);
  const work: StretchWork = {
    kind: 'stretches',
    keys,
    calls,
    slices,
    edges: buffer.arena.store(edges),
    margin,
    needsPeers,
  };
  return flowOver({ ...rows, buffer }, Array(edges.length - 1).fill([]), work);
}

function flowOver(rows: Materialized, partitions: readonly (readonly Piece[])[], work: SliceWork | StretchWork): Flow {
  const { columns, rowCount, statistics, buffer } = rows;
  return {
    pipelines: [{ source: { kind: 'partitions', columns, partitions, work }, steps: [], rowCount }],
    statistics,
    buffers: [buffer],
  };
}

/** A stretch is made of whole ranges. */
function stretchEdges(rowCounts: Int32Array, starts: Int32Array, stretchRows: number): Int32Array {
  const edges = [0];
  for (let index = 0, rowCount = 0; index < starts.length; rowCount += rowCounts[index++]) {
    if (starts[index] !== UNKNOWN || rowCount === 0 || rowCount < stretchRows * 0.8) continue;
    edges.push(index);
    rowCount = 0;
  }
  return Int32Array.from([...edges, starts.length]);
}

/** Finds what the first row of each range starts. Each of `keys` has the slices' first rows, and then their last. */
function settleStarts(space: Workspace, starts: Int32Array, keys: readonly Vector[], partitionKeys: number): void {
  const differs = (some: readonly Vector[]): ((index: number) => boolean) => {
    const ranks = some.length > 0 ? rankRows(space, some).ranks : undefined;
    return (index) => index === 0 || ranks?.[index] !== ranks?.[starts.length + index - 1];
  };
  const [isNewPartition, isNewGroup] = [differs(keys.slice(0, partitionKeys)), differs(keys)];
  for (let index = 0; index < starts.length; index++) {
    if (starts[index] === UNKNOWN)
      starts[index] = isNewPartition(index) ? NEW_PARTITION : isNewGroup(index) ? NEW_PEERS : NOTHING_NEW;
  }
}
