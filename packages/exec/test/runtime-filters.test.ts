import { expect, test } from 'vitest';
import { opened, tuples } from '../../../test/support/databases.ts';

test('keys that lie far apart still filter the scan of the other side', async () => {
  const db = await opened(':memory:');
  await db.sql(`CREATE TABLE big AS SELECT nullif(range * 1000003 - 5000015, 0) AS k FROM range(50000);
    CREATE TABLE few AS SELECT range * 5000 * 1000003 - 5000015 AS k FROM range(11)`);
  const sql = 'SELECT count(*) FROM big JOIN few USING (k)';
  expect(await tuples(db, sql)).toEqual([[10]]);
  const [, scanned] = /Scan big.*?\((\d+) rows/.exec((await tuples(db, `EXPLAIN ANALYZE ${sql}`)).join('\n'));
  expect(Number(scanned)).toBeLessThan(100);
});

test('arrays join though the items of one side have a narrower range', async () => {
  const db = await opened(':memory:');
  await db.sql(`CREATE TABLE wide AS SELECT [range, 1] AS k FROM range(100);
    CREATE TABLE narrow AS SELECT [range, 1] AS k FROM range(3)`);
  expect(await tuples(db, 'SELECT count(*) FROM wide JOIN narrow USING (k)')).toEqual([[3]]);
});
