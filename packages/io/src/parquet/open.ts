import type { Scalar } from '@ordinaldb/columns';
import type { FileMetaData, ParquetParsers, RowGroup } from 'hyparquet';
import { parquetMetadataAsync } from 'hyparquet/src/metadata.js';
import { storageWarnings } from '../foreign.ts';
import { damaged, type InputFile, readRangeSync } from '../import/file.ts';
import type { Bounds, FileReader } from '../import/source.ts';
import type { Chunk } from './pages.ts';
import { columnsOf, type ParquetColumn } from './schema.ts';

/** A row group that is larger than this once decoded is read in several pieces, each skipping the others' pages. */
const PIECE_BYTES = 64 * 2 ** 20;
/** Every piece decodes the dictionaries again, and a group of one huge page all of that. */
const MOST_PIECES_OF_GROUP = 32;

/** Dates and times in statistics, in our units. Nanoseconds would have to be rounded, and give no bounds. */
const PARSERS: Partial<ParquetParsers> = {
  dateFromDays: (days) => days,
  timestampFromMilliseconds: (millis) => millis * 1000n,
  timestampFromMicroseconds: (micros) => micros,
  timestampFromNanoseconds: () => undefined,
};

const FORMS: Readonly<Record<string, string>> = {
  tinyint: 'number',
  smallint: 'number',
  integer: 'number',
  date: 'number',
  bigint: 'bigint',
  timestamp: 'bigint',
};

export async function openParquet(file: InputFile): Promise<FileReader> {
  try {
    const slice = (start: number, end = file.sizeBytes): ArrayBuffer => readRangeSync(file.path, start, end).buffer;
    const options = { geoparquet: false, parsers: PARSERS as ParquetParsers };
    return sourceOf(file, await parquetMetadataAsync({ byteLength: file.sizeBytes, slice }, options));
  } catch (error) {
    throw damaged('Parquet', file.name, error);
  }
}

function sourceOf({ path, name, sizeBytes }: InputFile, { schema, row_groups: rowGroups }: FileMetaData): FileReader {
  const columns = columnsOf(schema);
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
      return { chunks, rowCount, bounds: boundsOf(columns, group), pieceRows: Math.ceil(rowCount / pieceCount) };
    });
  const totalRows = groups.reduce((sum, { rowCount }) => sum + rowCount, 0);
  const file = { format: 'parquet', path, name, schema } as const;
  return {
    sizeBytes,
    rowCount: totalRows,
    warnings: storageWarnings(columns),
    async *pieces() {
      if (totalRows === 0)
        yield { piece: { ...file, chunks: [], rowsBefore: 0, start: 0, end: 0 }, bytesRead: sizeBytes };
      let rowsBefore = 0;
      for (const { chunks, rowCount, bounds, pieceRows } of groups) {
        for (let start = 0; start < rowCount; start += pieceRows) {
          const end = Math.min(rowCount, start + pieceRows);
          const bytesRead = Math.round((sizeBytes * (rowsBefore + end)) / totalRows);
          yield { piece: { ...file, chunks, rowsBefore, start, end }, bounds, bytesRead };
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

/** Only where the library gives the statistics exactly, and in our order. */
function boundsOf(columns: readonly ParquetColumn[], group: RowGroup): Bounds[] {
  return columns.flatMap(({ name, type, shape, storedAs, leaves: [leaf] }) => {
    const { min_value: min, max_value: max } = group.columns[leaf.index].meta_data?.statistics ?? {};
    const { converted_type: converted, logical_type: logical } = leaf.path[leaf.path.length - 1].element;
    const isUnsigned = converted?.startsWith('UINT') || (logical?.type === 'INTEGER' && !logical.isSigned);
    const isText = converted === 'UTF8' || logical?.type === 'STRING';
    const form = type.kind === 'varchar' ? isText && 'string' : FORMS[type.kind];
    const isSure = (value: unknown): value is Scalar => typeof value === form && !String(value).includes('\ufffd');
    return shape === 'scalar' && !storedAs && !isUnsigned && isSure(min) && isSure(max)
      ? [{ name, type, min, max }]
      : [];
  });
}
