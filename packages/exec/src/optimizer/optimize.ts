import { type Column, type Constant, type Expression, mapArgs } from '../plan/expression.ts';
import { outputOf, type Plan, passOn } from '../plan/plan.ts';
import { DEFAULT_SETTINGS, type Settings } from '../plan/settings.ts';
import { mapExpressions, mapFilteredScans, nodesOf, rewrite } from '../plan/walk.ts';
import { inlineCte } from './cte/inline.ts';
import { mergeDuplicates } from './cte/merge-duplicates.ts';
import { countMatches } from './join-order/count-matches.ts';
import { orderJoins } from './join-order/order-joins.ts';
import { boundJoinKeys } from './rules/bound-join-keys.ts';
import { boundTopN } from './rules/bound-top-n.ts';
import { chooseOrdinals } from './rules/choose-ordinals.ts';
import { countRows } from './rules/count-rows.ts';
import { decorrelate } from './rules/decorrelate/subqueries.ts';
import { dropTruePredicates } from './rules/drop-true-predicates.ts';
import { findJoinKeys } from './rules/find-join-keys.ts';
import { fuseTopN } from './rules/fuse-top-n.ts';
import { splitDistinct } from './rules/group-by-value.ts';
import { limitWindows } from './rules/limit-windows.ts';
import { lowerAggregate } from './rules/lower-aggregates.ts';
import { mergeProjections } from './rules/merge-projections.ts';
import { pruneColumns } from './rules/prune-columns.ts';
import { pushFilters } from './rules/push-filters.ts';
import { readJsonPaths } from './rules/read-json-paths.ts';
import { simplify } from './rules/simplify.ts';
import { simplifyExpressions } from './rules/simplify-expressions.ts';
import { simplifyOuterJoins } from './rules/simplify-outer-joins.ts';
import { useComparisonKeys } from './rules/use-comparison-keys.ts';
import { useFooters } from './rules/use-footers.ts';
import { useTermCounts } from './rules/use-term-counts.ts';
import type { StatisticsProvider } from './statistics.ts';

export interface PreparedPlan {
  readonly plan: Plan;
  /** Those of the plan as it was written. */
  readonly output: readonly Column[];
}

const prepared = new WeakMap<Plan, PreparedPlan>();

type Pass = (plan: Plan) => Plan;

const everywhere =
  (rule: Pass): Pass =>
  (plan) =>
    rewrite(plan, rule);

const run = (passes: readonly Pass[], plan: Plan): Plan => passes.reduce((current, pass) => pass(current), plan);

/** The plan for another engine to optimize: its subqueries are joins, and its constants are worked out here. */
export function unnested(written: Plan): Plan {
  const prune: Pass = (plan) => pruneColumns(plan, outputOf(written));
  return run(
    [decorrelate, prune, everywhere(simplifyExpressions), pushFilters, prune, everywhere(mergeProjections)],
    written,
  );
}

const hasJoins = (plan: Plan): boolean => nodesOf(plan).some(({ kind }) => kind === 'join');

/**
 * The pure phase. It looks at no data, so its result holds for as long as the tables keep their columns, and it leaves
 * parameters in place. Filters are pushed into joins later, once the bounds of their keys are known.
 */
export function prepare(written: Plan, settings: Settings): PreparedPlan {
  const output = outputOf(written);
  const prune: Pass = (plan) => pruneColumns(plan, output);
  const simplifying: Pass[] = [
    decorrelate,
    everywhere(useComparisonKeys),
    ...(settings.cteCache ? [mergeDuplicates] : []),
    prune,
    everywhere(simplifyExpressions),
    everywhere((node) => inlineCte(node, settings)),
  ];
  const simple = run(simplifying, written);
  return { plan: run(hasJoins(simple) ? [simplifyOuterJoins] : [pushFilters, prune], simple), output };
}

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
  const { plan, output } = prepared.get(written) ?? prepare(written, settings);
  return adapt({ plan: await betweenPhases(plan), output }, provider, settings);
}

/** The adaptive phase. It reads footers, and runs filters to count their matches, but raises no error of the data. */
async function adapt(
  { plan: pure, output }: PreparedPlan,
  provider: StatisticsProvider,
  settings: Settings,
): Promise<Plan> {
  const { statistics } = provider;
  const prune: Pass = (plan) => pruneColumns(plan, output);
  const beforeCounting: Pass[] = [(plan) => boundJoinKeys(plan, statistics), pushFilters, prune];
  const ordering: Pass[] = [
    (plan) => orderJoins(plan, statistics, settings),
    everywhere(findJoinKeys),
    prune,
    everywhere(mergeProjections),
  ];
  const lowering: Pass[] = [
    everywhere((node) => dropTruePredicates(node, statistics)),
    everywhere(fuseTopN),
    everywhere(limitWindows),
    everywhere(lowerAggregate),
    everywhere((node) => countRows(node, statistics)),
    everywhere((node) => useFooters(node, statistics)),
    everywhere(splitDistinct),
    everywhere((node) => useTermCounts(node, statistics)),
  ];

  const withPaths = rewrite(pure, (node) => readJsonPaths(node, statistics));
  const simple = withPaths === pure ? pure : run([prune, everywhere(simplifyExpressions)], withPaths);
  const isJoined = hasJoins(simple);
  const pushed = await mapFilteredScans(isJoined ? run(beforeCounting, simple) : simple, (scan) =>
    provider.useIndexes(scan),
  );
  const placed = isJoined ? run(ordering, await countMatches(pushed, provider)) : pushed;
  return chooseOrdinals(await boundTopN(run(lowering, placed), provider), provider);
}
