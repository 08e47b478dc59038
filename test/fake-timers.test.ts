import { expect, onTestFinished, test, vi } from 'vitest';
import { column, scratch, times, using } from './support/databases.ts';

test("writes and reads finish under a test runner's fake timers", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const count = await using(scratch(), {}, async (db) => {
    await db.table('t').insert(times(40_000, (n) => ({ n })));
    await Promise.all(times(100, (n) => db.table('t').insert({ n })));
    await db.sql('INSERT INTO t VALUES (1); DELETE FROM t WHERE n = 39999');
    return column(db, 'SELECT count(*) FROM t');
  });
  expect(count).toEqual([40_100]);
});
