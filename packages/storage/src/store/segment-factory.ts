import type { Vector } from '@ordinaldb/columns';
import { compareScalars, type Scalar } from '@ordinaldb/columns';
import { BackgroundTasks, discard, type Heap, type Placement, type Runtime } from '@ordinaldb/runtime';
import { fingerprintOf } from '../fs/container.ts';
import type { Folder } from '../fs/folder.ts';
import type { OnConflict } from '../keys/duplicates.ts';
import { matchKeysTask } from '../keys/match.ts';
import type { LoggedSegment } from '../log/entry.ts';
import type { ColumnSchema, TableSchema } from '../manifest/schema.ts';
import { type SegmentEntry, segmentFile } from '../segment/entry.ts';
import type { Moves } from '../segment/moves.ts';
import { Segment } from '../segment/segment.ts';
import { encodeTask, mergeTask } from '../segment/tasks.ts';
import { Counters } from './counters.ts';
import { Sequences } from './sequences.ts';
import { liveRowCount, type TableState } from './snapshot.ts';
import type { Staged } from './staging.ts';

/** Encoding takes a few times the size of its rows. */
const LARGE_BYTES = 2 ** 20;

/** Segments that have become one, and the state of their table when they were read. */
export interface Merge {
  readonly table: TableState;
  readonly inputs: readonly Segment[];
  /** Absent if no row was left. */
  readonly output?: Segment;
  /** For each input, if there is an output. */
  readonly moves: readonly Moves[];
}

export interface MergeOptions {
  /** `log` keeps every row in its place, deleted or not, as the log's records count on. The others drop and sort. */
  readonly into: 'log' | 'memory' | 'file';
  readonly background?: boolean;
}

/** Makes a store's segments, and runs the tasks that read them for a write. The caller holds each new one once. */
export class SegmentFactory {
  readonly background = new BackgroundTasks();
  /** The next id for a table, an added column, a segment or another file. */
  nextId = 1;
  readonly counters = new Counters();
  readonly sequences = new Sequences();
  onDispose: (segment: Segment) => void = () => {};
  readonly #runtime: Runtime;
  readonly #folder: Folder | undefined;
  readonly #inlineValues: number;
  #lastLoggedId = 0;

  constructor(runtime: Runtime, folder: Folder | undefined, inlineValues: number) {
    this.#runtime = runtime;
    this.#folder = folder;
    this.#inlineValues = inlineValues;
  }

  get heap(): Heap {
    return this.#runtime.heap;
  }

  get hasFolder(): boolean {
    return this.#folder !== undefined;
  }

  /** A segment whose file is there already, or one in memory. */
  adopt(entry: SegmentEntry, bytes?: Uint8Array): Segment {
    return new Segment(this.heap, entry, bytes ?? (this.#folder as Folder), (segment) => this.onDispose(segment));
  }

  /** Beside a folder, it has no id on disk, and gets one that no writer gives to a file. */
  inMemory({ shard, rowCount, inputBytes, file }: LoggedSegment): Segment {
    const id = this.#folder ? --this.#lastLoggedId : this.nextId++;
    return this.adopt({ id, shard, rowCount, bytes: file.length, inputBytes, checksum: fingerprintOf(file) }, file);
  }

  /** Uses up `encoded`. Its contents are synced, but not yet its name. A database with no folder keeps it in memory. */
  async inFile(encoded: LoggedSegment): Promise<Segment> {
    if (!this.#folder) return this.inMemory(encoded);
    const { shard, rowCount, inputBytes, file } = encoded;
    const segment = this.adopt({
      id: this.nextId++,
      shard,
      rowCount,
      bytes: file.length,
      inputBytes,
      checksum: fingerprintOf(file),
    });
    try {
      await this.#folder.write(segmentFile(segment.entry.id), file);
    } catch (error) {
      segment.release();
      throw error;
    }
    discard(file.buffer as ArrayBuffer);
    return segment;
  }

  async encode(table: TableSchema, staged: readonly Staged[], onConflict: OnConflict): Promise<LoggedSegment[]> {
    const rowCount = staged.reduce((sum, part) => sum + part.rowCount, 0);
    const bytes = staged.reduce((sum, part) => sum + part.bytes, 0);
    const job = { table, pieces: staged.flatMap((part) => part.pieces), onConflict };
    const encoded = await this.#runtime.run(encodeTask, job, this.#placement(table, rowCount, bytes));
    return encoded.map((segment) => ({
      ...segment,
      table: table.id,
      inputBytes: Math.ceil((segment.rowCount * bytes) / rowCount),
    }));
  }

  /** The caller holds the inputs meanwhile, and then the output. */
  async merge(table: TableState, inputs: readonly Segment[], { into, background }: MergeOptions): Promise<Merge> {
    const isKept = into === 'log';
    if (!isKept && liveRowCount(table, inputs) === 0) return { table, inputs, moves: [] };
    const entries = inputs.map((input) => (isKept ? input.entry : liveEntry(table, input)));
    const inputBytes = Math.ceil(entries.reduce((sum, entry) => sum + entry.inputBytes, 0));
    const job = {
      table: isKept ? { ...table.schema, sortKey: undefined } : table.schema,
      inputs: inputs.map((input) => ({
        handle: input.readerFor(table.schema).handle,
        dropped: isKept ? undefined : table.deletions.get(input)?.rows,
      })),
    };
    const rowsRead = inputs.reduce((sum, { entry }) => sum + entry.rowCount, 0);
    const placement = { ...this.#placement(table.schema, rowsRead, inputBytes), background };
    const { rowCount, file, places } = await this.#runtime.run(mergeTask, job, placement);
    let keptRows = 0;
    const moves = job.inputs.map(({ dropped }, index) => {
      const firstRow = keptRows;
      keptRows += entries[index].rowCount;
      return { firstRow, dropped, places };
    });
    const merged = { table: table.schema.id, shard: inputs[0].entry.shard, rowCount, inputBytes, file };
    return { table, inputs, moves, output: into === 'file' ? await this.inFile(merged) : this.inMemory(merged) };
  }

  /** Segments that have some of the keys, each with pairs of a key's number and a row, live or not. */
  async matchKeys(
    columns: readonly ColumnSchema[],
    keys: Segment | readonly Vector[],
    among: readonly Segment[],
  ): Promise<[Segment, Int32Array][]> {
    const segments = keys instanceof Segment ? among.filter((other) => mayOverlap(keys, other, columns[0].id)) : among;
    if (segments.length === 0) return [];
    const sought = keys instanceof Segment ? keys.reader.handle : keys;
    const keyCount = keys instanceof Segment ? keys.entry.rowCount : keys[0].length;
    // A lookup that finds nothing in the cache reads and sorts a segment's keys.
    const inline = segments.reduce((sum, { entry }) => sum + entry.rowCount, keyCount) <= this.#inlineValues / 4;
    const job = { columns, sought, segments: segments.map((segment) => segment.keyed(columns)) };
    const found = await this.#runtime.run(matchKeysTask, job, { inline, isLarge: keyCount * 8 > LARGE_BYTES });
    return segments.map((segment, index) => [segment, found[index]]);
  }

  /** A long text costs as much as a value for each 32 of its bytes. */
  #placement(table: TableSchema, rowCount: number, bytes: number): Placement {
    return {
      inline: Math.max(rowCount * table.columns.length, bytes / 32) <= this.#inlineValues / 4,
      isLarge: bytes > LARGE_BYTES,
    };
  }
}

/** A segment's size, as if its deleted rows were gone. */
export function liveEntry(table: TableState, segment: Segment): SegmentEntry {
  const { entry } = segment;
  const rowCount = liveRowCount(table, [segment]);
  return rowCount === entry.rowCount
    ? entry
    : { ...entry, rowCount, inputBytes: (entry.inputBytes * rowCount) / entry.rowCount };
}

/** Goes by the bounds of blocks, so keys that only rise are never looked up. */
function mayOverlap(left: Segment, right: Segment, columnId: number): boolean {
  const [ours, theirs] = [left, right].map(({ reader }) => reader.column(columnId).footer.blocks);
  const isBelow = (max: Scalar | undefined, min: Scalar | undefined): boolean =>
    max !== undefined && min !== undefined && compareScalars(max, min) < 0;
  return ours.some((one) => theirs.some((other) => !isBelow(one.max, other.min) && !isBelow(other.max, one.min)));
}

/** Runs work that makes segments, and releases the maker's hold on each when it ends, however it ends. */
export async function holding<Result>(work: (hold: (segment: Segment) => Segment) => Promise<Result>): Promise<Result> {
  const held: Segment[] = [];
  try {
    return await work((segment) => {
      held.push(segment);
      return segment;
    });
  } finally {
    for (const segment of held) segment.release();
  }
}
