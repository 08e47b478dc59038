import type { FrameColumn } from '@ordinaldb/columns';
import { DOUBLE, frameColumnValues } from '@ordinaldb/columns';
import { BLOCK_ROWS } from '../segment/footer.ts';
import { addRow, countRows, difference, hasRow, noRows, otherRows, type RowBits } from '../segment/row-bits.ts';
import type { Segment } from '../segment/segment.ts';
import type { TableState } from './snapshot.ts';

/** Live rows of one state of a table, to be deleted. A position counts the rows of all segments, deleted ones too. */
export class RowMarks {
  readonly table: TableState;
  readonly bySegment = new Map<Segment, RowBits>();
  readonly #starts: number[];
  #index = 0;

  constructor(table: TableState) {
    this.table = table;
    this.#starts = segmentStarts(table);
  }

  get count(): number {
    return [...this.bySegment.values()].reduce((sum, bits) => sum + countRows(bits), 0);
  }

  /** Says whether the row was not marked yet. */
  add(position: number): boolean {
    const starts = this.#starts;
    // Positions mostly come in order, so the search starts where the last one ended.
    while (position < starts[this.#index]) this.#index--;
    while (position >= starts[this.#index + 1]) this.#index++;
    const bits = this.#bitsOf(this.table.segments[this.#index]);
    const row = position - starts[this.#index];
    if (hasRow(bits, row)) return false;
    addRow(bits, row);
    return true;
  }

  /** Takes BIGINT positions, and passes over NULLs. */
  addAll(positions: FrameColumn): void {
    for (const position of frameColumnValues(positions, DOUBLE)) if (position !== null) this.add(position as number);
  }

  /** Takes the blocks of a scan's matches, each with the address of its bitmap or 0. With none, it marks every row. */
  addBlocks(blocks?: readonly { segment: number; block: number; bitmap: number }[]): void {
    const { segments, deletions } = this.table;
    for (const segment of blocks ? [] : segments) this.#bitsOf(segment).fill(0xffffffff);
    for (const { segment, block, bitmap } of blocks ?? []) {
      const { heap } = segments[segment];
      const words = this.#bitsOf(segments[segment]).subarray(
        (block * BLOCK_ROWS) / 32,
        ((block + 1) * BLOCK_ROWS) / 32,
      );
      for (let word = 0; word < words.length; word++)
        words[word] |= bitmap ? heap.u32[(bitmap >>> 2) + word] : 0xffffffff;
    }
    for (const [segment, bits] of this.bySegment) {
      const live = otherRows(deletions.get(segment)?.rows, segment.entry.rowCount);
      this.bySegment.set(segment, difference(live, difference(live, bits)));
    }
  }

  #bitsOf(segment: Segment): RowBits {
    const bits = this.bySegment.get(segment) ?? noRows(segment.entry.rowCount);
    this.bySegment.set(segment, bits);
    return bits;
  }
}

/** The position of each segment's first row, and then that after the last. */
export function segmentStarts({ segments }: TableState): number[] {
  const starts = [0];
  for (const [index, { entry }] of segments.entries()) starts.push(starts[index] + entry.rowCount);
  return starts;
}
