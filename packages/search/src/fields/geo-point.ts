/**
 * A point is stored as one BIGINT: its latitude in the high 32 bits and its longitude in the low 32, each rounded down
 * to a step of about a centimetre as Lucene rounds it.
 */

import { type Expression, LATITUDE_STEP, LONGITUDE_STEP, measurePoints } from '@ordinaldb/exec';
import { requireLater } from '@ordinaldb/runtime';
import { isRecord, type Json } from '../request/json.ts';

export interface Point {
  readonly lat: number;
  readonly lon: number;
}

export const geohash = requireLater<{
  decode_bbox(hash: string): [south: number, west: number, north: number, east: number];
}>('ngeohash');

function coordinatesOf(value: unknown): readonly unknown[] {
  if (Array.isArray(value)) return value.length <= 3 ? [value[1], value[0]] : [];
  if (isRecord(value))
    return 'lat' in value ? [value.lat, value.lon] : coordinatesOf(value.geohash ?? value.coordinates);
  if (typeof value !== 'string') return [];
  if (/^[0-9b-hjkmnp-z]{1,12}$/.test(value)) return geohash().decode_bbox(value);
  const [, lon, lat] = /^\s*POINT\s*\(\s*(\S+)\s+([^\s)]+)(?:\s+[^\s)]+)?\s*\)\s*$/i.exec(value) ?? [];
  return lat ? [lat, lon] : value.split(',');
}

/** Reads `{ lat, lon }`, `"lat,lon"`, `[lon, lat]`, a geohash, `"POINT (lon lat)"` or GeoJSON. */
export function readPoint(value: unknown): Point | undefined {
  const [lat, lon] = coordinatesOf(value).map((each) => Number(String(each).trim() || undefined));
  return Math.abs(lat) <= 90 && Math.abs(lon) <= 180 ? { lat, lon } : undefined;
}

export function parsePoint(value: unknown): bigint | undefined {
  const point = readPoint(value);
  if (!point) return undefined;
  const [high, low] = [point.lat / LATITUDE_STEP, point.lon / LONGITUDE_STEP].map((steps) =>
    BigInt(Math.min(Math.floor(steps), 2 ** 31 - 1)),
  );
  return (high << 32n) | BigInt.asUintN(32, low);
}

export function pointOf(stored: bigint): Point {
  return { lat: Number(stored >> 32n) * LATITUDE_STEP, lon: Number(BigInt.asIntN(32, stored)) * LONGITUDE_STEP };
}

export function pointIn(json: Json): Point {
  const point = readPoint(json.value);
  if (!point) throw json.expected('a point such as { "lat": 52.37, "lon": 4.89 }');
  return point;
}

/** In metres, of a stored point or of each in a list. */
export const distanceFrom = (points: Expression, origin: Json): Expression =>
  measurePoints(points, { kind: 'distance', ...pointIn(origin) });

const METRES = new Map(
  Object.entries({
    'mm millimeters': 0.001,
    'cm centimeters': 0.01,
    'm meters': 1,
    'km kilometers': 1000,
    'in inch': 0.0254,
    'ft feet': 0.3048,
    'yd yards': 0.9144,
    'mi miles': 1609.344,
    'NM nmi nauticalmiles': 1852,
  }).flatMap(([names, metres]) => names.split(' ').map((name) => [name, metres])),
);

/** Metres, from a text such as `12km`. */
export function readDistance(json: Json): number {
  const [, amount, unit] = /^([\d.]+)\s*([a-z]*)$/i.exec(json.text()) ?? [];
  const metres = Number(amount) * (METRES.get(unit || 'm') ?? Number.NaN);
  if (Number.isNaN(metres)) throw json.expected('a distance such as "12km"');
  return metres;
}

export const readUnit = (json: Json | undefined): number =>
  json ? readDistance(json.holding(`1${json.string()}`)) : 1;
