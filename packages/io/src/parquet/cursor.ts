/** Walks a column chunk, and holds one page of it at a time. A page that has no wanted row is not even read. */

import {
  coded,
  concat,
  EntryDictionary,
  type Flat,
  flat,
  laneOfRange,
  type ScalarVector,
  slice,
  type Vector,
  widen,
} from '@ordinaldb/columns';
import { I32, I64, SPAN, type Workspace } from '@ordinaldb/runtime';
import { type ColumnCursor, ColumnMemory } from '../column-memory.ts';
import { type FileHandle, withFile } from '../import/file.ts';
import { integerBounds, spreadValues } from '../stored-values.ts';
import { type Chunk, chunkReader, type DataPage, PageDecoder, readHeader } from './pages.ts';
import type { Leaf } from './schema.ts';

export class ChunkCursor implements ColumnCursor {
  readonly #space: Workspace;
  readonly #file: FileHandle;
  readonly #chunk: Chunk;
  readonly #decoder: PageDecoder;
  /** The dictionary's memory, and then that of each page that the last run of rows lay in. */
  readonly #memories: ColumnMemory[];
  #dictionary: EntryDictionary | undefined;
  #nextHeader: number;
  /** The entries before the next header. */
  #end = 0;
  #page: { readonly first: number; readonly entries: Flat; readonly isCoded: boolean } | undefined;

  constructor(space: Workspace, file: FileHandle, chunk: Chunk, leaf: Leaf) {
    this.#space = space;
    this.#file = file;
    this.#chunk = chunk;
    this.#decoder = new PageDecoder(space, leaf, chunk.codec);
    this.#memories = [new ColumnMemory(space)];
    this.#nextHeader = chunk.start;
  }

  /** For a column with an entry for each row.  */
  read(first: number, length: number): Vector {
    const keptCount = first < this.#end ? 1 : 0;
    for (const memory of this.#memories.splice(1, this.#memories.length - 1 - keptCount)) memory.release();
    const parts: ScalarVector[] = [];
    for (let row = first; row < first + length; row += parts[parts.length - 1].length) {
      if (row >= this.#end) this.#turnTo(row);
      const page = this.#page as { first: number; entries: Flat; isCoded: boolean };
      const part = slice(page.entries, row - page.first, Math.min(first + length, this.#end) - row);
      parts.push(page.isCoded ? this.#lookUp(part) : part);
    }
    return this.#join(parts);
  }

  /** Every page, with its levels, for a nested column. `values` are those of its entries that are defined. */
  readAll(): { pages: DataPage[]; entryCount: number; values: Vector | undefined } {
    const pages: DataPage[] = [];
    for (let next = this.#nextPage(0); next; next = this.#nextPage(0)) pages.push(next);
    const parts = pages.map(({ values, isCoded }) => (isCoded ? this.#lookUp(values) : values));
    return { pages, entryCount: this.#end, values: parts.length > 0 ? this.#join(parts) : undefined };
  }

  close(): void {
    for (const memory of this.#memories) memory.release();
  }

  #turnTo(row: number): void {
    const page = this.#nextPage(row);
    if (!page) throw new Error('the column does not have as many rows as its group');
    const memory = this.#memories[this.#memories.length - 1];
    const entries = spreadValues(memory, page.values, page.nulls, page.entryCount);
    // Only texts still point into the page as it was unpacked.
    if (entries.lane !== SPAN) memory.release(entries.address, entries.nulls);
    this.#page = { first: this.#end - page.entryCount, entries, isCoded: page.isCoded };
  }

  /** Decodes the next page that ends after `entry`. */
  #nextPage(entry: number): DataPage | undefined {
    const space = this.#space;
    return withFile(this.#file, (fd) => {
      using _ = space.openScope();
      const read = chunkReader(space, fd, this.#chunk, this.#nextHeader === this.#chunk.start);
      while (this.#nextHeader < this.#chunk.end) {
        const header = readHeader(space, read, this.#nextHeader, this.#chunk);
        const { entryCount = 0 } = header;
        this.#nextHeader = header.end;
        this.#end += entryCount;
        if (header.dictionary_page_header) {
          const [memory] = this.#memories;
          this.#dictionary = EntryDictionary.ofTerms(
            memory,
            narrowest(space, this.#decoder.dictionary(read, header, memory)),
          );
        }
        if (entryCount === 0 || this.#end <= entry) continue;
        const memory = new ColumnMemory(space);
        this.#memories.push(memory);
        return this.#decoder.data(read, header, (this.#dictionary?.size ?? 1) - 1, memory);
      }
      return undefined;
    });
  }

  #lookUp(codes: Flat): ScalarVector {
    if (!this.#dictionary) throw new Error('a page has no dictionary');
    return coded(flat(codes.lane, codes.address, codes.length), this.#dictionary, codes.nulls !== 0);
  }

  #join(parts: readonly ScalarVector[]): Vector {
    if (parts.length === 1) return parts[0];
    if (!parts.every((part) => part.form === 'coded')) return concat(this.#space, parts);
    const codes = concat(
      this.#space,
      parts.map((part) => part.codes),
    ) as Flat;
    return coded(
      codes,
      parts[0].dictionary,
      parts.some((part) => part.mayBeNull),
    );
  }
}

/** Rows then get the same lane, in which every later kernel handles several times as many at once. */
function narrowest(space: Workspace, terms: Flat): Flat {
  const isIntegers = (terms.lane === I32 || terms.lane === I64) && terms.length > 0;
  return isIntegers ? widen(space, terms, laneOfRange(...integerBounds(space, terms))) : terms;
}
