import { isVolatile } from '../../expression/properties.ts';
import type { CteScan, With } from '../../plan/cte.ts';
import type { Plan } from '../../plan/plan.ts';
import { copy } from '../../plan/rename.ts';
import type { Settings } from '../../plan/settings.ts';
import { nodesOf, readsOf, rewrite } from '../../plan/walk.ts';

/** Each CTE of a chain can double the plan, so past this many copied nodes one is cached whatever is asked. */
const MAX_COPIED_NODES = 2000;

/** Running these again costs no more than reading a cache, and lets each reader's filters reach the scan. */
const CHEAP: ReadonlySet<Plan['kind']> = new Set(['scan', 'values', 'cteScan', 'filter', 'project', 'union']);

export const isRepeatable = (nodes: readonly Plan[]): boolean => !nodes.some((node) => readsOf(node).some(isVolatile));

/**
 * Puts a definition in place of its readers, unless it is worth caching or must be computed once.
 *
 *   Cache late                          Project ...
 *     Scan flights where delay > 60  =>   Scan flights where delay > 60
 *     Read late
 */
export function inlineCte(plan: Plan, { cteCache }: Settings): Plan {
  if (plan.kind !== 'with') return plan;
  const isReader = (node: Plan): node is CteScan => node.kind === 'cteScan' && node.cte.id === plan.cte.id;
  const nodes = nodesOf(plan.input);
  const readerCount = nodes.filter(isReader).length;
  if (readerCount === 0) return plan.input;
  const isReadOnce =
    readerCount === 1 && !nodes.some((node) => node.kind === 'recursive' && nodesOf(node.step).some(isReader));
  if (plan.materialized || (!isReadOnce && !mayRepeat(plan, readerCount, cteCache))) return plan;

  return rewrite(plan.input, (node) => {
    if (!isReader(node)) return node;
    const { plan: input, renamed } = copy(plan.definition);
    return {
      kind: 'project',
      input,
      assignments: node.columns.map(({ column, source }) => ({ column, value: renamed(source) })),
    };
  });
}

function mayRepeat({ definition, materialized }: With, readerCount: number, mayCache: boolean): boolean {
  const nodes = nodesOf(definition);
  if (!isRepeatable(nodes) || nodes.length * readerCount > MAX_COPIED_NODES) return false;
  return !mayCache || materialized === false || nodes.every(({ kind }) => CHEAP.has(kind));
}
