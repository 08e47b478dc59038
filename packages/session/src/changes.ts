/** INSERT, UPDATE, DELETE and MERGE, once they are bound. */

import { BOOLEAN, DOUBLE, type Frame, frameColumnValues } from '@ordinaldb/columns';
import type { Query, Settings } from '@ordinaldb/exec';
import { deleteRows } from '@ordinaldb/exec';
import { takeRows } from '@ordinaldb/io';
import { OrdinalError } from '@ordinaldb/runtime';
import type { RowCommand } from '@ordinaldb/sql';
import type { WriteTarget } from '@ordinaldb/storage';
import { isIndex, RowMarks } from '@ordinaldb/storage';

export interface Changed {
  readonly rowCount: number;
  /** The rows of RETURNING, which nobody may see before the write has succeeded. */
  readonly returned: readonly Frame[];
}

export async function changeRows(
  command: RowCommand,
  target: WriteTarget,
  query: Query,
  settings: Settings,
  signal: AbortSignal | undefined,
): Promise<Changed> {
  const { kind, table, plan, onConflict, returning } = command;
  const stored = query.table(table.name);
  if (isIndex(stored)) await (await import('@ordinaldb/search')).prepareRows(target, stored);
  if (kind === 'delete' && !returning)
    return { rowCount: await deleteRows(target, query, table.name, plan, settings), returned: [] };

  const deleting = kind === 'insert' ? undefined : new RowMarks(query.snapshot.table(table.name));
  const width = kind === 'delete' ? 0 : table.columns.length;
  const returned: Frame[] = [];
  let changedCount = 0;
  async function* newRows(): AsyncIterable<Frame> {
    for await (const { rowCount, columns } of query.frames(plan, settings)) {
      changedCount += rowCount;
      if (returning) returned.push({ rowCount, columns: columns.slice(-returning.length) });
      if (kind === 'merge') yield merged({ rowCount, columns }, width, deleting as RowMarks);
      else {
        deleting?.addAll(columns[width]);
        yield { rowCount, columns: columns.slice(0, width) };
      }
    }
  }
  if (kind === 'delete') {
    for await (const _ of newRows());
    await target.delete(deleting as RowMarks);
    return { rowCount: changedCount, returned };
  }
  const addedCount = await target.append(table, newRows(), { deleting, onConflict, signal });
  return { rowCount: kind === 'merge' ? changedCount : addedCount, returned };
}

/** Marks the rows that a frame of a MERGE replaces or deletes, and gives those that it adds. */
function merged({ columns }: Frame, width: number, deleting: RowMarks): Frame {
  for (const position of frameColumnValues(columns[width], DOUBLE)) {
    if (position === null || deleting.add(position as number)) continue;
    const problem = `MERGE would change a row of table "${deleting.table.schema.name}" twice`;
    throw new OrdinalError('BAD_VALUE', `${problem}, as several rows of its source match it.`);
  }
  const kept = Int32Array.from(
    frameColumnValues(columns[width + 1], BOOLEAN).flatMap((isDeletion, row) => (isDeletion ? [] : row)),
  );
  return { rowCount: kept.length, columns: columns.slice(0, width).map((column) => takeRows(column, kept)) };
}
