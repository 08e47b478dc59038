/** `min` and `max`, of any type. */

import {
  BOOLEAN,
  type Coded,
  coded,
  flat,
  flatten,
  invert,
  laneBytes,
  laneOfType,
  nullsOf,
  sequence,
  slice,
  unlessEmpty,
  type Vector,
  widen,
} from '@ordinaldb/columns';
import { type Allocator, F64, I32, I64, I128, SPAN } from '@ordinaldb/runtime';
import { boundsOf } from '@ordinaldb/storage';
import { comparable, comparableType, listsOfKeys } from '../../expression/list-keys.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { type AggregateFunction, choosing, type State, taking } from './definition.ts';
import { bindBest } from './lists.ts';
import { readField, readFlags } from './states.ts';

/** Texts are compared about this many bytes at a time, since a memory that is nearly full has no longer gaps. */
const SLICE_BYTES = 64 * 1024;

/** Whether its codes are in the order of their terms, so that only the extreme one need be decoded. */
const isRanked = (vector: Vector): vector is Coded =>
  vector.form === 'coded' && vector.dictionary.sortedSize === vector.dictionary.size;

/** state := seen:u64 value */
function extremeState({ name, column: { type } }: AggregateCall): State {
  const lane = Math.max(I64, laneOfType(comparableType(type)));
  const sign = name === 'max' ? 1 : -1;
  const bytes = 8 + laneBytes(lane);
  const open: State['open'] = (space, target, offset) => {
    const { kernels } = space;
    const spare = new SpareText(target);
    const merge = (groups: number, [vector]: readonly Vector[]): void => {
      const given = flatten(space, comparable(space, vector));
      const values = lane === I128 || given.lane === I128 ? widen(space, given, lane) : given;
      const { nulls, length } = values;
      const textBytes = lane === SPAN ? kernels.totalLength(values.address, length) : 0;
      const step = Math.ceil(length / Math.max(1, textBytes / SLICE_BYTES));
      for (let first = 0; first < length; first += step) {
        const [address, count] = [values.address + first * laneBytes(values.lane), Math.min(step, length - first)];
        const room = lane === SPAN ? spare.reserve(kernels.totalLength(address, count)) : 0;
        const rows = [groups + first * 4, offset, values.lane, address, nulls && nulls + first, count] as const;
        spare.use(kernels.keepExtremes(...rows, sign, room));
      }
    };
    return {
      merge,
      update: (groups, _, operands) => merge(groups, operands),
      reduceByCode(rows, [vector]) {
        if (!isRanked(vector)) return undefined;
        const { ofRows, ofGroups } = rows.scratch(16);
        const { codes, length } = vector;
        kernels.keepExtremes(ofRows, 0, codes.lane, codes.address, nullsOf(space, vector), length, sign, 0);
        const kept = readField(space, ofGroups.address, ofGroups.length, 8, I64);
        return [coded(widen(space, kept, I32), vector.dictionary)];
      },
      reduce(length, [vector]) {
        if (isRanked(vector) && length > 1) {
          const [least, greatest] = boundsOf(space, { ...vector.codes, nulls: nullsOf(space, vector) });
          if (least > greatest) return undefined;
          return [coded(sequence(space, Number(sign > 0 ? greatest : least), 1), vector.dictionary)];
        }
        const values = lane <= F64 && length > 1 ? flatten(space, vector) : undefined;
        if (values?.lane === F64 && !values.nulls) {
          const bounds = space.allocate(16);
          kernels.bounds(F64, values.address, 0, length, bounds);
          const extreme = sign > 0 ? bounds + 8 : bounds;
          if (space.heap.data.getFloat64(extreme, true) !== 0) return [flat(F64, extreme, 1)];
          // A bound does not show which of the two zeros came first.
          return [slice(values, new Float64Array(space.heap.buffer, values.address, length).indexOf(0), 1)];
        }
        const bounds = values && values.lane <= I64 ? boundsOf(space, values) : undefined;
        return bounds && bounds[0] <= bounds[1] ? [flat(I64, space.store(BigInt64Array.from(bounds)), 2)] : undefined;
      },
      combine: (into, from, length) => kernels.combineChoices(into, from, offset, bytes, lane, length, sign, false),
      read(groups, length) {
        const nulls = unlessEmpty(space, invert(space, readFlags(space, groups, length, offset), length), length);
        const values = { ...readField(space, groups, length, offset + 8, lane), nulls };
        return [type.kind === 'list' ? listsOfKeys(space, values, type) : values];
      },
    };
  };
  return { name, bytes, types: [type], open };
}

/** Room for the texts that become a group's extreme. A batch may need room for all of its own, and seldom uses any. */
class SpareText {
  readonly #target: Allocator;
  #next = 0;
  #end = 0;

  constructor(target: Allocator) {
    this.#target = target;
  }

  reserve(bytes: number): number {
    if (this.#next === 0 || this.#next + bytes > this.#end) {
      this.#next = this.#target.allocate(2 * bytes);
      this.#end = this.#next + 2 * bytes;
    }
    return this.#next;
  }

  use(bytes: number): void {
    this.#next += bytes;
  }
}

export const EXTREMES: readonly AggregateFunction[] = [
  ...['min', 'max'].map(
    (name): AggregateFunction => ({
      names: [name],
      signatures: [['any'], ['any', 'count']],
      bind: (args, compute) =>
        args.length === 2 ? bindBest(name, [args[0], ...args], compute) : choosing(name, 1)(args, compute),
      state: extremeState,
      combinedBy: () => name,
      ignoresRepeats: true,
    }),
  ),
  { names: ['bool_and', 'every'], signatures: [['boolean']], bind: taking([BOOLEAN], choosing('min', 1)) },
  { names: ['bool_or'], signatures: [['boolean']], bind: taking([BOOLEAN], choosing('max', 1)) },
];
