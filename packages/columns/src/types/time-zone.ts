/** Time zones, from the rules that Node carries. Times are in milliseconds since 1970. */

import { OrdinalError } from '@ordinaldb/runtime';
import { floorDivide } from './calendar.ts';

export interface TimeZone {
  /** What the zone's clocks are ahead of UTC at an instant. */
  offsetAt(utcMillis: number): number;
  /** When the clocks show a time. One that is skipped moves on by the gap, and `repeated` picks among two. */
  toUtc(localMillis: number, repeated?: 'earlier' | 'later'): number;
}

const DAY_MILLIS = 86_400_000;
/** `Date` ends here, long after the rules have begun to repeat. */
const LAST_DAY = 99_999_999;
const MOST_CACHED_DAYS = 100_000;
const OFFSET = /^(?:UTC|GMT|Z)?(?:([+-])([01]?\d)(?::?([0-5]\d)(?::?([0-5]\d))?)?)?$/i;

const namedZones = new Map<string, TimeZone>();

/** The zone with an IANA name, in any letter case, or with a fixed offset such as `+02:00`. */
export function timeZone(name: string): TimeZone | undefined {
  const fixed = name === '' ? undefined : parseOffset(name);
  if (fixed !== undefined) return zoneWith(() => fixed);
  const key = name.toLowerCase();
  try {
    if (!namedZones.has(key)) namedZones.set(key, zoneWith(cachedByDay(offsetReader(name))));
  } catch {
    return undefined; // Intl knows no such zone.
  }
  return namedZones.get(key);
}

/** A zone's name in its usual letter case, or `undefined` if there is no such zone. */
export function timeZoneName(name: string): string | undefined {
  if (!timeZone(name)) return undefined;
  if (parseOffset(name) !== undefined) return /\d/.test(name) ? name.toUpperCase() : 'UTC';
  // Intl answers some names with an older one, such as Asia/Calcutta for Asia/Kolkata.
  const resolved = new Intl.DateTimeFormat('en-US', { timeZone: name }).resolvedOptions().timeZone;
  const isUsable = resolved === 'UTC' || resolved.toLowerCase() === name.toLowerCase();
  return isUsable ? resolved : name.replace(/(?<![a-z])[a-z]/gi, (letter) => letter.toUpperCase());
}

export function zoneNamed(name: string): TimeZone {
  const zone = timeZone(name);
  if (!zone) throw new OrdinalError('BAD_VALUE', `There is no time zone '${name.slice(0, 60)}'.`);
  return zone;
}

/** What a zone's clocks show at an instant, both in microseconds. No zone is UTC. */
export function toLocalMicros(instant: bigint, zone: string | undefined): bigint {
  if (zone === undefined) return instant;
  return instant + BigInt(zoneNamed(zone).offsetAt(Number(floorDivide(instant, 1000n)))) * 1000n;
}

/** The inverse of `toLocalMicros`. As in PostgreSQL and DuckDB, a time that occurs twice is the later one. */
export function toInstantMicros(local: bigint, zone: string | undefined): bigint {
  if (zone === undefined) return local;
  const millis = Number(floorDivide(local, 1000n));
  return local + BigInt(zoneNamed(zone).toUtc(millis, 'later') - millis) * 1000n;
}

function zoneWith(offsetAt: TimeZone['offsetAt']): TimeZone {
  return {
    offsetAt,
    toUtc(local, repeated = 'earlier') {
      const before = offsetAt(local - DAY_MILLIS);
      const after = offsetAt(local + DAY_MILLIS);
      if (before === after || offsetAt(local - after) !== after) return local - before;
      return local - (repeated === 'earlier' && offsetAt(local - before) === before ? before : after);
    },
  };
}

function parseOffset(text: string): number | undefined {
  const match = OFFSET.exec(text);
  if (!match) return undefined;
  const [, sign, hours = 0, minutes = 0, seconds = 0] = match;
  return (sign === '-' ? -1000 : 1000) * (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds));
}

function offsetReader(timeZone: string): TimeZone['offsetAt'] {
  const { format } = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  return (millis) => parseOffset(format(millis).split(' ').at(-1) as string) as number;
}

/** Asking Intl takes microseconds. No zone changes its offset twice in a day, so the ends of a day tell all of it. */
function cachedByDay(ask: TimeZone['offsetAt']): TimeZone['offsetAt'] {
  const days = new Map<number, { before: number; change: number; after: number }>();
  const learn = (day: number) => {
    let [low, change] = [day * DAY_MILLIS, (day + 1) * DAY_MILLIS];
    const [before, after] = [ask(low), ask(change)];
    while (before !== after && change - low > 1) {
      const middle = Math.floor((low + change) / 2);
      if (ask(middle) === before) low = middle;
      else change = middle;
    }
    if (days.size === MOST_CACHED_DAYS) days.clear();
    days.set(day, { before, change, after });
    return { before, change, after };
  };
  return (millis) => {
    const day = Math.max(-LAST_DAY, Math.min(LAST_DAY, Math.floor(millis / DAY_MILLIS)));
    const { before, change, after } = days.get(day) ?? learn(day);
    return millis < change ? before : after;
  };
}
