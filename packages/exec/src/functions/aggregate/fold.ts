/**
 * The states of any number of ranges of rows, for any aggregate that has a fixed state. States are always combined in
 * the order of their rows, and only within a range: a sum across two partitions could overflow where neither's does.
 *
 * Ranges that only move forwards take a few steps each, by the "two stacks" of Tangwongsan et al. (2017). Others climb a
 * segment tree (Leis et al., 2015).
 */

import { sequence, type Vector } from '@ordinaldb/columns';
import type { Workspace } from '@ordinaldb/runtime';
import type { Ranges } from './arrays.ts';
import type { Accumulator, State } from './definition.ts';
import { addressesAt } from './states.ts';

const PAIRS_PER_CALL = 2048;

/** Puts each leaf, which is a row or a state, into the group whose address `groups` has for it. */
export type Fill = (accumulator: Accumulator, groups: number) => void;

/** Each result is of its range in every one of `parts`, which come in the order of their rows. */
export function foldRanges(
  space: Workspace,
  state: State,
  leafCount: number,
  fill: Fill,
  parts: readonly Ranges[],
): readonly Vector[] {
  const { bytes } = state;
  const count = parts[0].starts.length;
  const accumulator = state.open(space, space, 0);
  const results = space.zeroed(count * bytes);
  if (parts.length === 1 && tile(parts[0], leafCount)) {
    const groups = space.allocate(leafCount * 4);
    space.kernels.numberRanges(parts[0].ends.byteOffset, count, results, bytes, groups);
    fill(accumulator, groups);
  } else {
    const leaves = space.zeroed(leafCount * bytes);
    fill(accumulator, sequence(space, leaves, leafCount, bytes).address);
    for (const ranges of parts) {
      space.scope(() => {
        const steps = new Steps(space, accumulator);
        (moveForwards(ranges) ? slide : climb)(space, steps, { bytes, leaves, leafCount, results }, ranges);
        steps.flush();
      });
    }
  }
  return accumulator.read(sequence(space, results, count, bytes).address, count);
}

function tile({ starts, ends }: Ranges, leafCount: number): boolean {
  for (let range = 1; range < starts.length; range++) if (starts[range] !== ends[range - 1]) return false;
  return starts[0] === 0 && ends[ends.length - 1] === leafCount;
}

/** Empty ranges may lie anywhere. */
export function moveForwards({ starts, ends }: Ranges): boolean {
  for (let range = 0, start = 0, end = 0; range < starts.length; range++) {
    if (starts[range] === ends[range]) continue;
    if (starts[range] < start || ends[range] < end) return false;
    start = starts[range];
    end = ends[range];
  }
  return true;
}

/** Pairs of states that wait to be combined. */
class Steps {
  readonly #accumulator: Accumulator;
  readonly #into: Uint32Array;
  readonly #from: Uint32Array;
  #count = 0;

  constructor(space: Workspace, accumulator: Accumulator) {
    this.#accumulator = accumulator;
    this.#into = addressesAt(space, space.allocate(PAIRS_PER_CALL * 4), PAIRS_PER_CALL);
    this.#from = addressesAt(space, space.allocate(PAIRS_PER_CALL * 4), PAIRS_PER_CALL);
  }

  add(into: number, from: number): void {
    this.#into[this.#count] = into;
    this.#from[this.#count] = from;
    if (++this.#count === PAIRS_PER_CALL) this.flush();
  }

  flush(): void {
    this.#accumulator.combine(this.#into.byteOffset, this.#from.byteOffset, this.#count);
    this.#count = 0;
  }
}

/** The addresses of two arrays of states. */
interface Layout {
  readonly bytes: number;
  readonly leaves: number;
  readonly leafCount: number;
  readonly results: number;
}

/** A range is the suffix that runs from its start to a pivot, and one running state for the rest. */
function slide(space: Workspace, steps: Steps, layout: Layout, { starts, ends }: Ranges): void {
  const { bytes, leaves, leafCount, results } = layout;
  const suffixes = space.zeroed(leafCount * bytes);
  let running: number = space.zeroed((starts.length + 1) * bytes);
  for (let range = 0, pivot = 0, next = 0; range < starts.length; range++) {
    const start = starts[range];
    const end = ends[range];
    if (start === end) continue;
    if (start > pivot) {
      pivot = next = Math.max(next, start);
      running += bytes;
      for (let leaf = pivot - 1; leaf >= start; leaf--) {
        steps.add(suffixes + leaf * bytes, leaves + leaf * bytes);
        if (leaf + 1 < pivot) steps.add(suffixes + leaf * bytes, suffixes + (leaf + 1) * bytes);
      }
    }
    for (; next < end; next++) steps.add(running, leaves + next * bytes);
    if (start < pivot) steps.add(results + range * bytes, suffixes + start * bytes);
    steps.add(results + range * bytes, running);
  }
}

/** A node has the 2 ** level leaves from a multiple of that on. It is made at first need, at the place of its middle. */
function climb(space: Workspace, steps: Steps, layout: Layout, { starts, ends }: Ranges): void {
  const { bytes, leaves, leafCount, results } = layout;
  const nodes = space.zeroed(leafCount * bytes);
  const isMade = space.heap.bytes(space.zeroed(leafCount), leafCount);
  const nodeAt = (first: number, level: number): number => {
    if (level === 0) return leaves + first * bytes;
    const middle = first + (1 << (level - 1));
    if (!isMade[middle]) {
      isMade[middle] = 1;
      steps.add(nodes + middle * bytes, nodeAt(first, level - 1));
      steps.add(nodes + middle * bytes, nodeAt(middle, level - 1));
    }
    return nodes + middle * bytes;
  };
  for (let range = 0; range < starts.length; range++) {
    for (let first = starts[range], level = 0; first < ends[range]; first += 1 << level) {
      level = 31 - Math.clz32(first === 0 ? ends[range] : Math.min(first & -first, ends[range] - first));
      steps.add(results + range * bytes, nodeAt(first, level));
    }
  }
}
