import { newCte } from '../../plan/cte.ts';
import { inputsOf, mapInputs, outputOf, type Plan } from '../../plan/plan.ts';
import { copy, signature } from '../../plan/rename.ts';
import { nodesOf } from '../../plan/walk.ts';
import { isRepeatable } from './inline.ts';

/**
 * Makes one CTE of the definitions, and of the aggregates, that are the same up to names.
 *
 *   Join                               Cache shared
 *     Aggregate [sum(x)] by k (t)  =>    Aggregate [sum(x)] by k (t)
 *     Aggregate [sum(x)] by k (t)        Join (Read shared) (Read shared)
 */
export function mergeDuplicates(plan: Plan): Plan {
  const candidates = [...new Set(candidatesOf(plan))];
  if (candidates.length < 2) return plan;
  let merged = plan;
  const gone = new Set<Plan>();
  // Outermost first. Signatures are long, so only plans of one shape get them.
  for (const alike of repeated(candidates, shapeOf)) {
    for (const group of repeated(
      alike.filter((node) => !gone.has(node) && isShareable(node)),
      signature,
    )) {
      const present = new Set(nodesOf(merged));
      const copies = group.filter((node) => present.has(node));
      if (copies.length < 2) continue;
      for (const node of copies.flatMap((each) => nodesOf(each))) gone.add(node);
      merged = share(merged, copies);
    }
  }
  return merged;
}

function candidatesOf(plan: Plan): Plan[] {
  if (plan.kind === 'with' && plan.materialized === false) return candidatesOf(plan.input);
  const own = plan.kind === 'aggregate' ? [plan] : plan.kind === 'with' ? [plan.definition] : [];
  return [...own, ...inputsOf(plan).flatMap(candidatesOf)];
}

function shapeOf(plan: Plan): string {
  return nodesOf(plan)
    .map((node) => (node.kind === 'scan' ? node.table : node.kind))
    .join();
}

function isShareable(plan: Plan): boolean {
  const nodes = nodesOf(plan);
  return isRepeatable(nodes) && !nodes.some((node) => node.kind === 'scan' && node.within);
}

/** The groups of several plans that have one key. */
function repeated(plans: readonly Plan[], keyOf: (plan: Plan) => string): Plan[][] {
  const groups = new Map<string, Plan[]>();
  for (const plan of plans) {
    const key = keyOf(plan);
    groups.set(key, [...(groups.get(key) ?? []), plan]);
  }
  return [...groups.values()].filter((group) => group.length > 1);
}

/** The CTE goes just above all of the copies, which is inside any CTE that they read. */
function share(plan: Plan, copies: readonly Plan[]): Plan {
  const countIn = (node: Plan): number => nodesOf(node).filter((each) => copies.includes(each)).length;
  const total = countIn(plan);
  const holder = inputsOf(plan).find((input) => countIn(input) === total);
  if (holder) return mapInputs(plan, (input) => (input === holder ? share(input, copies) : input));

  const cte = newCte('shared');
  const definition = copy(copies[0]).plan;
  const sources = outputOf(definition);
  const replace = (node: Plan): Plan =>
    copies.includes(node)
      ? { kind: 'cteScan', cte, columns: outputOf(node).map((column, index) => ({ column, source: sources[index] })) }
      : mapInputs(node, replace);
  return { kind: 'with', cte, definition, input: replace(plan) };
}
