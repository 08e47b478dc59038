import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { column, copyOf, filesIn, opened, scratch, tuples, using } from './support/databases.ts';

const types = async (db) => (await tuples(db, 'DESCRIBE t')).map(([name, type]) => `${name} ${type}`);
const failure = (promise) => promise.then(() => 'none').catch((error) => error.constraint ?? error.code);

describe('a table that insert made', () => {
  test('gains and widens columns, and keeps its segments and values', async () => {
    const folder = scratch();
    const expected = [
      [10, null, [1], null],
      [19.99, 7, [2.5], 'Oslo'],
    ];
    await using(folder, { tuning: { logRows: 0 } }, async (db) => {
      await db.table('t').insert({ price: 10, later: null, sizes: [1] });
      const [first] = (await db.table('t').inspect()).segments;
      await db.table('t').insert({ price: 19.99, later: 7, sizes: [2.5], geo: { city: 'Oslo' } });
      expect(await types(db)).toEqual(['price DOUBLE', 'later BIGINT', 'sizes DOUBLE[]', 'geo.city VARCHAR']);
      expect((await db.table('t').inspect()).segments[0].id).toBe(first.id);
    });
    const db = await opened(folder);
    expect(await tuples(db, 'FROM t ORDER BY price')).toEqual(expected);
    expect(await tuples(db, 'OPTIMIZE t; FROM t ORDER BY price')).toEqual(expected);
  });

  test('refuses what would change a value, and is then as it was', async () => {
    const db = await opened(':memory:');
    await db.table('t').insert({ n: 2n ** 60n + 1n });
    expect(await failure(db.table('t').insert({ n: 0.5, other: 1 }))).toBe('BAD_VALUE');
    expect(await types(db)).toEqual(['n BIGINT']);
  });

  test('changes in the middle of a long stream', async () => {
    const db = await opened(':memory:');
    function* rows() {
      for (let n = 0; n < 90_000; n++) yield { n };
      yield { n: 0.5, last: true };
    }
    expect(await db.table('t').insert(rows())).toBe(90_001);
    expect(await tuples(db, 'SELECT sum(n), count(last) FROM t')).toEqual([[(90_000 * 89_999) / 2 + 0.5, 1]]);
  });

  test('loses no row of inserts that change it at once', async () => {
    const db = await opened(':memory:');
    await db.table('t').insert({ n: 0 });
    await Promise.all(
      Array.from({ length: 24 }, (_, n) => db.table('t').insert({ n: n === 9 ? 9.5 : n, [`key${n % 6}`]: n })),
    );
    expect(await tuples(db, 'SELECT count(*), sum(n), sum(key1)::INT FROM t')).toEqual([[25, 276.5, 40]]);
  });

  test('is not like one that was declared, until that is opened', async () => {
    const db = await opened(':memory:');
    await db.sql('CREATE TABLE t (n INTEGER)');
    expect(await failure(db.table('t').insert({ m: 1 }))).toBe('UNKNOWN_COLUMN');
    await db.sql('ALTER TABLE t SET (open = true)');
    await db.table('t').insert({ n: 1, m: 1 });
    expect(await types(db)).toEqual(['n INTEGER', 'm BIGINT']);
  });
});

describe('defaults and constraints', () => {
  const TABLE = `CREATE TABLE t (id SERIAL, name TEXT UNIQUE, plan TEXT DEFAULT 'free', age INT CHECK (age > 0))`;

  test('hold for insert() and for imports', async () => {
    const [db, folder] = [await opened(':memory:'), scratch()];
    const load = (name, text) => {
      writeFileSync(join(folder, name), text);
      return db.import('t', join(folder, name));
    };
    await db.sql(TABLE);
    await db.table('t').insert([{ name: 'a' }, { name: 'b', plan: null }]);
    await load('a.csv', 'name,age\nc,3\n');
    await load('a.ndjson', '{"name":"d","plan":null}\n{"name":"e"}\n');
    expect(await column(db, `SELECT concat(id, name, plan) FROM t ORDER BY id`)).toEqual([
      '1afree',
      '2b',
      '3cfree',
      '4d',
      '5efree',
    ]);
    expect(await failure(db.table('t').insert({ name: 'a' }))).toBe('unique');
    expect(await failure(db.table('t').insert({ age: 0 }))).toBe('check');
    expect(await failure(load('b.csv', 'name,age\nz,-1\n'))).toBe('check');
  });

  test('hold under concurrent commits, across shards', async () => {
    const db = await opened(scratch());
    await db.sql(`${TABLE} WITH (shards = 4)`);
    const writes = Array.from({ length: 30 }, (_, n) =>
      n % 2
        ? db.table('t').insert({ name: `n${n % 5}` })
        : db.sql('INSERT INTO t (name) VALUES ($1) ON CONFLICT DO NOTHING', [`n${n % 5}`]),
    );
    expect(new Set(await Promise.all(writes.map(failure)))).toEqual(new Set(['none', 'unique']));
    expect(await tuples(db, 'SELECT count(*), count(DISTINCT name), count(DISTINCT id) FROM t')).toEqual([[5, 5, 5]]);
  });

  test('can be added beside live writes, none of which fails or is lost', async () => {
    const db = await opened(scratch());
    await db.sql('CREATE TABLE t (n INTEGER)');
    const write = async (from, insert) => {
      for (let n = from; n < 40; n += 2) await insert(n);
    };
    await Promise.all([
      write(0, (n) => db.table('t').insert({ n })),
      write(1, (n) => db.sql('INSERT INTO t (n) VALUES ($1)', [n])),
      db.sql(
        `ALTER TABLE t ADD plan TEXT DEFAULT 'free'; ALTER TABLE t ALTER n TYPE DOUBLE; CREATE UNIQUE INDEX ON t (n); ALTER TABLE t ALTER n SET NOT NULL`,
      ),
    ]);
    expect(await tuples(db, 'SELECT count(*), sum(n), count(plan) FROM t')).toEqual([[40, 780, 40]]);
  });

  test('never give a number twice, even after a crash', async () => {
    const folder = scratch();
    const db = await opened(folder);
    const nextAfterCrash = async () => {
      await db.settle();
      return using(copyOf(folder), {}, (copy) => column(copy, `SELECT nextval('t_id_seq')`));
    };
    await db.sql(`${TABLE}; INSERT INTO t (name) VALUES ('a'), ('b'); DELETE FROM t`);
    expect(await nextAfterCrash()).toEqual([3]);
    await db.sql(`SELECT setval('t_id_seq', 50)`);
    expect(await nextAfterCrash()).toEqual([51]);
  });
});

test('an index spares the scan', async () => {
  const db = await opened(':memory:');
  await db.sql(
    'CREATE TABLE t AS SELECT range * 7919 % 200000 AS k, range AS n FROM range(200000); CREATE INDEX ON t (k, n)',
  );
  const sql = 'SELECT n FROM t WHERE k = 7919';
  const plans = [];
  for (let run = 0; run < 12; run++) plans.push((await column(db, `EXPLAIN ANALYZE ${sql}`)).join('\n'));
  expect([plans[0], plans[11]].map((plan) => plan.includes('1 matching rows'))).toEqual([false, true]);
  expect(await column(db, sql)).toEqual([1]);
});

test('a temporary table is for one connection, and outlives neither it nor a crash', async () => {
  const folder = scratch();
  const db = await opened(folder);
  const connection = await db.connect();
  const stored = async (one) => (await one.session.engine.store.tables()).length;
  await connection.sql('CREATE TEMP TABLE t (id SERIAL, n INT)');
  await connection.table('t').insert({ n: 5 });
  expect(await tuples(connection, 'FROM t')).toEqual([[1, 5]]);
  expect(await failure(db.sql('FROM t'))).toBe('UNKNOWN_TABLE');
  await db.settle();
  expect(await using(copyOf(folder), {}, stored)).toBe(0);
  await connection.close();
  expect(await stored(db)).toBe(0);
});

test('VACUUM leaves no file with a deleted row or a dropped column', async () => {
  const folder = scratch();
  const db = await opened(folder);
  const holders = (text) => filesIn(folder, '').filter((path) => readFileSync(path).includes(text));
  await db.sql(`CREATE TABLE t (who VARCHAR EAGER, note VARCHAR, props JSON); CREATE TABLE u (kept INT, lost VARCHAR);
    INSERT INTO t VALUES ('Xq7stored', 'a', '{"k":"Xq7json"}'), ('other', 'b', NULL); INSERT INTO u VALUES (1, 'Xq7column'); CHECKPOINT;
    INSERT INTO t VALUES ('Zw9logged', 'c', NULL); SELECT who, count(*) FROM t GROUP BY 1`);
  await db.sql(`ALTER TABLE u DROP lost; DELETE FROM t WHERE who <> 'other'`);
  const secrets = ['Xq7stored', 'Xq7json', 'Xq7column', 'Zw9logged'];
  expect(secrets.filter((text) => holders(text).length > 0)).toEqual(secrets);
  await db.sql('VACUUM');
  await db.settle();
  expect(secrets.flatMap(holders)).toEqual([]);
});

test('a key that is dropped under a write no longer binds it', async () => {
  const db = await opened(':memory:');
  await db.sql('CREATE TABLE t (n INTEGER UNIQUE)');
  async function* rows() {
    yield { n: 1 };
    await db.sql('ALTER TABLE t DROP CONSTRAINT t_n_key; INSERT INTO t VALUES (1)');
  }
  await db.table('t').insert(rows());
  expect(await column(db, 'FROM t')).toEqual([1, 1]);
});

test('RETURNING gives the values that were drawn and stored, on any number of threads', async () => {
  const db = await opened(':memory:', { tuning: { inlineRows: 0 } });
  await db.sql('CREATE TABLE t (id BIGSERIAL PRIMARY KEY, n BIGINT UNIQUE, r DOUBLE DEFAULT random())');
  for (const conflict of ['', 'ON CONFLICT DO NOTHING', 'ON CONFLICT (n) DO UPDATE SET r = excluded.r']) {
    const returned = await tuples(db, `INSERT INTO t (n) FROM range(70000) ${conflict} RETURNING n, id, r`);
    const stored = await tuples(db, 'DELETE FROM t RETURNING n, id, r');
    const [given, kept] = [returned, stored].map((rows) => rows.map(String).sort().join());
    expect(given === kept).toBe(true);
  }
  expect(await column(db, `SELECT nextval('t_id_seq')`)).toEqual([210_001]);
});

test('parameters may have names', async () => {
  const db = await opened(':memory:');
  expect(await tuples(db, 'SELECT $b - $a, $b', { a: 1, b: 5 })).toEqual([[4, 5]]);
  await expect(db.sql('SELECT $limit', { limt: 1 })).rejects.toThrow('Parameter $limit has no value.');
  await expect(db.sql('SELECT $a, $1', [1])).rejects.toThrow('not both');
});

test('bytes make a BLOB column, and come back as they were', async () => {
  const db = await opened(':memory:');
  const bytes = new Uint8Array([0x61, 0xff]);
  await db.table('t').insert({ id: 1, first: bytes, second: null });
  await db.table('t').insert({ id: 2, second: bytes, many: [bytes] });
  expect(await tuples(db, 'SELECT first, second, many FROM t ORDER BY id')).toEqual([
    [bytes, null, null],
    [null, bytes, [bytes]],
  ]);
});
