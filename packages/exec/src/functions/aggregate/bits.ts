/** The AND, OR and XOR of the bits of integers. */

import { flatten, invert, isInteger, unlessEmpty, type Vector, widen } from '@ordinaldb/columns';
import { I64 } from '@ordinaldb/runtime';
import type { AggregateCall } from '../../plan/plan.ts';
import { type AggregateFunction, choosing, type State } from './definition.ts';
import { addressesAt, readField, readFlags } from './states.ts';

const NAMES = ['bit_and', 'bit_or', 'bit_xor'];
const [AND, OR] = [0, 1];

/** Adds the 64 bits at one index of the memory's words to the state at another. */
function addBits(words: Uint32Array, state: number, bits: number, operation: number): void {
  const isFirst = words[state] === 0;
  words[state] = 1;
  for (let half = 0; half < 2; half++) {
    const own = words[state + 2 + half];
    const other = words[bits + half];
    words[state + 2 + half] = isFirst
      ? other
      : operation === AND
        ? own & other
        : operation === OR
          ? own | other
          : own ^ other;
  }
}

/** state := seen:u64 bits:i64 */
function bitState({ name, column }: AggregateCall): State {
  const operation = NAMES.indexOf(name);
  const open: State['open'] = (space, _, offset) => {
    const { u8, u32 } = space.heap;
    const merge = (groups: number, [vector]: readonly Vector[]): void => {
      const { address, nulls, length } = widen(space, flatten(space, vector), I64);
      const targets = addressesAt(space, groups, length);
      for (let row = 0; row < length; row++) {
        if (!nulls || !u8[nulls + row])
          addBits(u32, (targets[row] + offset) >>> 2, (address >>> 2) + 2 * row, operation);
      }
    };
    return {
      merge,
      update: (groups, _, operands) => merge(groups, operands),
      combine(into, from, length) {
        const [targets, sources] = [addressesAt(space, into, length), addressesAt(space, from, length)];
        for (let pair = 0; pair < length; pair++) {
          const source = (sources[pair] + offset) >>> 2;
          if (u32[source]) addBits(u32, (targets[pair] + offset) >>> 2, source + 2, operation);
        }
      },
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
