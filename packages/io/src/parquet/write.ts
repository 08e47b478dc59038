import {
  type DataType,
  type Frame,
  frameBytes,
  frameColumnValues,
  type ScalarType,
  typeName,
} from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { foldName } from '@ordinaldb/storage';
import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import type { OutputRows } from '../export/output.ts';
import { uniqueNames } from '../names.ts';

type SchemaElement = ParquetWriter['schema'][number];

const GROUP_ROWS = 120_000;
const GROUP_BYTES = 32 * 2 ** 20;

/** Snappy pages, with dictionaries where they pay and statistics for every row group. */
export async function* writeParquet({ fields, frames }: OutputRows): AsyncIterable<Uint8Array> {
  const names = uniqueNames(
    fields.map(({ name }) => name),
    foldName,
  );
  const columns = fields.flatMap(({ type }, index) => elementsOf(names[index], type));
  const bytes = new ByteWriter();
  const writer = new ParquetWriter({
    writer: bytes,
    schema: [{ name: 'schema', num_children: fields.length }, ...columns],
  });
  const takeBytes = (): Uint8Array => {
    const written = bytes.getBytes().slice();
    bytes.index = 0;
    return written;
  };
  for await (const group of rowGroupsOf(frames)) {
    const columnData = fields.map(({ type }, index) => ({
      name: names[index],
      data: group.flatMap((frame) => frameColumnValues(frame.columns[index], type)),
    }));
    writer.write({ columnData, rowGroupSize: 2 * GROUP_ROWS });
    yield takeBytes();
  }
  writer.finish();
  yield takeBytes();
}

async function* rowGroupsOf(frames: OutputRows['frames']): AsyncIterable<Frame[]> {
  let [group, rowCount, byteCount]: [Frame[], number, number] = [[], 0, 0];
  for await (const frame of frames) {
    group.push(frame);
    rowCount += frame.rowCount;
    byteCount += frameBytes(frame);
    if (rowCount < GROUP_ROWS && byteCount < GROUP_BYTES) continue;
    yield group;
    [group, rowCount, byteCount] = [[], 0, 0];
  }
  if (rowCount > 0) yield group;
}

function elementsOf(name: string, type: DataType): SchemaElement[] {
  if (type.kind !== 'list') return [{ name, repetition_type: 'OPTIONAL', ...leafOf(type) }];
  return [
    { name, repetition_type: 'OPTIONAL', converted_type: 'LIST', num_children: 1 },
    { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
    ...elementsOf('element', type.item),
  ];
}

function leafOf(type: ScalarType): Omit<SchemaElement, 'name'> {
  switch (type.kind) {
    case 'boolean':
      return { type: 'BOOLEAN' };
    case 'tinyint':
      return { type: 'INT32', converted_type: 'INT_8' };
    case 'smallint':
      return { type: 'INT32', converted_type: 'INT_16' };
    case 'integer':
      return { type: 'INT32' };
    case 'bigint':
      return { type: 'INT64' };
    case 'float':
      return { type: 'FLOAT' };
    case 'double':
      return { type: 'DOUBLE' };
    case 'date':
      return { type: 'INT32', converted_type: 'DATE' };
    case 'timestamp':
      return { type: 'INT64', logical_type: { type: 'TIMESTAMP', unit: 'MICROS', isAdjustedToUTC: false } };
    case 'varchar':
      return { type: 'BYTE_ARRAY', converted_type: 'UTF8' };
    case 'decimal': {
      const stored =
        type.precision <= 18 ? { type: 'INT64' as const } : { type: 'FIXED_LEN_BYTE_ARRAY' as const, type_length: 16 };
      return { ...stored, converted_type: 'DECIMAL', precision: type.precision, scale: type.scale };
    }
    default:
      throw new OrdinalError('UNSUPPORTED', `Writing ${typeName(type)} as Parquet is not supported.`);
  }
}
