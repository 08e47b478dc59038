import { type Field, isBig, type Scalar } from '@ordinaldb/columns';
import { findNamed } from '@ordinaldb/storage';
import type { ByteRange } from '../file-system/file-system.ts';
import { storageWarnings } from '../foreign.ts';
import { damaged, type InputFile, readRangeSync } from '../import/file.ts';
import type { Bounds, FileReader } from '../import/source.ts';
import { FIRST_GREGORIAN_DAY } from '../julian.ts';
import { unpack } from './compression.ts';
import { type ColumnStatistics, parseFooter, parseMetadata, parsePostscript } from './messages.ts';
import { columnsOf, type OrcColumn } from './schema.ts';
import { Stripe } from './stripe.ts';

const MAX_BLOCK_BYTES = 2 ** 23;
/** A stripe is read in pieces of about so many rows, each from an entry of its indexes. */
const PIECE_ROWS = 250_000;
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
  const canSplit = indexStride > 0 && columns.every(({ node }) => node.type);
  return {
    sizeBytes,
    rowCount,
    warnings: storageWarnings(columns),
    async *pieces() {
      let rowsBefore = 0;
      for (const [index, place] of (stripes.length > 0 ? stripes : [NO_STRIPE]).entries()) {
        const bounds = boundsOf(columns, (writerVersion > 0 && statistics[index]?.columns) || []);
        const footerStart = place.offset + place.indexLength + place.dataLength;
        const rangesOf = async (fields: readonly Field[]): Promise<ByteRange[]> => {
          await fetch?.([[footerStart, footerStart + place.footerLength]]);
          const wanted = fields.flatMap((field) => findNamed(columns, field.name) ?? []);
          return new Stripe(file, place).rangesOf(wanted);
        };
        const pieceRows =
          canSplit && place.indexLength > 0 ? indexStride * Math.ceil(PIECE_ROWS / indexStride) : place.rowCount;
        for (let start = 0; start === 0 || start < place.rowCount; start += pieceRows || 1) {
          const end = Math.min(place.rowCount, start + pieceRows);
          const bytesRead = rowCount > 0 ? Math.round((sizeBytes * (rowsBefore + end)) / rowCount) : sizeBytes;
          yield {
            piece: { format: 'orc', file, place, rowsBefore, start, end },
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

function boundsOf(columns: readonly OrcColumn[], statistics: readonly ColumnStatistics[]): Bounds[] {
  return columns.flatMap(({ name, type, node }) => {
    const { integers, strings, dates } = statistics[node.id] ?? {};
    const { min, max } = integers ?? strings ?? dates ?? {};
    const isSure = (value?: Scalar): value is Scalar =>
      typeof value === 'string'
        ? // Java has ordered strings both by bytes and by UTF-16 units, which agree below the surrogates.
          !/[\ud800-\uffff]/.test(value)
        : Number.isSafeInteger(value) && (!dates || (value as number) >= FIRST_GREGORIAN_DAY);
    if (!node.type || node.intervalUnit || !isSure(min) || !isSure(max)) return [];
    return [{ name, type, values: isBig(type) ? { min: BigInt(min), max: BigInt(max) } : { min, max } }];
  });
}
