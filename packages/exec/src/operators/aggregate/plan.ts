import { combining } from '../../optimizer/rules/lower-aggregates.ts';
import { OPEN, type StatisticsByColumn, statisticsOfValue } from '../../pipeline/column-statistics.ts';
import { type Demand, reading, runtimeFiltersThrough } from '../../pipeline/demand.ts';
import type { Execution } from '../../pipeline/execution.ts';
import { type Flow, rowsIn } from '../../pipeline/flow.ts';
import { type Aggregate, isGeneral, passOn } from '../../plan/plan.ts';
import { readsOf } from '../../plan/walk.ts';
import { materializedOf } from '../materialize/plan.ts';
import { byHash, partitionFlow } from '../partition/plan.ts';
import { generalAggregateFlow } from '../window/plan.ts';
import { planGrouping } from './grouping.ts';
import type { Domain } from './keys.ts';
import { partialColumns } from './sink.ts';

/** An array of groups may have this many places whatever the input, and otherwise this many for each input row. */
const FEW_SLOTS = 4096;
const SLOTS_PER_ROW = 8;
/** Partitions of about this many input rows, up to 2 ** 8 of them, have tables that stay in the processor's cache. */
const PARTITION_ROWS = 32768;
const MAX_PARTITION_BITS = 8;

export async function aggregateFlow(run: Execution, plan: Aggregate, demand: Demand): Promise<Flow> {
  const { keys, strategy } = plan;
  if (isGeneral(plan)) return generalAggregateFlow(run, plan, demand);
  const { scheduler } = run;
  const input = await run.flow(plan.input, {
    reads: reading(() => readsOf(plan)),
    runtimeFilters: runtimeFiltersThrough(demand.runtimeFilters, keys),
  });
  const domains: Domain[] = [];
  for (const { value } of keys)
    domains.push(await run.domains.toGroup(statisticsOfValue(input.statistics, value), value.type, strategy));

  const inputRows = rowsIn(input);
  const maxSlots = strategy === 'segment' ? FEW_SLOTS : Math.max(FEW_SLOTS, inputRows * SLOTS_PER_ROW);
  const partitionBits = Math.min(MAX_PARTITION_BITS, Math.ceil(Math.log2(2 + inputRows / PARTITION_ROWS)));
  const { budget } = scheduler;
  const { sink, results, buffer } = await run.drain(plan, input, (threadCount) => ({
    kind: 'aggregate',
    grouping: planGrouping(plan, domains, maxSlots, budget / threadCount),
    mostBytes: budget / threadCount,
    partitionBits,
    isAlone: threadCount === 1,
  }));
  const { grouping } = sink;
  const runs = results.flatMap((result) => result.runs);
  const rowCount = grouping.isDense ? grouping.layout.slotCount : runs.reduce((sum, { count }) => sum + count, 0);
  const statistics: StatisticsByColumn = (id) => domains[keys.findIndex(({ column }) => column.id === id)] ?? OPEN;
  const groups: Flow = {
    pipelines: [{ source: { kind: 'groups', grouping, runs, partitionBits }, steps: [], rowCount }],
    statistics,
    buffers: [buffer],
  };
  const spilled = results.flatMap(({ partial }) => partial ?? []);
  if (spilled.length === 0) return groups;

  const columns = partialColumns(grouping);
  const rest = await run.drain(plan, groups, () => ({ kind: 'collect', columns }), { into: buffer.share() });
  const partition = keys.map(({ column }) => column);
  const merging = planGrouping({ ...plan, keys: passOn(partition), calls: plan.calls.map(combining) }, domains, 0, 0);
  const partial = materializedOf(columns, [...spilled, ...rest.results], buffer);
  return {
    ...(await partitionFlow(run, plan, partial, byHash(partition), { kind: 'regroup', grouping: merging })),
    statistics,
  };
}
