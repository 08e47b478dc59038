import { type Arena, type Heap, OwnedArena } from '@ordinaldb/runtime';
import { ContainerReader, type ContainerSource } from '../fs/container.ts';
import { returnDescriptor, takeDescriptor } from '../fs/descriptors.ts';
import type { Folder } from '../fs/folder.ts';
import type { TableSchema } from '../manifest/schema.ts';
import { type SegmentEntry, segmentFile } from './entry.ts';
import type { SegmentFooter } from './footer.ts';
import type { Moves } from './moves.ts';
import { type KeyedSegment, SegmentReader, slotCount } from './reader.ts';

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
  #arena: OwnedArena | undefined;
  #source: ContainerSource;
  #opened: { reader: SegmentReader; slotCount: number } | undefined;
  /** The schemas that it may be read under, which its reader has yet to hear of. */
  readonly #schemas = new Set<TableSchema>();
  /** By the ids of a key's columns. */
  #orderSlots: Map<string, number> | undefined;
  #lastSchema: TableSchema | undefined;
  #holders = 1;

  constructor(heap: Heap, entry: SegmentEntry, place: Folder | Uint8Array, onDispose: (segment: Segment) => void) {
    this.entry = entry;
    this.hasFile = !(place instanceof Uint8Array);
    this.heap = heap;
    this.#onDispose = onDispose;
    if (!(place instanceof Uint8Array)) {
      this.#folder = place;
      this.#source = { name: place.pathOf(segmentFile(entry.id)), size: entry.bytes, mayVanish: false };
      return;
    }
    this.#arena = new OwnedArena(heap);
    try {
      this.#source = { name: `Segment ${entry.id} in memory`, size: place.length, address: this.#arena.store(place) };
    } catch (error) {
      this.#arena.release();
      throw error;
    }
  }

  /**
   * For a process that only reads: keeps the file open, and so readable even if the writer deletes it, unless too many
   * are open already. The writer itself needs none kept open, as it deletes no file that is held.
   */
  pin(): void {
    const source = this.#source;
    if (!('mayVanish' in source) || this.#opened) return;
    this.#source = { ...source, mayVanish: true };
    if (!takeDescriptor()) return;
    let file: ContainerSource | undefined;
    try {
      file = this.#folder?.openSource(segmentFile(this.entry.id));
      this.#source = file ?? { ...source, mayVanish: false };
    } finally {
      if (!file) returnDescriptor();
    }
  }

  /** The whole container, of a segment in memory. */
  get bytes(): Uint8Array {
    const { address, size } = this.#source as ContainerSource & { address: number };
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

  /** What a task needs to search it by these columns. */
  keyed(columns: readonly { readonly id: number }[]): KeyedSegment {
    const { handle } = this.reader;
    const key = columns.map(({ id }) => id).join();
    this.#orderSlots ??= new Map();
    const orderSlot = this.#orderSlots.get(key) ?? (this.#arena as Arena).zeroed(4);
    this.#orderSlots.set(key, orderSlot);
    return { handle, orderSlot };
  }

  #openReader(): SegmentReader {
    const { id, rowCount, checksum } = this.entry;
    const source = this.#source;
    const file = new ContainerReader<SegmentFooter>(this.heap, source, 'ORDINSEG');
    if (file.footer.rowCount !== rowCount)
      throw file.corrupt(`the manifest gives it ${rowCount} rows, not ${file.footer.rowCount}`);
    if (checksum !== undefined && checksum !== file.fingerprint)
      throw file.corrupt('it is not the file that the manifest lists');
    this.#arena ??= new OwnedArena(this.heap);
    const count = slotCount(file.footer);
    const slots = this.#arena.zeroed(4 + count * 4) + 4;
    this.heap.u32[(slots >>> 2) - 1] = ++lastKey;
    const reader = new SegmentReader({ id, key: lastKey, source, slots, added: [] }, file);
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
      for (const slot of this.#orderSlots?.values() ?? []) this.heap.cache.drop(slot, 1);
      this.heap.u32[(slots >>> 2) - 1] = 0;
    }
    if ('fd' in this.#source) {
      this.#folder?.closeSource(this.#source);
      returnDescriptor();
    }
    this.#arena?.release();
    this.#onDispose(this);
  }
}
