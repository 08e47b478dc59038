/** A few scattered rows of a table, as a table of their own that a plan can read. */

import { BIGINT, type ExternalTable, type Field, frameColumnValues } from '@ordinaldb/columns';
import { BLOCK_ROWS, chunksOf, type Segment, segmentStarts, type TableState } from '@ordinaldb/storage';
import { BATCH_ROWS } from '../../expression/batch.ts';
import { OPEN } from '../../pipeline/column-statistics.ts';
import { type Flow, NO_ROWS, withSteps } from '../../pipeline/flow.ts';
import type { Scheduler } from '../../pipeline/scheduler.ts';
import { newColumn } from '../../plan/expression.ts';
import type { External, RowSet, Scan } from '../../plan/plan.ts';
import { listedRows, MOST_LISTED_ROWS, positionsOf } from './block-rows.ts';
import { type GatherSource, NOTE_BYTES, POSITION } from './gather-source.ts';

/** With more than this for each of a table's blocks, a batch for each block is cheaper than decoding. */
const ROWS_PER_BLOCK = 256;
/** About what a row of a paged column costs to fetch, and how many such rows make a morsel. */
const PAGE_BYTES = 32 * 1024;
const PAGED_MORSEL_ROWS = 1024;
/** With fewer rows in each morsel, nothing is gained over a batch for each block. */
const LEAST_MORSEL_ROWS = 64;

/** The blocks that a morsel reads are all in memory at once, in at most this share of it. */
const MEMORY_SHARE = 1 / 8;

/** By the id of a column and the number of morsels: the address of its notes. */
const notesBySet = new WeakMap<RowSet, Map<string, number>>();
const bytesByFooter = new WeakMap<object, number>();

/** About what a column's blocks and terms take in memory. Pages are read one at a time. */
function bytesIn({ reader }: Segment, source: number): number {
  const { footer } = reader.column(source);
  let bytes = bytesByFooter.get(footer);
  if (bytes === undefined) {
    const valueCount = footer.blocks.reduce((sum, block) => sum + block.valueCount, 0);
    const decoded = chunksOf(footer).reduce((sum, [, , size]) => sum + size, 4 * valueCount);
    bytes = reader.isPaged(source) ? 0 : decoded;
    bytesByFooter.set(footer, bytes);
  }
  return bytes;
}

/** How many morsels keep the segments that each one reads within its share of the memory, if any number does. */
function morselsWithinMemory(table: TableState, { columns }: Scan, positions: Int32Array): number | undefined {
  let [total, largest] = [0, 0];
  for (const segment of table.segments) {
    let bytes = 0;
    for (const { source } of columns) bytes += bytesIn(segment, source);
    total += bytes;
    largest = Math.max(largest, bytes);
  }
  const most = MEMORY_SHARE * (table.segments[0]?.heap.buffer.byteLength ?? 0);
  if (total <= most) return 1;
  const rows = Math.floor(most / largest);
  return rows < LEAST_MORSEL_ROWS ? undefined : Math.ceil(positions.length / rows);
}

export class GatheredRows implements ExternalTable {
  readonly name: string;
  readonly fields: readonly Field[] = [];
  readonly rowCount: number;
  readonly scan: Scan;
  readonly #table: TableState;
  readonly #positions: Int32Array;
  readonly #leastMorsels: number;

  private constructor(table: TableState, scan: Scan, positions: Int32Array, leastMorsels: number) {
    this.#leastMorsels = leastMorsels;
    this.name = scan.table;
    this.rowCount = positions.length;
    this.#table = table;
    this.scan = scan;
    this.#positions = positions;
  }

  /** What emits the same as a scan, if its rows are known to be few. */
  static plan(table: TableState, scan: Scan): (External & { table: GatheredRows }) | undefined {
    const { columns, position, filter, within } = scan;
    if (!within?.isSubset || within.rowCount > MOST_LISTED_ROWS) return undefined;
    let blockCount = 0;
    for (const { entry } of table.segments) blockCount += Math.ceil(entry.rowCount / BLOCK_ROWS);
    const positions = positionsOf(table, within, ROWS_PER_BLOCK * blockCount);
    const morselCount = positions && morselsWithinMemory(table, scan, positions);
    if (!positions || morselCount === undefined) return undefined;
    const all = position ? [...columns, { column: position, source: POSITION }] : columns;
    return { kind: 'external', table: new GatheredRows(table, scan, positions, morselCount), columns: all, filter };
  }

  bounds(): undefined {
    return undefined;
  }

  frames(): never {
    throw new Error('Gathered rows are read where they lie.');
  }

  flow({ arena }: Scheduler, { columns, filter }: External): Flow {
    const { rowCount } = this;
    if (rowCount === 0) return NO_ROWS;
    const table = this.#table;
    const paged = new Set(table.schema.columns.filter(({ encoding }) => encoding === 'paged').map(({ id }) => id));
    const pagedCount = columns.filter(({ source }) => paged.has(source)).length;
    const morselCount = Math.max(
      this.#leastMorsels,
      Math.ceil(rowCount / (pagedCount > 0 ? PAGED_MORSEL_ROWS : BATCH_ROWS)),
    );
    const rows = this.scan.within as RowSet;
    const notes = notesBySet.get(rows) ?? new Map<string, number>();
    notesBySet.set(rows, notes);
    // Documents and their ids are fetched to be shown, and no later plan asks for them.
    const isShown = (source: number): boolean => pagedCount > 0 || Boolean(table.schema.primaryKey?.includes(source));
    const withNotes = (read: Scan['columns'][number]): GatherSource['columns'][number] => {
      if (read.column.type.kind !== 'varchar' || isShown(read.source)) return read;
      const key = `${read.source} ${morselCount}`;
      if (!notes.has(key)) notes.set(key, arena.zeroed(morselCount * NOTE_BYTES));
      return { ...read, notes: notes.get(key) };
    };
    const source: GatherSource = {
      kind: 'gathered',
      columns: columns.map(withNotes),
      arena: arena.address,
      segments: table.segments.map(({ reader }) => reader.handle),
      starts: segmentStarts(table),
      positions: this.#positions,
      morselCount,
      bytes: pagedCount * rowCount * PAGE_BYTES,
    };
    const flow: Flow = { pipelines: [{ source, steps: [], rowCount }], statistics: () => OPEN, buffers: [] };
    return filter ? withSteps(flow, { kind: 'filter', predicate: filter }) : flow;
  }
}

/** The rows that pass a scan's filter, if those that it is tried on are few. */
export async function matchGathered(scheduler: Scheduler, table: TableState, scan: Scan): Promise<RowSet | undefined> {
  const position = scan.position ?? newColumn('position', BIGINT);
  const plan = GatheredRows.plan(table, { ...scan, position });
  if (!plan) return undefined;
  const found: number[] = [];
  for await (const { columns } of scheduler.output(
    plan.table.flow(scheduler, plan),
    [position],
    0,
    plan.table.rowCount,
  ))
    for (const value of frameColumnValues(columns[0], BIGINT)) found.push(Number(value));
  return listedRows(scheduler.arena, table, Int32Array.from(found));
}
