/** Hive's partitions: a folder named `key=value` gives a column to every file below it. */

import { dirname } from 'node:path';
import { unescape as unescapePercents } from 'node:querystring';
import { foldName } from '@ordinaldb/storage';
import type { InputBatch, SourceColumn } from '../batch.ts';
import { csvColumn } from '../csv/column.ts';

export type Partition = readonly (readonly [key: string, value: string])[];

const SPELLING = { delimiter: ',', nullText: '__HIVE_DEFAULT_PARTITION__' };

export function partitionOf(name: string): Partition {
  const pairs = dirname(name)
    .split(/[\\/]/)
    .flatMap((folder) => {
      const [, key, value] = /^([^=]+)=([^=]*)$/.exec(folder) ?? [];
      return key ? [[unescapePercents(key), unescapePercents(value)] as const] : [];
    });
  return [...new Map(pairs)];
}

/** Values are read as fields of CSV are. */
export function partitionColumns(
  partition: Partition,
  { rowCount, place }: Omit<InputBatch, 'columns'>,
): SourceColumn[] {
  return partition.map(([name, value]) => {
    const header = { name, origin: `The folder ${name}=${value}`, place, spelling: SPELLING };
    return csvColumn(header, { terms: rowCount > 0 ? [value] : [], codes: new Int32Array(rowCount) });
  });
}

/** A column of the file's own wins over a folder's. */
export function withPartition(batch: InputBatch, partition: Partition): InputBatch {
  const own = new Set(batch.columns.map(({ name }) => foldName(name)));
  const added = partitionColumns(partition, batch).filter(({ name }) => !own.has(foldName(name)));
  return { ...batch, columns: [...batch.columns, ...added] };
}
