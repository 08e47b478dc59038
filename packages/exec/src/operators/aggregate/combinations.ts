/** Keys that have few codes between them are counted by those codes, so that each distinct key is looked up once. */

import { between, type Coded, coded, type Flat, flat, gather, type ScalarVector, select } from '@ordinaldb/columns';
import { I32, type Workspace } from '@ordinaldb/runtime';

/** It pays when each combination of codes has this many rows on average. */
const ROWS_PER_COMBINATION = 16;

export interface Combinations {
  /** Each row's combination, as a number below `size`. */
  readonly codes: Flat;
  readonly size: number;
  /** The combinations that occur, with their counts of rows and their keys. */
  readonly present: Flat;
  readonly counts: Flat;
  readonly keys: readonly Coded[];
}

export function haveFewCodes(keys: readonly ScalarVector[], length: number): keys is readonly Coded[] {
  const size = keys.reduce((product, key) => product * (key.form === 'coded' ? key.dictionary.size : length), 1);
  return keys.length > 0 && size * ROWS_PER_COMBINATION <= length;
}

export function combinationsOf(space: Workspace, keys: readonly Coded[], length: number): Combinations {
  const { kernels } = space;
  const strides = [1];
  for (const [index, { dictionary }] of keys.entries()) strides.push(strides[index] * dictionary.size);
  const size = strides[keys.length];
  let [{ codes }] = keys;
  if (keys.length > 1) {
    codes = flat(I32, space.zeroed(length * 4), length);
    for (const [index, { codes: own }] of keys.entries())
      kernels.addressPart(own.lane, own.address, 0, length, 0, strides[index], 0, codes.address);
  }

  const counts = flat(I32, space.zeroed(size * 4), size);
  kernels.countCodes(codes.lane, codes.address, length, counts.address);
  const present = select(space, between(space, counts, 1n, undefined), size);
  const numbers = new Int32Array(space.heap.buffer, present.address, present.length);
  const keyOf = ({ dictionary }: Coded, index: number): Coded => {
    if (keys.length === 1) return coded(present, dictionary);
    const own = numbers.map((number) => Math.floor(number / strides[index]) % dictionary.size);
    return coded(flat(I32, space.store(own), own.length), dictionary);
  };
  return { codes, size, present, counts: gather(space, counts, present), keys: keys.map(keyOf) };
}
