/** Every rule of the optimizer, in the order of running. docs/optimizer.md says what they are for. */

import type { Column } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import type { Settings } from '../plan/settings.ts';
import { mapFilteredScans, rewrite } from '../plan/walk.ts';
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
import { gatherRows } from './rules/gather-rows.ts';
import { splitDistinct } from './rules/group-by-value.ts';
import { limitWindows } from './rules/limit-windows.ts';
import { lowerAggregate } from './rules/lower-aggregates.ts';
import { mergeProjections } from './rules/merge-projections.ts';
import { pruneColumns } from './rules/prune-columns.ts';
import { pushFilters } from './rules/push-filters.ts';
import { readJsonPaths } from './rules/read-json-paths.ts';
import { simplifyExpressions } from './rules/simplify-expressions.ts';
import { simplifyOuterJoins } from './rules/simplify-outer-joins.ts';
import { unwrapColumns } from './rules/unwrap-columns.ts';
import { useComparisonKeys } from './rules/use-comparison-keys.ts';
import { useFooters } from './rules/use-footers.ts';
import { useTermCounts } from './rules/use-term-counts.ts';
import type { Statistics, StatisticsProvider } from './statistics.ts';

export interface PureContext {
  readonly settings: Settings;
  /** The columns that the plan must emit. */
  readonly output: readonly Column[];
}

export interface AdaptiveContext extends PureContext {
  readonly provider: StatisticsProvider;
}

export interface Pass<Context, Result = Plan> {
  readonly name: string;
  /** Present if only plans with joins, or only those without, need it. */
  readonly joins?: boolean;
  /** Present if it changes only plans that have a node of this kind. */
  readonly needs?: Plan['kind'];
  readonly apply: (plan: Plan, context: Context) => Result;
}

type AdaptivePass = Pass<AdaptiveContext, Plan | Promise<Plan>>;

/** Applies a rule to each node, from the leaves up. */
const everywhere =
  (rule: (node: Plan) => Plan) =>
  (plan: Plan): Plan =>
    rewrite(plan, rule);

const withStatistics =
  (rule: (node: Plan, statistics: Statistics) => Plan) =>
  (plan: Plan, { provider }: AdaptiveContext): Plan =>
    rewrite(plan, (node) => rule(node, provider.statistics));

const DECORRELATE: Pass<PureContext> = { name: 'decorrelate', apply: (plan) => decorrelate(plan) };
const PRUNE: Pass<PureContext> = { name: 'pruneColumns', apply: (plan, { output }) => pruneColumns(plan, output) };
const SIMPLIFY: Pass<PureContext> = { name: 'simplifyExpressions', apply: everywhere(simplifyExpressions) };
const PUSH_FILTERS: Pass<PureContext> = { name: 'pushFilters', apply: (plan) => pushFilters(plan) };
const MERGE_PROJECTIONS: Pass<PureContext> = { name: 'mergeProjections', apply: everywhere(mergeProjections) };
const USE_COMPARISON_KEYS: Pass<PureContext> = { name: 'useComparisonKeys', apply: everywhere(useComparisonKeys) };

/** What a plan gets before another engine optimizes it: its subqueries are joins, and its constants are worked out. */
export const FOR_ANOTHER_ENGINE = [
  DECORRELATE,
  USE_COMPARISON_KEYS,
  PRUNE,
  SIMPLIFY,
  PUSH_FILTERS,
  PRUNE,
  MERGE_PROJECTIONS,
];

/**
 * These look at no data, so their result holds for as long as the tables keep their columns, and they leave parameters
 * in place. Filters are pushed into joins later, once the bounds of their keys are known.
 */
export const PURE: readonly Pass<PureContext>[] = [
  DECORRELATE,
  USE_COMPARISON_KEYS,
  { name: 'mergeDuplicates', apply: (plan, { settings }) => (settings.cteCache ? mergeDuplicates(plan) : plan) },
  PRUNE,
  SIMPLIFY,
  {
    name: 'inlineCte',
    needs: 'with',
    apply: (plan, { settings }) => rewrite(plan, (node) => inlineCte(node, settings)),
  },
  { name: 'simplifyOuterJoins', joins: true, apply: (plan) => simplifyOuterJoins(plan) },
  { ...PUSH_FILTERS, joins: false },
  { ...PRUNE, joins: false },
];

/** These read footers, and run filters to count their matches, but raise no error of the data. */
export const ADAPTIVE: readonly AdaptivePass[] = [
  {
    name: 'readJsonPaths',
    needs: 'scan',
    apply(plan, context) {
      const read = withStatistics(readJsonPaths)(plan, context);
      return read === plan ? plan : SIMPLIFY.apply(PRUNE.apply(read, context), context);
    },
  },
  { name: 'boundJoinKeys', joins: true, apply: (plan, { provider }) => boundJoinKeys(plan, provider.statistics) },
  { ...PUSH_FILTERS, joins: true },
  { ...PRUNE, joins: true },
  { name: 'unwrapColumns', needs: 'scan', apply: withStatistics(unwrapColumns) },
  {
    name: 'useIndexes',
    needs: 'scan',
    apply: (plan, { provider }) => mapFilteredScans(plan, (scan) => provider.useIndexes(scan)),
  },
  { name: 'gatherRows', joins: false, apply: withStatistics(gatherRows) },
  { name: 'countMatches', joins: true, apply: (plan, { provider }) => countMatches(plan, provider) },
  {
    name: 'orderJoins',
    joins: true,
    apply: (plan, { provider, settings }) => orderJoins(plan, provider.statistics, settings),
  },
  { name: 'findJoinKeys', joins: true, apply: everywhere(findJoinKeys) },
  { ...PRUNE, joins: true },
  { ...MERGE_PROJECTIONS, joins: true },
  { name: 'dropTruePredicates', needs: 'scan', apply: withStatistics(dropTruePredicates) },
  { name: 'fuseTopN', needs: 'limit', apply: everywhere(fuseTopN) },
  { name: 'limitWindows', needs: 'window', apply: everywhere(limitWindows) },
  { name: 'lowerAggregate', needs: 'aggregate', apply: everywhere(lowerAggregate) },
  { name: 'countRows', needs: 'aggregate', apply: withStatistics(countRows) },
  { name: 'useFooters', needs: 'aggregate', apply: withStatistics(useFooters) },
  { name: 'splitDistinct', needs: 'aggregate', apply: withStatistics(splitDistinct) },
  { name: 'useTermCounts', needs: 'aggregate', apply: withStatistics(useTermCounts) },
  { name: 'boundTopN', needs: 'topN', apply: (plan, { provider }) => boundTopN(plan, provider) },
  { name: 'chooseOrdinals', needs: 'aggregate', apply: (plan, { provider }) => chooseOrdinals(plan, provider) },
];
