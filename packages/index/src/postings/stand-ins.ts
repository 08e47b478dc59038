/**
 * Text search of a column that stores no tokens, such as any VARCHAR that SQL or an import made. Each of its segments
 * is analyzed at first need, into a stand-in: a segment of the same rows whose one column has the tokens and postings.
 */

import { listOf, toFrameColumn, toVector, VARCHAR } from '@ordinaldb/columns';
import { defineTask, type Runtime } from '@ordinaldb/runtime';
import { type ColumnSchema, readerOf, Segment, type SegmentHandle, writeSegment } from '@ordinaldb/storage';
import { tokensOf } from '../analysis/token-columns.ts';

/** Stand-ins are kept outside the shared memory, up to this share of its size, and the least recently used go first. */
const KEPT_SHARE = 1 / 4;

interface Job {
  readonly segment: SegmentHandle;
  readonly column: ColumnSchema;
  readonly analyzer: string;
}

export const standInTask = defineTask(
  'standIn',
  ({ segment, column, analyzer }: Job, space) => {
    const reader = readerOf(space.heap, segment);
    const tokens: ColumnSchema = {
      ...column,
      type: listOf(VARCHAR),
      encoding: 'dictionary',
      postings: true,
      tokensOf: { column: column.id, analyzer },
    };
    return writeSegment(space, [tokens], reader.rowCount, () =>
      Array.from({ length: reader.blockCount }, (_, block) => {
        const texts = space.scope(() => toFrameColumn(space, reader.readBlock(space, column.id, block)));
        return toVector(space, tokensOf(texts, column.type, analyzer));
      }),
    );
  },
  (file) => [file.buffer],
);

const files = new Map<string, Uint8Array>();
let keptBytes = 0;

/** The caller releases it. Its column has the id of the one that it stands in for. */
export async function standInFor(
  runtime: Runtime,
  segment: Segment,
  column: ColumnSchema,
  analyzer: string,
  inline: boolean,
): Promise<Segment> {
  const { handle } = segment.reader;
  const key = `${handle.key} ${column.id} ${analyzer}`;
  const file = files.get(key) ?? (await runtime.run(standInTask, { segment: handle, column, analyzer }, { inline }));
  if (!files.delete(key)) keptBytes += file.length;
  files.set(key, file);
  for (const [oldest, { length }] of files) {
    if (keptBytes <= runtime.heap.buffer.byteLength * KEPT_SHARE) break;
    files.delete(oldest);
    keptBytes -= length;
  }
  return new Segment(runtime.heap, { ...segment.entry, checksum: undefined }, file, () => {});
}
