import { type Frame, frameBuffers } from '@ordinaldb/columns';
import {
  defineExtension,
  defineTask,
  type ErrorCode,
  isOutOfMemory,
  OrdinalError,
  type Resumable,
} from '@ordinaldb/runtime';
import { type BadRow, checkNames, type Layout, readFrame } from '../batch.ts';
import { type Finding, findingsOf } from '../infer/survey.ts';
import type { FileConstant } from './located.ts';
import { readPiece } from './readers.ts';
import type { FilePiece } from './source.ts';

/** What to do with a piece. */
export interface DecodeRequest {
  /** Converts it to this. */
  readonly layout?: Layout;
  /** The layout is certain, and may leave out columns, so the piece is not surveyed. */
  readonly isScan?: boolean;
  /** Bad rows are set aside rather than an error. */
  readonly keepsRejects?: boolean;
}

export interface Decoded {
  readonly findings: readonly Finding[];
  /** How many of them are of the file's own columns. Those of its folders come after. */
  readonly ownCount: number;
  readonly rowCount: number;
  readonly blankRows: number;
  readonly rejects: readonly BadRow[];
  readonly frame?: Frame;
  /** Why the piece does not fit the layout. It is not thrown, since the findings may lead to a layout that it fits. */
  readonly misfit?: { readonly code: ErrorCode; readonly message: string };
}

/** What every format's pieces need. */
export const SCAN = defineExtension('files', () => import('./scan.ts'));

export const decodePiece = defineTask(
  'decodePiece',
  function* (
    input: DecodeRequest & { piece: FilePiece; constants: readonly FileConstant[] },
    space,
  ): Resumable<Decoded> {
    const { layout, isScan, keepsRejects } = input;
    const own = readPiece(input.piece, space);
    yield;
    const batch = SCAN.module.withConstants(space, own, input.constants);
    const { rowCount, blankRows = 0, malformed = [] } = batch;
    if (malformed.length > 0 && !keepsRejects) {
      throw new OrdinalError('BAD_FILE', `${malformed[0].place}: ${malformed[0].problem}.`);
    }
    const rejects = [...malformed];
    const surveyed = {
      findings: isScan ? [] : findingsOf(batch),
      ownCount: isScan ? 0 : own.columns.length,
      rowCount,
      blankRows,
      rejects,
    };
    if (!layout) return surveyed;
    try {
      if (!isScan) checkNames(batch, layout);
      return { ...surveyed, frame: yield* readFrame(batch, layout, keepsRejects ? rejects : undefined) };
    } catch (error) {
      if (isScan || !(error instanceof OrdinalError) || isOutOfMemory(error)) throw error;
      return { ...surveyed, misfit: { code: error.code, message: error.message } };
    }
  },
  ({ frame }) => (frame ? frameBuffers(frame) : []),
);
