/**
 * Aggregates any number of ranges of rows with a segment tree (Leis et al., "Efficient Processing of Window Functions
 * in Analytical SQL Queries", 2015). Here all ranges climb the tree together, a level at a time, so that the work is
 * done on vectors and only one level exists at once. It costs a step for each range and level that the range spans.
 *
 *   rows [1, 6)    =>    row 1 and row 5 at the leaves, then nodes [1, 2) one level up, and that node
 */

import { type Flat, isBytes, sequence, type Vector } from '@ordinaldb/columns';
import { I32, type Workspace } from '@ordinaldb/runtime';
import type { AggregateCall } from '../../plan/plan.ts';
import { accumulator, resultsOf, stateBytes } from '../aggregate/accumulators.ts';
import { asVector, doubles, integers, type Ranges } from './arrays.ts';

/** Arrays of states that can be combined in any order. */
export interface Combiner<States> {
  empty(count: number): States;
  /** Adds the state `sources[i]` of `from` to the state `targets[i]` of `into`. */
  add(into: States, targets: Int32Array, from: States, sources: Int32Array): void;
}

export function foldRanges<States>(
  space: Workspace,
  combiner: Combiner<States>,
  leaves: States,
  leafCount: number,
  ranges: Ranges,
): States {
  const count = ranges.starts.length;
  const results = combiner.empty(count);
  const [lows, highs] = [integers(space, count), integers(space, count)];
  const [targets, sources] = [0, 1].map(() => integers(space, Math.max(2 * count, leafCount)));
  const opened = integers(space, leafCount + 1);
  lows.set(ranges.starts);
  highs.set(ranges.ends);
  for (let level = leaves, width = leafCount; width > 0; width >>= 1) {
    let taken = 0;
    for (let range = 0; range < count; range++) {
      if (lows[range] >= highs[range]) continue;
      if (lows[range] & 1) {
        targets[taken] = range;
        sources[taken++] = lows[range]++;
      }
      if (highs[range] & 1) {
        targets[taken] = range;
        sources[taken++] = --highs[range];
      }
      lows[range] >>= 1;
      highs[range] >>= 1;
      opened[lows[range]]++;
      opened[highs[range]]--;
    }
    combiner.add(results, targets.subarray(0, taken), level, sources.subarray(0, taken));

    // Only nodes within some range are made: a sum across two partitions could overflow where neither's does.
    let children = 0;
    for (let parent = 0, open = 0; parent <= width >> 1; parent++) {
      open += opened[parent];
      opened[parent] = 0;
      for (let child = 0; open > 0 && child < 2; child++) {
        targets[children] = parent;
        sources[children++] = 2 * parent + child;
      }
    }
    if (children === 0) break;
    const parents = combiner.empty(width >> 1);
    combiner.add(parents, targets.subarray(0, children), level, sources.subarray(0, children));
    level = parents;
  }
  return results;
}

/** `total`, `min` or `max` of each range, by the accumulators of groups. */
export function accumulateRanges(
  space: Workspace,
  call: Pick<AggregateCall, 'name' | 'column'>,
  values: Vector,
  ranges: Ranges,
): Vector {
  const bytes = stateBytes(call);
  const state = accumulator(space, space, call, 0);
  const addresses = (states: number, { address, length }: Flat): number => {
    const out = space.allocate(length * 4);
    space.kernels.addressPart(I32, address, 0, length, 0, bytes, states, out);
    return out;
  };
  const combiner: Combiner<number> = {
    empty: (count) => space.zeroed(count * bytes),
    add(into, targets, from, sources) {
      const merge = (): void =>
        state.merge(addresses(into, asVector(targets)), state.read(addresses(from, asVector(sources)), sources.length));
      // An extreme text is copied, and has to outlast the call.
      if (isBytes(call.column.type) || call.column.type.kind === 'list') merge();
      else space.scope(merge);
    },
  };
  const all = (states: number, count: number): number => sequence(space, states, count, bytes).address;
  const leaves = combiner.empty(values.length);
  state.add(all(leaves, values.length), values.length, values);
  const count = ranges.starts.length;
  return resultsOf(
    space,
    call,
    state.read(all(foldRanges(space, combiner, leaves, values.length, ranges), count), count),
  );
}

/** States of `width` doubles. `add` is given the index of the first of each, and an empty state is all `initial`. */
export function doubleStates(
  space: Workspace,
  width: number,
  initial: number,
  add: (into: Float64Array, target: number, from: Float64Array, source: number) => void,
): Combiner<Float64Array> {
  return {
    empty: (count) => doubles(space, count * width).fill(initial),
    add(into, targets, from, sources) {
      for (let index = 0; index < targets.length; index++)
        add(into, targets[index] * width, from, sources[index] * width);
    },
  };
}
