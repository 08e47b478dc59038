import type { Scalar } from '@ordinaldb/columns';
import { storageWarnings } from '../foreign.ts';
import { damaged, type InputFile, readRangeSync } from '../import/file.ts';
import type { Bounds, FileReader } from '../import/source.ts';
import { unpack } from './compression.ts';
import { type ColumnStatistics, parseFooter, parseMetadata, parsePostscript } from './messages.ts';
import { columnsOf, type OrcColumn } from './schema.ts';
import { FIRST_GREGORIAN_DAY } from './times.ts';

const MAX_BLOCK_BYTES = 2 ** 23;
const NO_STRIPE = { offset: 0, indexLength: 0, dataLength: 0, footerLength: 0, rowCount: 0 };

export function openOrc(file: InputFile): FileReader {
  try {
    return sourceOf(file);
  } catch (error) {
    throw damaged('ORC', file.name, error);
  }
}

function sourceOf({ path, name, sizeBytes }: InputFile): FileReader {
  let unread = sizeBytes;
  const readBack = (length: number): Uint8Array => {
    if (length > unread) throw new Error('its footer lies outside the file');
    unread -= length;
    return readRangeSync(path, unread, unread + length);
  };
  const { footerLength, metadataLength, writerVersion, codec, blockBytes } = parsePostscript(readBack(readBack(1)[0]));
  const compression = { codec, blockBytes: Math.min(blockBytes, MAX_BLOCK_BYTES) };
  const { stripes, types, writer, calendar, encryption } = parseFooter(unpack(readBack(footerLength), compression));
  const statistics = parseMetadata(unpack(readBack(metadataLength), compression)).stripes;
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
  const shared = {
    format: 'orc',
    path,
    name,
    types,
    compression,
    isJulian: calendar === 1 || calendar + writer === 0,
  } as const;
  const rowCount = stripes.reduce((sum, stripe) => sum + stripe.rowCount, 0);
  return {
    sizeBytes,
    rowCount,
    warnings: storageWarnings(columns),
    async *pieces() {
      let rowsBefore = 0;
      for (const [index, place] of (stripes.length > 0 ? stripes : [NO_STRIPE]).entries()) {
        const bounds = boundsOf(columns, (writerVersion > 0 && statistics[index]?.columns) || []);
        yield { piece: { ...shared, place, rowsBefore }, bounds, bytesRead: stripes[index + 1]?.offset ?? sizeBytes };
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
    if (!isSure(min) || !isSure(max)) return [];
    return [type.kind === 'bigint' ? { name, type, min: BigInt(min), max: BigInt(max) } : { name, type, min, max }];
  });
}
