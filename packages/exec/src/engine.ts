import { GlobalOrdinals, type OrdinalTuning, withDocumentIds, withTokens } from '@ordinaldb/index';
import { cancellation, closedError, Runtime, type RuntimeOptions } from '@ordinaldb/runtime';
import { type Editor, Store, type StoreTuning } from '@ordinaldb/storage';
import type { Query } from './plan/query.ts';
import { inspect, type TableReport } from './query/inspect.ts';
import { RunningQuery } from './query/running-query.ts';
import { Scheduler, type SchedulerTuning } from './query/scheduler.ts';

/** Thresholds that change how work is done, never its result. Tests lower them to reach every path with little data. */
export interface Tuning extends StoreTuning, OrdinalTuning, SchedulerTuning {}

const TUNING: Tuning = {
  inlineRows: 100_000,
  segmentRows: 2 ** 20,
  logRows: 16_384,
  mergeFactor: 8,
  tailTerms: 4096,
  operatorBytes: Number.POSITIVE_INFINITY,
};

export interface EngineOptions extends RuntimeOptions {
  readonly readOnly: boolean;
  readonly tuning?: Partial<Tuning>;
}

/** A store, its global ordinals, and the queries that are running on them. */
export class Engine {
  readonly runtime: Runtime;
  readonly store: Store;
  readonly #tuning: Tuning;
  readonly #ordinals: GlobalOrdinals;
  readonly #queries = new Set<RunningQuery>();
  #closing: Promise<void> | undefined;

  private constructor(runtime: Runtime, store: Store, tuning: Tuning) {
    this.runtime = runtime;
    this.store = store;
    this.#tuning = tuning;
    this.#ordinals = new GlobalOrdinals({ runtime, store, tuning });
    store.observer = this.#ordinals;
    store.complete = (table, frame) => withTokens(runtime, tuning.inlineRows, table, withDocumentIds(table, frame));
  }

  /** With no folder, the database is in memory. */
  static async open(folder: string | undefined, options: EngineOptions): Promise<Engine> {
    const tuning = { ...TUNING, ...options.tuning };
    const runtime = await Runtime.acquire(options);
    try {
      const engine = new Engine(runtime, await Store.open(runtime, folder, options.readOnly, tuning), tuning);
      await engine.#ordinals.sweep();
      return engine;
    } catch (error) {
      runtime.release();
      throw error;
    }
  }

  /** Starts a query on the latest commit, or on what a transaction has made of an earlier one. */
  async begin(signal?: AbortSignal, source: Editor = this.store): Promise<Query> {
    const snapshot = await source.snapshot();
    const abort = (): void => query.cancel(cancellation(signal?.reason));
    let scheduler: Scheduler;
    try {
      scheduler = new Scheduler(this.runtime, this.#tuning);
    } catch (error) {
      snapshot.release();
      throw error;
    }
    const query = new RunningQuery(snapshot, scheduler, this.#ordinals, () => {
      this.#queries.delete(query);
      signal?.removeEventListener('abort', abort);
    });
    this.#queries.add(query);
    signal?.addEventListener('abort', abort);
    if (signal?.aborted) abort();
    return query;
  }

  async inspect(table: string, source: Editor = this.store): Promise<TableReport> {
    const snapshot = await source.snapshot();
    try {
      return inspect(snapshot, table, this.#ordinals, this.store.folder !== undefined);
    } finally {
      snapshot.release();
    }
  }

  /** Lets writes finish, and stops the queries that are still running then. */
  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  async #close(): Promise<void> {
    try {
      await this.store.drain();
      for (const query of this.#queries) query.cancel(closedError());
      await Promise.all([...this.#queries].map((query) => query.end()));
      await this.store.close();
    } finally {
      this.#ordinals.close();
      this.runtime.release();
    }
  }
}
