import type { Engine } from '@ordinaldb/exec';
import { blocksOf } from '@ordinaldb/exec';
import { RowMarks } from '@ordinaldb/storage';
import { compileQuery } from '../queries/compile.ts';
import { Context } from '../request/context.ts';
import { Json } from '../request/json.ts';

/** Deletes the matches of a query in one commit, with no need to read them, and gives their number. */
export function deleteMatches(engine: Engine, table: string, body: unknown, signal: AbortSignal): Promise<number> {
  return engine.store.atomically(
    table,
    async (transaction) => {
      await using query = await engine.begin(signal, transaction);
      const context = new Context(query, [table], () => {});
      const { sets } = await context.tables.match(compileQuery(new Json(body), context).test);
      const marks = new RowMarks(query.snapshot.table(table));
      marks.addBlocks(blocksOf(sets[0]));
      await transaction.delete(marks);
      return marks.count;
    },
    { signal },
  );
}
