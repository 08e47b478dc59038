import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { column, failure, filesIn, flipByte, opened, scratch, times, tuples, using } from './support/databases.ts';

const SMALL = { tuning: { logRows: 8, segmentRows: 200, mergeFactor: 3 } };

async function bank(path = ':memory:') {
  const db = await opened(path, SMALL);
  await db.sql(
    "CREATE TABLE accounts (id INTEGER PRIMARY KEY, owner VARCHAR, cents BIGINT); INSERT INTO accounts SELECT range, 'o' || range % 7, 100 FROM range(50)",
  );
  return db;
}
const total = async (db) => (await tuples(db, 'SELECT count(*), sum(cents)::BIGINT FROM accounts'))[0];
const transfer = (db, n) =>
  db.sql('UPDATE accounts SET cents = cents + CASE id WHEN $1 THEN 7 ELSE -7 END WHERE id IN ($1, $2)', [
    n % 25,
    25 + (n % 23),
  ]);

test('a transaction sees its own writes, which nobody else does until it commits', async () => {
  const db = await bank();
  const seen = await db.transaction(async (tx) => {
    await tx.table('audit').insert({ note: 'closed' });
    await tx.sql('DELETE FROM accounts WHERE id < 10');
    expect([await db.tables(), await total(db)]).toEqual([['accounts'], [50, 5000]]);
    return (await tx.table('accounts').search({ size: 0 })).hits.total.value;
  });
  expect([seen, await db.tables(), await total(db)]).toEqual([40, ['accounts', 'audit'], [40, 4000]]);
});

test('one that throws leaves nothing, and cannot be used afterwards', async () => {
  const db = await bank();
  let kept = null;
  const attempt = db.transaction(async (tx) => {
    kept = tx;
    await tx.sql('DROP TABLE accounts');
    throw new Error('second thoughts');
  });
  await expect(attempt).rejects.toThrow('second thoughts');
  expect(await total(db)).toEqual([50, 5000]);
  expect(await failure(kept.sql('SELECT 1'))).toMatch(/^CLOSED/);
});

test('of two that change one row, the second to commit fails, even after a merge has moved the row', async () => {
  const db = await bank(scratch());
  const slow = db.transaction(async (tx) => {
    await tx.sql('UPDATE accounts SET cents = 0 WHERE id = 40');
    await db.sql('DELETE FROM accounts WHERE id < 30; OPTIMIZE accounts; UPDATE accounts SET cents = 1 WHERE id = 40');
  });
  expect(await failure(slow)).toMatch(/^CONFLICT: Table "accounts"/);
  expect(await column(db, 'SELECT cents FROM accounts WHERE id = 40')).toEqual([1]);
});

test.each(['', 'ORDER BY (owner)'])('a delete finds its rows after two merges have moved them: %s', async (order) => {
  const db = await opened(scratch(), { tuning: { logRows: 0, mergeFactor: Number.POSITIVE_INFINITY } });
  await db.sql(`CREATE TABLE t (id INTEGER, owner INTEGER) ${order}`);
  for (const from of [0, 100, 200])
    await db.table('t').insert(times(100, (n) => ({ id: from + n, owner: (n * 37) % 11 })));
  await db.transaction(async (tx) => {
    await tx.sql('DELETE FROM t WHERE id % 7 = 1');
    await db.sql('DELETE FROM t WHERE id % 7 = 0; OPTIMIZE t; DELETE FROM t WHERE id % 7 = 4; OPTIMIZE t');
  });
  const left = times(300, (id) => id).filter((id) => ![0, 1, 4].includes(id % 7));
  expect(await column(db, 'SELECT id FROM t ORDER BY id')).toEqual(left);
});

test('concurrent updates and upserts lose nothing', async () => {
  const db = await bank(scratch());
  const bump = () => db.sql("INSERT INTO accounts VALUES (99, 'new', 1) ON CONFLICT DO UPDATE SET cents = cents + 1");
  await Promise.all([...times(30, bump), ...times(30, (n) => transfer(db, n))]);
  expect(await total(db)).toEqual([51, 5030]);
  expect(
    await db.table('accounts').insert(
      [
        { id: 99, cents: 0 },
        { id: 100, cents: 2 },
      ],
      { onConflict: 'ignore' },
    ),
  ).toBe(1);
  await db.table('accounts').insert({ id: 99, cents: 0 }, { onConflict: 'replace' });
  expect(await total(db)).toEqual([52, 5002]);
});

test('a reader and a backup see whole commits while the writer updates and merges', async () => {
  const [folder, copies] = [scratch(), scratch()];
  const db = await bank(folder);
  const reader = await opened(folder, { readOnly: true });
  let isWriting = true;
  const writing = (async () => {
    for (let n = 0; isWriting; n++) await (n % 10 === 9 ? db.sql('OPTIMIZE accounts') : transfer(db, n));
  })();
  try {
    for (let round = 0; round < 20; round++) {
      await (round % 2 ? db : reader).backup(join(copies, `${round}`));
      expect([await total(reader), await using(join(copies, `${round}`), {}, total)]).toEqual([
        [50, 5000],
        [50, 5000],
      ]);
    }
  } finally {
    isWriting = false;
    await writing;
  }
  expect(await failure(db.backup(copies))).toMatch(/^ALREADY_EXISTS: .* is not empty/);
});

test('deleting by time drops old segments without reading them', async () => {
  const folder = scratch();
  await using(folder, { tuning: { segmentRows: 5000 } }, (db) =>
    db.sql(
      "CREATE TABLE log AS SELECT DATE '2024-01-01' + (range // 1000)::INTEGER AS day, random() AS x FROM range(20000)",
    ),
  );
  const [oldest] = filesIn(folder, '.segment').sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  flipByte(oldest, 13);
  const db = await opened(folder);
  expect(await failure(db.sql('SELECT max(day), sum(x) FROM log'))).toMatch(/^CORRUPT/);
  expect(await column(db, "DELETE FROM log WHERE day < '2024-01-08'")).toEqual([7000]);
  await db.settle();
  expect(filesIn(folder, '.segment')).not.toContain(oldest);
});

test('OPTIMIZE reclaims deleted rows, their terms and their files', async () => {
  const folder = scratch();
  const db = await opened(folder, { tuning: { segmentRows: 4000 } });
  await db.sql(
    "CREATE TABLE t (n BIGINT, name VARCHAR EAGER); INSERT INTO t SELECT range, 'name' || random() FROM range(20000)",
  );
  await db.settle();
  const bytes = () => readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
  const before = bytes();
  await db.sql('DELETE FROM t WHERE n % 100 > 0');
  const { aggregations } = await db
    .table('t')
    .search({ size: 0, aggs: { names: { terms: { field: 'name', min_doc_count: 0, size: 1000 } } } });
  expect(aggregations.names.buckets).toHaveLength(200);
  await db.sql('OPTIMIZE t');
  await db.settle();
  expect(bytes()).toBeLessThan(before / 20);
  expect((await db.table('t').inspect()).segments).toMatchObject([{ rowCount: 200, deletedRows: 0 }]);
});

test('OPTIMIZE goes on when rows that it has yet to merge are deleted', async () => {
  const db = await opened(scratch(), { tuning: { segmentRows: 1000 } });
  await db.sql('CREATE TABLE t AS SELECT range AS n FROM range(40000); DELETE FROM t WHERE n % 10 = 0');
  const optimizing = db.sql('OPTIMIZE t');
  await db.sql('DELETE FROM t WHERE n >= 20000 OR n % 10 = 1');
  await optimizing;
  expect(await tuples(db, 'SELECT count(*), min(n), max(n) FROM t')).toEqual([[16_000, 2, 19_999]]);
});
