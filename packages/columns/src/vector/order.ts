import { I32, U8, type Workspace } from '@ordinaldb/runtime';
import { between, nullsOf, sequence } from './masks.ts';
import { flatten } from './operations.ts';
import { type Flat, flat, type ScalarVector } from './vector.ts';

/** A stable order of rows, sorted by one key after another. */
export class Ordering {
  readonly #space: Workspace;
  readonly #rows: number;
  /** A mask over the order, set where a run of ties starts. */
  readonly #starts: number;
  #partitionStarts: number;
  #length: number;

  constructor(space: Workspace, length: number) {
    this.#space = space;
    this.#rows = sequence(space, 0, length).address;
    this.#starts = space.zeroed(length);
    this.#length = length;
    space.heap.u8[this.#starts] = 1;
    this.#partitionStarts = space.clone(this.#starts, length);
  }

  /** The row numbers in their present order. The next `refine` or `cut` changes them in place. */
  get rows(): Flat {
    return flat(I32, this.#rows, this.#length);
  }

  get partitionStarts(): number {
    return this.#partitionStarts;
  }

  get hasTies(): boolean {
    return this.#space.kernels.countMask(this.#starts, this.#length) < this.#length;
  }

  /** Breaks ties by a key. `read` gives its values for some rows, and is not called if nothing ties. */
  refine(read: (rows: Flat) => ScalarVector, descending = false, nullsFirst = false): void {
    if (!this.hasTies) return;
    const space = this.#space;
    let key = read(this.rows);
    const nulls = nullsOf(space, key);
    if (nulls) {
      this.#sort(flat(U8, nulls, this.#length), nullsFirst);
      key = read(this.rows);
    }
    this.#sort(
      key.form === 'coded' && areRanks(space, key.codes, key.dictionary) ? key.codes : flatten(space, key),
      descending,
    );
  }

  /** Makes a partition of each run of rows that tie so far. */
  partition(): void {
    this.#partitionStarts = this.#space.clone(this.#starts, this.#length);
  }

  /** Keeps the first `limit` rows of each partition, and with `keepTies` any that a later key could still put there. */
  cut(limit: number, keepTies: boolean): void {
    if (limit >= this.#length) return;
    this.#length = this.#space.kernels.cutPartitions(
      this.#rows,
      this.#starts,
      this.#partitionStarts,
      this.#length,
      limit,
      keepTies,
    );
  }

  #sort({ lane, address, nulls, length }: Flat, descending: boolean): void {
    const space = this.#space;
    space.scope(() => {
      const work = space.allocate(length * 36 + 8192);
      space.kernels.refineOrder(lane, address, nulls, length, descending, this.#rows, this.#starts, work);
    });
  }
}

function areRanks(space: Workspace, codes: Flat, { size, sortedSize }: { size: number; sortedSize: number }): boolean {
  return (
    sortedSize === size ||
    space.kernels.countMask(between(space, codes, BigInt(sortedSize), undefined), codes.length) === 0
  );
}
