/** There is no INTERVAL type. An interval is added where it is written, as a count of months and one of microseconds. */

import { BIGINT, DATE, DOUBLE, isInteger, isNumeric, parseDecimal, shiftDecimal, TIMESTAMP } from '@ordinaldb/columns';
import {
  call,
  cast,
  coerce,
  constant,
  type Expression,
  scalarFunction,
  type TimeUnit,
  timeUnit,
  typeNames,
} from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { numberLiteral } from './literals.ts';
import { infix } from './operators.ts';

/** So many of a unit: a whole number of them. */
export interface Step {
  readonly count: Expression;
  readonly unit: TimeUnit;
}

const MICROSECOND = timeUnit('microsecond');
const SECOND_MICROS = 1_000_000n;
const TERM = /\s*(?:([+-]?)(\d{1,9}):(\d\d)(?::(\d\d(?:\.\d{1,9})?))?|([+-]?\d{1,18}(?:\.\d{1,9})?)\s*([a-z]+))\s*/giy;
const FRACTION_DIGITS = 9;
const FIRST_MONDAY_OF_2000 = BigInt(Date.UTC(2000, 0, 3)) * 1000n;

function inMicros(amount: string, micros: bigint): bigint {
  return shiftDecimal((parseDecimal(amount, FRACTION_DIGITS) as bigint) * micros, -FRACTION_DIGITS);
}

/** Reads `'1 year 2 days 03:00:00'`. */
export function stepsOfText(amount: Expression): Step[] {
  if (amount.kind !== 'constant' || typeof amount.value !== 'string') {
    throw new OrdinalError('SYNTAX', "An INTERVAL needs a unit, as in INTERVAL 3 DAY or INTERVAL '3 days'.");
  }
  let months = 0n;
  let micros = 0n;
  let length = 0;
  for (const [term, sign, hours, minutes, seconds = '0', count, name] of amount.value.matchAll(TERM)) {
    length += term.length;
    const unit = name ? timeUnit(name) : undefined;
    if (!unit) {
      const clock = (BigInt(hours) * 60n + BigInt(minutes)) * 60n * SECOND_MICROS + inMicros(seconds, SECOND_MICROS);
      micros += sign === '-' ? -clock : clock;
    } else if ('micros' in unit) micros += inMicros(count, unit.micros);
    else if (count.includes('.')) throw new OrdinalError('UNSUPPORTED', `A fraction of a ${name} is not supported.`);
    else months += BigInt(count) * BigInt(unit.months);
  }
  if (length === 0 || length < amount.value.length) {
    throw new OrdinalError('BAD_VALUE', `Cannot read '${amount.value.slice(0, 60)}' as an INTERVAL.`);
  }
  const monthSteps = months === 0n ? [] : [{ count: numberLiteral(String(months)), unit: timeUnit('month') }];
  return [...monthSteps, { count: numberLiteral(String(micros)), unit: MICROSECOND }];
}

/** As in DuckDB, a fraction counts in seconds and milliseconds, and is cut off in longer units. */
export function stepOfUnit(amount: Expression, unit: TimeUnit): Step {
  if (isInteger(amount.type)) return { count: amount, unit };
  if (!isNumeric(amount.type) && amount.type.kind !== 'varchar') {
    throw new OrdinalError('TYPE_MISMATCH', `An INTERVAL counts with a number, not ${typeNames([amount])}.`);
  }
  const count = coerce(amount, DOUBLE);
  if (!('micros' in unit) || unit.micros > SECOND_MICROS) return { count: call('trunc', [count]), unit };
  return { count: infix(count, '*', constant(unit.micros, BIGINT)), unit: MICROSECOND };
}

/** Moves a date or a timestamp by `factor` times the interval. The result is a TIMESTAMP. */
export function addInterval(time: Expression, steps: readonly Step[], factor: Expression): Expression {
  if (!isInteger(factor.type))
    throw new OrdinalError('UNSUPPORTED', 'An INTERVAL can be multiplied only by an integer.');
  if (!scalarFunction('add_months')?.resolve([time, factor])) {
    throw new OrdinalError(
      'TYPE_MISMATCH',
      `An INTERVAL is added to a DATE or a TIMESTAMP, not to ${typeNames([time])}.`,
    );
  }
  return steps.reduce((moved, { count, unit }) => {
    const [name, size] = 'months' in unit ? ['add_months', BigInt(unit.months)] : ['add_microseconds', unit.micros];
    return call(name, [moved, infix(coerce(count, BIGINT), '*', infix(factor, '*', constant(size, BIGINT)))]);
  }, time);
}

/** An interval's months, and its microseconds beyond those, as BIGINTs. */
export function totalsOf(steps: readonly Step[]): [months: Expression, micros: Expression] {
  const total = (sizeOf: (unit: TimeUnit) => bigint | number): Expression =>
    steps.reduce<Expression>(
      (sum, { count, unit }) =>
        infix(sum, '+', infix(coerce(count, BIGINT), '*', constant(BigInt(sizeOf(unit)), BIGINT))),
      constant(0n, BIGINT),
    );
  return [total((unit) => ('months' in unit ? unit.months : 0)), total((unit) => ('micros' in unit ? unit.micros : 0))];
}

/** As in DuckDB, months count from 2000-01-01, and shorter widths from the Monday after. A DATE stays one. */
export function timeBucket(width: readonly Step[], time: Expression, origin?: Expression): Expression {
  const [months, micros] = totalsOf(width);
  const start = call('bucket_start', [months, micros, time, origin ?? constant(FIRST_MONDAY_OF_2000, TIMESTAMP)]);
  return time.type.kind === 'date' ? cast(start, DATE) : start;
}
