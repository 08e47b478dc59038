import { followsInput, isCollected } from '../../functions/aggregate/catalog.ts';
import { inTwoSteps } from '../../functions/aggregate/partial.ts';
import { conjunctsOf } from '../../plan/expression.ts';
import { type Origin, originOf } from '../../plan/origin.ts';
import {
  type Aggregate,
  inputsOf,
  type OrdinalStrategy,
  type Plan,
  passOn,
  type Scan,
  withInputs,
} from '../../plan/plan.ts';
import { withScan } from '../../plan/walk.ts';
import type { StatisticsProvider } from '../statistics.ts';

/** Merging one touched term costs about as much as passing over this many terms of a dense array. */
const TERMS_PER_MATCH = 64;
/** For so few terms, global ordinals cost less than counting the matches would. */
const FEW_TERMS = 4096;

/**
 * Filter first: the number of rows that really match decides how each aggregate turns its text keys into integers.
 * Where those integers come from several dictionaries, of segments or of shards, a second aggregate merges by term.
 *
 *   Aggregate [count(*)] by user         Aggregate [tally(n)] by user
 *     Scan events where id < 100    =>     Aggregate [count(*) AS n] by user on segment ordinals
 *                                            Scan events, 100 matching rows
 */
export async function chooseOrdinals(node: Plan, provider: StatisticsProvider): Promise<Plan> {
  const inputs: Plan[] = [];
  for (const input of inputsOf(node)) inputs.push(await chooseOrdinals(input, provider));
  let plan = withInputs(node, inputs);
  if (plan.kind !== 'aggregate') return plan;

  const { statistics } = provider;
  const { input } = plan;
  const origins = plan.keys
    .flatMap(({ value }) => originOf(input, value) ?? [])
    .filter((origin) => statistics.isOrdinal(origin));
  if (origins.length === 0) return { ...plan, strategy: undefined };
  const { scan } = origins[0];
  const termsOf = ({ source }: Origin): number => statistics.column(scan.table, source).segmentTerms;
  const large = origins.filter((origin) => termsOf(origin) > FEW_TERMS);

  let strategy: OrdinalStrategy = plan.strategy ?? 'global';
  if (!plan.strategy && large.length > 0 && !scan.weight) {
    const open = large.filter(
      (origin) => !isListed(origin, termsOf(origin) / TERMS_PER_MATCH / statistics.partCount(scan.table, 'segment')),
    );
    const within = open.length > 0 ? await provider.tryMatch(scan) : undefined;
    if (within) plan = withScan(plan, { ...scan, filter: undefined, within }) as Aggregate;
    if (!within || within.rowCount * TERMS_PER_MATCH < Math.max(...open.map(termsOf))) strategy = 'segment';
  }
  const grouping: Aggregate = { ...plan, strategy };
  if (statistics.partCount(scan.table, strategy) <= 1) return grouping;
  // These would copy all their values twice, or see them out of order, so they group by the terms themselves.
  if (plan.calls.some((call) => isCollected(call) || followsInput(call))) return { ...plan, strategy: undefined };
  const { partial, final } = inTwoSteps(plan.calls);
  const keys = passOn(plan.keys.map(({ column }) => column));
  return { kind: 'aggregate', input: { ...grouping, calls: partial }, keys, calls: final };
}

/** Whether the scan's filter names the column's few possible values, however many rows have them. */
function isListed({ scan, source }: Origin, few: number): boolean {
  const { id } = (scan.columns.find((candidate) => candidate.source === source) as Scan['columns'][number]).column;
  return conjunctsOf(scan.filter).some((test) => {
    const [tested, other] = test.args;
    if (tested?.kind !== 'column' || tested.id !== id) return false;
    return test.kind === 'in'
      ? test.values.length <= few
      : test.kind === 'compare' && test.operator === '=' && other.kind === 'constant';
  });
}
