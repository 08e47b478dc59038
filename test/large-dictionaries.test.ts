import fc from 'fast-check';
import { expect, test } from 'vitest';
import { column, scratch, times, tuples, using } from './support/databases.ts';
import { runs } from './support/seed.ts';

const TERM_COUNT = 30_000;
/** The stored terms are those of even numbers, so an odd one falls between two. */
const termOf = (number) => `t${100_000 + number}`;

test('a few terms are found and read in a dictionary that is not in memory, at the edges of its parts too', async () => {
  const folder = scratch();
  const rows = [...times(TERM_COUNT, (id) => ({ id, term: termOf(2 * id) })), { id: -1, term: null }];
  await using(folder, {}, (db) => db.table('t').insert(rows));
  const nearEdge = fc.tuple(fc.nat(8), fc.integer({ min: -3, max: 3 })).map(([part, by]) => 8192 * part + by);
  const numbers = fc.uniqueArray(fc.oneof(nearEdge, fc.nat(2 * TERM_COUNT)), { minLength: 1, maxLength: 10 });
  const property = fc.asyncProperty(numbers, (sought) =>
    using(folder, { readOnly: true }, async (db) => {
      const terms = sought.map(termOf);
      const countWhere = (operator) => column(db, `SELECT count(*) FROM t WHERE term ${operator} '${terms[0]}'`);
      expect(await countWhere('<')).toEqual([rows.filter(({ term }) => term && term < terms[0]).length]);
      expect(await countWhere('=')).toEqual([rows.filter(({ term }) => term === terms[0]).length]);
      const found = rows.filter(({ term }) => terms.includes(term));
      const listed = terms.map((term) => `'${term}'`);
      expect(await column(db, `SELECT id FROM t WHERE term IN (${listed}) ORDER BY id`)).toEqual(
        found.map(({ id }) => id),
      );
      expect(
        await column(db, `SELECT term FROM t WHERE id IN (${[-1, ...found.map(({ id }) => id)]}) ORDER BY id`),
      ).toEqual([null, ...found.map(({ term }) => term)]);
    }),
  );
  await fc.assert(property, runs(60));
  const all = await using(folder, { readOnly: true }, (db) => tuples(db, 'SELECT id, term FROM t'));
  expect(all).toEqual(rows.map(Object.values));
});

test('a streamed batch has each of its texts once in its dictionary, and no NULL', async () => {
  const texts = fc.array(fc.option(fc.string({ unit: fc.constantFrom('a', 'é', '\0'), maxLength: 4 })), {
    minLength: 1,
    maxLength: 200,
  });
  const property = fc.asyncProperty(texts, (some) =>
    using(':memory:', { tuning: { logRows: 0, mergeFactor: Number.POSITIVE_INFINITY } }, async (db) => {
      await db.sql('CREATE TABLE t (id INTEGER, term VARCHAR)');
      // A sort carries the texts of this many segments as they are, and not as ordinals.
      for (let part = 0; part < 10; part++) {
        const filler = times(7000, (n) => ({ id: -1, term: termOf(n) }));
        await db.table('t').insert([...filler, ...some.map((term, id) => ({ id, term }))]);
      }
      const seen = [];
      for await (const batch of db.stream('SELECT term FROM t WHERE id >= 0 ORDER BY id')) {
        const terms = [...batch.getChild('term')];
        expect([...batch.getChild('term').data[0].dictionary]).toEqual(
          [...new Set(terms)].filter((term) => term !== null),
        );
        seen.push(...terms);
      }
      expect(seen).toEqual(some.flatMap((term) => times(10, () => term)));
    }),
  );
  await fc.assert(property, runs(15));
});
