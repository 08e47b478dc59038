import type { Frame } from '@ordinaldb/columns';
import type { GlobalOrdinals, TextQuery } from '@ordinaldb/index';
import { type ErrorCode, isOutOfMemory, OrdinalError } from '@ordinaldb/runtime';
import type { Snapshot, TableSchema, View } from '@ordinaldb/storage';
import { Domains } from './operators/aggregate/domains.ts';
import { operatorFlow } from './operators/operator-flow.ts';
import { usePrimaryKey } from './operators/scan/key-lookup.ts';
import { findMatches } from './operators/scan/plan.ts';
import { rowsAt, rowsOfRuns } from './operators/scan/row-sets.ts';
import type { TextColumn, TextMatches } from './operators/scan/text.ts';
import { searchText, usePostings } from './operators/scan/text.ts';
import { optimize } from './optimizer/optimize.ts';
import { simplifyExpressions } from './optimizer/rules/simplify-expressions.ts';
import { Statistics } from './optimizer/statistics.ts';
import { Execution } from './pipeline/execution.ts';
import { MemoryQueue } from './pipeline/memory-queue.ts';
import type { Scheduler } from './pipeline/scheduler.ts';
import { explain } from './plan/explain.ts';
import type { Column } from './plan/expression.ts';
import { declaresDictionary } from './plan/origin.ts';
import { outputOf, type Plan, type RowSet, type Scan } from './plan/plan.ts';
import type { Query } from './plan/query.ts';
import { DEFAULT_SETTINGS, type Settings } from './plan/settings.ts';

const DATA_ERRORS: readonly ErrorCode[] = ['BAD_VALUE', 'BAD_ARGUMENT', 'OVERFLOW', 'LIMIT_EXCEEDED', 'TYPE_MISMATCH'];
/** How often a query that others left no memory for is started in all. */
const MOST_ATTEMPTS = 3;
/** How long `end` waits for tasks that are slow to stop. They free their memory whenever they do. */
const GRACE_MS = 50;

export class RunningQuery implements Query {
  readonly statistics: Statistics;
  readonly #snapshot: Snapshot;
  readonly #scheduler: Scheduler;
  readonly #domains: Domains;
  readonly #onEnd: () => void;
  /** The plans that it is running now. */
  #runCount = 0;
  #ending: Promise<void> | undefined;

  constructor(snapshot: Snapshot, scheduler: Scheduler, ordinals: GlobalOrdinals, onEnd: () => void) {
    this.statistics = new Statistics(snapshot);
    this.#snapshot = snapshot;
    this.#scheduler = scheduler;
    this.#domains = new Domains(snapshot, this.statistics, ordinals);
    this.#onEnd = onEnd;
  }

  get snapshot(): Snapshot {
    return this.#snapshot;
  }

  get schemas(): TableSchema[] {
    return this.#snapshot.schemas.filter(({ hidden }) => !hidden);
  }

  get views(): readonly View[] {
    return this.#snapshot.views;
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

  isDictionary(plan: Plan, column: Column): boolean {
    return declaresDictionary(this, plan, column);
  }

  async match(scan: Scan): Promise<RowSet> {
    return this.#track(async () =>
      findMatches(
        this.#scheduler,
        this.#snapshot.table(scan.table),
        await this.useIndexes(simplifyExpressions(scan) as Scan),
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

  async searchText(table: string, column: TextColumn, query: TextQuery): Promise<TextMatches> {
    return this.#track(() => searchText(this.#scheduler, this.#snapshot.table(table), column, query));
  }

  rowsMatching(table: string, matches: readonly TextMatches[], within?: RowSet): RowSet {
    this.#scheduler.check();
    return rowsOfRuns(this.#scheduler.arena, this.#snapshot.table(table), matches.flat(), within);
  }

  rowsAt(table: string, positions: readonly number[]): RowSet {
    this.#scheduler.check();
    return rowsAt(this.#scheduler.arena, this.#snapshot.table(table), positions);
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
    }
  }

  async explain(plan: Plan, settings = DEFAULT_SETTINGS, analyze = false): Promise<string[]> {
    const optimized = await this.#optimize(plan, settings);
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
  end(): Promise<void> {
    const { hasTasks } = this.#scheduler;
    this.#ending ??= this.#scheduler.end().then(() => {
      MemoryQueue.of(this.#scheduler.runtime.heap).leave(this.#scheduler);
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
    return this.#track(() => optimize(plan, this, settings));
  }
}
