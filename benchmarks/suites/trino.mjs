/** The same calls on the embedded engine and on a Trino cluster that has the same cores. */
import { join } from 'node:path';
import { flights } from '../data/flights.mjs';
import { startCluster } from '../engines/trino-cluster.mjs';
import { library } from '../support/build.mjs';
import { inScratch } from '../support/cache.mjs';
import { THREADS } from '../support/limits.mjs';
import { sameAnswer, timed, warmMedian } from '../support/measure.mjs';
import { freePorts } from '../support/ports.mjs';
import { figure, table } from '../support/report.mjs';

const QUERIES = {
  count: 'SELECT count(*) FROM t WHERE delay > 60',
  'top airports': 'SELECT origin, avg(delay) FROM t GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10',
  'distinct times by route':
    'SELECT origin, destination, count(DISTINCT date) FROM t GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 10',
};

export const engines = ['ordinaldb'];
export const datasets = () => [];

async function timeAll(db, seconds) {
  const cells = {};
  for (const [label, sql] of Object.entries(QUERIES))
    cells[label] = await warmMedian(() => timed(async () => (await db.sql(sql)).tuples()), 15 * seconds);
  return cells;
}

export const measure = (_engine, { scale, seconds }) =>
  inScratch(async (folder) => {
    const { open } = await library();
    const { file, rowCount } = await flights(scale);
    const db = await open(join(folder, 'db'), { threads: THREADS });
    await db.import('t', file);
    const here = await timeAll(db, seconds);
    const cluster = await startCluster(join(folder, 'cluster'), await freePorts(3));
    try {
      const trino = cluster.url('bench');
      const { ms: publishMs } = await timed(() => db.publish('t', { to: join(folder, 'lake'), trino }));
      const remote = await open(trino);
      return { rowCount, publishMs, here, there: await timeAll(remote, seconds).finally(() => remote.close()) };
    } finally {
      await Promise.all([db.close(), cluster.stop()]);
    }
  });

export function report({ ordinaldb: { rowCount, publishMs, here, there } }) {
  const labels = Object.keys(QUERIES);
  const wrongCount = labels.filter((label) => !sameAnswer(here[label].answer, there[label].answer)).length;
  return {
    isWrong: wrongCount > 0,
    blocks: [
      `Publishing ${figure(rowCount)} rows took ${figure(publishMs / 1000)} s. Answers that differ: ${wrongCount}.`,
      table(
        ['ms', 'embedded', 'Trino'],
        labels.map((label) => [label, figure(here[label].ms), figure(there[label].ms)]),
      ),
    ],
  };
}
