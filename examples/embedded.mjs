// An app that keeps its own page views and reports on them, with no server. Usage: node examples/embedded.mjs [folder]
import { open } from 'ordinaldb';

const PAGES = ['/', '/', '/', '/pricing', '/docs', '/docs', '/blog'];
const HOUR = 3_600_000;

const db = await open(process.argv[2] ?? ':memory:');
await db.sql(
  'CREATE TABLE IF NOT EXISTS views (at TIMESTAMP, page LowCardinality(VARCHAR), visitor BIGINT) ORDER BY (at)',
);

// Inserts that are under way together share one write to the disk.
const record = (page, visitor, at) => db.table('views').insert({ at, page, visitor });
await Promise.all(
  Array.from({ length: 700 }, (_, view) =>
    record(PAGES[view % PAGES.length], view % 90, new Date(Date.now() - view * HOUR)),
  ),
);

await db.sql('DELETE FROM views WHERE at < now() - INTERVAL 90 DAY');
const report = await db.sql(
  'SELECT page, count(*) AS views, count(DISTINCT visitor) AS visitors FROM views GROUP BY 1 ORDER BY 2 DESC, 1',
);
console.table(report.rows());
await db.close();
