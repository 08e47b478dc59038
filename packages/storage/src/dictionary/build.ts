/** Chooses whether a segment's column has a dictionary, and builds it. */

import {
  type Coded,
  coded,
  concatFlat,
  EntryDictionary,
  type Flat,
  flat,
  gather,
  Interner,
  isBytes,
  itemType,
  Ordering,
  type ScalarVector,
  scatter,
  sequence,
  slice,
} from '@ordinaldb/columns';
import { I32, type Resumable, SPAN, type Workspace } from '@ordinaldb/runtime';
import type { ColumnSchema } from '../manifest/schema.ts';

/** A number takes a dictionary when its ordinals fit 16 bits, and a term has this many rows on average. */
const ROWS_PER_NUMBER = 16;
const MAX_NUMBERS = 65535;
/** A text does without when the segment is large enough to tell that it is long and nearly unique. */
const LONG_TEXT_BYTES = 64;
const NEARLY_UNIQUE = 0.8;
const TELLING_ROWS = 1024;
/** How often a number's count of terms is looked at. */
const STEP_ROWS = 65536;

export interface BuiltDictionary {
  /** Distinct, in order. */
  readonly terms: Flat;
  readonly values: Coded;
}

/** Gives `undefined` for values that are better stored plain. */
export function* buildDictionary(
  space: Workspace,
  column: Pick<ColumnSchema, 'type' | 'encoding'>,
  pieces: readonly ScalarVector[],
): Resumable<BuiltDictionary | undefined> {
  const type = itemType(column.type);
  if (column.encoding === 'plain' || column.encoding === 'paged' || type.kind === 'boolean') return undefined;
  const rowCount = pieces.reduce((sum, piece) => sum + piece.length, 0);
  const isFree = column.encoding === 'auto';
  const mostTerms = isFree && !isBytes(type) ? Math.min(MAX_NUMBERS, rowCount / ROWS_PER_NUMBER) : rowCount;

  const interner = new Interner(space, type);
  const codes: Flat[] = [flat(I32, 0, 0)];
  for (const piece of pieces) {
    for (let first = 0; first < piece.length; first += STEP_ROWS) {
      codes.push(interner.codesOf(slice(piece, first, Math.min(STEP_ROWS, piece.length - first))));
      if (interner.termCount > mostTerms) return undefined;
      // JSON is read by its paths, which have dictionaries of their own, so its first rows may decide.
      if (
        isFree &&
        type.kind === 'json' &&
        codes.length === 2 &&
        codes[1].length >= TELLING_ROWS &&
        interner.termCount > codes[1].length * NEARLY_UNIQUE
      )
        return undefined;
      yield;
    }
  }
  const { entries, termCount } = interner;
  if (isFree && entries.lane === SPAN && rowCount >= TELLING_ROWS && termCount > rowCount * NEARLY_UNIQUE) {
    if (space.kernels.totalLength(entries.address, entries.length) > termCount * LONG_TEXT_BYTES) return undefined;
  }

  const unsorted = slice(entries, 1, termCount);
  const ordering = new Ordering(space, termCount);
  ordering.refine(() => unsorted);
  yield;
  const terms = gather(space, unsorted, ordering.rows);
  const ordinals = flat(I32, space.zeroed(entries.length * 4), entries.length);
  scatter(space, sequence(space, 1, termCount), ordering.rows, slice(ordinals, 1, termCount));
  return {
    terms,
    values: coded(gather(space, ordinals, concatFlat(space, codes)), EntryDictionary.ofTerms(space, terms, true)),
  };
}
