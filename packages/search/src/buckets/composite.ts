/** Pages through every combination of some keys, in order. */

import type { Scalar, Value } from '@ordinaldb/columns';
import { TIMESTAMP, VARCHAR } from '@ordinaldb/columns';
import type { Expression, SortKey } from '@ordinaldb/exec';
import { isNull, not, precedes } from '@ordinaldb/exec';
import type { AggregationCompiler } from '../aggregations/aggregation.ts';
import { fieldOptions } from '../aggregations/field-options.ts';
import type { Row } from '../aggregations/rows.ts';
import type { Key } from '../aggregations/scope.ts';
import type { Chosen } from '../aggregations/split.ts';
import { fill, firstGroups, groupsIn, keyValues, where } from '../aggregations/split.ts';
import { printInstant, printMarker, readMarker } from '../dates/notation.ts';
import { termOf } from '../fields/field-type.ts';
import { docCountCall } from '../metrics/metric.ts';
import type { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';
import { quote } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { INTERVAL_KEYS, parseIntervals } from './intervals.ts';
import { termKey } from './term-lists.ts';

const MOST_SOURCES = 32;
const SOURCE_KEYS = ['field', 'script', 'value_type', 'format', 'order', 'missing_bucket', 'missing_order'] as const;

interface CompositeSource {
  readonly name: string;
  readonly key: Key;
  readonly sort: SortKey;
  readonly keepsNull: boolean;
  /** With `asMarker`, in a form from which `read` gets the very same value. */
  show(value: Scalar, asMarker: boolean): unknown;
  read(json: Json): Scalar;
}

function parseSource(item: Json, context: Context): CompositeSource {
  const [name, definition] = item.only('source');
  const [kind, body] = definition.only('kind of source');
  if (kind !== 'terms' && kind !== 'histogram' && kind !== 'date_histogram')
    throw body.unknown('source', kind, ['terms', 'histogram', 'date_histogram']);
  const members = body.members([...SOURCE_KEYS, ...(kind === 'terms' ? [] : INTERVAL_KEYS[kind])]);
  const keepsNull = members.missing_bucket?.boolean() ?? false;
  const descending = members.order?.choice(['asc', 'desc']) === 'desc';
  const missingOrder = members.missing_order?.choice(['default', 'first', 'last']) ?? 'default';
  const nullsFirst = missingOrder === 'default' ? !descending : missingOrder === 'first';
  const intervals = kind === 'terms' ? undefined : parseIntervals(kind, body, members, context, keepsNull);
  const options = intervals ?? fieldOptions(body, members, context, VARCHAR);
  const { field, dates } = options;
  const isDate = field.type.name === 'date' || kind === 'date_histogram';
  const key = intervals?.key ?? termKey(options, body, keepsNull);
  return {
    name,
    key,
    keepsNull,
    sort: { column: key.column, descending, nullsFirst },
    show(value, asMarker) {
      const term = termOf(value, key.column.type);
      if (typeof value === 'boolean' || typeof term === 'string') return field.type.print?.(term as string) ?? value;
      if (!members.format) return term;
      if (isDate) return (asMarker ? printMarker : printInstant)(Number(term), dates);
      return asMarker ? term : (field.type.label?.(term, dates) ?? term);
    },
    read(given) {
      const json = isDate ? readMarker(given, TIMESTAMP) : given;
      const value = intervals ? intervals.read(json) : field.type.literal(json, dates).stored;
      if (value === undefined) throw json.expected(`a value that ${quote(field.name)} can hold`, 'BAD_VALUE');
      return value;
    },
  };
}

export const composite: AggregationCompiler = (body, context, children) => {
  const members = body.members(['sources', 'size', 'after']);
  const sources = body
    .required('sources', members.sources)
    .items(MOST_SOURCES)
    .map((item) => parseSource(item, context));
  const names = sources.map(({ name }) => name);
  if (names.length === 0 || new Set(names).size < names.length)
    throw body.refuse('"sources" needs at least one source, and a name for each.');
  const size = Math.min(members.size?.integer(1) ?? 10, LIMITS.buckets + 1);
  const [keys, order] = [sources.map(({ key }) => key), sources.map(({ sort }) => sort)];
  const tests = sources.flatMap(({ key, keepsNull }) => (keepsNull ? [] : not(isNull(key.column))));
  const { after } = members;
  if (after && after.value !== null) {
    const given = new Map(Object.entries(after.members(names)));
    const values = sources.map(({ name, read }) =>
      after.required(name, given.get(name)).value === null ? null : read(given.get(name) as Json),
    );
    tests.push(follows(order, values));
  }
  const docCount = docCountCall(context);
  const keyOf = (row: Row, asMarker: boolean): object =>
    Object.fromEntries(
      keyValues(keys, row).map((value, index) => [
        names[index],
        value === null ? null : sources[index].show(value, asMarker),
      ]),
    );
  const choose = (row: Row): Chosen => ({ values: keyValues(keys, row), row, label: { key: keyOf(row, false) } });
  return {
    kind: 'bucketing',
    makes: 'buckets',
    async results(scope) {
      const groups = await groupsIn(
        scope,
        () => firstGroups(scope, where(scope.group(keys, [docCount]), tests), order, size),
        body,
      );
      const lists = await fill(
        scope,
        { place: body, keys, docCount, children, early: [] },
        groups.map((rows) => rows.map(choose)),
      );
      return lists.map((buckets, index) => ({
        ...(buckets.length > 0 && { after_key: keyOf(groups[index].at(-1) as Row, true) }),
        buckets,
      }));
    },
  };
};

/** Whether a row sorts after one with these keys. */
export function follows(keys: readonly SortKey[], values: readonly Value[]): Expression {
  return precedes(
    keys.map(({ column, descending, nullsFirst }) => ({ column, descending: !descending, nullsFirst: !nullsFirst })),
    values,
  );
}
