/**
 * The rows by which a fragment's input differs from what it was for an earlier query. First the table changes under the
 * old bounds, and then each bound moves in turn over the table as it is now:
 *
 *   was  time >= 10, with row 7         added    the new rows where time >= 10
 *   is   time >= 12, with new rows      removed  row 7 where time >= 10; the live rows where time >= 10 AND time < 12
 */

import { compareScalars, type Scalar } from '@ordinaldb/columns';
import type { Allocator } from '@ordinaldb/runtime';
import {
  absentAfterMerges,
  BLOCK_ROWS,
  type Deletions,
  rowsOf,
  type Segment,
  type TableState,
} from '@ordinaldb/storage';
import { type BlockRows, blocksOf, rowSet } from '../operators/scan/block-rows.ts';
import { findMatches } from '../operators/scan/plan.ts';
import { deletedIn, mayPass } from '../operators/scan/prune-blocks.ts';
import type { Scheduler } from '../pipeline/scheduler.ts';
import { and, type Column, compare, type Expression } from '../plan/expression.ts';
import type { Coverage, Fragment, RangeTest } from './fragment.ts';
import type { Reading, Rows } from './reading.ts';
import { extremeBlocks } from './tree.ts';

const NONE = new Int32Array();
const OPPOSITES = { '<': '>=', '<=': '>', '>': '<=', '>=': '<' } as const;
/** A bound that moves over more blocks than these in a shard belongs to another window. */
const MOST_BLOCKS_PASSED = 3;

const lists = new WeakMap<Deletions, Int32Array>();

function deletedRows({ deletions }: TableState, segment: Segment): Int32Array {
  const deleted = deletions.get(segment);
  if (!deleted) return NONE;
  if (!lists.has(deleted)) lists.set(deleted, rowsOf(deleted.rows));
  return lists.get(deleted) as Int32Array;
}

/** Tells by their bounds where some range tests may all be true. */
class Candidates {
  readonly #table: TableState;
  readonly #judges: readonly { readonly source: number; readonly mayPass: (rows: BlockRows) => boolean }[];

  constructor({ table, spine }: Fragment, tests: readonly Expression[]) {
    this.#table = table;
    this.#judges = tests.map((test) => ({
      source: spine.columns.find(({ column }) => column.id === (test.args[0] as Column).id)?.source as number,
      mayPass: mayPass(table, spine, test),
    }));
  }

  hasSegment(segment: number): boolean {
    return this.#judges.every(
      ({ source, mayPass }) =>
        extremeBlocks(this.#table.segments[segment], source)?.some((block) => mayPass({ segment, block, bitmap: 0 })) ??
        true,
    );
  }

  hasBlock(segment: number, block: number): boolean {
    return this.#judges.every(({ mayPass }) => mayPass({ segment, block, bitmap: 0 }));
  }

  blocksIn(segment: number): BlockRows[] {
    if (!this.hasSegment(segment)) return [];
    const all = [...Array(this.#table.segments[segment].reader.blockCount).keys()];
    return all.filter((block) => this.hasBlock(segment, block)).map((block) => ({ segment, block, bitmap: 0 }));
  }
}

export function coverageOf(fragment: Fragment): Coverage {
  const { table, rangeTests } = fragment;
  const candidates = new Candidates(
    fragment,
    rangeTests.map(({ test }) => test),
  );
  const segments = new Map<Segment, Int32Array>();
  for (const [index, segment] of table.segments.entries())
    if (candidates.hasSegment(index)) segments.set(segment, deletedRows(table, segment));
  return { rangeTests, segments };
}

/** Whether the tests are the same but for bounds that have risen, as those of a window do with time. */
export function follows(now: readonly RangeTest[], before: readonly RangeTest[]): boolean {
  const hasRisen = ({ source, operator, bound }: RangeTest, index: number): boolean =>
    source === before[index].source && operator === before[index].operator && rise(before[index].bound, bound) >= 0;
  return now.length === before.length && now.every(hasRisen);
}

const rise = (from: RangeTest['bound'], to: RangeTest['bound']): number =>
  compareScalars(to.value as Scalar, from.value as Scalar);

/** The rows that bounds have passed since those of a coverage that they follow, unless they have gone far. */
export async function rowsPassed(
  scheduler: Scheduler,
  fragment: Fragment,
  before: Coverage,
): Promise<Reading | undefined> {
  const { table, spine, rangeTests } = fragment;
  const [added, removed]: Rows[][] = [[], []];
  const tests = oldTests(rangeTests, before);
  for (const [index, { test, column, operator, bound }] of rangeTests.entries()) {
    const oldBound = before.rangeTests[index].bound;
    if (rise(oldBound, bound) === 0) continue;
    const isStart = operator === '>' || operator === '>=';
    const between = isStart
      ? [...tests, compare(column, OPPOSITES[operator], bound)]
      : [...tests.with(index, test), compare(column, OPPOSITES[operator], oldBound)];
    tests[index] = test;
    const near = new Candidates(fragment, between);
    const blocks = table.segments.flatMap((_, segment) => near.blocksIn(segment));
    if (blocks.length === 0) continue;
    const candidates = liveRows(table, blocks);
    if (candidates.rowCount > MOST_BLOCKS_PASSED * BLOCK_ROWS * table.schema.shardCount) return undefined;
    const rows = await findMatches(scheduler, table, {
      ...spine,
      columns: spine.columns.filter(({ source }) => rangeTests.some((each) => each.source === source)),
      filter: and(between),
      within: rowSet(candidates.rowCount, candidates.blocks),
    });
    (isStart ? removed : added).push({ blocks: blocksOf(rows) ?? [], rowCount: rows.rowCount, rangeTests: [] });
  }
  return { added, removed };
}

/** The rows that have come and gone since a coverage, unless some that it has can no longer be read. */
export function rowsWritten(target: Allocator, fragment: Fragment, before: Coverage): Reading | undefined {
  const { table } = fragment;
  const absentBefore = absentAfterMerges(before.segments, table);
  if (!absentBefore) return undefined;
  const rangeTests = oldTests(fragment.rangeTests, before);
  const candidates = new Candidates(fragment, rangeTests);
  const [added, removed] = [0, 1].map(() => new RowCollector(target, candidates));
  const fresh: BlockRows[] = [];
  for (const [index, segment] of table.segments.entries()) {
    const [was, is] = [absentBefore.get(segment), deletedRows(table, segment)];
    if (!was) fresh.push(...candidates.blocksIn(index));
    else if (was !== is) {
      added.addDifference(index, was, is);
      removed.addDifference(index, is, was);
    }
  }
  const whole = liveRows(table, fresh, rangeTests);
  const blocks = [...whole.blocks, ...added.blocks];
  return {
    added: [{ blocks, rowCount: whole.rowCount + added.rowCount, rangeTests }],
    removed: [{ blocks: removed.blocks, rowCount: removed.rowCount, rangeTests }],
  };
}

/** An earlier query's tests, of this one's columns. */
const oldTests = (now: readonly RangeTest[], before: Coverage): Expression[] =>
  now.map(({ column, operator }, index) => compare(column, operator, before.rangeTests[index].bound));

/** The rows of some blocks that are not deleted. */
export function liveRows(table: TableState, all: readonly BlockRows[], rangeTests?: readonly Expression[]): Rows {
  let rowCount = 0;
  const blocks = all.map((rows) => {
    const segment = table.segments[rows.segment];
    const deletedCount = deletedIn(table, rows);
    rowCount += segment.reader.blockRows(rows.block) - deletedCount;
    const live = deletedCount > 0 && table.deletions.get(segment)?.address(segment.heap);
    return { ...rows, bitmap: live ? live + (rows.block * BLOCK_ROWS) / 8 : 0 };
  });
  return { blocks, rowCount, rangeTests };
}

/** Makes bitmaps of single rows, for the blocks that are candidates. */
class RowCollector {
  readonly blocks: BlockRows[] = [];
  rowCount = 0;
  readonly #target: Allocator;
  readonly #candidates: Candidates;

  constructor(target: Allocator, candidates: Candidates) {
    this.#target = target;
    this.#candidates = candidates;
  }

  /** Adds the rows of one ascending list that another lacks. */
  addDifference(segment: number, rows: Int32Array, others: Int32Array): void {
    const { u8 } = this.#target.heap;
    let [block, bitmap, other] = [-1, 0, 0];
    for (const row of rows) {
      while (other < others.length && others[other] < row) other++;
      if (other < others.length && others[other] === row) continue;
      if (Math.floor(row / BLOCK_ROWS) !== block) {
        block = Math.floor(row / BLOCK_ROWS);
        bitmap = this.#candidates.hasBlock(segment, block) ? this.#target.zeroed(BLOCK_ROWS / 8) : 0;
        if (bitmap) this.blocks.push({ segment, block, bitmap });
      }
      if (!bitmap) continue;
      u8[bitmap + ((row % BLOCK_ROWS) >>> 3)] |= 1 << (row & 7);
      this.rowCount++;
    }
  }
}
