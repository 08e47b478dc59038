/**
 * Rows of a row group as a batch.
 *
 * A leaf's entry says with its definition level how many of the optional and repeated nodes above it exist, and
 * with a repetition level of 0 that it starts a row (Melnik et al., "Dremel", 2010).
 */

import { type FlatFrameColumn, type FrameColumn, frameColumnLength, frameColumnOf, VARCHAR } from '@ordinaldb/columns';
import type { Workspace } from '@ordinaldb/runtime';
import { getMaxDefinitionLevel } from 'hyparquet/src/schema.js';
import type { InputBatch } from '../batch.ts';
import type { ColumnCursor } from '../column-memory.ts';
import { rangeIndexColumn } from '../footer-types.ts';
import { AS_HEX } from '../foreign.ts';
import { spread } from '../frame-columns.ts';
import { damaged } from '../import/file.ts';
import { codedFrameColumn, decodeWhole, typedColumn } from '../typed-column.ts';
import { ChunkCursor } from './cursor.ts';
import { assembleJson, type Entries } from './nested.ts';
import type { Chunk } from './pages.ts';
import { columnsOf, isRepeated, type Leaf, type ParquetColumn, type ParquetFile } from './schema.ts';

export interface ParquetPiece {
  readonly format: 'parquet';
  readonly file: ParquetFile;
  readonly chunks: readonly Chunk[];
  /** In the row groups before this one. */
  readonly rowsBefore: number;
  /** The rows of the group that this piece has. */
  readonly start: number;
  readonly end: number;
}

export function read(piece: ParquetPiece, space: Workspace): InputBatch {
  const { file, chunks, rowsBefore, start, end } = piece;
  const rowCount = end - start;
  const columns = columnsOf(file).map((column) => {
    const { name, type, shape, leaves } = column;
    const blaming = <Result>(work: () => Result): Result => {
      try {
        return work();
      } catch (error) {
        throw damaged('Parquet', `${file.name}, column "${name}"`, error);
      }
    };
    const open = (): ColumnCursor => {
      const cursor = new ChunkCursor(space, file, chunks[leaves[0].index], leaves[0]);
      return {
        read: (first, length) => blaming(() => cursor.read(start + first, length)),
        close: () => cursor.close(),
      };
    };
    const decode = (): FrameColumn => {
      if (rowCount === 0) return frameColumnOf([], type);
      return shape === 'scalar'
        ? decodeWhole(space, open(), rowCount)
        : blaming(() => readNested(space, piece, column));
    };
    const facts = {
      isText: column.storedAs === AS_HEX,
      isAllNull: file.nullLeaves.includes(leaves[0].index) && shape === 'scalar',
    };
    return typedColumn({
      name,
      type,
      origin: file.name,
      ...facts,
      decode,
      open: shape === 'scalar' ? open : undefined,
    });
  });
  const indexes = file.rangeIndexes.map((index) => rangeIndexColumn(index, file.name, rowsBefore + start, rowCount));
  return {
    rowCount,
    columns: [...columns, ...indexes],
    place: (row) => `${file.name}, row ${rowsBefore + start + row + 1}`,
  };
}

/** A repeated column's pages do not count their rows, so it is read whole. */
function readNested(space: Workspace, { file, chunks, start, end }: ParquetPiece, column: ParquetColumn): FrameColumn {
  const entries = column.leaves.map((leaf): Entries => {
    const cursor = new ChunkCursor(space, file, chunks[leaf.index], leaf);
    using _ = space.openScope();
    const { pages, entryCount: count, values } = cursor.readAll();
    const levels = (kind: 'definitions' | 'repetitions'): Uint8Array =>
      Buffer.concat(
        pages.flatMap(({ [kind]: page }) =>
          page ? Uint8Array.from(new Int32Array(space.heap.buffer, page.address, page.length)) : [],
        ),
      );
    const read = {
      count,
      definitions: levels('definitions'),
      repetitions: levels('repetitions'),
      values: values ? codedFrameColumn(space, values) : frameColumnOf([], leaf.type),
    };
    cursor.close();
    return read;
  });
  const decoded =
    column.shape === 'json'
      ? frameColumnOf(assembleJson(column, entries), VARCHAR)
      : listColumn(entries[0], column.leaves[0]);
  if (frameColumnLength(decoded) !== end - start) throw new Error('the column does not have as many rows as its group');
  return decoded;
}

function listColumn({ definitions, repetitions, values }: Entries, leaf: Leaf): FrameColumn {
  const itemLevel = getMaxDefinitionLevel(leaf.path.slice(0, leaf.path.findLastIndex(isRepeated) + 1));
  const valueLevel = getMaxDefinitionLevel(leaf.path);
  const rowCount = repetitions.reduce((sum, level) => sum + Number(level === 0), 0);
  const offsets = new Uint32Array(rowCount + 1);
  const nulls = new Uint8Array(rowCount);
  const itemNulls = new Uint8Array(definitions.length);
  let itemCount = 0;
  if (repetitions[0] > 0) throw new Error('a column starts inside a row');
  for (let entry = 0, row = -1; entry < definitions.length; entry++) {
    if (repetitions[entry] === 0) row++;
    if (definitions[entry] >= itemLevel) itemNulls[itemCount++] = Number(definitions[entry] < valueLevel);
    else if (definitions[entry] < itemLevel - 1) nulls[row] = 1;
    offsets[row + 1] = itemCount;
  }
  const hasNullItems = itemCount > frameColumnLength(values);
  return {
    form: 'list',
    offsets,
    items: spread(values, hasNullItems ? itemNulls.slice(0, itemCount) : undefined) as FlatFrameColumn,
    nulls,
  };
}
