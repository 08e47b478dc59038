/** Windows and general aggregates collect their input, and leave the sorting to the pipeline that reads them. */

import { type Column, columnsOf } from '../plan/expression.ts';
import { type Aggregate, type Plan, passOn } from '../plan/plan.ts';
import { readsOf } from '../plan/walk.ts';
import type { Window } from '../plan/window.ts';
import type { SortedWork } from '../windows/sorted-source.ts';
import { refuseQuadratic } from '../windows/window-functions.ts';
import { columnsRead, type Demand, reading, sievesOn, sievesThrough } from './demand.ts';
import type { Execution } from './execution.ts';
import { type Flow, projected, refuseLists, rowsIn } from './flow.ts';
import { keep } from './kept.ts';

/** Buckets of about this many rows are sorted within the processor's cache. */
const BUCKET_ROWS = 65536;
const MAX_BUCKETS = 32;

export async function windowFlow(run: Execution, plan: Window, demand: Demand): Promise<Flow> {
  const { input, partition, keys, calls } = plan;
  refuseLists('Partitioning by', partition);
  refuseLists(
    'Sorting by',
    keys.map(({ column }) => column),
  );
  calls.forEach(refuseQuadratic);
  const reads = reading(() => readsOf(plan), demand.reads);
  const flow = await run.flow(input, { reads, sieves: sievesOn(demand.sieves, partition) });
  return sortedFlow(run, plan, flow, columnsRead(input, reads), partition, { emits: 'rows', keys, calls });
}

export async function generalAggregateFlow(run: Execution, plan: Aggregate, { sieves }: Demand): Promise<Flow> {
  const { input, keys, calls } = plan;
  const flow = await run.flow(input, { reads: reading(() => readsOf(plan)), sieves: sievesThrough(sieves, keys) });
  const partition = keys.map(({ column }) => column);
  const operands = columnsOf(readsOf({ ...plan, keys: [] })).filter(
    ({ id }) => !partition.some((key) => key.id === id),
  );
  const keyed = projected(flow, [...keys, ...passOn(operands)]);
  return sortedFlow(run, plan, keyed, [...partition, ...operands], partition, { emits: 'groups', calls });
}

async function sortedFlow(
  run: Execution,
  plan: Plan,
  flow: Flow,
  wanted: readonly Column[],
  partition: readonly Column[],
  work: SortedWork,
): Promise<Flow> {
  const isWhole = partition.length === 0 || run.scheduler.isSmall(flow.pipelines);
  const least = Math.max(2 * run.scheduler.runtime.threads, rowsIn(flow) / BUCKET_ROWS);
  const bucketCount = isWhole ? 1 : Math.min(MAX_BUCKETS, 2 ** Math.ceil(Math.log2(least)));
  const { columns, buckets, rowCount, traits, hold } = await keep(run, plan, flow, wanted, { partition, bucketCount });
  const hasOneGroup = work.emits === 'groups' && partition.length === 0;
  const filled = buckets.filter((pieces) => hasOneGroup || pieces.length > 0);
  const source = { kind: 'sorted', columns, buckets: filled, partition, work } as const;
  return { pipelines: [{ source, steps: [], rowCount }], traits, holds: [hold] };
}
