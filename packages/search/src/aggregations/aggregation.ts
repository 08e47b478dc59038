import type { AggregateCall, Expression, Plan } from '@ordinaldb/exec';
import type { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';
import type { Row } from './rows.ts';
import type { Scope } from './scope.ts';

/** Turns the body of one kind of aggregation into what computes it. */
export type AggregationCompiler = (body: Json, context: Context, children: readonly Named[]) => Metric | Bucketing;

export interface Named<Kind = Metric | Bucketing> {
  readonly name: string;
  readonly meta: unknown;
  readonly aggregation: Kind;
}

/** Spreads the values of a multi-valued field over rows. */
export type Unnesting = Omit<Extract<Plan, { kind: 'unnest' }>, 'kind' | 'input'>;

/** One value to a row, once any unnesting is done. */
export interface Source {
  readonly value: Expression;
  readonly unnesting?: Unnesting;
}

/** Sums up the rows of a bucket with aggregate calls, which can share a pass over them with other metrics' calls. */
export interface Metric {
  readonly kind: 'metric';
  readonly unnesting?: Unnesting;
  /** By the names that `order` knows them by. A metric of one number calls it `value`. */
  readonly calls: ReadonlyMap<string, AggregateCall>;
  /** An empty bucket's row has NULL for every call. */
  result(row: Row): object;
}

/** Splits each bucket of a scope into smaller ones, and runs its own sub-aggregations on those. */
export interface Bucketing {
  readonly kind: 'bucketing';
  /** A result for each of the scope's buckets, in their order. */
  results(scope: Scope): Promise<object[]>;
}

export function isMetric(named: Named): named is Named<Metric> {
  return named.aggregation.kind === 'metric';
}
