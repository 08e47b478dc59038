/** What a record of the log says: how to write the difference between two states as one, and how to replay it. */

import { Deletions } from '../segment/deletions.ts';
import { bitsOf, difference, rowsOf } from '../segment/row-bits.ts';
import type { Segment } from '../segment/segment.ts';
import { type Contents, segmentsOfShard, shardsOf, type TableState } from '../store/snapshot.ts';
import type { LogEntry, LoggedSegment } from './entry.ts';

const MAX_RECORD_BYTES = 8 * 2 ** 20;

/** Gives `undefined` for a change that is large, or that needs a manifest: to a schema, or to the set of files. */
export function recordOf(before: Contents, after: Contents, maxDeletes: number): LogEntry[] | undefined {
  if (before.objects !== after.objects || before.tables.length !== after.tables.length) return undefined;
  const entries: LogEntry[] = [];
  let [bytes, deleteCount] = [0, 0];
  for (let index = 0; index < after.tables.length; index++) {
    const [old, table] = [before.tables[index], after.tables[index]];
    if (table === old) continue;
    const { id } = table.schema;
    if (table.schema !== old.schema || old.segments.some((segment, at) => segment !== table.segments[at]))
      return undefined;
    for (const segment of table.segments.slice(old.segments.length)) {
      const { shard, rowCount, inputBytes } = segment.entry;
      bytes += segment.entry.bytes;
      if (segment.hasFile || bytes > MAX_RECORD_BYTES) return undefined;
      entries.push({ table: id, shard, rowCount, inputBytes, file: segment.bytes });
    }
    for (const segments of table.deletions === old.deletions ? [] : shardsOf(table)) {
      let logRows = 0;
      for (const segment of segments) {
        const { hasFile, entry } = segment;
        const [then, now] = [old.deletions.get(segment), table.deletions.get(segment)];
        if (now && now !== then) {
          deleteCount += now.count - (then?.count ?? 0);
          if (deleteCount > maxDeletes) return undefined;
          const deleted = Array.from(rowsOf(then ? difference(now.rows, then.rows) : now.rows), (row) => logRows + row);
          entries.push({ table: id, shard: entry.shard, ...(hasFile && { segment: entry.id }), deleted });
        }
        if (!hasFile) logRows += entry.rowCount;
      }
    }
  }
  return entries;
}

/**
 * A table after the log's entries. Replaying a delete twice does no harm, and one for a segment that is gone is
 * passed over: the manifest that dropped the segment has it already.
 */
export function replay(
  table: TableState,
  entries: readonly LogEntry[],
  open: (logged: LoggedSegment) => Segment,
): TableState {
  const own = entries.filter((entry) => entry.table === table.schema.id);
  const grown = { ...table, segments: [...table.segments, ...own.filter((entry) => 'file' in entry).map(open)] };
  const deletes = own.filter((entry) => 'deleted' in entry);
  const deletions = new Map(table.deletions);
  for (const shard of new Set(deletes.map((entry) => entry.shard))) {
    const rowsIn = (id: number | undefined): number[] =>
      deletes.flatMap((entry) => (entry.shard === shard && entry.segment === id ? entry.deleted : []));
    const logged = Float64Array.from(rowsIn(undefined)).sort();
    let [logRows, next] = [0, 0];
    for (const segment of segmentsOfShard(grown, shard)) {
      const { id, rowCount } = segment.entry;
      const rows = segment.hasFile ? rowsIn(id) : [];
      if (!segment.hasFile) {
        while (logged[next] < logRows + rowCount) rows.push(logged[next++] - logRows);
        logRows += rowCount;
      }
      if (rows.length > 0)
        deletions.set(segment, Deletions.adding(deletions.get(segment), bitsOf(rows, rowCount), rowCount));
    }
  }
  return { ...grown, deletions };
}
