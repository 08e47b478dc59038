// A live panel over a week of samples, with no server. Usage: node examples/monitoring/live.mjs [number of refreshes]
import { open } from 'ordinaldb';

const refreshes = Number(process.argv[2] ?? Number.POSITIVE_INFINITY);
const db = await open(':memory:');
await db.sql(`CREATE TABLE metrics AS
  SELECT now() - INTERVAL 1 SECOND * (604800 - range) AS time, 'host-' || range % 4 AS host, random() * 4 AS load
  FROM range(604800)`);

const feeder = setInterval(() => db.sql("INSERT INTO metrics VALUES (now(), 'host-0', random() * 4)"), 500);

// The window moves and rows arrive, but each refresh after the second reads only the rows at its two ends.
const panel = `SELECT host, count(*) AS samples, round(avg(load), 3) AS mean, round(max(load), 3) AS worst
  FROM metrics WHERE time > now() - INTERVAL 6 DAY GROUP BY host ORDER BY host`;
let shown = 0;
for await (const result of db.watch(panel)) {
  console.table(result.rows());
  const { hits, bytes } = (await db.table('metrics').inspect()).aggregateCache;
  console.log(`The aggregate cache has had ${hits} hits, and takes ${bytes} bytes.`);
  if (++shown >= refreshes) break;
}
clearInterval(feeder);
await db.close();
