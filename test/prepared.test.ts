import { typeName } from '@ordinaldb/columns';
import { parse } from '@ordinaldb/sql';
import { expect, test } from 'vitest';
import { opened, tuples } from './support/databases.ts';

async function shop() {
  const db = await opened(':memory:');
  await db.sql(`CREATE TABLE t (id BIGINT PRIMARY KEY, small TINYINT, name VARCHAR, day DATE, code VARCHAR);
    INSERT INTO t SELECT range, range % 100, 'n' || range % 7, DATE '2024-01-01' + range::INTEGER, 'x' FROM range(300)`);
  return db;
}

const outcome = (result) =>
  result.then(
    (rows) => [rows.columns, rows.tuples()],
    ({ message }) => message,
  );

test.each([
  'SELECT count(*) FROM t WHERE small > $1',
  'SELECT count(*) FROM t WHERE $1 >= id OR name = $1::VARCHAR',
  'SELECT count(*) FROM t WHERE day BETWEEN $1 AND $1',
  'SELECT small < $1, count(*) FROM t GROUP BY small < $1 ORDER BY 1',
  'SELECT small < $1, count(*) FROM t GROUP BY small < 5 ORDER BY 1',
  'SELECT id, $1 FROM t ORDER BY id LIMIT 2',
  'SELECT count(*) FROM t a JOIN t b USING (id) WHERE a.id < $1 AND EXISTS (FROM t WHERE id = b.small AND small <> $1)',
])('a prepared run of %s is as a first run, whatever came before it', async (sql) => {
  const db = await shop();
  const prepared = await db.prepare(sql);
  for (const value of [5, 5, 7, 300, 2 ** 40, 7.5, 8.5, '2024-01-05', '2024-01-06', '12', 'x', null, 5, undefined, 9])
    expect(await outcome(prepared.run([value]))).toEqual(await outcome(db.sql(sql, [value])));
});

test('a prepared query follows the rows, the columns and the clock', async () => {
  const db = await shop();
  const [row, clock] = [await db.prepare('SELECT * FROM t WHERE id = $1'), await db.prepare('SELECT now()')];
  for (const id of [1, 2, 3]) await Promise.all([row.run([id]), clock.run()]);
  await db.sql("UPDATE t SET name = 'new' WHERE id = 4");
  expect((await row.run([4])).rows()[0].name).toBe('new');
  await db.sql('ALTER TABLE t ADD COLUMN more INTEGER');
  expect((await row.run([4])).rows()[0].more).toBe(null);
  const before = Date.now();
  expect((await clock.run()).tuples()[0][0].getTime()).toBeGreaterThanOrEqual(before);
});

test.each([
  ['SELECT id, $3 AS any FROM t WHERE day > $1 LIMIT $2', 'DATE BIGINT VARCHAR', 'BIGINT VARCHAR'],
  ['SELECT $1::DOUBLE, upper($2) FROM t WHERE id = ANY($3)', 'DOUBLE VARCHAR BIGINT[]', 'DOUBLE VARCHAR'],
  ['INSERT INTO t (id, day) VALUES ($1, $2)', 'BIGINT DATE', 'BIGINT'],
  ['UPDATE t SET small = $1 WHERE id IN ($2, 3)', 'TINYINT BIGINT', 'BIGINT'],
])('%s is described without being run', async (sql, takes, gives) => {
  const db = await shop();
  const { parameterTypes, fields } = await db.session.describe(parse(sql)[0]);
  expect(parameterTypes.map((type) => typeName(type)).join(' ')).toBe(takes);
  expect(fields.map(({ type }) => typeName(type)).join(' ')).toBe(gives);
  expect(await tuples(db, 'SELECT count(*) FROM t')).toEqual([[300]]);
});

test('planning raises no error of the data', async () => {
  const db = await shop();
  const failing = 'SELECT a.id FROM t a JOIN t b USING (id) WHERE a.code::INTEGER > 0';
  expect((await tuples(db, `EXPLAIN ${failing}`)).join()).toContain('Join');
  expect(await tuples(db, `${failing} LIMIT 0`)).toEqual([]);
  await expect(db.sql(failing)).rejects.toMatchObject({ code: 'BAD_VALUE' });
});
