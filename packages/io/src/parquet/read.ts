/**
 * Rows of a row group as a batch.
 *
 * A leaf's entry says with its definition level how many of the optional and repeated nodes above it exist, and
 * with a repetition level of 0 that it starts a row (Melnik et al., "Dremel", 2010).
 */

import { closeSync, openSync } from 'node:fs';
import {
  type CodedFrameColumn,
  type FlatFrameColumn,
  type FrameColumn,
  frameColumnLength,
  frameColumnOf,
  VARCHAR,
} from '@ordinaldb/columns';
import type { SchemaElement } from 'hyparquet';
import { getMaxDefinitionLevel } from 'hyparquet/src/schema.js';
import type { InputBatch } from '../batch.ts';
import { take } from '../frame-columns.ts';
import { damaged } from '../import/file.ts';
import { typedColumn } from '../typed-column.ts';
import { assembleJson } from './nested.ts';
import { type Chunk, type Entries, readEntries } from './pages.ts';
import { columnsOf, isRepeated, type Leaf, type ParquetColumn } from './schema.ts';

export interface ParquetPiece {
  readonly format: 'parquet';
  readonly path: string;
  readonly name: string;
  readonly schema: SchemaElement[];
  readonly chunks: readonly Chunk[];
  /** In the row groups before this one. */
  readonly rowsBefore: number;
  /** The rows of the group that this piece has. */
  readonly start: number;
  readonly end: number;
}

export function readParquet(piece: ParquetPiece): InputBatch {
  const { name, rowsBefore, start, end } = piece;
  const place = (row: number): string => `${name}, row ${rowsBefore + start + row + 1}`;
  const columns = columnsOf(piece.schema).map((column) => {
    const decode = (): FrameColumn => {
      try {
        return start === end ? frameColumnOf([], column.type) : readColumn(piece, column);
      } catch (error) {
        throw damaged('Parquet', `${name}, column "${column.name}"`, error);
      }
    };
    return typedColumn({ name: column.name, type: column.type, origin: name, decode });
  });
  return { rowCount: end - start, columns, place };
}

function readColumn({ path, chunks, start, end }: ParquetPiece, column: ParquetColumn): FrameColumn {
  const fd = openSync(path, 'r');
  let entries: Entries[];
  try {
    entries = column.leaves.map((leaf) => readEntries(fd, chunks[leaf.index], leaf, start, end));
  } finally {
    closeSync(fd);
  }
  const decoded =
    column.shape === 'json'
      ? frameColumnOf(assembleJson(column, entries), VARCHAR)
      : column.shape === 'list'
        ? listColumn(entries[0], column.leaves[0])
        : scalarColumn(entries[0], column.leaves[0], start - entries[0].skipped, end - entries[0].skipped);
  if (frameColumnLength(decoded) !== end - start) throw new Error('the column does not have as many rows as its group');
  return decoded;
}

/** The entries from `start` to `end`, NULL where they have no value. */
function scalarColumn(entries: Entries, leaf: Leaf, start: number, end: number): FlatFrameColumn | CodedFrameColumn {
  const { definitions, terms, codes, count } = entries;
  if (start === 0 && frameColumnLength(codes ? { form: 'coded', codes, terms } : terms) === count && count === end) {
    return codes ? { form: 'coded', codes, terms } : terms;
  }
  const defined = getMaxDefinitionLevel(leaf.path);
  const rows = new Int32Array(Math.min(end, count) - start);
  const nulls = new Uint8Array(rows.length);
  for (let entry = 0, value = 0; entry < start + rows.length; entry++) {
    const hasValue = defined === 0 || definitions[entry] === defined;
    if (entry >= start) {
      if (hasValue) rows[entry - start] = codes ? codes[value] : value;
      else nulls[entry - start] = 1;
    }
    if (hasValue) value++;
  }
  return codes && frameColumnLength(terms) > 0
    ? { form: 'coded', codes: rows, terms, nulls }
    : take(terms, rows, nulls);
}

function listColumn(entries: Entries, leaf: Leaf): FrameColumn {
  const { definitions, repetitions } = entries;
  const itemLevel = getMaxDefinitionLevel(leaf.path.slice(0, leaf.path.findLastIndex(isRepeated) + 1));
  const rowCount = repetitions.reduce((sum, level) => sum + Number(level === 0), 0);
  const offsets = new Uint32Array(rowCount + 1);
  const nulls = new Uint8Array(rowCount);
  let itemCount = 0;
  for (let entry = 0, row = -1; entry < definitions.length; entry++) {
    if (repetitions[entry] === 0) row++;
    if (definitions[entry] >= itemLevel) itemCount++;
    else if (definitions[entry] < itemLevel - 1) nulls[row] = 1;
    offsets[row + 1] = itemCount;
  }
  const ofItems = { ...entries, count: itemCount, definitions: definitions.filter((level) => level >= itemLevel) };
  return { form: 'list', offsets, items: scalarColumn(ofItems, leaf, 0, itemCount), nulls };
}
