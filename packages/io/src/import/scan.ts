/** A piece of a file as a query's morsel. A column is decoded only when an operator asks for it, and only for those rows. */

import { type FrameColumn, type MorselRows, sliceFrame, toVector, type Vector } from '@ordinaldb/columns';
import { OrdinalError, type Workspace } from '@ordinaldb/runtime';
import { foldName } from '@ordinaldb/storage';
import { badCell, type InputBatch, type LayoutColumn, type Refuse, type SourceColumn } from '../batch.ts';
import type { ColumnCursor } from '../column-memory.ts';
import { allNull } from '../frame-columns.ts';
import type { FileConstant } from './located.ts';
import { withConstants } from './partitions.ts';
import { readPiece } from './readers.ts';
import type { FilePiece } from './source.ts';

export { withConstants };

export interface FileMorsel {
  readonly piece: FilePiece;
  readonly constants: readonly FileConstant[];
}

export function readMorsel(
  space: Workspace,
  columns: readonly LayoutColumn[],
  { piece, constants }: FileMorsel,
): MorselRows {
  const batch = withConstants(space, readPiece(piece, space), constants);
  const [bad] = batch.malformed ?? [];
  if (bad) throw new OrdinalError('BAD_FILE', `${bad.place}: ${bad.problem}.`);
  const sources = new Map(batch.columns.map((source) => [foldName(source.name), source]));
  const cursors: ColumnCursor[] = [];
  return {
    rowCount: batch.rowCount,
    read(index, first, length) {
      cursors[index] ??= openCursor(space, batch, sources.get(foldName(columns[index].name)), columns[index]);
      return cursors[index].read(first, length);
    },
    close() {
      for (const cursor of cursors) cursor?.close();
    },
  };
}

function openCursor(
  space: Workspace,
  batch: InputBatch,
  source: SourceColumn | undefined,
  target: LayoutColumn,
): ColumnCursor {
  if (!source) return { read: (_, length) => toVector(space, allNull(length, target.type)), close() {} };
  const refuse: Refuse = (row, problem) => {
    throw badCell(batch.place(row), source.name, problem);
  };
  return source.vectors?.(target, refuse) ?? frameCursor(space, source.read(target, refuse), batch.rowCount);
}

function frameCursor(space: Workspace, column: FrameColumn, rowCount: number): ColumnCursor {
  const read = (first: number, length: number): Vector =>
    toVector(space, sliceFrame({ rowCount, columns: [column] }, first, first + length).columns[0]);
  return { read, close() {} };
}
