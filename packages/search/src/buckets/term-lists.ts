/** `multi_terms` and `rare_terms`. */

import type { Scalar } from '@ordinaldb/columns';
import { BIGINT, isFloating, VARCHAR } from '@ordinaldb/columns';
import type { AggregateCall, Expression, Plan } from '@ordinaldb/exec';
import { compare, constant, isNull, newColumn, not } from '@ordinaldb/exec';
import type { AggregationCompiler } from '../aggregations/aggregation.ts';
import type { FieldOptions } from '../aggregations/field-options.ts';
import { FIELD_KEYS, fieldOptions } from '../aggregations/field-options.ts';
import { measureGroups } from '../aggregations/measure.ts';
import type { Key } from '../aggregations/scope.ts';
import { sourceOf } from '../aggregations/source.ts';
import { fill, firstGroups, groupsIn, keyValues, where } from '../aggregations/split.ts';
import { atTermPrecision, termOf } from '../fields/field-type.ts';
import { orElse } from '../fields/values.ts';
import { docCountCall } from '../metrics/metric.ts';
import type { Json } from '../request/json.ts';
import { quote } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { javaDouble } from '../response/numbers.ts';
import type { TermsBucket } from '../response/types.ts';
import { parseOrder, rankGroups, rankingMetrics } from './order.ts';
import { termFilter } from './term-filter.ts';
import { labelOf, termsKind, termsResult } from './terms.ts';
import { TUNING_KEYS } from './terms-request.ts';

const MOST_FIELDS = 32;

export function termKey({ field, missing }: FieldOptions, place: Json, keepsNull = false): Key {
  const source = sourceOf(field, { distinct: true, outer: keepsNull || missing !== undefined });
  if (missing && missing.stored === undefined)
    throw place.refuse(`"missing" must be a value that ${quote(field.name)} can hold.`, 'BAD_VALUE');
  const value = missing
    ? orElse(atTermPrecision(source.value), missing.stored as Scalar)
    : atTermPrecision(source.value);
  return { ...source, value, column: newColumn(field.name, value.type) };
}

const atLeast = ({ column }: AggregateCall, count: number): Expression =>
  compare(column, '>=', constant(BigInt(count), BIGINT));

export const multiTerms: AggregationCompiler = (body, context, children) => {
  const members = body.members([
    'terms',
    'size',
    'order',
    'min_doc_count',
    'show_term_doc_count_error',
    ...TUNING_KEYS,
  ]);
  const items = body.required('terms', members.terms).items(MOST_FIELDS);
  if (items.length < 2) throw body.refuse('"terms" needs at least two fields.');
  const fields = items.map((item) => fieldOptions(item, item.members(FIELD_KEYS), context, VARCHAR));
  const keys = fields.map((options, index) => termKey(options, items[index]));
  const columns = keys.map(({ column }) => column);
  const docCount = docCountCall(context);
  const order = parseOrder(members.order, docCount, children, context);
  const early = rankingMetrics(order);
  const size = Math.min(members.size?.integer(1) ?? 10, LIMITS.buckets + 1);
  const tests = [
    ...columns.map((column) => not(isNull(column))),
    atLeast(docCount, members.min_doc_count?.integer(1) ?? 1),
  ];
  const showsError = members.show_term_doc_count_error?.boolean();
  const total = newColumn('total', BIGINT);
  const label = (values: readonly (Scalar | null)[]): object => {
    const key = values.map((value, index) => {
      const { field, dates } = fields[index];
      const term = termOf(value as Scalar, columns[index].type);
      if (typeof value === 'boolean') return value;
      return (typeof term === 'string' ? field.type.print?.(term) : field.type.label?.(term, dates)) ?? term;
    });
    const texts = key.map((part, index) =>
      isFloating(columns[index].type) && typeof part === 'number' ? javaDouble(part as number) : part,
    );
    return { key, key_as_string: texts.join('|'), ...(showsError && { doc_count_error_upper_bound: 0 }) };
  };
  return {
    kind: 'bucketing',
    makes: 'buckets',
    async results(scope) {
      const plan = (): Plan => {
        const ranked = rankGroups(where(measureGroups(scope, keys, docCount, early), tests), order, columns);
        return {
          ...firstGroups(scope, ranked.input, ranked.keys, size),
          totals: [{ column: total, source: docCount.column }],
        };
      };
      const groups = await groupsIn(scope, plan, body);
      const chosen = groups.map((rows) =>
        rows.map((row) => ({ values: keyValues(keys, row), row, label: label(keyValues(keys, row)) })),
      );
      const lists = (await fill(scope, { place: body, keys, docCount, children, early }, chosen)) as TermsBucket[][];
      return lists.map((buckets, index) => termsResult(buckets, Number(groups[index][0]?.(total) ?? 0)));
    },
  };
};

export const rareTerms: AggregationCompiler = (body, context, children) => {
  const members = body.members([...FIELD_KEYS, 'max_doc_count', 'include', 'exclude', 'precision']);
  const options = fieldOptions(body, members, context, VARCHAR);
  const key = termKey(options, body);
  const docCount = docCountCall(context);
  const tests = [
    termFilter(options, members.include, members.exclude)(key.column),
    not(atLeast(docCount, (members.max_doc_count?.integer(1) ?? 1) + 1)),
  ];
  const order = [docCount, key].map(({ column }) => ({ column, descending: false, nullsFirst: true }));
  return {
    kind: 'bucketing',
    makes: 'buckets',
    resultType: `${termsKind(options.field)}rareterms`,
    async results(scope) {
      const groups = await groupsIn(
        scope,
        () => firstGroups(scope, where(scope.group([key], [docCount]), tests), order, LIMITS.buckets + 1),
        body,
      );
      const chosen = groups.map((rows) =>
        rows.map((row) => ({
          values: keyValues([key], row),
          row,
          label: labelOf(options, termOf(row(key.column) as Scalar, key.column.type)),
        })),
      );
      return (await fill(scope, { place: body, keys: [key], docCount, children, early: [] }, chosen)).map(
        (buckets) => ({ buckets }),
      );
    },
  };
};
