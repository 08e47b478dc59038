/**
 * A `paged` block is a chunk for every 256 rows, so that one row can be read without the rest. It suits long values
 * that are fetched rather than scanned. A page is cached only when a few of its rows are fetched, as a search's hits
 * are, and while half of the memory is spare.
 */

import type { Flat } from '@ordinaldb/columns';
import { concatFlat, flat, gather, retain } from '@ordinaldb/columns';
import type { Allocator, Workspace } from '@ordinaldb/runtime';
import { I32 } from '@ordinaldb/runtime';
import { ByteReader } from '../encoding/bytes.ts';
import { readValues } from '../encoding/values.ts';
import type { Chunk, ContainerReader } from '../fs/container.ts';
import { cachedVectors } from './cached-vectors.ts';
import { type BlockFooter, pagesOf } from './footer.ts';

export const PAGE_ROWS = 256;
const FEW_ROWS = 16;
const MOST_CACHED_BYTES = 256 * 1024;

/** The cache slots of a column's pages. */
export const pageSlots = (blocks: readonly BlockFooter[]): number =>
  blocks.reduce((sum, { pages }) => sum + (pages ? 1 + pages.length : 0), 0);

const chunkOf = (block: BlockFooter, page: number): Chunk =>
  page === 0 ? block.chunk : (block.pages as readonly Chunk[])[page - 1];

function readPage(
  space: Workspace,
  file: ContainerReader<unknown>,
  block: BlockFooter,
  page: number,
  target: Allocator,
): Flat {
  const input = new ByteReader(space, file.readChunk(chunkOf(block, page), space), file.corrupt);
  return readValues(input, Math.min(PAGE_ROWS, block.valueCount - page * PAGE_ROWS), target);
}

export function readPages(
  space: Workspace,
  file: ContainerReader<unknown>,
  block: BlockFooter,
  target: Allocator,
): Flat {
  return retain(
    space,
    concatFlat(
      space,
      pagesOf(block).map((_, page) => readPage(space, file, block, page, space)),
    ),
    target,
  );
}

/** Some ascending rows of a block, from just the pages that have them. `slots` are those of its pages. */
export function readPagedRows(
  space: Workspace,
  file: ContainerReader<unknown>,
  block: BlockFooter,
  rows: Int32Array,
  slots: number,
): Flat {
  const pieces: Flat[] = [];
  for (let first = 0, end = 0; first < rows.length; first = end) {
    const page = Math.floor(rows[first] / PAGE_ROWS);
    while (rows[end] < (page + 1) * PAGE_ROWS) end++;
    const places = flat(I32, space.store(rows.slice(first, end).map((row) => row % PAGE_ROWS)), end - first);
    const read = (target: Allocator): Flat[] => [readPage(space, file, block, page, target)];
    const slot = slots + 4 * page;
    const { heap } = space;
    const isCached =
      heap.u32[slot >>> 2] !== 0 ||
      (end - first <= FEW_ROWS &&
        chunkOf(block, page)[2] <= MOST_CACHED_BYTES &&
        heap.spareBytes > heap.buffer.byteLength / 2);
    pieces.push(gather(space, isCached ? cachedVectors(space, slot, read)(0) : read(space)[0], places));
  }
  return concatFlat(space, pieces);
}
