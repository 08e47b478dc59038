/** Points on the Earth, each a BIGINT: the latitude in its high 32 bits and the longitude in its low 32, as in Lucene. */

import { DOUBLE, type Flat, flat, listOf, widen } from '@ordinaldb/columns';
import { F64, I64, type Workspace } from '@ordinaldb/runtime';
import type { Expression } from '../../../plan/expression.ts';

export const LATITUDE_STEP = 180 / 2 ** 32;
export const LONGITUDE_STEP = 360 / 2 ** 32;
const EARTH_METRES = 6_371_008.7714;
const RADIANS = Math.PI / 180;

export type PointMeasure =
  | { readonly kind: 'latitude' | 'longitude' }
  /** In metres, along a great circle. */
  | { readonly kind: 'distance'; readonly lat: number; readonly lon: number }
  /** The number whose digits in base 32 are its geohash. */
  | { readonly kind: 'geohash'; readonly length: number }
  /** The number of its tile in a web map, counted by columns from the north-west. */
  | { readonly kind: 'tile'; readonly zoom: number };

/** A DOUBLE for a point, or for each in a list. */
export function measurePoints(points: Expression, measure: PointMeasure): Expression {
  const type = points.type.kind === 'list' ? listOf(DOUBLE) : DOUBLE;
  return { kind: 'call', name: 'measure_points', type, args: [points], settings: measure };
}

function measurer(measure: PointMeasure): (lat: number, lon: number) => number {
  switch (measure.kind) {
    case 'latitude':
      return (lat) => lat;
    case 'longitude':
      return (_, lon) => lon;
    case 'distance':
      return (lat, lon) => {
        const across =
          Math.cos(lat * RADIANS) *
          Math.cos(measure.lat * RADIANS) *
          Math.sin(((lon - measure.lon) * RADIANS) / 2) ** 2;
        return (
          2 *
          EARTH_METRES *
          Math.asin(Math.min(1, Math.sqrt(Math.sin(((lat - measure.lat) * RADIANS) / 2) ** 2 + across)))
        );
      };
    case 'geohash':
      return (lat, lon) => {
        const shares = [(lon + 180) / 360, (lat + 90) / 180];
        let number = 0;
        for (let bit = 0; bit < 5 * measure.length; bit++) {
          shares[bit & 1] = 2 * (shares[bit & 1] % 1);
          number = 2 * number + Math.floor(shares[bit & 1]);
        }
        return number;
      };
    case 'tile': {
      const side = 2 ** measure.zoom;
      const place = (share: number): number => Math.max(0, Math.min(side - 1, Math.floor(share * side)));
      return (lat, lon) =>
        place((lon + 180) / 360) * side + place(0.5 - Math.atanh(Math.sin(lat * RADIANS)) / (2 * Math.PI));
    }
  }
}

export function measureEach(measure: PointMeasure): (space: Workspace, points: Flat) => Flat {
  const apply = measurer(measure);
  return (space, points) => {
    const { length, nulls } = points;
    const halves = new Int32Array(space.heap.buffer, widen(space, points, I64).address, 2 * length);
    const result = flat(F64, space.allocate(length * 8), length, nulls);
    const doubles = new Float64Array(space.heap.buffer, result.address, length);
    for (let row = 0; row < length; row++)
      doubles[row] = apply(halves[2 * row + 1] * LATITUDE_STEP, halves[2 * row] * LONGITUDE_STEP);
    return result;
  };
}
