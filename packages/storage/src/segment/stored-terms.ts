/** A segment's texts lie in parts, so that finding or reading a few does not cost a read of them all. */

import { type Flat, flat, gather, sequence, slice } from '@ordinaldb/columns';
import { I32, type Resumable, SPAN, TERMS_PER_PAGE, type Workspace } from '@ordinaldb/runtime';
import { findTerms, joinTerms, readTerm, readTerms, writeTerms } from '../dictionary/sorted-terms.ts';
import type { Chunk, ContainerReader, ContainerWriter } from '../fs/container.ts';
import { int32s } from '../keys/ranks.ts';
import type { DictionaryFooter } from './footer.ts';

const PART_TERMS = 4 * TERMS_PER_PAGE;

/** The cache slots, in order: all the terms, the later parts' first terms, and then each part. */
const WHOLE = 0;
const FIRSTS = 1;
const PARTS = 2;

export const termSlots = ({ later }: DictionaryFooter): number => (later ? PARTS + 1 + later.parts.length : 1);

/** `texts` are distinct and in order. */
export function* storeTerms(
  space: Workspace,
  file: ContainerWriter,
  texts: Flat,
): Resumable<Pick<DictionaryFooter, 'terms' | 'later'>> {
  const add = (some: Flat): Chunk => space.scope(() => file.add(space.heap, writeTerms(space, some, space)));
  if (texts.length <= PART_TERMS) return { terms: add(texts) };
  const chunks: Chunk[] = [];
  for (let first = 0; first < texts.length; first += PART_TERMS) {
    chunks.push(add(slice(texts, first, Math.min(PART_TERMS, texts.length - first))));
    yield;
  }
  const [terms, ...parts] = chunks;
  const firsts = add(gather(space, texts, sequence(space, PART_TERMS, parts.length, PART_TERMS)));
  return { terms, later: { parts, firsts } };
}

export class StoredTerms {
  /** What they take in memory. */
  readonly bytes: number;
  readonly #file: ContainerReader<unknown>;
  readonly #footer: DictionaryFooter;
  readonly #parts: readonly Chunk[];
  readonly #slots: number;
  readonly #asked = new WeakMap<Workspace, number>();

  constructor(file: ContainerReader<unknown>, footer: DictionaryFooter, slots: number) {
    this.#file = file;
    this.#footer = footer;
    this.#parts = [footer.terms, ...(footer.later?.parts ?? [])];
    this.#slots = slots;
    this.bytes = this.#parts.reduce((sum, [, , bytes]) => sum + bytes, 0);
  }

  /** The address of all of them, as sorted terms. */
  whole(space: Workspace): number {
    const { terms, later, termCount } = this.#footer;
    if (!later) return this.#cached(space, WHOLE, terms);
    const entry = space.cached(this.#slots + 4 * WHOLE, (target) => [
      joinTerms(space, this.#parts, (part) => this.#file.readChunk(part, space), termCount, this.bytes, target),
    ]);
    return space.heap.cache.field(entry, 0);
  }

  /** As `readTerms`. */
  read(space: Workspace, ordinals: Flat): Flat {
    if (!this.#areFew(space, ordinals)) return readTerms(space, this.whole(space), ordinals);
    const given = int32s(space, ordinals);
    const spans = space.allocate(8 * given.length);
    for (let row = 0; row < given.length; row++) {
      const part = Math.floor(Math.max(0, given[row] - 1) / PART_TERMS);
      readTerm(space, this.#part(space, part), given[row] - part * PART_TERMS, spans + 8 * row);
    }
    return flat(SPAN, spans, given.length);
  }

  /** As `findTerms`. */
  find(space: Workspace, texts: Flat): Flat {
    const { later } = this.#footer;
    if (!later || !this.#areFew(space, texts)) return findTerms(space, this.whole(space), texts);
    const places = int32s(space, findTerms(space, this.#cached(space, FIRSTS, later.firsts), texts));
    const ordinals = places.map((place, row) => {
      const part = place > 0 ? place : -place - 1;
      const [found] = int32s(space, findTerms(space, this.#part(space, part), slice(texts, row, 1)));
      return found + Math.sign(found) * part * PART_TERMS;
    });
    return flat(I32, space.store(ordinals), texts.length);
  }

  /** Whether to go by parts: the task has asked for fewer values than there are parts, and the whole is not in memory. */
  #areFew(space: Workspace, { length }: Flat): boolean {
    const asked = length + (this.#asked.get(space) ?? 0);
    this.#asked.set(space, asked);
    return length > 0 && asked < this.#parts.length && space.heap.u32[(this.#slots >>> 2) + WHOLE] === 0;
  }

  #part(space: Workspace, part: number): number {
    return this.#cached(space, PARTS + part, this.#parts[part]);
  }

  #cached(space: Workspace, slot: number, chunk: Chunk): number {
    const entry = space.cached(this.#slots + 4 * slot, (target) => [this.#file.readChunk(chunk, target).address]);
    return space.heap.cache.field(entry, 0);
  }
}
