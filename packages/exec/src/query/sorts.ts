import { outputOf, passOn, type Sort, type TopN } from '../plan/plan.ts';
import { readsOf } from '../plan/walk.ts';
import { columnsRead, type Demand, reading, sievesOn } from './demand.ts';
import type { Execution } from './execution.ts';
import { type Flow, keptPipeline, NO_ROWS, projected, refuseLists } from './flow.ts';
import { decoded } from './traits.ts';

/** Each thread keeps its own best rows, and then one thread the best of those. */
export async function sortFlow(run: Execution, plan: Sort | TopN, demand: Demand): Promise<Flow> {
  const { input, keys } = plan;
  const { partition = [], count = Number.POSITIVE_INFINITY, totals = [] } = plan as Partial<TopN>;
  refuseLists('Sorting by', [...partition, ...keys.map(({ column }) => column)]);
  if (count === 0) return NO_ROWS;
  const reads = reading(() => readsOf(plan), demand.reads);
  const sieves = sievesOn(demand.sieves, plan.kind === 'sort' ? outputOf(input) : partition);
  const assignments = [
    ...passOn(columnsRead(input, reads)),
    ...totals.map(({ column, source }) => ({ column, value: source })),
  ];
  const columns = assignments.map(({ column }) => column);
  const source = await run.flow(input, { reads, sieves });

  const round = async (flow: Flow, mostThreads?: number): Promise<Flow> => {
    const { sink, results, hold } = await run.drain(
      plan,
      flow,
      (threadCount) => ({
        kind: 'topN',
        columns,
        partition,
        keys,
        count,
        totals: totals.map(({ column }) => column),
        isLast: threadCount === 1,
      }),
      mostThreads,
    );
    const pipelines = [
      keptPipeline(
        columns.map((column) => ({ column })),
        results.flat(),
      ),
    ];
    const sorted = { pipelines, traits: decoded(source.traits), holds: [hold] };
    return sink.isLast ? sorted : round(sorted, 1);
  };
  return round(projected(source, assignments));
}
