/** A window collects its input, and leaves the sorting to the pipeline that reads it. */

import { isBytes } from '@ordinaldb/columns';
import { definitionOf } from '../../functions/aggregate/catalog.ts';
import { asAggregate } from '../../functions/window/aggregates.ts';
import { windowFunction } from '../../functions/window/catalog.ts';
import { joinWholePartitions } from '../../optimizer/rules/join-whole-partitions.ts';
import { shrinkPartitions } from '../../optimizer/rules/shrink-partitions.ts';
import { columnsRead, type Demand, reading, runtimeFiltersOn } from '../../pipeline/demand.ts';
import type { Execution } from '../../pipeline/execution.ts';
import { type Flow, projected, rowsIn, withSteps } from '../../pipeline/flow.ts';
import { type Piece, rowCountOf } from '../../pipeline/spill-buffer.ts';
import { type Column, newColumn } from '../../plan/expression.ts';
import { type Assignment, passOn } from '../../plan/plan.ts';
import { readsOf } from '../../plan/walk.ts';
import type { Window, WindowCall } from '../../plan/window.ts';
import { type Domain, layOutKeys } from '../aggregate/keys.ts';
import { largestGroup } from '../aggregate/largest-group.ts';
import { replan } from '../aggregate/replan.ts';
import { flowOf, type Materialized, materialize } from '../materialize/plan.ts';
import { byHash, partitionBytes, partitionFlow } from '../partition/plan.ts';
import type { PartitionSource } from '../partition/source.ts';
import { inStretches, isLarge, largeWindowFlow, rowsThatFit } from './large-partitions.ts';

/** A longer heap would drop few rows. */
const MOST_LEADERS = 1000;

export async function windowFlow(run: Execution, plan: Window, demand: Demand): Promise<Flow> {
  const { input, partition } = plan;
  const reads = reading(() => readsOf(plan), demand.reads);
  const columns = columnsRead(input, reads);
  const flow = await run.flow(input, { reads, runtimeFilters: runtimeFiltersOn(demand.runtimeFilters, partition) });
  const joined =
    !run.scheduler.isFew(rowsIn(flow)) &&
    replan(run, plan, flow, columns, (rows) => joinWholePartitions({ ...plan, input: rows }));
  if (joined) return joined(demand);
  const rows = await materialize(run, plan, await leadersOf(run, plan, flow), columns);
  if (rows.rowCount === 0) return flowOf(rows);
  const { calls, results } = lowered(plan.calls);
  const mostRows = rowsThatFit(run, rows.pieces);
  const shrunk =
    !inStretches(calls) &&
    rows.rowCount > mostRows &&
    replan(run, plan, flowOf(rows), columns, (input) => shrinkPartitions({ ...plan, input }));
  if (shrunk && (await largestGroup(run, rows, partition)) > mostRows) return shrunk(demand);
  return projected(await evaluatedFlow(run, plan, rows, calls), [...passOn(columns), ...results]);
}

async function leadersOf(run: Execution, { partition, keys: [key], limit }: Window, flow: Flow): Promise<Flow> {
  if (!limit || limit > MOST_LEADERS || !key || key.column.type.kind === 'list' || isBytes(key.column.type))
    return flow;
  const domains: Domain[] = [];
  for (const { id, type } of partition) domains.push(await run.domains.toGroup(flow.statistics(id), type, undefined));
  const layout = layOutKeys(
    partition.map(({ type }) => type),
    domains,
  );
  return withSteps(flow, { kind: 'leaders', partition, layout, key, limit, mostBytes: partitionBytes(run) });
}

/** Rows are partitioned by hash. What is then still too much for one thread is divided by its order. */
async function evaluatedFlow(run: Execution, plan: Window, rows: Materialized, calls: WindowCall[]): Promise<Flow> {
  const { partition, keys } = plan;
  const stretched = inStretches(calls);
  const isDivided = (pieces: readonly Piece[]): boolean =>
    stretched !== undefined && isLarge(run, pieces, rows.rowCount);
  if (stretched && partition.length === 0 && isDivided(rows.pieces)) return largeWindowFlow(run, plan, rows, stretched);

  const partitioning = partition.length > 0 ? byHash(partition) : undefined;
  const partitioned = await partitionFlow(run, plan, rows, partitioning, { kind: 'window', partition, keys, calls });
  const [pipeline] = partitioned.pipelines;
  const source = pipeline.source as PartitionSource;
  const divided = new Set(source.partitions.filter(isDivided));
  const pieces = [...divided].flat();
  if (!stretched || pieces.length === 0) return partitioned;
  const large = { ...rows, pieces, rowCount: rowCountOf(pieces), buffer: run.scheduler.newBuffer() };
  const partitions = source.partitions.filter((each) => !divided.has(each));
  const small = { ...pipeline, source: { ...source, partitions }, rowCount: rows.rowCount - large.rowCount };
  const flow = await largeWindowFlow(run, plan, large, stretched);
  return { ...partitioned, pipelines: [...flow.pipelines, small], buffers: [...partitioned.buffers, ...flow.buffers] };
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
