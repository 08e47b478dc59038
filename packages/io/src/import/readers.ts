/** The code that decodes each format. A thread loads it only once some file needs it. */

import { defineExtension, type Workspace } from '@ordinaldb/runtime';
import type { InputBatch } from '../batch.ts';
import type { FilePiece } from './source.ts';

export const READERS = {
  csv: defineExtension('csv', () => import('../csv/read.ts')),
  json: defineExtension('json', () => import('../json/read.ts')),
  parquet: defineExtension('parquet', () => import('../parquet/read.ts')),
  orc: defineExtension('orc', () => import('../orc/read.ts')),
};

export function readPiece(piece: FilePiece, space: Workspace): InputBatch {
  return piece.format === 'batch' ? piece.batch : READERS[piece.format].module.read(piece as never, space);
}
