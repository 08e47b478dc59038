/** The terms that are commoner in a bucket than in the background, which is the whole of the indices or a filter of them. */

import { BIGINT, compareScalars, type Scalar, VARCHAR } from '@ordinaldb/columns';
import { and, compare, constant, type Expression, TRUE } from '@ordinaldb/exec';
import type { AggregationCompiler, Computation, Named } from '../aggregations/aggregation.ts';
import { FIELD_KEYS, type FieldOptions, fieldOptions } from '../aggregations/field-options.ts';
import { isOneOf, Scope } from '../aggregations/scope.ts';
import { fill, groupsIn, where } from '../aggregations/split.ts';
import { dateNotation } from '../dates/notation.ts';
import { computedField, emptyField } from '../fields/field.ts';
import { termOf } from '../fields/field-type.ts';
import { isNoMark, termsOf } from '../fields/terms.ts';
import { requireType } from '../fields/values.ts';
import { aggregateCall } from '../metrics/metric.ts';
import { compileQuery } from '../queries/compile.ts';
import type { Context } from '../request/context.ts';
import type { Json, Members } from '../request/json.ts';
import { termFilter } from './term-filter.ts';
import { termKey } from './term-lists.ts';
import { labelOf, termsKind } from './terms.ts';
import { TUNING_KEYS } from './terms-request.ts';

/** From the rows that have a term and all rows, first of the bucket and then of the background. */
type Heuristic = (count: number, size: number, backgroundCount: number, backgroundSize: number) => number;

/** A heuristic of the table of rows by whether they have the term and whether they are in the bucket. */
function ofContingency(
  score: (cells: readonly (readonly [seen: number, expected: number])[], total: number) => number,
) {
  return (options: Json): Heuristic => {
    const members = options.members(['include_negatives', 'background_is_superset']);
    const [takesRarer, isSuperset] = [
      members.include_negatives?.boolean(),
      members.background_is_superset?.boolean() ?? true,
    ];
    return (count, size, backgroundCount, backgroundSize) => {
      const [otherCount, otherSize] = isSuperset
        ? [backgroundCount - count, backgroundSize - size]
        : [backgroundCount, backgroundSize];
      if (!takesRarer && count / size < otherCount / otherSize) return 0;
      const total = size + otherSize;
      const share = (count + otherCount) / total;
      const cells = [
        [count, size],
        [otherCount, otherSize],
      ].flatMap(([seen, all]) => [[seen, all * share] as const, [all - seen, all * (1 - share)] as const]);
      return score(cells, total);
    };
  };
}

const plain =
  (heuristic: Heuristic) =>
  (options: Json): Heuristic => {
    options.members([]);
    return heuristic;
  };

const HEURISTICS = {
  jlh: plain((count, size, backgroundCount, backgroundSize) => {
    const [share, usual] = [count / size, (backgroundCount || 1) / backgroundSize];
    return (share - usual) * (share / usual);
  }),
  percentage: plain((count, _size, backgroundCount) => (backgroundCount === 0 ? 0 : count / backgroundCount)),
  chi_square: ofContingency((cells) =>
    cells.reduce((sum, [seen, expected]) => sum + (seen - expected) ** 2 / expected, 0),
  ),
  mutual_information: ofContingency((cells, total) =>
    cells.reduce((sum, [seen, expected]) => sum + (seen === 0 ? 0 : (seen / total) * Math.log2(seen / expected)), 0),
  ),
};
const HEURISTIC_KEYS = Object.keys(HEURISTICS) as (keyof typeof HEURISTICS)[];
const KEYS = ['size', 'min_doc_count', 'include', 'exclude', 'background_filter', 'execution_hint'] as const;

const SHARED_KEYS = [...KEYS, ...TUNING_KEYS, ...HEURISTIC_KEYS] as const;

export const significantTerms: AggregationCompiler = (body, context, children) => {
  const members = body.members([...FIELD_KEYS, ...SHARED_KEYS]);
  return significant(body, members, fieldOptions(body, members, context, VARCHAR), context, children);
};

/** The same, of the words of a text. */
export const significantText: AggregationCompiler = (body, context, children) => {
  const members = body.members(['field', 'filter_duplicate_text', ...SHARED_KEYS]);
  if (members.filter_duplicate_text?.boolean())
    throw members.filter_duplicate_text.refuse('only false is supported.', 'UNSUPPORTED');
  const name = body.required('field', members.field);
  const [text, other] = context.mapping.variants(name.string(), name);
  if (other) throw name.refuse('the field must be mapped alike in all the indices.', 'UNSUPPORTED');
  if (text) requireType(text, ['text', 'keyword'], name, 'significant_text');
  const field = text ? computedField(text.name, termsOf(text, context.tables)) : emptyField(name.string(), VARCHAR);
  const options = { field, missing: undefined, dates: dateNotation(context.now) };
  return significant(body, members, options, context, children, isNoMark);
};

function significant(
  body: Json,
  members: Members<typeof SHARED_KEYS>,
  options: FieldOptions,
  context: Context,
  children: readonly Named[],
  admits: (term: Expression) => Expression = () => TRUE,
): Computation {
  if (termsKind(options.field) === 'd')
    throw body.refuse('significant_terms does not take fractions.', 'TYPE_MISMATCH');
  const name = HEURISTIC_KEYS.find((each) => members[each]) ?? 'jlh';
  const heuristic = HEURISTICS[name](members[name] ?? body.holding({}));
  const size = members.size?.integer(1) ?? 10;
  const filter = members.background_filter ? [compileQuery(members.background_filter, context).test] : [];
  const key = termKey(options, body);
  const docCount = aggregateCall('count');
  const tests = [
    admits(key.column),
    termFilter(options, members.include, members.exclude)(key.column),
    compare(docCount.column, '>=', constant(BigInt(members.min_doc_count?.integer(0) ?? 3), BIGINT)),
  ];
  const { tables, mapping } = context;

  const countBackground = async (terms: readonly Scalar[]) => {
    const rows = await tables.match(and([context.bounds, ...(mapping.levels.length > 0 ? [] : filter)]));
    let scope = new Scope(context, rows, [], [{ path: [], docCount: rows.rowCount, response: {} }]);
    if (mapping.levels.length > 0) scope = await scope.unnested(mapping.levels).narrowed(and(filter), () => ({}));
    const [groups] = await groupsIn(
      scope,
      () => where(scope.group([key], [docCount]), [isOneOf(key.column, terms)]),
      body,
    );
    return {
      total: scope.buckets[0].docCount,
      counts: new Map(groups.map((row) => [row(key.column), Number(row(docCount.column))])),
    };
  };
  return {
    kind: 'bucketing',
    makes: 'buckets',
    resultType: `sig${termsKind(options.field)}terms`,
    async results(scope) {
      const groups = await groupsIn(scope, () => where(scope.group([key], [docCount]), tests), body);
      const { total, counts } = await countBackground([
        ...new Set(groups.flat().map((row) => row(key.column) as Scalar)),
      ]);
      const chosen = groups.map((rows, index) =>
        rows
          .map((row) => {
            const term = row(key.column) as Scalar;
            const inBackground = counts.get(term) ?? 0;
            const score = heuristic(Number(row(docCount.column)), scope.buckets[index].docCount, inBackground, total);
            return {
              values: [term],
              row,
              label: { ...labelOf(options, termOf(term, key.column.type)), score, bg_count: inBackground },
            };
          })
          .filter(({ label }) => label.score > 0)
          .sort(
            (left, right) => right.label.score - left.label.score || compareScalars(left.values[0], right.values[0]),
          )
          .slice(0, size),
      );
      const lists = await fill(scope, { place: body, keys: [key], docCount, children, early: [] }, chosen);
      return lists.map((buckets, index) => ({ doc_count: scope.buckets[index].docCount, bg_count: total, buckets }));
    },
  };
}
