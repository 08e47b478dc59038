import {
  type AggregateCall,
  and,
  type Column,
  type Expression,
  isIn,
  isNull,
  type OrdinalStrategy,
  or,
  type Plan,
  type RowSet,
} from '@ordinaldb/exec';
import type { Scalar } from '@ordinaldb/storage';
import type { Context } from '../request/context.ts';
import type { Source, Unnesting } from './aggregation.ts';
import { forEachRow, type Row } from './rows.ts';

/** What one level of buckets groups by. */
export interface Key extends Source {
  /** Where a grouped row has the key. */
  readonly column: Column;
  readonly strategy?: OrdinalStrategy;
}

export interface Bucket {
  /** Its key at each level of its scope. */
  readonly path: readonly (Scalar | null)[];
  readonly docCount: number;
  /** The bucket in the response, which the results of its aggregations are added to. */
  readonly response: object;
}

/** Buckets by the first key of their paths, then by the second, and so on. */
type BucketTree = Map<unknown, BucketTree | Bucket>;

/**
 * The buckets that survived at one level, all of which a plan serves at once: it groups by their keys, then by its own.
 *
 * Each level is filtered by itself, so buckets (a, x) and (b, y) let the rows of (a, y) through as well.
 * `forEachRow` drops such groups.
 */
export class Scope {
  readonly context: Context;
  readonly keys: readonly Key[];
  readonly buckets: readonly Bucket[];
  readonly #matches: RowSet;
  readonly #tree: BucketTree = new Map();
  /** For each level, its distinct keys among the buckets that have rows. */
  readonly #survivors: (Scalar | null)[][];

  constructor(context: Context, matches: RowSet, keys: readonly Key[], buckets: readonly Bucket[]) {
    this.context = context;
    this.keys = keys;
    this.buckets = buckets;
    this.#matches = matches;
    const filled = buckets.filter(({ docCount }) => docCount > 0);
    this.#survivors = keys.map((_, level) => [...new Set(filled.map(({ path }) => path[level]))]);
    for (const bucket of buckets) {
      let tree = this.#tree;
      for (const value of bucket.path) {
        if (!tree.has(value)) tree.set(value, new Map());
        tree = tree.get(value) as BucketTree;
      }
      tree.set(undefined, bucket);
    }
  }

  /** The scope of buckets that `key` split ours into. */
  inner(key: Key, buckets: readonly Bucket[]): Scope {
    return new Scope(this.context, this.#matches, [...this.keys, key], buckets);
  }

  /** At least as many as there are rows in the buckets. */
  get rowCount(): number {
    return this.#matches.rowCount;
  }

  get hasRows(): boolean {
    return this.buckets.some(({ docCount }) => docCount > 0);
  }

  /** At least as many as there are groups when a key with so many values splits the buckets. */
  groupBound(key: Key, valueCount: number): number {
    const product = this.#survivors.reduce((count, { length }) => count * length, valueCount);
    const isMultiValued = [...this.keys, key].some(({ unnesting }) => unnesting);
    return isMultiValued ? product : Math.min(product, this.rowCount);
  }

  /** Groups the buckets' rows by bucket and by `key`. `unnesting` is that of the calls' arguments. */
  group(key: Key | undefined, calls: readonly AggregateCall[], unnesting?: Unnesting): Plan {
    const keys = key ? [...this.keys, key] : this.keys;
    const tests = this.keys.map(({ value }, level) => isOneOf(value, this.#survivors[level]));
    const reads = [
      ...keys.map((source) => source.unnesting?.list ?? source.value),
      ...(unnesting ? [unnesting.list] : calls.flatMap(({ argument }) => argument ?? [])),
    ];
    const scanFilter = and(tests.filter((_, level) => !keys[level].unnesting));
    let input: Plan = this.context.mapping.scan(reads, scanFilter, this.#matches);
    for (const [level, source] of [...keys, { unnesting }].entries()) {
      if (!source.unnesting) continue;
      input = { kind: 'unnest', input, ...source.unnesting };
      if (level < tests.length) input = { kind: 'filter', input, predicate: tests[level] };
    }
    return {
      kind: 'aggregate',
      input,
      keys: keys.map(({ column, value }) => ({ column, value })),
      calls,
      strategy: keys.findLast(({ strategy }) => strategy)?.strategy,
    };
  }

  /** Runs a plan that emits the columns of our keys, and hands each row over with its bucket. */
  forEachRow(plan: Plan, visit: (bucket: Bucket, row: Row) => void): Promise<void> {
    return forEachRow(this.context.query, plan, (row) => {
      let tree: BucketTree | undefined = this.#tree;
      for (const { column } of this.keys) tree = tree?.get(row(column)) as BucketTree | undefined;
      if (tree) visit(tree.get(undefined) as Bucket, row);
    });
  }
}

/** `values` may hold NULL. */
export function isOneOf(value: Expression, values: readonly (Scalar | null)[]): Expression {
  const scalars = values.filter((scalar) => scalar !== null);
  const tests = scalars.length > 0 ? [isIn(value, scalars)] : [];
  return or(scalars.length < values.length ? [...tests, isNull(value)] : tests);
}
