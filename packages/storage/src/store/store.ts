import { allFinished, type Chores, closedError, type OrdinalError, Queue, type Runtime } from '@ordinaldb/runtime';
import { Folder } from '../fs/folder.ts';
import type { OnConflict } from '../keys/duplicates.ts';
import type { Manifest } from '../manifest/manifest.ts';
import type { TableSchema } from '../manifest/schema.ts';
import { Merger } from '../merge/merger.ts';
import { type Segment, segmentFile } from '../segment/segment.ts';
import { backUp } from './backup.ts';
import type { CheckReport } from './check.ts';
import { checkFiles } from './check.ts';
import type { Counters } from './counters.ts';
import { type Edit, readOnlyError, WriteTarget } from './editor.ts';
import { Follower } from './follower.ts';
import { Ledger } from './ledger.ts';
import { SegmentFactory } from './segment-factory.ts';
import { Snapshot, type TableState } from './snapshot.ts';
import type { Complete, Staged } from './staging.ts';
import { Transaction } from './transaction.ts';
import { Writer } from './writer.ts';

export interface StoreTuning {
  /** Work on fewer rows than this stays on the calling thread. */
  readonly inlineRows: number;
  readonly segmentRows: number;
  /** A commit that adds or deletes more rows than this writes files rather than the log. */
  readonly logRows: number;
  readonly mergeFactor: number;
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
  /** Fills in the columns that follow from others, in every frame that is written. */
  complete: Complete | undefined;
  readonly #writer: Writer;
  readonly #merger: Merger;
  readonly #ledger: Ledger | undefined;
  readonly #follower: Follower | undefined;
  readonly #catchingUp = new Queue();
  readonly #writes = new Set<Promise<unknown>>();
  readonly #transactions = new Set<Transaction>();
  readonly #batches = new Map<TableSchema, Batch>();
  #current = new Snapshot({ tables: [], views: [] });
  #isClosed = false;

  private constructor(
    runtime: Runtime,
    factory: SegmentFactory,
    folder: Folder | undefined,
    ledger: Ledger | undefined,
    readOnly: boolean,
    tuning: StoreTuning,
  ) {
    const memoryBytes = runtime.heap.buffer.byteLength;
    const segmentRows = Math.min(tuning.segmentRows, Math.floor(memoryBytes / WORK_BYTES_PER_ROW));
    const limits = { ...tuning, segmentRows, segmentBytes: memoryBytes * SEGMENT_SHARE };
    super({ runtime, factory, limits, readOnly, complete: (table, frame) => this.complete?.(table, frame) ?? frame });
    this.folder = folder;
    this.readOnly = readOnly;
    this.#ledger = ledger;
    this.#follower = folder && new Follower(folder, factory);
    this.#writer = new Writer(
      {
        workshop: this.workshop,
        current: () => this.#current,
        publish: (contents) => this.#publish(new Snapshot(contents)),
        prepare: async (table, segment) => this.observer?.merged(table, segment),
        committed: (tables) => this.#afterCommit(tables),
      },
      ledger,
    );
    this.#merger = new Merger(this.workshop, this.#writer, () => this.#current);
  }

  static async open(
    runtime: Runtime,
    path: string | undefined,
    readOnly: boolean,
    tuning: StoreTuning,
  ): Promise<Store> {
    const folder = path === undefined ? undefined : new Folder(path);
    const factory = new SegmentFactory(runtime, folder, tuning.inlineRows);
    const ledger = folder && !readOnly ? await Ledger.open(folder, factory) : undefined;
    const store = new Store(runtime, factory, folder, ledger, readOnly, tuning);
    try {
      await store.#catchUp();
      await store.#resume();
    } catch (error) {
      store.#current.release();
      await ledger?.close();
      throw error;
    }
    return store;
  }

  /** Background work, which `settle` and `close` wait for. */
  get chores(): Chores {
    return this.workshop.factory.chores;
  }

  get counters(): Counters {
    return this.workshop.factory.counters;
  }

  async snapshot(): Promise<Snapshot> {
    this.#checkOpen();
    if (!this.readOnly) return this.#current.retain();
    return this.#catchingUp.run(() => this.#catchUp().then(() => this.#current.retain()));
  }

  /** In a database that is read-only, it starts from the last snapshot that was taken, and cannot write. */
  begin(): Transaction {
    return new Transaction(this.workshop, this.#current, { edit: (edit) => this.edit(edit), open: this.#transactions });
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
    const snapshot = await this.snapshot();
    const nextId = Math.max(this.workshop.factory.nextId, this.#follower?.manifest?.nextId ?? 0);
    const copying = backUp(this.workshop.runtime, snapshot, nextId, this.counters, new Folder(path)).finally(() =>
      snapshot.release(),
    );
    this.#writes.add(copying);
    await copying.finally(() => this.#writes.delete(copying));
  }

  /** Reads every file to its end, and says what is wrong with each one that is damaged. */
  async check(): Promise<CheckReport> {
    const snapshot = await this.snapshot();
    return checkFiles(this.workshop.runtime, snapshot, this.folder).finally(() => snapshot.release());
  }

  settle(): Promise<void> {
    return this.chores.settle();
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
    if (this.#ledger && !this.#ledger.isFlushed) {
      this.chores.add(
        'flush the log',
        this.#writer.flush().then(() => this.#merger.start()),
      );
    }
    await this.settle();
    this.#current.release();
    await this.settle();
    await this.#ledger?.close();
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

  protected edit<Result>(edit: Edit<Result>): Promise<Result> {
    // Rows that come after this edit must not join a batch that is ahead of it.
    this.#batches.clear();
    return this.#writer.commit(edit);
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
      await this.#writer.commit((draft) => this.addStaged(draft, table, [staged], onConflict));
    }
  }

  #batchFor(table: TableSchema, staged: Staged, onConflict: OnConflict): Batch {
    const { segmentBytes, segmentRows } = this.workshop.limits;
    const open = this.#batches.get(table);
    const fits = open && open.bytes + staged.bytes <= segmentBytes && open.rowCount + staged.rowCount <= segmentRows;
    if (fits && open.onConflict === onConflict) return open;
    const parts: Staged[] = [];
    const done = this.#writer.commit((draft) => {
      if (this.#batches.get(table) === batch) this.#batches.delete(table);
      return this.addStaged(draft, table, parts, onConflict);
    });
    const batch: Batch = { onConflict, parts, done, bytes: 0, rowCount: 0 };
    this.#batches.set(table, batch);
    return batch;
  }

  async #afterCommit(changed: readonly TableState[]): Promise<void> {
    if (changed.length === 0) return;
    const snapshot = this.#current.retain();
    const tables = changed.flatMap(({ schema }) => snapshot.tableWithId(schema.id) ?? []);
    await allFinished(tables.map(async (table) => this.observer?.committed(table))).finally(() => snapshot.release());
    this.#merger.start();
  }

  async #reclaim(tableId: number, isThorough: boolean): Promise<void> {
    const snapshot = this.#current.retain();
    const table = snapshot.tableWithId(tableId);
    await Promise.resolve(table && this.observer?.reclaim(table, isThorough)).finally(() => snapshot.release());
  }

  async #resume(): Promise<void> {
    const [ledger, follower] = [this.#ledger, this.#follower];
    if (ledger && follower) await ledger.resume(follower.manifest as Manifest, follower.saved, follower.hasRecords);
    // Only now does the ledger know which files must stay.
    this.workshop.factory.onDispose = (segment) => {
      const isDeleted = segment.hasFile && (ledger?.discard(segmentFile(segment.entry.id)) ?? false);
      this.observer?.disposed(segment, isDeleted);
    };
    // If this fails, as on a full disk, the database can still be read, and the first commit tries again.
    if (ledger && !ledger.isFlushed) this.chores.add('flush the log', this.#writer.flush());
    await this.settle();
  }

  async #catchUp(): Promise<void> {
    const snapshot = await this.#follower?.catchUp(this.#current, this.readOnly);
    if (snapshot) this.#publish(snapshot);
  }

  #publish(snapshot: Snapshot): void {
    const old = this.#current;
    this.#current = snapshot;
    for (const table of old.tables) {
      const { id, columns } = table.schema;
      const now = snapshot.tableWithId(id);
      if (!now) this.observer?.dropped(id);
      if (!now || now === table) continue;
      if (now.schema !== table.schema) {
        const kept = new Set(now.schema.columns.map((column) => column.id));
        for (const column of columns) if (!kept.has(column.id)) this.observer?.dropped(id, column.id);
      }
      if (!this.readOnly && storedRows(now) < storedRows(table))
        this.chores.add('drop dead terms', this.#reclaim(id, false));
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
