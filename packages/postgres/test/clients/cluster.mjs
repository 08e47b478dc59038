/** Four workers of a Node cluster write at once. Prints what the database has afterwards. */
import cluster from 'node:cluster';
import { once } from 'node:events';
import { withClient } from './drivers.mjs';

const [url] = process.argv.slice(2);
const ROUNDS = 40;

async function write(client) {
  const worker = cluster.worker.id;
  for (let round = 0; round < ROUNDS; round++) {
    await client.query('INSERT INTO visits VALUES ($1, $2)', [worker, round]);
    await client.query('UPDATE counters SET n = n + 1 WHERE id = 0');
    await client.query('INSERT INTO counters VALUES ($1, 1) ON CONFLICT (id) DO UPDATE SET n = counters.n + 1', [
      2 + (round % 2),
    ]);
    for (let isDone = round % 4 > 0; !isDone; ) {
      await client.query('BEGIN ISOLATION LEVEL REPEATABLE READ');
      const [{ n }] = (await client.query('SELECT n FROM counters WHERE id = 1')).rows;
      isDone = await client.query(`UPDATE counters SET n = ${n + 1} WHERE id = 1; COMMIT`).catch(async (error) => {
        if (error.code !== '40001') throw error;
        await client.query('ROLLBACK');
      });
    }
  }
}

async function count(client) {
  await client.query(`CREATE TABLE visits (worker INTEGER, round INTEGER);
    CREATE TABLE counters (id INTEGER PRIMARY KEY, n INTEGER); INSERT INTO counters VALUES (0, 0), (1, 0)`);
  await Promise.all([1, 2, 3, 4].map(() => once(cluster.fork(), 'exit')));
  for (const query of [
    'SELECT worker, count(DISTINCT round), sum(round) FROM visits GROUP BY 1 ORDER BY 1',
    'SELECT * FROM counters ORDER BY id',
  ])
    console.log(JSON.stringify((await client.query(query)).rows));
  await client.query('DROP TABLE visits; DROP TABLE counters');
}

await withClient(url, cluster.isPrimary ? count : write);
cluster.worker?.disconnect();
