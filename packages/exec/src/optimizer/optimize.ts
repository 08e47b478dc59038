import { outputOf, type Plan } from '../plan/plan.ts';
import { DEFAULT_SETTINGS, type Settings } from '../plan/settings.ts';
import { mapFilteredScans, nodesOf, rewrite } from '../plan/walk.ts';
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
import { lowerAggregate } from './rules/lower-aggregates.ts';
import { mergeProjections } from './rules/merge-projections.ts';
import { pruneColumns } from './rules/prune-columns.ts';
import { pushFilters } from './rules/push-filters.ts';
import { simplifyExpressions } from './rules/simplify-expressions.ts';
import { simplifyOuterJoins } from './rules/simplify-outer-joins.ts';
import { useFooters } from './rules/use-footers.ts';
import { useTermCounts } from './rules/use-term-counts.ts';
import type { StatisticsProvider } from './statistics.ts';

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

/**
 * The same rows for less work, with the plan's columns among its own. It may run the plan's filters, to count their
 * matches. docs/optimizer.md walks through the passes.
 */
export async function optimize(
  written: Plan,
  provider: StatisticsProvider,
  settings: Settings = DEFAULT_SETTINGS,
): Promise<Plan> {
  const { statistics } = provider;
  const output = outputOf(written);
  const prune: Pass = (plan) => pruneColumns(plan, output);
  const simplifying: Pass[] = [
    decorrelate,
    ...(settings.cteCache ? [mergeDuplicates] : []),
    prune,
    everywhere(simplifyExpressions),
    everywhere((node) => inlineCte(node, settings)),
  ];
  const beforeCounting: Pass[] = [simplifyOuterJoins, (plan) => boundJoinKeys(plan, statistics), pushFilters, prune];
  const ordering: Pass[] = [
    (plan) => orderJoins(plan, statistics, settings.joinOrder),
    everywhere(findJoinKeys),
    prune,
    everywhere(mergeProjections),
  ];
  const lowering: Pass[] = [
    everywhere((node) => dropTruePredicates(node, statistics)),
    everywhere(fuseTopN),
    everywhere(lowerAggregate),
    everywhere((node) => countRows(node, statistics)),
    everywhere((node) => useFooters(node, statistics)),
    everywhere(splitDistinct),
    everywhere((node) => useTermCounts(node, statistics)),
  ];

  const simple = run(simplifying, written);
  const hasJoins = nodesOf(simple).some(({ kind }) => kind === 'join');
  const pushed = await mapFilteredScans(run(hasJoins ? beforeCounting : [pushFilters, prune], simple), (scan) =>
    provider.usePostings(scan),
  );
  const placed = hasJoins ? run(ordering, await countMatches(pushed, provider)) : pushed;
  return chooseOrdinals(await boundTopN(run(lowering, placed), provider), provider);
}
