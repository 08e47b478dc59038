/**
 * Postings are the inverse of a column's ordinals: for each term, the rows that have it, and how often. They are made
 * from the ordinals whenever a segment is, so a merge has nothing else to know.
 *
 *   page    := values(terms in the page) list*          the values are the lists' lengths in bytes
 *   list    := posting*
 *   posting := (2 * gap + isOnce):varint [frequency:varint]
 *
 * A gap counts from the row before, or from 0. Rows 3, 3 and 10 are stored as 06 02 0f.
 */

import { type Flat, flat, slice, VARCHAR, valuesOf, widen } from '@ordinaldb/columns';
import { I32, type Resumable, type Workspace } from '@ordinaldb/runtime';
import type { BuiltDictionary } from '../dictionary/build.ts';
import { ByteReader, ByteWriter } from '../encoding/bytes.ts';
import { readValues, writeValues } from '../encoding/values.ts';
import type { Chunk, ContainerReader, ContainerWriter } from '../fs/container.ts';
import { cachedVectors } from './cached-vectors.ts';

/**
 * A row of a token column lists its tokens by position, with NULL for a position that has none. Two terms are marks
 * rather than tokens: a gap of 100 positions, between the values of an array, and "the next token shares a position".
 */
export const GAP_MARK = '';
export const STACK_MARK = '\0';
export const GAP_POSITIONS = 100;

const PAGE_BYTES = 32 * 1024;
const STEP_ROWS = 16_384;

export interface PostingsFooter {
  /** Each page's first ordinal, and its chunk. */
  readonly pages: readonly (readonly [ordinal: number, chunk: Chunk])[];
  readonly lengths?: LengthsFooter;
}

/** Of a token column: for each row, how many of its positions have a token; the rows with any; and their sum. */
export interface LengthsFooter {
  readonly chunk: Chunk;
  readonly rowCount: number;
  readonly total: number;
}

export const postingSlots = (footer: PostingsFooter | undefined): number => (footer ? 1 + footer.pages.length : 0);

export function postingChunks(footer: PostingsFooter | undefined): Chunk[] {
  return [...(footer?.pages.map(([, chunk]) => chunk) ?? []), ...(footer?.lengths ? [footer.lengths.chunk] : [])];
}

const integers = (space: Workspace, address: number, length: number): Int32Array =>
  new Int32Array(space.heap.buffer, address, length);

/** `spans` are those of a list column, whose items lie end to end. */
export function* writePostings(
  space: Workspace,
  file: ContainerWriter,
  { terms, values }: BuiltDictionary,
  spans: Flat | undefined,
  isTokens: boolean,
): Resumable<PostingsFooter> {
  const size = terms.length + 1;
  const rowCount = (spans ?? values).length;
  const ordinals = integers(space, widen(space, values.codes, I32).address, values.length);
  const widths = spans && integers(space, spans.address, 2 * rowCount);
  // For each term: where its list ends, and two words that the kernel works in.
  const states = integers(space, space.zeroed(size * 12), size * 3);

  function* round(bytes: number): Resumable {
    for (let row = 0, item = 0; row < rowCount; row += STEP_ROWS) {
      const end = Math.min(rowCount, row + STEP_ROWS);
      item = space.kernels.invertRows(
        ordinals.byteOffset,
        spans?.address ?? 0,
        row,
        end,
        item,
        states.byteOffset,
        bytes,
      );
      yield;
    }
  }

  yield* round(0);
  const [lengthsOfLists, ends] = [0, 1].map(() => integers(space, space.allocate(size * 4), size));
  const sizes = flat(I32, lengthsOfLists.byteOffset, size);
  let byteCount = 0;
  for (let ordinal = 0; ordinal < size; ordinal++) {
    lengthsOfLists[ordinal] = states[3 * ordinal];
    states[3 * ordinal] = byteCount;
    states[3 * ordinal + 1] = 0;
    byteCount += lengthsOfLists[ordinal];
    ends[ordinal] = byteCount;
  }
  const lists = space.allocate(byteCount);
  yield* round(lists);

  const addChunk = (numbers: Flat, from = 0, to = 0): Chunk =>
    space.scope(() => {
      const out = new ByteWriter(space);
      writeValues(out, numbers);
      space.heap.copy(out.reserve(to - from), lists + from, to - from);
      return file.add(space.heap, out.finish());
    });
  const pages: [number, Chunk][] = [];
  for (let first = 1, end = 2; first < size; first = end++) {
    while (end < size && ends[end] - ends[first - 1] <= PAGE_BYTES) end++;
    yield;
    pages.push([first, addChunk(slice(sizes, first, end - first), ends[first - 1], ends[end - 1])]);
  }
  if (!isTokens || !widths) return { pages };

  const least = valuesOf(space, slice(terms, 0, Math.min(2, terms.length)), VARCHAR);
  const [gap, stack] = [GAP_MARK, STACK_MARK].map((mark) => least.indexOf(mark) + 1 || -1);
  const lengths = integers(space, space.zeroed(rowCount * 4), rowCount);
  const counts = { rowCount: 0, total: 0 };
  for (let row = 0, at = 0; row < rowCount; row++) {
    for (const end = at + widths[2 * row + 1]; at < end; at++) {
      if (ordinals[at] !== 0 && ordinals[at] !== gap) lengths[row] += ordinals[at] === stack ? -1 : 1;
    }
    counts.rowCount += Number(lengths[row] > 0);
    counts.total += lengths[row];
  }
  return { pages, lengths: { chunk: addChunk(flat(I32, lengths.byteOffset, rowCount)), ...counts } };
}

/** One column's postings in one segment. Pages are cached as they are stored, and a list is decoded for each use. */
export class SegmentPostings {
  readonly footer: PostingsFooter;
  readonly #file: ContainerReader<{ rowCount: number }>;
  readonly #termCount: number;
  readonly #slots: number;

  constructor(file: ContainerReader<{ rowCount: number }>, footer: PostingsFooter, termCount: number, slots: number) {
    this.footer = footer;
    this.#file = file;
    this.#termCount = termCount;
    this.#slots = slots;
  }

  lengths(space: Workspace): Flat {
    return cachedVectors(space, this.#slots, (target) => {
      const { chunk } = this.footer.lengths as LengthsFooter;
      const input = new ByteReader(space, this.#file.readChunk(chunk, space), this.#file.corrupt);
      return [widen(target, readValues(input, this.#file.footer.rowCount, target), I32)];
    })(0);
  }

  /** Fills two arrays in shared memory that are as long as the term has rows. */
  read(space: Workspace, ordinal: number, rows: Int32Array, frequencies: Float32Array): void {
    space.scope(() => {
      const bytes = this.#list(space, ordinal);
      const end =
        space.kernels.readPostings(bytes.byteOffset, rows.length, rows.byteOffset, frequencies.byteOffset) >>> 0;
      if (end !== bytes.byteOffset + bytes.length || rows[rows.length - 1] >= this.#file.footer.rowCount) {
        throw this.#file.corrupt(`the postings of term ${ordinal} do not match its count of rows`);
      }
    });
  }

  #list(space: Workspace, ordinal: number): Uint8Array {
    const { pages } = this.footer;
    let page = 0;
    for (let high = pages.length - 1; page < high; ) {
      const middle = (page + high + 1) >>> 1;
      if (pages[middle][0] <= ordinal) page = middle;
      else high = middle - 1;
    }
    const [first, chunk] = pages[page];
    const entry = space.cached(this.#slots + 4 * (1 + page), (target) => {
      const count = (pages[page + 1]?.[0] ?? this.#termCount + 1) - first;
      const input = new ByteReader(space, this.#file.readChunk(chunk, target), this.#file.corrupt);
      const sizes = integers(space, widen(space, readValues(input, count, space), I32).address, count);
      const starts = new Uint32Array(count + 1);
      for (let term = 0; term < count; term++) starts[term + 1] = starts[term] + sizes[term];
      return [target.store(starts), input.take(starts[count])];
    });
    const { cache, u32, buffer } = space.heap;
    const start = (cache.field(entry, 0) >>> 2) + ordinal - first;
    return new Uint8Array(buffer, cache.field(entry, 1) + u32[start], u32[start + 1] - u32[start]);
  }
}
