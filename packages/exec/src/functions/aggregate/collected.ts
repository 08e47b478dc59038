/**
 * The state of a call that needs all of a group's rows: a list for each operand. Threads merge such states by linking
 * them, and they spill as any other columns of lists do.
 */

import {
  compact,
  type DataType,
  flat,
  flatten,
  type ListVector,
  laneBytes,
  laneOfType,
  list,
  listOf,
  unlessEmpty,
  type Vector,
  widen,
} from '@ordinaldb/columns';
import { I32, SPAN, U8 } from '@ordinaldb/runtime';
import { comparable, comparableType } from '../../expression/list-keys.ts';
import type { State } from './definition.ts';
import { addressesAt, anyNull, type GroupedRows, without } from './states.ts';

const CHAIN_BYTES = 16;
/** Room for chunks is taken in steps that double from the one size to the other. */
const [FIRST_POOL_BYTES, LARGEST_POOL_BYTES] = [4000, 128_000];
/** A guess, for deciding whether the values will fit in memory. */
const TEXT_BYTES = 24;

/** A row is left out if one of its first `requiredCount` operands is NULL. Operands that are lists are held as keys. */
export function collectedState(operandTypes: readonly DataType[], requiredCount: number): State {
  const types = operandTypes.map(comparableType);
  const lanes = types.map((type) => (laneOfType(type) === U8 ? U8 : Math.max(I32, laneOfType(type))));
  // Each operand that may be NULL has a second chain, for its mask.
  const chainCount = 2 * types.length - requiredCount;

  const open: State['open'] = (space, target, offset) => {
    const { kernels, heap } = space;
    const valuesAt = (operand: number): number => offset + operand * CHAIN_BYTES;
    const maskAt = (operand: number): number => valuesAt(types.length + operand - requiredCount);
    let [pool, poolBytes] = [0, FIRST_POOL_BYTES];

    const append = (groups: number, length: number, chain: number, width: number, values: number): void => {
      pool ||= target.zeroed(8);
      for (let row = 0; ; poolBytes = Math.min(2 * poolBytes, LARGEST_POOL_BYTES)) {
        row = kernels.appendToChains(groups, chain, width, values, row, length, pool);
        if (row === length) return;
        const room = target.allocate(poolBytes);
        heap.u32.set([room, room + poolBytes], pool >>> 2);
      }
    };
    const collect = ({ groups, length, vectors }: GroupedRows): void => {
      for (const [operand, lane] of lanes.entries()) {
        const { address, nulls } = widen(space, flatten(space, comparable(space, vectors[operand])), lane);
        const values = lane === SPAN ? space.allocate(length * 8) : address;
        if (lane === SPAN)
          kernels.copyTexts(address, length, target.allocate(kernels.totalLength(address, length)), values);
        append(groups, length, valuesAt(operand), laneBytes(lane), values);
        if (operand >= requiredCount) append(groups, length, maskAt(operand), 1, nulls || space.zeroed(length));
      }
    };

    return {
      update: (groups, length, vectors) =>
        collect(without(space, { groups, length, vectors }, anyNull(space, vectors.slice(0, requiredCount)))),
      combine(into, from, length) {
        for (let chain = 0; chain < chainCount; chain++) kernels.linkChains(into, from, valuesAt(chain), length);
      },
      read(groups, length) {
        const spans = flat(SPAN, space.allocate(length * 8), length);
        const itemCount = kernels.readChains(groups, offset, laneBytes(lanes[0]), length, spans.address, 0);
        const items = (chain: number, width: number): number => {
          const out = space.allocate(itemCount * width);
          kernels.readChains(groups, chain, width, length, spans.address, out);
          return out;
        };
        return lanes.map((lane, operand): Vector => {
          const nulls = operand < requiredCount ? 0 : unlessEmpty(space, items(maskAt(operand), 1), itemCount);
          return list(spans, flat(lane, items(valuesAt(operand), laneBytes(lane)), itemCount, nulls));
        });
      },
      merge(owners, states) {
        const lists = states.map((state) => compact(space, state as ListVector));
        const { spans, items } = lists[0];
        const groups = space.allocate(items.length * 4);
        const [ofItem, fields] = [
          addressesAt(space, groups, items.length),
          addressesAt(space, spans.address, 2 * spans.length),
        ];
        let item = 0;
        for (const [row, owner] of addressesAt(space, owners, spans.length).entries())
          for (const end = item + fields[2 * row + 1]; item < end; item++) ofItem[item] = owner;
        collect({ groups, length: items.length, vectors: lists.map((each) => each.items) });
      },
    };
  };
  return {
    name: `collected ${requiredCount}`,
    bytes: chainCount * CHAIN_BYTES,
    bytesPerRow: lanes.reduce((sum, lane) => sum + laneBytes(lane) + (lane === SPAN ? TEXT_BYTES : 0), 0),
    types: types.map(listOf),
    open,
  };
}
