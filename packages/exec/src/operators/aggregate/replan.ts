/** An operator that has seen the size of its input may run another plan over it in its own place. */

import type { Demand } from '../../pipeline/demand.ts';
import type { Execution } from '../../pipeline/execution.ts';
import type { Flow } from '../../pipeline/flow.ts';
import type { Column } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import { nodesOf } from '../../plan/walk.ts';
import { materialize, reread } from '../materialize/plan.ts';

/**
 * `rewrite` is given a node that stands for `input`, and may read it any number of times. If it gives a plan, this gives
 * the function that runs it and takes over the input.
 */
export function replan(
  run: Execution,
  owner: Plan,
  input: Flow,
  columns: readonly Column[],
  rewrite: (input: Plan) => Plan | undefined,
): ((demand: Demand) => Promise<Flow>) | undefined {
  const leaf: Plan = { kind: 'values', columns, rows: [] };
  const plan = rewrite(leaf);
  if (!plan) return undefined;
  return async (demand) => {
    const isReadOnce = nodesOf(plan).filter((node) => node === leaf).length === 1;
    const rows = isReadOnce ? undefined : await materialize(run, owner, input, columns);
    const reads = columns.map((column) => ({ column, source: column }));
    run.provided.set(leaf, () => (rows ? reread(rows, reads) : input));
    const flow = await run.flow(plan, { reads: demand.reads, runtimeFilters: [] });
    rows?.buffer.release();
    return flow;
  };
}
