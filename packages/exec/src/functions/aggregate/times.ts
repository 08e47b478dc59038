/** The mean of times, of timestamps and of intervals, which is exact and has their type. */

import {
  BIGINT,
  DAYS_PER_MONTH,
  type DataType,
  decimal,
  INTERVAL,
  isTemporal,
  MAX_PRECISION,
  MICROS_PER_DAY,
  packInterval,
  TIMESTAMP,
  unpackInterval,
  valuesOf,
  vectorOf,
} from '@ordinaldb/columns';
import type { Expression } from '../../plan/expression.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { coerce } from '../coercion.ts';
import { call } from '../scalar/catalog.ts';
import type { AggregateFunction, State } from './definition.ts';
import { COUNT_STATE, sumState } from './sum-states.ts';

/** A value between whose instances there are others, with a DATE as a TIMESTAMP. Nothing, if it is no time. */
export function asTime(value: Expression): Expression | undefined {
  const { kind } = value.type;
  if (kind === 'date') return coerce(value, TIMESTAMP);
  return isTemporal(value.type) || kind === 'time' || kind === 'interval' ? value : undefined;
}

/** An interval of days and microseconds. */
export function intervalOfLength(micros: bigint): bigint {
  return packInterval({ months: 0, days: Number(micros / MICROS_PER_DAY), micros: micros % MICROS_PER_DAY }) as bigint;
}

const totalType = (type: DataType) => (type.kind === 'interval' ? INTERVAL : decimal(MAX_PRECISION, 0));

/** state := count total */
function meanState({ argument }: AggregateCall): State {
  const total = sumState('total', totalType(argument?.type as DataType));
  const open: State['open'] = (space, target, offset) => {
    const both = [COUNT_STATE.open(space, target, offset), total.open(space, target, offset + COUNT_STATE.bytes)];
    return {
      update(groups, length, operands) {
        for (const part of both) part.update(groups, length, operands);
      },
      combine(into, from, length) {
        for (const part of both) part.combine(into, from, length);
      },
      read: (groups, length) => both.flatMap((part) => part.read(groups, length)),
      merge(groups, states) {
        for (const [index, part] of both.entries()) part.merge(groups, [states[index]]);
      },
    };
  };
  return { name: 'mean', bytes: COUNT_STATE.bytes + total.bytes, types: [BIGINT, ...total.types], open };
}

/** What is left of the months goes to the days, and of those to the microseconds. */
function divideInterval(interval: bigint, count: bigint): bigint {
  const parts = unpackInterval(interval);
  const months = BigInt(parts.months);
  const days = BigInt(parts.days) + (months % count) * BigInt(DAYS_PER_MONTH);
  const micros = (parts.micros + (days % count) * MICROS_PER_DAY) / count;
  return packInterval({ months: Number(months / count), days: Number(days / count), micros }) as bigint;
}

export const TIME_MEAN: AggregateFunction = {
  names: ['avg_of_times'],
  signatures: [],
  state: meanState,
  finalize(space, [counts, totals], { column: { type } }) {
    const sums = valuesOf(space, totals, totalType(type)) as bigint[];
    const means = (valuesOf(space, counts, BIGINT) as bigint[]).map((count, group) => {
      if (count === 0n) return null;
      const sum = sums[group];
      return type.kind === 'interval' ? divideInterval(sum, count) : sum / count + BigInt(2n * (sum % count) > count);
    });
    return vectorOf(space, means, type);
  },
};

/** Equal intervals count as one value only if they are written alike. Any other value stays as it is. */
export const normalized = (value: Expression): Expression =>
  value.type.kind === 'interval' ? call('justify_interval', [value]) : value;
