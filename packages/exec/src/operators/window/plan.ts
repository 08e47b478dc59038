/** Windows and general aggregates collect their input, and leave the sorting to the pipeline that reads them. */

import { refuseQuadratic } from '../../functions/window/window-functions.ts';
import { columnsRead, type Demand, reading, runtimeFiltersOn, runtimeFiltersThrough } from '../../pipeline/demand.ts';
import type { Execution } from '../../pipeline/execution.ts';
import { type Flow, projected } from '../../pipeline/flow.ts';
import { type Column, columnsOf } from '../../plan/expression.ts';
import { type Aggregate, type Plan, passOn } from '../../plan/plan.ts';
import { readsOf } from '../../plan/walk.ts';
import type { Window } from '../../plan/window.ts';
import { flowOf, materialize } from '../materialize/plan.ts';
import { byHash, partitionFlow } from '../partition/plan.ts';
import type { GeneralWork, WindowWork } from './sorted-rows.ts';

export async function windowFlow(run: Execution, plan: Window, demand: Demand): Promise<Flow> {
  const { input, partition, keys, calls } = plan;
  calls.forEach(refuseQuadratic);
  const reads = reading(() => readsOf(plan), demand.reads);
  const flow = await run.flow(input, { reads, runtimeFilters: runtimeFiltersOn(demand.runtimeFilters, partition) });
  return sortedFlow(run, plan, flow, columnsRead(input, reads), { kind: 'window', partition, keys, calls });
}

export async function generalAggregateFlow(run: Execution, plan: Aggregate, { runtimeFilters }: Demand): Promise<Flow> {
  const { input, keys, calls } = plan;
  const flow = await run.flow(input, {
    reads: reading(() => readsOf(plan)),
    runtimeFilters: runtimeFiltersThrough(runtimeFilters, keys),
  });
  const partition = keys.map(({ column }) => column);
  const operands = columnsOf(readsOf({ ...plan, keys: [] })).filter(
    ({ id }) => !partition.some((key) => key.id === id),
  );
  const keyed = projected(flow, [...keys, ...passOn(operands)]);
  return sortedFlow(run, plan, keyed, [...partition, ...operands], { kind: 'general', partition, calls });
}

async function sortedFlow(
  run: Execution,
  plan: Plan,
  flow: Flow,
  wanted: readonly Column[],
  work: WindowWork | GeneralWork,
): Promise<Flow> {
  const { partition } = work;
  const materialized = await materialize(run, plan, flow, wanted);
  if (materialized.rowCount === 0 && work.kind === 'window') return flowOf(materialized);
  return partitionFlow(run, plan, materialized, partition.length > 0 ? byHash(partition) : undefined, work);
}
