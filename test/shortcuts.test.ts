/** Each quick way to an answer is held against a spelling of the same question that cannot take it. */

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { column, failure, opened, tuples } from './support/databases.ts';
import { runs } from './support/seed.ts';

/** Arguments that are columns reach the function's own definition, a row at a time. */
async function expectSame(db, call, values) {
  const quick = await tuples(db, `SELECT ${call(...values.map((_, at) => `$${at + 1}`))} FROM t`, values);
  await db.sql(
    `CREATE OR REPLACE TABLE u AS SELECT *, ${values.map((_, at) => `$${at + 1} AS v${at}`)} FROM t`,
    values,
  );
  expect(quick).toEqual(await tuples(db, `SELECT ${call(...values.map((_, at) => `v${at}`))} FROM u`));
}

test('patterns and slices of text', async () => {
  const db = await opened(':memory:');
  const spelled = (units, maxLength) => fc.string({ unit: fc.constantFrom(...units), maxLength, size: 'max' });
  const texts = fc.array(fc.option(spelled(['a', 'b', 'é', '😀', '%'], 24)), { minLength: 30, maxLength: 30 });
  const [pattern, number] = [spelled(['a', 'b', 'é', '%', '%'], 5), fc.integer({ min: -2, max: 26 })];
  const property = fc.asyncProperty(texts, pattern, number, number, async (all, part, start, count) => {
    await db.sql('CREATE OR REPLACE TABLE t (s VARCHAR PLAIN)');
    await db.table('t').insert(all.map((s) => ({ s })));
    await expectSame(db, (p) => `s LIKE ${p}, contains(s, ${p}), starts_with(s || '', ${p}), ends_with(s, ${p})`, [
      part,
    ]);
    await expectSame(db, (a, n) => `substring(s, ${a}, ${n}), substring(s, ${a}), left(s, ${n})`, [start, count]);
  });
  await fc.assert(property, runs(60));
});

test.each([1, 999_999, 47_000_000, 3_000_000_000, 700_000_000_000])('parts of times %i µs apart', async (step) => {
  const db = await opened(':memory:');
  await db.sql(
    `CREATE TABLE t AS SELECT CASE WHEN range % 50 <> 7 THEN make_timestamp(range * ${step}) END AS ts FROM range(-150, 150)`,
  );
  for (const unit of ['year', 'month', 'week', 'day', 'hour', 'minute', 'second', 'millisecond', 'microsecond'])
    await expectSame(db, (name) => `date_trunc(${name}, ts), date_part(${name}, ts)`, [unit]);
  for (const width of ['7 minutes', '1 day', '2 months'])
    await expectSame(db, (origin) => `time_bucket(INTERVAL '${width}', ts, ${origin})`, [
      new Date('1999-05-06T07:08:30Z'),
    ]);
  expect(await column(db, 'SELECT count(*) FROM t WHERE ts::DATE <> left(ts::VARCHAR, 10)::DATE')).toEqual([0]);
});

test('a top-N skips the blocks that cannot win, and no row that can', async () => {
  const db = await opened(':memory:', {
    tuning: { segmentRows: 100, logRows: 0, mergeFactor: Number.POSITIVE_INFINITY },
  });
  await db.sql(`CREATE TABLE t AS
    SELECT range AS id, CASE WHEN range % 400 <> 3 THEN (range + range * 37 % 150) // 3 END AS n FROM range(3000)`);
  await db.sql('DELETE FROM t WHERE id BETWEEN 2850 AND 2990');
  for (const order of ['', 'DESC', 'NULLS FIRST', 'DESC NULLS FIRST']) {
    for (const filter of ['true', 'id % 40 = 0', 'id % 1000 = 0']) {
      const by = (key) => tuples(db, `SELECT id, n FROM t WHERE ${filter} ORDER BY ${key} ${order}, id LIMIT 12`);
      expect(await by('n')).toEqual(await by('n * 2'));
    }
  }
  expect((await column(db, 'EXPLAIN FROM t ORDER BY n DESC LIMIT 5')).at(-1)).toMatch(/where n >= \d+/);
});

test('counts and extremes come from footers, until a row is deleted', async () => {
  const db = await opened(':memory:');
  await db.sql(
    "CREATE TABLE t AS SELECT range AS n, DATE '2024-01-01' + range AS day, range * 0.5 AS half FROM range(-3, 100)",
  );
  const sql = 'SELECT min(n), max(day), max(half), count(*) FROM t';
  expect(await tuples(db, sql)).toEqual([[-3, '2024-04-09', '49.5', 103]]);
  expect((await column(db, `EXPLAIN ${sql}`)).join()).not.toMatch(/Scan/);
  await db.sql('DELETE FROM t WHERE n IN (-3, 99)');
  expect(await tuples(db, sql)).toEqual([[-2, '2024-04-08', '49.0', 101]]);
});

test('an aggregate of one group is exact at the ends of its type', async () => {
  const db = await opened(':memory:');
  await db.sql(`CREATE TABLE t AS SELECT range % 1 AS one, CASE range % 4
    WHEN 0 THEN NULL WHEN 1 THEN -9223372036854775807 + range ELSE 9223372036854775807 - range END AS n FROM range(1000)`);
  const calls =
    'sum(n), min(n), max(n), count(n), count(*), sum(CASE WHEN n > 0 THEN n END), sum(CASE WHEN n < 0 THEN 1 ELSE 0 END)';
  expect(await tuples(db, `SELECT ${calls} FROM t`)).toEqual(await tuples(db, `SELECT ${calls} FROM t GROUP BY one`));
  expect(await failure(db.sql('SELECT count(n + n) FROM t'))).toMatch(/^OVERFLOW/);
});

test.each(['count(*)', 'count(*), sum(n), max(word)'])('keys of few codes give the %s of plain ones', async (calls) => {
  const db = await opened(':memory:');
  await db.sql(`CREATE TABLE t AS SELECT range AS n, make_timestamp(nullif(range, 77) * 1000000) AS ts,
    nullif('w' || range % 5, 'w3') AS word, range % 3 * 1e15 AS far FROM range(40000)`);
  await db.sql('CREATE TABLE u (n BIGINT, hour TIMESTAMP PLAIN, word VARCHAR PLAIN, far DOUBLE PLAIN)');
  await db.sql("INSERT INTO u SELECT n, date_trunc('hour', ts), word, far FROM t");
  for (const keys of ['hour', 'hour, word', 'far, word, hour']) {
    const from = (rows) => tuples(db, `SELECT ${keys}, ${calls} FROM ${rows} GROUP BY ${keys} ORDER BY ${keys}`);
    expect(await from("(SELECT *, date_trunc('hour', ts) AS hour FROM t)")).toEqual(await from('u'));
  }
});

test('the extremes of long texts, which are compared a slice at a time', async () => {
  const db = await opened(':memory:');
  await db.sql(`CREATE TABLE t AS
    SELECT range AS n, CASE WHEN range % 7 > 0 THEN repeat('x', 200) || (10000 + range) END AS note FROM range(5000)`);
  expect(
    await tuples(db, 'SELECT right(min(note), 5), right(max(note), 5) FROM t GROUP BY n % 2 ORDER BY n % 2'),
  ).toEqual([
    ['10002', '14996'],
    ['10001', '14999'],
  ]);
});

test.each([1, 2])('a join that multiplies rows sees each of a block once, on %i threads', async (threads) => {
  const db = await opened(':memory:', { threads, memoryLimit: '1GB' });
  await db.sql(`CREATE TABLE wide AS SELECT range AS id, range % 10 AS kind FROM range(60000);
    CREATE TABLE many AS SELECT range % 10 AS kind FROM range(400)`);
  const sums = 'SELECT count(*), sum(id)::BIGINT FROM wide JOIN many USING (kind)';
  for (let run = 0; run < 5; run++) expect(await tuples(db, sums)).toEqual([[40 * 60_000, 40 * 30_000 * 59_999]]);
  let sum = 0;
  for await (const batch of db.stream('SELECT id::INTEGER AS id FROM wide JOIN many USING (kind)'))
    for (const id of batch.getChild('id').toArray()) sum += id;
  expect(sum).toBe(40 * 30_000 * 59_999);
});
