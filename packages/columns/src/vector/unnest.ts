import { I32, type Workspace } from '@ordinaldb/runtime';
import { Interner } from '../dictionary/interner.ts';
import type { ScalarType } from '../types/data-type.ts';
import { between, nullsOf, sequence, unlessEmpty } from './masks.ts';
import { compact, gather, widen, withNulls } from './operations.ts';
import { type Flat, flat, type ListVector, type ScalarVector } from './vector.ts';

/** Up to this length, comparing a row's items with each other beats a table of all items. */
const SHORT_LIST = 32;

export interface Unnested {
  /** The row that each item came from. */
  readonly rows: Flat;
  readonly items: ScalarVector;
}

/** The items that are not NULL: once a row if `distinct`, and with a NULL for each row that has none if `outer`. */
export function unnest(
  space: Workspace,
  vector: ListVector,
  type: ScalarType,
  options: { distinct: boolean; outer: boolean },
): Unnested {
  const { kernels } = space;
  const { spans, items } = compact(space, vector);
  let ids: number;
  let lastRows = 0;
  if (!options.distinct) {
    ids = withNulls(space, sequence(space, 1, items.length), nullsOf(space, items)).address;
  } else if (
    items.form === 'coded' &&
    items.dictionary.unique &&
    kernels.longestSpan(spans.address, spans.length) <= SHORT_LIST
  ) {
    ids = space.clone(widen(space, items.codes, I32).address, items.length * 4);
    kernels.dropRepeats(spans.address, spans.length, ids);
  } else {
    const interner = new Interner(space, type);
    ids = interner.codesOf(items).address;
    lastRows = space.zeroed((interner.termCount + 1) * 4);
  }
  const rows = space.allocate((items.length + spans.length) * 4);
  const places = space.allocate((items.length + spans.length) * 4);
  const length = kernels.unnest(spans.address, spans.length, ids, lastRows, options.outer, rows, places);
  const positions = flat(I32, places, length);
  const padding = options.outer ? unlessEmpty(space, between(space, positions, -1n, -1n), length) : 0;
  return {
    rows: flat(I32, rows, length),
    items: withNulls(space, gather(space, items, withNulls(space, positions, padding)), padding),
  };
}
