/**
 * A point is stored as one BIGINT: its latitude in the high 32 bits and its longitude in the low 32, each rounded down
 * to a step of about a centimetre as Lucene rounds it.
 */

import { requireLater } from '@ordinaldb/runtime';
import { isRecord } from '../request/json.ts';

export interface Point {
  readonly lat: number;
  readonly lon: number;
}

export const geohash = requireLater<{
  encode(lat: number, lon: number, length: number): string;
  decode_bbox(hash: string): [south: number, west: number, north: number, east: number];
}>('ngeohash');

export const LATITUDE_STEP = 180 / 2 ** 32;
export const LONGITUDE_STEP = 360 / 2 ** 32;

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
