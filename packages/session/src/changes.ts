/** INSERT, UPDATE and DELETE, once they are bound. */

import type { Frame } from '@ordinaldb/columns';
import type { Query, Settings } from '@ordinaldb/exec';
import { deleteRows } from '@ordinaldb/exec';
import type { RowCommand } from '@ordinaldb/sql';
import type { WriteTarget } from '@ordinaldb/storage';
import { isIndex, RowMarks } from '@ordinaldb/storage';

/** Gives the number of rows. */
export async function changeRows(
  command: RowCommand,
  target: WriteTarget,
  query: Query,
  settings: Settings,
): Promise<number> {
  const table = query.table(command.kind === 'delete' ? command.name : command.table.name);
  if (isIndex(table)) await (await import('@ordinaldb/search')).prepareRows(target, table);
  if (command.kind === 'delete') return deleteRows(target, query, command.name, command.plan, settings);
  const frames = query.frames(command.plan, settings);
  if (command.kind === 'insert') return target.append(command.table, frames, { onConflict: command.onConflict });
  const deleting = new RowMarks(query.snapshot.table(command.table.name));
  async function* replacements(): AsyncIterable<Frame> {
    for await (const { rowCount, columns } of frames) {
      deleting.addAll(columns[columns.length - 1]);
      yield { rowCount, columns: columns.slice(0, -1) };
    }
  }
  return target.append(command.table, replacements(), { deleting, onConflict: command.onConflict });
}
