/**
 * Plans are immutable data, and refer to columns by id, never by position.
 *
 * Invariant: the two sides of a join emit no column in common, so a plan that is read twice is bound twice or shared
 * through `With`. What is marked "front ends only" is gone from an optimized plan, and no operator runs it.
 */

import type { ExternalTable, Frame, Value } from '@ordinaldb/columns';
import type { TextQuery } from '@ordinaldb/index';
import type { Column, Constant, Expression } from './expression.ts';

export type Plan =
  | Scan
  | External
  | Values
  | Filter
  | Project
  | Unnest
  | Series
  | Aggregate
  | Sort
  | Limit
  | TopN
  | Union
  | Join
  | Window
  | With
  | CteScan
  | Recursive;

/** The rows of a table that passed a filter, found once by `Query.match` for any number of scans to share. */
export interface RowSet {
  readonly rowCount: number;
  /** Absent when they are all of the table's rows. Which ones they are is known only to the engine that found them. */
  readonly isSubset?: true;
}

/** A query of the words of the column with an id, as an analyzer cuts them. */
export interface WordQuery {
  readonly column: { readonly id: number; readonly analyzer: string };
  readonly query: TextQuery;
  /** It stands for the rows that do not match, and is alone in its list. */
  readonly isNegated?: boolean;
}

/** Emits the rows of a table that are `within` the set and pass the filter. */
export interface Scan {
  readonly kind: 'scan';
  readonly table: string;
  /** `source` is the id of a column in the table's schema. */
  readonly columns: readonly { readonly column: Column; readonly source: number }[];
  readonly filter?: Expression;
  readonly within?: RowSet;
  /** Front ends only: a row must match one query of each of these lists. The adaptive phase gets them as `within`. */
  readonly words?: readonly (readonly WordQuery[])[];
  /** Set by the optimizer, for estimates and for people: the filter that gave `within`, and the rows to expect. */
  readonly matched?: Expression;
  readonly expectedRows?: number;
  /** A BIGINT to emit too: each row's number in its segment, plus the rows of all earlier segments, deleted or not. */
  readonly position?: Column;
  /** Set by the optimizer: emit each term of the one column once a segment, with its number of rows in `weight`. */
  readonly weight?: Column;
}

/** A table outside the store. One that can `select` is sent the filter and the limit, and gives only rows that pass. */
export interface ExternalSource extends ExternalTable {
  /** Of rows that are gathered from a table of the store after all: the scan that it stands for. */
  readonly scan?: Scan;
  select?(scan: External, rowLimit: number): { readonly frames: AsyncIterable<Frame>; readonly rest?: Expression };
}

/** Emits the rows of a table outside the store that pass the filter. `source` is the place of one of its fields. */
export interface External extends Pick<Scan, 'columns' | 'filter'> {
  readonly kind: 'external';
  readonly table: ExternalSource;
}

/** Emits constant rows. */
export interface Values {
  readonly kind: 'values';
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Value[])[];
}

/** Emits the rows for which `predicate` is true. */
export interface Filter {
  readonly kind: 'filter';
  readonly input: Plan;
  readonly predicate: Expression;
}

/** Gives a column its values. A column may be assigned to itself, to pass it on. */
export interface Assignment {
  readonly column: Column;
  readonly value: Expression;
}

/** Emits the assigned columns and no others. */
export interface Project {
  readonly kind: 'project';
  readonly input: Plan;
  readonly assignments: readonly Assignment[];
}

/** Emits each row once for every item of `list` that is not NULL, with `item` beside the input's columns. */
export interface Unnest {
  readonly kind: 'unnest';
  readonly input: Plan;
  readonly list: Expression;
  readonly item: Column;
  /** Whether an item that a row repeats is emitted just once. */
  readonly distinct: boolean;
  /** Whether a row with no such item is emitted too, once, with a NULL. */
  readonly outer: boolean;
  /** Whether NULL items count as items after all, as they do for SQL's `unnest`. */
  readonly keepsNulls?: boolean;
}

/**
 * Emits each row once for every `item` of start, start + step, ... that is not past `stop`, and not at all if one of
 * the three is NULL. All four are BIGINT, and a step of 0 is an error. Other series are projections of this one.
 */
export interface Series {
  readonly kind: 'series';
  readonly input: Plan;
  readonly start: Expression;
  readonly stop: Expression;
  readonly step: Expression;
  readonly item: Column;
}

/** The aggregates that a front end can make calls of with no binding: see `aggregateType`. */
export type AggregateName = 'count' | 'sum' | 'avg' | 'min' | 'max';

/** An ORDER BY within a call. */
export interface Ordering {
  readonly value: Expression;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

/** A call of an aggregate of the catalog, by its first name, with arguments of the types that it was bound to. */
export interface AggregateCall {
  readonly column: Column;
  readonly name: string;
  /** `count` alone may have none. */
  readonly argument?: Expression;
  readonly second?: Expression;
  /** A third argument. */
  readonly parameter?: Constant;
  /** The order in which it sees its rows. */
  readonly order?: readonly Ordering[];
  readonly distinct?: boolean;
  readonly filter?: Expression;
  /** Set by `inTwoSteps`: emit this one of the columns of the state of the call `of`, in place of its result. */
  readonly part?: { readonly of: Column; readonly index: number };
  /** Set by `inTwoSteps`: each row has a partial state in these columns. The operands then only show their types. */
  readonly merges?: readonly Expression[];
}

/** How text keys become integers: see docs/ordinals.md. */
export type OrdinalStrategy = 'global' | 'segment';

/**
 * Emits a row for each group, in no order: its keys, which are scalars, then its calls. No keys make one group.
 * Once optimized it has no call that the catalog lowers, such as `avg`.
 */
export interface Aggregate {
  readonly kind: 'aggregate';
  readonly input: Plan;
  readonly keys: readonly Assignment[];
  readonly calls: readonly AggregateCall[];
  /** Overrides the choice that the number of matching rows would make. */
  readonly strategy?: OrdinalStrategy;
}

export interface SortKey {
  readonly column: Column;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

/** Emits its input in `keys` order. Filters, projections and limits above it keep that order. */
export interface Sort {
  readonly kind: 'sort';
  readonly input: Plan;
  readonly keys: readonly SortKey[];
}

/** Emits `count` rows, which may be `Infinity`, after skipping `offset`. */
export interface Limit {
  readonly kind: 'limit';
  readonly input: Plan;
  readonly count: number;
  readonly offset: number;
}

/** Emits the first `count` rows of each partition in `keys` order, a partition at a time. */
export interface TopN {
  readonly kind: 'topN';
  readonly input: Plan;
  readonly partition: readonly Column[];
  readonly keys: readonly SortKey[];
  readonly count: number;
  /**
   * BIGINT columns to add up over all the rows of a partition, kept or not.
   * Each row that is emitted has its partition's sum of `source` in `column`.
   */
  readonly totals?: readonly { readonly column: Column; readonly source: Column }[];
}

/** Emits the rows of each input in turn. Every input emits `columns`, under those very ids, in any order. */
export interface Union {
  readonly kind: 'union';
  readonly inputs: readonly Plan[];
  readonly columns: readonly Column[];
}

/**
 * - `inner`: each matching pair.
 * - `left`, `right`, `full`: also the rows of that side which match nothing, with NULLs for the other.
 * - `single`: as `left`, but a left row with two matches is an error: a scalar subquery gave more than one row.
 * - `semi`, `anti`: the left rows that have a match, or have none, each once.
 * - `rightSemi`, `rightAnti`: the same of the right rows, so that the smaller side can build.
 * - `mark`: each left row once, with whether it has a match. That is never NULL: the optimizer spells out IN's NULLs.
 */
export type JoinType =
  'inner' | 'left' | 'right' | 'full' | 'single' | 'semi' | 'anti' | 'rightSemi' | 'rightAnti' | 'mark';

/** Scalars of one type, each read from its own side. NaN equals NaN, and -0 equals 0. */
export interface JoinKey {
  readonly left: Expression;
  readonly right: Expression;
  /** Whether NULL matches NULL. Otherwise it matches nothing. */
  readonly nullSafe: boolean;
}

/**
 * Two rows match if all their keys are equal and `condition` is true; with no keys, every pair is tried.
 * Emits the left columns, then the right, then the mark, in no order of rows.
 * The right side builds, and is run to its end first, so that its keys can filter the scans beneath the left.
 */
export interface Join {
  readonly kind: 'join';
  readonly type: JoinType;
  readonly left: Plan;
  readonly right: Plan;
  /** Found by the optimizer, and columns once it is done. A front end puts everything in `condition`. */
  readonly keys: readonly JoinKey[];
  readonly condition?: Expression;
  /** Of a `mark` join: a BOOLEAN. */
  readonly mark?: Column;
  /** Front ends only, of `inner`, `left`, `semi` and `anti`: the right side reads columns of the left. */
  readonly lateral?: boolean;
}

/** Names rows that several parts of a plan read. `name` is only for people. */
export interface Cte {
  readonly id: number;
  readonly name: string;
}

/**
 * Emits `input`, beneath which any number of `CteScan`s read the rows of `definition`, in no order.
 * A front end makes one for every WITH query. Those that the optimizer leaves are computed once and cached.
 */
export interface With {
  readonly kind: 'with';
  readonly cte: Cte;
  readonly definition: Plan;
  readonly input: Plan;
  /** MATERIALIZED or NOT MATERIALIZED. Absent, the optimizer chooses. */
  readonly materialized?: boolean;
}

/** Emits the rows of the enclosing `With` or `Recursive`. `source` is one of that one's columns. */
export interface CteScan {
  readonly kind: 'cteScan';
  readonly cte: Cte;
  readonly columns: readonly { readonly column: Column; readonly source: Column }[];
}

/**
 * Emits the rows of `seed`, then those of `step` again and again until it gives none. Both emit `columns`, as the inputs
 * of a union do, and a `CteScan` in `step` reads the rows of the round before. The rest of a query reads the result
 * through a `With` of another `Cte`.
 */
export interface Recursive {
  readonly kind: 'recursive';
  readonly cte: Cte;
  readonly columns: readonly Column[];
  readonly seed: Plan;
  readonly step: Plan;
  /** UNION rather than UNION ALL: a row that was emitted before is dropped, and the next round does not see it. */
  readonly distinct: boolean;
}

/**
 * Emits each row with a column for each call beside its own, in no order. Rows that tie on `keys` are peers, and NULLs
 * make one partition. A query has a node for each different partition and order.
 */
export interface Window {
  readonly kind: 'window';
  readonly input: Plan;
  readonly partition: readonly Column[];
  readonly keys: readonly SortKey[];
  readonly calls: readonly WindowCall[];
  /** Set by the optimizer: rows that rank below this in their partitions may be left out, and those that stay need only rank below it. */
  readonly limit?: number;
}

/** An aggregate has the arguments, type and meaning that it has in a group, over the rows of the frame. */
export interface WindowCall {
  readonly column: Column;
  /** The first name of a window function or of an aggregate. */
  readonly name: string;
  readonly args: readonly Expression[];
  readonly frame: WindowFrame;
  /** Of an aggregate. */
  readonly distinct?: boolean;
  readonly filter?: Expression;
  /** Of `lag`, `lead` and the `_value` functions. */
  readonly ignoreNulls?: boolean;
}

/** Both ends are included. A frame that ends before it starts is empty. */
export interface WindowFrame {
  readonly unit: 'rows' | 'range' | 'groups';
  readonly start: FrameBound;
  readonly end: FrameBound;
  /** Leaves out the current row, its group of peers, or that group but for the row itself. */
  readonly exclude?: 'current row' | 'group' | 'ties';
}

/**
 * For `rows` and `groups`, `value` is a BIGINT distance, and an error if NULL or negative.
 * For `range` there is one sort key, and `value` is the key at the bound, in the key's type: `day - 3` for 3 PRECEDING
 * in ascending order, `day + 3` in descending. Where the row's key is NULL, the bound is that of its peers.
 */
export type FrameBound =
  { readonly kind: 'unbounded' | 'current' } | { readonly kind: 'preceding' | 'following'; readonly value: Expression };
