import { allFinished, type Chores, OrdinalError, Queue, type Runtime } from '@ordinaldb/runtime';
import type { Frame } from '../frame/frame.ts';
import { Folder } from '../fs/folder.ts';
import type { Manifest } from '../manifest/manifest.ts';
import type { TableDefinition, TableSchema } from '../manifest/schema.ts';
import type { MergeLimits } from '../merge/policy.ts';
import type { Segment } from '../segment/segment.ts';
import { Follower } from './follower.ts';
import { Ledger } from './ledger.ts';
import { holding, SegmentFactory } from './segment-factory.ts';
import { Snapshot, type TableState } from './snapshot.ts';
import { type Staged, stage } from './staging.ts';
import { Writer } from './writer.ts';

export interface StoreTuning {
  /** Work on fewer rows than this stays on the calling thread. */
  readonly inlineRows: number;
  readonly segmentRows: number;
  /** A commit of more rows than this writes segment files rather than the log. */
  readonly logRows: number;
  readonly mergeFactor: number;
}

/** Keeps data that is derived from segments in step with them. It never fails a write. */
export interface StoreObserver {
  /** Before a commit is acknowledged. */
  committed(table: TableState): Promise<void>;
  /** Before any query can see the output of a merge. */
  merged(table: TableState, output: Segment): Promise<void>;
  disposed(segment: Segment, isDeleted: boolean): void;
  dropped(tableId: number): void;
}

/** A segment's rows take at most this share of the memory, and at most this many segments are encoded at once. */
const SEGMENT_SHARE = 1 / 24;
const MAX_ENCODERS = 3;

type Frames = AsyncIterable<Frame> | Iterable<Frame>;

/** A database's tables: snapshots to read, and commits that are atomic, visible at once and durable. */
export class Store {
  /** Absent for a database in memory. */
  readonly folder: Folder | undefined;
  readonly readOnly: boolean;
  observer: StoreObserver | undefined;
  readonly #runtime: Runtime;
  readonly #tuning: StoreTuning & MergeLimits;
  readonly #factory: SegmentFactory;
  readonly #writer: Writer;
  readonly #ledger: Ledger | undefined;
  readonly #follower: Follower | undefined;
  readonly #catchingUp = new Queue();
  readonly #writes = new Set<Promise<unknown>>();
  #current = new Snapshot([]);
  #isClosed = false;

  private constructor(
    runtime: Runtime,
    folder: Folder | undefined,
    ledger: Ledger | undefined,
    readOnly: boolean,
    tuning: StoreTuning,
  ) {
    this.folder = folder;
    this.readOnly = readOnly;
    this.#runtime = runtime;
    this.#ledger = ledger;
    this.#tuning = { ...tuning, segmentBytes: runtime.heap.buffer.byteLength * SEGMENT_SHARE };
    this.#factory = new SegmentFactory(runtime, folder, tuning.inlineRows);
    this.#factory.onDispose = (segment, isDeleted) => this.observer?.disposed(segment, isDeleted);
    this.#follower = folder && new Follower(runtime.heap, folder, this.#factory);
    this.#writer = new Writer(
      {
        factory: this.#factory,
        limits: this.#tuning,
        current: () => this.#current,
        publish: (tables) => this.#publish(new Snapshot(tables)),
        prepare: async (table, segment) => this.observer?.merged(table, segment),
      },
      ledger,
    );
  }

  static async open(
    runtime: Runtime,
    path: string | undefined,
    readOnly: boolean,
    tuning: StoreTuning,
  ): Promise<Store> {
    const folder = path === undefined ? undefined : new Folder(path);
    const ledger = folder && !readOnly ? await Ledger.open(folder) : undefined;
    const store = new Store(runtime, folder, ledger, readOnly, tuning);
    try {
      await store.#catchUp();
      if (ledger) await store.#resume(ledger);
    } catch (error) {
      store.#current.release();
      await ledger?.close();
      throw error;
    }
    return store;
  }

  /** Background work, which `settle` and `close` wait for. */
  get chores(): Chores {
    return this.#factory.chores;
  }

  /** The latest commit. The caller releases it. */
  async snapshot(): Promise<Snapshot> {
    this.#checkOpen();
    if (this.readOnly) await this.#catchingUp.run(() => this.#catchUp());
    return this.#current.retain();
  }

  async tables(): Promise<readonly TableSchema[]> {
    const snapshot = await this.snapshot();
    snapshot.release();
    return snapshot.schemas;
  }

  async createTable(definition: TableDefinition): Promise<void> {
    await this.append(definition, []);
  }

  dropTable(name: string): Promise<void> {
    return this.#write(() => this.#writer.dropTable(name));
  }

  /**
   * One commit; returns its row count. A definition creates the table in that same commit. Frames have every column,
   * in order and of its type, and are copied. If reading them throws, nothing is written.
   */
  append(target: TableSchema | TableDefinition, frames: Frames): Promise<number> {
    return this.#write(async () => {
      const isNew = !('id' in target);
      const table = isNew ? this.#writer.define(target) : target;
      const rowCount = await this.#load(table, isNew, frames);
      const snapshot = this.#current.retain();
      const state = snapshot.tableWithId(table.id);
      await Promise.resolve(state && this.observer?.committed(state)).finally(() => snapshot.release());
      this.#writer.startMerging();
      return rowCount;
    });
  }

  settle(): Promise<void> {
    return this.chores.settle();
  }

  /** Refuses new calls, and waits for the writes that are under way. */
  async drain(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled(this.#writes);
  }

  /** Waits for writes and background work, and leaves every row in a segment file. */
  async close(): Promise<void> {
    await this.drain();
    await this.#catchingUp.run(() => this.settle());
    if (this.#ledger?.log.recordCount)
      this.chores.add(
        'flush the log',
        this.#writer.flush().then(() => this.#writer.startMerging()),
      );
    await this.settle();
    this.#current.release();
    await this.settle();
    await this.#ledger?.close();
  }

  #load(table: TableSchema, isNew: boolean, frames: Frames): Promise<number> {
    const factory = this.#factory;
    return holding(async (hold) => {
      const encode = async (staged: Staged): Promise<Segment[]> => {
        const encoded = await factory.encode(table, [staged]).finally(() => staged.release());
        return allFinished(encoded.map(async (segment) => hold(await factory.inFile(segment))));
      };
      const encoding: Promise<Segment[]>[] = [];
      let rowCount = 0;
      try {
        for await (const staged of stage(this.#runtime.heap, table, frames, this.#tuning)) {
          rowCount += staged.rowCount;
          if (!isNew && !staged.isFull && encoding.length === 0 && rowCount <= this.#tuning.logRows) {
            await this.#writer.addRows(table, staged).finally(() => staged.release());
            return rowCount;
          }
          encoding.push(encode(staged));
          encoding.at(-1)?.catch(() => {}); // Awaited below, but perhaps only after it has failed.
          await encoding.at(-1 - Math.min(this.#runtime.threads - 1, MAX_ENCODERS - 1));
        }
      } finally {
        await Promise.allSettled(encoding);
      }
      if (isNew || rowCount > 0) await this.#writer.addSegments(table, isNew, (await Promise.all(encoding)).flat());
      return rowCount;
    });
  }

  async #write<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#checkOpen();
    if (this.readOnly) throw new OrdinalError('READ_ONLY', 'The database was opened read-only.');
    const write = work();
    this.#writes.add(write);
    return write.finally(() => this.#writes.delete(write));
  }

  async #resume(ledger: Ledger): Promise<void> {
    const manifest = this.#follower?.manifest as Manifest;
    await ledger.resume(manifest);
    this.#factory.nextId = manifest.nextId;
    this.#factory.isListed = ({ entry }) => ledger.lists(entry.id);
    // A writer never adds to a log that it found, whose end may be torn, nor overwrites one that readers are in.
    if (this.#follower?.hasRecords) await this.#writer.flush();
  }

  async #catchUp(): Promise<void> {
    const snapshot = await this.#follower?.catchUp(this.#current, this.readOnly);
    if (snapshot) this.#publish(snapshot);
  }

  #publish(snapshot: Snapshot): void {
    const old = this.#current;
    this.#current = snapshot;
    for (const { id } of old.schemas) if (!snapshot.tableWithId(id)) this.observer?.dropped(id);
    old.release();
  }

  #checkOpen(): void {
    if (this.#isClosed) throw new OrdinalError('CLOSED', 'The database is closed.');
  }
}
