/** Finds the rows of a scan that names values of its primary key or of an index, by a binary search in each segment. */

import { isFloating, type Scalar, sameType } from '@ordinaldb/columns';
import { defineTask, type Heap, type Resumable, type Workspace, withWorkspace } from '@ordinaldb/runtime';
import {
  BLOCK_ROWS,
  type ColumnSchema,
  hasKeyOrder,
  type KeyedSegment,
  rowsWithKey,
  type Segment,
  searchedColumns,
  type TableSchema,
  type TableState,
} from '@ordinaldb/storage';
import type { Scheduler } from '../../pipeline/scheduler.ts';
import { conditionOf } from '../../plan/build.ts';
import { conjunctsOf, type Expression } from '../../plan/expression.ts';
import type { Scan } from '../../plan/plan.ts';
import { type BlockRows, rowSet } from './block-rows.ts';
import { candidateBlocks } from './prune-blocks.ts';

const MOST_KEYS = 64;
/** Putting a segment in key order costs about as much as this many scans of its key, so it waits for as many. */
const SCANS_PER_SORT = 8;
/** A smaller segment is scanned as quickly. */
const LEAST_ROWS = 4096;

/** A key that has more of a segment's rows than this is found as quickly by a scan. */
const MOST_ROWS = 4096;

const scanCounts = new WeakMap<Segment, number>();

export interface LookupJob {
  readonly columns: readonly ColumnSchema[];
  readonly keys: readonly (readonly Scalar[])[];
  readonly segments: readonly KeyedSegment[];
}

interface Lookup extends Omit<LookupJob, 'segments'> {
  /** Those that the keys were taken from. */
  readonly tests: readonly Expression[];
}

/** The rows that have the keys, unless those are too many. */
function rowsWithKeys(
  space: Workspace,
  segment: KeyedSegment,
  { columns, keys }: Omit<Lookup, 'tests'>,
): number[] | undefined {
  return space.scope(() => {
    const rows: number[] = [];
    for (const key of keys) {
      const run = rowsWithKey(space, segment, columns, key);
      if (rows.length + run.length > MOST_ROWS) return undefined;
      for (const row of run) rows.push(row);
    }
    return rows;
  });
}

export const keyLookupTask = defineTask('keyLookup', function* (job: LookupJob, space): Resumable<
  (number[] | undefined)[]
> {
  const found: (number[] | undefined)[] = [];
  for (const segment of job.segments) {
    found.push(rowsWithKeys(space, segment, job));
    yield;
  }
  return found;
});

/** The values that a test allows a column, if it lists them. */
function listedValues(test: Expression, scan: Scan, source: number): readonly Scalar[] | undefined {
  const [tested, other] = test.args;
  if (tested?.kind !== 'column') return undefined;
  if (!scan.columns.some((each) => each.source === source && each.column.id === tested.id)) return undefined;
  if (test.kind === 'in') return [...new Set(test.values)];
  const isEquality = test.kind === 'compare' && test.operator === '=' && other.kind === 'constant';
  return isEquality && other.value !== null ? [other.value as Scalar] : undefined;
}

/** The values that the scan allows the first columns of a key, for as many of those as it lists values of. */
function lookupBy(scan: Scan, columns: readonly ColumnSchema[]): Lookup {
  const all = conjunctsOf(scan.filter);
  const tests: Expression[] = [];
  let keys: Scalar[][] = [[]];
  for (const { id } of columns) {
    const test = all.find((each) => listedValues(each, scan, id));
    const values = test && listedValues(test, scan, id);
    if (!test || !values?.length || keys.length * values.length > MOST_KEYS) break;
    keys = keys.flatMap((key) => values.map((value) => [...key, value]));
    tests.push(test);
  }
  return { columns, keys, tests };
}

/** A unique key that is given whole, or else the index of which the most columns are given. */
function bestLookup(schema: TableSchema, scan: Scan): Lookup | undefined {
  const { primaryKey, indexes = [] } = schema;
  let [best, bestScore]: [Lookup | undefined, number] = [undefined, 0];
  for (const index of primaryKey ? [{ columns: primaryKey, unique: true }, ...indexes] : indexes) {
    const lookup = lookupBy(scan, searchedColumns(schema, index));
    const { length } = lookup.tests;
    const score = index.unique && length === lookup.columns.length ? Number.POSITIVE_INFINITY : length;
    if (score > bestScore) [best, bestScore] = [lookup, score];
  }
  return best;
}

function isWorthSearching(heap: Heap, segment: Segment, { columns, keys }: Lookup): boolean {
  // One that was being written while the index was made, or before a column was widened, may lack a dictionary.
  const dictionaries = columns.map(({ id }) => segment.reader.column(id).dictionary);
  const { rowCount } = segment.entry;
  if (rowCount < LEAST_ROWS || dictionaries.includes(undefined)) return false;
  const keyCount = keys[0].reduce((product: number, _, at) => product * (dictionaries[at]?.size ?? 1), 1);
  if ((rowCount * keys.length) / keyCount > MOST_ROWS) return false;
  const scanCount = (scanCounts.get(segment) ?? 0) + 1;
  const isDue = scanCount >= SCANS_PER_SORT;
  scanCounts.set(segment, isDue ? 0 : scanCount);
  return isDue || hasKeyOrder(heap, segment.keyed(columns));
}

/** Whether a test passes just the rows that a search for its values finds. */
const isSettled = ({ args: [tested, other = tested] }: Expression): boolean =>
  !isFloating(tested.type) && sameType(tested.type, other.type);

/** The scan, `within` the rows that have its keys. Its tests of them stay if some rows were not searched. */
export async function usePrimaryKey(scheduler: Scheduler, table: TableState, scan: Scan): Promise<Scan> {
  const lookup = bestLookup(table.schema, scan);
  if (!lookup) return scan;
  const { columns, keys, tests } = lookup;
  const { arena } = scheduler;
  const { heap } = arena;
  const candidates = candidateBlocks(table, scan);
  const searched = [...new Set(candidates.map(({ segment }) => segment))].filter((index) =>
    isWorthSearching(heap, table.segments[index], lookup),
  );
  if (searched.length === 0) return scan;

  const segments = searched.map((index) => table.segments[index].keyed(columns));
  const areSorted = segments.every((segment) => hasKeyOrder(heap, segment));
  const found =
    areSorted && segments.length * keys.length <= MOST_KEYS
      ? withWorkspace(heap, (space) => segments.map((segment) => rowsWithKeys(space, segment, lookup)))
      : await scheduler.run(keyLookupTask, { columns, keys, segments }, areSorted);

  const blocks: BlockRows[] = [];
  let [rowCount, isExact] = [0, true];
  for (const allowed of candidates) {
    const { reader } = table.segments[allowed.segment];
    const rows = found[searched.indexOf(allowed.segment)];
    if (!rows) {
      blocks.push(allowed);
      rowCount += reader.blockRows(allowed.block);
      isExact = false;
      continue;
    }
    let bitmap = 0;
    for (const row of rows) {
      if (Math.floor(row / BLOCK_ROWS) !== allowed.block) continue;
      const [byte, bit] = [(row % BLOCK_ROWS) >>> 3, 1 << (row & 7)];
      if (allowed.bitmap && !(heap.u8[allowed.bitmap + byte] & bit)) continue;
      bitmap ||= arena.zeroed(Math.ceil(reader.blockRows(allowed.block) / 64) * 8);
      heap.u8[bitmap + byte] |= bit;
      rowCount++;
    }
    if (bitmap) blocks.push({ ...allowed, bitmap });
  }
  const rest = conjunctsOf(scan.filter).filter((test) => !(isExact && tests.includes(test) && isSettled(test)));
  return { ...scan, filter: conditionOf(rest), within: rowSet(rowCount, blocks) };
}
