/**
 * A fragment is an aggregate whose input is made row by row from one scan, its spine. Its states over some of the
 * spine's rows then depend on nothing but those rows, and on any other tables that it joins them to.
 */

import type { Segment, Snapshot, TableState } from '@ordinaldb/storage';
import { liveRowCount } from '@ordinaldb/storage';
import { isVolatile } from '../expression/properties.ts';
import { unwrappedTests } from '../optimizer/rules/unwrap-columns.ts';
import type { Statistics } from '../optimizer/statistics.ts';
import { conditionOf } from '../plan/build.ts';
import { type Column, type Constant, type Expression, substitute } from '../plan/expression.ts';
import { type Aggregate, mapInputs, type Plan, type Scan } from '../plan/plan.ts';
import { nodesOf, readsOf } from '../plan/walk.ts';
import { isOfOwnWords, planKey, scalarKey } from './keys.ts';

/** All the values of a key are kept, whichever of them are asked for, if they are no more than these. */
const FEW_VALUES = 1024;

/** A comparison of one of the spine's columns with a constant, such as an end of a window of time. */
export interface RangeTest {
  readonly test: Expression;
  readonly column: Column;
  readonly operator: '<' | '<=' | '>' | '>=';
  readonly bound: Constant;
  readonly source: number;
  readonly key: string;
}

/** The rows that some states were made from. */
export interface Coverage {
  readonly rangeTests: readonly RangeTest[];
  /** Each segment that may have such rows, with its deleted ones in order. */
  readonly segments: ReadonlyMap<Segment, Int32Array>;
}

export interface Fragment {
  /** It stands for all but the range tests, and the spine's rows. */
  readonly key: string;
  readonly aggregate: Aggregate;
  readonly spine: Scan;
  readonly table: TableState;
  readonly others: readonly TableState[];
  /** Together these two are the spine's filter. */
  readonly rangeTests: readonly RangeTest[];
  readonly fixedTests: readonly Expression[];
  /** Tests that were taken out of that filter, for the groups to pass instead. */
  readonly groupTests: readonly Expression[];
}

/** Plans whose rows together are those of `plan`: a union is taken apart. */
export function branchesOf(plan: Plan): Plan[] {
  if (plan.kind === 'union') return plan.inputs.flatMap(branchesOf);
  if (plan.kind !== 'filter' && plan.kind !== 'project' && plan.kind !== 'unnest') return [plan];
  return branchesOf(plan.input).map((input) => (input === plan.input ? plan : { ...plan, input }));
}

/** A join or a scan with any other field, such as one that samples, is not known to treat each row by itself. */
const PLAIN_FIELDS = new Set(
  'kind type left right keys condition mark lateral table columns filter within words'.split(' '),
);
const isPlain = (node: Plan): boolean =>
  Object.entries(node).every(([name, value]) => value === undefined || PLAIN_FIELDS.has(name));

/** The scans each of whose rows gives the same rows of `plan` whatever its others are. */
function spinesOf(plan: Plan): Scan[] {
  if ((plan.kind === 'scan' || plan.kind === 'join') && !isPlain(plan)) return [];
  switch (plan.kind) {
    case 'scan':
      return [plan];
    case 'filter':
    case 'project':
    case 'unnest':
      return spinesOf(plan.input);
    case 'join':
      return [
        ...(['inner', 'left', 'single', 'semi', 'anti', 'mark'].includes(plan.type) ? spinesOf(plan.left) : []),
        ...(['inner', 'right', 'rightSemi', 'rightAnti'].includes(plan.type) ? spinesOf(plan.right) : []),
      ];
    default:
      return [];
  }
}

/** Whether a node gives the same rows every time that its inputs, or its table, do. A kind that is not listed may not. */
function isRepeatable(node: Plan): boolean {
  switch (node.kind) {
    case 'scan':
      return (
        !node.position && !node.within?.isSubset && (node.words ?? []).flat().every(({ query }) => isOfOwnWords(query))
      );
    case 'aggregate':
      return node.calls.every(({ order }) => !order);
    default:
      return ['filter', 'project', 'unnest', 'join', 'union', 'values', 'series'].includes(node.kind);
  }
}

function asRangeTest(test: Expression, { columns }: Scan): RangeTest | undefined {
  if (test.kind !== 'compare' || test.operator === '=' || test.operator === '<>') return undefined;
  const { operator, args } = test;
  const [column, bound] = args;
  if (column.kind !== 'column' || column.type.kind === 'list' || bound.kind !== 'constant' || bound.value === null)
    return undefined;
  const source = columns.find((each) => each.column.id === column.id)?.source;
  if (source === undefined) return undefined;
  return { test, column, operator, bound, source, key: `${source} ${operator} ${scalarKey(bound.value)}` };
}

/** The column whose values a test lists, NULL perhaps among them. */
function listedColumn(test: Expression): Column | undefined {
  const lists = test.kind === 'or' ? test.args : [test];
  const [column] = lists[0].args;
  const isOfColumn = ({ kind, args: [tested] }: Expression): boolean =>
    (kind === 'in' || kind === 'isNull') && tested.kind === 'column' && tested.id === (column as Column).id;
  return lists.every(isOfColumn) ? (column as Column) : undefined;
}

export function withSpine(plan: Plan, spine: Scan, rows: Plan): Plan {
  return plan === spine ? rows : mapInputs(plan, (input) => withSpine(input, spine, rows));
}

/**
 * A list of some values of a group key changes as those rise and fall among the best. If it has few values, all of them are
 * kept, so that one entry serves any such list.
 */
export function fragmentOf(written: Aggregate, snapshot: Snapshot, statistics: Statistics): Fragment | undefined {
  const rowsIn = (scan: Scan): number => liveRowCount(snapshot.table(scan.table));
  const [given] = spinesOf(written.input).sort((a, b) => rowsIn(b) - rowsIn(a));
  const below = nodesOf(written.input);
  if (!given || !below.every(isRepeatable) || [written, ...below].some((node) => readsOf(node).some(isVolatile)))
    return undefined;
  const table = snapshot.table(given.table);
  const scanned = below.flatMap((node) => (node.kind === 'scan' ? snapshot.table(node.table) : []));
  if (scanned.filter((each) => each === table).length > 1) return undefined;

  const [rangeTests, fixedTests, groupTests]: [RangeTest[], Expression[], Expression[]] = [[], [], []];
  const tests = unwrappedTests(given, statistics);
  for (const test of tests) {
    const range = asRangeTest(test, given);
    const listed = listedColumn(test);
    const key = listed && written.keys.find(({ value }) => value.kind === 'column' && value.id === listed.id);
    const source = key && given.columns.find(({ column }) => column.id === listed.id)?.source;
    if (range) rangeTests.push(range);
    else if (!key || source === undefined || statistics.distinctCount(given.table, source) > FEW_VALUES)
      fixedTests.push(test);
    else groupTests.push(substitute(test, new Map([[listed.id, key.column]])));
  }
  const withTests = (some: readonly Expression[]): Scan => ({
    ...given,
    filter: conditionOf(some),
    within: undefined,
  });
  const key = planKey(withSpine(written, given, withTests(fixedTests)), given, snapshot);
  if (!key) return undefined;
  const spine = withTests(
    tests.filter((test) => fixedTests.includes(test) || rangeTests.some((range) => range.test === test)),
  );
  const aggregate = withSpine(written, given, spine) as Aggregate;
  const others = [...new Set(scanned)].filter((each) => each !== table);
  return { key, aggregate, spine, table, others, rangeTests, fixedTests, groupTests };
}
