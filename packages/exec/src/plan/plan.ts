/** Plans are immutable data, and refer to columns by id, never by position. */

import type { Value } from '@ordinaldb/storage';
import type { Column, Expression } from './expression.ts';

export type Plan = Scan | Values | Filter | Project | Unnest | Aggregate | Sort | Limit | TopN | Union;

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

/** Emits the rows of a table that are `within` the set and pass the filter. */
export interface Scan {
  readonly kind: 'scan';
  readonly table: string;
  /** `source` is the id of a column in the table's schema. */
  readonly columns: readonly { readonly column: Column; readonly source: number }[];
  readonly filter?: Expression;
  readonly within?: RowSet;
  /** Set by the optimizer: emit each term of the one column once a segment, with its number of rows in `weight`. */
  readonly weight?: Column;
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
}

export type AggregateName = 'count' | 'sum' | 'avg' | 'min' | 'max';

/** `column` has the type that `aggregateType` gives. NULL arguments are skipped, and `count` alone may have none. */
export interface AggregateCall {
  readonly column: Column;
  /** The optimizer's own: `total` is a sum that is 0 of no rows, and `tally` a total of counts that are never 0. */
  readonly name: AggregateName | 'total' | 'tally';
  readonly argument?: Expression;
  readonly distinct?: boolean;
  readonly filter?: Expression;
}

/** How text keys become integers: see docs/ordinals.md. */
export type OrdinalStrategy = 'global' | 'segment';

/** Emits a row for each group, in no order: its keys, which are scalars, then its calls. No keys make one group. */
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

/** Emits the rows of each input in turn. Every input emits `columns`. */
export interface Union {
  readonly kind: 'union';
  readonly inputs: readonly Plan[];
  readonly columns: readonly Column[];
}

/** The columns that a plan emits, in the order that its frames have them. */
export function outputOf(plan: Plan): readonly Column[] {
  switch (plan.kind) {
    case 'scan':
      return [...plan.columns.map(({ column }) => column), ...(plan.weight ? [plan.weight] : [])];
    case 'values':
    case 'union':
      return plan.columns;
    case 'project':
      return plan.assignments.map(({ column }) => column);
    case 'unnest':
      return [...outputOf(plan.input), plan.item];
    case 'aggregate':
      return [...plan.keys, ...plan.calls].map(({ column }) => column);
    case 'topN':
      return [...outputOf(plan.input), ...(plan.totals ?? []).map(({ column }) => column)];
    case 'filter':
    case 'sort':
    case 'limit':
      return outputOf(plan.input);
  }
}

/** Assignments that pass columns on unchanged. */
export function passOn(columns: readonly Column[]): Assignment[] {
  return columns.map((column) => ({ column, value: column }));
}

export function inputsOf(plan: Plan): readonly Plan[] {
  if (plan.kind === 'union') return plan.inputs;
  return 'input' in plan ? [plan.input] : [];
}

export function withInputs(plan: Plan, inputs: readonly Plan[]): Plan {
  if (plan.kind === 'union') return { ...plan, inputs };
  return 'input' in plan ? { ...plan, input: inputs[0] } : plan;
}

/** The expressions that an aggregate evaluates for each row. */
export function expressionsOf({ keys, calls }: Aggregate): Expression[] {
  return [...keys.map(({ value }) => value), ...calls.flatMap(({ argument }) => argument ?? [])];
}
