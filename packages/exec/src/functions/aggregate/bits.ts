/** The AND, OR and XOR of the bits of integers. */

import { flatten, invert, isInteger, unlessEmpty, type Vector, widen } from '@ordinaldb/columns';
import { I64 } from '@ordinaldb/runtime';
import type { AggregateCall } from '../../plan/plan.ts';
import { type AggregateFunction, choosing, type State } from './definition.ts';
import { readField, readFlags } from './states.ts';

/** In the order of the kernels' operations. */
const NAMES = ['bit_and', 'bit_or', 'bit_xor'];

/** state := seen:u64 bits:i64 */
function bitState({ name, column }: AggregateCall): State {
  const operation = NAMES.indexOf(name);
  const open: State['open'] = (space, _, offset) => {
    const merge = (groups: number, [vector]: readonly Vector[]): void => {
      const { address, nulls, length } = widen(space, flatten(space, vector), I64);
      space.kernels.updateBits(groups, offset, length, address, nulls, operation);
    };
    return {
      merge,
      update: (groups, _, operands) => merge(groups, operands),
      combine: (into, from, length) => space.kernels.combineBits(into, from, offset, length, operation),
      read(groups, length) {
        const nulls = unlessEmpty(space, invert(space, readFlags(space, groups, length, offset), length), length);
        return [{ ...readField(space, groups, length, offset + 8, I64), nulls }];
      },
    };
  };
  return { name, bytes: 16, types: [column.type], open };
}

export const BITS: readonly AggregateFunction[] = NAMES.map((name) => ({
  names: [name],
  signatures: [['integer']],
  bind: (args, compute) => args.every(({ type }) => isInteger(type)) && choosing(name, 1)(args, compute),
  state: bitState,
  combinedBy: () => name,
  ignoresRepeats: name !== 'bit_xor',
}));
