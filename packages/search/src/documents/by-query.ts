/** `_delete_by_query`, `_update_by_query` and `_reindex`: writes that follow from the matches of a query. */

import type { Engine } from '@ordinaldb/exec';
import { RowMarks } from '@ordinaldb/storage';
import { compileQuery } from '../queries/compile.ts';
import { Context } from '../request/context.ts';
import { Json } from '../request/json.ts';
import type { Target } from '../search.ts';

/** Deletes the matches in one commit for each index, with no need to read them, and gives their number. */
export async function deleteMatches(
  engine: Engine,
  { tables, filter = [] }: Target,
  body: unknown,
  signal: AbortSignal,
): Promise<number> {
  const json = new Json({ bool: { must: body, filter } });
  let deleted = 0;
  for (const table of tables) {
    deleted += await engine.store.atomically(table, async (transaction) => {
      const query = await engine.begin(signal, transaction);
      try {
        const context = new Context(query, [table], () => {});
        const { sets } = await context.tables.match(compileQuery(json, context).test);
        const marks = new RowMarks(query.snapshot.table(table));
        marks.addBlocks(sets[0].blocks);
        await transaction.delete(marks);
        return marks.count;
      } finally {
        await query.end();
      }
    });
  }
  return deleted;
}
