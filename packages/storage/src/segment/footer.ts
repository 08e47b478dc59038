/** What a segment's footer holds. docs/format.md specifies it. */

import type { DataType, Scalar } from '@ordinaldb/columns';
import type { Chunk } from '../fs/container.ts';
import { pagesOf } from './pages.ts';
import type { PostingsFooter } from './postings.ts';
import { postingChunks } from './postings.ts';

export const BLOCK_ROWS = 65536;

export interface SegmentFooter {
  readonly rowCount: number;
  readonly columns: readonly ColumnFooter[];
}

export interface ColumnFooter {
  readonly id: number;
  readonly type: DataType;
  readonly dictionary?: DictionaryFooter;
  readonly postings?: PostingsFooter;
  readonly blocks: readonly BlockFooter[];
}

export interface DictionaryFooter {
  readonly termCount: number;
  readonly terms: Chunk;
  /** Of many texts: the parts after the first, which is `terms`, and the first term of each. */
  readonly later?: { readonly parts: readonly Chunk[]; readonly firsts: Chunk };
  /** For each ordinal, the rows that have the term; for 0, those that have no term. */
  readonly counts: Chunk;
}

/** Of a list, all but `chunk` describe the items. Bounds are absent where there is no value, or they would be long. */
export interface BlockFooter {
  readonly chunk: Chunk;
  /** Of a paged block: the pages after the first, which is `chunk`. */
  readonly pages?: readonly Chunk[];
  readonly valueCount: number;
  readonly nullCount: number;
  readonly min?: Scalar;
  readonly max?: Scalar;
}

export function chunksOf({ dictionary, postings, blocks }: ColumnFooter): Chunk[] {
  return [
    ...(dictionary ? [dictionary.terms, dictionary.counts] : []),
    ...(dictionary?.later ? [dictionary.later.firsts, ...dictionary.later.parts] : []),
    ...postingChunks(postings),
    ...blocks.flatMap(pagesOf),
  ];
}
