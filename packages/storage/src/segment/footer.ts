/** What a segment's footer holds. docs/format.md specifies it. */

import type { DataType, Scalar } from '@ordinaldb/columns';
import type { Chunk } from '../fs/container.ts';
import type { PostingsFooter } from './postings.ts';
import { postingChunks } from './postings.ts';

export const BLOCK_ROWS = 65536;
/** A block has no bounds where they would be texts longer than this. */
export const MAX_BOUND_LENGTH = 64;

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
  readonly json?: JsonFooter;
}

/** The paths of a JSON column: see json-paths.ts. No row has a value at a path that none of the three lists covers. */
export interface JsonFooter {
  readonly paths: readonly PathFooter[];
  /** Paths that have values, and no column. */
  readonly skipped: readonly (readonly string[])[];
  /** Paths whose objects may have other keys too. */
  readonly open: readonly (readonly string[])[];
}

export interface PathFooter extends ColumnFooter {
  readonly keys: readonly string[];
  /** The sorts of value that occur there, as the bits `JSON_STRING` and so on. */
  readonly sorts: number;
  /** If every value is a plain integer: for each block the least and the greatest, or nothing. See integer-paths.ts. */
  readonly integers?: readonly (readonly number[])[];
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

export function pagesOf({ chunk, pages = [] }: BlockFooter): Chunk[] {
  return [chunk, ...pages];
}

export function chunksOf({ dictionary, postings, blocks, json }: ColumnFooter): Chunk[] {
  return [
    ...(dictionary ? [dictionary.terms, dictionary.counts] : []),
    ...(dictionary?.later ? [dictionary.later.firsts, ...dictionary.later.parts] : []),
    ...postingChunks(postings),
    ...blocks.flatMap(pagesOf),
    ...(json?.paths.flatMap(chunksOf) ?? []),
  ];
}
