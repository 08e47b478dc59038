import type { WriteTarget } from '@ordinaldb/storage';
import { RowMarks } from '@ordinaldb/storage';
import { blocksOf } from './operators/scan/block-rows.ts';
import type { Plan } from './plan/plan.ts';
import type { Query } from './plan/query.ts';
import type { Settings } from './plan/settings.ts';

/** Deletes the rows of a scan, or else those whose positions a plan emits, and gives their number. */
export async function deleteRows(
  target: WriteTarget,
  query: Query,
  table: string,
  plan: Plan,
  settings?: Settings,
): Promise<number> {
  const marks = new RowMarks(query.snapshot.table(table));
  if (plan.kind === 'scan') marks.addBlocks(blocksOf(await query.match(plan)));
  else for await (const { columns } of query.frames(plan, settings)) marks.addAll(columns[0]);
  await target.delete(marks);
  return marks.count;
}
