import { Chores, type Placement, type Runtime } from '@ordinaldb/runtime';
import type { Folder } from '../fs/folder.ts';
import type { LoggedSegment } from '../log/log.ts';
import type { SegmentEntry } from '../manifest/manifest.ts';
import type { TableSchema } from '../manifest/schema.ts';
import { Segment, segmentFile } from '../segment/segment.ts';
import { encodeTask, mergeTask } from '../segment/tasks.ts';
import type { Staged } from './staging.ts';

/** Makes a store's segments, and removes the files of those that nothing needs any more. The caller holds each once. */
export class SegmentFactory {
  readonly chores = new Chores();
  /** The next id for a table, a segment or a log. */
  nextId = 1;
  /** Whether the manifest on disk may name a segment. */
  isListed: (segment: Segment) => boolean = () => true;
  onDispose: (segment: Segment, isDeleted: boolean) => void = () => {};
  readonly #runtime: Runtime;
  readonly #folder: Folder | undefined;
  readonly #inlineValues: number;

  constructor(runtime: Runtime, folder: Folder | undefined, inlineValues: number) {
    this.#runtime = runtime;
    this.#folder = folder;
    this.#inlineValues = inlineValues;
  }

  /** A segment whose file is there already, or one in memory. */
  adopt(entry: SegmentEntry, bytes?: Uint8Array): Segment {
    return new Segment(this.#runtime.heap, entry, bytes ?? (this.#folder as Folder), (segment) => {
      const isDeleted = segment.hasFile && !this.isListed(segment);
      if (isDeleted) this.chores.add('remove a segment', (this.#folder as Folder).remove(segmentFile(entry.id)));
      this.onDispose(segment, isDeleted);
    });
  }

  inMemory({ shard, rowCount, inputBytes, file }: LoggedSegment, id = this.nextId++): Segment {
    return this.adopt({ id, shard, rowCount, bytes: file.length, inputBytes }, file);
  }

  /** Its contents are synced, but not yet its name. A database with no folder keeps it in memory. */
  async inFile(encoded: LoggedSegment): Promise<Segment> {
    if (!this.#folder) return this.inMemory(encoded);
    const { shard, rowCount, inputBytes, file } = encoded;
    const segment = this.adopt({ id: this.nextId++, shard, rowCount, bytes: file.length, inputBytes });
    try {
      await this.#folder.write(segmentFile(segment.entry.id), file);
    } catch (error) {
      segment.release();
      throw error;
    }
    return segment;
  }

  async encode(table: TableSchema, staged: readonly Staged[]): Promise<LoggedSegment[]> {
    const rowCount = staged.reduce((sum, part) => sum + part.rowCount, 0);
    const bytesPerRow = staged.reduce((sum, part) => sum + part.bytes, 0) / rowCount;
    const pieces = staged.flatMap((part) => part.pieces);
    const encoded = await this.#runtime.run(encodeTask, { table, pieces }, this.#placement(table, rowCount, false));
    return encoded.map((segment) => ({
      ...segment,
      table: table.id,
      inputBytes: Math.ceil(segment.rowCount * bytesPerRow),
    }));
  }

  async merge(table: TableSchema, segments: readonly Segment[], background: boolean): Promise<LoggedSegment> {
    const rowCount = segments.reduce((sum, { entry }) => sum + entry.rowCount, 0);
    const inputBytes = segments.reduce((sum, { entry }) => sum + entry.inputBytes, 0);
    const inputs = segments.map(({ reader }) => reader.handle);
    const file = await this.#runtime.run(mergeTask, { table, inputs }, this.#placement(table, rowCount, background));
    return { table: table.id, shard: segments[0].entry.shard, rowCount, inputBytes, file };
  }

  #placement(table: TableSchema, rowCount: number, background: boolean): Placement {
    return { inline: rowCount * table.columns.length <= this.#inlineValues, background };
  }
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
