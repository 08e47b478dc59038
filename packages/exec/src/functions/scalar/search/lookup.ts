import { type Flat, flat, type ListVector, list, widen } from '@ordinaldb/columns';
import { F64, I32, SPAN, type Workspace } from '@ordinaldb/runtime';

/** Some rows of one segment, ascending, with a 32-bit float for each. `rows` and `values` are addresses. */
export interface LookupRun {
  /** The position of the segment's first row. Runs are in this order. */
  readonly start: number;
  readonly count: number;
  readonly rows: number;
  readonly values: number;
  /** Of nested objects: the address of their numbers. A row then comes once for each. */
  readonly objects?: number;
}

/** Positions mostly rise, so each search gallops on from the last. */
export function lookUp(space: Workspace, runs: readonly LookupRun[], input: Flat): Flat {
  const { length } = input;
  const { buffer } = space.heap;
  const found = flat(F64, space.zeroed(length * 8), length, space.allocate(length));
  const positions = new Int32Array(buffer, widen(space, input, I32).address, length);
  const results = new Float64Array(buffer, found.address, length);
  const nulls = new Uint8Array(buffer, found.nulls, length).fill(1);

  for (let index = 0; index < length; ) {
    const which = runs.findLastIndex(({ start }) => start <= positions[index]);
    const { start, count, rows, values } = runs[which] ?? { start: 0, count: 0, rows: 0, values: 0 };
    const end = runs[which + 1]?.start ?? Number.POSITIVE_INFINITY;
    const keys = new Int32Array(buffer, rows, count);
    const floats = new Float32Array(buffer, values, count);
    for (let at = 0, last = start; index < length && positions[index] >= last && positions[index] < end; index++) {
      last = positions[index];
      at = gallop(keys, at, last - start);
      if (at === count || keys[at] !== last - start) continue;
      results[index] = floats[at];
      nulls[index] = 0;
    }
  }
  return found;
}

/** For each position, a list that has each of its objects' values at the object's number. NULL where there is none. */
export function lookUpObjects(space: Workspace, runs: readonly LookupRun[], input: Flat): ListVector {
  const { length } = input;
  const { buffer, u32 } = space.heap;
  const positions = new Int32Array(buffer, widen(space, input, I32).address, length);
  const views = runs.map(({ start, count, rows, values, objects }) => ({
    start,
    keys: new Int32Array(buffer, rows, count),
    floats: new Float32Array(buffer, values, count),
    numbers: new Int32Array(buffer, objects, count),
  }));
  const spans = flat(SPAN, space.zeroed(length * 8), length, space.allocate(length));
  const [items, nulls]: number[][] = [[], []];
  for (const [index, position] of positions.entries()) {
    const first = items.length;
    const view = views.findLast(({ start }) => start <= position);
    const row = position - (view?.start ?? 0);
    for (let at = view ? gallop(view.keys, 0, row) : 0; view?.keys[at] === row; at++) {
      while (items.length <= first + view.numbers[at]) {
        nulls.push(Number(items.length < first + view.numbers[at]));
        items.push(view.floats[at]);
      }
    }
    u32[(spans.address >>> 2) + 2 * index] = first;
    u32[(spans.address >>> 2) + 2 * index + 1] = items.length - first;
    space.heap.u8[spans.nulls + index] = Number(items.length === first);
  }
  return list(
    spans,
    flat(F64, space.store(Float64Array.from(items)), items.length, space.store(Uint8Array.from(nulls))),
  );
}

/** The first index from `from` on whose key is at least `wanted`. */
function gallop(keys: Int32Array, from: number, wanted: number): number {
  let low = from;
  let high = from;
  for (let step = 1; high < keys.length && keys[high] < wanted; step *= 2) {
    low = high + 1;
    high += step;
  }
  for (high = Math.min(high, keys.length); low < high; ) {
    const middle = (low + high) >>> 1;
    if (keys[middle] < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}
