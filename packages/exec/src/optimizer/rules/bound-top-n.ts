import { compareScalars } from '@ordinaldb/columns';
import { isVolatile } from '../../expression/properties.ts';
import { rowSet } from '../../operators/scan/block-rows.ts';
import { and, compare, conjunctsOf, constant, isNull, or } from '../../plan/expression.ts';
import { originOf } from '../../plan/origin.ts';
import { inputsOf, type Plan, type Scan, type TopN, withInputs } from '../../plan/plan.ts';
import { withScan } from '../../plan/walk.ts';
import type { StatisticsProvider } from '../statistics.ts';

/** Fewer blocks are read sooner than they are weighed. */
const MANY_BLOCKS = 8;

/**
 * If the blocks with the best bounds hold enough matches, no row beyond their bounds can win, and other blocks are skipped.
 *
 *   TopN 10 by time DESC    =>    TopN 10 by time DESC
 *     Scan logs                     Scan logs where time >= '2024-03-30 21:38:00'
 */
export async function boundTopN(node: Plan, provider: StatisticsProvider): Promise<Plan> {
  const inputs: Plan[] = [];
  for (const input of inputsOf(node)) inputs.push(await boundTopN(input, provider));
  const plan = withInputs(node, inputs);
  if (plan.kind !== 'topN' || plan.partition.length > 0 || plan.totals?.length || plan.keys.length === 0) return plan;
  const beneath = (above: Plan): Plan => (above.kind === 'project' ? beneath(above.input) : above);
  const origin = beneath(plan.input).kind === 'scan' && originOf(plan.input, plan.keys[0].column);
  const scan = origin && (await bounded(plan, origin.scan, origin.source, provider));
  return scan ? withScan(plan, scan) : plan;
}

async function bounded(
  { keys, count }: TopN,
  scan: Scan,
  source: number,
  provider: StatisticsProvider,
): Promise<Scan | undefined> {
  const { statistics } = provider;
  const [{ descending, nullsFirst }] = keys;
  const { column } = scan.columns.find((each) => each.source === source) as Scan['columns'][number];
  const blocks = statistics.candidateBlocks(scan);
  const tests = conjunctsOf(scan.filter);
  if (blocks.length < MANY_BLOCKS || column.type.kind === 'list' || tests.some(isVolatile)) return undefined;
  const ranked = blocks
    .flatMap((block) => {
      const worst = statistics.blockFooter(scan.table, source, block)[descending ? 'min' : 'max'];
      return worst === undefined ? [] : { block, worst };
    })
    .sort((a, b) => compareScalars(a.worst, b.worst) * (descending ? -1 : 1));

  for (let taken = 1; taken <= ranked.length / 4; taken *= 4) {
    const bound = compare(column, descending ? '>=' : '<=', constant(ranked[taken - 1].worst, column.type));
    const narrowed = { ...scan, filter: and([nullsFirst ? or([bound, isNull(column)]) : bound, ...tests]) };
    if (statistics.candidateBlocks(narrowed).length > blocks.length / 2) return undefined;
    const best = new Set(ranked.slice(0, taken).map(({ block }) => block));
    const some = blocks.filter((block) => best.has(block));
    const within = rowSet(statistics.rowsIn(scan.table, some), some);
    if (((await provider.tryMatch({ ...narrowed, within }))?.rowCount ?? 0) >= count) return narrowed;
  }
  return undefined;
}
