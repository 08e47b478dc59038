import type { Field } from '@ordinaldb/columns';
import { findNamed } from '@ordinaldb/storage';
import type { ByteRange } from '../file-system/file-system.ts';
import { storageWarnings } from '../foreign.ts';
import { damaged, type InputFile, readRangeSync } from '../import/file.ts';
import type { FileReader, MayMatchBounds } from '../import/source.ts';
import { boundsOf, StrideBounds } from './bounds.ts';
import { unpack } from './compression.ts';
import { parseFooter, parseMetadata, parsePostscript } from './messages.ts';
import { columnsOf } from './schema.ts';
import { Stripe } from './stripe.ts';

const MAX_BLOCK_BYTES = 2 ** 23;
/**
 * A stripe is read in pieces, each from an entry of its indexes. A piece starts inside a compressed chunk of each stream,
 * and unpacks all of it, so pieces are as long as leaves the threads enough of them.
 */
const PIECES_OF_FILE = 8;
const [LEAST_PIECE_ROWS, MOST_PIECE_ROWS] = [100_000, 400_000];
const NO_STRIPE = { offset: 0, indexLength: 0, dataLength: 0, footerLength: 0, rowCount: 0 };

export async function openOrc(file: InputFile): Promise<FileReader> {
  try {
    return await sourceOf(file);
  } catch (error) {
    throw damaged('ORC', file.name, error);
  }
}

async function sourceOf({ path, name, inode, sizeBytes, fetch }: InputFile): Promise<FileReader> {
  let unread = sizeBytes;
  const readBack = async (length: number): Promise<Uint8Array> => {
    if (length > unread) throw new Error('its footer lies outside the file');
    unread -= length;
    await fetch?.([[unread, unread + length]]);
    return readRangeSync(path, unread, unread + length);
  };
  const { footerLength, metadataLength, writerVersion, codec, blockBytes } = parsePostscript(
    await readBack((await readBack(1))[0]),
  );
  const compression = { codec, blockBytes: Math.min(blockBytes, MAX_BLOCK_BYTES) };
  const { stripes, types, indexStride, writer, calendar, encryption } = parseFooter(
    unpack(await readBack(footerLength), compression),
  );
  const statistics = parseMetadata(unpack(await readBack(metadataLength), compression)).stripes;
  if (encryption) throw new Error('encryption is not supported');
  if (stripes.some((stripe) => stripe.offset + stripe.indexLength + stripe.dataLength + stripe.footerLength > unread)) {
    throw new Error('a stripe lies outside the file');
  }
  const columns = columnsOf(types);
  if (['operation', 'originalTransaction', 'bucket', 'rowId'].every((field) => types[0].names.includes(field))) {
    throw new Error(
      'it holds the changes of a transactional Hive table, which are not supported, rather than its rows',
    );
  }
  const rowCount = stripes.reduce((sum, stripe) => sum + stripe.rowCount, 0);
  const isAllNull = (id: number): boolean =>
    rowCount > 0 && stripes.every((_, index) => statistics[index]?.columns[id]?.valueCount === 0);
  const nullNodes = columns.map(({ node }) => node.id).filter(isAllNull);
  const file = {
    path,
    name,
    inode,
    types,
    compression,
    indexStride,
    nullNodes,
    isJava: writer === 0,
    isJulian: calendar === 1 || calendar + writer === 0,
  };
  const wantedRows = Math.max(LEAST_PIECE_ROWS, Math.min(MOST_PIECE_ROWS, rowCount / PIECES_OF_FILE));
  const canSplit = indexStride > 0 && columns.every(({ node }) => node.type);
  return {
    sizeBytes,
    rowCount,
    warnings: storageWarnings(columns),
    async *pieces() {
      let rowsBefore = 0;
      for (const [index, place] of (stripes.length > 0 ? stripes : [NO_STRIPE]).entries()) {
        const known = (writerVersion > 0 && statistics[index]?.columns) || [];
        const bounds = columns.flatMap((column) => boundsOf(column, known[column.node.id]) ?? []);
        const isIndexed = canSplit && place.indexLength > 0;
        const strides = isIndexed && writerVersion > 0 ? new StrideBounds(file, place, columns) : undefined;
        const footerStart = place.offset + place.indexLength + place.dataLength;
        const rangesOf = async (fields: readonly Field[]): Promise<ByteRange[]> => {
          await fetch?.([[footerStart, footerStart + place.footerLength]]);
          const wanted = fields.flatMap((field) => findNamed(columns, field.name) ?? []);
          return new Stripe(file, place).rangesOf(wanted);
        };
        const pieceCount = Math.max(1, Math.round(place.rowCount / wantedRows));
        const pieceRows = isIndexed
          ? indexStride * Math.ceil(place.rowCount / pieceCount / indexStride)
          : place.rowCount;
        for (let start = 0; start === 0 || start < place.rowCount; start += pieceRows || 1) {
          const end = Math.min(place.rowCount, start + pieceRows);
          const bytesRead = rowCount > 0 ? Math.round((sizeBytes * (rowsBefore + end)) / rowCount) : sizeBytes;
          const piece = { format: 'orc', file, place, rowsBefore, start, end } as const;
          const trimmed = (mayMatch: MayMatchBounds) => {
            const rows = strides?.trim(start, end, mayMatch) ?? piece;
            return { piece: { ...piece, ...rows }, rowCount: rows.end - rows.start };
          };
          yield {
            piece,
            trimmed,
            rowCount: end - start,
            bounds,
            bytesRead,
            rangesOf: end > 0 ? rangesOf : undefined,
          };
        }
        rowsBefore += place.rowCount;
      }
    },
  };
}
