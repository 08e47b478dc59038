/**
 * `min_doc_count: 0` makes a bucket of every term in the table, also where no matching row holds it.
 * Such buckets differ only in their keys, so a parent can need no more than its first `size` of them in key order.
 */

import { BOOLEAN, listOf, type Scalar, type ScalarType } from '@ordinaldb/columns';
import { type Column, constant, isNull, newColumn, not, outputOf, type Plan, passOn } from '@ordinaldb/exec';
import { forEachRow } from '../aggregations/rows.ts';
import type { Bucket, Key, Scope } from '../aggregations/scope.ts';
import { unnestLevels } from '../fields/nested.ts';
import type { TermsRequest } from './terms-request.ts';

type Terms = (Scalar | null)[];

/**
 * For each parent, the terms that could win with no rows. Some may have rows after all, but then they are among the
 * parent's best groups or cannot win. `largestTotal` is at least as many as any parent has groups.
 */
export async function emptyTerms(
  request: TermsRequest,
  scope: Scope,
  key: Key,
  largestTotal: number,
): Promise<(parent: Bucket) => Terms> {
  const { order, missing } = request;
  // As the NULL group sorts first, `missing` needs room for one more.
  const count = missing ? request.size + 1 : request.size;
  const first = (input: Plan, count: number, partition: readonly Column[] = []): Plan => {
    const keys = [{ column: key.column, descending: order.keyDescending, nullsFirst: true }];
    return { kind: 'topN', input, partition, keys, count };
  };
  const terms = allTerms(request, scope, key);

  // If having rows never lowers a term's rank, then no term past the first `size` of all can win without any.
  if (largestTotal === 0 || order.criteria.every(({ metric, descending }) => !metric && descending)) {
    const values: Terms = [];
    await forEachRow(scope.context.query, first(terms, count), (row) => values.push(row(key.column) as Scalar | null));
    return () => values;
  }

  const enough = count + largestTotal;
  const pairs = inEachBucket(enough < request.field.distinctBound() ? first(terms, enough) : terms, scope);
  const parents = scope.keys.map(({ column }) => column);
  const absent = except(pairs, scope.group([key], []), [...parents, key.column]);
  const found = new Map(scope.buckets.map((parent): [Bucket, Terms] => [parent, []]));
  let winnerCount = 0;
  await scope.forEachRow(first(absent, count, parents), (parent, row) => {
    const values = found.get(parent) as Terms;
    if (values.length < request.size) scope.context.buckets.check(request.place, ++winnerCount);
    values.push(row(key.column) as Scalar | null);
  });
  return (parent) => found.get(parent) as Terms;
}

/** The terms of the whole table that may be buckets. */
function allTerms({ field, missing, admits, levels }: TermsRequest, { context }: Scope, key: Key): Plan {
  const { column, value, unnesting, strategy } = key;
  const scan = unnestLevels(
    context.tables.scan([field.value, ...levels.map(({ objects }) => objects)], context.bounds),
    levels,
  );
  const rows: Plan = unnesting ? { kind: 'unnest', input: scan, ...unnesting } : scan;
  let terms: Plan = { kind: 'aggregate', input: rows, keys: [{ column, value }], calls: [], strategy };
  // Elasticsearch adds `missing` to a keyword's dictionary, so it is a term even if every row has a value.
  if (missing && field.type.name === 'keyword' && value === (unnesting?.item ?? field.value)) {
    const held: Plan = { kind: 'filter', input: terms, predicate: not(isNull(column)) };
    terms = { kind: 'union', inputs: [held, { kind: 'values', columns: [column], rows: [[null]] }], columns: [column] };
  }
  return { kind: 'filter', input: terms, predicate: admits(column) };
}

/** Repeats each row with every combination of the buckets' keys. */
function inEachBucket(plan: Plan, { keys, buckets }: Scope): Plan {
  return keys.reduce((input, { column }, level): Plan => {
    const values = [...new Set(buckets.map(({ path }) => path[level]))];
    const repeat = (items: Terms): Plan => {
      const list = constant(items, listOf(column.type as ScalarType));
      return { kind: 'unnest', input, list, item: column, distinct: false, outer: true };
    };
    if (values.length === 1 || !values.includes(null)) return repeat(values);
    // Unnesting gives a NULL only for a list that has nothing else.
    return { kind: 'union', inputs: [repeat(values), repeat([null])], columns: [...outputOf(input), column] };
  }, plan);
}

/** The rows of `all` that `some` lacks. */
function except(all: Plan, some: Plan, columns: readonly Column[]): Plan {
  const [mark, isInSome] = [newColumn('mark', BOOLEAN), newColumn('found', BOOLEAN)];
  const inputs = [all, some].map(
    (input): Plan => ({
      kind: 'project',
      input,
      assignments: [...passOn(columns), { column: mark, value: constant(input === some, BOOLEAN) }],
    }),
  );
  const input: Plan = {
    kind: 'aggregate',
    input: { kind: 'union', inputs, columns: [...columns, mark] },
    keys: passOn(columns),
    calls: [{ column: isInSome, name: 'max', argument: mark }],
  };
  return { kind: 'filter', input, predicate: not(isInSome) };
}
