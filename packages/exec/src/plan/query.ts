import type { Frame } from '@ordinaldb/columns';
import type { TextQuery } from '@ordinaldb/index';
import type { OrdinalError } from '@ordinaldb/runtime';
import type { NamedType, Snapshot, TableSchema, View } from '@ordinaldb/storage';
import type { TextColumn, TextMatches } from '../operators/scan/text.ts';
import type { groupingSets } from '../optimizer/rules/grouping-sets.ts';
import type { Column } from './expression.ts';
import type { Plan, RowSet, Scan } from './plan.ts';
import type { Settings } from './settings.ts';

/** What a front end binds names against. */
export interface Catalog {
  readonly schemas: readonly TableSchema[];
  readonly views: readonly View[];
  readonly types?: readonly NamedType[];
  /** Throws `UNKNOWN_TABLE`, with a near name if there is one. */
  table(name: string): TableSchema;
  /** At least as many as the column has distinct values, from footers alone. */
  distinctBound(table: string, columnId: number): number;
  /** The column that has a path of a JSON column, and the sorts of value there, if all the segments can tell. */
  jsonPath?(table: string, columnId: number, keys: readonly string[]): { id: number; sorts: number } | undefined;
  /** For an engine that cannot cache a CTE, a plan that needs none. */
  readonly groupingSets?: typeof groupingSets;
}

/** Runs any number of plans over the same data. */
export interface Executor {
  /** Finds the scan's rows, so that later scans can be `within` them. */
  match(scan: Scan): Promise<RowSet>;
  /** Values that bound those of a column of integers or dates in which no row is NULL, if footers tell. */
  boundsOf?(table: string, columnId: number): readonly [least: bigint, greatest: bigint] | undefined;
  rowsAt(table: string, positions: readonly number[]): RowSet;
  /** Optimizes and runs a plan. The frames have the columns of `outputOf(plan)`. */
  frames(plan: Plan, settings?: Settings): AsyncIterable<Frame>;
  /** Whether a column of the plan passes on a table's column that is stored with dictionaries. */
  isDictionary(plan: Plan, column: Column): boolean;
  /** The plan as it would run, a line for each operator. To `analyze` is to run it, and add rows and times. */
  explain(plan: Plan, settings?: Settings, analyze?: boolean): Promise<string[]>;
  /** Makes whatever it is doing, and all that it is asked later, fail. */
  cancel(reason: OrdinalError): void;
}

export interface TextIndex {
  /** For each table, the rows that match a query of a column's words, with their scores for `lookup`. None without one. */
  searchText(searched: readonly { table: string; column?: TextColumn }[], query: TextQuery): Promise<TextMatches[]>;
  /** The rows that are among any of the matches, and `within` the set. */
  rowsMatching(table: string, matches: readonly TextMatches[], within?: RowSet): RowSet;
}

/** What only a query on the store has. */
export interface StoreAccess {
  readonly snapshot: Snapshot;
  /** Keeps its later plans from the aggregate cache, whatever their settings. */
  skipAggregateCache?(): void;
  /**
   * Notes a request to some tables, and says whether one of the same shape came before and the aggregate cache may serve
   * it. Its plans should then state their tests, since the cache cannot tell which rows a `match` found.
   */
  isRepeated?(tables: readonly string[], shape: () => string): boolean;
}

/** All that an engine other than ours implements. */
export interface RemoteExecutor extends Catalog, Executor {
  start(): Promise<void>;
  end(): Promise<void>;
  /** The error for something that it cannot do. */
  refusal(what: string): OrdinalError;
}

/** What a front end is given. On another engine, the text index and the store refuse by name. */
export type Query = Catalog & Executor & TextIndex & StoreAccess;

/** What whoever began a query has. Ending it, or declaring it with `await using`, frees all that it holds. */
export interface OwnedQuery extends Query, AsyncDisposable {
  end(): Promise<void>;
}
