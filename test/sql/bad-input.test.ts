/** Whatever the text, the answer is a result or an OrdinalError. */

import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { type Database, OrdinalError, open } from 'ordinaldb';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { runs } from '../support/seed.ts';
import { parseRecords } from './support/records.ts';

const FILES = ['select/where.slt', 'select/group.slt'];
const records = FILES.flatMap((file) => parseRecords(readFileSync(new URL(file, import.meta.url), 'utf8')));
const queries = records
  .filter(({ kind }) => kind === 'query')
  .map(({ sql }) => sql.match(/'[^']*'|[\w.]+|[<>=:|&/]+|\S/g));
const token = fc.oneof(
  fc.constantFrom(...new Set(queries.flat())),
  fc.constantFrom(
    ...`NULL [] $1 1e999 9223372036854775808 0.0 '' " ' /* ; :: INTERVAL constructor __proto__`.split(' '),
  ),
);

let db: Database;
beforeAll(async () => {
  db = await open(':memory:', { threads: 1 });
  for (const { kind, sql } of records) if (kind === 'ok') await db.sql(sql);
});
afterAll(() => db.close());

/** Whether the SQL ran. */
async function attempt(sql) {
  try {
    (await db.sql(sql)).rows();
    return true;
  } catch (error) {
    if (error instanceof OrdinalError) return false;
    throw new Error(sql, { cause: error });
  }
}

test('any text', async () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.array(token).map((tokens) => tokens.join(' ')),
  );
  await fc.assert(
    fc.asyncProperty(fc.constantFrom('', 'SELECT ', 'CREATE TABLE '), text, async (start, rest) => {
      await attempt(start + rest);
    }),
    runs(1000),
  );
});

test('good queries with tokens added, removed and replaced', async () => {
  const edit = fc.tuple(fc.nat(), fc.nat(1), fc.array(token, { maxLength: 1 }));
  let ranCount = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...queries),
      fc.array(edit, { minLength: 1, maxLength: 2 }),
      async (query, edits) => {
        const tokens = edits.reduce(
          (all, [at, removed, added]) => all.toSpliced(at % all.length, removed, ...added),
          query,
        );
        if (await attempt(tokens.join(' '))) ranCount++;
      },
    ),
    runs(2000),
  );
  expect(ranCount).toBeGreaterThan(200);
});

const DEEP = 10_000;
const doubling = Array.from({ length: 60 }, (_, index) => `a${index} + a${index} AS a${index + 1}`);

test.each([
  ['parentheses', `SELECT ${'('.repeat(DEEP)}1${')'.repeat(DEEP)}`],
  ['NOTs', `SELECT ${'NOT '.repeat(DEEP)}true`],
  ['additions', `SELECT n${' + n'.repeat(DEEP)} FROM t`],
  ['casts', `SELECT 1${'::INTEGER'.repeat(DEEP)}`],
  ['subqueries', `${'SELECT * FROM ('.repeat(DEEP)}SELECT 1${')'.repeat(DEEP)}`],
  ['aliases that double', `SELECT n AS a0, ${doubling} FROM t`],
])('%s past the limit are refused', async (_name, sql) => {
  await expect(db.sql(sql)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
});

test.each([
  ['ORs', `SELECT count(*) FROM t WHERE ${Array.from({ length: DEEP }, (_, n) => `id = ${n}`).join(' OR ')}`],
  ['a list', `SELECT count(*) FROM t WHERE id IN (${Array.from({ length: DEEP }, (_, n) => n)})`],
  ['additions', `SELECT max(id${' + 0'.repeat(450)}) FROM t`],
  ['subqueries', `${'SELECT * FROM ('.repeat(200)}SELECT count(*) FROM t${')'.repeat(200)}`],
])('%s within the limit run', async (_name, sql) => {
  expect((await db.sql(sql)).tuples()).toEqual([[5]]);
});
