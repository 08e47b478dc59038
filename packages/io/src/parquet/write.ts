/** A Parquet file. Its row groups are encoded on the workers, a few ahead of whoever takes the bytes. */

import {
  type DataType,
  type Frame,
  frameBytes,
  frameColumnValues,
  itemType,
  sliceFrame,
  toVector,
} from '@ordinaldb/columns';
import { OwnedArena, type Runtime } from '@ordinaldb/runtime';
import { foldName } from '@ordinaldb/storage';
import { ByteWriter } from 'hyparquet-writer/src/bytewriter.js';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import type { Compression, OutputRows } from '../export/output.ts';
import { needsOwnType, OWN_TYPE_KEY } from '../footer-types.ts';
import { uniqueNames } from '../names.ts';
import type { EncodedChunk, RowGroupJob } from './encode.ts';
import { type CompressionCodec, elementsOf, type RowGroup, type SchemaElement, storedInterval } from './layout.ts';
import { ENCODER, encodeRowGroup, ZSTD } from './task.ts';

const GROUP_ROWS = 120_000;
const GROUP_BYTES = 32 * 2 ** 20;
/** Encoding a column takes several times its bytes, and every thread may be at it. */
const GROUP_SHARE_OF_THREAD = 1 / 16;
/** Less than this is encoded sooner than a worker starts. */
const INLINE_BYTES = 256 * 1024;
const MAGIC = Buffer.from('PAR1');

const CODECS: Readonly<Record<Compression, CompressionCodec>> = {
  none: 'UNCOMPRESSED',
  snappy: 'SNAPPY',
  gzip: 'GZIP',
  zstd: 'ZSTD',
  brotli: 'BROTLI',
  lz4: 'LZ4_RAW',
};

export async function* writeParquet(
  { fields, frames, runtime }: Required<OutputRows>,
  compression: Compression = 'snappy',
  groupRows = GROUP_ROWS,
): AsyncIterable<Uint8Array> {
  await Promise.all([ENCODER.load(), compression === 'zstd' && ZSTD.load()]);
  const codec = CODECS[compression];
  const names = uniqueNames(
    fields.map(({ name }) => name),
    foldName,
  );
  const layOut = (first: readonly Frame[]): SchemaElement[][] =>
    fields.map(({ type }, index) => elementsOf(names[index], type, needsText(type, first, index)));
  let elements: SchemaElement[][] | undefined;
  const rowGroups: RowGroup[] = [];
  const running: Promise<{ chunks: EncodedChunk[]; rowCount: number }>[] = [];
  let offset = BigInt(MAGIC.length);

  async function* writeNext(paths: readonly SchemaElement[][]): AsyncIterable<Uint8Array> {
    const { chunks, rowCount } = await (running.shift() as (typeof running)[number]);
    const columns = chunks.map(({ bytes, dataOffset, ...facts }, index) => {
      const start = offset;
      offset += BigInt(bytes.length);
      const places = {
        dictionary_page_offset: dataOffset > 0 ? start : undefined,
        data_page_offset: start + BigInt(dataOffset),
      };
      const path = {
        type: paths[index].at(-1)?.type ?? 'BYTE_ARRAY',
        path_in_schema: paths[index].map(({ name }) => name),
      };
      return {
        file_offset: start,
        meta_data: { ...facts, ...places, ...path, codec, total_compressed_size: BigInt(bytes.length) },
      };
    });
    rowGroups.push({
      columns,
      num_rows: BigInt(rowCount),
      total_byte_size: chunks.reduce((sum, chunk) => sum + chunk.total_uncompressed_size, 0n),
    });
    yield* [...(rowGroups.length === 1 ? [MAGIC] : []), ...chunks.map(({ bytes }) => bytes)];
  }

  try {
    const groupBytes = Math.min(
      GROUP_BYTES,
      (GROUP_SHARE_OF_THREAD * runtime.heap.buffer.byteLength) / runtime.threads,
    );
    for await (const { group, rowCount, byteCount } of rowGroupsOf(frames, groupRows, groupBytes)) {
      elements ??= layOut(group);
      const columns = elements.map((path, index) => ({ type: fields[index].type, leaf: path[path.length - 1] }));
      const encoding = encodeFrames(runtime, { columns, codec }, group, byteCount < INLINE_BYTES);
      running.push(encoding.then((chunks) => ({ chunks, rowCount })));
      running.at(-1)?.catch(() => {}); // A failure waits for its turn.
      if (running.length > runtime.threads) yield* writeNext(elements);
    }
    elements ??= layOut([]);
    while (running.length > 0) yield* writeNext(elements);
  } finally {
    await Promise.allSettled(running);
  }

  const ownTypes = fields.map(({ type }) => (needsOwnType(itemType(type)) ? itemType(type) : null));
  const footer = new ByteWriter();
  writeMetadata(footer, {
    version: 2,
    created_by: 'ordinaldb',
    schema: [{ name: 'schema', num_children: fields.length }, ...elements.flat()],
    num_rows: rowGroups.reduce((sum, group) => sum + group.num_rows, 0n),
    row_groups: rowGroups,
    key_value_metadata: ownTypes.some(Boolean) ? [{ key: OWN_TYPE_KEY, value: JSON.stringify(ownTypes) }] : undefined,
    metadata_length: 0,
  });
  yield* [...(rowGroups.length === 0 ? [MAGIC] : []), footer.getBytes(), MAGIC];
}

/** The rows go to the worker in shared memory. A message would copy them twice more, and leave garbage on both threads. */
async function encodeFrames(
  runtime: Runtime,
  job: Omit<RowGroupJob, 'parts'>,
  frames: readonly Frame[],
  inline: boolean,
): Promise<EncodedChunk[]> {
  using arena = new OwnedArena(runtime.heap);
  const parts = job.columns.map((_, index) => frames.map(({ columns }) => toVector(arena, columns[index])));
  return await runtime.run(encodeRowGroup, { ...job, parts }, { inline });
}

/** Whether a column has intervals that Parquet's own type cannot hold. */
function needsText(type: DataType, frames: readonly Frame[], index: number): boolean {
  if (itemType(type).kind !== 'interval') return false;
  const intervals = frames.flatMap(({ columns }) => frameColumnValues(columns[index], type).flat());
  return intervals.some((interval) => interval !== null && !storedInterval(interval as bigint));
}

async function* rowGroupsOf(
  frames: OutputRows['frames'],
  mostRows: number,
  mostBytes: number,
): AsyncIterable<{ group: Frame[]; rowCount: number; byteCount: number }> {
  let next = { group: [] as Frame[], rowCount: 0, byteCount: 0 };
  for await (const frame of frames) {
    const step = Math.ceil(frame.rowCount / Math.max(1, Math.ceil(frameBytes(frame) / mostBytes)));
    for (let first = 0; first < frame.rowCount; ) {
      const part = sliceFrame(frame, first, Math.min(frame.rowCount, first + step, first + mostRows - next.rowCount));
      first += part.rowCount;
      next.group.push(part);
      next.rowCount += part.rowCount;
      next.byteCount += frameBytes(part);
      if (next.rowCount < mostRows && next.byteCount < mostBytes) continue;
      yield next;
      next = { group: [], rowCount: 0, byteCount: 0 };
    }
  }
  if (next.rowCount > 0) yield next;
}
