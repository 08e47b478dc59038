import { itemType, typeName } from '@ordinaldb/columns';
import type { GlobalOrdinals, OrdinalReport } from '@ordinaldb/index';
import { liveRowCount, type Snapshot } from '@ordinaldb/storage';
import type { AggregateCache, AggregateCacheReport } from './aggregate-cache/cache.ts';
import { Statistics } from './optimizer/statistics.ts';

export interface TableReport {
  readonly name: string;
  readonly rowCount: number;
  readonly shardCount: number;
  readonly segments: readonly SegmentReport[];
  readonly columns: readonly ColumnReport[];
  readonly aggregateCache: AggregateCacheReport;
}

export interface SegmentReport {
  readonly id: number;
  readonly shard: number;
  /** With those that are deleted, which a merge will drop. */
  readonly rowCount: number;
  readonly deletedRows: number;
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

interface Surroundings {
  readonly ordinals: GlobalOrdinals;
  readonly aggregateCache: AggregateCache | undefined;
  readonly hasLog: boolean;
}

export function inspect(
  snapshot: Snapshot,
  name: string,
  { ordinals, aggregateCache: cache, hasLog }: Surroundings,
): TableReport {
  const table = snapshot.table(name);
  const statistics = new Statistics(snapshot);
  const segments = table.segments.map((segment): SegmentReport => {
    const { id, shard, rowCount, bytes } = segment.entry;
    const deletedRows = table.deletions.get(segment)?.count ?? 0;
    return { id, shard, rowCount, deletedRows, bytes, inLog: hasLog && !segment.hasFile };
  });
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
  const rowCount = liveRowCount(table);
  const aggregateCache = cache?.report(table.schema.id) ?? { entryCount: 0, bytes: 0, hits: 0, misses: 0 };
  return { name: table.schema.name, rowCount, shardCount: table.schema.shardCount, segments, columns, aggregateCache };
}
