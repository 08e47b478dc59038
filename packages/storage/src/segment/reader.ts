import type { Coded, Flat } from '@ordinaldb/columns';
import { coded, itemType, list, type Vector } from '@ordinaldb/columns';
import { assert, type Heap, type Workspace } from '@ordinaldb/runtime';
import { ByteReader } from '../encoding/bytes.ts';
import { readLists, readValues } from '../encoding/values.ts';
import { ContainerReader, type ContainerSource } from '../fs/container.ts';
import { type AddedColumn, absentBlock, absentColumn, widenedBlock, widenedFooter } from './added-columns.ts';
import { cachedVectors } from './cached-vectors.ts';
import { dictionarySlots, SegmentDictionary } from './dictionary.ts';
import { BLOCK_ROWS, type ColumnFooter, type SegmentFooter } from './footer.ts';
import { integerBlock, integerFooter } from './integer-paths.ts';
import { isIntegerPath, isPathColumn, pathSchema, readPathBlock, sortsAtPath } from './json-paths.ts';
import { PAGE_ROWS, pageSlots, readPagedRows, readPages } from './pages.ts';
import { postingSlots, SegmentPostings } from './postings.ts';

/** An open segment, as plain data for any thread. It is good while some snapshot holds the segment. */
export interface SegmentHandle {
  readonly id: number;
  /** Unique in the process, where an id is unique only in its database. */
  readonly key: number;
  readonly source: ContainerSource;
  /** The address of its cache slots. The word before them holds `key` for as long as the segment is open. */
  readonly slots: number;
  /** The columns that its table has gained since it was written. The list only grows. */
  readonly added: readonly AddedColumn[];
}

/** A segment, and the cache slot of its rows in the order of some key. */
export interface KeyedSegment {
  readonly handle: SegmentHandle;
  readonly orderSlot: number;
}

export interface SegmentColumn {
  readonly footer: ColumnFooter;
  readonly dictionary?: SegmentDictionary;
  readonly postings?: SegmentPostings;
  /** A slot for each block, and then one for each page. */
  readonly blockSlots: number;
  /** Of a column that the segment does not store under this id: the one of a narrower type that it does, if any. */
  readonly added?: { readonly stored?: ColumnFooter };
}

const withPaths = ({ columns }: SegmentFooter): ColumnFooter[] =>
  columns.flatMap((column) => [
    column,
    ...(column.json?.paths.flatMap((path) => [path, ...integerFooter(path)]) ?? []),
  ]);

export function slotCount(footer: SegmentFooter): number {
  return withPaths(footer).reduce(
    (sum, { dictionary, blocks, postings }) =>
      sum + dictionarySlots(dictionary) + blocks.length + pageSlots(blocks) + postingSlots(postings),
    0,
  );
}

/** One thread's reader of a segment. Blocks come decoded from the shared cache. */
export class SegmentReader {
  handle: SegmentHandle;
  readonly rowCount: number;
  readonly blockCount: number;
  readonly fingerprint: number;
  readonly #file: ContainerReader<SegmentFooter>;
  readonly #columns = new Map<number, SegmentColumn>();

  constructor(handle: SegmentHandle, file: ContainerReader<SegmentFooter>) {
    this.handle = { ...handle, added: [] };
    this.rowCount = file.footer.rowCount;
    this.blockCount = Math.ceil(this.rowCount / BLOCK_ROWS);
    this.fingerprint = file.fingerprint;
    this.#file = file;
    let slots = handle.slots;
    for (const footer of withPaths(file.footer)) {
      const dictionary =
        footer.dictionary && new SegmentDictionary(handle.id, file, footer.dictionary, itemType(footer.type), slots);
      const blockSlots = slots + 4 * dictionarySlots(footer.dictionary);
      slots = blockSlots + 4 * (footer.blocks.length + pageSlots(footer.blocks));
      const postings =
        footer.postings && new SegmentPostings(file, footer.postings, footer.dictionary?.termCount ?? 0, slots);
      slots += 4 * postingSlots(footer.postings);
      this.#columns.set(footer.id, { footer, dictionary, postings, blockSlots });
    }
  }

  /** The columns that are in its file. */
  get stored(): readonly ColumnFooter[] {
    return this.#file.footer.columns;
  }

  /** Makes any of these columns that it lacks readable. */
  extend(columns: readonly AddedColumn[]): void {
    const added = columns
      .filter(({ id }) => !this.#columns.has(id))
      .map(({ id, type, encoding, scalarId, formerIds }) => ({ id, type, encoding, scalarId, formerIds }));
    if (added.length === 0) return;
    const blockRows = Array.from({ length: this.blockCount }, (_, block) => this.blockRows(block));
    for (const column of added) {
      const former = [column.scalarId ?? -1, ...(column.formerIds ?? [])]
        .map((id) => this.#columns.get(id))
        .find((one) => one && !one.added);
      const footer = former && widenedFooter(column, former.footer);
      this.#columns.set(
        column.id,
        footer
          ? {
              ...(footer.dictionary ? former : { blockSlots: 0 }),
              footer,
              added: { stored: former.footer },
            }
          : { ...absentColumn(column, this.handle.id, this.#file, blockRows), blockSlots: 0, added: {} },
      );
    }
    this.handle = { ...this.handle, added: [...this.handle.added, ...added] };
  }

  column(id: number): SegmentColumn {
    const column = this.#columns.get(id) ?? (isPathColumn(Math.abs(id)) ? this.#absentPath(id) : undefined);
    assert(column, `segment ${this.handle.id} has column ${id}`);
    return column;
  }

  /** The sorts of value at a path of a JSON column, if the path column of that id has all that is there. */
  sortsAtPath(columnId: number, pathId: number, keys: readonly string[]): number | undefined {
    const { json, blocks } = this.column(columnId).footer;
    if (json) return sortsAtPath(json, pathId, keys);
    return blocks.every(({ nullCount, valueCount }) => nullCount === valueCount) ? 0 : undefined;
  }

  /** Whether a path's column, which must have all that is there, can be read as integers too. */
  hasIntegers(pathId: number): boolean {
    const { footer } = this.column(pathId);
    return footer.dictionary?.termCount === 0 || 'integers' in footer;
  }

  #absentPath(id: number): SegmentColumn {
    const blockRows = Array.from({ length: this.blockCount }, (_, block) => this.blockRows(block));
    const column = {
      ...absentColumn(pathSchema(id), this.handle.id, this.#file, blockRows),
      blockSlots: 0,
      added: {},
    };
    this.#columns.set(id, column);
    return column;
  }

  blockRows(block: number): number {
    return Math.min(BLOCK_ROWS, this.rowCount - block * BLOCK_ROWS);
  }

  readColumn(space: Workspace, columnId: number): Vector[] {
    return Array.from({ length: this.blockCount }, (_, block) => this.readBlock(space, columnId, block));
  }

  isPaged(columnId: number): boolean {
    const { footer, added } = this.column(columnId);
    return !added && footer.blocks[0]?.pages !== undefined;
  }

  /** Some ascending rows of a block of a column that `isPaged`. */
  readRows(space: Workspace, columnId: number, block: number, rows: Int32Array): Flat {
    const { footer, blockSlots } = this.column(columnId);
    const slots = blockSlots + 4 * (footer.blocks.length + (block * BLOCK_ROWS) / PAGE_ROWS);
    return readPagedRows(space, this.#file, footer.blocks[block], rows, slots);
  }

  readBlock(space: Workspace, columnId: number, block: number): Vector {
    const { footer, dictionary, blockSlots, added } = this.column(columnId);
    if (added?.stored) return widenedBlock(space, this.readBlock(space, added.stored.id, block), added.stored, footer);
    if (added) return absentBlock(space, footer, dictionary, this.blockRows(block));
    const isList = footer.type.kind === 'list';
    const vectors = cachedVectors(space, blockSlots + 4 * block, (target) => {
      if (isIntegerPath(columnId))
        return [integerBlock(space, this.readBlock(space, -columnId, block) as Coded, footer.blocks[block], target)];
      const { chunk, pages, valueCount } = footer.blocks[block];
      if (pages) return [readPages(space, this.#file, footer.blocks[block], target)];
      const input = new ByteReader(space, this.#file.readChunk(chunk, space), this.#file.corrupt);
      if (isPathColumn(columnId)) return [readPathBlock(input, footer.blocks[block], target)];
      const spans = isList ? [readLists(input, this.blockRows(block), target)] : [];
      return [readValues(input, valueCount, target), ...spans];
    });
    const values = dictionary ? coded(vectors(0), dictionary, footer.blocks[block].nullCount > 0) : vectors(0);
    return isList ? list(vectors(1), values) : values;
  }
}

const MAX_READERS = 1024;
const readersByHeap = new WeakMap<Heap, Map<number, SegmentReader>>();

/** This thread's reader for a handle. The readers used last are kept, so that a footer is seldom parsed twice. */
export function readerOf(heap: Heap, handle: SegmentHandle): SegmentReader {
  const readers = readersByHeap.get(heap) ?? new Map<number, SegmentReader>();
  let reader = readers.get(handle.key);
  if (!reader) {
    reader = new SegmentReader(handle, new ContainerReader(heap, handle.source, 'ORDINSEG'));
    readersByHeap.set(heap, readers);
    for (const [key, { handle: kept }] of readers) {
      if (readers.size >= MAX_READERS || heap.u32[(kept.slots >>> 2) - 1] !== key) readers.delete(key);
    }
  }
  if (handle.added.length > reader.handle.added.length) reader.extend(handle.added);
  readers.delete(handle.key);
  readers.set(handle.key, reader);
  return reader;
}
