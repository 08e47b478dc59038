import { TIME_UNITS, type TimeUnit } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { partNamed } from './parts.ts';

/** A length of time, in just one of the three measures. */
export interface Unit {
  readonly name: string;
  readonly months: number;
  readonly days: number;
  readonly micros: number;
}

/** The parts that change as often as a unit does. */
const LIKE_UNITS: Partial<Record<string, TimeUnit>> = {
  isoyear: 'year',
  yearweek: 'week',
  dayofweek: 'day',
  isodow: 'day',
  dayofyear: 'day',
  julian: 'day',
  epoch: 'second',
};

/** A TIME has no units of a day or more. */
export function unitNamed(written: string, of?: 'TIME'): Unit {
  const name = partNamed(written);
  const size = TIME_UNITS[LIKE_UNITS[name] ?? (name as TimeUnit)];
  if (size && !(of && size.micros === 0n))
    return { name, months: size.months, days: size.days, micros: Number(size.micros) };
  throw new OrdinalError('BAD_VALUE', `"${written}" is not a unit of ${of ? `a ${of}` : 'time'}.`);
}
