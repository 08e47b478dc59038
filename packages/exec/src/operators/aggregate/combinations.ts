/** Keys that have few codes between them are counted by those codes, so that each distinct key is looked up once. */

import {
  between,
  type Coded,
  coded,
  type Dictionary,
  type Flat,
  flat,
  gather,
  type ScalarVector,
  scatter,
  select,
  widen,
} from '@ordinaldb/columns';
import { type Allocator, I32, I64, Lease, U16, type Workspace } from '@ordinaldb/runtime';
import type { CodedRows } from '../../functions/aggregate/definition.ts';

/** It pays when each combination of codes has this many rows on average. */
const ROWS_PER_COMBINATION = 16;
/** Remembering them pays unless there are many more than a batch has rows. */
const COMBINATIONS_PER_ROW = 8;

/** The sum of so many integers of 16 bits fits 32. */
const MOST_PACKED_ROWS = 2 ** 16;

export function haveFewCodes(keys: readonly ScalarVector[], length: number): keys is readonly Coded[] {
  const size = keys.reduce((product, key) => product * (key.form === 'coded' ? key.dictionary.size : length), 1);
  return keys.length > 0 && size * ROWS_PER_COMBINATION <= length;
}

/** The rows of a batch by their combinations of codes. What it gives is for the combinations that occur, in their order. */
export class Combinations implements CodedRows {
  readonly #space: Workspace;
  readonly #keys: readonly Coded[];
  /** Each row's combination, as a number below `#size`. */
  readonly #codes: Flat;
  readonly #size: number;
  #counted: { present: Flat; counts: Flat } | undefined;

  constructor(space: Workspace, keys: readonly Coded[]) {
    this.#space = space;
    this.#keys = keys;
    this.#codes = combinedCodes(space, keys);
    this.#size = sizeOf(keys);
  }

  keys(): Coded[] {
    return keysOf(this.#space, this.#keys, this.#count().present);
  }

  counts(): Flat {
    return this.#count().counts;
  }

  /** The first sum of small values counts the rows too, in the upper halves of its words. */
  sums({ lane, address, length }: Flat): Flat | undefined {
    const [space, size, codes] = [this.#space, this.#size, this.#codes];
    const alsoCounts = !this.#counted && lane <= U16 && length <= MOST_PACKED_ROWS;
    const words = flat(I64, space.zeroed(size * 8), size);
    if (
      !space.kernels.sumByCode(
        codes.lane,
        codes.address,
        lane,
        address,
        length,
        alsoCounts ? 1n << 32n : 0n,
        words.address,
      )
    )
      return undefined;
    const half = (shift: number): Flat => {
      const out = space.allocate(size * 8);
      space.kernels.unpackPart(words.address, size, 0n, shift, 32, out, space.allocate(size));
      return flat(I64, out, size);
    };
    return gather(space, alsoCounts ? half(0) : words, this.#count(alsoCounts ? half(32) : undefined).present);
  }

  scratch(bytes: number): { ofRows: number; ofGroups: Flat } {
    const space = this.#space;
    const array = space.zeroed(this.#size * bytes);
    const addresses = ({ lane, address, length }: Flat): Flat => {
      const out = space.allocate(length * 4);
      space.kernels.addressPart(lane, address, 0, length, 0, bytes, array, out);
      return flat(I32, out, length);
    };
    return { ofRows: addresses(this.#codes).address, ofGroups: addresses(this.#count().present) };
  }

  /** Gives each row the I32 of its combination. */
  spread(address: number): number {
    const { present } = this.#count();
    const byCode = flat(I32, this.#space.allocate(this.#size * 4), this.#size);
    scatter(this.#space, flat(I32, address, present.length), present, byCode);
    return gather(this.#space, byCode, this.#codes).address;
  }

  #count(known?: Flat): { present: Flat; counts: Flat } {
    if (this.#counted) return this.#counted;
    const [space, size, codes] = [this.#space, this.#size, this.#codes];
    const all = known ?? flat(I32, space.zeroed(size * 4), size);
    if (!known) space.kernels.countCodes(codes.lane, codes.address, codes.length, all.address);
    const present = select(space, between(space, all, 1n, undefined), size);
    this.#counted = { present, counts: gather(space, all, present) };
    return this.#counted;
  }
}

/**
 * The id in a hash table of each combination of codes that has been met, for as long as the dictionaries stay the same.
 * A file's texts have a dictionary for each row group but no ordinals, so without this every row's would be hashed.
 */
export class KnownCombinations {
  readonly #space: Workspace;
  readonly #memory: Lease;
  #dictionaries: readonly Dictionary[] = [];
  #ids = flat(I32, 0, 0);
  #seen = 0;

  constructor(space: Workspace, target: Allocator) {
    this.#space = space;
    this.#memory = new Lease(target);
  }

  /** For when the table has been emptied. */
  forget(): void {
    this.#dictionaries = [];
  }

  /** `insert` is given the keys that are new. */
  idsOf(
    keys: readonly ScalarVector[],
    length: number,
    insert: (keys: readonly ScalarVector[], length: number) => number,
  ): number {
    const pays = keys.every((key) => key.form === 'coded') && sizeOf(keys) <= length * COMBINATIONS_PER_ROW;
    return pays ? this.#lookUp(keys, insert) : insert(keys, length);
  }

  #lookUp(keys: readonly Coded[], insert: (keys: readonly ScalarVector[], length: number) => number): number {
    const space = this.#space;
    if (keys.some(({ dictionary }, index) => dictionary !== this.#dictionaries[index])) {
      const size = sizeOf(keys);
      this.#memory.clear();
      this.#dictionaries = keys.map(({ dictionary }) => dictionary);
      this.#ids = flat(I32, this.#memory.allocate(4 * size), size);
      this.#seen = this.#memory.zeroed(size);
    }
    const codes = widen(space, combinedCodes(space, keys), I32);
    const unseen = space.allocate(4 * codes.length + 4);
    const fresh = flat(I32, unseen, space.kernels.markUnseen(codes.address, codes.length, this.#seen, unseen));
    if (fresh.length > 0)
      scatter(space, flat(I32, insert(keysOf(space, keys, fresh), fresh.length), fresh.length), fresh, this.#ids);
    return gather(space, this.#ids, codes).address;
  }
}

const sizeOf = (keys: readonly Coded[]): number =>
  keys.reduce((product, { dictionary }) => product * dictionary.size, 1);

/** A combination's code is a number whose digits are its keys' codes. */
function combinedCodes(space: Workspace, keys: readonly Coded[]): Flat {
  if (keys.length === 1) return keys[0].codes;
  const { length } = keys[0];
  const codes = flat(I32, space.zeroed(length * 4), length);
  for (const [index, { codes: own }] of keys.entries())
    space.kernels.addressPart(own.lane, own.address, 0, length, 0, sizeOf(keys.slice(0, index)), 0, codes.address);
  return codes;
}

function keysOf(space: Workspace, keys: readonly Coded[], combinations: Flat): Coded[] {
  const numbers = new Int32Array(space.heap.buffer, combinations.address, combinations.length);
  return keys.map(({ dictionary }, index) => {
    if (keys.length === 1) return coded(combinations, dictionary);
    const stride = sizeOf(keys.slice(0, index));
    const own = numbers.map((number) => Math.floor(number / stride) % dictionary.size);
    return coded(flat(I32, space.store(own), own.length), dictionary);
  });
}
