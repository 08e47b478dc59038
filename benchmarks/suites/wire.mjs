/** The PostgreSQL protocol, beside PostgreSQL itself, through the same `pg` client. Each server has a process of its own. */
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import pg from 'pg';
import copy from 'pg-copy-streams';
import { QUERIES, weblog } from '../data/weblog.mjs';
import { connect } from '../engines/duckdb.mjs';
import { startPostgres } from '../engines/postgres.mjs';
import { inScratch, kept } from '../support/cache.mjs';
import { geometricMean, median, sameAnswer, timed, warmMedian } from '../support/measure.mjs';
import { startOurs } from '../support/pg-server.mjs';
import { figure, speedup, table, targets } from '../support/report.mjs';

/** The `events` data at this scale has a million rows. */
const SHARE = 1 / 20;
const [STREAM, COPY, LOOKUP] = ['all rows out', 'COPY in from CSV', 'a prepared lookup by key'];
const LOOKUPS = 5000;

export const engines = ['postgres', 'ordinaldb'];
export const datasets = () => [];

async function csvOf({ file, rowCount }) {
  const folder = await kept(`files/weblog-${rowCount}-csv`, async (out) => {
    const db = await connect(':memory:');
    const [source, target] = [file, join(out, 'rows.csv')].map((path) => `'${path.replaceAll("'", "''")}'`);
    await db.run(`COPY (FROM ${source}) TO ${target} (HEADER false)`);
    db.close();
  });
  return join(folder, 'rows.csv');
}

/** The driver hands over each row's texts and keeps none. With `digest`, the answer stands for all of them, in any order. */
function streamAll(client, digest) {
  let answer = 0;
  const query = client.query(
    new pg.Query({ text: 'SELECT * FROM t', rowMode: 'array', types: { getTypeParser: () => String } }),
  );
  query.on('row', (row) => (answer += digest ? createHash('md5').update(row.join()).digest().readUInt32LE() : 1));
  return new Promise((resolve, reject) => query.on('end', () => resolve(answer)).on('error', reject));
}

async function lookUp(client, rowCount) {
  await client.query(`CREATE TABLE keyed (id BIGINT PRIMARY KEY, name TEXT, amount DOUBLE PRECISION);
    INSERT INTO keyed SELECT n, 'name-' || n % 100, n * 0.5 FROM generate_series(1, ${rowCount}) AS numbers(n)`);
  const [times, rows] = [[], []];
  for (let run = 0; run < 2 * LOOKUPS; run++) {
    const query = {
      name: 'by key',
      text: 'SELECT * FROM keyed WHERE id = $1',
      values: [1 + ((run * 104_729) % rowCount)],
    };
    const { ms, answer } = await timed(() => client.query(query));
    times.push(ms);
    if (run % 100 === 0) rows.push(Object.values(answer.rows[0]));
  }
  return { ms: median(times.slice(LOOKUPS)), answer: rows };
}

const plain = (value) => (value instanceof Date || /^\d+(\.\d+)?$/.test(value) ? Number(value) : value);

async function measureOn(client, { scale, only, seconds }, log) {
  const dataset = await weblog(scale * SHARE);
  const csv = await csvOf(dataset);
  const cells = {};
  const record = (label, cell) => {
    cells[label] = cell;
    log(`${label}: ${figure(cell.ms)} ms`);
  };
  const load = async () => {
    await client.query(
      `DROP TABLE IF EXISTS t; CREATE TABLE t (${dataset.columns.map(({ name, type }) => `${name} ${type}`)})`,
    );
    const sink = client.query(copy.from('COPY t FROM STDIN (FORMAT csv)'));
    return timed(() => pipeline(createReadStream(csv), sink).then(() => sink.rowCount));
  };
  record(COPY, await warmMedian(load, 5 * seconds));
  // Otherwise PostgreSQL has no statistics, and its first reads write hint bits.
  await client.query('VACUUM ANALYZE t');
  const answer = await streamAll(client, true);
  record(STREAM, { ...(await warmMedian(() => timed(() => streamAll(client)), 5 * seconds)), answer });
  record(LOOKUP, await lookUp(client, dataset.rowCount));
  for (const [label, text] of Object.entries(QUERIES).filter(([label]) => only.test(label))) {
    const { ms, answer: result } = await warmMedian(
      () => timed(() => client.query({ text, rowMode: 'array' })),
      seconds,
    );
    record(label, { ms, answer: result.rows.map((row) => row.map(plain)) });
  }
  return cells;
}

export const measure = (engine, options, log) =>
  inScratch(async (folder) => {
    const server = await (engine.name === 'postgres' ? startPostgres() : startOurs(folder));
    const client = new pg.Client(server.url);
    try {
      await client.connect();
      if (engine.name !== 'postgres') await client.query('SET aggregate_cache = false');
      return await measureOn(client, options, log);
    } finally {
      await client.end();
      await server.stop();
    }
  });

export function report({ postgres, ordinaldb }) {
  const labels = Object.keys(ordinaldb);
  const lead = (label) => postgres?.[label].ms / ordinaldb[label].ms;
  const wrongCount =
    postgres && labels.filter((label) => !sameAnswer(postgres[label].answer, ordinaldb[label].answer)).length;
  const queries = labels.filter((label) => label in QUERIES);
  return {
    isWrong: wrongCount > 0,
    blocks: [
      targets([
        ["All rows out, in at most PostgreSQL's time", 1 / lead(STREAM), 'x', (x) => x <= 1],
        ["COPY in, in at most PostgreSQL's time", 1 / lead(COPY), 'x', (x) => x <= 1],
        ["A prepared lookup, in at most twice PostgreSQL's time", 1 / lead(LOOKUP), 'x', (x) => x <= 2],
        ['The queries of `events`, ahead in geometric mean', geometricMean(queries.map(lead)), 'x', (x) => x > 1],
        ["Our answers equal PostgreSQL's", wrongCount, ' differ', (count) => count === 0],
      ]),
      table(
        ['ms', 'ordinaldb', 'postgres', 'postgres / ordinaldb'],
        labels.map((label) => [label, figure(ordinaldb[label].ms), figure(postgres?.[label].ms), speedup(lead(label))]),
      ),
    ],
  };
}
