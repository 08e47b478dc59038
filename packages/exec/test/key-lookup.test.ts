import { expect, test } from 'vitest';
import { opened, tuples } from '../../../test/support/databases.ts';

test('a key that is asked for often is searched for, and gives the same rows', async () => {
  const db = await opened(':memory:');
  await db.sql(`CREATE TABLE t (shop VARCHAR, id BIGINT, n INTEGER, PRIMARY KEY (shop, id));
    INSERT INTO t SELECT 's' || range % 3, range * 7919 % 100003, range FROM range(100000);
    DELETE FROM t WHERE n = 3;
    INSERT INTO t VALUES ('s0', -1, -1)`);
  const where = `shop IN ('s0', 's1', 'none') AND id IN (-1, 0, 7919, 23757, ${(99999 * 7919) % 100003}, 100003)`;
  for (let round = 0; round < 10; round++)
    expect(await tuples(db, `SELECT n FROM t WHERE ${where} ORDER BY n`)).toEqual([[-1], [0], [1], [99999]]);
  expect((await tuples(db, `EXPLAIN SELECT n FROM t WHERE ${where}`)).join()).toContain('4 matching rows');
  await db.sql('DELETE FROM t WHERE n < 0');
  await db.sql('OPTIMIZE t');
  for (let round = 0; round < 10; round++)
    expect(await tuples(db, `SELECT count(*), max(n) FROM t WHERE ${where} AND n < 50`)).toEqual([[2, 1]]);
});
