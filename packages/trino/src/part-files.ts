/** The Parquet files of one publish: one for each segment, copied from the last publish if that has not changed. */
import { createHash } from 'node:crypto';
import { BIGINT, sameType } from '@ordinaldb/columns';
import {
  type Assignment,
  type Column,
  call,
  cast,
  constant,
  newColumn,
  outputOf,
  type Plan,
  type Query,
} from '@ordinaldb/exec';
import { joinPath, loadFiles } from '@ordinaldb/io';
import type { Runtime } from '@ordinaldb/runtime';
import { type ColumnSchema, foldName, segmentStarts, type TableState } from '@ordinaldb/storage';
import type { Lake } from './lake.ts';
import { type Part, ROW_COLUMN } from './published.ts';
import { storedType } from './stored-types.ts';

export interface FileCounts {
  readonly filesWritten: number;
  readonly filesKept: number;
  readonly bytesWritten: number;
}

export async function writePart(
  { query, runtime }: { readonly query: Query; readonly runtime: Runtime },
  table: TableState,
  columns: readonly ColumnSchema[],
  lake: Lake,
  part: Part,
  last?: Part,
): Promise<FileCounts> {
  const folder = lake.folderOf(part);
  const earlier = last && (await lake.filesOf(last));
  const starts = segmentStarts(table);
  const counts = { filesWritten: 0, filesKept: 0, bytesWritten: 0 };
  await lake.files.makeFolder(folder);
  for (const [index, segment] of table.segments.entries()) {
    const deleted = table.deletions.get(segment);
    // By content, since a store that is made again, or restored from a backup, uses its segments' ids again.
    const contents = [columns.map(({ id, name, type }) => [id, name, type]), segment.entry, segment.reader.fingerprint];
    const hash = createHash('sha256')
      .update(JSON.stringify(contents))
      .update(deleted?.rows ?? '');
    const key = `${hash.digest('hex').slice(0, 32)}.parquet`;
    const [path, same] = [joinPath(folder, `${starts[index]}-${key}`), earlier?.get(key)];
    if (same) {
      await lake.files.copy(same, path);
      counts.filesKept++;
      continue;
    }
    const plan = rowsOfSegment(query, table, columns, index, starts[index]);
    const fields = outputOf(plan).map(({ name, type }) => ({ name, type, isDictionary: false }));
    const { sizeBytes } = await (await loadFiles()).writeRows(
      lake.files,
      path,
      { fields, frames: query.frames(plan), runtime },
      { format: 'parquet' },
    );
    counts.filesWritten++;
    counts.bytesWritten += sizeBytes;
  }
  // S3 has no empty folders, and Trino refuses a partition that has no folder. It reads no file whose name starts with _.
  if (table.segments.length === 0) await lake.files.write(joinPath(folder, '_empty'), []);
  return counts;
}

function stored(column: Column): Assignment {
  const type = storedType(column.type);
  return sameType(type, column.type)
    ? { column, value: column }
    : { column: newColumn(column.name, type), value: cast(column, type) };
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
    assignments: [...columns.map(({ column }) => stored(column)), row],
  };
}
