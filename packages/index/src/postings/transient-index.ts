/**
 * Text search of a column that stores no tokens, such as any VARCHAR that SQL or an import made. Each of its segments
 * is analyzed at first need, into a transient index: a segment of the same rows whose one column has the tokens and postings.
 */

import { listOf, slice, toFrameColumn, toVector, VARCHAR, type Vector } from '@ordinaldb/columns';
import { defineTask, type Heap, OwnedArena, type Resumable, type Runtime, withWorkspace } from '@ordinaldb/runtime';
import { type ColumnSchema, readerOf, Segment, type SegmentHandle, writeSegment } from '@ordinaldb/storage';
import { tokensOf } from '../analysis/token-columns.ts';

/** The most that are cached at once. They are evicted like blocks, too. */
const SLOT_COUNT = 1000;
const STEP_ROWS = 8192;

interface Job {
  readonly segment: SegmentHandle;
  readonly column: ColumnSchema;
  readonly analyzer: string;
}

export const transientIndexTask = defineTask(
  'transientIndex',
  function* ({ segment, column, analyzer }: Job, space): Resumable<Uint8Array<ArrayBuffer>> {
    const reader = readerOf(space.heap, segment);
    const tokens: ColumnSchema = {
      ...column,
      type: listOf(VARCHAR),
      encoding: 'dictionary',
      postings: true,
      tokensOf: { column: column.id, analyzer },
    };
    return yield* writeSegment(space, [tokens], reader.rowCount, function* () {
      const pieces: Vector[] = [];
      for (let block = 0; block < reader.blockCount; block++) {
        for (let first = 0; first < reader.blockRows(block); first += STEP_ROWS) {
          const count = Math.min(STEP_ROWS, reader.blockRows(block) - first);
          const texts = space.scope(() =>
            toFrameColumn(space, slice(reader.readBlock(space, column.id, block), first, count)),
          );
          pieces.push(toVector(space, tokensOf(texts, column.type, analyzer)));
          yield;
        }
      }
      return pieces;
    });
  },
  (file) => [file.buffer],
);

interface Slots {
  readonly arena: OwnedArena;
  readonly first: number;
  /** The slot of each index, with the least recently used first. */
  readonly byKey: Map<string, number>;
}

const slotsByHeap = new WeakMap<Heap, Slots>();

function slotFor(heap: Heap, key: string): number {
  if (!slotsByHeap.has(heap)) {
    const arena = new OwnedArena(heap);
    slotsByHeap.set(heap, { arena, first: arena.zeroed(4 * SLOT_COUNT), byKey: new Map() });
  }
  const { first, byKey } = slotsByHeap.get(heap) as Slots;
  let slot = byKey.get(key) ?? first + 4 * byKey.size;
  if (!byKey.delete(key) && byKey.size === SLOT_COUNT) {
    const [[oldest, freed]] = byKey;
    byKey.delete(oldest);
    heap.cache.drop(freed, 1);
    slot = freed;
  }
  byKey.set(key, slot);
  return slot;
}

/** Frees them all. Another database in the same memory makes its own again when it needs them. */
export function dropTransientIndexes(heap: Heap): void {
  const slots = slotsByHeap.get(heap);
  if (!slots) return;
  slotsByHeap.delete(heap);
  heap.cache.drop(slots.first, SLOT_COUNT);
  slots.arena.release();
}

/** The caller releases it. Its column has the id of the one that it indexes. */
export async function transientIndexOf(
  runtime: Runtime,
  segment: Segment,
  column: ColumnSchema,
  analyzer: string,
  inline: boolean,
): Promise<Segment> {
  const { heap } = runtime;
  const { cache } = heap;
  const { handle } = segment.reader;
  const key = `${handle.key} ${column.id} ${analyzer}`;
  const open = (file: Uint8Array): Segment =>
    new Segment(heap, { ...segment.entry, checksum: undefined }, file, () => {});
  const entry = cache.pin(slotFor(heap, key));
  if (entry) {
    try {
      return open(heap.bytes(cache.field(entry, 0), cache.field(entry, 1)));
    } finally {
      cache.unpin(entry);
    }
  }
  const file = await runtime.run(transientIndexTask, { segment: handle, column, analyzer }, { inline, isLarge: true });
  // Using it takes a copy, so there must be room for two.
  if (2 * file.length < heap.spareBytes / 2)
    withWorkspace(heap, (space) => space.cached(slotFor(heap, key), (arena) => [arena.store(file), file.length]));
  return open(file);
}
