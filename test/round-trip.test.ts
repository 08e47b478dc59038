import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { byUtf8, column, opened, scratch, tally, times, tuples, using } from './support/databases.ts';
import { runs } from './support/seed.ts';
import { declarationsOf, sequenceOf, TERMS, VALUES } from './support/values.ts';

const MERGING = { tuning: { mergeFactor: 2 } };

/** Puts the same values in a column of each declaration, in so many commits, and merges these. */
async function fill(db, declarations, values, commitCount) {
  const columns = declarations.map((declaration, index) => `c${index} ${declaration}`);
  await db.sql(`DROP TABLE IF EXISTS t; CREATE TABLE t (${columns.join(', ')})`);
  const rows = values.map((value) => Object.fromEntries(columns.map((_, index) => [`c${index}`, value])));
  const step = Math.ceil(rows.length / commitCount);
  for (let first = 0; first < rows.length; first += step) await db.table('t').insert(rows.slice(first, first + step));
  await db.settle();
}

describe.each(Object.entries(VALUES))('%s', (type, value) => {
  test.each([
    ['values', '', value],
    ['arrays', '[]', fc.array(fc.option(value), { maxLength: 5 })],
  ])('%s come back as they went in, in every encoding', async (_name, brackets, cell) => {
    const db = await opened(':memory:', MERGING);
    const declarations = declarationsOf(type, brackets);
    const property = fc.asyncProperty(sequenceOf(cell), fc.integer({ min: 1, max: 3 }), async (values, commitCount) => {
      await fill(db, declarations, values, commitCount);
      expect(await tuples(db, 'SELECT * FROM t')).toEqual(values.map((one) => declarations.map(() => one)));
    });
    await fc.assert(property, runs(25));
  });
});

test('integers that rise by steps come back, whatever their width and though their differences wrap', async () => {
  const db = await opened(':memory:');
  const integer = fc.integer({ min: 1, max: 64 }).chain((bits) => fc.bigInt({ min: 0n, max: 2n ** BigInt(bits) - 1n }));
  const jitters = fc.array(fc.bigInt({ min: 0n, max: 3n }), { minLength: 8, maxLength: 80 });
  const property = fc.asyncProperty(integer, integer, jitters, fc.constantFrom(1, 5), async (first, step, all, run) => {
    const values = all.flatMap((jitter, index) =>
      times(run, () => String(BigInt.asIntN(64, first + BigInt(index) * step + jitter))),
    );
    await fill(db, ['BIGINT PLAIN'], values, 1);
    expect((await column(db, 'SELECT * FROM t')).map(String)).toEqual(values);
  });
  await fc.assert(property);
});

test('a timestamp keeps its microseconds, and a plain double its sign of zero', async () => {
  const db = await opened(':memory:');
  const instants = ['0001-01-01 00:00:00.000001', '1969-12-31 23:59:59.999999', '290000-01-01 00:00:00.000001'];
  await fill(db, declarationsOf('TIMESTAMP'), instants, 1);
  expect(await tuples(db, 'SELECT c1::VARCHAR, c2::VARCHAR FROM t')).toEqual(instants.map((one) => [one, one]));
  await fill(db, declarationsOf('DOUBLE'), [-0, 0], 1);
  expect(await tuples(db, 'SELECT c1, c2 FROM t')).toEqual([
    [-0, 0],
    [0, 0],
  ]);
});

test('ordinals are in the order of UTF-8 bytes', async () => {
  const db = await opened(':memory:', MERGING);
  const families = TERMS.map((term) => fc.array(term, { minLength: 1, maxLength: 70, size: 'max' }));
  const property = fc.asyncProperty(fc.oneof(...families), fc.oneof(...TERMS), fc.nat(), async (terms, other, pick) => {
    await fill(db, ['LowCardinality(VARCHAR)'], terms, 1 + (pick % 2));
    const sorted = terms.toSorted(byUtf8);
    expect(await column(db, 'SELECT c0 FROM t ORDER BY c0')).toEqual(sorted);
    expect(await tuples(db, 'SELECT c0, count(*) FROM t GROUP BY 1 ORDER BY 1')).toEqual(tally(terms));
    expect(await tuples(db, 'SELECT min(c0), max(c0) FROM t')).toEqual([[sorted[0], sorted.at(-1)]]);
    const present = terms[pick % terms.length];
    for (const bound of [present, `${present}\0`, [...present].slice(0, -1).join(''), other]) {
      const below = terms.filter((term) => byUtf8(term, bound) < 0);
      expect(await column(db, 'SELECT c0 FROM t WHERE c0 < $1', [bound])).toEqual(below);
      expect(await column(db, 'SELECT c0 FROM t WHERE c0 = $1', [bound])).toEqual(terms.filter((one) => one === bound));
    }
  });
  await fc.assert(property);
});

test('a dictionary of many pages, packed and not, finds the terms at their edges', async () => {
  const db = await opened(':memory:', MERGING);
  const samples = [TERMS[3], TERMS[4], TERMS[1], TERMS[6]].map((term) => fc.sample(term, 2100));
  const terms = samples.flatMap((family, index) => family.map((term) => `${index}${term}`));
  await fill(db, ['LowCardinality(VARCHAR)'], terms, 2);
  expect(await column(db, 'SELECT c0 FROM t')).toEqual(terms);
  const counts = tally(terms);
  for (const edge of times(Math.floor(counts.length / 1024), (page) => 1024 * (page + 1))) {
    const wanted = counts.slice(edge - 1, edge + 17);
    const range = 'SELECT c0, count(*) FROM t WHERE c0 BETWEEN $1 AND $2 GROUP BY 1 ORDER BY 1';
    expect(await tuples(db, range, [wanted[0][0], wanted.at(-1)[0]])).toEqual(wanted);
  }
});

test('terms of a megabyte come back', async () => {
  const db = await opened(':memory:', MERGING);
  const terms = ['b', 'a', '', 'b'].map((end) => 'é'.repeat(2 ** 19) + end);
  await fill(db, declarationsOf('VARCHAR'), terms, 2);
  const rows = await tuples(db, 'SELECT * FROM t');
  expect(rows.map((row) => row.map((term) => terms.indexOf(term)))).toEqual([0, 1, 2, 0].map((at) => [at, at, at]));
});

test('segments of several blocks come back after a merge and a reopen', async () => {
  const folder = scratch();
  const rows = times(140_000, (n) => ({
    n,
    wide: `${n % 3 ? '' : '-'}${n + 1}${'0'.repeat(25)}`,
    word: n % 7 ? `w${(n * 7919) % 70_001}` : null,
    late: n < 65_536 ? null : n / 2,
    tags: n % 5 ? times(n % 3, (item) => (item ? null : `t${n % 300}`)) : null,
  }));
  await using(folder, MERGING, async (db) => {
    await db.sql('CREATE TABLE t (n BIGINT, wide DECIMAL(38,0), word VARCHAR, late DOUBLE, tags VARCHAR[])');
    await db.table('t').insert(rows.slice(0, 65_537));
    await db.table('t').insert(rows.slice(65_537));
  });
  const db = await opened(folder);
  expect((await db.table('t').inspect()).segments).toMatchObject([{ rowCount: rows.length }]);
  const stored = (await db.sql('SELECT * FROM t')).rows();
  expect(stored.length).toBe(rows.length);
  expect(stored.find((row, n) => JSON.stringify(row) !== JSON.stringify(rows[n]))).toBeUndefined();
});

test.each([
  ['BIGINT', 'a few numbers', (n) => n % 10, 'dictionary'],
  ['BIGINT', 'distinct numbers', (n) => n, 'plain'],
  ['LowCardinality(BIGINT)', 'distinct numbers', (n) => n, 'dictionary'],
  ['BIGINT PLAIN', 'a few numbers', (n) => n % 10, 'plain'],
  ['VARCHAR', 'short distinct texts', (n) => `user-${n}`, 'dictionary'],
  ['VARCHAR', 'a few long texts', (n) => `${'word '.repeat(20)}${n % 10}`, 'dictionary'],
  ['VARCHAR', 'long distinct texts', (n) => `${'word '.repeat(20)}${n}`, 'plain'],
])('%s stores %s in the encoding that suits them', async (declaration, _name, value, encoding) => {
  const db = await opened(':memory:');
  await fill(db, [declaration], times(2000, value), 1);
  expect((await db.table('t').inspect()).columns).toMatchObject([{ encoding }]);
});

test('a UUID takes little more than its 16 bytes', async () => {
  const db = await opened(':memory:');
  const uuids = fc.sample(fc.noBias(fc.uuid()), 4096).sort();
  await fill(db, ['VARCHAR'], uuids, 1);
  expect((await db.table('t').inspect()).columns[0].bytes / uuids.length).toBeLessThan(18);
});
