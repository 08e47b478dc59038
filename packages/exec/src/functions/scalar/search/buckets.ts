/**
 * The buckets of a histogram, rounded as Elasticsearch rounds them.
 *
 * A day, or anything longer, starts when the clocks first show its midnight. A shorter bucket starts whenever they show
 * a multiple of its width, so an hour that is repeated makes two buckets, and one whose start is skipped starts late.
 */

import { civilFromDays, daysFromCivil, type Flat, type ScalarType, type TimeZone, timeZone } from '@ordinaldb/columns';
import type { Workspace } from '@ordinaldb/runtime';
import { asDoubles } from './values.ts';

const DAY = 86_400_000;
const A_MONDAY = -3 * DAY;

export interface BucketRule {
  /** How many of the unit. A `number` has no time zone, and `millis` are a fixed time on the clock. */
  readonly width: number;
  readonly unit: 'number' | 'millis' | 'days' | 'months';
  readonly offset: number;
  readonly zone?: string;
  /** Whether the values are decimals, of which 0.3 starts a bucket of 0.1, though its double lies just below. */
  readonly isDecimal?: boolean;
}

const DECIMAL_UNIT = 1e9;

/** Drops the error that arithmetic on doubles has left past the ninth decimal place. */
const asDecimal = (value: number): number => Math.round(value * DECIMAL_UNIT) / DECIMAL_UNIT;

export class Buckets {
  readonly #rule: BucketRule;
  readonly #zone: TimeZone | undefined;

  constructor(rule: BucketRule) {
    this.#rule = rule;
    this.#zone = rule.zone === undefined ? undefined : timeZone(rule.zone);
  }

  /** The start of a value's bucket. */
  round(value: number): number {
    const { offset, width, isDecimal } = this.#rule;
    if (isDecimal)
      return asDecimal(asDecimal(Math.floor(asDecimal(asDecimal(value - offset) / width)) * width) + offset);
    return (this.#zone ? this.#roundInZone(value - offset, this.#zone) : this.#floor(value - offset)) + offset;
  }

  /** The start of the bucket after the one that starts at `start`. It is `start` where doubles cannot tell them apart. */
  next(start: number): number {
    const { width, unit } = this.#rule;
    const step = width * (unit === 'months' ? 30 * DAY : unit === 'days' ? DAY : 1);
    let next = this.round(start + 1.5 * step);
    if (!this.#zone) return next;
    for (let more = 2; next <= start && start + more * step > start; more++) next = this.round(start + more * step);
    // A change of the clocks can put a short bucket in between.
    for (let before = this.round(next - 1); before > start && before < next; before = this.round(next - 1))
      next = before;
    return next;
  }

  #floor(local: number): number {
    const { width, unit } = this.#rule;
    if (unit === 'days') return Math.floor((local - A_MONDAY) / (width * DAY)) * width * DAY + A_MONDAY;
    if (unit !== 'months') return Math.floor(local / width) * width;
    const { year, month } = civilFromDays(Math.floor(local / DAY));
    return daysFromCivil(year, month - ((month - 1) % width), 1) * DAY;
  }

  #roundInZone(instant: number, zone: TimeZone): number {
    const offset = zone.offsetAt(instant);
    const local = this.#floor(instant + offset);
    if (this.#rule.unit !== 'millis') return zone.toUtc(local);
    let before = local - offset;
    const earlierOffset = zone.offsetAt(before);
    if (earlierOffset === offset) return before;
    let change = instant;
    while (change - before > 1) {
      const middle = Math.floor((before + change) / 2);
      if (middle === before || middle === change) break;
      if (zone.offsetAt(middle) === offset) change = middle;
      else before = middle;
    }
    const isSkipped = offset > earlierOffset && local - earlierOffset >= change;
    return isSkipped ? change : this.#roundInZone(before, zone);
  }
}

export function roundToBuckets(rule: BucketRule, type: ScalarType): (space: Workspace, values: Flat) => Flat {
  const buckets = new Buckets(rule);
  // Neighbouring rows are mostly near in time. All from a bucket's start up to a value seen in it are in it too.
  // The end of a bucket of time is worked out once a second row has come in it.
  let start = Number.NaN;
  let latest = Number.NaN;
  return (space, values) => {
    const result = asDoubles(space, values, type);
    const doubles = new Float64Array(space.heap.buffer, result.address, result.length);
    const nulls = result.nulls ? new Uint8Array(space.heap.buffer, result.nulls, result.length) : undefined;
    for (let row = 0; row < doubles.length; row++) {
      const value = doubles[row];
      if (nulls?.[row]) continue;
      if (!(value >= start && value <= latest)) {
        const before = start;
        start = buckets.round(value);
        latest = start === before && rule.unit !== 'number' ? Math.max(value, buckets.next(start) - 1) : value;
      }
      doubles[row] = start;
    }
    return result;
  };
}
