import { defineTask, type ErrorCode, OrdinalError } from '@ordinaldb/runtime';
import { type Frame, frameBuffers } from '@ordinaldb/storage';
import { type Batch, type Layout, toFrame } from '../batch.ts';
import { type Finding, findingsOf } from '../infer/survey.ts';
import type { Piece } from './source.ts';

export interface Decoded {
  readonly findings: readonly Finding[];
  readonly blankRows: number;
  readonly frame?: Frame;
  /** Why the piece does not fit the layout. It is not thrown, since the findings may lead to a layout that it fits. */
  readonly misfit?: { readonly code: ErrorCode; readonly message: string };
}

/** Surveys a piece and, given a layout, converts it. */
export const decodePiece = defineTask(
  'decodePiece',
  async ({ piece, layout }: { piece: Piece; layout?: Layout }): Promise<Decoded> => {
    const batch = await readPiece(piece);
    const surveyed = { findings: findingsOf(batch), blankRows: batch.blankRows ?? 0 };
    try {
      return { ...surveyed, frame: layout && toFrame(batch, layout) };
    } catch (error) {
      if (!(error instanceof OrdinalError)) throw error;
      return { ...surveyed, misfit: { code: error.code, message: error.message } };
    }
  },
  ({ frame }) => (frame ? frameBuffers(frame) : []),
);

async function readPiece(piece: Piece): Promise<Batch> {
  switch (piece.format) {
    case 'csv':
      return (await import('../csv/read.ts')).readCsv(piece);
    case 'ndjson':
      return (await import('../json/read.ts')).readJson(piece);
    case 'parquet':
      return (await import('../parquet/read.ts')).readParquet(piece);
  }
}
