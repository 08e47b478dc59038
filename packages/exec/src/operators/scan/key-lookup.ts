/** Finds the rows of a scan that names values of its primary key or of an index, by a binary search in each segment. */

import type { Scalar } from '@ordinaldb/columns';
import { defineTask, type Resumable } from '@ordinaldb/runtime';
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

/** For each segment the rows that have the keys, unless those are too many. */
export const keyLookupTask = defineTask('keyLookup', function* (job: LookupJob, space): Resumable<
  (number[] | undefined)[]
> {
  const found: (number[] | undefined)[] = [];
  for (const segment of job.segments) {
    space.scope(() => {
      const runs = job.keys.map((key) => rowsWithKey(space, segment, job.columns, key));
      const isFew = runs.reduce((sum, { length }) => sum + length, 0) <= MOST_ROWS;
      found.push(isFew ? runs.flatMap((rows) => [...rows]) : undefined);
    });
    yield;
  }
  return found;
});

/** The values that a test allows a column, if it lists them. */
function listedValues(test: Expression, scan: Scan, source: number): readonly Scalar[] | undefined {
  const [tested, other] = test.args;
  if (tested?.kind !== 'column') return undefined;
  if (!scan.columns.some((each) => each.source === source && each.column.id === tested.id)) return undefined;
  if (test.kind === 'in') return test.values;
  const isEquality = test.kind === 'compare' && test.operator === '=' && other.kind === 'constant';
  return isEquality && other.value !== null ? [other.value as Scalar] : undefined;
}

/** The values that the scan allows the first columns of a key, for as many of those as it lists values of. */
function listedKeys(scan: Scan, columns: readonly ColumnSchema[]): Scalar[][] {
  const tests = conjunctsOf(scan.filter);
  let keys: Scalar[][] = [[]];
  for (const { id } of columns) {
    const values = tests.map((test) => listedValues(test, scan, id)).find(Boolean);
    if (!values?.length || keys.length * values.length > MOST_KEYS) break;
    keys = keys.flatMap((key) => values.map((value) => [...key, value]));
  }
  return keys;
}

/** A unique key that is given whole, or else the index of which the most columns are given. */
function bestLookup(schema: TableSchema, scan: Scan): Omit<LookupJob, 'segments'> | undefined {
  const { primaryKey, indexes = [] } = schema;
  let [best, bestScore]: [Omit<LookupJob, 'segments'> | undefined, number] = [undefined, 0];
  for (const index of primaryKey ? [{ columns: primaryKey, unique: true }, ...indexes] : indexes) {
    const columns = searchedColumns(schema, index);
    const keys = listedKeys(scan, columns);
    const score = index.unique && keys[0].length === columns.length ? Number.POSITIVE_INFINITY : keys[0].length;
    if (score > bestScore) [best, bestScore] = [{ columns, keys }, score];
  }
  return best;
}

/** The scan, `within` the rows that have its keys. The filter stays, for the segments that are not searched. */
export async function usePrimaryKey(scheduler: Scheduler, table: TableState, scan: Scan): Promise<Scan> {
  const lookup = bestLookup(table.schema, scan);
  if (!lookup) return scan;
  const { columns, keys } = lookup;
  const { arena } = scheduler;
  const { heap } = arena;
  const candidates = candidateBlocks(table, scan);
  const searched = [...new Set(candidates.map(({ segment }) => segment))].filter((index) => {
    const segment = table.segments[index];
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
  });
  if (searched.length === 0) return scan;

  const segments = searched.map((index) => table.segments[index].keyed(columns));
  const found = await scheduler.run(
    keyLookupTask,
    { columns, keys, segments },
    segments.every((segment) => hasKeyOrder(heap, segment)),
  );
  let rowCount = 0;
  const blocks = candidates.flatMap((allowed): BlockRows[] => {
    const blockRows = table.segments[allowed.segment].reader.blockRows(allowed.block);
    const isAllowed = (row: number): boolean =>
      Math.floor(row / BLOCK_ROWS) === allowed.block &&
      (!allowed.bitmap || ((heap.u8[allowed.bitmap + ((row % BLOCK_ROWS) >>> 3)] >>> (row & 7)) & 1) === 1);
    const rows = found[searched.indexOf(allowed.segment)]?.filter(isAllowed);
    rowCount += rows?.length ?? blockRows;
    if (!rows) return [allowed];
    if (rows.length === 0) return [];
    const bitmap = arena.zeroed(Math.ceil(blockRows / 64) * 8);
    for (const row of rows) heap.u8[bitmap + ((row % BLOCK_ROWS) >>> 3)] |= 1 << (row & 7);
    return [{ ...allowed, bitmap }];
  });
  return { ...scan, within: rowSet(rowCount, blocks) };
}
