/**
 * A table outside the store is a source of morsels, like a segment, if its parts can be read on their own.
 * Any other, such as a gzipped file or a remote query, is read as frames, which are materialized and may spill.
 */

import { type Frame, isInteger, isTemporal, type MayMatch } from '@ordinaldb/columns';
import { OPEN, rangeOf, type StatisticsByColumn } from '../../pipeline/column-statistics.ts';
import type { Demand } from '../../pipeline/demand.ts';
import type { Execution } from '../../pipeline/execution.ts';
import type { Flow } from '../../pipeline/flow.ts';
import { NO_ROWS, withSteps } from '../../pipeline/flow.ts';
import { and, conjunctsOf, type Expression } from '../../plan/expression.ts';
import type { External } from '../../plan/plan.ts';
import { rangeTests, withRuntimeFilters } from '../join/apply-runtime-filters.ts';
import { mayMatch } from '../scan/prune-blocks.ts';

export async function externalFlow(
  run: Execution,
  plan: External,
  { runtimeFilters, rowLimit = Number.POSITIVE_INFINITY }: Demand,
): Promise<Flow> {
  const { table, columns, filter } = plan;
  const narrowed = and([...conjunctsOf(filter), ...rangeTests(runtimeFilters)]);
  const fields = columns.map(({ source }) => source);
  const outputs = columns.map(({ column }) => column);
  const matches: MayMatch = (boundsOf) => mayMatch(plan, narrowed, boundsOf);
  const filtered = (flow: Flow, predicate: Expression | undefined): Flow =>
    withRuntimeFilters(predicate ? withSteps(flow, { kind: 'filter', predicate }) : flow, runtimeFilters);

  const parts = await table.morsels?.(
    fields,
    matches,
    filter || runtimeFilters.length > 0 ? Number.POSITIVE_INFINITY : rowLimit,
  );
  if (parts?.morsels.length === 0) return NO_ROWS;
  if (parts) {
    const known = columns.map(({ column: { type }, source }) => {
      const bounds = isInteger(type) || isTemporal(type) ? table.bounds(source) : undefined;
      return bounds ? rangeOf(BigInt(bounds.min), BigInt(bounds.max)) : OPEN;
    });
    const ranges = known.map((one) => (one.kind === 'range' ? one : undefined));
    const source = {
      ...parts,
      kind: 'external',
      name: table.name,
      outputs,
      ranges,
      batchRows: run.scheduler.batchRows,
    } as const;
    const statistics: StatisticsByColumn = (id) => known[outputs.findIndex((column) => column.id === id)] ?? OPEN;
    return filtered({ pipelines: [{ source, steps: [], rowCount: parts.rowCount }], statistics, buffers: [] }, filter);
  }

  const { frames, rest } = table.select?.({ ...plan, filter: narrowed }, rowLimit) ?? {
    frames: table.frames(fields, matches),
    rest: filter,
  };
  async function* wanted(): AsyncIterable<Frame> {
    let rowCount = 0;
    for await (const frame of frames) {
      run.scheduler.check();
      yield frame;
      rowCount += frame.rowCount;
      if (!rest && rowCount >= rowLimit) return;
    }
  }
  return filtered(await run.gathered(wanted(), outputs), rest);
}
