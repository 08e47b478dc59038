/**
 * The source that reads listed rows, however many blocks and segments they lie in, as one batch.
 *
 * What follows a source costs tens of microseconds for each batch, so 200 rows in 80 blocks cost what 200 rows do.
 * The price is that texts from several dictionaries arrive decoded.
 */

import { coded, concat, concatFlat, type Flat, flat, gather, retain, slice, type Vector } from '@ordinaldb/columns';
import { Arena, I32, SPAN, type Workspace } from '@ordinaldb/runtime';
import { BLOCK_ROWS, readerOf, type SegmentHandle, type SegmentReader } from '@ordinaldb/storage';
import { Batch } from '../../expression/batch.ts';
import type { RangeReader } from '../../pipeline/stream.ts';
import type { Column, ColumnId } from '../../plan/expression.ts';

/** The `source` of the column that has the rows' positions. */
export const POSITION = -1;
/** A note is a vector's lane, address, length and NULLs, and has a length of 0 until it is made. */
export const NOTE_BYTES = 16;
const MOST_NOTED_BYTES = 4 * 2 ** 20;

export interface GatherSource {
  readonly kind: 'gathered';
  /** With `notes`, a note for each morsel, what one plan has gathered stays in `arena` for the query's next. */
  readonly columns: readonly { readonly column: Column; readonly source: number; readonly notes?: number }[];
  readonly arena: number;
  readonly segments: readonly SegmentHandle[];
  /** The position of each one's first row, and then the number of rows. */
  readonly starts: readonly number[];
  /** Ascending. */
  readonly positions: Int32Array;
  readonly morselCount: number;
  /** About how many bytes of text it reads. */
  readonly bytes: number;
}

/** Neighbours among some positions that lie in one block. */
interface Stretch {
  readonly reader: SegmentReader;
  readonly block: number;
  /** Their numbers in the block. */
  readonly rows: Flat;
}

function stretchesOf(space: Workspace, { segments, starts }: GatherSource, positions: Flat): Stretch[] {
  const { length } = positions;
  const address = space.clone(positions.address, 4 * length);
  const rows = new Int32Array(space.heap.buffer, address, length);
  const stretches: Stretch[] = [];
  let reader: SegmentReader | undefined;
  for (let at = 0, segment = 0; at < length; ) {
    const [first, before] = [at, segment];
    while (rows[at] < starts[segment]) segment--;
    while (rows[at] >= starts[segment + 1]) segment++;
    if (!reader || segment !== before) reader = readerOf(space.heap, segments[segment]);
    const block = Math.floor((rows[at] - starts[segment]) / BLOCK_ROWS);
    const start = starts[segment] + block * BLOCK_ROWS;
    at = countFrom(rows, at, start, Math.min(start + BLOCK_ROWS, starts[segment + 1]));
    stretches.push({ reader, block, rows: flat(I32, address + 4 * first, at - first) });
  }
  return stretches;
}

/** Takes `start` off the positions from `first` on, for as long as they rise below `end`, and gives where that was. */
function countFrom(positions: Int32Array, first: number, start: number, end: number): number {
  let at = first;
  for (let last = start; at < positions.length && positions[at] >= last && positions[at] < end; at++) {
    last = positions[at];
    positions[at] -= start;
  }
  return at;
}

function gatherColumn(space: Workspace, stretches: readonly Stretch[], source: number): Vector {
  const pieces: Vector[] = [];
  let codes: Flat[] = [];
  let mayBeNull = false;
  for (let index = 0; index < stretches.length; index++) {
    const { reader, block, rows } = stretches[index];
    const piece = reader.isPaged(source)
      ? reader.readRows(space, source, block, new Int32Array(space.heap.buffer, rows.address, rows.length))
      : gather(space, reader.readBlock(space, source, block), rows);
    const dictionary = piece.form === 'coded' && reader.column(source).dictionary;
    if (!dictionary || piece.dictionary !== dictionary) {
      pieces.push(piece);
      continue;
    }
    codes.push(piece.codes);
    mayBeNull ||= piece.mayBeNull;
    if (stretches[index + 1]?.reader === reader) continue;
    const joined = concatFlat(space, codes);
    const isAlone = codes.length === stretches.length;
    pieces.push(isAlone ? coded(joined, dictionary, mayBeNull) : dictionary.pick(space, joined, mayBeNull));
    codes = [];
    mayBeNull = false;
  }
  return pieces.length === 1 ? pieces[0] : concat(space, pieces);
}

function noted(space: Workspace, arena: number, note: number, read: () => Vector): Vector {
  const { u32 } = space.heap;
  const at = note >>> 2;
  if (Atomics.load(u32, at + 2) > 0) return flat(u32[at], u32[at + 1], u32[at + 2], u32[at + 3]);
  const vector = read();
  if (vector.form !== 'flat') return vector;
  if (vector.lane === SPAN && space.kernels.totalLength(vector.address, vector.length) > MOST_NOTED_BYTES)
    return vector;
  const kept = retain(space, vector, new Arena(space.heap, arena));
  u32.set([kept.lane, kept.address, 0, kept.nulls], at);
  Atomics.store(u32, at + 2, kept.length);
  return kept;
}

export function gatherReader(space: Workspace, source: GatherSource): RangeReader {
  const { positions, morselCount, arena } = source;
  const columns = new Map(source.columns.map((each) => [each.column.id, each]));
  const batchAt = (rows: Flat, morsel?: number): Batch => {
    const load = (id: ColumnId): Vector => {
      const { source: column, notes } = columns.get(id) as GatherSource['columns'][number];
      if (column === POSITION) return rows;
      const read = (): Vector => gatherColumn(space, stretchesOf(space, source, rows), column);
      return notes && morsel !== undefined ? noted(space, arena, notes + morsel * NOTE_BYTES, read) : read();
    };
    return new Batch(space, rows.length, load, (some) => batchAt(gather(space, rows, some)));
  };
  return (morsel) => {
    const edge = (index: number): number => Math.floor((positions.length * index) / morselCount);
    const own = positions.subarray(edge(morsel), edge(morsel + 1));
    const rows = flat(I32, space.store(own), own.length);
    const batch = (first: number, length: number): Batch =>
      length === rows.length ? batchAt(rows, morsel) : batchAt(slice(rows, first, length));
    return [{ length: rows.length, batch }];
  };
}
