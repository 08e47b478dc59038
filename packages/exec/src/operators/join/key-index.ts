/**
 * From a key to the first build row that has it. Rows have ids from 1, and those of one key are chained.
 *
 * One integer key with a dense range addresses an array. Any other key is packed as a group's is, and hashed.
 *
 *   keys 7 9 7    =>    heads (from 7) [1, 0, 2]    next [-, 3, 0, 0]
 */

import {
  between,
  combine,
  eitherNull,
  type Flat,
  flat,
  flatten,
  gather,
  INTEGER,
  invert,
  isBytes,
  sequence,
  widen,
} from '@ordinaldb/columns';
import { AND_NOT, HashTable, type HashTableState, I32, type Workspace } from '@ordinaldb/runtime';
import type { Batch } from '../../expression/batch.ts';
import { comparable } from '../../expression/list-keys.ts';
import { perTerm } from '../../expression/per-term.ts';
import type { Column } from '../../plan/expression.ts';
import { KeyCodec, type KeyLayout } from '../aggregate/keys.ts';

export type KeyIndex =
  /** There is no key, and all rows are one chain. */
  | { readonly kind: 'all'; readonly firstId: number }
  /** `heads` has a place for each of `size` values, and one more that stays 0. */
  | { readonly kind: 'direct'; readonly least: bigint; readonly size: number; readonly heads: number }
  | { readonly kind: 'hashed'; readonly layout: KeyLayout; readonly table: HashTableState };

/** Keys are linked this many at a time, so that their slots are still in the processor's cache. */
const LINK_ROWS = 1024;

export function offsetsOf(space: Workspace, { lane, address, nulls, length }: Flat, least: bigint, size: number): Flat {
  const offsets = space.allocate(length * 4);
  space.kernels.keyOffsets(lane, address, nulls, length, least, size, offsets);
  return flat(I32, offsets, length);
}

export function hashedOffsetsOf(space: Workspace, { lane, address, nulls, length }: Flat, bits: number): Flat {
  const offsets = space.allocate(length * 4);
  space.kernels.hashedOffsets(lane, address, nulls, length, bits, offsets);
  return flat(I32, offsets, length);
}

/** Adds rows, whose texts outlast the index, but not those that `skips` marks. Gives how many repeated a key. */
export function link(
  space: Workspace,
  index: KeyIndex,
  next: number,
  keys: readonly Flat[],
  skips: number,
  firstId: number,
): number {
  const { kernels } = space;
  const [{ length }] = keys;
  if (index.kind === 'direct') {
    const offsets = offsetsOf(space, keys[0], index.least, index.size).address;
    return kernels.linkDirect(offsets, skips, length, firstId, index.heads, next);
  }
  const { layout, table } = index as KeyIndex & { kind: 'hashed' };
  const { rows, rowBytes, keyWords, textWords, slots } = table;
  const mask = 2 * table.capacity - 1;
  const [hashes, unread] = [space.allocate(LINK_ROWS * 4), space.allocate(LINK_ROWS * 4)];
  space.heap.copy(rows + firstId * rowBytes, new KeyCodec(space, layout).toWords(keys, length), length * rowBytes);
  let repeats = 0;
  for (let end = length; end > 0; end -= LINK_ROWS) {
    const first = Math.max(0, end - LINK_ROWS);
    const [id, count] = [firstId + first, end - first];
    kernels.hashKeys(rows + id * rowBytes, rowBytes, count, keyWords, textWords, hashes);
    // Only to load the slots, which an atomic operation would wait for one by one.
    kernels.guessIds(slots, mask, hashes, count, unread);
    repeats += kernels.linkHashed(
      rows,
      keyWords,
      textWords,
      hashes,
      skips && skips + first,
      count,
      id,
      slots,
      mask,
      next,
    );
  }
  return repeats;
}

/** Gives the I32 id of each probe row's first match, in a vector that the caller may change. */
export function finder(space: Workspace, index: KeyIndex, keys: readonly Column[]): (batch: Batch) => Flat {
  const read = (batch: Batch): Flat[] => keys.map(({ id }) => flatten(space, comparable(space, batch.column(id))));
  if (index.kind === 'all') return (batch) => sequence(space, index.firstId, batch.length, 0);
  if (index.kind === 'direct') {
    const heads = flat(I32, index.heads, index.size + 1);
    return (batch) => gather(space, heads, offsetsOf(space, read(batch)[0], index.least, index.size));
  }

  const codec = new KeyCodec(space, index.layout);
  const table = new HashTable(space, index.table);
  const find = (batch: Batch): Flat => {
    const { length } = batch;
    const values = read(batch);
    const ids = table.find(space, codec.toWords(values, length), length);
    // A value beyond the build side's range does not fit its bits, and may have passed for another.
    let strays = 0;
    for (const [part, { domain }] of index.layout.parts.entries()) {
      if (domain.kind !== 'range') continue;
      const { nulls } = values[part];
      const outside = invert(space, between(space, values[part], domain.least, domain.greatest), length);
      strays = eitherNull(space, strays, nulls ? combine(space, AND_NOT, outside, nulls, length) : outside, length);
    }
    if (strays) space.kernels.overwrite(4, ids, strays, length, 0n);
    return flat(I32, ids, length);
  };
  if (keys.length > 1 || !isBytes(keys[0].type)) return find;
  const byTerm = perTerm(space, keys, INTEGER, find);
  return (batch) => widen(space, byTerm(batch) as Flat, I32);
}
