/** Elasticsearch's date math: steps such as `+1M`, `-2d` and `/w`, taken from left to right. */

import { civilFromDays, daysFromCivil, daysInMonth, type TimeZone } from '@ordinaldb/columns';
import { MILLIS_PER_DAY } from './instant.ts';

const STEP = /([+-])(\d{0,9})([yMwdhHms])|\/([yMwdhHms])/gy;
const MONTHS: Record<string, number> = { y: 12, M: 1 };
const MILLIS: Record<string, number> = {
  w: 7 * MILLIS_PER_DAY,
  d: MILLIS_PER_DAY,
  h: 3_600_000,
  H: 3_600_000,
  m: 60_000,
  s: 1000,
};
const A_MONDAY = -3 * MILLIS_PER_DAY;

/** A day that the new month lacks becomes its last. */
function add(instant: number, count: number, unit: string): number {
  if (unit in MILLIS) return instant + count * MILLIS[unit];
  const days = Math.floor(instant / MILLIS_PER_DAY);
  const date = civilFromDays(days);
  const months = date.year * 12 + date.month - 1 + count * MONTHS[unit];
  const year = Math.floor(months / 12);
  const month = months - year * 12 + 1;
  return instant + (daysFromCivil(year, month, Math.min(date.day, daysInMonth(year, month))) - days) * MILLIS_PER_DAY;
}

function startOf(instant: number, unit: string): number {
  if (unit in MILLIS) return Math.floor((instant - A_MONDAY) / MILLIS[unit]) * MILLIS[unit] + A_MONDAY;
  const { year, month } = civilFromDays(Math.floor(instant / MILLIS_PER_DAY));
  return daysFromCivil(year, unit === 'y' ? 1 : month, 1) * MILLIS_PER_DAY;
}

/**
 * Gives `undefined` for steps that cannot be read. To `roundUp`, `/d` goes to the day's last millisecond.
 * Days and longer are steps on the zone's calendar, and the others steps in time.
 */
export function applyMath(anchor: number, steps: string, roundUp: boolean, zone: TimeZone): number | undefined {
  let instant = anchor;
  let readLength = 0;
  for (const [step, sign, digits, added, rounding] of steps.matchAll(STEP)) {
    readLength += step.length;
    const unit = added ?? rounding;
    const offset = zone.offsetAt(instant);
    const start = rounding ? startOf(instant + offset, unit) : instant + offset;
    const local = add(start, rounding ? Number(roundUp) : Number(sign + (digits || '1')), unit);
    instant = (MILLIS[unit] < MILLIS_PER_DAY ? local - offset : zone.toUtc(local)) - Number(roundUp && !added);
  }
  return readLength === steps.length ? instant : undefined;
}

/** Milliseconds, from a text such as `90s`. */
export function parseDuration(text: string): number | undefined {
  const [, digits, unit] = /^([+-]?\d{1,15})(ms|[dhms])$/.exec(text) ?? [];
  return unit ? Number(digits) * (MILLIS[unit] ?? 1) : undefined;
}
