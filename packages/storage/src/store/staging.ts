import { type Frame, type FrameColumn, frameBytes, frameColumnOf, sliceFrame, toVector } from '@ordinaldb/columns';
import { type Heap, OwnedArena } from '@ordinaldb/runtime';
import type { CatalogObject } from '../manifest/objects.ts';
import type { TableSchema } from '../manifest/schema.ts';
import type { MergeLimits } from '../merge/policy.ts';
import type { RowVectors } from '../segment/tasks.ts';
import { checkRows } from './constraints.ts';

export type Frames = AsyncIterable<Frame> | Iterable<Frame>;
export type Complete = (table: TableSchema, frame: Frame, objects: readonly CatalogObject[]) => Frame | Promise<Frame>;

/** A column of a frame that is written. `omitted` has a 1 for each row that left it out, and so gets its default. */
export type WrittenColumn = FrameColumn & { readonly omitted?: Uint8Array };

/** Rows waiting in shared memory to become a segment. */
export class Staged {
  readonly pieces: RowVectors[] = [];
  readonly #arena: OwnedArena;
  rowCount = 0;
  bytes = 0;
  isFull = false;

  constructor(heap: Heap) {
    this.#arena = new OwnedArena(heap);
  }

  /** Takes as many of the frame's first rows as the limits allow, at least one if it is empty, and returns how many. */
  add(frame: Frame, limits: MergeLimits): number {
    const bytesPerRow = frameBytes(frame) / frame.rowCount;
    const roomRows = Math.min(
      limits.segmentRows - this.rowCount,
      Math.floor((limits.segmentBytes - this.bytes) / bytesPerRow),
    );
    const count = Math.min(frame.rowCount, Math.max(roomRows, this.rowCount === 0 ? 1 : 0));
    if (count === 0) return 0;
    const part = sliceFrame(frame, 0, count);
    this.pieces.push(part.columns.map((column) => toVector(this.#arena, column)));
    this.rowCount += count;
    this.bytes += frameBytes(part);
    return count;
  }

  release(): void {
    this.#arena.release();
  }
}

/** Copies frames into shared memory, a segment's worth at a time. The taker releases each; only the last is not full. */
export async function* stage(
  heap: Heap,
  table: TableSchema,
  frames: Frames,
  limits: MergeLimits,
  complete: (frame: Frame) => Frame | Promise<Frame>,
): AsyncIterable<Staged> {
  let staged: Staged | undefined;
  try {
    for await (const given of frames) {
      const frame = await complete(given);
      checkRows(table, frame);
      for (let done = 0; done < frame.rowCount; ) {
        staged ??= new Staged(heap);
        done += staged.add(sliceFrame(frame, done, frame.rowCount), limits);
        if (done === frame.rowCount) break;
        const full = staged;
        staged = undefined;
        full.isFull = true;
        yield full;
      }
    }
  } catch (error) {
    staged?.release();
    throw error;
  }
  if (staged) yield staged;
}

/**
 * Takes frames with some of a table's columns, as `given` had them, to frames with all that it has now. The schema
 * of those is `latest`, unless a column has become an array meanwhile: that stays a scalar, as in older segments.
 */
export function widenFrames(given: TableSchema, latest: TableSchema, frames: Frames): [TableSchema, Frames] {
  if (given === latest) return [latest, frames];
  const places = new Map<number | undefined, number>(given.columns.map(({ id }, index) => [id, index]));
  const columns = latest.columns.map((column) => given.columns[places.get(column.scalarId) ?? -1] ?? column);
  async function* widened(): AsyncIterable<Frame> {
    for await (const { rowCount, columns: column } of frames) {
      const all = columns.map(({ id, type }): WrittenColumn => {
        if (places.has(id)) return column[places.get(id) as number];
        const nulls = frameColumnOf(new Array(rowCount).fill(null), type);
        return { ...nulls, omitted: nulls.nulls };
      });
      yield { rowCount, columns: all };
    }
  }
  return [
    columns.every((column, index) => column === latest.columns[index]) ? latest : { ...latest, columns },
    widened(),
  ];
}
