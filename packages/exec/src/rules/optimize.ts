import { inputsOf, type Plan, withInputs } from '../plan/plan.ts';
import { DEFAULT_SETTINGS, type Settings } from '../plan/settings.ts';
import type { Statistics } from '../query/statistics.ts';
import { chooseOrdinals, type OrdinalChooser } from './choose-ordinals.ts';
import { countRows } from './count-rows.ts';
import { fuseTopN } from './fuse-top-n.ts';
import { lowerAggregate } from './lower-aggregates.ts';
import { pruneColumns } from './prune-columns.ts';
import { pushFilter } from './push-filters.ts';
import { simplifyExpressions } from './simplify-expressions.ts';
import { splitDistinct } from './split-distinct.ts';
import { useTermCounts } from './use-term-counts.ts';

type Rule = (plan: Plan, statistics: Statistics) => Plan;

/** In order. Each runs over the whole plan, from its leaves up. */
const RULES: readonly Rule[] = [
  simplifyExpressions,
  pushFilter,
  fuseTopN,
  lowerAggregate,
  countRows,
  splitDistinct,
  useTermCounts,
];

function rewrite(plan: Plan, rule: Rule, statistics: Statistics): Plan {
  return rule(
    withInputs(
      plan,
      inputsOf(plan).map((input) => rewrite(input, rule, statistics)),
    ),
    statistics,
  );
}

/** The same rows and columns, for less work. It may run the plan's filters, to count their matches. */
export function optimize(plan: Plan, chooser: OrdinalChooser, _settings: Settings = DEFAULT_SETTINGS): Promise<Plan> {
  return chooseOrdinals(
    RULES.reduce((current, rule) => rewrite(current, rule, chooser.statistics), pruneColumns(plan)),
    chooser,
  );
}
