// A user's program, which scripts/check-package.mjs type-checks and runs beside an installed package.
import assert from 'node:assert/strict';
import { type Database, OrdinalError, open, type SearchBody } from 'ordinaldb';

let workerReplyCount = 0;
process.on('worker', (worker) => worker.on('message', () => workerReplyCount++));

const body: SearchBody = {
  size: 0,
  query: { range: { delay: { gt: 60 } } },
  aggs: { late: { terms: { field: 'origin', size: 3 } } },
};

const db: Database = await open('library-db', { threads: 2, memoryLimit: '1GB' });
const { rowCount } = await db.import('flights', process.argv[2]);
assert.equal(rowCount, 3_000_000);

workerReplyCount = 0;
const response = await db.table('flights').search(body);
const result = await db.sql(
  'SELECT origin AS key, count(*) AS doc_count FROM flights WHERE delay > $1 GROUP BY 1 ORDER BY 2 DESC LIMIT 3',
  [60],
);
assert.ok(workerReplyCount > 0, 'The queries ran on worker threads.');

const rows = result.rows<{ key: string; doc_count: number }>();
assert.equal((await result.toArrow()).numRows, 3);
await assert.rejects(db.sql('SELECT'), (error) => error instanceof OrdinalError && error.code === 'SYNTAX');
// @ts-expect-error The types are real ones, not `any`.
await assert.rejects(open('library-db', { threads: 'two' }), { code: 'BAD_ARGUMENT' });

const typed = db.table<{ origin: string; at: Date }>('typed');
await typed.insert([{ origin: 'SFO', at: new Date(0) }]);
// @ts-expect-error A row of another shape.
void (() => typed.insert({ origin: 7, at: new Date(0) }));
const { hits, aggregations } = await typed.search({
  aggs: { origins: { terms: { field: 'origin' }, aggs: { last: { max: { field: 'at' } } } } },
});
const found: [number | string, number, number | null] = [
  hits.hits[0]._source.at,
  hits.total.value,
  aggregations.origins.buckets[0].last.value,
];
assert.deepEqual(found, ['1970-01-01T00:00:00.000Z', 1, 0]);
// @ts-expect-error No aggregation has this name.
assert.equal(aggregations.busiest, undefined);
await db.close();

console.log(JSON.stringify({ body, aggregations: response.aggregations, rows }));
