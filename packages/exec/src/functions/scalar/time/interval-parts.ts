/** The named parts of intervals. */

import { flat, flatten, widen } from '@ordinaldb/columns';
import { F64, I64, I128 } from '@ordinaldb/runtime';
import { byKernel } from '../by-kernel.ts';
import { eachRow, type Interval } from '../each-row.ts';
import type { Implementation } from '../function.ts';
import { DAY, HOUR, MINUTE, SECOND } from './clocks.ts';

/** An interval's fields, as `intervalFields` numbers them. */
const [MONTHS, DAYS, MICROS] = [0, 1, 2];

/** `(field % modulus / divisor) * factor + addend`, where both divisions go towards zero and a modulus of 0 is none. */
type Part = readonly [field: number, modulus: number, divisor: number, factor?: number, addend?: number];

export const INTERVAL_PARTS: Readonly<Record<string, Part>> = {
  millennium: [MONTHS, 0, 12_000],
  century: [MONTHS, 0, 1200],
  decade: [MONTHS, 0, 120],
  year: [MONTHS, 0, 12],
  quarter: [MONTHS, 12, 3, 1, 1],
  month: [MONTHS, 12, 1],
  day: [DAYS, 0, 1],
  hour: [MICROS, 0, HOUR],
  minute: [MICROS, HOUR, MINUTE],
  second: [MICROS, MINUTE, SECOND],
  millisecond: [MICROS, MINUTE, 1000],
  microsecond: [MICROS, MINUTE, 1],
  nanosecond: [MICROS, MINUTE, 1, 1000],
};

export function partOfInterval([field, modulus, divisor, factor = 1, addend = 0]: Part, interval: Interval): number {
  const value = [interval.months, interval.days, interval.micros][field];
  const ofWholeDays = field === MICROS && modulus === 0 ? interval.clockDays * (DAY / divisor) : 0;
  return (ofWholeDays + Math.trunc((modulus === 0 ? value : value % modulus) / divisor)) * factor + addend;
}

export function intervalPart(name: string): Implementation {
  const part = INTERVAL_PARTS[name];
  const [field, modulus, divisor, factor = 1, addend = 0] = part;
  return (call) => {
    const general = eachRow((interval: Interval) => partOfInterval(part, interval))(call);
    return (space, [vector], length) => {
      const intervals = widen(space, flatten(space, vector), I128);
      const out = space.allocate(length * 8);
      space.kernels.intervalFields(intervals.address, length, out, field);
      return space.kernels.cutIntegers(out, length, modulus, divisor, factor, addend, out)
        ? flat(I64, out, length, intervals.nulls)
        : general(space, [intervals], length);
    };
  };
}

export const intervalSeconds = byKernel([I128], F64, ({ kernels }, [intervals], count, out) =>
  kernels.intervalSeconds(intervals, count, out),
);
