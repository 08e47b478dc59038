import {
  coded,
  type Dictionary,
  EntryDictionary,
  isBytes,
  retain,
  type ScalarVector,
  sequence,
} from '@ordinaldb/columns';
import type { Allocator, Workspace } from '@ordinaldb/runtime';
import type { KeyLayout } from './keys.ts';

/** A dictionary is copied once a batch has this many rows for each of its terms. */
const ROWS_PER_TERM = 16;

/**
 * A text key with few terms, beside a key with many, would be copied for each of very many groups. So its dictionary is
 * copied instead: the groups share those texts, which then stay in the processor's cache.
 */
export class LastingTerms {
  readonly #space: Workspace;
  readonly #target: Allocator;
  readonly #layout: KeyLayout;
  readonly #copies: { of: Dictionary; copy: Dictionary }[] = [];

  constructor(space: Workspace, target: Allocator, layout: KeyLayout) {
    this.#space = space;
    this.#target = target;
    this.#layout = layout;
  }

  /** The same keys with all their texts in `target`, if that pays. */
  of(keys: readonly ScalarVector[]): ScalarVector[] | undefined {
    const lasting: ScalarVector[] = [];
    for (const [index, key] of keys.entries()) {
      const { domain, type } = this.#layout.parts[index];
      if (type.kind === 'list') return undefined;
      const same = domain.kind === 'open' && isBytes(type) ? this.#copied(key, index) : key;
      if (!same) return undefined;
      lasting.push(same);
    }
    return lasting;
  }

  #copied(key: ScalarVector, index: number): ScalarVector | undefined {
    if (key.form !== 'coded') return undefined;
    const { dictionary, codes, length } = key;
    if (this.#copies[index]?.of !== dictionary) {
      if (dictionary.size * ROWS_PER_TERM > length) return undefined;
      const terms = dictionary.decode(this.#space, sequence(this.#space, 0, dictionary.size));
      const entries = retain(this.#space, terms, this.#target);
      this.#copies[index] = { of: dictionary, copy: new EntryDictionary(entries, dictionary.unique) };
    }
    return coded(codes, this.#copies[index].copy);
  }
}
