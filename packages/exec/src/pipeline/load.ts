/** Rows from ordinary memory into a flow. */

import { type Frame, toVector } from '@ordinaldb/columns';
import type { Allocator } from '@ordinaldb/runtime';
import type { Column } from '../plan/expression.ts';
import { OPEN } from './column-statistics.ts';
import { type Flow, materializedPipeline, type SpillBuffer } from './flow.ts';
import type { Chunk, Piece } from './spill-buffer.ts';

export function chunkOf(target: Allocator, { rowCount, columns }: Frame): Chunk {
  return { length: rowCount, vectors: columns.map((column) => toVector(target, column)) };
}

export function loadedFlow(columns: readonly Column[], pieces: readonly Piece[], buffer: SpillBuffer): Flow {
  return {
    pipelines: [
      materializedPipeline(
        columns.map((column) => ({ column })),
        pieces,
      ),
    ],
    statistics: () => OPEN,
    buffers: [buffer],
  };
}
