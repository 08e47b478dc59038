/** The Parquet files of one publish: one for each segment, linked from the last publish if that has not changed. */
import { createHash } from 'node:crypto';
import { link, mkdir, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { BIGINT } from '@ordinaldb/columns';
import { call, constant, newColumn, outputOf, type Plan, passOn, type Query } from '@ordinaldb/exec';
import { loadFiles } from '@ordinaldb/io';
import { type ColumnSchema, foldName, segmentStarts, type TableState } from '@ordinaldb/storage';
import { ROW_COLUMN } from './published.ts';

export interface FileCounts {
  readonly filesWritten: number;
  readonly filesKept: number;
  readonly bytesWritten: number;
}

export async function writePart(
  query: Query,
  table: TableState,
  columns: readonly ColumnSchema[],
  folder: string,
  last?: string,
): Promise<FileCounts> {
  const earlier = new Map(
    last ? (await readdir(last)).map((file) => [file.replace(/^\d+-/, ''), join(last, file)]) : [],
  );
  const starts = segmentStarts(table);
  const counts = { filesWritten: 0, filesKept: 0, bytesWritten: 0 };
  await mkdir(folder, { recursive: true });
  for (const [index, segment] of table.segments.entries()) {
    const deleted = table.deletions.get(segment);
    // By content, since a store that is made again, or restored from a backup, uses its segments' ids again.
    const contents = [columns.map(({ id, name, type }) => [id, name, type]), segment.entry, segment.reader.fingerprint];
    const hash = createHash('sha256')
      .update(JSON.stringify(contents))
      .update(deleted?.rows ?? '');
    const key = `${hash.digest('hex').slice(0, 32)}.parquet`;
    const [path, same] = [join(folder, `${starts[index]}-${key}`), earlier.get(key)];
    if (same) {
      await link(same, path);
      counts.filesKept++;
      continue;
    }
    const plan = rowsOfSegment(query, table, columns, index, starts[index]);
    const fields = outputOf(plan).map(({ name, type }) => ({ name, type, isDictionary: false }));
    await (await loadFiles()).exportFile(path, { fields, frames: query.frames(plan) }, { format: 'parquet' });
    counts.filesWritten++;
    counts.bytesWritten += (await stat(path)).size;
  }
  return counts;
}

function rowsOfSegment(
  query: Query,
  table: TableState,
  schemas: readonly ColumnSchema[],
  segment: number,
  start: number,
): Plan {
  const { rowCount } = table.segments[segment].entry;
  const within = query.rowsAt(
    table.schema.name,
    Array.from({ length: rowCount }, (_, row) => start + row),
  );
  const columns = schemas.map(({ id, name, type }) => ({ column: newColumn(foldName(name), type), source: id }));
  const position = newColumn('position', BIGINT);
  const row = {
    column: newColumn(ROW_COLUMN, BIGINT),
    value: call('subtract', [position, constant(BigInt(start), BIGINT)]),
  };
  return {
    kind: 'project',
    input: { kind: 'scan', table: table.schema.name, columns, within, position },
    assignments: [...passOn(columns.map(({ column }) => column)), row],
  };
}
