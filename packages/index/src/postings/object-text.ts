/**
 * The text of a field of nested objects, in which each object counts as a row, for its frequencies and its length too.
 *
 * Postings name documents, whose tokens have a gap between any two values. A column of owners says which object each
 * value is of. An object's row is the place of its first value among all of the segment's.
 *
 *   owners [0, 0, 2], tokens [a b | c | a]   ->   row 0 is object 0, with "a b | c", and row 2 is object 2, with "a"
 */

import { flatten, type ListVector, widen } from '@ordinaldb/columns';
import { I32, type Workspace } from '@ordinaldb/runtime';
import { BLOCK_ROWS, readerOf, type SegmentColumn } from '@ordinaldb/storage';
import { type Hits, newHits, SegmentText, type TextSource, type TokenVisitor, type Totals } from './segment-text.ts';

/** An object's tokens are `ordinals` from `start` up to `end`. */
type ObjectVisitor = (row: number, ordinals: ArrayLike<number>, start: number, end: number) => void;

/** By the column of tokens, since counting them takes a pass over it. */
const objectCounts = new WeakMap<SegmentColumn, number>();

class ObjectText extends SegmentText {
  readonly #owners: TextSource;
  /** The row of each block's first object, and then the number of rows. */
  readonly #firstRows = [0];
  /** These three are by row, and have only the objects that have been visited. */
  readonly #documents: Int32Array;
  readonly #numbers: Int32Array;
  readonly #lengths: Int32Array;

  constructor(space: Workspace, source: TextSource, owners: TextSource) {
    super(space, source);
    this.#owners = owners;
    for (const [block, { valueCount }] of this.#ownerReader.column(owners.column).footer.blocks.entries())
      this.#firstRows.push(this.#firstRows[block] + valueCount);
    [this.#documents, this.#numbers, this.#lengths] = [0, 1, 2].map(() => new Int32Array(this.rowCount));
  }

  override get rowCount(): number {
    return this.#firstRows[this.#firstRows.length - 1];
  }

  override get totals(): Totals {
    const { total } = super.totals;
    if (total > 0 && !objectCounts.has(this.column)) {
      let count = 0;
      this.#forEachObject(Int32Array.from(new Int32Array(this.reader.rowCount).keys()), (row) => {
        if (this.#lengths[row] > 0) count++;
      });
      objectCounts.set(this.column, count);
    }
    return { total, rowCount: objectCounts.get(this.column) ?? 0 };
  }

  override rowCountOf(ordinal: number): number {
    return this.postingsOf(ordinal).rows.length;
  }

  override postingsOf(ordinal: number): Hits {
    const [rows, frequencies]: number[][] = [[], []];
    this.space.scope(() =>
      this.#forEachObject(super.postingsOf(ordinal).rows, (row, ordinals, start, end) => {
        let frequency = 0;
        for (let at = start; at < end; at++) if (ordinals[at] === ordinal) frequency++;
        if (frequency === 0) return;
        rows.push(row);
        frequencies.push(frequency);
      }),
    );
    const hits = newHits(this.space, rows.length);
    hits.rows.set(rows);
    hits.scores.set(frequencies);
    return hits;
  }

  override forEachToken(rows: Int32Array, visit: TokenVisitor, done: (index: number) => void): void {
    const documents = rows.map((row) => this.#documents[row]).filter((document, at, all) => document !== all[at - 1]);
    let index = 0;
    this.#forEachObject(documents, (row, ordinals, start, end) => {
      if (row !== rows[index]) return;
      this.visitTokens(ordinals, start, end, visit);
      done(index++);
    });
  }

  override lengthsOf(rows: Int32Array): Int32Array {
    const { space } = this;
    return new Int32Array(space.heap.buffer, space.store(rows.map((row) => this.#lengths[row])), rows.length);
  }

  override addressesOf(rows: Int32Array): { rows: Int32Array; objects: Int32Array } {
    return { rows: rows.map((row) => this.#documents[row]), objects: rows.map((row) => this.#numbers[row]) };
  }

  get #ownerReader() {
    return readerOf(this.space.heap, this.#owners.segment);
  }

  /** Visits the objects of some ascending documents, and notes what is kept by row. */
  #forEachObject(documents: Int32Array, visit: ObjectVisitor): void {
    if (documents.length === 0) return;
    const { space } = this;
    const { gap, stack } = this.marks;
    let owners: { block: number; spans: Int32Array; numbers: Int32Array } | undefined;
    this.forEachList(documents, (index, ordinals, first, end) => {
      const document = documents[index];
      const block = Math.floor(document / BLOCK_ROWS);
      if (owners?.block !== block) {
        const { spans, items } = this.#ownerReader.readBlock(space, this.#owners.column, block) as ListVector;
        const { address } = widen(space, flatten(space, items), I32);
        const { buffer } = space.heap;
        const numbers = new Int32Array(buffer, address, items.length);
        owners = { block, spans: new Int32Array(buffer, spans.address, 2 * spans.length), numbers };
      }
      const { spans, numbers } = owners;
      const place = 2 * (document % BLOCK_ROWS);
      // Values with no tokens leave no gap at the start, so the first that has any is found from the last.
      let value = spans[place] + spans[place + 1] - 1;
      for (let at = first; at < end; at++) if (ordinals[at] === gap) value--;
      for (let start = first; start < end; value++) {
        const row = this.#firstRows[block] + value;
        let [at, length] = [start, 0];
        for (; at < end; at++) {
          if (ordinals[at] !== gap) length += ordinals[at] === stack ? -1 : Math.min(1, ordinals[at]);
          else if (numbers[value + 1] === numbers[value]) value++;
          else break;
        }
        this.#documents[row] = document;
        this.#numbers[row] = numbers[value];
        this.#lengths[row] = length;
        visit(row, ordinals, start, at);
        start = at + 1;
      }
    });
  }
}

export const textOf = (space: Workspace, source: TextSource): SegmentText =>
  source.owners ? new ObjectText(space, source, source.owners) : new SegmentText(space, source);
