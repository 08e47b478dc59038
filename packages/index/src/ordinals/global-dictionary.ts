import {
  between,
  coded,
  type Dictionary,
  type Flat,
  flat,
  gather,
  nullsOf,
  type Scalar,
  scatter,
  select,
  withNulls,
} from '@ordinaldb/columns';
import { SPAN, type Workspace } from '@ordinaldb/runtime';
import { findTerms, findText, readTerms } from '@ordinaldb/storage';
import type { OrdinalMap } from './ordinal-map.ts';

/** A shard's global ordinals as a query pins them, in plain data: a base, a length of its tail, and segments' maps. */
export interface OrdinalView {
  /** The address of the sorted terms with ids from 1. */
  readonly base: number;
  readonly baseCount: number;
  /** The address of the spans of the terms that came later; the one at index 1 has the id `baseCount + 1`. */
  readonly tail: number;
  readonly tailCount: number;
  /** By segment id. */
  readonly maps: ReadonlyMap<number, OrdinalMap>;
}

export class GlobalDictionary implements Dictionary {
  readonly size: number;
  readonly sortedSize: number;
  readonly unique = true;
  readonly #view: OrdinalView;

  constructor(view: OrdinalView) {
    this.sortedSize = view.baseCount + 1;
    this.size = this.sortedSize + view.tailCount;
    this.#view = view;
  }

  decode(space: Workspace, ids: Flat): Flat {
    const { base, baseCount, tail, tailCount } = this.#view;
    const inTail = tailCount > 0 ? between(space, ids, BigInt(this.sortedSize), undefined) : 0;
    const terms = readTerms(space, base, withNulls(space, ids, inTail));
    if (inTail) {
      const rows = select(space, inTail, ids.length);
      // Addresses wrap at 32 bits, so the spans can be indexed by id from before their start.
      const spansById = flat(SPAN, (tail - 8 * baseCount) >>> 0, this.size);
      scatter(space, gather(space, spansById, gather(space, ids, rows)), rows, terms);
    }
    return flat(SPAN, terms.address, ids.length, nullsOf(space, coded(ids, this)));
  }

  find(space: Workspace, value: Scalar): number {
    return space.scope(() => findText(space, value as string, (texts) => findTerms(space, this.#view.base, texts)));
  }
}
