import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { column, opened, scratch, times, tuples, using } from './support/databases.ts';

const eventAt = (n) => ({
  id: n,
  props: {
    plan: n % 3 ? 'pro' : 'free',
    seats: n % 10,
    paid: n % 2 === 0,
    tags: ['all', `t${n % 2}`],
    geo: { city: `c${n % 4}` },
  },
});

async function withEvents(db, count = 12) {
  await db.sql('CREATE TABLE events (id INTEGER, props JSON)');
  await db.table('events').insert(times(count, eventAt));
  return db;
}

const planOf = async (db, sql) => (await column(db, `EXPLAIN ${sql}`)).join('\n');

test('a path is read as a column, through joins too, and grouped on ordinals', async () => {
  const db = await withEvents(await opened(':memory:'), 70_000);
  await db.table('events').insert([{ id: -1, props: { other: 1 } }]);
  const grouping =
    "SELECT props.geo.city, count(*) FROM events WHERE props.plan = 'free' GROUP BY 1 ORDER BY 1 LIMIT 2";
  expect(await tuples(db, grouping)).toEqual([
    ['c0', 5834],
    ['c1', 5833],
  ]);
  expect(await planOf(db, grouping)).toMatch(/by props\.geo\.city on \w+ ordinals[\s\S]*Scan events \[props\./);
  const joining = "SELECT max(b.props ->> 'plan') FROM events a JOIN events b USING (id) WHERE a.props.seats > 8";
  expect(await planOf(db, joining)).not.toContain('json_extract');
});

test.each([
  ['small integers', (n) => (n % 7) - 3, true],
  ['distinct integers', (n) => 2 ** 31 - 1 - n * 61_001, true],
  ['an integer beyond 32 bits', (n) => (n === 69_999 ? 2 ** 31 : n % 7), false],
  ['integers in one block alone', (n) => (n > 66_000 ? n : n % 2 ? null : undefined), true],
  ['a fraction among integers', (n) => (n === 69_999 ? 2.5 : n % 7), false],
  ['a string among integers', (n) => (n === 69_999 ? '007' : n % 7), false],
])('a path with %s gives the numbers that its texts do', async (_, valueAt, isTyped) => {
  const db = await opened(':memory:');
  await db.sql('CREATE TABLE t (id INTEGER, props JSON, text VARCHAR)');
  const rows = times(70_000, (id) => ({ id, props: { n: valueAt(id) }, text: valueAt(id) }));
  for (const some of [rows, [{ id: -1, props: { other: 1 } }], [{ id: -2, props: { n: null } }]])
    await db.table('t').insert(some);
  const queries = (x) => [
    `SELECT min(${x}::BIGINT), max(${x}::BIGINT), count(${x}::BIGINT) FROM t`,
    `SELECT sum(${x}::DECIMAL(20, 1)), count(TRY_CAST(${x} AS TINYINT)), max(${x}::DOUBLE) FROM t WHERE ${x}::BIGINT > 1`,
    `SELECT ${x}::BIGINT, count(*) FROM t GROUP BY 1 ORDER BY 1 DESC NULLS FIRST LIMIT 3`,
    `SELECT id FROM t ORDER BY ${x}::BIGINT, id LIMIT 3`,
  ];
  const answers = (x) => Promise.all(queries(x).map((sql) => tuples(db, sql)));
  expect(await answers("(props ->> 'n')")).toEqual(await answers('text'));
  expect((await planOf(db, 'SELECT id FROM t WHERE props.n::BIGINT > 1')).includes('where props.n > 1')).toBe(isTyped);
});

test('the keys that are too rare for a column are found by scanning', async () => {
  const db = await opened(':memory:');
  await db.sql('CREATE TABLE t (props JSON)');
  await db.table('t').insert(times(9000, (n) => ({ props: { common: 1, [`key${n}`]: n } })));
  expect(
    await tuples(
      db,
      'SELECT sum(props.common), sum(props.key3), sum(props.key600), sum(props.key8999), count(props.none) FROM t',
    ),
  ).toEqual([[9000, 3, 600, 8999, 0]]);
  expect(await planOf(db, 'SELECT sum(props.common) FROM t')).not.toContain('json_extract');
});

test('a column that was added later has no paths in older segments', async () => {
  const db = await withEvents(await opened(':memory:'));
  await db.sql(`ALTER TABLE events ADD extra JSON; INSERT INTO events (id, extra) VALUES (99, '{"a":"x"}')`);
  expect(await tuples(db, "SELECT extra ->> 'a', count(*) FROM events GROUP BY 1 ORDER BY 1")).toEqual([
    ['x', 1],
    [null, 12],
  ]);
});

test('paths are search fields, typed by their values', async () => {
  const events = (await withEvents(await opened(':memory:'))).table('events');
  const terms = (field) => ({ terms: { field, size: 2 } });
  const { hits, aggregations } = await events.search({
    size: 1,
    query: { bool: { filter: [{ term: { 'props.plan': 'pro' } }, { range: { 'props.seats': { gt: 1 } } }] } },
    sort: { 'props.seats': 'desc' },
    aggs: {
      city: terms('props.geo.city'),
      tags: terms('props.tags'),
      paid: terms('props.paid'),
      seats: { sum: { field: 'props.seats' } },
    },
  });
  const counts = (name) => aggregations[name].buckets.map(({ key, doc_count }) => `${key} ${doc_count}`);
  expect(hits.hits.map((hit) => hit._source)).toEqual([eventAt(8)]);
  expect(['city', 'tags', 'paid'].map(counts)).toEqual([
    ['c0 2', 'c1 1'],
    ['all 5', 't0 3'],
    ['1 3', '0 2'],
  ]);
  expect(aggregations.seats.value).toBe(26);
});

test('search takes an instant as a date, and the other new types as keywords', async () => {
  const db = await opened(':memory:');
  await db.sql(`CREATE TABLE t (seen TIMESTAMPTZ, level ENUM('low', 'high'), id UUID, wait INTERVAL, due TIME, body BLOB);
    INSERT INTO t VALUES ('2024-03-10 23:30-02', 'high', '0e984725-c51c-4bf4-9960-e1c80e27aba0', '1 day', '09:00', 'a'), (NULL, 'low', NULL, NULL, NULL, NULL)`);
  const { hits, aggregations } = await db.table('t').search({
    query: { term: { level: 'high' } },
    aggs: { days: { date_histogram: { field: 'seen', calendar_interval: 'day' } } },
  });
  expect(hits.hits.map((hit) => hit._source)).toEqual([
    {
      seen: '2024-03-11T01:30:00.000Z',
      level: 'high',
      id: '0e984725-c51c-4bf4-9960-e1c80e27aba0',
      wait: '1 day',
      due: '09:00:00',
      body: 'YQ==',
    },
  ]);
  expect(aggregations.days.buckets).toMatchObject([{ key: Date.UTC(2024, 2, 11), doc_count: 1 }]);
});

test('NDJSON goes into a JSON column as it was written', async () => {
  const [db, file] = [await opened(':memory:'), join(scratch(), 'events.ndjson')];
  writeFileSync(
    file,
    '{"id":1,"props":{"b": 1.50,"a":12345678901234567890}}\n\n{"props":null,"id":-2}\r\n{"id":3,"props":[1]}',
  );
  await db.sql('CREATE TABLE events (id INTEGER, props JSON)');
  await db.import('events', file);
  expect(await tuples(db, 'SELECT id, props::VARCHAR, props.a FROM events')).toEqual([
    [1, '{"b": 1.50,"a":12345678901234567890}', 12345678901234567890n],
    [-2, null, null],
    [3, '[1]', null],
  ]);
});

test("named types last, and OPTIMIZE leaves a deleted row's values in no file", async () => {
  const folder = scratch();
  await using(folder, { tuning: { logRows: 0 } }, async (db) => {
    await db.sql("CREATE TYPE level AS ENUM ('low', 'high')");
    await withEvents(db, 5000);
    await db.table('events').insert([{ id: -1, props: { plan: 'QZXJKW', email: 'QZXJKW' } }]);
    for (const field of ['props.plan', 'props.email'])
      await db.table('events').search({ aggs: { all: { terms: { field, execution_hint: 'global_ordinals' } } } });
  });
  const holders = () => readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes('QZXJKW'));
  expect(holders().filter((name) => name.endsWith('.base'))).toHaveLength(2);
  await using(folder, {}, async (db) => {
    expect(await column(db, "SELECT 'high'::level")).toEqual(['high']);
    await db.sql('DELETE FROM events WHERE id < 0; OPTIMIZE events');
  });
  expect(holders()).toEqual([]);
});

test("a prepared query and its parameters follow the session's time zone", async () => {
  const db = await opened(':memory:');
  await db.sql(
    "CREATE TABLE t (local TIMESTAMP, seen TIMESTAMPTZ); INSERT INTO t VALUES ('2024-01-01 12:00', '2024-01-01 23:00Z')",
  );
  const query = await db.prepare('SELECT seen::DATE, count(*) FILTER (WHERE local > $1) FROM t GROUP BY 1');
  for (const [zone, expected] of [
    ['UTC', ['2024-01-01', 1]],
    ['Asia/Tokyo', ['2024-01-02', 0]],
  ]) {
    await db.sql(`SET TimeZone = '${zone}'`);
    for (let run = 0; run < 3; run++)
      expect((await query.run([new Date('2024-01-01T10:00Z')])).tuples()).toEqual([expected]);
  }
});
