/** The running state of an aggregate call. `groups` is always the address of an I32 address for each row. */

import {
  exactRange,
  type Flat,
  flat,
  flatten,
  invert,
  laneBytes,
  laneOfType,
  narrow,
  nullsOf,
  sequence,
  typeName,
  unlessEmpty,
  type Vector,
  valuesOf,
  widen,
} from '@ordinaldb/columns';
import { type Allocator, F64, I64, I128, OrdinalError, SPAN, type Workspace } from '@ordinaldb/runtime';
import { boundsOf } from '@ordinaldb/storage';
import { comparable, comparableType, listsOfKeys } from '../../expression/list-keys.ts';
import type { AggregateCall } from '../../plan/plan.ts';

export interface Accumulator {
  /** Adds rows; `count(*)` has no values. */
  add(groups: number, length: number, values: Vector | undefined): void;
  /** What to `merge` in place of adding rows that are all of one group, if that is quicker. */
  reduce(length: number, values: Vector | undefined): Flat | undefined;
  /** Adds what `read` gave for other groups. */
  merge(groups: number, partial: Flat): void;
  read(groups: number, length: number): Flat;
}

/** Texts are compared about this many bytes at a time, since a memory that is nearly full has no longer gaps. */
const SLICE_BYTES = 64 * 1024;

type Call = Pick<AggregateCall, 'name' | 'column'>;

const laneOfState = ({ column }: Call): number => Math.max(I64, laneOfType(comparableType(column.type)));

/** A call's values, from what `read` gave. */
export function resultsOf(space: Workspace, { column: { type } }: Call, states: Flat): Vector {
  return type.kind === 'list' ? listsOfKeys(space, states, type) : states;
}

export function stateBytes(call: Call): number {
  const valueBytes = laneBytes(laneOfState(call));
  return call.name === 'min' || call.name === 'max' || laneOfState(call) === F64 ? 8 + valueBytes : valueBytes;
}

/** The sum of integers of at most 64 bits, as one I128. */
export function sumOf(space: Workspace, { lane, address, nulls, length }: Flat): Flat {
  const sum = space.allocate(16);
  space.kernels.sumIntegers(lane, address, nulls, length, sum);
  return flat(I128, sum, 1);
}

/** Their sum, or the two extremes. */
function reduceIntegers(space: Workspace, call: Call, values: Flat): Flat | undefined {
  if (values.lane > I64) return undefined;
  if (call.name !== 'min' && call.name !== 'max') return widen(space, sumOf(space, values), laneOfState(call));
  const bounds = boundsOf(space, values);
  return values.length < 2 || bounds[0] > bounds[1] ? undefined : flat(I64, space.store(BigInt64Array.from(bounds)), 2);
}

/** `home` keeps the texts of `min` and `max`. */
export function accumulator(space: Workspace, home: Allocator, call: Call, offset: number): Accumulator {
  const { kernels } = space;
  const lane = laneOfState(call);
  const readWords = (groups: number, length: number, at: number, width: number): number => {
    const out = space.allocate(length * width);
    kernels.readStates(groups, at, width, length, out);
    return out;
  };
  const from = (merge: Accumulator['merge'], read: Accumulator['read']): Accumulator => ({
    add: (groups, _, values) => merge(groups, flatten(space, comparable(space, values as Vector))),
    reduce: (_, values) => (lane > I128 ? undefined : reduceIntegers(space, call, flatten(space, values as Vector))),
    merge,
    read,
  });

  if (call.name === 'min' || call.name === 'max') {
    const sign = call.name === 'max' ? 1 : -1;
    const spare = new SpareText(home);
    return from(
      (groups, partial) => {
        const {
          lane: given,
          address,
          nulls,
          length,
        } = lane === I128 || partial.lane === I128 ? widen(space, partial, lane) : partial;
        const textBytes = lane === SPAN ? kernels.totalLength(address, length) : 0;
        const step = Math.ceil(length / Math.max(1, textBytes / SLICE_BYTES));
        for (let first = 0; first < length; first += step) {
          const [values, count] = [address + first * laneBytes(given), Math.min(step, length - first)];
          const room = lane === SPAN ? spare.reserve(kernels.totalLength(values, count)) : 0;
          spare.use(
            kernels.keepExtremes(groups + first * 4, offset, given, values, nulls && nulls + first, count, sign, room),
          );
        }
      },
      (groups, length) => {
        const nulls = unlessEmpty(space, invert(space, readWords(groups, length, offset, 1), length), length);
        return flat(lane, readWords(groups, length, offset + 8, laneBytes(lane)), length, nulls);
      },
    );
  }
  if (lane === F64) {
    return from(
      (groups, { address, nulls, length }) => kernels.addDoubles(groups, offset, address, nulls, length),
      (groups, length) => {
        const sums = space.allocate(length * 8);
        kernels.readDoubleSums(groups, offset, length, sums);
        return flat(F64, sums, length);
      },
    );
  }
  if (lane === I128) {
    const { type } = call.column;
    const overflow = (): OrdinalError => new OrdinalError('OVERFLOW', `A sum does not fit in ${typeName(type)}.`);
    const [least, greatest] = exactRange(type);
    return from(
      (groups, partial) => {
        if (!kernels.addWide(groups, offset, partial.lane, partial.address, partial.nulls, partial.length))
          throw overflow();
      },
      (groups, length) => {
        const sums = narrow(space, flat(I128, readWords(groups, length, offset, 16), length));
        if (
          sums.lane === I128 &&
          (valuesOf(space, sums, type) as bigint[]).some((sum) => sum < least || sum > greatest)
        )
          throw overflow();
        return sums;
      },
    );
  }
  const sum = from(
    (groups, partial) =>
      kernels.addIntegers(groups, offset, partial.lane, partial.address, partial.nulls, partial.length),
    (groups, length) => flat(I64, readWords(groups, length, offset, 8), length),
  );
  if (call.name !== 'count') return sum;
  return {
    ...sum,
    reduce(length, values) {
      const nulls = values && nullsOf(space, values);
      return sequence(space, length - (nulls ? kernels.countMask(nulls, length) : 0), 1);
    },
    add: (groups, length, values) => kernels.addCounts(groups, offset, values ? nullsOf(space, values) : 0, length),
  };
}

/** Room for the texts that become a group's extreme. A batch may need room for all of its own, and seldom uses any. */
class SpareText {
  readonly #home: Allocator;
  #next = 0;
  #end = 0;

  constructor(home: Allocator) {
    this.#home = home;
  }

  reserve(bytes: number): number {
    if (this.#next === 0 || this.#next + bytes > this.#end) {
      this.#next = this.#home.allocate(2 * bytes);
      this.#end = this.#next + 2 * bytes;
    }
    return this.#next;
  }

  use(bytes: number): void {
    this.#next += bytes;
  }
}
