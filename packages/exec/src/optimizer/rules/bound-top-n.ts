import { compareScalars, isTimestamp, type Scalar } from '@ordinaldb/columns';
import { isVolatile } from '../../expression/properties.ts';
import { rowSet } from '../../operators/scan/block-rows.ts';
import {
  and,
  type Column,
  compare,
  conjunctsOf,
  constant,
  type Expression,
  isNull,
  or,
} from '../../plan/expression.ts';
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
  const key = storedKey(plan.input, plan.keys[0].column);
  const scan = key && (await bounded(plan, key, provider));
  return scan ? withScan(plan, scan) : plan;
}

/** A column of a scan. A search sorts timestamps by their milliseconds, which keeps their order but makes ties. */
interface StoredKey {
  readonly scan: Scan;
  readonly column: Column;
  readonly source: number;
  readonly isInMillis?: boolean;
  /** Whether the key has another value in place of NULL. */
  readonly isCoalesced?: boolean;
}

function storedKey(plan: Plan, value: Expression | undefined): StoredKey | undefined {
  if (value?.kind === 'call' && value.name === 'date_trunc') {
    const [unit, time] = value.args;
    const isOfMillis = unit.kind === 'constant' && unit.value === 'millisecond' && isTimestamp(time.type);
    const key = isOfMillis && storedKey(plan, time);
    return key ? { ...key, isInMillis: true } : undefined;
  }
  if (value?.kind === 'case') {
    const [test, , otherwise, more] = value.args;
    const isOrElse =
      !more &&
      test.kind === 'isNull' &&
      otherwise?.kind === 'column' &&
      test.args[0].kind === 'column' &&
      test.args[0].id === otherwise.id;
    const key: StoredKey | undefined = isOrElse ? storedKey(plan, otherwise) : undefined;
    return key ? { ...key, isCoalesced: true } : undefined;
  }
  if (value?.kind !== 'column') return undefined;
  const isIt = ({ column }: { column: Column }): boolean => column.id === value.id;
  if (plan.kind === 'project') return storedKey(plan.input, plan.assignments.find(isIt)?.value);
  const read = plan.kind === 'scan' && plan.columns.find(isIt);
  return read ? { ...read, scan: plan as Scan } : undefined;
}

/** The furthest timestamp that may tie with one. The ends of time have no neighbours. */
function furthestTie(micros: bigint, descending: boolean): bigint {
  const furthest = micros + (descending ? -999n : 999n);
  return BigInt.asIntN(64, furthest) === furthest ? furthest : micros;
}

async function bounded(
  { keys, count }: TopN,
  { scan, column, source, isInMillis, isCoalesced }: StoredKey,
  provider: StatisticsProvider,
): Promise<Scan | undefined> {
  const { statistics } = provider;
  const [{ descending, nullsFirst }] = keys;
  // A NULL that has become a value could rank anywhere, so it could not be counted among the best.
  if (isCoalesced && statistics.column(scan.table, source).mayBeNull) return undefined;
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
    const { worst } = ranked[taken - 1];
    const upTo = (edge: Scalar): Scan => {
      const bound = compare(column, descending ? '>=' : '<=', constant(edge, column.type));
      return { ...scan, filter: and([nullsFirst ? or([bound, isNull(column)]) : bound, ...tests]) };
    };
    const narrowed = upTo(isInMillis ? furthestTie(worst as bigint, descending) : worst);
    if (statistics.candidateBlocks(narrowed).length > blocks.length / 2) return undefined;
    const best = new Set(ranked.slice(0, taken).map(({ block }) => block));
    const some = blocks.filter((block) => best.has(block));
    const within = rowSet(statistics.rowsIn(scan.table, some), some);
    if (((await provider.tryMatch({ ...upTo(worst), within }))?.rowCount ?? 0) >= count) return narrowed;
  }
  return undefined;
}
