import type { Scalar } from '@ordinaldb/columns';
import {
  type AggregateCall,
  and,
  type Column,
  type Expression,
  isIn,
  isNull,
  newColumn,
  type OrdinalStrategy,
  or,
  outputOf,
  type Plan,
  passOn,
  TRUE,
} from '@ordinaldb/exec';
import { type NestedLevel, unnestLevels } from '../fields/nested.ts';
import type { Rows } from '../fields/tables.ts';
import { aggregateCall } from '../metrics/metric.ts';
import type { Context } from '../request/context.ts';
import { forEachRow, type Row } from './rows.ts';
import type { Unnesting, ValuesSource } from './source.ts';

/** What one level of buckets groups by. */
export interface Key extends ValuesSource {
  /** Where a grouped row has the key. */
  readonly column: Column;
  readonly strategy?: OrdinalStrategy;
  /** Whether nearly all rows are in a bucket that survived, so that filtering by it would not pay. */
  readonly keepsAll?: boolean;
}

export interface Bucket {
  /** Its key at each level of its scope. */
  readonly path: readonly (Scalar | null)[];
  readonly docCount: number;
  /** The bucket in the response, which the results of its aggregations are added to. */
  readonly response: object;
}

/** Where a scope's rows come from when they are not simply documents. It has applied the first `keyCount` keys. */
interface Base {
  readonly keyCount: number;
  rows(reads: readonly Expression[]): Plan;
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
  readonly #matches: Rows;
  readonly #tree: BucketTree = new Map();
  /** For each level, its distinct keys among the buckets that have rows. */
  readonly #survivors: (Scalar | null)[][];

  readonly #base: Base | undefined;

  constructor(context: Context, matches: Rows, keys: readonly Key[], buckets: readonly Bucket[], base?: Base) {
    this.#base = base;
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

  /** The scope of buckets that some keys split ours into. */
  inner(keys: readonly Key[], buckets: readonly Bucket[]): Scope {
    return new Scope(this.context, this.#matches, [...this.keys, ...keys], buckets, this.#base);
  }

  /** The same buckets, with a row for each nested object. They are yet to be `counted`. */
  unnested(levels: readonly NestedLevel[]): Scope {
    return this.#reshaped(
      levels.map(({ objects }) => objects),
      (input) => unnestLevels(input, levels),
    );
  }

  /** The same buckets, with one row for each combination of some columns' values. They are yet to be `counted`. */
  distinctBy(columns: readonly Column[]): Scope {
    const keys = this.keys.map(({ value }) => ({ column: newColumn('key', value.type), value }));
    return this.#reshaped(columns, (rows) => {
      const input: Plan = { kind: 'project', input: rows, assignments: [...passOn(outputOf(rows)), ...keys] };
      const order = [{ column: columns[0], descending: false, nullsFirst: false }];
      return {
        kind: 'topN',
        input,
        partition: [...columns, ...keys.map(({ column }) => column)],
        keys: order,
        count: 1,
      };
    });
  }

  #reshaped(reads: readonly Expression[], change: (input: Plan) => Plan): Scope {
    const rows = (more: readonly Expression[]): Plan => change(this.rows([...more, ...reads]));
    return new Scope(this.context, this.#matches, this.keys, this.buckets, { keyCount: this.keys.length, rows });
  }

  /** A bucket within each of ours, in their order, of the rows that pass a test. */
  async narrowed(test: Expression, responseOf: (docCount: number) => object, count?: AggregateCall): Promise<Scope> {
    if (this.#base) {
      await this.context.tables.prepare([test]);
      return this.#reshaped([test], (input) => ({ kind: 'filter', input, predicate: test })).counted(responseOf, count);
    }
    const matches = this.hasRows ? await this.context.tables.match(test, this.#matches) : { rowCount: 0, sets: [] };
    return new Scope(this.context, matches, this.keys, this.buckets).counted(responseOf, count);
  }

  /** The same buckets, of only some of their documents. */
  within(choose: (matches: Rows) => Rows): Scope {
    return new Scope(this.context, choose(this.#matches), this.keys, this.buckets, this.#base);
  }

  /** Buckets of the same keys, with their rows counted. */
  async counted(responseOf: (docCount: number) => object, count = aggregateCall('count')): Promise<Scope> {
    const isKnown = this.keys.length === 0 && !this.#base && !count.argument;
    const counts = new Map<Bucket, number>(isKnown ? [[this.buckets[0], this.rowCount]] : []);
    if (!isKnown && this.hasRows && this.rowCount > 0) {
      await this.forEachRow(this.group([], [count]), (bucket, row) => counts.set(bucket, Number(row(count.column))));
    }
    const buckets = this.buckets.map((bucket) => {
      const docCount = counts.get(bucket) ?? 0;
      return { path: bucket.path, docCount, response: responseOf(docCount) };
    });
    return new Scope(this.context, this.#matches, this.keys, buckets, this.#base);
  }

  /** At least as many as there are documents in the buckets. */
  get rowCount(): number {
    return this.#matches.rowCount;
  }

  get hasRows(): boolean {
    return this.buckets.some(({ docCount }) => docCount > 0);
  }

  /** At least as many as there are groups when a key with so many values splits the buckets. */
  groupBound(key: Key, valueCount: number): number {
    const product = this.#survivors.reduce((count, { length }) => count * length, valueCount);
    const isMultiValued = this.#base || [...this.keys, key].some(({ unnesting }) => unnesting);
    return isMultiValued ? product : Math.min(product, this.rowCount);
  }

  /** The buckets' rows, with what some expressions read, spread over the values of their keys and of other sources. */
  rows(reads: readonly Expression[], sources: readonly Partial<ValuesSource>[] = []): Plan {
    const tests = this.keys.map(({ value, keepsAll }, level) =>
      keepsAll ? TRUE : isOneOf(value, this.#survivors[level]),
    );
    const all = [...this.keys, ...sources];
    const first = this.#base?.keyCount ?? 0;
    const filter = and(tests.filter((test, level) => level >= first && !this.keys[level].unnesting && test !== TRUE));
    const read = [...reads, ...all.slice(first).flatMap((source) => source.unnesting?.list ?? source.value ?? [])];
    let input: Plan = this.#base
      ? { kind: 'filter', input: this.#base.rows(read), predicate: filter }
      : this.context.tables.scan(read, filter, this.#matches);
    for (const [level, source] of all.entries()) {
      if (!source.unnesting || level < first) continue;
      input = { kind: 'unnest', input, ...source.unnesting };
      if (level < tests.length) input = { kind: 'filter', input, predicate: tests[level] };
    }
    return input;
  }

  /** Groups the buckets' rows by bucket and by more keys. `unnesting` is that of the calls' arguments. */
  group(more: readonly Key[], calls: readonly AggregateCall[], unnesting?: Unnesting): Plan {
    const keys = [...this.keys, ...more];
    const reads = calls.flatMap(({ argument, filter }) => [argument ?? [], filter ?? []].flat());
    return {
      kind: 'aggregate',
      input: this.rows(reads, [...more, { unnesting }]),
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
