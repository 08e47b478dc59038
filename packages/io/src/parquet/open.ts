import { type Field, isBig, type Scalar } from '@ordinaldb/columns';
import { findNamed } from '@ordinaldb/storage';
import type { FileMetaData, ParquetParsers, RowGroup } from 'hyparquet';
import { parquetMetadataAsync } from 'hyparquet/src/metadata.js';
import type { ByteRange } from '../file-system/file-system.ts';
import { pandasRangeIndexes } from '../footer-types.ts';
import { storageWarnings } from '../foreign.ts';
import { damaged, type InputFile, readRangeSync } from '../import/file.ts';
import type { Bounds, FileReader } from '../import/source.ts';
import { hintsOf } from './hints.ts';
import type { Chunk } from './pages.ts';
import { columnsOf, type Leaf, type ParquetColumn } from './schema.ts';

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
  // The library's own drops a U+FEFF at the start.
  stringFromBytes: (bytes) => Buffer.from(bytes).toString(),
};

/** Most footers fit in this. */
const TAIL_BYTES = 64 * 1024;

export async function openParquet(file: InputFile): Promise<FileReader> {
  try {
    const slice = async (start: number, end = file.sizeBytes): Promise<ArrayBuffer> => {
      await file.fetch?.([[start, end]]);
      return readRangeSync(file.path, start, end).buffer;
    };
    const options = { geoparquet: false, parsers: PARSERS as ParquetParsers, initialFetchSize: TAIL_BYTES };
    return sourceOf(file, await parquetMetadataAsync({ byteLength: file.sizeBytes, slice }, options));
  } catch (error) {
    throw damaged('Parquet', file.name, error);
  }
}

function sourceOf({ path, name, inode, sizeBytes }: InputFile, footer: FileMetaData): FileReader {
  const { schema, row_groups: rowGroups, key_value_metadata: metadata = [] } = footer;
  const hints = hintsOf(metadata);
  const columns = columnsOf({ schema, hints });
  const leaves = columns.flatMap((column) => column.leaves);
  if (rowGroups.some((group) => group.columns.length !== leaves.length)) throw new Error('a row group lacks a column');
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
  const isAllNull = ({ index, path }: Leaf): boolean =>
    path[path.length - 1].element.logical_type?.type === 'NULL' ||
    (totalRows > 0 &&
      rowGroups.every((group) => group.columns[index].meta_data?.statistics?.null_count === group.num_rows));
  const rangeIndexes = pandasRangeIndexes(metadata.find(({ key }) => key === 'pandas')?.value, totalRows).filter(
    (index) => !findNamed(columns, index.name),
  );
  const file = {
    path,
    name,
    inode,
    schema,
    hints,
    nullLeaves: leaves.filter(isAllNull).map(({ index }) => index),
    rangeIndexes,
  };
  return {
    sizeBytes,
    rowCount: totalRows,
    warnings: storageWarnings(columns),
    async *pieces() {
      if (totalRows === 0)
        yield {
          piece: { format: 'parquet', file, chunks: [], rowsBefore: 0, start: 0, end: 0 },
          rowCount: 0,
          bytesRead: sizeBytes,
        };
      let rowsBefore = 0;
      for (const { chunks, rowCount, bounds, pieceRows } of groups) {
        const rangesOf = (fields: readonly Field[]): ByteRange[] =>
          fields
            .flatMap((field) => findNamed(columns, field.name)?.leaves ?? [])
            .map(({ index }) => [chunks[index].start, chunks[index].end]);
        for (let start = 0; start < rowCount; start += pieceRows) {
          const end = Math.min(rowCount, start + pieceRows);
          const bytesRead = Math.round((sizeBytes * (rowsBefore + end)) / totalRows);
          yield {
            piece: { format: 'parquet', file, chunks, rowsBefore, start, end },
            rowCount: end - start,
            bounds,
            bytesRead,
            rangesOf,
          };
        }
        rowsBefore += rowCount;
      }
    },
  };
}

function chunksOf(group: RowGroup, sizeBytes: number): Chunk[] {
  return group.columns.map(({ meta_data: chunk, file_path: elsewhere, crypto_metadata: encryption }) => {
    if (!chunk || elsewhere || encryption)
      throw new Error('a column that is encrypted, or lies in another file, is not supported');
    // Some writers give 0 for a dictionary that they do not have.
    const start = Math.min(
      Number(chunk.dictionary_page_offset || chunk.data_page_offset),
      Number(chunk.data_page_offset) || sizeBytes,
    );
    const end = start + Number(chunk.total_compressed_size);
    if (!(start >= 0 && start <= end && end <= sizeBytes)) throw new Error('a column lies outside the file');
    return { start, end, codec: chunk.codec };
  });
}

/** Only where the library gives the statistics exactly, and in our order. */
function boundsOf(columns: readonly ParquetColumn[], group: RowGroup): Bounds[] {
  return columns.flatMap(({ name, type, shape, leaves: [leaf] }) => {
    const statistics = group.columns[leaf.index].meta_data?.statistics ?? {};
    const form = type.kind === 'varchar' ? 'string' : isBig(type) ? 'bigint' : 'number';
    // The older pair of fields was compared as signed, which is right for all but text.
    const {
      min_value: min = form === 'string' ? undefined : statistics.min,
      max_value: max = form === 'string' ? undefined : statistics.max,
    } = statistics;
    const isSure = (value: unknown): value is Scalar => typeof value === form && !String(value).includes('\ufffd');
    if (shape !== 'scalar' || !leaf.hasBounds) return [];
    if (statistics.null_count === group.num_rows) return [{ name, type }];
    return isSure(min) && isSure(max) ? [{ name, type, values: { min, max } }] : [];
  });
}
