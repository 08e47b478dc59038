import {
  flat,
  flatten,
  INTEGER,
  INTERVAL,
  itemType,
  list,
  listOf,
  type ScalarType,
  sequence,
  vectorOf,
  widen,
} from '@ordinaldb/columns';
import { I32, OrdinalError, SPAN } from '@ordinaldb/runtime';
import { newColumn } from '../../../plan/expression.ts';
import { define } from '../define.ts';
import { type DayAndTime, eachRow, type Interval } from '../each-row.ts';
import type { Implementation, Resolver, ScalarFunction } from '../function.ts';
import { shift } from './arithmetic.ts';
import { MOMENT, takesTimes, timestamp, zoneOfCall } from './clocks.ts';

/** In all the arrays of one batch. */
const MAX_TIMES = 2 ** 22;

const resolve: Resolver = (args) => {
  const signature = takesTimes([MOMENT, MOMENT, INTERVAL], MOMENT)(args);
  return signature && { ...signature, returns: listOf(signature.returns as ScalarType) };
};

/** An array of the start plus 0, 1, 2, ... steps, as the table function of the same name has them. */
export function timeSeries(includesEnd: boolean): ScalarFunction {
  const implement: Implementation = (call) => {
    const zone = zoneOfCall(call);
    let found: number[] = [];
    const counting = eachRow((start: DayAndTime, end: DayAndTime, step: Interval) => {
      const parts = [step.months, step.days, step.clockDays + step.micros];
      const sign = +parts.some((part) => part > 0) - +parts.some((part) => part < 0);
      if (sign === 0) throw new OrdinalError('BAD_VALUE', 'The step of a series must go one way, and cannot be zero.');
      for (let count = 0; ; count++) {
        const { days, micros } = shift(timestamp(start.days, start.micros), step, count, zone);
        const past = sign * (days - end.days || micros - end.micros);
        if (past > 0 || (past === 0 && !includesEnd)) return count;
        if (found.push(days, micros) > 2 * MAX_TIMES)
          throw new OrdinalError(
            'LIMIT_EXCEEDED',
            `Arrays of more than ${MAX_TIMES} times are past the limit. Put the series in FROM.`,
          );
      }
    })({ ...call, type: INTEGER });
    const type = itemType(call.type);
    const timesAt = eachRow((index: number) => timestamp(found[2 * index], found[2 * index + 1]))({
      ...call,
      type,
      args: [newColumn('index', INTEGER)],
    });
    return (space, args, length) => {
      found = [];
      const counts = widen(space, flatten(space, counting(space, args, length)), I32);
      const spans = space.allocate(length * 8);
      space.kernels.spansOfLengths(counts.address, length, 0, spans);
      const total = found.length / 2;
      const items = total > 0 ? timesAt(space, [sequence(space, 0, total)], total) : vectorOf(space, [], type);
      return list(flat(SPAN, spans, length, counts.nulls), flatten(space, items));
    };
  };
  return define(resolve, implement);
}
