import type { Frame } from '@ordinaldb/columns';
import type { GlobalOrdinals, TextQuery } from '@ordinaldb/index';
import type { OrdinalError } from '@ordinaldb/runtime';
import type { Snapshot, TableSchema, View } from '@ordinaldb/storage';
import { Domains } from './operators/aggregate/domains.ts';
import { findMatches } from './operators/scan/plan.ts';
import { rowsAt, rowsOfRuns } from './operators/scan/row-sets.ts';
import type { TextColumn, TextMatches } from './operators/scan/text.ts';
import { searchText, usePostings } from './operators/scan/text.ts';
import { optimize } from './optimizer/optimize.ts';
import { simplifyExpressions } from './optimizer/rules/simplify-expressions.ts';
import { Statistics } from './optimizer/statistics.ts';
import { Execution } from './pipeline/execution.ts';
import type { Scheduler } from './pipeline/scheduler.ts';
import { explain } from './plan/explain.ts';
import type { Column } from './plan/expression.ts';
import { declaresDictionary } from './plan/origin.ts';
import { outputOf, type Plan, type RowSet, type Scan } from './plan/plan.ts';
import type { Query } from './plan/query.ts';
import { DEFAULT_SETTINGS, type Settings } from './plan/settings.ts';

export class RunningQuery implements Query {
  readonly statistics: Statistics;
  readonly #snapshot: Snapshot;
  readonly #scheduler: Scheduler;
  readonly #domains: Domains;
  readonly #onEnd: () => void;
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
    return this.#scheduler.track(async () =>
      findMatches(
        this.#scheduler,
        this.#snapshot.table(scan.table),
        await this.usePostings(simplifyExpressions(scan) as Scan),
      ),
    );
  }

  usePostings(scan: Scan): Promise<Scan> {
    return usePostings(this.#scheduler, this.#snapshot.table(scan.table), scan);
  }

  async searchText(table: string, column: TextColumn, query: TextQuery): Promise<TextMatches> {
    return this.#scheduler.track(() => searchText(this.#scheduler, this.#snapshot.table(table), column, query));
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
    yield* this.execution(settings).frames(await this.#optimize(plan, settings), outputOf(plan));
  }

  async explain(plan: Plan, settings = DEFAULT_SETTINGS, analyze = false): Promise<string[]> {
    const optimized = await this.#optimize(plan, settings);
    return explain(optimized, analyze ? await this.execution(settings).analyze(optimized) : undefined);
  }

  /** Runs a plan as it is. */
  execution(settings: Settings): Execution {
    return new Execution(this.#snapshot, this.#scheduler, this.#domains, settings);
  }

  cancel(reason: OrdinalError): void {
    this.#scheduler.stop(reason);
  }

  /** Waits for its tasks to stop, then frees its memory, its ordinals and its snapshot. */
  end(): Promise<void> {
    this.#ending ??= this.#scheduler.end().then(() => {
      this.#domains.release();
      this.#snapshot.release();
      this.#onEnd();
    });
    return this.#ending;
  }

  #optimize(plan: Plan, settings: Settings): Promise<Plan> {
    return this.#scheduler.track(() => optimize(plan, this, settings));
  }
}
