import {
  coded,
  EntryDictionary,
  flat,
  flatten,
  floorDivide,
  isTemporal,
  narrow,
  slice,
  type TimeZone,
  type Vector,
  widen,
} from '@ordinaldb/columns';
import { I32, I64 } from '@ordinaldb/runtime';
import { boundsOf } from '@ordinaldb/storage';
import type { Implementation } from '../function.ts';
import { MINUTE } from './clocks.ts';

/**
 * Where a batch spans far fewer units than it has rows, runs a function of a time once for each of those units, and
 * gives the rows codes into the results. A unit is so many of the integers that the time is stored as, and the function
 * has one result for all the times in it. Its other arguments are constants, and it gives NULL only for NULL.
 * Earlier times than `since` are taken row by row.
 */
export function perUnit(unit: number, implement: Implementation, since = -(2 ** 62)): Implementation {
  const width = BigInt(unit);
  return (call) => {
    const apply = implement(call);
    const place = call.args.findIndex(({ kind }) => kind !== 'constant');
    if (place < 0 || call.args.slice(place + 1).some(({ kind }) => kind !== 'constant')) return apply;
    const { type } = call.args[place];
    if (!isTemporal(type) && type.kind !== 'time') return apply;
    return (space, args, length) => {
      const times = narrow(space, flatten(space, args[place]));
      const byRow = (): Vector => apply(space, args.with(place, times), length);
      const [first, last] = boundsOf(space, times).map((bound) => floorDivide(bound, width));
      const count = Number(last - first) + 1;
      if (!(count > 0 && count <= length / 2 && first * width >= since && last * width < 2 ** 62)) return byRow();
      const starts = space.allocate(count * 8);
      const series = space.store(BigInt64Array.of(first * width, width, BigInt(count) << 32n));
      space.kernels.fillSeries(series, series + 8, series + 16, 1, starts);
      const units = args.map((arg, index) => (index === place ? flat(I64, starts, count) : slice(arg, 0, count)));
      const results = flatten(space, apply(space, units, count));
      if (results.nulls) return byRow();
      const codes = space.allocate(length * 4);
      space.kernels.codesOfUnits(widen(space, times, I64).address, length, first * width, unit, codes);
      if (times.nulls) space.kernels.overwrite(4, codes, times.nulls, length, 0n);
      return coded(flat(I32, codes, length), EntryDictionary.ofTerms(space, results), times.nulls !== 0);
    };
  };
}

/** From this instant on, every zone's offsets and changes of offset are whole minutes. */
const WHOLE_MINUTES_SINCE = Date.UTC(1973, 0, 1) * 1000;

/** `perUnit` for a function of what a zone's clocks show, where `unit` is one of those clocks. */
export function perLocalUnit(unit: number, zone: TimeZone | undefined, implement: Implementation): Implementation {
  return zone ? perUnit(Math.min(unit, MINUTE), implement, WHOLE_MINUTES_SINCE) : perUnit(unit, implement);
}
