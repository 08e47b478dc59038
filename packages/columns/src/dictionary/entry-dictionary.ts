import type { Allocator, Workspace } from '@ordinaldb/runtime';
import { eitherNull, nullsOf } from '../vector/masks.ts';
import { concatFlat, gather } from '../vector/operations.ts';
import { coded, type Dictionary, type Flat, flat, list, type Vector } from '../vector/vector.ts';

/** Terms that lie in a vector, one for each code, in no order. */
export class EntryDictionary implements Dictionary {
  readonly entries: Flat;
  readonly size: number;
  readonly sortedSize = 1;
  readonly unique: boolean;

  /** The first entry stands for NULL, and is zeros. */
  constructor(entries: Flat, unique = false) {
    this.unique = unique;
    this.entries = entries;
    this.size = entries.length;
  }

  static ofTerms(target: Allocator, terms: Flat, unique = false): EntryDictionary {
    return new EntryDictionary(concatFlat(target, [flat(terms.lane, target.zeroed(16), 1), terms]), unique);
  }

  decode(space: Workspace, codes: Flat, mayBeNull = true): Flat {
    const { lane, address, length, nulls } = gather(space, this.entries, codes);
    return flat(lane, address, length, eitherNull(space, nulls, nullsOf(space, coded(codes, this, mayBeNull)), length));
  }

  find(): number {
    return -1;
  }
}

/** Gives a posted vector's dictionaries their class back. */
export function revive<Kind extends Vector>(vector: Kind): Kind;
export function revive(vector: Vector): Vector {
  if (vector.form === 'list') return list(vector.spans, revive(vector.items));
  return vector.form === 'coded'
    ? coded(vector.codes, new EntryDictionary((vector.dictionary as EntryDictionary).entries))
    : vector;
}
