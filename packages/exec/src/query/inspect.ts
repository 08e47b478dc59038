import type { GlobalOrdinals, OrdinalReport } from '@ordinaldb/index';
import { itemType, type Snapshot, typeName } from '@ordinaldb/storage';
import { Statistics } from './statistics.ts';

export interface TableReport {
  readonly name: string;
  readonly rowCount: number;
  readonly shardCount: number;
  readonly segments: readonly SegmentReport[];
  readonly columns: readonly ColumnReport[];
}

export interface SegmentReport {
  readonly id: number;
  readonly shard: number;
  readonly rowCount: number;
  readonly bytes: number;
  /** Whether its rows are on disk only in the log. */
  readonly inLog: boolean;
}

export interface ColumnReport {
  readonly name: string;
  readonly type: string;
  readonly encoding: 'dictionary' | 'plain' | 'mixed';
  readonly bytes: number;
  /** Of an array: its items that are NULL. */
  readonly nullCount: number;
  /** The sum of the segments' numbers of terms. */
  readonly segmentTerms: number;
  readonly largestDictionary: number;
  readonly ordinals?: OrdinalReport;
}

export function inspect(snapshot: Snapshot, name: string, ordinals: GlobalOrdinals, hasLog: boolean): TableReport {
  const table = snapshot.table(name);
  const statistics = new Statistics(snapshot);
  const segments = table.segments.map(({ entry: { id, shard, rowCount, bytes }, hasFile }) => ({
    id,
    shard,
    rowCount,
    bytes,
    inLog: hasLog && !hasFile,
  }));
  const columns = table.schema.columns.map((column): ColumnReport => {
    const { rowCount, plainRows, bytes, nullCount, segmentTerms, largestDictionary } = statistics.column(
      name,
      column.id,
    );
    const isText = itemType(column.type).kind === 'varchar';
    const isCoded =
      rowCount > 0 ? plainRows === 0 : column.encoding === 'dictionary' || (column.encoding === 'auto' && isText);
    const encoding = isCoded ? 'dictionary' : plainRows === rowCount ? 'plain' : 'mixed';
    const report = {
      name: column.name,
      type: typeName(column.type),
      encoding,
      bytes,
      nullCount,
      segmentTerms,
      largestDictionary,
    } as const;
    return isText && isCoded ? { ...report, ordinals: ordinals.report(table, column) } : report;
  });
  const rowCount = segments.reduce((sum, segment) => sum + segment.rowCount, 0);
  return { name: table.schema.name, rowCount, shardCount: table.schema.shardCount, segments, columns };
}
