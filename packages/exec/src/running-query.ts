import type { Frame } from '@ordinaldb/columns';
import type { GlobalOrdinals, TextQuery } from '@ordinaldb/index';
import { type ErrorCode, isOutOfMemory, OrdinalError } from '@ordinaldb/runtime';
import {
  HeldSnapshot,
  type NamedType,
  objectsOfKind,
  type Snapshot,
  type TableSchema,
  type TableState,
  type View,
} from '@ordinaldb/storage';
import type { AggregateCache } from './aggregate-cache/cache.ts';
import { isWorthCaching, useAggregateCache } from './aggregate-cache/use-cache.ts';
import { Domains } from './operators/aggregate/domains.ts';
import { operatorFlow } from './operators/operator-flow.ts';
import { usePrimaryKey } from './operators/scan/key-lookup.ts';
import { findMatches } from './operators/scan/plan.ts';
import { rowsAt, rowsOfRuns } from './operators/scan/row-sets.ts';
import type { TextColumn, TextMatches } from './operators/scan/text.ts';
import { findWords, searchText, usePostings } from './operators/scan/text.ts';
import { optimize, withParameters } from './optimizer/optimize.ts';
import { readJsonPaths } from './optimizer/rules/read-json-paths.ts';
import { simplifyExpressions } from './optimizer/rules/simplify-expressions.ts';
import { Statistics } from './optimizer/statistics.ts';
import { EVERYTHING } from './pipeline/demand.ts';
import { Execution } from './pipeline/execution.ts';
import { MemoryQueue } from './pipeline/memory-queue.ts';
import type { Scheduler } from './pipeline/scheduler.ts';
import type { Emit } from './pipeline/stream.ts';
import { visitBatches } from './pipeline/visit.ts';
import { explain } from './plan/explain.ts';
import type { Column } from './plan/expression.ts';
import { declaresDictionary } from './plan/origin.ts';
import { outputOf, type Plan, type RowSet, type Scan } from './plan/plan.ts';
import type { OwnedQuery } from './plan/query.ts';
import { DEFAULT_SETTINGS, type Settings } from './plan/settings.ts';
import { mapScans, nodesOf } from './plan/walk.ts';

const DATA_ERRORS: readonly ErrorCode[] = ['BAD_VALUE', 'BAD_ARGUMENT', 'OVERFLOW', 'LIMIT_EXCEEDED', 'TYPE_MISMATCH'];
/** How often a query that others left no memory for is started in all. */
const MOST_ATTEMPTS = 3;
/** How long `end` waits for tasks that are slow to stop. They free their memory whenever they do. */
const GRACE_MS = 50;

const visibleSchemas = new WeakMap<object, readonly TableSchema[]>();

/** What the queries of one database share. */
export interface QueryContext {
  readonly ordinals: Pick<GlobalOrdinals, 'pin'>;
  readonly aggregateCache?: AggregateCache;
  newScheduler(): Scheduler;
}

export class RunningQuery implements OwnedQuery {
  readonly statistics: Statistics;
  readonly #snapshot: HeldSnapshot;
  readonly #scheduler: Scheduler;
  readonly #domains: Domains;
  readonly #context: QueryContext;
  readonly #onEnd: () => void;
  /** The entries of the aggregate cache that its plans read. */
  readonly #pins: number[] = [];
  /** The rows that have some words, for the plans that ask for the same. */
  readonly #wordRows = new Map<string, RowSet>();
  #aggregateCache: AggregateCache | undefined;
  #isRepeated = false;
  /** The plans that it is running now. */
  #runCount = 0;
  #ending: Promise<void> | undefined;

  constructor(snapshot: HeldSnapshot, context: QueryContext, onEnd: () => void) {
    this.statistics = new Statistics(snapshot);
    this.#snapshot = snapshot;
    this.#scheduler = context.newScheduler();
    this.#context = context;
    this.#aggregateCache = context.aggregateCache;
    this.#domains = new Domains(snapshot, this.statistics, context.ordinals);
    this.#onEnd = onEnd;
  }

  get snapshot(): Snapshot {
    return this.#snapshot;
  }

  get schemas(): readonly TableSchema[] {
    const { schemas } = this.#snapshot;
    const visible = visibleSchemas.get(schemas) ?? schemas.filter(({ hidden }) => !hidden);
    visibleSchemas.set(schemas, visible);
    return visible;
  }

  get views(): readonly View[] {
    return objectsOfKind(this.#snapshot.objects, undefined);
  }

  get types(): readonly NamedType[] {
    return objectsOfKind(this.#snapshot.objects, 'type');
  }

  jsonPath(table: string, columnId: number, keys: readonly string[]): ReturnType<Statistics['jsonPath']> {
    return this.statistics.jsonPath(table, columnId, keys);
  }

  table(name: string): TableSchema {
    this.#scheduler.check();
    return this.#snapshot.table(name).schema;
  }

  distinctBound(table: string, columnId: number): number {
    this.#scheduler.check();
    const { segmentTerms, plainValues, range } = this.statistics.column(table, columnId);
    return Math.min(segmentTerms + plainValues, range ? Number(range[1] - range[0]) + 1 : Number.POSITIVE_INFINITY);
  }

  boundsOf(table: string, columnId: number): readonly [bigint, bigint] | undefined {
    const { mayBeNull, range } = this.statistics.column(table, columnId);
    return mayBeNull ? undefined : range;
  }

  isDictionary(plan: Plan, column: Column): boolean {
    return declaresDictionary(this, plan, column);
  }

  async match(scan: Scan): Promise<RowSet> {
    return this.#track(async () =>
      findMatches(
        this.#scheduler,
        this.#snapshot.table(scan.table),
        await this.useIndexes(simplifyExpressions(readJsonPaths(scan, this.statistics)) as Scan),
      ),
    );
  }

  async tryMatch(scan: Scan): Promise<RowSet | undefined> {
    try {
      return await this.match(scan);
    } catch (error) {
      this.#scheduler.check();
      if (error instanceof OrdinalError && DATA_ERRORS.includes(error.code)) return undefined;
      throw error;
    }
  }

  async useIndexes(scan: Scan): Promise<Scan> {
    const table = this.#snapshot.table(scan.table);
    return usePostings(this.#scheduler, table, await usePrimaryKey(this.#scheduler, table, scan));
  }

  async searchText(
    searched: readonly { table: string; column?: TextColumn }[],
    query: TextQuery,
  ): Promise<TextMatches[]> {
    const tables = searched.map(({ table, column }) => ({ table: this.#snapshot.table(table), column }));
    return this.#track(() => searchText(this.#scheduler, tables, query));
  }

  rowsMatching(table: string, matches: readonly TextMatches[], within?: RowSet): RowSet {
    this.#scheduler.check();
    return rowsOfRuns(this.#scheduler.arena, this.#snapshot.table(table), matches.flat(), within);
  }

  rowsAt(table: string, positions: readonly number[]): RowSet {
    this.#scheduler.check();
    return rowsAt(this.#scheduler.arena, this.#snapshot.table(table), positions);
  }

  skipAggregateCache(): void {
    this.#aggregateCache = undefined;
  }

  isRepeated(tables: readonly string[], request: () => string): boolean {
    const cache = this.#aggregateCache;
    if (!cache || !isWorthCaching({ cache, statistics: this.statistics }, tables)) return false;
    const { useCount } = cache.use(`${tables} ${request()}`);
    // The first time, its plans were of another form, which left no history.
    this.#isRepeated = useCount === 2;
    return useCount > 1;
  }

  async *frames(plan: Plan, settings = DEFAULT_SETTINGS): AsyncIterable<Frame> {
    const scheduler = this.#scheduler;
    const queue = MemoryQueue.of(scheduler.runtime.heap);
    const hadRivals = queue.enter(scheduler);
    let hasRows = false;
    this.#runCount++;
    try {
      for (let attempt = 1; ; attempt++) {
        try {
          for await (const frame of this.#attempt(plan, settings)) {
            hasRows = true;
            queue.yieldPlace(scheduler);
            yield frame;
          }
          return;
        } catch (error) {
          const mayRetry = !hasRows && this.#runCount === 1 && attempt < MOST_ATTEMPTS && hadRivals();
          if (!mayRetry || !isOutOfMemory(error)) throw error;
          await scheduler.unlessStopped(scheduler.reset());
          await queue.wait(scheduler);
        }
      }
    } finally {
      if (--this.#runCount === 0) queue.leave(scheduler);
    }
  }

  async *#attempt(plan: Plan, settings: Settings): AsyncIterable<Frame> {
    const optimized = await this.#optimize(plan, settings);
    const frames = this.execution(settings).frames(optimized, outputOf(plan))[Symbol.asyncIterator]();
    for (;;) {
      const { done, value } = await this.#track(() => frames.next());
      if (done) return;
      yield value;
      await this.#scheduler.runtime.pause();
    }
  }

  async explain(plan: Plan, settings = DEFAULT_SETTINGS, analyze = false): Promise<string[]> {
    const optimized = await this.#optimize(plan, analyze ? settings : { ...settings, aggregateCache: false });
    return explain(
      optimized,
      analyze ? await this.#track(() => this.execution(settings).analyze(optimized)) : undefined,
    );
  }

  /** Runs a plan as it is. */
  execution(settings: Settings): Execution {
    return new Execution(operatorFlow, this.#snapshot, this.#scheduler, this.#domains, settings);
  }

  cancel(reason: OrdinalError): void {
    this.#scheduler.stop(reason);
  }

  /** Once its tasks have stopped, frees its memory, its ordinals and its snapshot. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.end();
  }

  end(): Promise<void> {
    const { hasTasks } = this.#scheduler;
    this.#ending ??= this.#scheduler.end().then(() => {
      MemoryQueue.of(this.#scheduler.runtime.heap).leave(this.#scheduler);
      this.#context.aggregateCache?.entries.unpin(this.#pins);
      this.#domains.release();
      this.#snapshot.release();
      this.#onEnd();
    });
    const ending = this.#ending;
    if (!hasTasks) return ending;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(resolve, GRACE_MS);
      ending.then(resolve, reject).then(() => clearTimeout(timer));
    });
  }

  #track<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#scheduler.unlessStopped(this.#scheduler.track(work));
  }

  #optimize(plan: Plan, settings: Settings): Promise<Plan> {
    return this.#track(() => optimize(plan, this, settings, (prepared) => this.#beforeAdapting(prepared, settings)));
  }

  async #beforeAdapting(plan: Plan, settings: Settings): Promise<Plan> {
    const nodes = nodesOf(plan);
    if (!nodes.some((node) => node.kind === 'aggregate' || (node.kind === 'scan' && node.words))) return plan;
    const cache = settings.aggregateCache && this.#aggregateCache;
    const host = cache && {
      cache,
      scheduler: this.#scheduler,
      snapshot: this.#snapshot,
      statistics: this.statistics,
      pins: this.#pins,
      isRepeated: this.#isRepeated,
      read: (tables: readonly TableState[], part: Plan, emit: Emit) => this.#read(tables, part, settings, emit),
    };
    return this.#withWords(host ? await useAggregateCache(plan, host) : plan);
  }

  #withWords(plan: Plan): Promise<Plan> {
    return mapScans(
      plan,
      ({ words }) => words !== undefined,
      async ({ words = [], ...scan }) => {
        const key = JSON.stringify([scan.table, words]);
        const known = scan.within?.isSubset ? undefined : this.#wordRows.get(key);
        const within =
          known ?? (await findWords(this.#scheduler, this.#snapshot.table(scan.table), words, scan.within));
        if (!scan.within?.isSubset) this.#wordRows.set(key, within);
        return { ...scan, within };
      },
    );
  }

  /** Runs a plan as a query of its own. A table that is only a part of one of ours has no global ordinals. */
  async #read(tables: readonly TableState[], plan: Plan, settings: Settings, emit: Emit): Promise<void> {
    const { ordinals, newScheduler } = this.#context;
    const pin: typeof ordinals.pin = async (table, ...rest) =>
      this.#snapshot.tableWithId(table.schema.id) === table ? ordinals.pin(table, ...rest) : undefined;
    const snapshot = new HeldSnapshot({ tables, objects: [], commitNumber: this.#snapshot.commitNumber });
    let part: RunningQuery | undefined;
    try {
      part = new RunningQuery(snapshot, { ordinals: { pin }, newScheduler }, () => {});
      await this.#scheduler.unlessStopped(
        part.#visit(withParameters({ plan, output: outputOf(plan) }, []), settings, emit),
      );
    } finally {
      if (part) await Promise.all([part.end(), part.#ending]);
      else snapshot.release();
    }
  }

  #visit(plan: Plan, settings: Settings, emit: Emit): Promise<void> {
    return this.#scheduler.track(async () => {
      const optimized = await optimize(plan, this, settings, (prepared) => this.#withWords(prepared));
      await visitBatches(this.#scheduler, await this.execution(settings).flow(optimized, EVERYTHING), emit);
    });
  }
}
