/**
 * Plans are immutable data, and refer to columns by id, never by position.
 *
 * Invariant: the two sides of a join emit no column in common, so a plan that is read twice is bound twice or shared
 * through `With`. What is marked "front ends only" is gone from an optimized plan, and no operator runs it.
 */

import type { ExternalTable, Frame, Value } from '@ordinaldb/columns';
import type { TextQuery } from '@ordinaldb/index';
import type { CteScan, Recursive, With } from './cte.ts';
import type { Column, Constant, Expression } from './expression.ts';
import { emitsLeft, emitsRight, type Join } from './join.ts';
import type { Window } from './window.ts';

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
  /** The blocks that have any of them. Absent when they are all of the table's rows. */
  readonly blocks?: readonly BlockRows[];
}

export interface BlockRows {
  /** An index into the table's segments. */
  readonly segment: number;
  readonly block: number;
  /** The address of a bit for each row, or 0 for all of them. */
  readonly bitmap: number;
}

/** A query of the words of the column with an id, as an analyzer cuts them. */
export interface WordQuery {
  readonly column: { readonly id: number; readonly analyzer: string };
  readonly query: TextQuery;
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

/** The columns that a plan emits, in the order that its frames have them. */
export function outputOf(plan: Plan): readonly Column[] {
  switch (plan.kind) {
    case 'scan':
      return [...plan.columns.map(({ column }) => column), ...[plan.weight ?? plan.position ?? []].flat()];
    case 'values':
    case 'union':
    case 'recursive':
      return plan.columns;
    case 'external':
    case 'cteScan':
      return plan.columns.map(({ column }) => column);
    case 'join':
      return [
        ...(emitsLeft(plan.type) ? outputOf(plan.left) : []),
        ...(emitsRight(plan.type) ? outputOf(plan.right) : []),
        ...(plan.mark ? [plan.mark] : []),
      ];
    case 'window':
      return [...outputOf(plan.input), ...plan.calls.map(({ column }) => column)];
    case 'project':
      return plan.assignments.map(({ column }) => column);
    case 'unnest':
    case 'series':
      return [...outputOf(plan.input), plan.item];
    case 'aggregate':
      return [...plan.keys, ...plan.calls].map(({ column }) => column);
    case 'topN':
      return [...outputOf(plan.input), ...(plan.totals ?? []).map(({ column }) => column)];
    case 'filter':
    case 'sort':
    case 'limit':
    case 'with':
      return outputOf(plan.input);
  }
}

/** Assignments that pass columns on unchanged. */
export function passOn(columns: readonly Column[]): Assignment[] {
  return columns.map((column) => ({ column, value: column }));
}

export function inputsOf(plan: Plan): readonly Plan[] {
  switch (plan.kind) {
    case 'scan':
    case 'external':
    case 'values':
    case 'cteScan':
      return [];
    case 'union':
      return plan.inputs;
    case 'join':
      return [plan.left, plan.right];
    case 'with':
      return [plan.definition, plan.input];
    case 'recursive':
      return [plan.seed, plan.step];
    default:
      return [plan.input];
  }
}

export function withInputs(plan: Plan, inputs: readonly Plan[]): Plan {
  const [first, second] = inputs;
  switch (plan.kind) {
    case 'scan':
    case 'external':
    case 'values':
    case 'cteScan':
      return plan;
    case 'union':
      return { ...plan, inputs };
    case 'join':
      return { ...plan, left: first, right: second };
    case 'with':
      return { ...plan, definition: first, input: second };
    case 'recursive':
      return { ...plan, seed: first, step: second };
    default:
      return { ...plan, input: first };
  }
}

/** Rebuilds a node over changed inputs, or returns it as it is. */
export function mapInputs(plan: Plan, change: (input: Plan) => Plan): Plan {
  const before = inputsOf(plan);
  const after = before.map((input) => change(input));
  return after.every((input, index) => input === before[index]) ? plan : withInputs(plan, after);
}

/** The expressions that an aggregate evaluates for each row. */
export function expressionsOf({ keys, calls }: Aggregate): Expression[] {
  return [...keys.map(({ value }) => value), ...calls.flatMap(({ argument }) => argument ?? [])];
}
