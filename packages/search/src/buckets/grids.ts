/** `geohash_grid` and `geotile_grid`: the cells that have most points. */

import { BIGINT, DOUBLE } from '@ordinaldb/columns';
import { isNull, measurePoints, newColumn, not, type PointMeasure } from '@ordinaldb/exec';
import type { AggregationCompiler } from '../aggregations/aggregation.ts';
import { fieldOptions } from '../aggregations/field-options.ts';
import { sourceOf } from '../aggregations/source.ts';
import { fill, firstGroups, groupsIn, where } from '../aggregations/split.ts';
import { requireType } from '../fields/values.ts';
import { docCountCall } from '../metrics/metric.ts';
import { LIMITS } from '../request/limits.ts';

interface Grid {
  readonly measure: PointMeasure;
  nameOf(cell: number): string;
}

/** A cell's number is a DOUBLE, so `finest` keeps it below 2^53. */
function grid(
  coarsest: number,
  usual: number,
  finest: number,
  gridOf: (precision: number) => Grid,
): AggregationCompiler {
  return (body, context, children) => {
    const members = body.members(['field', 'precision', 'size', 'shard_size']);
    const precision = members.precision?.integer(coarsest) ?? usual;
    if (precision > finest) throw (members.precision ?? body).expected(`a precision of at most ${finest}`);
    const size = Math.min(members.size?.integer(1) ?? 10_000, LIMITS.buckets + 1);
    const { field } = fieldOptions(body, members, context, BIGINT, true);
    if (field.indices.length > 0) requireType(field, ['geo_point'], body, 'a grid');
    const { measure, nameOf } = gridOf(precision);
    const source = sourceOf(
      { name: field.name, value: measurePoints(field.value, measure) },
      { distinct: true, outer: false },
    );
    const key = { ...source, column: newColumn(field.name, DOUBLE) };
    const docCount = docCountCall(context);
    const order = [docCount, key].map(({ column }) => ({ column, descending: true, nullsFirst: false }));
    return {
      kind: 'bucketing',
      makes: 'buckets',
      async results(scope) {
        const cells = () => where(scope.group([key], [docCount]), [not(isNull(key.column))]);
        const groups = await groupsIn(scope, () => firstGroups(scope, cells(), order, size), body);
        const chosen = groups.map((rows) =>
          rows.map((row) => ({
            values: [row(key.column) as number],
            row,
            label: { key: nameOf(row(key.column) as number) },
          })),
        );
        const lists = await fill(scope, { place: body, keys: [key], docCount, children, early: [] }, chosen);
        return lists.map((buckets) => ({ buckets }));
      },
    };
  };
}

const GEOHASH_DIGITS = '0123456789bcdefghjkmnpqrstuvwxyz';

export const geohashGrid = grid(1, 5, 10, (length) => ({
  measure: { kind: 'geohash', length },
  nameOf: (cell) =>
    cell
      .toString(32)
      .padStart(length, '0')
      .replace(/./g, (digit) => GEOHASH_DIGITS[Number.parseInt(digit, 32)]),
}));

export const geotileGrid = grid(0, 7, 26, (zoom) => ({
  measure: { kind: 'tile', zoom },
  nameOf: (cell) => `${zoom}/${Math.floor(cell / 2 ** zoom)}/${cell % 2 ** zoom}`,
}));
