import { decoded } from '../../pipeline/column-statistics.ts';
import { columnsRead, type Demand, reading, runtimeFiltersOn } from '../../pipeline/demand.ts';
import type { Execution } from '../../pipeline/execution.ts';
import { type Flow, NO_ROWS, projected } from '../../pipeline/flow.ts';
import { rowCountOf } from '../../pipeline/spill-buffer.ts';
import type { Column } from '../../plan/expression.ts';
import { outputOf, passOn, type Sort, type TopN } from '../../plan/plan.ts';
import { readsOf } from '../../plan/walk.ts';
import { flowOf, type Materialized, materialize } from '../materialize/plan.ts';
import { byHash, byRange, partitionBytes, partitionFlow } from '../partition/plan.ts';
import type { Ranking } from './top-n.ts';

/** A limit of more rows than this saves too little to be worth sorting them again and again. */
const MAX_TOP_ROWS = 2 ** 17;
/** Nor should a cancel wait for the sort of more bytes than these. */
const MAX_TOP_BYTES = 2 ** 25;

export async function sortFlow(run: Execution, plan: Sort | TopN, demand: Demand): Promise<Flow> {
  const { input, keys } = plan;
  const { partition = [], count = Number.POSITIVE_INFINITY, totals = [] } = plan as Partial<TopN>;
  if (count === 0) return NO_ROWS;
  const reads = reading(() => readsOf(plan), demand.reads);
  const runtimeFilters = runtimeFiltersOn(demand.runtimeFilters, plan.kind === 'sort' ? outputOf(input) : partition);
  const assignments = [
    ...passOn(columnsRead(input, reads)),
    ...totals.map(({ column, source }) => ({ column, value: source })),
  ];
  const columns = assignments.map(({ column }) => column);
  const source = projected(await run.flow(input, { reads, runtimeFilters }), assignments);
  const ranking = { partition, keys, count, totals: totals.map(({ column }) => column) };
  const isWhole = partition.length === 0 && totals.length === 0;
  if (isWhole && count > MAX_TOP_ROWS) return sorted(run, plan, await materialize(run, plan, source, columns), ranking);
  return best(run, plan, source, columns, ranking);
}

/** Each thread keeps its own best rows, and then one thread the best of those. */
async function best(
  run: Execution,
  plan: Sort | TopN,
  flow: Flow,
  columns: readonly Column[],
  ranking: Ranking,
  mostThreads?: number,
): Promise<Flow> {
  // The totals of a single partition cannot be divided into ranges.
  const canSpill = ranking.partition.length > 0 || ranking.totals.length === 0;
  const mostBytes = canSpill ? Math.min(partitionBytes(run), MAX_TOP_BYTES) : Number.POSITIVE_INFINITY;
  const { sink, results, buffer } = await run.drain(
    plan,
    flow,
    (threadCount) => ({ ...ranking, kind: 'topN', columns, mostBytes, isLast: threadCount === 1 }),
    { mostThreads },
  );
  const pieces = results.flatMap((result) => result.pieces);
  const plain = columns.map((column) => ({ column }));
  const materialized = {
    columns: plain,
    pieces,
    rowCount: rowCountOf(pieces),
    statistics: decoded(flow.statistics),
    buffer,
  };
  if (results.some(({ overflowed }) => overflowed)) return sorted(run, plan, materialized, ranking);
  return sink.isLast ? flowOf(materialized) : best(run, plan, flowOf(materialized), columns, ranking, 1);
}

/** A distribution sort: partitions are ranges of the order, so they are sorted side by side, and only when they are read. */
async function sorted(run: Execution, plan: Sort | TopN, materialized: Materialized, ranking: Ranking): Promise<Flow> {
  const { partition, keys, count } = ranking;
  if (partition.length > 0)
    return partitionFlow(run, plan, materialized, byHash(partition), { ...ranking, kind: 'topN' });
  const flow = await partitionFlow(run, plan, materialized, byRange(run, plan, keys), { kind: 'sort', keys });
  if (count >= materialized.rowCount) return flow;
  const columns = materialized.columns.map(({ column }) => column);
  return run.gathered(run.scheduler.output(flow, columns, 0, count), columns);
}
