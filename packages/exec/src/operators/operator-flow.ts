/** Which operator runs each kind of node. */

import { CachedStates } from '../aggregate-cache/states.ts';
import { type StatisticsByColumn, statisticsOfValue } from '../pipeline/column-statistics.ts';
import { columnsRead, type Demand, reading, runtimeFiltersOn, runtimeFiltersThrough } from '../pipeline/demand.ts';
import type { Execution } from '../pipeline/execution.ts';
import { type Flow, projected, united, withSteps } from '../pipeline/flow.ts';
import { type Limit, outputOf, type Plan } from '../plan/plan.ts';
import { readsOf } from '../plan/walk.ts';
import { aggregateFlow } from './aggregate/plan.ts';
import { Ctes } from './cte/plan.ts';
import { externalFlow } from './external/plan.ts';
import { joinFlow } from './join/plan.ts';
import { scanFlow } from './scan/flow.ts';
import { GatheredRows } from './scan/gathered-rows.ts';
import { constantSeries, seriesByRow } from './series/plan.ts';
import { sortFlow } from './sort/plan.ts';
import { valuesFlow } from './values/plan.ts';
import { windowFlow } from './window/plan.ts';

export async function operatorFlow(run: Execution, plan: Plan, demand: Demand): Promise<Flow> {
  const through = (input: Plan): Promise<Flow> =>
    run.flow(input, {
      reads: reading(() => readsOf(plan), demand.reads),
      runtimeFilters: demand.runtimeFilters.length > 0 ? runtimeFiltersOn(demand.runtimeFilters, outputOf(input)) : [],
      cutoff: demand.cutoff,
    });
  switch (plan.kind) {
    case 'scan':
      return scanFlow(run, plan, demand);
    case 'external':
      if (plan.table instanceof GatheredRows) return plan.table.flow(run.scheduler, plan);
      return plan.table instanceof CachedStates ? plan.table.flow(plan) : externalFlow(run, plan, demand);
    case 'values':
      return valuesFlow(run, plan);
    case 'filter':
      return withSteps(await through(plan.input), { kind: 'filter', predicate: plan.predicate });
    case 'project': {
      const assignments = plan.assignments.filter(({ column }) => demand.reads(column.id));
      const reads = reading(() => assignments.map(({ value }) => value));
      const runtimeFilters = runtimeFiltersThrough(demand.runtimeFilters, assignments);
      return projected(await run.flow(plan.input, { ...demand, reads, runtimeFilters }), assignments);
    }
    case 'unnest': {
      const { input, ...step } = plan;
      const flow = await through(input);
      const statistics: StatisticsByColumn = (id) =>
        id === plan.item.id ? statisticsOfValue(flow.statistics, plan.list) : flow.statistics(id);
      return { ...withSteps(flow, { ...step, carried: columnsRead(input, demand.reads) }), statistics };
    }
    case 'series':
      return constantSeries(plan, demand) ?? seriesByRow(plan, await through(plan.input), demand);
    case 'union': {
      const flows: Flow[] = [];
      for (const input of plan.inputs) flows.push(await run.flow(input, demand));
      return united(flows);
    }
    case 'limit':
      return limitFlow(run, plan, demand);
    case 'aggregate':
      return aggregateFlow(run, plan, demand);
    case 'sort':
    case 'topN':
      return sortFlow(run, plan, demand);
    case 'join':
      return joinFlow(run, plan, demand);
    case 'window':
      return windowFlow(run, plan, demand);
    case 'with':
      return Ctes.of(run).with(plan, demand);
    case 'cteScan':
      return Ctes.of(run).read(plan, demand);
    case 'recursive':
      return Ctes.of(run).recursive(plan, demand);
  }
}

function limitFlow(run: Execution, plan: Limit, { reads }: Demand): Promise<Flow> {
  const columns = columnsRead(plan, reads);
  return run.gathered(run.frames(plan, columns), columns);
}
