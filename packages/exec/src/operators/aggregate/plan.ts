import { followsInput, stateOf } from '../../functions/aggregate/catalog.ts';
import { groupByValue, trimQuantiles } from '../../optimizer/rules/group-by-value.ts';
import { shrinkGroups } from '../../optimizer/rules/shrink-groups.ts';
import { splitCollected } from '../../optimizer/rules/split-collected.ts';
import { OPEN, type StatisticsByColumn } from '../../pipeline/column-statistics.ts';
import { statisticsOfResult } from '../../pipeline/computed-ranges.ts';
import { type Demand, reading, runtimeFiltersThrough } from '../../pipeline/demand.ts';
import type { Execution } from '../../pipeline/execution.ts';
import { expectedRows, type Flow, rowsIn } from '../../pipeline/flow.ts';
import { byteCountOf } from '../../pipeline/spill-buffer.ts';
import { columnsOf } from '../../plan/expression.ts';
import { type Aggregate, type Plan, passOn } from '../../plan/plan.ts';
import { readsOf } from '../../plan/walk.ts';
import { flowOf, materialize, materializedOf } from '../materialize/plan.ts';
import { byHash, partitionFlow } from '../partition/plan.ts';
import { asPartial, distinctStates, planGrouping } from './grouping.ts';
import type { Domain } from './keys.ts';
import { largestGroup } from './largest-group.ts';
import { replan } from './replan.ts';
import { partialColumns } from './sink.ts';

/** An array of groups may have this many places whatever the input, and otherwise this many for each input row. */
const FEW_SLOTS = 4096;
const SLOTS_PER_ROW = 8;
/** Few combinations of several keys may occur, so clearing their array must cost less than hashing the rows would. */
const COMBINED_BYTES_PER_ROW = 16;
const FEW_BYTES = 2 ** 20;
/** Partitions of about this many input rows, up to 2 ** 8 of them, have tables that stay in the processor's cache. */
const PARTITION_ROWS = 32768;
const MAX_PARTITION_BITS = 8;
/** To finalize a group's values takes about this many copies of them. */
const COPIES = 3;

export async function aggregateFlow(run: Execution, plan: Aggregate, demand: Demand): Promise<Flow> {
  let input = await run.flow(plan.input, {
    reads: reading(() => readsOf(plan)),
    runtimeFilters: runtimeFiltersThrough(demand.runtimeFilters, plan.keys),
  });
  const over = (rows: Plan): Aggregate => ({ ...plan, input: rows, strategy: undefined });
  const rowCount = rowsIn(input);
  const rowBytes = distinctStates(plan.calls).reduce((sum, call) => sum + (stateOf(call).bytesPerRow ?? 0), 0);
  const fits = (bytes: number): boolean => bytes * COPIES <= run.scheduler.budget;
  let isTooLarge = rowBytes > 0 && !fits(rowCount * rowBytes) && forLargeGroups(plan, keepsOrder(plan)) !== undefined;
  if (isTooLarge && plan.keys.length > 0 && !keepsOrder(plan)) {
    // Many small groups spill as they are, at far less cost.
    const rows = await materialize(run, plan, input, columnsOf(readsOf(plan)));
    const largest = await largestGroup(
      run,
      rows,
      plan.keys.map(({ value }) => value),
    );
    const measured = byteCountOf(rows.pieces) / Math.max(1, rows.rowCount);
    isTooLarge = !fits(largest * Math.max(rowBytes, measured) * run.scheduler.runtime.threads);
    input = flowOf(rows);
  }
  // A call that would have to sort its values to tell them apart is quicker with their counts.
  const rewrite = isTooLarge
    ? (rows: Plan) => forLargeGroups(over(rows), keepsOrder(plan))
    : rowBytes > 0 && !run.scheduler.isFew(rowCount) && ((rows: Plan) => groupByValue(over(rows), 'where quicker'));
  const rewritten = rewrite && replan(run, plan, input, columnsOf(readsOf(plan)), rewrite);
  return rewritten ? rewritten(demand) : groupFlow(run, plan, input);
}

/** Groups spill whole, so one group's values must fit in memory. This is one step of a plan for those that do not. */
function forLargeGroups(plan: Aggregate, needsOrder: boolean): Plan | undefined {
  const reordered = needsOrder ? undefined : (splitCollected(plan) ?? shrinkGroups(plan));
  return reordered ?? groupByValue(plan, 'everywhere') ?? trimQuantiles(plan);
}

/** `list(x)` of a sorted subquery keeps its order. */
const keepsOrder = ({ input, calls }: Aggregate): boolean => isSorted(input) && calls.some(followsInput);

function isSorted(plan: Plan): boolean {
  if (plan.kind === 'project' || plan.kind === 'filter' || plan.kind === 'limit') return isSorted(plan.input);
  return plan.kind === 'sort' || plan.kind === 'topN';
}

async function groupFlow(run: Execution, plan: Aggregate, input: Flow): Promise<Flow> {
  const { keys, strategy } = plan;
  const inputRows = rowsIn(input);
  const domains: Domain[] = [];
  for (const { value } of keys)
    domains.push(
      await run.domains.toGroup(statisticsOfResult(input.statistics, value, inputRows), value.type, strategy),
    );

  const maxSlots = strategy === 'segment' ? FEW_SLOTS : Math.max(FEW_SLOTS, expectedRows(input) * SLOTS_PER_ROW);
  const partitionBits = Math.min(MAX_PARTITION_BITS, Math.ceil(Math.log2(2 + inputRows / PARTITION_ROWS)));
  const { budget } = run.scheduler;
  const arrayBytes = keys.length > 1 ? FEW_BYTES + expectedRows(input) * COMBINED_BYTES_PER_ROW : budget;
  const { sink, results, buffer } = await run.drain(
    plan,
    input,
    (threadCount) => ({
      kind: 'aggregate',
      grouping: planGrouping(plan, domains, maxSlots, Math.min(arrayBytes, budget / threadCount)),
      mostBytes: budget / threadCount,
      partitionBits,
      isAlone: threadCount === 1,
    }),
    { mostThreads: keepsOrder(plan) ? 1 : undefined },
  );
  const { grouping } = sink;
  const runs = results.flatMap((result) => result.runs);
  const spilled = results.flatMap(({ partial }) => partial ?? []);
  const groupCount = grouping.isDense ? grouping.layout.slotCount : runs.reduce((sum, { count }) => sum + count, 0);
  const statistics: StatisticsByColumn = (id) => domains[keys.findIndex(({ column }) => column.id === id)] ?? OPEN;
  const source = {
    kind: 'groups',
    grouping: spilled.length > 0 ? asPartial(grouping) : grouping,
    runs,
    partitionBits,
  } as const;
  const groups: Flow = {
    pipelines: [{ source, steps: [], rowCount: grouping.collects ? inputRows : groupCount }],
    statistics,
    buffers: [buffer],
  };
  if (spilled.length === 0) return groups;

  const columns = partialColumns(grouping);
  const rest = await run.drain(plan, groups, () => ({ kind: 'collect', columns }), { into: buffer.share() });
  const partition = keys.map(({ column }) => column);
  const merging = planGrouping({ keys: passOn(partition), calls: grouping.spill.merging }, domains, 0, 0);
  const partial = materializedOf(columns, [...spilled, ...rest.results], buffer);
  const merged = await partitionFlow(run, plan, partial, byHash(partition), { kind: 'regroup', grouping: merging });
  const pipelines = merged.pipelines.map((each) => (grouping.collects ? { ...each, rowCount: inputRows } : each));
  return { ...merged, pipelines, statistics };
}
