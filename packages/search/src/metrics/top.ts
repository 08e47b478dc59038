/** The metrics that are a bucket's first rows. Like every aggregation with plans of its own, they run for the winners alone. */

import type { Scalar, ScalarType } from '@ordinaldb/columns';
import { DOUBLE, isTemporal } from '@ordinaldb/columns';
import type { Column } from '@ordinaldb/exec';
import { call, newColumn } from '@ordinaldb/exec';
import type { AggregationCompiler } from '../aggregations/aggregation.ts';
import { fieldOptions } from '../aggregations/field-options.ts';
import type { Row } from '../aggregations/rows.ts';
import { PAGE_KEYS, Page } from '../hits/page.ts';
import { showValue } from '../hits/source.ts';
import { LIMITS } from '../request/limits.ts';

export const topHits: AggregationCompiler = (body, context) => {
  const page = new Page(body, body.members(PAGE_KEYS), context, 3);
  return { kind: 'bucketing', makes: 'hits', results: (scope) => page.results(scope) };
};

export const topMetrics: AggregationCompiler = (body, context) => {
  const members = body.members(['metrics', 'sort', 'size']);
  const page = new Page(body, { sort: body.required('sort', members.sort), size: members.size }, context, 1);
  const metrics = body
    .required('metrics', members.metrics)
    .oneOrMany(LIMITS.listedFields)
    .map((item) => {
      const { field } = fieldOptions(item, item.members(['field']), context, DOUBLE);
      const value = field.value.type.kind === 'list' ? call('list_min', [field.value]) : field.value;
      return { column: newColumn(field.name, value.type), value };
    });
  const show = (row: Row, column: Column): unknown =>
    row(column) === null ? null : showValue(row(column) as Scalar, column.type as ScalarType);
  return {
    kind: 'bucketing',
    makes: 'hits',
    async results(scope) {
      const pages = await page.rank(scope, () => page.candidates(scope, metrics));
      return pages.map((rows) => ({
        top: rows.map((row) => ({
          sort: (page.sort.length > 0 ? page.sort : page.keys.slice(0, 1)).map(({ column, show: asSorted }) =>
            isTemporal(column.type) ? show(row, column) : asSorted(row(column)),
          ),
          metrics: Object.fromEntries(metrics.map(({ column }) => [column.name, show(row, column)])),
        })),
      }));
    },
  };
};
