import { type Coded, coded, EntryDictionary, type Flat, flat, sequence } from '@ordinaldb/columns';
import { I32, I64, type Workspace } from '@ordinaldb/runtime';
import { boundsOf } from '@ordinaldb/storage';

/** Some 45 years of days. */
const MOST_VALUES = 2 ** 14;
const FEW_ROWS = 1024;
const MOST_SIZE = 2 ** 30;

/**
 * Lets a column of integers or dates that lie close together pass for a dictionary column, whose terms are every value
 * in their range. The range at least doubles when it has to grow, so batches mostly share one dictionary.
 */
export class RangeCodes {
  readonly #space: Workspace;
  #dictionary: EntryDictionary | undefined;
  #least = 0;
  #isTooWide = false;

  constructor(space: Workspace) {
    this.#space = space;
  }

  encode(values: Flat): Coded | undefined {
    const space = this.#space;
    const { lane, address, length, nulls } = values;
    if (this.#isTooWide || lane > I64 || length < FEW_ROWS) return undefined;
    if (nulls && space.kernels.countMask(nulls, length) === length) return undefined;
    const [least, greatest] = boundsOf(space, values).map(Number);
    const dictionary = this.#covering(least, greatest);
    this.#isTooWide = !dictionary;
    if (!dictionary) return undefined;
    const codes = space.zeroed(length * 4);
    space.kernels.addressPart(lane, address, nulls, length, this.#least - 1, 1, 0, codes);
    return coded(flat(I32, codes, length), dictionary, nulls !== 0);
  }

  #covering(least: number, greatest: number): EntryDictionary | undefined {
    const count = this.#dictionary ? this.#dictionary.size - 1 : 0;
    const [first, last] = [this.#least, this.#least + count - 1];
    if (least >= first && greatest <= last) return this.#dictionary;
    const from = count === 0 ? least : least < first ? Math.min(least, first - count) : first;
    const to = count === 0 ? greatest : greatest > last ? Math.max(greatest, last + count) : last;
    if (to - from >= MOST_VALUES || from < -MOST_SIZE || to > MOST_SIZE) return undefined;
    this.#least = from;
    this.#dictionary = EntryDictionary.ofTerms(this.#space.arena, sequence(this.#space, from, to - from + 1), true);
    return this.#dictionary;
  }
}
