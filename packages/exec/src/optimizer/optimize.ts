import { type Column, type Constant, type Expression, mapArgs } from '../plan/expression.ts';
import { outputOf, type Plan, passOn } from '../plan/plan.ts';
import { DEFAULT_SETTINGS, type Settings } from '../plan/settings.ts';
import { mapExpressions, nodesOf, rewrite } from '../plan/walk.ts';
import { ADAPTIVE, FOR_ANOTHER_ENGINE, type Pass, PURE, type PureContext } from './passes.ts';
import { simplify } from './rules/simplify.ts';
import type { StatisticsProvider } from './statistics.ts';

export interface PreparedPlan {
  readonly plan: Plan;
  /** Those of the plan as it was written. */
  readonly output: readonly Column[];
}

const prepared = new WeakMap<Plan, PreparedPlan>();

const kindsOf = (plan: Plan): Plan['kind'][] => nodesOf(plan).map(({ kind }) => kind);

const isDue = ({ joins, needs }: Pass<never, unknown>, kinds: readonly Plan['kind'][], hasJoins: boolean): boolean =>
  (joins ?? hasJoins) === hasJoins && (!needs || kinds.includes(needs));

function runPure(passes: readonly Pass<PureContext>[], written: Plan, settings: Settings): PreparedPlan {
  const context = { settings, output: outputOf(written) };
  // A subquery's nodes are among the plan's only after the first pass.
  const plan = passes.reduce((current, pass) => {
    const kinds = kindsOf(current);
    return isDue(pass, kinds, kinds.includes('join')) ? pass.apply(current, context) : current;
  }, written);
  return { plan, output: context.output };
}

/** The plan for another engine to optimize. */
export const unnested = (written: Plan): Plan => runPure(FOR_ANOTHER_ENGINE, written, DEFAULT_SETTINGS).plan;

/** The pure phase, which a prepared statement keeps. */
export const prepare = (written: Plan, settings: Settings): PreparedPlan => runPure(PURE, written, settings);

/** A plan to run, with the columns of the one that was prepared. `optimize` starts it at the adaptive phase. */
export function withParameters({ plan, output }: PreparedPlan, values: readonly Constant[]): Plan {
  const fill = (node: Expression): Expression => {
    if (node.kind === 'parameter') return values[node.index];
    const filled = mapArgs(node, fill);
    if (filled.kind !== 'call' || !filled.lambda) return filled;
    return { ...filled, lambda: { ...filled.lambda, body: fill(filled.lambda.body) } };
  };
  const simplified = (expression: Expression): Expression => {
    const filled = fill(expression);
    return filled === expression ? expression : simplify(filled);
  };
  const input = values.length > 0 ? rewrite(plan, (node) => mapExpressions(node, simplified)) : plan;
  const runnable: Plan = { kind: 'project', input, assignments: passOn(output) };
  prepared.set(runnable, { plan: input, output });
  return runnable;
}

/** The same rows for less work, with the plan's columns among its own. docs/optimizer.md walks through the passes. */
export async function optimize(
  written: Plan,
  provider: StatisticsProvider,
  settings = DEFAULT_SETTINGS,
  betweenPhases = async (plan: Plan): Promise<Plan> => plan,
): Promise<Plan> {
  const { plan: pure, output } = prepared.get(written) ?? prepare(written, settings);
  const context = { settings, output, provider };
  let plan = await betweenPhases(pure);
  let kinds = kindsOf(plan);
  const hasJoins = kinds.includes('join');
  for (const pass of ADAPTIVE) {
    if (!isDue(pass, kinds, hasJoins)) continue;
    const applied = pass.apply(plan, context);
    const next = applied instanceof Promise ? await applied : applied;
    if (next !== plan) [plan, kinds] = [next, kindsOf(next)];
  }
  return plan;
}
