/** The queries of points. */

import { DOUBLE } from '@ordinaldb/columns';
import {
  and,
  anyItem,
  compare,
  constant,
  type Expression,
  LATITUDE_STEP,
  LONGITUDE_STEP,
  measurePoints,
  or,
} from '@ordinaldb/exec';
import { distanceFrom, geohash, pointIn, readDistance } from '../fields/geo-point.ts';
import { requireType } from '../fields/values.ts';
import { type Json, type Members, quote } from '../request/json.ts';
import { unscored } from './clause.ts';
import { COMMON_KEYS, finished, inVariants, type QueryCompiler } from './compiler.ts';

const SHARED_KEYS = ['ignore_unmapped', 'validation_method', ...COMMON_KEYS] as const;

function ofPoints<const Keys extends readonly string[]>(
  keys: Keys,
  compile: (given: Json, members: Members<Keys>, body: Json) => (point: Expression) => Expression,
): QueryCompiler {
  return (body, context) => {
    const [name, given] = body.only('field', [...keys, ...SHARED_KEYS]);
    const members: Members<string[]> = body.members([name, ...keys, ...SHARED_KEYS]);
    members.validation_method?.choice(['strict']);
    const test = compile(given, members as Members<Keys>, body);
    if (context.mapping.variants(name, given).length === 0 && !members.ignore_unmapped?.boolean())
      throw given.refuse(`there is no geo_point field ${quote(name)}.`, 'BAD_VALUE');
    const clause = inVariants(name, given, context, (field) => {
      requireType(field, ['geo_point'], given, 'this query');
      return unscored(anyItem(field.value, test));
    });
    return finished(clause, members, context);
  };
}

export const geoDistance = ofPoints(['distance', 'distance_type'], (origin, members, body) => {
  // Elasticsearch's query measures along the arc whichever is named.
  members.distance_type?.choice(['arc', 'plane']);
  const radius = constant(readDistance(body.required('distance', members.distance)), DOUBLE);
  pointIn(origin);
  return (point) => compare(distanceFrom(point, origin), '<=', radius);
});

export interface Box {
  readonly top: number;
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
}

export function readBox(json: Json): Box {
  const members = json.members([
    'top_left',
    'bottom_right',
    'top_right',
    'bottom_left',
    'top',
    'left',
    'bottom',
    'right',
  ]);
  const [top, left, bottom, right] = (['top', 'left', 'bottom', 'right'] as const).map((side, index) => {
    const [, corner] = Object.entries(members).find(([key]) => key !== side && key.includes(side)) ?? [];
    if (!corner) return json.required(side, members[side]).number();
    // A geohash is a cell, all of which is in the box.
    const isCell = typeof corner.value === 'string' && /^\w+$/.test(corner.value);
    const { lat, lon } = pointIn(corner);
    return isCell ? geohash().decode_bbox(corner.string())[[2, 1, 0, 3][index]] : index % 2 === 0 ? lat : lon;
  });
  if (top < bottom) throw json.refuse('the top of the box is below its bottom.');
  return { top, left, bottom, right };
}

/** A box whose left is east of its right crosses the date line. Its edges are rounded inwards, as Lucene rounds them. */
export function inBox(point: Expression, { top, left, bottom, right }: Box): Expression {
  const between = (kind: 'latitude' | 'longitude', step: number, least: number, greatest: number): Expression[] => [
    compare(measurePoints(point, { kind }), '>=', constant(Math.ceil(least / step) * step, DOUBLE)),
    compare(measurePoints(point, { kind }), '<=', constant(greatest, DOUBLE)),
  ];
  const across = (left <= right ? and : or)(between('longitude', LONGITUDE_STEP, left, right));
  return and([...between('latitude', LATITUDE_STEP, bottom, top), across]);
}

export const geoBoundingBox = ofPoints(['type'], (given, members) => {
  members.type?.choice(['memory', 'indexed']);
  const box = readBox(given);
  return (point) => inBox(point, box);
});
