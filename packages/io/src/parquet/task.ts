import { defineExtension, defineTask, type Resumable } from '@ordinaldb/runtime';
import type { EncodedChunk, RowGroupJob } from './encode.ts';

export { ZSTD } from './zstd.ts';

export const ENCODER = defineExtension('parquet-encoder', () => import('./encode.ts'));

export const encodeRowGroup = defineTask(
  'encodeRowGroup',
  function* (job: RowGroupJob, space): Resumable<EncodedChunk[]> {
    const chunks: EncodedChunk[] = [];
    for (const index of job.columns.keys()) {
      chunks.push(space.scope(() => ENCODER.module.encodeChunk(space, job, index)));
      yield;
    }
    return chunks;
  },
  (chunks) => chunks.map(({ bytes }) => bytes.buffer as ArrayBuffer),
);
