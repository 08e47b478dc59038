import { inlineCte } from '../cte/inline.ts';
import { mergeDuplicates } from '../cte/merge-duplicates.ts';
import { orderJoins } from '../join-order/order-joins.ts';
import { outputOf, type Plan } from '../plan/plan.ts';
import { DEFAULT_SETTINGS, type Settings } from '../plan/settings.ts';
import { nodesOf, rewrite } from '../plan/walk.ts';
import { chooseOrdinals, type OrdinalChooser } from './choose-ordinals.ts';
import { countRows } from './count-rows.ts';
import { decorrelate } from './decorrelate/subqueries.ts';
import { findJoinKeys } from './find-join-keys.ts';
import { fuseTopN } from './fuse-top-n.ts';
import { lowerAggregate } from './lower-aggregates.ts';
import { mergeProjections } from './merge-projections.ts';
import { pruneColumns } from './prune-columns.ts';
import { pushFilters } from './push-filters.ts';
import { simplifyExpressions } from './simplify-expressions.ts';
import { simplifyOuterJoins } from './simplify-outer-joins.ts';
import { splitDistinct } from './split-distinct.ts';
import { useTermCounts } from './use-term-counts.ts';

type Pass = (plan: Plan) => Plan;

const everywhere =
  (rule: Pass): Pass =>
  (plan) =>
    rewrite(plan, rule);

/** Spares a plan of one table the passes that could do nothing for it. */
const ifJoined =
  (...passes: Pass[]): Pass =>
  (plan) =>
    nodesOf(plan).some(({ kind }) => kind === 'join') ? run(passes, plan) : plan;

const run = (passes: readonly Pass[], plan: Plan): Plan => passes.reduce((current, pass) => pass(current), plan);

/**
 * The same rows for less work, with the plan's columns among its own. It may run the plan's filters, to count their
 * matches. docs/optimizer.md walks through the passes.
 */
export function optimize(plan: Plan, chooser: OrdinalChooser, settings: Settings = DEFAULT_SETTINGS): Promise<Plan> {
  const { statistics } = chooser;
  const output = outputOf(plan);
  const prune: Pass = (current) => pruneColumns(current, output);
  const passes: Pass[] = [
    decorrelate,
    ...(settings.cteCache ? [mergeDuplicates] : []),
    prune,
    everywhere(simplifyExpressions),
    everywhere((node) => inlineCte(node, settings)),
    ifJoined(simplifyOuterJoins),
    pushFilters,
    prune,
    ifJoined(
      (current) => orderJoins(current, statistics, settings.joinOrder),
      everywhere(findJoinKeys),
      prune,
      everywhere(mergeProjections),
    ),
    everywhere(fuseTopN),
    everywhere(lowerAggregate),
    everywhere((node) => countRows(node, statistics)),
    everywhere(splitDistinct),
    everywhere((node) => useTermCounts(node, statistics)),
  ];
  return chooseOrdinals(run(passes, plan), chooser);
}
