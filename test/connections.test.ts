import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { CLI } from '../packages/server/test/support/server.ts';
import { column, failure, opened, scratch, times, tuples, using } from './support/databases.ts';

async function withTables(path = ':memory:') {
  const db = await opened(path);
  await db.sql('CREATE TABLE jobs (n INTEGER); CREATE TABLE orders (n INTEGER)');
  return db;
}
const counts = async (db) => (await tuples(db, 'SELECT (SELECT count(*) FROM jobs), (SELECT count(*) FROM orders)'))[0];

test("a transaction in one call takes in no other caller's write", async () => {
  const db = await withTables();
  let isDone = false;
  const script = failure(db.sql("BEGIN; INSERT INTO jobs FROM range(300000); SELECT 'x'::INTEGER; COMMIT")).finally(
    () => (isDone = true),
  );
  let acknowledged = 0;
  while (!isDone) acknowledged += await db.table('orders').insert({ n: 1 });
  expect([await script, await counts(db)]).toEqual([expect.stringMatching(/^BAD_VALUE/), [0, acknowledged]]);
});

test.each(['BEGIN', 'INSERT INTO jobs VALUES (1); BEGIN; COMMIT; BEGIN'])(
  'a transaction left open on the database is refused before anything runs: %s',
  async (sql) => {
    const db = await withTables();
    expect(await failure(db.sql(sql))).toMatch(/^BAD_ARGUMENT: .*connect\(\).*transaction\(\)/s);
    expect(await counts(db)).toEqual([0, 0]);
  },
);

test('a connection has its own transaction, which closing rolls back', async () => {
  const db = await withTables();
  const [first, second] = [await db.connect(), await db.connect()];
  await first.sql('BEGIN');
  await first.table('jobs').insert({ n: 1 });
  await second.sql('BEGIN; INSERT INTO jobs VALUES (2), (3)');
  await db.table('orders').insert({ n: 1 });
  expect([await counts(first), await counts(second), await counts(db)]).toEqual([
    [1, 0],
    [2, 0],
    [0, 1],
  ]);
  await first.sql('COMMIT');
  await second.close();
  expect([await counts(db), await failure(second.sql('COMMIT'))]).toEqual([[1, 1], expect.stringMatching(/^CLOSED/)]);
  await db.close();
  expect(await failure(first.sql('SELECT 1'))).toMatch(/^CLOSED/);
});

test("a connection starts with the database's settings, and then has its own", async () => {
  const db = await withTables();
  await db.sql("BEGIN; SET join_order = 'greedy'; COMMIT");
  const connection = await db.connect();
  const inherited = connection.session.settings;
  await connection.sql('RESET join_order');
  expect(inherited).toEqual(db.session.settings);
  expect(connection.session.settings).not.toEqual(inherited);
});

test.each([
  ['sql', (db) => db.sql('INSERT INTO jobs VALUES (1); INSERT INTO jobs FROM range(200000)')],
  ['a transaction in sql', (db) => db.sql('BEGIN; INSERT INTO jobs FROM range(200001); COMMIT')],
  ['insert', (db) => db.table('jobs').insert(times(200_001, (n) => ({ n })))],
])('closing waits for a write through %s, on the database or a connection', async (_name, write) => {
  const folder = scratch();
  const db = await withTables(folder);
  const connection = await db.connect();
  const outcomes = [write(db), write(connection), db.close(), write(db)].map(failure);
  expect(await Promise.all(outcomes)).toEqual(['no error', 'no error', 'no error', expect.stringMatching(/^CLOSED/)]);
  expect(await using(folder, {}, counts)).toEqual([400_002, 0]);
});

test.each([
  'CREATE TABLE IF NOT EXISTS t (n INTEGER)',
  'CREATE VIEW IF NOT EXISTS w AS SELECT 1',
  'DROP TABLE IF EXISTS jobs',
  'DROP VIEW IF EXISTS v',
  'ALTER TABLE jobs ADD COLUMN IF NOT EXISTS added INTEGER',
  'ALTER TABLE jobs DROP COLUMN IF EXISTS spare',
])('%s holds when callers race', async (sql) => {
  const db = await withTables(scratch());
  await db.sql('CREATE VIEW v AS SELECT 1; ALTER TABLE jobs ADD spare INTEGER');
  expect(await Promise.all(times(6, () => failure(db.sql(sql))))).toEqual(times(6, () => 'no error'));
});

test('a command that only reads keeps no writer out', async () => {
  const folder = scratch();
  await using(folder, {}, (db) => db.table('t').insert({ n: 1 }));
  const reader = spawn(process.execPath, [CLI, 'sql', folder, '--format', 'csv', 'FROM range(100000000000)']);
  try {
    await once(reader.stdout, 'readable');
    expect(await using(folder, {}, (db) => column(db, 'INSERT INTO t VALUES (2)'))).toEqual([1]);
  } finally {
    reader.kill('SIGKILL');
  }
});
