import { OrdinalError } from '@ordinaldb/runtime';
import type { FileMetaData, RowGroup } from 'hyparquet';
import { parquetMetadataAsync } from 'hyparquet/src/metadata.js';
import { fileError, type InputFile, readRange } from '../import/file.ts';
import type { Source } from '../import/source.ts';
import type { Chunk } from './pages.ts';
import { columnsOf } from './schema.ts';

/** A row group that is larger than this once decoded is read in several pieces, each skipping the others' pages. */
const PIECE_BYTES = 64 * 2 ** 20;
/** Every piece decodes the dictionaries again, and a group of one huge page all of that. */
const MOST_PIECES_OF_GROUP = 32;

export async function openParquet({ path, sizeBytes, isGzip }: InputFile): Promise<Source> {
  if (isGzip)
    throw new OrdinalError('UNSUPPORTED', `${path} is Parquet inside gzip, which is not supported. Unpack it first.`);
  try {
    const slice = async (start: number, end = sizeBytes): Promise<ArrayBuffer> =>
      (await readRange(path, start, end)).buffer;
    const metadata = await parquetMetadataAsync({ byteLength: sizeBytes, slice }, { geoparquet: false });
    return sourceOf(path, sizeBytes, metadata);
  } catch (error) {
    throw parquetError(path, error);
  }
}

function sourceOf(path: string, sizeBytes: number, { schema, row_groups: rowGroups }: FileMetaData): Source {
  const columns = columnsOf(schema);
  const warnings = columns.flatMap(({ name, storedAs }) =>
    storedAs ? [`Column "${name}" is stored as ${storedAs}.`] : [],
  );
  const canSplit =
    schema.slice(1).every((element) => element.repetition_type !== 'REPEATED') &&
    columns.every(({ shape }) => shape === 'scalar');
  const groups = rowGroups
    .filter((group) => group.num_rows > 0)
    .map((group) => {
      const chunks = chunksOf(group, sizeBytes);
      const rowCount = Number(group.num_rows);
      const decodedBytes = Math.max(Number(group.total_byte_size), 8 * rowCount * chunks.length);
      const pieceCount = canSplit ? Math.min(MOST_PIECES_OF_GROUP, Math.ceil(decodedBytes / PIECE_BYTES)) : 1;
      return { chunks, rowCount, pieceRows: Math.ceil(rowCount / pieceCount) };
    });
  const totalRows = groups.reduce((sum, { rowCount }) => sum + rowCount, 0);
  const file = { format: 'parquet', path, schema } as const;
  return {
    sizeBytes,
    warnings,
    async *pieces() {
      if (totalRows === 0)
        yield { piece: { ...file, chunks: [], rowsBefore: 0, start: 0, end: 0 }, bytesRead: sizeBytes };
      let rowsBefore = 0;
      for (const { chunks, rowCount, pieceRows } of groups) {
        for (let start = 0; start < rowCount; start += pieceRows) {
          const end = Math.min(rowCount, start + pieceRows);
          const bytesRead = Math.round((sizeBytes * (rowsBefore + end)) / totalRows);
          yield { piece: { ...file, chunks, rowsBefore, start, end }, bytesRead };
        }
        rowsBefore += rowCount;
      }
    },
  };
}

function chunksOf(group: RowGroup, sizeBytes: number): Chunk[] {
  return group.columns.map(({ meta_data: chunk, file_path: elsewhere, crypto_metadata: encryption }) => {
    if (!chunk || elsewhere || encryption) throw new Error('a column is encrypted, or lies in another file');
    // Some writers give 0 for a dictionary that they do not have.
    const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
    const end = start + Number(chunk.total_compressed_size);
    if (!(start >= 0 && start <= end && end <= sizeBytes)) throw new Error('a column lies outside the file');
    return { start, end, codec: chunk.codec };
  });
}

/** The decoder reports a damaged file with whatever error it runs into. */
export function parquetError(place: string, error: unknown): unknown {
  const known = fileError(place, error);
  if (known instanceof OrdinalError) return known;
  const detail = (error as Error).message.replace(/^parquet /, '');
  return new OrdinalError(
    'BAD_FILE',
    `${place}: not Parquet that can be read, perhaps damaged or cut short (${detail}).`,
    { cause: error },
  );
}
