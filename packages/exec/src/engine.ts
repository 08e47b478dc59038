import {
  dropTransientIndexes,
  GlobalOrdinals,
  type OrdinalTuning,
  withDocumentIds,
  withTokens,
} from '@ordinaldb/index';
import { cancellation, closedError, OrdinalError, Runtime, type RuntimeOptions } from '@ordinaldb/runtime';
import type { HeldSnapshot } from '@ordinaldb/storage';
import { Store, type StoreAccess, type StoreTuning, type WriteTarget } from '@ordinaldb/storage';
import { AggregateCache, type AggregateCacheTuning } from './aggregate-cache/cache.ts';
import { inspect, type TableReport } from './inspect.ts';
import { Scheduler, type SchedulerTuning } from './pipeline/scheduler.ts';
import type { OwnedQuery, RemoteExecutor } from './plan/query.ts';
import { withoutStore } from './remote-query.ts';
import { type QueryContext, RunningQuery } from './running-query.ts';

/** Thresholds that change how work is done, never its result. Tests lower them to reach every path with little data. */
export interface Tuning extends StoreTuning, OrdinalTuning, SchedulerTuning, AggregateCacheTuning {}

const TUNING: Tuning = {
  inlineRows: 100_000,
  segmentRows: 2 ** 20,
  logRows: 16_384,
  mergeFactor: 8,
  tailTerms: 4096,
  cachedRows: 2 ** 14,
  rowsPerCachedGroup: 4,
  operatorBytes: Number.POSITIVE_INFINITY,
};

/** Makes a query that another engine answers. It must call `onEnd`. */
export type Remote = (onEnd: () => void) => RemoteExecutor;

export interface EngineOptions extends RuntimeOptions, StoreAccess {
  /** Where queries go instead of to the store, which then stays empty. */
  readonly remote?: Remote;
  readonly aggregateCache?: boolean;
  readonly tuning?: Partial<Tuning>;
}

/** A store, its global ordinals, and the queries that are running on them. */
export class Engine {
  readonly runtime: Runtime;
  readonly store: Store;
  readonly #context: QueryContext;
  readonly #ordinals: GlobalOrdinals;
  readonly #remote: Remote | undefined;
  /** Each with a promise that it has freed all it had. */
  readonly #queries = new Map<OwnedQuery, Promise<void>>();
  #closing: Promise<void> | undefined;

  private constructor(
    runtime: Runtime,
    store: Store,
    tuning: Tuning,
    { remote, aggregateCache = true }: EngineOptions,
  ) {
    this.#remote = remote;
    this.runtime = runtime;
    this.store = store;
    this.#ordinals = new GlobalOrdinals({ runtime, store, tuning });
    this.#context = {
      ordinals: this.#ordinals,
      aggregateCache: aggregateCache ? new AggregateCache(runtime.heap, tuning) : undefined,
      newScheduler: () => new Scheduler(runtime, tuning),
    };
    store.observer = this.#ordinals;
    store.complete = (table, frame) => withTokens(runtime, tuning.inlineRows, table, withDocumentIds(table, frame));
  }

  /** With no folder, the database is in memory. */
  static async open(folder: string | undefined, options: EngineOptions): Promise<Engine> {
    const tuning = { ...TUNING, ...options.tuning };
    const runtime = await Runtime.acquire(options);
    try {
      const engine = new Engine(runtime, await Store.open(runtime, folder, options, tuning), tuning, options);
      await engine.#ordinals.sweep();
      return engine;
    } catch (error) {
      runtime.release();
      throw error;
    }
  }

  /** Starts a query on the latest commit, or on what a transaction has made of an earlier one. */
  async begin(signal?: AbortSignal, source: Pick<WriteTarget, 'snapshot'> = this.store): Promise<OwnedQuery> {
    const abort = (): void => query.cancel(cancellation(signal?.reason));
    let hasEnded: () => void;
    const onEnd = (): void => {
      hasEnded();
      this.#queries.delete(query);
      signal?.removeEventListener('abort', abort);
    };
    const pause = this.runtime.pause();
    if (pause) await pause;
    const snapshot = await source.snapshot();
    const remote = this.#remote?.(onEnd);
    if (remote) snapshot.release();
    const query = remote ? withoutStore(remote) : this.#queryOn(snapshot, onEnd);
    this.#queries.set(
      query,
      new Promise((resolve) => {
        hasEnded = resolve;
      }),
    );
    signal?.addEventListener('abort', abort);
    if (signal?.aborted) abort();
    await remote?.start().catch((error) => query.end().then(() => Promise.reject(error)));
    return query;
  }

  get isRemote(): boolean {
    return this.#remote !== undefined;
  }

  /** Refuses what only makes sense of a store. */
  checkStored(what: string): void {
    if (this.#remote) throw new OrdinalError('UNSUPPORTED', `${what} needs a stored database, not a remote one.`);
  }

  #queryOn(snapshot: HeldSnapshot, onEnd: () => void): OwnedQuery {
    try {
      return new RunningQuery(snapshot, this.#context, onEnd);
    } catch (error) {
      snapshot.release();
      throw error;
    }
  }

  async inspect(table: string, source: WriteTarget = this.store): Promise<TableReport> {
    this.checkStored('Inspecting a table');
    using snapshot = await source.snapshot();
    const { aggregateCache } = this.#context;
    return inspect(snapshot, table, {
      ordinals: this.#ordinals,
      aggregateCache,
      hasLog: this.store.folder !== undefined,
    });
  }

  /** Lets writes finish, and stops the queries that are still running then. */
  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  async #close(): Promise<void> {
    try {
      await this.store.drain();
      for (const query of this.#queries.keys()) query.cancel(closedError());
      await Promise.all([...this.#queries].flatMap(([query, ended]) => [query.end(), ended]));
      await this.store.close();
    } finally {
      this.#context.aggregateCache?.entries.close();
      this.#ordinals.close();
      dropTransientIndexes(this.runtime.heap);
      this.runtime.release();
    }
  }
}
