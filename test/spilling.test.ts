import { existsSync, readdirSync, readlinkSync } from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { failure, opened, scratch, tuples } from './support/databases.ts';
import { runs } from './support/seed.ts';

const maybe = (values) => fc.option(values, { freq: 6 });
const word = fc.constantFrom('', 'a', 'b', 'é', 'a long word that fills more than a register');
const row = fc.record({
  small: maybe(fc.integer({ min: -2, max: 2 })),
  wide: maybe(fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n })),
  real: maybe(fc.constantFrom(Number.NaN, -1.5, 0, 2 ** 40)),
  word: maybe(word),
  plain: maybe(fc.string({ maxLength: 3 })),
  tags: maybe(fc.array(maybe(word), { maxLength: 2 })),
});
const COLUMNS = ['small', 'wide', 'real', 'word', 'plain'];
const keys = fc.shuffledSubarray(COLUMNS, { minLength: 1, maxLength: 3 });
const direction = fc.constantFrom('', 'DESC', 'NULLS FIRST', 'DESC NULLS FIRST');
const query = fc.tuple(keys, direction, fc.nat(40)).chain(([list, way, count]) => {
  const order = list.map((key) => `${key} ${way}`);
  return fc.constantFrom(
    `SELECT * FROM t ORDER BY ${order}, id`,
    `SELECT ${list} FROM t ORDER BY ${order}`,
    `SELECT * FROM t ORDER BY ${order}, id LIMIT ${count} OFFSET 3`,
    `SELECT ${list}, count(*), sum(wide), avg(small), min(plain), max(real), count(DISTINCT word) FROM t GROUP BY ${list} ORDER BY ${order}`,
  );
});

test('an operator that spills gives the rows that it gives in memory', async () => {
  const segments = fc.array(fc.array(row, { minLength: 1, maxLength: 40, size: 'max' }), { maxLength: 3 });
  const budget = fc.constantFrom(0, 2000, 20_000);
  const queries = fc.array(query, { minLength: 6, maxLength: 6 });
  const property = fc.asyncProperty(
    segments,
    budget,
    fc.boolean(),
    queries,
    async (commits, bytes, parallel, texts) => {
      const answers = [];
      for (const operatorBytes of [Number.POSITIVE_INFINITY, bytes]) {
        const tuning = { operatorBytes, inlineRows: parallel ? 0 : 1e9, logRows: 0, mergeFactor: 100 };
        const db = await opened(':memory:', { tuning });
        await db.sql(
          'CREATE TABLE t (id INTEGER, small INTEGER, wide BIGINT, real DOUBLE, word VARCHAR, plain VARCHAR PLAIN, tags VARCHAR[])',
        );
        let id = 0;
        for (const rows of commits) await db.table('t').insert(rows.map((values) => ({ ...values, id: id++ })));
        answers.push(await Promise.all(texts.map((sql) => tuples(db, sql))));
        await db.close();
      }
      expect(answers[1]).toEqual(answers[0]);
    },
  );
  await fc.assert(property, runs(20));
});

async function numbered(options, doublings) {
  const db = await opened(scratch(), options);
  await db.sql(`CREATE TABLE t (n BIGINT, name VARCHAR PLAIN); INSERT INTO t VALUES (0, 'name-0')`);
  for (let count = 1; count < 2 ** doublings; count *= 2)
    await db.sql(`INSERT INTO t SELECT n + ${count}, name || '${count % 7}' FROM t`);
  return db;
}

test('groups that outgrow the memory are streamed out in order', async () => {
  const db = await numbered({ memoryLimit: '32MB' }, 20);
  let expected = 2 ** 20;
  for await (const batch of db.stream('SELECT n, name, count(*) AS rows FROM t GROUP BY n, name ORDER BY n DESC')) {
    const [numbers, counts] = ['n', 'rows'].map((name) => batch.getChild(name).toArray());
    expect(numbers.every((n, index) => n === BigInt(--expected) && counts[index] === 1n)).toBe(true);
  }
  expect(expected).toBe(0);
});

test('temporary files have no names, are closed however a query ends, and a failure names their folder', async () => {
  const db = await numbered({ tuning: { operatorBytes: 1000, inlineRows: 1e9 } }, 8);
  await db.settle();
  const folder = scratch();
  vi.stubEnv('TMPDIR', folder);
  onTestFinished(() => vi.unstubAllEnvs());
  const isSpilled = (fd) => existsSync(`/proc/self/fd/${fd}`) && readlinkSync(`/proc/self/fd/${fd}`).startsWith(folder);
  const openFiles = () => readdirSync('/proc/self/fd').filter(isSpilled).length;
  const sql = 'SELECT name FROM t ORDER BY name, n';
  for await (const _ of db.stream(sql)) {
    expect([openFiles() > 0, readdirSync(folder)]).toEqual([true, []]);
    break;
  }
  expect(await failure(db.sql(`SELECT name::INTEGER FROM t GROUP BY name, n`))).toMatch(/^BAD_VALUE/);
  expect(await tuples(db, sql)).toHaveLength(256);
  expect(openFiles()).toBe(0);

  vi.stubEnv('TMPDIR', `${folder}/absent`);
  expect(await failure(db.sql(sql))).toMatch(/^IO: Cannot keep the rows .* in .*absent: .*ENOENT/);
});

test.each([
  { threads: 1, memoryLimit: '1GB' },
  { threads: 2, memoryLimit: '1GB' },
  { threads: 2, memoryLimit: '128MB' },
])('groups that come round again and again are each counted once: %o', async (options) => {
  const [groups, rounds] = [100_000, 24];
  const db = await opened(':memory:', options);
  const grouped = `
    SELECT 'key-' || n % ${groups} AS name, count(*) AS size, sum(n // ${groups})::INTEGER AS total, max('round-' || n // ${groups}) AS last
    FROM range(${groups * rounds}) r(n) GROUP BY name`;
  expect(await tuples(db, `SELECT size, total, last, count(*) FROM (${grouped}) GROUP BY ALL`)).toEqual([
    [rounds, (rounds * (rounds - 1)) / 2, 'round-9', groups],
  ]);
});

test('ordered aggregates of many groups fit the least memory, after a join has filled the cache', async () => {
  const db = await opened(scratch(), { threads: 2, memoryLimit: '32MB', aggregateCache: false });
  await db.sql('CREATE TABLE t AS SELECT i, i * 7919 % 100003 AS k, md5(i::VARCHAR) AS s FROM range(300000) r(i)');
  const joined = "SELECT sum(length(x))::INTEGER FROM (SELECT string_agg(s, ',' ORDER BY i) AS x FROM t GROUP BY k)";
  for (let round = 0; round < 2; round++) {
    expect(await tuples(db, 'SELECT count(*) FROM t a JOIN t b USING (s)')).toEqual([[300_000]]);
    expect(await tuples(db, joined)).toEqual([[33 * 300_000 - 100_003]]);
  }
});
