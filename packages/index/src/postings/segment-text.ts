import {
  type Coded,
  type Flat,
  flat,
  gather,
  type ListVector,
  sequence,
  slice,
  VARCHAR,
  valuesOf,
  widen,
} from '@ordinaldb/columns';
import { I32, type Workspace } from '@ordinaldb/runtime';
import {
  BLOCK_ROWS,
  GAP_MARK,
  GAP_POSITIONS,
  readerOf,
  type SegmentColumn,
  type SegmentHandle,
  type SegmentReader,
  STACK_MARK,
} from '@ordinaldb/storage';
import { type ByteTest, byteTest } from './byte-tests.ts';
import { type TermSet, termTest } from './text-query.ts';

const TERMS_PER_READ = 4096;
const LAST_CHARACTER = '\u{10ffff}';

/** Where a segment's postings are: in the segment itself, or in one that was made from its texts. */
export interface TextSource {
  readonly segment: SegmentHandle;
  readonly column: number;
  /** Of a field of nested objects: the column that says which object each value is of. */
  readonly owners?: TextSource;
}

/** The rows that have any token, and the sum of their lengths. */
export interface Totals {
  readonly rowCount: number;
  readonly total: number;
}

export type TokenVisitor = (ordinal: number, position: number) => void;

/** Ascending rows of a segment, each with a frequency or a score. Both lie in the workspace. */
export interface Hits {
  readonly rows: Int32Array;
  readonly scores: Float32Array;
}

export function newHits(space: Workspace, count: number): Hits {
  const { buffer } = space.heap;
  return {
    rows: new Int32Array(buffer, space.allocate(count * 4), count),
    scores: new Float32Array(buffer, space.allocate(count * 4), count),
  };
}

export const firstHits = ({ rows, scores }: Hits, count: number): Hits => ({
  rows: rows.subarray(0, count),
  scores: scores.subarray(0, count),
});

/** The places of the texts that pass a test of their bytes. */
function spansWhere({ heap: { u8, u32 } }: Workspace, texts: Flat, test: ByteTest): Int32Array {
  const places: number[] = [];
  for (let place = 0, at = texts.address >>> 2; place < texts.length; place++, at += 2)
    if (test(u8, u32[at], u32[at] + u32[at + 1])) places.push(place);
  return Int32Array.from(places);
}

/** One segment's terms, postings and positions for a column. A segment from before the column has none. */
export class SegmentText {
  readonly space: Workspace;
  readonly reader: SegmentReader;
  readonly column: SegmentColumn;
  readonly #id: number;
  /** What weighing has looked up, evaluating need not. */
  readonly #ordinals = new Map<string, number>();
  readonly #counts = new Map<number, number>();
  #marks: { gap: number; stack: number } | undefined;

  constructor(space: Workspace, { segment, column }: TextSource) {
    this.space = space;
    this.reader = readerOf(space.heap, segment);
    this.column = this.reader.column(column);
    this.#id = column;
  }

  get rowCount(): number {
    return this.reader.rowCount;
  }

  get totals(): Totals {
    return this.column.postings?.footer.lengths ?? { rowCount: 0, total: 0 };
  }

  /** The segment's rows that some of this text's stand for and, if those are nested objects, their numbers. */
  addressesOf(rows: Int32Array): { rows: Int32Array; objects?: Int32Array } {
    return { rows };
  }

  /** 0 for a term that the segment lacks. */
  ordinalOf(term: string): number {
    const isMark = this.#hasMarks && (term === GAP_MARK || term === STACK_MARK);
    return isMark ? 0 : Math.max(0, this.#find(term));
  }

  rowCountOf(ordinal: number): number {
    return this.#postingCount(ordinal);
  }

  /** The term's rows, with its frequency in each. */
  postingsOf(ordinal: number): Hits {
    const hits = newHits(this.space, this.#postingCount(ordinal));
    if (hits.rows.length > 0) this.column.postings?.read(this.space, ordinal, hits.rows, hits.scores);
    return hits;
  }

  /** Visits the terms of a set in order, until `visit` gives `false`. Only those within its bounds are read. */
  forEachTerm(set: TermSet, visit: (ordinal: number, term: string) => unknown): void {
    const { space } = this;
    const { dictionary, postings } = this.column;
    if (!dictionary || !postings) return;
    const test = termTest(set);
    if (set.among) {
      for (const term of set.among) if (this.ordinalOf(term) > 0 && test(term)) visit(this.ordinalOf(term), term);
      return;
    }
    const mayFit = byteTest(set);
    const from = Math.abs(this.#find(set.least?.term ?? set.prefix ?? ''));
    const last = set.greatest?.term ?? (set.prefix ? set.prefix + LAST_CHARACTER : undefined);
    const end = last === undefined ? dictionary.size : Math.min(dictionary.size, Math.abs(this.#find(last)) + 1);
    for (let first = from; first < end; first += TERMS_PER_READ) {
      const count = Math.min(TERMS_PER_READ, end - first);
      const [places, terms] = space.scope(() => {
        const texts = dictionary.decode(space, sequence(space, first, count));
        if (!mayFit) return [undefined, valuesOf(space, texts, VARCHAR)];
        const kept = spansWhere(space, texts, mayFit);
        return [
          kept,
          kept.length > 0
            ? valuesOf(space, gather(space, texts, flat(I32, space.store(kept), kept.length)), VARCHAR)
            : [],
        ];
      });
      for (const [index, term] of (terms as string[]).entries()) {
        const isMark = this.#hasMarks && (term === GAP_MARK || term === STACK_MARK);
        if (!isMark && test(term) && visit(first + (places?.[index] ?? index), term) === false) return;
      }
    }
  }

  /** For each of some ascending rows, visits its tokens' ordinals with their positions, and then calls `done`. */
  forEachToken(rows: Int32Array, visit: TokenVisitor, done: (index: number) => void): void {
    this.forEachList(rows, (index, ordinals, start, end) => {
      this.visitTokens(ordinals, start, end, visit);
      done(index);
    });
  }

  /** For each of some rows, how many positions have a token, in the workspace. Only a column of tokens has lengths. */
  lengthsOf({ byteOffset, length }: Int32Array): Int32Array {
    const { space } = this;
    const lengths = this.column.postings?.lengths(space) as Flat;
    return new Int32Array(space.heap.buffer, gather(space, lengths, flat(I32, byteOffset, length)).address, length);
  }

  /** Their ordinals, which are negative if the segment lacks them. */
  protected get marks(): { gap: number; stack: number } {
    this.#marks ??= { gap: this.#find(GAP_MARK), stack: this.#find(STACK_MARK) };
    return this.#marks;
  }

  protected visitTokens(ordinals: ArrayLike<number>, start: number, end: number, visit: TokenVisitor): void {
    const { gap, stack } = this.marks;
    for (let at = start, position = 0; at < end; at++) {
      if (ordinals[at] === gap) position += GAP_POSITIONS;
      else if (ordinals[at] === stack) position--;
      else visit(ordinals[at], position++);
    }
  }

  /** Visits where the tokens and marks of each of some ascending rows lie. Each block has a scope of its own. */
  protected forEachList(
    rows: Int32Array,
    visit: (index: number, ordinals: ArrayLike<number>, start: number, end: number) => void,
  ): void {
    const { space } = this;
    const { buffer } = space.heap;
    for (let index = 0; index < rows.length; ) {
      const block = Math.floor(rows[index] / BLOCK_ROWS);
      space.scope(() => {
        const { spans, items } = this.reader.readBlock(space, this.#id, block) as ListVector;
        const { lane, address, length } = (items as Coded).codes;
        const ordinals = new [Uint8Array, Uint16Array, Int32Array][lane](buffer as ArrayBuffer, address, length);
        const places = new Int32Array(buffer, spans.address, 2 * spans.length);
        for (; index < rows.length && rows[index] < (block + 1) * BLOCK_ROWS; index++) {
          const place = 2 * (rows[index] % BLOCK_ROWS);
          visit(index, ordinals, places[place], places[place] + places[place + 1]);
        }
      });
    }
  }

  get #hasMarks(): boolean {
    return this.column.postings?.footer.lengths !== undefined;
  }

  #postingCount(ordinal: number): number {
    const { space, column } = this;
    if (ordinal === 0 || !column.dictionary) return 0;
    let count = this.#counts.get(ordinal);
    if (count === undefined) {
      const { address } = widen(space, slice(column.dictionary.counts(space), ordinal, 1), I32);
      count = space.heap.u32[address >>> 2];
      this.#counts.set(ordinal, count);
    }
    return count;
  }

  #find(term: string): number {
    const ordinal = this.#ordinals.get(term) ?? this.column.dictionary?.find(this.space, term) ?? -1;
    this.#ordinals.set(term, ordinal);
    return ordinal;
  }
}
