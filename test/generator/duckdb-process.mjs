/** A program: answers each message `{ setup, queries, optimizes }` with DuckDB's `{ rows, types }` or `{ error }` for each query. */
import { requirePeer } from '../../benchmarks/support/cache.mjs';
import { parametersOf } from './parameters.mjs';

const library = requirePeer('duckdb', '@duckdb/node-api', '2.0.0-r.1');
let current;

async function connect(setup) {
  current?.connection.closeSync();
  current?.instance.closeSync();
  const instance = await (await library).DuckDBInstance.create(':memory:', { threads: '1', memory_limit: '1GB' });
  const connection = await instance.connect();
  await connection.run(setup);
  return { instance, connection, setup, optimizes: true };
}

/** A value in the form that our rows have it. */
function cellOf(value, type) {
  if (value === null) return null;
  if (type.endsWith('[]')) return value.items.map((item) => cellOf(item, type.slice(0, -2)));
  if (type === 'JSON') return JSON.parse(value);
  if (type === 'BLOB') return value.bytes;
  if (type.startsWith('TIMESTAMP')) return new Date(Math.floor(Number(value.micros) / 1000));
  return typeof value === 'object' ? String(value) : value;
}

async function answer(setup, sql, optimizes) {
  if (current?.setup !== setup) current = await connect(setup);
  if (current.optimizes !== optimizes)
    await current.connection.run(`PRAGMA ${optimizes ? 'enable' : 'disable'}_optimizer`);
  current.optimizes = optimizes;
  try {
    const result = await current.connection.runAndReadAll(sql, parametersOf(sql));
    const types = result.columnTypes().map((type) => type.alias ?? String(type));
    return { rows: result.getRows().map((row) => row.map((value, index) => cellOf(value, types[index]))), types };
  } catch ({ message }) {
    // An internal error leaves the database unusable.
    if (/INTERNAL|FATAL/.test(message)) current.setup = undefined;
    return { error: message };
  }
}

process.on('message', async ({ setup, queries, optimizes }) => {
  const results = [];
  for (const sql of queries) results.push(await answer(setup, sql, optimizes));
  process.send(results);
});
