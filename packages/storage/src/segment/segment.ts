import { Arena, type Heap } from '@ordinaldb/runtime';
import { ContainerReader, type Source } from '../fs/container.ts';
import { corrupt } from '../fs/errors.ts';
import type { FileSource, Folder } from '../fs/folder.ts';
import type { SegmentEntry } from '../manifest/manifest.ts';
import type { TableSchema } from '../manifest/schema.ts';
import type { SegmentFooter } from './footer.ts';
import type { Moves } from './moves.ts';
import { SegmentReader, slotCount } from './reader.ts';

export const segmentFile = (id: number): string => `${id}.segment`;

let lastKey = 0;

/**
 * The main thread's hold on a segment: its file or its bytes, and its cache slots. They are let go when the last
 * holder releases it; whoever made it is the first.
 */
export class Segment {
  readonly entry: SegmentEntry;
  /** Whether it has a file of its own. Otherwise it lies in shared memory. */
  readonly hasFile: boolean;
  /** Where a merge has put its rows, for whoever still holds it and then deletes some. */
  successor: { readonly segment: Segment; readonly moves: Moves } | undefined;
  readonly heap: Heap;
  readonly #folder: Folder | undefined;
  readonly #onDispose: (segment: Segment) => void;
  #arena: Arena | undefined;
  #source: Source | undefined;
  #opened: { reader: SegmentReader; slotCount: number } | undefined;
  /** The schemas that it may be read under, which its reader has yet to hear of. */
  readonly #schemas = new Set<TableSchema>();
  #lastSchema: TableSchema | undefined;
  #holders = 1;

  constructor(heap: Heap, entry: SegmentEntry, place: Folder | Uint8Array, onDispose: (segment: Segment) => void) {
    this.entry = entry;
    this.hasFile = !(place instanceof Uint8Array);
    this.heap = heap;
    this.#onDispose = onDispose;
    if (!(place instanceof Uint8Array)) {
      this.#folder = place;
      return;
    }
    this.#arena = new Arena(heap);
    try {
      this.#source = { name: `Segment ${entry.id} in memory`, size: place.length, address: this.#arena.store(place) };
    } catch (error) {
      this.#arena.release();
      throw error;
    }
  }

  /** Opens the file, which then stays readable even if another process deletes it. Says whether it is there. */
  open(): boolean {
    this.#source ??= this.#folder?.openSource(segmentFile(this.entry.id));
    return this.#source !== undefined;
  }

  /** The whole container, of a segment in memory. */
  get bytes(): Uint8Array {
    const { address, size } = this.#source as Source & { address: number };
    return this.heap.bytes(address, size);
  }

  /** Reads the footer at first need, so that a damaged segment fails only the queries of its own table. */
  get reader(): SegmentReader {
    const reader = this.#opened?.reader ?? this.#openReader();
    if (this.#schemas.size === 0) return reader;
    for (const { columns } of this.#schemas) reader.extend(columns);
    this.#schemas.clear();
    return reader;
  }

  /** A reader that has all the columns of a schema under which no snapshot may hold the segment yet. */
  readerFor(schema: TableSchema): SegmentReader {
    this.#learn(schema);
    return this.reader;
  }

  #openReader(): SegmentReader {
    const { id, rowCount } = this.entry;
    if (!this.open()) throw corrupt((this.#folder as Folder).pathOf(segmentFile(id)), 'it is missing');
    const source = this.#source as Source;
    const file = new ContainerReader<SegmentFooter>(this.heap, source, 'ORDINSEG');
    if (file.footer.rowCount !== rowCount)
      throw file.corrupt(`the manifest gives it ${rowCount} rows, not ${file.footer.rowCount}`);
    this.#arena ??= new Arena(this.heap);
    const count = slotCount(file.footer);
    const slots = this.#arena.zeroed(4 + count * 4) + 4;
    this.heap.u32[(slots >>> 2) - 1] = ++lastKey;
    const reader = new SegmentReader({ id, key: lastKey, source, slots, later: [] }, file);
    this.#opened = { reader, slotCount: count };
    return reader;
  }

  #learn(schema: TableSchema): void {
    if (schema !== this.#lastSchema) this.#schemas.add(schema);
    this.#lastSchema = schema;
  }

  retain(schema?: TableSchema): void {
    if (schema) this.#learn(schema);
    this.#holders++;
  }

  release(): void {
    if (--this.#holders > 0) return;
    if (this.#opened) {
      const { slots } = this.#opened.reader.handle;
      this.heap.cache.drop(slots, this.#opened.slotCount);
      this.heap.u32[(slots >>> 2) - 1] = 0;
    }
    if (this.#source) this.#folder?.closeSource(this.#source as FileSource);
    this.#arena?.release();
    this.#onDispose(this);
  }
}
