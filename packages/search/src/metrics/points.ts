/** The metrics of points. */

import { BIGINT, DOUBLE } from '@ordinaldb/columns';
import { compare, constant, measurePoints } from '@ordinaldb/exec';
import type { AggregationCompiler } from '../aggregations/aggregation.ts';
import { fieldOptions } from '../aggregations/field-options.ts';
import { requireType } from '../fields/values.ts';
import type { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';
import { aggregateCall, metricSource, resultOf } from './metric.ts';

function coordinates(body: Json, name: Json | undefined, context: Context) {
  const options = fieldOptions(body, { field: name }, context, BIGINT, true);
  if (options.field.indices.length > 0) requireType(options.field, ['geo_point'], body, 'this metric');
  const { value, unnesting } = metricSource(options);
  return {
    unnesting,
    lat: measurePoints(value, { kind: 'latitude' }),
    lon: measurePoints(value, { kind: 'longitude' }),
  };
}

export const geoCentroid: AggregationCompiler = (body, context) => {
  const { unnesting, lat, lon } = coordinates(body, body.members(['field']).field, context);
  const calls = { count: aggregateCall('count', lat), lat: aggregateCall('avg', lat), lon: aggregateCall('avg', lon) };
  return {
    kind: 'metric',
    unnesting,
    calls: new Map(Object.entries(calls)),
    result(row) {
      const count = resultOf(calls.count, row);
      return count ? { location: { lat: resultOf(calls.lat, row), lon: resultOf(calls.lon, row) }, count } : { count };
    },
  };
};

/** With `wrap_longitude`, the box crosses the date line if that makes it narrower. */
export const geoBounds: AggregationCompiler = (body, context) => {
  const members = body.members(['field', 'wrap_longitude']);
  const wraps = members.wrap_longitude?.boolean() ?? true;
  const { unnesting, lat, lon } = coordinates(body, members.field, context);
  const calls = {
    top: aggregateCall('max', lat),
    bottom: aggregateCall('min', lat),
    left: aggregateCall('min', lon),
    right: aggregateCall('max', lon),
    firstEast: { ...aggregateCall('min', lon), filter: compare(lon, '>=', constant(0, DOUBLE)) },
    lastWest: { ...aggregateCall('max', lon), filter: compare(lon, '<', constant(0, DOUBLE)) },
  };
  return {
    kind: 'metric',
    unnesting,
    calls: new Map(Object.entries(calls)),
    result(row) {
      const [top, bottom, left, right, firstEast, lastWest] = Object.values(calls).map(
        (call) => resultOf(call, row) ?? Number.NaN,
      );
      if (Number.isNaN(top)) return {};
      const [west, east] = wraps && 360 - (firstEast - lastWest) < right - left ? [firstEast, lastWest] : [left, right];
      return { bounds: { top_left: { lat: top, lon: west }, bottom_right: { lat: bottom, lon: east } } };
    },
  };
};
