// Imports three million flights into a temporary database, then asks it two questions. Run it with `npm start`.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { open } from 'ordinaldb';

const file = fileURLToPath(new URL('../node_modules/vega-datasets/data/flights-3m.parquet', import.meta.url));

const busiestOrigins = {
  size: 0,
  aggs: { busiest: { terms: { field: 'origin', size: 5 }, aggs: { delay: { avg: { field: 'delay' } } } } },
};

const latestRoutes = `
  SELECT origin, destination, count(*) AS flights, round(avg(delay), 1) AS "mean delay"
  FROM flights
  WHERE distance > 1000
  GROUP BY origin, destination
  HAVING count(*) >= 1000
  ORDER BY avg(delay) DESC
  LIMIT 5`;

async function timed(work) {
  const started = performance.now();
  const value = await work();
  return { value, time: `${(performance.now() - started).toFixed(1)} ms` };
}

/** The first run also reads blocks from disk and builds ordinals; the second shows the steady state. */
async function show(title, ask) {
  const first = await timed(ask);
  const second = await timed(ask);
  console.log(`\n${title}`);
  console.table(first.value);
  console.log(`${first.time} the first time, ${second.time} the second`);
}

const folder = await mkdtemp(join(tmpdir(), 'ordinaldb-flights-'));
const db = await open(folder);
try {
  console.log('Data: U.S. Bureau of Transportation Statistics, as flights-3m.parquet of the vega-datasets package.');
  const { time } = await timed(() => db.import('flights', file));
  const [[rowCount]] = (await db.sql('SELECT count(*) FROM flights')).tuples();
  console.log(`Imported ${rowCount.toLocaleString('en-US')} flights in ${time}.`);

  await show(`Terms aggregation:\n  ${JSON.stringify(busiestOrigins.aggs)}`, async () => {
    const { aggregations } = await db.table('flights').search(busiestOrigins);
    return aggregations.busiest.buckets.map(({ key, doc_count, delay }) => ({
      origin: key,
      flights: doc_count,
      'mean delay': Number(delay.value.toFixed(1)),
    }));
  });
  await show(`SQL:${latestRoutes}`, async () => (await db.sql(latestRoutes)).rows());
} finally {
  await db.close();
  await rm(folder, { recursive: true });
}
