/**
 * The deleted rows of one segment. A delete makes a new set, so every snapshot keeps its own.
 *
 *   file := a container whose footer is { segment, rows }, where the chunk `rows` has a bit for each row, 1 if deleted
 */

import { type Heap, OrdinalError, OwnedArena, withWorkspace } from '@ordinaldb/runtime';
import { type Chunk, ContainerReader, ContainerWriter } from '../fs/container.ts';
import { corrupt } from '../fs/errors.ts';
import type { SegmentEntry } from './entry.ts';
import { BLOCK_ROWS } from './footer.ts';
import { countRows, hasRow, noRows, otherRows, type RowBits, union } from './row-bits.ts';

export const deletionsFile = (id: number): string => `${id}.deletes`;

interface DeletionsFooter {
  readonly segment: number;
  readonly rows: Chunk;
}

export class Deletions {
  readonly count: number;
  readonly #rowCount: number;
  /** A damaged file fails only what needs its rows. */
  readonly #rows: RowBits | OrdinalError;
  #blockCounts: number[] | undefined;
  #shared: { readonly arena: OwnedArena; readonly address: number } | undefined;
  #holders = 0;

  private constructor(rowCount: number, rows: RowBits | OrdinalError, count: number) {
    this.count = count;
    this.#rowCount = rowCount;
    this.#rows = rows;
  }

  static adding(old: Deletions | undefined, more: RowBits, rowCount: number): Deletions {
    const rows = old ? union(old.rows, more) : more;
    return new Deletions(rowCount, rows, countRows(rows));
  }

  static decode(
    heap: Heap,
    name: string,
    bytes: Uint8Array | undefined,
    entry: SegmentEntry,
    count: number,
  ): Deletions {
    try {
      if (!bytes) throw corrupt(name, 'it is missing');
      const file = new ContainerReader<DeletionsFooter>(heap, { name, size: bytes.length, bytes }, 'ORDINDEL');
      if (file.footer.segment !== entry.id) throw file.corrupt(`it is not for segment ${entry.id}`);
      const rows = noRows(entry.rowCount);
      withWorkspace(heap, (space) => {
        const { address, length } = file.readChunk(file.footer.rows, space);
        if (length !== rows.byteLength) throw file.corrupt(`it is not for ${entry.rowCount} rows`);
        new Uint8Array(rows.buffer).set(heap.bytes(address, length));
      });
      if (countRows(rows) !== count) throw file.corrupt(`the manifest gives it ${count} rows`);
      return new Deletions(entry.rowCount, rows, count);
    } catch (error) {
      if (!(error instanceof OrdinalError) || error.code === 'OUT_OF_MEMORY') throw error;
      return new Deletions(entry.rowCount, error, count);
    }
  }

  get rows(): RowBits {
    if (this.#rows instanceof OrdinalError) throw this.#rows;
    return this.#rows;
  }

  isLive(row: number): boolean {
    return !hasRow(this.rows, row);
  }

  countIn(block: number): number {
    const words = BLOCK_ROWS / 32;
    this.#blockCounts ??= Array.from({ length: Math.ceil(this.#rowCount / BLOCK_ROWS) }, (_, index) =>
      countRows(this.rows.subarray(index * words, (index + 1) * words)),
    );
    return this.#blockCounts[block];
  }

  /** For scans: a bit for each row, 1 if it is *live*. It lasts while a snapshot holds these deletions. */
  address(heap: Heap): number {
    if (this.#shared) return this.#shared.address;
    const live = otherRows(this.rows, this.#rowCount);
    const arena = new OwnedArena(heap);
    try {
      const address = arena.store(live);
      this.#shared = { arena, address };
      return address;
    } catch (error) {
      arena.release();
      throw error;
    }
  }

  encode(heap: Heap, segment: number): Uint8Array {
    const file = new ContainerWriter('ORDINDEL');
    const { rows } = this;
    const chunk = withWorkspace(heap, (space) =>
      file.add(heap, { address: space.store(rows), length: rows.byteLength }),
    );
    return file.finish({ segment, rows: chunk } satisfies DeletionsFooter);
  }

  retain(): void {
    this.#holders++;
  }

  release(): void {
    if (--this.#holders > 0) return;
    this.#shared?.arena.release();
    this.#shared = undefined;
  }
}
