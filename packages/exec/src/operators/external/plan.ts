/** Tables outside the store are read as frames, which are kept like any other rows, and spill like them. */

import type { Frame } from '@ordinaldb/columns';
import type { Demand } from '../../pipeline/demand.ts';
import type { Execution } from '../../pipeline/execution.ts';
import type { Flow } from '../../pipeline/flow.ts';
import { withSteps } from '../../pipeline/flow.ts';
import { and, conjunctsOf } from '../../plan/expression.ts';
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
  const { frames, rest } = table.select?.({ ...plan, filter: narrowed }, rowLimit) ?? {
    frames: table.frames(
      columns.map(({ source }) => source),
      (boundsOf) => mayMatch(plan, narrowed, boundsOf),
    ),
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
  const flow = await run.gathered(
    wanted(),
    columns.map(({ column }) => column),
  );
  return withRuntimeFilters(rest ? withSteps(flow, { kind: 'filter', predicate: rest }) : flow, runtimeFilters);
}
