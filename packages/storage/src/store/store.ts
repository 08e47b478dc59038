import {
  allFinished,
  type BackgroundTasks,
  closedError,
  type OrdinalError,
  Queue,
  type Runtime,
} from '@ordinaldb/runtime';
import { Folder } from '../fs/folder.ts';
import type { OnConflict } from '../keys/duplicates.ts';
import type { TableSchema } from '../manifest/schema.ts';
import { Merger } from '../merge/merger.ts';
import { segmentFile } from '../segment/entry.ts';
import type { Segment } from '../segment/segment.ts';
import { backUp } from './backup.ts';
import type { CheckReport } from './check.ts';
import { checkFiles } from './check.ts';
import { CommitLog } from './commit-log.ts';
import type { Counters } from './counters.ts';
import { Follower } from './follower.ts';
import { SegmentFactory } from './segment-factory.ts';
import type { Sequences } from './sequences.ts';
import { HeldSnapshot, NO_CONTENTS, type Snapshot, type TableState } from './snapshot.ts';
import type { Complete, Staged } from './staging.ts';
import { OpenTransaction } from './transaction.ts';
import { type Change, readOnlyError, type Transaction, WriteTarget } from './write-target.ts';
import { Writer } from './writer.ts';

export interface StoreTuning {
  /** Work on fewer rows than this stays on the calling thread. */
  readonly inlineRows: number;
  readonly segmentRows: number;
  /** A commit that adds or deletes more rows than this writes files rather than the log. */
  readonly logRows: number;
  readonly mergeFactor: number;
}

export interface StoreAccess {
  readonly readOnly: boolean;
  /** Opens a database whose log is damaged, with the commits before the damage. */
  readonly salvage?: boolean;
}

/** Keeps data that is derived from segments in step with them. It never fails a write. */
export interface StoreObserver {
  /** Before a commit is acknowledged. */
  committed(table: TableState): Promise<void>;
  /** Before any query can see the output of a merge. */
  merged(table: TableState, output: Segment): Promise<void>;
  /** After rows have left the table's segments for good. `isThorough` asks that nothing of them be kept. */
  reclaim(table: TableState, isThorough: boolean): Promise<void>;
  disposed(segment: Segment, isDeleted: boolean): void;
  /** A table, or one of its columns. */
  dropped(tableId: number, columnId?: number): void;
}

/** A segment's rows take at most this share of the memory, and building a dictionary this many bytes for each. */
const SEGMENT_SHARE = 1 / 24;
const WORK_BYTES_PER_ROW = 512;

/** Small appends that wait for the same commit, and become one segment. */
interface Batch {
  readonly onConflict: OnConflict;
  readonly parts: Staged[];
  readonly done: Promise<void>;
  bytes: number;
  rowCount: number;
}

/** A database's tables: snapshots to read, and commits that are atomic, visible at once and durable. */
export class Store extends WriteTarget {
  /** Absent for a database in memory. */
  readonly folder: Folder | undefined;
  readonly readOnly: boolean;
  observer: StoreObserver | undefined;
  /** Fills in defaults and the columns that follow from others, and tests the checks, in every frame that is written. */
  complete: Complete | undefined;
  readonly #writer: Writer;
  readonly #merger: Merger;
  readonly #commitLog: CommitLog | undefined;
  readonly #follower: Follower | undefined;
  readonly #catchingUp = new Queue();
  readonly #writes = new Set<Promise<unknown>>();
  readonly #transactions = new Set<Transaction>();
  readonly #batches = new Map<TableSchema, Batch>();
  #current = new HeldSnapshot(NO_CONTENTS);
  #isClosed = false;

  private constructor(
    runtime: Runtime,
    factory: SegmentFactory,
    folder: Folder | undefined,
    commitLog: CommitLog | undefined,
    { readOnly, salvage = false }: StoreAccess,
    tuning: StoreTuning,
  ) {
    const memoryBytes = runtime.heap.buffer.byteLength;
    const segmentRows = Math.min(tuning.segmentRows, Math.floor(memoryBytes / WORK_BYTES_PER_ROW));
    const limits = { ...tuning, segmentRows, segmentBytes: memoryBytes * SEGMENT_SHARE };
    super({
      runtime,
      factory,
      limits,
      readOnly,
      complete: (table, frame, objects) => this.complete?.(table, frame, objects) ?? frame,
    });
    this.folder = folder;
    this.readOnly = readOnly;
    this.#commitLog = commitLog;
    this.#follower = folder && new Follower(folder, this.context, salvage);
    this.#writer = new Writer(
      {
        context: this.context,
        current: () => this.#current,
        publish: (contents) => this.#publish(new HeldSnapshot(contents, this.#current)),
        prepare: async (table, segment) => this.observer?.merged(table, segment),
        committed: (tables) => this.#afterCommit(tables),
      },
      commitLog,
    );
    this.#merger = new Merger(this.context, this.#writer, () => this.#current);
  }

  static async open(
    runtime: Runtime,
    path: string | undefined,
    access: StoreAccess,
    tuning: StoreTuning,
  ): Promise<Store> {
    const folder = path === undefined ? undefined : new Folder(path);
    const factory = new SegmentFactory(runtime, folder, tuning.inlineRows);
    const commitLog = folder && !access.readOnly ? await CommitLog.open(folder, factory) : undefined;
    const store = new Store(runtime, factory, folder, commitLog, access, tuning);
    try {
      await store.#catchUp();
      await store.#resume();
    } catch (error) {
      store.#current.release();
      await commitLog?.close();
      throw error;
    }
    return store;
  }

  /** Background work, which `settle` and `close` wait for. */
  get background(): BackgroundTasks {
    return this.context.factory.background;
  }

  get counters(): Counters {
    return this.context.factory.counters;
  }

  get sequences(): Sequences {
    return this.context.factory.sequences;
  }

  /** Comes before anyone is told a number that was drawn outside a commit. */
  saveSequences(): Promise<void> {
    return this.writing(() => this.#writer.saveSequences());
  }

  /** The same, for a number of `counters`. */
  saveCounters(): Promise<void> {
    return this.writing(() => this.#writer.saveCounters());
  }

  /** Moves the log's rows into segment files, and deletes the log. */
  checkpoint(): Promise<void> {
    return this.writing(async () => {
      if (this.#commitLog && !this.#commitLog.isFlushed) await this.#writer.flush();
    });
  }

  /** What its copies and backups share, and no other database. One in memory has none, nor one of format 1 that is only read. */
  get identity(): string | undefined {
    return (this.#commitLog ?? this.#follower?.position)?.manifest.identity;
  }

  async snapshot(): Promise<HeldSnapshot> {
    this.#checkOpen();
    if (!this.readOnly) return this.#current.retain();
    return this.#catchingUp.run(() => this.#catchUp().then(() => this.#current.retain()));
  }

  /** In a database that is read-only, it starts from the last snapshot that was taken, and cannot write. */
  begin(): Transaction {
    return new OpenTransaction(this.context, this.#current, {
      apply: (change) => this.apply(change),
      open: this.#transactions,
    });
  }

  /** Merges each shard of a table as far as it goes, and drops all that was deleted. */
  optimize(table: string): Promise<void> {
    return this.writing(async () => {
      await this.#merger.optimize(table);
      await this.#reclaim(this.#current.table(table).schema.id, true);
    });
  }

  /** Copies the latest commit to a new or empty folder, while writes go on. */
  async backup(path: string): Promise<void> {
    using snapshot = await this.snapshot();
    const nextId = Math.max(this.context.factory.nextId, this.#follower?.position?.manifest.nextId ?? 0);
    const copying = backUp(
      this.context.runtime,
      snapshot,
      { identity: this.identity, nextId },
      this.context.factory,
      new Folder(path),
    );
    this.#writes.add(copying);
    await copying.finally(() => this.#writes.delete(copying));
  }

  /** Reads every file to its end, and says what is wrong with each one that is damaged. */
  async check(): Promise<CheckReport> {
    using snapshot = await this.snapshot();
    return await checkFiles(this.context.runtime, snapshot, this.folder);
  }

  settle(): Promise<void> {
    return this.background.settle();
  }

  /** Refuses new calls, waits for the writes that are under way, and rolls back the transactions that are open. */
  async drain(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled(this.#writes);
    await Promise.all([...this.#transactions].map((transaction) => transaction.rollBack()));
  }

  /** Waits for writes and background work, and leaves every row in a segment file. */
  async close(): Promise<void> {
    await this.drain();
    await this.#catchingUp.run(() => this.settle());
    if (this.#commitLog) this.background.add('save the sequences', this.#writer.saveSequences());
    if (this.#commitLog && !this.#commitLog.isFlushed) {
      this.background.add(
        'flush the log',
        this.#writer.flush().then(() => this.#merger.start()),
      );
    }
    await this.settle();
    this.#current.release();
    await this.settle();
    await this.#commitLog?.close();
  }

  protected get current(): Snapshot {
    return this.#current;
  }

  protected async writing<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#checkOpen();
    if (this.readOnly) throw readOnlyError();
    const write = work();
    this.#writes.add(write);
    return write.finally(() => this.#writes.delete(write));
  }

  protected apply<Result>(change: Change<Result>): Promise<Result> {
    // Rows that come after this change must not join a batch that is ahead of it.
    this.#batches.clear();
    return this.#writer.commit(change);
  }

  protected async addRows(table: TableSchema, staged: Staged, onConflict: OnConflict): Promise<void> {
    const batch = this.#batchFor(table, staged, onConflict);
    batch.parts.push(staged);
    batch.bytes += staged.bytes;
    batch.rowCount += staged.rowCount;
    try {
      await batch.done;
    } catch (error) {
      // One caller's duplicate key must not fail the others.
      if (batch.parts.length === 1 || (error as OrdinalError).code !== 'CONSTRAINT') throw error;
      await this.#writer.commit((edit) => this.addStaged(edit, table, [staged], onConflict));
    }
  }

  #batchFor(table: TableSchema, staged: Staged, onConflict: OnConflict): Batch {
    const { segmentBytes, segmentRows } = this.context.limits;
    const open = this.#batches.get(table);
    const fits = open && open.bytes + staged.bytes <= segmentBytes && open.rowCount + staged.rowCount <= segmentRows;
    if (fits && open.onConflict === onConflict) return open;
    const parts: Staged[] = [];
    const done = this.#writer.commit((edit) => {
      if (this.#batches.get(table) === batch) this.#batches.delete(table);
      return this.addStaged(edit, table, parts, onConflict);
    });
    const batch: Batch = { onConflict, parts, done, bytes: 0, rowCount: 0 };
    this.#batches.set(table, batch);
    return batch;
  }

  async #afterCommit(changed: readonly TableState[]): Promise<void> {
    if (changed.length === 0) return;
    {
      using snapshot = this.#current.retain();
      const tables = changed.flatMap(({ schema }) => snapshot.tableWithId(schema.id) ?? []);
      await allFinished(tables.map(async (table) => this.observer?.committed(table)));
    }
    this.#merger.start();
  }

  async #reclaim(tableId: number, isThorough: boolean): Promise<void> {
    using snapshot = this.#current.retain();
    const table = snapshot.tableWithId(tableId);
    if (table) await this.observer?.reclaim(table, isThorough);
  }

  async #resume(): Promise<void> {
    const [commitLog, position] = [this.#commitLog, this.#follower?.position];
    if (position) await commitLog?.resume(position);
    // Only now does the commitLog know which files must stay.
    this.context.factory.onDispose = (segment) => {
      const isDeleted = segment.hasFile && (commitLog?.discard(segmentFile(segment.entry.id)) ?? false);
      this.observer?.disposed(segment, isDeleted);
    };
    // If this fails, as on a full disk, the database can still be read, and the first commit tries again.
    if (commitLog && !commitLog.isFlushed) this.background.add('flush the log', this.#writer.flush());
    const { schemas, objects } = this.#current;
    if (commitLog && [...schemas, ...objects].some(({ temporary }) => temporary))
      this.background.add('drop the temporary tables', this.dropTemporaries(''));
    await this.settle();
  }

  async #catchUp(): Promise<void> {
    const snapshot = await this.#follower?.catchUp(this.#current);
    if (snapshot) this.#publish(snapshot);
  }

  #publish(snapshot: HeldSnapshot): void {
    const old = this.#current;
    this.#current = snapshot;
    for (const { schema } of old.changedAmong(snapshot.tables)) this.#merger.consider(schema.id);
    for (const table of snapshot.changedAmong(old.tables)) {
      const { id, columns } = table.schema;
      const now = snapshot.tableWithId(id);
      if (!now) {
        this.observer?.dropped(id);
        continue;
      }
      if (now.schema !== table.schema) {
        const kept = new Set(now.schema.columns.map((column) => column.id));
        for (const column of columns) if (!kept.has(column.id)) this.observer?.dropped(id, column.id);
      }
      if (!this.readOnly && storedRows(now) < storedRows(table))
        this.background.add('drop dead terms', this.#reclaim(id, false));
    }
    old.release();
  }

  #checkOpen(): void {
    if (this.#isClosed) throw closedError();
  }
}

function storedRows({ segments }: TableState): number {
  return segments.reduce((sum, { entry }) => sum + entry.rowCount, 0);
}
