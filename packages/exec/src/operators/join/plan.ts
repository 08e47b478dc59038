/** A join runs its right side into a table, and adds a step that probes it to the pipelines of its left. */

import { isOutOfMemory } from '@ordinaldb/runtime';
import type { StatisticsByColumn } from '../../pipeline/column-statistics.ts';
import { columnsRead, type Demand, reading, runtimeFiltersOn, runtimeFiltersThrough } from '../../pipeline/demand.ts';
import type { Execution } from '../../pipeline/execution.ts';
import { type Flow, NO_ROWS, release, united, withSteps } from '../../pipeline/flow.ts';
import type { Pipeline } from '../../pipeline/pipeline.ts';
import { isSplittable } from '../../pipeline/scheduler.ts';
import { rowCountOf } from '../../pipeline/spill-buffer.ts';
import type { Column } from '../../plan/expression.ts';
import { emitsLeft, type Join, type JoinType } from '../../plan/join.ts';
import { outputOf } from '../../plan/plan.ts';
import { Ctes } from '../cte/plan.ts';
import { flowOf, type Materialized, materialize } from '../materialize/plan.ts';
import { bitsFor, MAX_HASH_BITS, repartition } from '../partition/plan.ts';
import { type BuildSide, type Built, buildTable, materializeBuildSide, tableBytes } from './plan-build.ts';
import type { ProbeStep } from './probe.ts';

/** The joins in which a left row that matches nothing has no effect. */
const DROPS_LEFT: readonly JoinType[] = ['inner', 'semi', 'right', 'rightSemi', 'rightAnti'];
/** Those that emit right rows for having matched, or for not having. */
const MARKS_RIGHT: readonly JoinType[] = ['right', 'full', 'rightSemi', 'rightAnti'];
/** Those in which what a right row gives does not depend on the other right rows. */
const INDEPENDENT_RIGHT: readonly JoinType[] = ['inner', 'right', 'rightSemi', 'rightAnti'];
/** Those that emit a row for every match. */
const MULTIPLIES: readonly JoinType[] = ['inner', 'left', 'right', 'full'];
/** Groups that meet this many rows each are collected first, so that their morsels can be split. */
const WIDE_FAN_OUT = 256;

export async function joinFlow(run: Execution, plan: Join, demand: Demand): Promise<Flow> {
  const { type, condition, left } = plan;
  const keys = plan.keys.map((key) => key.left as Column);
  const reads = reading(() => (condition ? [condition] : []), demand.reads);
  const built = await Ctes.of(run).table(plan, { ...demand, reads }, (asked) => build(run, plan, asked));
  if ('table' in built && built.table.rowCount === 0 && DROPS_LEFT.includes(type)) {
    built.buffer.release();
    return NO_ROWS;
  }

  // A runtime filter may remove a right row's match. The row is then padded with NULLs, and the join that made the
  // filter discards it.
  const runtimeFilters = [
    ...runtimeFiltersOn(demand.runtimeFilters, emitsLeft(type) ? outputOf(left) : []),
    ...('table' in built ? built.runtimeFilters : []),
  ];
  const carried = columnsRead(left, reads);
  const leftReads = reading(() => keys, reads);
  let probe = await run.flow(left, {
    reads: leftReads,
    runtimeFilters,
    cutoff: MARKS_RIGHT.includes(type) ? undefined : demand.cutoff,
  });
  const materializeLeft = (): Promise<Materialized> => materialize(run, plan, probe, columnsRead(left, leftReads));
  if (!('table' in built))
    return joinInParts(run, plan, await materializeLeft(), built, carried, columnsRead(plan, demand.reads));
  if (built.fanOut >= WIDE_FAN_OUT && !probe.pipelines.every(isSplittable)) probe = flowOf(await materializeLeft());
  return probed(run, plan, probe, built, carried);
}

/** Takes over the buffers of both sides. */
async function probed(
  run: Execution,
  plan: Join,
  probe: Flow,
  built: Built,
  carried: readonly Column[],
): Promise<Flow> {
  const { type, condition, mark } = plan;
  const { table, buffer } = built;
  const keys = plan.keys.map((key) => key.left as Column);
  const marking = MARKS_RIGHT.includes(type) ? run.scheduler.newBuffer() : undefined;
  const marks = marking?.arena.zeroed(table.rowCount + 1) ?? 0;
  const step: ProbeStep = { kind: 'probe', type, condition, mark, table, keys, carried, marks };
  const fanOut = MULTIPLIES.includes(type) || condition ? built.fanOut : 1;
  const pipelines = withSteps(probe, step).pipelines.map((each) => ({ ...each, rowCount: each.rowCount * fanOut }));
  const statistics: StatisticsByColumn = (id) =>
    (table.columns.some(({ column }) => column.id === id) ? built : probe).statistics(id);
  if (!marking) return { pipelines, statistics, buffers: [...probe.buffers, buffer] };

  const marked: Pipeline = {
    source: {
      kind: 'marked',
      table,
      marks,
      wantsMarked: type === 'rightSemi',
      padding: emitsLeft(type) ? carried : [],
    },
    steps: [],
    rowCount: table.rowCount,
  };
  if (emitsLeft(type))
    return {
      pipelines: [...pipelines, { ...marked, isLate: true }],
      statistics,
      buffers: [...probe.buffers, buffer, marking],
    };
  // The probe emits nothing, and only leaves its marks.
  (await materialize(run, plan, { ...probe, pipelines }, [])).buffer.release();
  return { pipelines: [marked], statistics, buffers: [buffer, marking] };
}

/** Gives the right side's table, or else its rows, if they are too many for one. */
async function build(
  run: Execution,
  plan: Join,
  { reads, runtimeFilters, cutoff }: Demand,
): Promise<Built | BuildSide> {
  const { type, keys, right } = plan;
  // What must be true of a left key must be true of the right key that matches it.
  const equalities = keys.map((key) => ({ column: key.left as Column, value: key.right }));
  const input = await run.flow(right, {
    reads: reading(() => keys.map((key) => key.right), reads),
    runtimeFilters: [
      ...(type === 'single' ? [] : runtimeFiltersOn(runtimeFilters, outputOf(right))),
      ...runtimeFiltersThrough(runtimeFilters, equalities),
    ],
    cutoff: INDEPENDENT_RIGHT.includes(type) ? cutoff : undefined,
  });
  const side = await materializeBuildSide(run, plan, input, columnsRead(right, reads));
  const filters = run.settings.runtimeFilters && DROPS_LEFT.includes(type);
  return (await tableIfItFits(run, plan, side, filters, canDivide(plan, side, keys.length > 0))) ?? side;
}

function canDivide({ type }: Join, { rowCount }: BuildSide, byKeys: boolean): boolean {
  return rowCount > 1 && (byKeys || INDEPENDENT_RIGHT.includes(type));
}

/** Takes over the side's buffer if it gives a table. A side that cannot be partitioned has to fit. */
async function tableIfItFits(
  run: Execution,
  plan: Join,
  side: BuildSide,
  filters: boolean,
  divides: boolean,
): Promise<Built | undefined> {
  if (divides && tableBytes(side) > run.scheduler.budget) return undefined;
  try {
    const built = await buildTable(run, plan, side, filters);
    side.buffer.release();
    return built;
  } catch (error) {
    if (divides && isOutOfMemory(error)) return undefined;
    throw error;
  }
}

/**
 * A Grace hash join (Kitsuregawa et al., 1983): both sides are partitioned by the hash of their keys, and each pair of partitions
 * is joined in turn. Right rows that have one key are joined a half at a time, where the type of join allows that.
 */
async function joinInParts(
  run: Execution,
  plan: Join,
  allLeft: Materialized,
  allRight: BuildSide,
  carried: readonly Column[],
  output: readonly Column[],
): Promise<Flow> {
  const { scheduler } = run;
  using into = scheduler.newBuffer();
  const results: Flow[] = [];
  const leftKeys = plan.keys.map((key) => key.left as Column);
  const statistics: StatisticsByColumn = (id) =>
    (allRight.columns.some(({ column }) => column.id === id) ? allRight : allLeft).statistics(id);

  const join = async (left: Materialized, right: BuildSide, usedBits: number, byKeys: boolean): Promise<void> => {
    const isVoid = (right.rowCount === 0 && DROPS_LEFT.includes(plan.type)) || left.rowCount + right.rowCount === 0;
    if (isVoid) return release({ buffers: [left.buffer, right.buffer] });
    const divides = byKeys ? right.rowCount > 1 : canDivide(plan, right, false) && right.pieces.length > 1;
    const built = await tableIfItFits(run, plan, right, false, divides);
    if (built) {
      const joined = await probed(run, plan, flowOf(left), built, carried);
      results.push(flowOf(await materialize(run, plan, { ...joined, statistics }, output, into.share())));
    } else if (byKeys) {
      const bits = bitsFor(run, Math.max(1, tableBytes(right) / scheduler.budget), right.rowCount);
      const partitioned = async (side: Materialized, columns: readonly Column[]): Promise<Materialized[]> => {
        using buffer = scheduler.newBuffer(scheduler.budget / 4);
        return await repartition(
          run,
          plan,
          side,
          { kind: 'hash', keys: columns.map((column) => ({ column })), bits, usedBits },
          buffer,
        );
      };
      const [lefts, rights] = [await partitioned(left, leftKeys), await partitioned(right, right.keyColumns)];
      for (const [index, part] of rights.entries()) {
        const goesOn = part.rowCount < right.rowCount && usedBits + bits < MAX_HASH_BITS;
        await join(lefts[index], { ...right, ...part }, usedBits + bits, goesOn);
      }
    } else {
      const middle = right.pieces.length >> 1;
      for (const buffer of [left.buffer, right.buffer]) buffer.share();
      for (const pieces of [right.pieces.slice(0, middle), right.pieces.slice(middle)])
        await join(left, { ...right, pieces, rowCount: rowCountOf(pieces) }, usedBits, false);
    }
  };
  await join(allLeft, allRight, 0, leftKeys.length > 0);
  return united(results);
}
