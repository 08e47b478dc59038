/**
 * A `paged` block is a chunk for every 256 rows, so that one row can be read without the rest. It suits long values
 * that are fetched rather than scanned. Pages are not cached.
 */

import type { Flat } from '@ordinaldb/columns';
import { concatFlat, flat, gather, retain } from '@ordinaldb/columns';
import type { Allocator, Workspace } from '@ordinaldb/runtime';
import { I32 } from '@ordinaldb/runtime';
import { ByteReader } from '../encoding/bytes.ts';
import { readValues } from '../encoding/values.ts';
import type { Chunk, ContainerReader } from '../fs/container.ts';
import { type BlockFooter, pagesOf } from './footer.ts';

export const PAGE_ROWS = 256;

function readPage(
  space: Workspace,
  file: ContainerReader<unknown>,
  block: BlockFooter,
  page: number,
  home: Allocator,
): Flat {
  const chunk = page === 0 ? block.chunk : (block.pages as readonly Chunk[])[page - 1];
  const input = new ByteReader(space, file.readChunk(chunk, space), file.corrupt);
  return readValues(input, Math.min(PAGE_ROWS, block.valueCount - page * PAGE_ROWS), home);
}

export function readPages(space: Workspace, file: ContainerReader<unknown>, block: BlockFooter, home: Allocator): Flat {
  return retain(
    space,
    concatFlat(
      space,
      pagesOf(block).map((_, page) => readPage(space, file, block, page, space)),
    ),
    home,
  );
}

/** Some ascending rows of a block, from just the pages that have them. */
export function readPagedRows(
  space: Workspace,
  file: ContainerReader<unknown>,
  block: BlockFooter,
  rows: Int32Array,
): Flat {
  const pieces: Flat[] = [];
  for (let first = 0, end = 0; first < rows.length; first = end) {
    const page = Math.floor(rows[first] / PAGE_ROWS);
    while (rows[end] < (page + 1) * PAGE_ROWS) end++;
    const places = flat(I32, space.store(rows.slice(first, end).map((row) => row % PAGE_ROWS)), end - first);
    pieces.push(gather(space, readPage(space, file, block, page, space), places));
  }
  return concatFlat(space, pieces);
}
