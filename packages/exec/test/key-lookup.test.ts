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

test('rows that a search finds are not tested for their key again', async () => {
  const db = await opened(':memory:');
  await db.sql(`CREATE TABLE t (id INTEGER PRIMARY KEY, n INTEGER);
    INSERT INTO t SELECT range * 7919 % 100003, range FROM range(100000)`);
  for (let round = 0; round < 10; round++) {
    const ids = [round * 7919, 2 ** 32 + 7919, 7919.5];
    const found = await Promise.all(ids.map((id) => tuples(db, 'SELECT n FROM t WHERE id = $1 AND n <> 5', [id])));
    expect(found).toEqual([round === 5 ? [] : [[round]], [], []]);
  }
  const plan = (await tuples(db, 'EXPLAIN SELECT n FROM t WHERE id IN (0, 0, 7919) AND n <> 5')).join();
  expect(plan).toContain('2 matching rows');
  expect(plan).not.toContain('7919');
});

test('a text that is asked again sees every change', async () => {
  const db = await opened(':memory:');
  const answers = async (sql) => [await tuples(db, sql), await tuples(db, sql), await tuples(db, sql)];
  await db.sql('CREATE TABLE t AS SELECT 1 AS a');
  expect(await answers('SELECT * FROM t')).toEqual(Array(3).fill([[1]]));
  const [[[before]]] = await answers("SELECT pg_relation_size('t')");
  await db.sql('ALTER TABLE t ADD COLUMN b INTEGER; INSERT INTO t VALUES (2, 3); DELETE FROM t WHERE a = 1');
  expect(await answers('SELECT * FROM t')).toEqual(Array(3).fill([[2, 3]]));
  await db.sql('INSERT INTO t SELECT range, range FROM range(5000)');
  expect((await tuples(db, "SELECT pg_relation_size('t')"))[0][0]).toBeGreaterThan(before);
});
