/** The states of counts and sums. Exact types add up exactly, and doubles with their rounding errors carried along. */

import {
  BIGINT,
  exactRange,
  type Flat,
  flat,
  flatten,
  isFloating,
  laneBytes,
  laneOfType,
  narrow,
  nullsOf,
  type ScalarType,
  sequence,
  typeName,
  type Vector,
  valuesOf,
  widen,
} from '@ordinaldb/columns';
import { F64, I64, I128, OrdinalError, type Workspace } from '@ordinaldb/runtime';
import type { Accumulator, State } from './definition.ts';
import { readField } from './states.ts';

/** The sum of integers of at most 64 bits, as one I128. */
export function sumOf(space: Workspace, { lane, address, nulls, length }: Flat): Flat {
  const sum = space.allocate(16);
  space.kernels.sumIntegers(lane, address, nulls, length, sum);
  return flat(I128, sum, 1);
}

/** Two doubles that add up to the values, unless a sum of some of them is not finite. */
function sumWithError(space: Workspace, { address, nulls, length }: Flat): Flat[] | undefined {
  if (length < 2) return undefined;
  const sum = space.allocate(16);
  space.kernels.sumDoubles(address, nulls, length, sum);
  return new Float64Array(space.heap.buffer, sum, 2).every(Number.isFinite) ? [flat(F64, sum, 2)] : undefined;
}

function summing(space: Workspace, type: ScalarType, offset: number): Accumulator {
  const { kernels } = space;
  const lane = laneOfType(type);
  const check = (fits: unknown): void => {
    if (!fits) throw new OrdinalError('OVERFLOW', `A sum does not fit in ${typeName(type)}.`);
  };
  const merge = (groups: number, [addends]: readonly Vector[]): void => {
    const { lane: given, address, nulls, length } = flatten(space, addends);
    if (lane === F64) kernels.addDoubles(groups, offset, address, nulls, length);
    else if (lane === I128) check(kernels.addWide(groups, offset, given, address, nulls, length));
    else kernels.addIntegers(groups, offset, given, address, nulls, length);
  };
  return {
    merge,
    update: (groups, _, operands) => merge(groups, operands),
    reduce(_, [addends]) {
      const values = flatten(space, addends);
      if (lane === F64) return sumWithError(space, values);
      return values.lane <= I64 ? [widen(space, sumOf(space, values), lane)] : undefined;
    },
    reduceByCode(rows, [addends]) {
      const values = lane === F64 ? undefined : flatten(space, addends);
      const sums = values && values.lane <= I64 && !values.nulls ? rows.sums(values) : undefined;
      return sums && [sums];
    },
    combine: (into, from, length) => check(kernels.combineSums(into, from, offset, lane, length)),
    read(groups, length) {
      if (lane === F64) {
        const sums = space.allocate(length * 8);
        kernels.readDoubleSums(groups, offset, length, sums);
        return [flat(F64, sums, length)];
      }
      const sums = narrow(space, readField(space, groups, length, offset, lane));
      if (sums.lane === I128) {
        const [least, greatest] = exactRange(type);
        check((valuesOf(space, sums, type) as bigint[]).every((sum) => sum >= least && sum <= greatest));
      }
      return [sums];
    },
  };
}

export function sumState(name: string, type: ScalarType): State {
  return {
    name,
    bytes: isFloating(type) ? 16 : laneBytes(laneOfType(type)),
    types: [type],
    open: (space, _, offset) => summing(space, type, offset),
  };
}

export const COUNT_STATE: State = {
  name: 'count',
  bytes: 8,
  types: [BIGINT],
  open: (space, _, offset) => ({
    ...summing(space, BIGINT, offset),
    update: (groups, length, [values]) =>
      space.kernels.addCounts(groups, offset, values ? nullsOf(space, values) : 0, length),
    reduceByCode: (rows, [values]) => (values && nullsOf(space, values) ? undefined : [rows.counts()]),
    reduce(length, [values]) {
      const nulls = values && nullsOf(space, values);
      return [sequence(space, length - (nulls ? space.kernels.countMask(nulls, length) : 0), 1)];
    },
  }),
};
