import { expect, test } from 'vitest';
import { failure, opened, scratch } from './support/databases.ts';

async function watching(options = {}, path = ':memory:') {
  const db = await opened(path);
  await db.sql("CREATE TABLE t (kind VARCHAR); INSERT INTO t VALUES ('a')");
  const answers = db.watch('SELECT count(*) FROM t WHERE kind = $1', ['a'], { interval: 0, ...options });
  const next = async () => (await answers.next()).value?.tuples()[0][0];
  return { db, next, add: (kind) => db.table('t').insert({ kind }) };
}

test('gives the answer now, and again only after a commit that changes it', async () => {
  const { next, add } = await watching();
  expect(await next()).toBe(1);
  await add('b');
  const waiting = next();
  expect(await Promise.race([waiting, new Promise((resolve) => setTimeout(resolve, 100, 'nothing'))])).toBe('nothing');
  await add('a');
  expect(await waiting).toBe(2);
});

test('a slow consumer gets the latest answer', async () => {
  const { next, add } = await watching();
  await next();
  for (let commit = 0; commit < 5; commit++) await add('a');
  expect(await next()).toBe(6);
});

test('runs no more often than its interval', async () => {
  const { next, add } = await watching({ interval: 200 });
  const start = performance.now();
  await next();
  await add('a');
  await next();
  expect(performance.now() - start).toBeGreaterThanOrEqual(200);
});

test('a signal cancels it, and closing the database ends it', async () => {
  const stop = new AbortController();
  const [cancelled, closed] = [await watching({ signal: stop.signal }), await watching()];
  await Promise.all([cancelled.next(), closed.next()]);
  const endings = [failure(cancelled.next()), closed.next()];
  stop.abort();
  await closed.db.close();
  expect(await Promise.all(endings)).toEqual([expect.stringMatching(/^CANCELLED/), undefined]);
});

test('a reader watches a search while another connection writes', async () => {
  const folder = scratch();
  const { add } = await watching({}, folder);
  const reader = await opened(folder, { readOnly: true });
  const seen = [];
  for await (const { aggregations } of reader
    .table('t')
    .watch({ size: 0, aggs: { kinds: { terms: { field: 'kind' } } } })) {
    if (seen.push(aggregations.kinds.buckets.map(({ key }) => key)) === 2) break;
    await add('b');
  }
  expect(seen).toEqual([['a'], ['a', 'b']]);
});

test.each(['DELETE FROM t', 'SELECT 1; SELECT 2'])('refuses %s', async (sql) => {
  const { db } = await watching();
  expect(await failure(db.watch(sql).next())).toMatch(/BAD_ARGUMENT: watch\(\) takes one query/);
});
