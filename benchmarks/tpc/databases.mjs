/** Both engines behind one face: `run(sql)` gives rows of values as JSON has them. */

import { join } from 'node:path';
import { library, storageOf } from '../support/build.mjs';
import { kept, requirePeer } from '../support/cache.mjs';
import { MEMORY_GB, THREADS } from '../support/limits.mjs';
import { asOrc } from './data.mjs';

async function connectOrdinaldb(folder, { memoryLimit = `${MEMORY_GB}GB`, readOnly = false } = {}) {
  const { open } = await library();
  const db = await open(folder, { threads: THREADS, memoryLimit, readOnly });
  return {
    run: async (sql, signal) => (await db.sql(sql, [], { signal })).tuples(),
    append: (table, file) => db.import(table, file),
    settle: () => db.settle(),
    close: () => db.close(),
  };
}

async function connectDuckdb(folder) {
  const { DuckDBInstance } = await requirePeer('duckdb', '@duckdb/node-api', '2.0.0-r.1');
  const options = {
    threads: String(THREADS),
    memory_limit: `${MEMORY_GB}GiB`,
    storage_compatibility_version: 'latest',
  };
  const instance = await DuckDBInstance.create(join(folder, 'tpc.duckdb'), options);
  const connection = await instance.connect();
  return {
    run: async (sql) => (await connection.runAndReadAll(sql)).getRowsJson(),
    append: (table, file) => connection.run(`INSERT INTO ${table} FROM read_parquet($1)`, [file]),
    settle: () => connection.run('CHECKPOINT'),
    close() {
      connection.closeSync();
      instance.closeSync();
    },
  };
}

export const CONNECT = {
  ordinaldb: connectOrdinaldb,
  'ordinaldb-parquet': connectOrdinaldb,
  'ordinaldb-orc': connectOrdinaldb,
  duckdb: connectDuckdb,
  'duckdb-parquet': connectDuckdb,
};

/** Fills an empty folder with the tables of a generated data set or, for an engine named for a format, with views of its files. */
export async function load(engineName, folder, dataset) {
  const db = await CONNECT[engineName](folder);
  const [, format] = engineName.split('-');
  for (const statement of format ? [] : dataset.schema) await db.run(statement);
  for (const { name, file } of format === 'orc' ? await asOrc(dataset) : dataset.tables) {
    await (format ? db.run(`CREATE VIEW ${name} AS FROM '${file.replaceAll("'", "''")}'`) : db.append(name, file));
  }
  await db.settle();
  await db.close();
}

/** The folder in which an engine keeps a data set, loaded if need be. */
export function loaded({ name }, dataset, { again } = {}) {
  return kept(`data/${storageOf({ name })}/${dataset.name}`, (folder) => load(name, folder, dataset), { again });
}
