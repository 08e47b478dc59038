import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commitsOf } from '../data/ranges.mjs';
import { inScratch, requirePeer } from '../support/cache.mjs';
import { MEMORY_GB, THREADS } from '../support/limits.mjs';
import { toAnswer, toSql } from './sql-text.mjs';

const DIALECT = {
  unnest: (field) => `(SELECT * REPLACE (unnest(${field}) AS ${field}) FROM t)`,
  countDistinct: (field) => `count(DISTINCT ${field})`,
  pairs: (key, count) => `list({k: ${key}, n: ${count}})`,
};

const library = () => requirePeer('duckdb', '@duckdb/node-api', '2.0.0-r.1');
const fileIn = (folder) => join(folder, 't.duckdb');

export async function connect(path, options) {
  const { DuckDBInstance } = await library();
  const instance = await DuckDBInstance.create(path, {
    threads: String(THREADS),
    memory_limit: `${MEMORY_GB}GiB`,
    // The default is an older format, without the newer string compression.
    storage_compatibility_version: 'latest',
    ...options,
  });
  const connection = await instance.connect();
  return {
    run: async (sql, parameters) => (await connection.runAndReadAll(sql, parameters)).getRowsJS(),
    close() {
      connection.closeSync();
      instance.closeSync();
    },
  };
}

async function insertGenerated(db, dataset, file) {
  await db.run(`CREATE TABLE t (${dataset.columns.map(({ name, type }) => `${name} ${type}`)})`);
  for (const commit of commitsOf(dataset)) {
    writeFileSync(file, dataset.jsonLines(commit));
    await db.run('COPY t FROM $1 (FORMAT json)', [file]);
  }
}

async function load(folder, dataset) {
  const db = await connect(fileIn(folder));
  if (dataset.file) await db.run(`CREATE TABLE t AS FROM read_${dataset.format}($1)`, [dataset.file]);
  else await inScratch((scratch) => insertGenerated(db, dataset, join(scratch, 'rows.ndjson')));
  await db.run('CHECKPOINT');
  db.close();
}

async function open(folder, dataset) {
  const db = await connect(fileIn(folder), { access_mode: 'READ_ONLY' });
  return {
    ask: async (question) => toAnswer(question, await db.run(toSql(question, dataset, DIALECT))),
    footprint: async () => ({ bytes: statSync(fileIn(folder)).size }),
    run: db.run,
    close: db.close,
  };
}

export const duckdb = { name: 'duckdb', version: async () => `DuckDB ${(await library()).version()}`, load, open };
