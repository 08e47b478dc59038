import fc from 'fast-check';
import { expect, test } from 'vitest';
import { column, opened, times } from '../../../test/support/databases.ts';
import { runs } from '../../../test/support/seed.ts';
import { useServer } from '../../server/test/support/server.ts';

const server = useServer();
const words = (most) =>
  fc.array(fc.constantFrom('a', 'b', 'c', 'Dog'), { maxLength: most }).map((list) => list.join(' '));
const MODELS = {
  or: (text, wanted) => wanted.some((word) => text.includes(word)),
  and: (text, wanted) => wanted.every((word) => text.includes(word)),
  phrase: (text, wanted) => ` ${text.join(' ')} `.includes(` ${wanted.join(' ')} `),
};

test('match finds what a scan of the words does, from stored postings, from a plain column and row by row', async () => {
  let count = 0;
  const commits = fc.array(fc.array(words(6), { minLength: 1, maxLength: 8 }), { minLength: 1, maxLength: 10 });
  const property = fc.asyncProperty(
    commits,
    words(3).filter(Boolean),
    fc.constantFrom('or', 'and', 'phrase'),
    async (batches, query, mode) => {
      const index = `words${count++}`;
      const all = batches.flat();
      let n = 0;
      for (const batch of batches)
        await server.ask(
          'POST',
          `/${index}/_bulk`,
          batch.flatMap((text) => [{ index: {} }, { n: n++, text }]),
        );
      await server.sql(
        `CREATE TABLE ${index}_copy AS SELECT n, text FROM ${index}; DELETE FROM ${index} WHERE n % 5 = 4`,
      );
      const expected = [...all.keys()].filter(
        (at) => at % 5 !== 4 && MODELS[mode](all[at].split(' '), query.split(' ')),
      );
      const test = `match(text, '${query}', '${mode}')`;
      for (const source of [
        `${index} WHERE ${test}`,
        `${index}_copy WHERE ${test} AND n % 5 <> 4`,
        `${index} WHERE ${test} OR n < 0`,
      ]) {
        const { rows, error } = await server.sql(`SELECT n FROM ${source} ORDER BY n`);
        expect(error ?? rows.flat(), source).toEqual(expected);
      }
    },
  );
  await fc.assert(property, runs(25));
});

test('a keyword with many terms is found through its postings', async () => {
  await server.ask('PUT', '/keys', { mappings: { properties: { key: { type: 'keyword' } } } });
  await server.ask(
    'POST',
    '/keys/_bulk',
    times(30_000, (n) => [{ index: { _id: n } }, { key: `k${n % 10_000}` }]).flat(),
  );
  await server.ask('POST', '/keys/_forcemerge');
  await server.ask('DELETE', '/keys/_doc/7');
  await server.ask('PUT', '/keys/_doc/late', { key: 'k7' });
  expect((await server.sql("SELECT _id FROM keys WHERE key IN ('k7', 'none')")).rows.flat()).toEqual([
    '10007',
    '20007',
    'late',
  ]);
  expect((await server.sql("EXPLAIN SELECT _id FROM keys WHERE key = 'k7'")).rows.join()).toContain('3 matching rows');
});

test('a table that SQL made gives hits, highlights and pages, with no server', async () => {
  const db = await opened(':memory:');
  await db.sql(`CREATE TABLE notes (id INTEGER PRIMARY KEY, "by.name" VARCHAR, body VARCHAR, at TIMESTAMP);
    INSERT INTO notes VALUES (1, 'Ada', 'A <b> train. The last train was late!', '2024-01-01'), (2, NULL, 'late', NULL), (3, 'Ada', 'on time', NULL)`);
  const { hits } = await db.table('notes').search({
    query: { match_phrase: { body: 'train was late' } },
    highlight: { encoder: 'html', number_of_fragments: 0, fields: { body: {} } },
  });
  expect(hits.hits).toMatchObject([
    {
      _id: '1',
      _source: { id: 1, by: { name: 'Ada' }, at: '2024-01-01T00:00:00.000Z' },
      highlight: { body: ['A &lt;b&gt; train. The last <em>train</em> <em>was</em> <em>late</em>!'] },
    },
  ]);
  const ids = [];
  for (let after = null; ids.length < 3; ) {
    const [hit] = (
      await db.table('notes').search({ size: 1, sort: [{ at: 'desc' }, 'id'], search_after: after ?? undefined })
    ).hits.hits;
    after = hit.sort;
    ids.push(hit._source.id);
  }
  expect(ids).toEqual(await column(db, 'SELECT id FROM notes ORDER BY at DESC, id'));
});
