/** A window collects its input, and leaves the sorting to the pipeline that reads it. */

import { definitionOf } from '../../functions/aggregate/catalog.ts';
import { asAggregate } from '../../functions/window/aggregates.ts';
import { windowFunction } from '../../functions/window/catalog.ts';
import { columnsRead, type Demand, reading, runtimeFiltersOn } from '../../pipeline/demand.ts';
import type { Execution } from '../../pipeline/execution.ts';
import { type Flow, projected } from '../../pipeline/flow.ts';
import { type Column, newColumn } from '../../plan/expression.ts';
import { type Assignment, passOn } from '../../plan/plan.ts';
import { readsOf } from '../../plan/walk.ts';
import type { Window, WindowCall } from '../../plan/window.ts';
import { flowOf, materialize } from '../materialize/plan.ts';
import { byHash, partitionFlow } from '../partition/plan.ts';

export async function windowFlow(run: Execution, plan: Window, demand: Demand): Promise<Flow> {
  const { input, partition, keys } = plan;
  const reads = reading(() => readsOf(plan), demand.reads);
  const columns = columnsRead(input, reads);
  const flow = await run.flow(input, { reads, runtimeFilters: runtimeFiltersOn(demand.runtimeFilters, partition) });
  const rows = await materialize(run, plan, flow, columns);
  if (rows.rowCount === 0) return flowOf(rows);
  const { calls, results } = lowered(plan.calls);
  const divider = partition.length > 0 ? byHash(partition) : undefined;
  const evaluated = await partitionFlow(run, plan, rows, divider, { kind: 'window', partition, keys, calls });
  return projected(evaluated, [...passOn(columns), ...results]);
}

/** The calls that have an implementation, and the written ones in terms of those. */
function lowered(written: readonly WindowCall[]): { calls: WindowCall[]; results: Assignment[] } {
  const calls: WindowCall[] = [];
  const results = written.map((call): Assignment => {
    const part = (name: string, column: Column): Column => {
      calls.push({ ...call, name, column });
      return column;
    };
    const lower = windowFunction(call.name) ? undefined : definitionOf(call).lower;
    const value = lower?.(asAggregate(call), (name, type) => part(name, newColumn(name, type)));
    return { column: call.column, value: value ?? part(call.name, call.column) };
  });
  return { calls, results };
}
