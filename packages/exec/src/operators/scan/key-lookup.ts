/** Finds the rows of a scan that names its primary keys, by a binary search in each segment. */

import type { Scalar } from '@ordinaldb/columns';
import { defineTask, type Resumable } from '@ordinaldb/runtime';
import {
  BLOCK_ROWS,
  type ColumnSchema,
  columnsWithIds,
  hasKeyOrder,
  readerOf,
  rowsWithKey,
  type Segment,
  type SegmentHandle,
  type TableState,
} from '@ordinaldb/storage';
import type { Scheduler } from '../../pipeline/scheduler.ts';
import { conjunctsOf, type Expression } from '../../plan/expression.ts';
import type { BlockRows, Scan } from '../../plan/plan.ts';
import { candidateBlocks } from './prune-blocks.ts';

const MOST_KEYS = 64;
/** Putting a segment in key order costs about as much as this many scans of its key, so it waits for as many. */
const SCANS_PER_SORT = 8;
/** A smaller segment is scanned as quickly. */
const LEAST_ROWS = 4096;

const scanCounts = new WeakMap<Segment, number>();

interface LookupJob {
  readonly columns: readonly ColumnSchema[];
  readonly keys: readonly (readonly Scalar[])[];
  readonly segments: readonly SegmentHandle[];
}

export const keyLookupTask = defineTask('keyLookup', function* (job: LookupJob, space): Resumable<number[][]> {
  const found: number[][] = [];
  for (const handle of job.segments) {
    const reader = readerOf(space.heap, handle);
    found.push(space.scope(() => job.keys.flatMap((key) => [...rowsWithKey(space, reader, job.columns, key)])));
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

function listedKeys(scan: Scan, primaryKey: readonly number[]): Scalar[][] | undefined {
  const tests = conjunctsOf(scan.filter);
  let keys: Scalar[][] = [[]];
  for (const source of primaryKey) {
    const values = tests.map((test) => listedValues(test, scan, source)).find(Boolean);
    if (!values || keys.length * values.length > MOST_KEYS) return undefined;
    keys = keys.flatMap((key) => values.map((value) => [...key, value]));
  }
  return keys;
}

/** The scan, `within` the rows that have its keys. The filter stays, for the segments that are not searched. */
export async function usePrimaryKey(scheduler: Scheduler, table: TableState, scan: Scan): Promise<Scan> {
  const { primaryKey } = table.schema;
  const keys = primaryKey && listedKeys(scan, primaryKey);
  if (!keys) return scan;
  const { arena } = scheduler;
  const { heap } = arena;
  const candidates = candidateBlocks(table, scan);
  const searched = [...new Set(candidates.map(({ segment }) => segment))].filter((index) => {
    const segment = table.segments[index];
    const scanCount = (scanCounts.get(segment) ?? 0) + 1;
    const isDue = scanCount >= SCANS_PER_SORT;
    scanCounts.set(segment, isDue ? 0 : scanCount);
    return segment.entry.rowCount >= LEAST_ROWS && (isDue || hasKeyOrder(heap, segment.reader));
  });
  if (searched.length === 0) return scan;

  const readers = searched.map((index) => table.segments[index].reader);
  const job = {
    columns: columnsWithIds(table.schema, primaryKey),
    keys,
    segments: readers.map(({ handle }) => handle),
  };
  const found = await scheduler.run(
    keyLookupTask,
    job,
    readers.every((reader) => hasKeyOrder(heap, reader)),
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
  return { ...scan, within: { rowCount, blocks } };
}
