import { open } from 'ordinaldb';
import { expect, test } from 'vitest';
import { database, failure } from '../packages/io/test/support.ts';

test.each([
  [{ thread: 2 }, 'open() has no option "thread". Did you mean "threads"?'],
  [{ threads: 0 }, 'The option threads must be a whole number from 1 to 64, not 0.'],
  [{ memoryLimit: '8GB' }, "The option memoryLimit must be a size from '32MB' to '4GB', not '8GB'."],
  [{ memoryLimit: 1000 }, "The option memoryLimit must be a size from '32MB' to '4GB', not 1000."],
  [{ memoryLimit: 'lots' }, "The option memoryLimit must be a size from '32MB' to '4GB', not 'lots'."],
  [{ readOnly: 'yes' }, "The option readOnly must be true or false, not 'yes'."],
  [null, 'The options of open() must be an object, not null.'],
])('open refuses %j', async (options, message) => {
  expect(await failure(open(':memory:', options))).toBe(`BAD_ARGUMENT: ${message}`);
});

test.each(['32MB', '0.5 gb', '4GiB', 2 ** 26, undefined])('open takes the memory limit %s', async (memoryLimit) => {
  const db = await open(':memory:', { memoryLimit });
  expect((await db.sql('SELECT 1')).tuples()).toEqual([[1]]);
  await db.close();
});

test.each([
  ['CAST(9007199254740991 AS BIGINT)', 'BIGINT', 9007199254740991],
  ['CAST(-9007199254740992 AS BIGINT)', 'BIGINT', -9007199254740992n],
  ['CAST(1.5 AS DECIMAL(4,2))', 'DECIMAL(4,2)', '1.50'],
  ["CAST('2024-02-29' AS DATE)", 'DATE', '2024-02-29'],
  ["CAST('1969-12-31 23:59:59.9999' AS TIMESTAMP)", 'TIMESTAMP', new Date(-1)],
  ['CAST(NULL AS DATE)', 'DATE', null],
])('%s is a %s', async (expression, type, value) => {
  const result = await (await database()).sql(`SELECT ${expression} AS v`);
  expect([result.columns, result.rowCount, result.rows()]).toEqual([[{ name: 'v', type }], 1, [{ v: value }]]);
});

test('rows keep every column, whatever its name', async () => {
  const [row] = (await (await database()).sql('SELECT 1 AS n, 2 AS n, 3 AS "__proto__"')).rows();
  expect(JSON.stringify(row)).toBe('{"n":1,"n_1":2,"__proto__":3}');
});

test('statements commit one by one, and the last gives the result', async () => {
  const db = await database();
  expect((await db.sql('CREATE TABLE t (n INTEGER); INSERT INTO t VALUES (1), (2)')).rows()).toEqual([{ count: 2 }]);
  await db.sql('CREATE TABLE IF NOT EXISTS t (s VARCHAR); DROP TABLE IF EXISTS u');
  expect(await failure(db.sql('INSERT INTO t VALUES (3); DROP TABLE u'))).toMatch(/^UNKNOWN_TABLE/);
  expect((await db.sql('SELECT count(n) FROM t')).tuples()).toEqual([[3]]);
  expect((await db.sql('-- nothing')).columns).toEqual([]);
});

test('a prepared statement sees later commits', async () => {
  const db = await database();
  await db.table('t').insert({ n: 1 });
  const above = await db.prepare('SELECT count(*) FROM t WHERE n > $1');
  expect((await above.run([0])).tuples()).toEqual([[1]]);
  await db.table('t').insert({ n: 2 });
  expect([(await above.run([0])).tuples(), (await above.run([1])).tuples()]).toEqual([[[2]], [[1]]]);
  expect(await failure(above.run(1))).toMatch(/^BAD_ARGUMENT: The parameters .* must be an array/);
});

test('a stream that is left early does not hold up closing, and a closed database refuses calls', async () => {
  const db = await open(':memory:');
  await db.table('t').insert([{ n: 1 }]);
  const result = await db.sql('SELECT n FROM t');
  for await (const _ of db.stream('SELECT n FROM t')) break;
  await db.close();
  expect(result.tuples()).toEqual([[1]]);
  for (const call of [db.sql('SELECT 1'), db.tables(), db.table('t').insert({ n: 2 })].map(failure)) {
    expect(await call).toMatch(/^CLOSED/);
  }
});

test('an aborted signal cancels a query', async () => {
  const db = await database();
  expect(await failure(db.sql('SELECT 1', [], { signal: AbortSignal.abort() }))).toMatch(/^CANCELLED/);
});
