import { copyFileSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import fc from 'fast-check';
import { open } from 'ordinaldb';
import { describe, expect, test } from 'vitest';
import { byUtf8, filesIn, flipByte, opened, scratch, tally, times, using } from './support/databases.ts';
import { runs } from './support/seed.ts';
import { TERMS } from './support/values.ts';

const NO_MERGES = Number.POSITIVE_INFINITY;
const savedFiles = (folder) => [...filesIn(folder, '.base'), ...filesIn(folder, '.map')];
const insert = (db, terms) => db.table('t').insert(terms.map((term, n) => ({ n, term })));
const ordinalsOf = async (db) => (await db.table('t').inspect()).columns[1].ordinals;
const words = (first, count) => times(count, (index) => `w${first + index}`);

/** The sum makes the aggregation read rows, through their maps, and not the stored counts. */
async function buckets(db, options = {}) {
  const terms = { field: 'term', size: 10_000, order: { _key: 'asc' }, execution_hint: 'global_ordinals', ...options };
  const aggs = { all: { terms, aggs: { sum: { sum: { field: 'n' } } } } };
  const { aggregations } = await db.table('t').search({ size: 0, aggs });
  return aggregations.all.buckets.map(({ key, doc_count }) => [key, doc_count]);
}

const HARMS = {
  remove: (path) => rmSync(path),
  flip: (path, number) => flipByte(path, number),
  cut: (path, number) => truncateSync(path, number % (statSync(path).size + 1)),
  swap: (path, number, others) => copyFileSync(others[number % others.length], path),
};

describe.each(['', 'EAGER'])('ordinals of VARCHAR %s', (mode) => {
  test('agree with a sorted set after any commits, merges, reopens and harm to their files', async () => {
    const term = fc.oneof(TERMS[0], TERMS[3], TERMS[5], fc.constantFrom(...'abcdefgh'));
    const harm = fc.tuple(fc.constantFrom(...Object.keys(HARMS)), fc.nat(), fc.nat());
    const step = fc.record({
      terms: fc.array(fc.option(term), { minLength: 1, maxLength: 30 }),
      next: fc.subarray(['ask', 'settle', 'follow', 'reopen']),
      harms: fc.array(harm, { maxLength: 3 }),
    });
    const tunings = fc.record({
      inlineRows: fc.constantFrom(0, 1e6),
      logRows: fc.constantFrom(0, 5, 1e4),
      mergeFactor: fc.constantFrom(2, 3, NO_MERGES),
      tailTerms: fc.constantFrom(1, 10, 1e6),
    });
    const steps = fc.array(step, { minLength: 2, maxLength: 10 });
    const property = fc.asyncProperty(tunings, fc.constantFrom(1, 1, 3), steps, async (tuning, shards, all) => {
      const folder = scratch();
      const options = { threads: 2, tuning };
      const terms = [];
      let db = await open(folder, options);
      await db.sql(`CREATE TABLE t (n INTEGER, term VARCHAR ${mode}) WITH (shards = ${shards})`);
      const follower = await open(folder, { ...options, readOnly: true });
      const check = async (reader) => {
        const sorted = tally(terms);
        expect(await buckets(reader)).toEqual(sorted);
        const commonest = sorted.toSorted((left, right) => right[1] - left[1] || byUtf8(left[0], right[0]));
        expect(await buckets(reader, { size: 3, order: { _count: 'desc' } })).toEqual(commonest.slice(0, 3));
      };
      try {
        for (const { terms: added, next, harms } of all) {
          await insert(db, added);
          terms.push(...added.filter((one) => one !== null));
          if (next.includes('ask')) await check(db);
          if (next.includes('settle')) await db.settle();
          if (next.includes('follow')) await check(follower);
          if (!next.includes('reopen')) continue;
          await db.close();
          for (const [name, pick, number] of harms) {
            const files = savedFiles(folder);
            if (files.length > 0) HARMS[name](files[pick % files.length], number, files);
          }
          db = await open(folder, options);
        }
        await check(db);
        await check(follower);
      } finally {
        await follower.close();
        await db.close();
      }
    });
    await fc.assert(property, runs(25));
  });
});

describe('a table of two segments', () => {
  const options = { tuning: { logRows: 0, mergeFactor: NO_MERGES, tailTerms: 50 } };
  const FIRST = [...words(0, 100), ...words(50, 100)];

  async function create(folder, mode = '') {
    const db = await opened(folder, options);
    await db.sql(`CREATE TABLE t (n INTEGER, term VARCHAR ${mode})`);
    await insert(db, FIRST.slice(0, 100));
    await insert(db, FIRST.slice(100));
    return db;
  }

  test('has lazy ordinals from its first aggregation, and eager ones from its commits', async () => {
    const lazy = await create(':memory:');
    expect(await ordinalsOf(lazy)).toMatchObject({ mode: 'lazy', state: 'unbuilt' });
    await buckets(lazy);
    expect(await ordinalsOf(lazy)).toMatchObject({ state: 'loaded', baseTerms: 150, tailTerms: 0 });
    const { mode, state, baseTerms, tailTerms } = await ordinalsOf(await create(':memory:', 'EAGER'));
    expect([mode, state, baseTerms + tailTerms]).toEqual(['eager', 'loaded', 150]);
  });

  test('puts new terms in the tail, until they are enough for a new base', async () => {
    const db = await create(scratch());
    await buckets(db);
    await insert(db, words(140, 40));
    expect(await buckets(db)).toEqual(tally([...FIRST, ...words(140, 40)]));
    expect(await ordinalsOf(db)).toMatchObject({ baseTerms: 150, tailTerms: 30 });

    await insert(db, words(180, 40));
    const all = tally([...FIRST, ...words(140, 80)]);
    expect(await Promise.all(times(3, () => buckets(db)))).toEqual([all, all, all]);
    await db.settle();
    expect(await ordinalsOf(db)).toMatchObject({ baseTerms: 220, tailTerms: 0 });
    expect(await buckets(db)).toEqual(all);
  });

  test('uses its saved ordinals after a reopen, rather than build them again', async () => {
    const folder = scratch();
    const db = await create(folder);
    await buckets(db);
    await insert(db, words(150, 10));
    await buckets(db);
    await db.close();
    const [base] = filesIn(folder, '.base');
    const saved = readFileSync(base);
    await using(folder, options, async (again) => {
      expect(await ordinalsOf(again)).toMatchObject({ state: 'saved' });
      expect(await buckets(again)).toEqual(tally([...FIRST, ...words(150, 10)]));
      // A base that was built now would hold the ten later terms too.
      expect(await ordinalsOf(again)).toMatchObject({ state: 'loaded', baseTerms: 150, tailTerms: 10 });
    });
    expect(readFileSync(base)).toEqual(saved);
  });

  test('leaves no saved ordinals when it is dropped', async () => {
    const folder = scratch();
    const db = await create(folder);
    await buckets(db);
    await db.settle();
    expect(savedFiles(folder)).not.toEqual([]);
    await db.sql('DROP TABLE t');
    await db.close();
    expect(savedFiles(folder)).toEqual([]);
  });

  test('builds nothing for an aggregation by segment ordinals', async () => {
    const db = await create(':memory:');
    expect(await buckets(db, { execution_hint: 'map' })).toEqual(tally(FIRST));
    expect(await ordinalsOf(db)).toMatchObject({ state: 'unbuilt' });
  });
});

test('aggregations that run beside commits, merges and new bases each see whole commits', async () => {
  const db = await opened(scratch(), { tuning: { inlineRows: 0, logRows: 15, mergeFactor: 2, tailTerms: 4 } });
  await db.sql('CREATE TABLE t (n INTEGER, term VARCHAR)');
  const commits = times(30, (index) => words(index * 7, index % 2 ? 10 : 20));
  const answers = [];
  for (const terms of commits) {
    await insert(db, terms);
    answers.push(buckets(db));
  }
  expect(await Promise.all(answers)).toEqual(commits.map((_, index) => tally(commits.slice(0, index + 1).flat())));
});
