import type { AggregateCall, Expression } from '@ordinaldb/exec';
import type { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';
import type { Row } from './rows.ts';
import type { Scope } from './scope.ts';
import type { Unnesting } from './source.ts';

/** Turns the body of one kind of aggregation into what computes it. `inner` is the context of its children. */
export type AggregationCompiler = (
  body: Json,
  context: Context,
  children: readonly Named[],
  inner: Context,
) => Computation;

export type Computation = (Metric | Bucketing | Pipeline) & {
  /** For `typed_keys`, where the type of the result depends on the field. */
  readonly resultType?: string;
};

export interface Named<Kind = Computation> {
  readonly name: string;
  /** What `typed_keys` puts before the name. */
  readonly resultType: string;
  readonly meta: unknown;
  readonly aggregation: Kind;
  readonly children: readonly Named[];
}

/** Sums up the rows of a bucket with aggregate calls, which can share a pass over them with other metrics' calls. */
export interface Metric {
  readonly kind: 'metric';
  readonly unnesting?: Unnesting;
  /** By the names that `order` knows them by. A metric of one number calls it `value`. */
  readonly calls: ReadonlyMap<string, AggregateCall>;
  /** Further values to order by, as expressions of the calls' columns. */
  readonly derived?: ReadonlyMap<string, Expression>;
  /** An empty bucket's row has NULL for every call. */
  result(row: Row): object;
}

/** Needs plans of its own. Most split each bucket of a scope into smaller ones, and run their sub-aggregations on those. */
export interface Bucketing {
  readonly kind: 'bucketing';
  /** What it makes of a bucket: a list of `buckets`, which are a `series` if evenly spaced; one bucket; or hits. */
  readonly makes: 'buckets' | 'series' | 'bucket' | 'hits';
  /** Of one that makes one bucket: the test of its rows. */
  readonly test?: Expression;
  /** Of one whose bucket is the documents around its parent's rows: what tells those apart. */
  readonly document?: Expression;
  /** A result for each of the scope's buckets, in their order. */
  results(scope: Scope): Promise<object[]>;
  /** Of one whose buckets are a map: a bucket's name, and what stands under it. */
  readonly entryOf?: (bucket: Reported) => [name: string, bucket: object];
}

/** A bucket or a result, as the response has it. */
export type Reported = Record<string, unknown>;

/** Computes from the results of other aggregations. */
export interface Pipeline {
  readonly kind: 'pipeline';
  /** Paths that start at its siblings. */
  readonly paths: readonly Json[];
  /** What its parent must make, if it works on that one's buckets. */
  readonly needs?: readonly Bucketing['makes'][];
  /** Changes its parent's list of buckets. `report` gives one of them a result. */
  onBuckets?(buckets: Reported[], report: (bucket: Reported, result: object) => void): Reported[];
  /** Its result in a bucket, from those of its siblings. */
  inBucket?(bucket: Reported, siblings: readonly Named[]): object;
}

export function isMetric(named: Named): named is Named<Metric> {
  return named.aggregation.kind === 'metric';
}
