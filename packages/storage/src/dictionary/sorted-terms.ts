/**
 * Distinct texts in UTF-8 order, front-coded, the same on disk and in memory. They are known by their address.
 *
 *   terms := termCount:u32 longest:u32 pageOffsets:u32[ceil(termCount / 1024)] page*
 *
 * Reading a term costs at most 16 entries, and finding one a binary search over every 16th.
 */

import { type Flat, flat, slice, widen } from '@ordinaldb/columns';
import {
  type Allocation,
  type Allocator,
  type Heap,
  I32,
  type Resumable,
  SPAN,
  TERMS_PER_PAGE,
  type Workspace,
} from '@ordinaldb/runtime';

export interface Bytes {
  readonly address: number;
  readonly length: number;
}

const CURSOR_BYTES = 320;
const TEXT_CHUNK_BYTES = 128 * 1024;

export const termCountOf = (heap: Heap, terms: number): number => heap.u32[terms >>> 2];
const longestOf = (heap: Heap, terms: number): number => heap.u32[(terms >>> 2) + 1];

function openCursor(space: Workspace, terms: number, ids = 0): number {
  const cursor = space.allocate(CURSOR_BYTES + longestOf(space.heap, terms));
  space.kernels.openCursor(cursor, terms, ids);
  return cursor;
}

/** Collects pages of terms, which come in order and, but for the last, full. */
class TermWriter {
  readonly #space: Workspace;
  readonly #pages: (Bytes & { address: Allocation })[] = [];
  #termCount = 0;
  #longest = 0;

  constructor(space: Workspace) {
    this.#space = space;
  }

  addPage({ address, length: count }: Flat): void {
    const space = this.#space;
    space.scope(() => {
      const page = space.allocate(space.kernels.totalLength(address, count) + 11 * count + 260);
      const length = space.kernels.writeTermPage(address, count, space.allocate(320), page);
      this.#pages.push({ address: space.arena.clone(page, length), length });
    });
    this.#termCount += count;
    this.#longest = Math.max(this.#longest, space.kernels.longestSpan(address, count));
  }

  finish(target: Allocator): Bytes {
    const { heap, arena } = this.#space;
    let offset = 8 + 4 * this.#pages.length;
    const address = target.allocate(this.#pages.reduce((sum, page) => sum + page.length, offset));
    heap.u32.set([this.#termCount, this.#longest], address >>> 2);
    for (const [index, page] of this.#pages.entries()) {
      heap.u32[(address >>> 2) + 2 + index] = offset;
      heap.copy(address + offset, page.address, page.length);
      arena.free(page.address);
      offset += page.length;
    }
    return { address, length: offset };
  }
}

/** `texts` are distinct and in order. */
export function writeTerms(space: Workspace, texts: Flat, target: Allocator): Bytes {
  const writer = new TermWriter(space);
  for (let first = 0; first < texts.length; first += TERMS_PER_PAGE) {
    writer.addPage(slice(texts, first, Math.min(TERMS_PER_PAGE, texts.length - first)));
  }
  return writer.finish(target);
}

/**
 * Joins sorted terms that follow one another, and fill their pages but for the last. Each is read in a scope of its own.
 * `termCount` and `bytes` are their totals.
 */
export function joinTerms<Part>(
  space: Workspace,
  parts: readonly Part[],
  read: (part: Part) => Bytes,
  termCount: number,
  bytes: number,
  target: Allocator,
): number {
  const { heap } = space;
  const joined = target.allocate(bytes);
  let [pageCount, longest, offset] = [0, 0, 8 + 4 * Math.ceil(termCount / TERMS_PER_PAGE)];
  for (const part of parts) {
    space.scope(() => {
      const { address, length } = read(part);
      const starts = new Uint32Array(heap.buffer, address + 8, Math.ceil(termCountOf(heap, address) / TERMS_PER_PAGE));
      for (const start of starts) heap.u32[(joined >>> 2) + 2 + pageCount++] = offset + start - starts[0];
      heap.copy(joined + offset, address + starts[0], length - starts[0]);
      offset += length - starts[0];
      longest = Math.max(longest, longestOf(heap, address));
    });
  }
  heap.u32.set([termCount, longest], joined >>> 2);
  return joined;
}

/** The terms at some ordinals; ordinal 0 gives an empty text. */
export function readTerms(space: Workspace, terms: number, ordinals: Flat): Flat {
  const { address, length } = widen(space, ordinals, I32);
  const cursor = openCursor(space, terms);
  const longest = longestOf(space.heap, terms);
  const spans = space.allocate(length * 8);
  for (let done = 0; done < length; ) {
    const room = Math.min((length - done) * longest, TEXT_CHUNK_BYTES + longest);
    done += space.kernels.readTerms(
      cursor,
      address + done * 4,
      length - done,
      space.allocate(room),
      room,
      spans + done * 8,
    );
  }
  return flat(SPAN, spans, length);
}

/** Writes the span of one term to `out`. */
export function readTerm(space: Workspace, terms: number, ordinal: number, out: number): void {
  const longest = longestOf(space.heap, terms);
  space.heap.u32[out >>> 2] = ordinal;
  space.kernels.readTerms(openCursor(space, terms), out, 1, space.allocate(longest), longest, out);
}

/** For each of some texts in order: its ordinal or, if it is absent, minus that of the first greater term. */
export function findTerms(space: Workspace, terms: number, texts: Flat): Flat {
  const ordinals = space.allocate(texts.length * 4);
  space.kernels.findTerms(openCursor(space, terms), openCursor(space, terms), texts.address, texts.length, ordinals);
  return flat(I32, ordinals, texts.length);
}

/** The union of several dictionaries, and for each of them the union's ordinal of each of its own. */
export function* mergeTerms(
  space: Workspace,
  inputs: readonly number[],
  target: Allocator,
): Resumable<{ terms: Bytes; ids: Flat[] }> {
  const { heap, kernels } = space;
  const ids = inputs.map((terms) =>
    flat(I32, space.zeroed((termCountOf(heap, terms) + 1) * 4), termCountOf(heap, terms) + 1),
  );
  const cursors = inputs.flatMap((terms, index) =>
    ids[index].length > 1 ? openCursor(space, terms, ids[index].address) : [],
  );
  const merge = space.store(Uint32Array.from([cursors.length, 0, ...cursors]));
  const hasTerms = (): boolean => heap.u32[merge >>> 2] > 0;
  const room = inputs.reduce((longest, terms) => Math.max(longest, longestOf(heap, terms)), TEXT_CHUNK_BYTES);
  const spans = space.allocate(TERMS_PER_PAGE * 8);
  const writer = new TermWriter(space);
  kernels.startMerge(merge);
  while (hasTerms()) {
    space.scope(() => {
      let count = 0;
      while (count < TERMS_PER_PAGE && hasTerms()) {
        count += kernels.mergeTerms(merge, TERMS_PER_PAGE - count, space.allocate(room), room, spans + count * 8);
      }
      writer.addPage(flat(SPAN, spans, count));
    });
    yield;
  }
  return { terms: writer.finish(target), ids };
}
