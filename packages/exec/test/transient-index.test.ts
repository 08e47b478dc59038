import { expect, test } from 'vitest';
import { opened, tuples } from '../../../test/support/databases.ts';

test('the index that match() makes of a plain column lies in the budget, and goes with the database', async () => {
  const db = await opened(':memory:', { memoryLimit: '67MB' });
  const { pages, cache } = db.session.engine.runtime.heap;
  await db.sql("CREATE TABLE t AS SELECT 'word' || range || ' common' AS line FROM range(20000)");
  await db.sql("SELECT count(*) FROM t WHERE line LIKE '%n'");
  const before = cache.idleBytes;
  for (const [word, count] of [
    ['word7', 1],
    ['common', 20000],
  ])
    expect(await tuples(db, `SELECT count(*) FROM t WHERE match(line, '${word}')`)).toEqual([[count]]);
  expect(cache.idleBytes).toBeGreaterThan(before + 20000);
  await db.close();
  expect(pages.usedBytes).toBe(0);
});
