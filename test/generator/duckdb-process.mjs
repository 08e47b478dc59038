/** A program: answers each message `{ setup, sql, optimizes }` with DuckDB's `{ rows }` or `{ error }`. */
import { requirePeer } from '../../benchmarks/support/cache.mjs';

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

process.on('message', async ({ setup, sql, optimizes }) => {
  if (current?.setup !== setup) current = await connect(setup);
  if (current.optimizes !== optimizes)
    await current.connection.run(`PRAGMA ${optimizes ? 'enable' : 'disable'}_optimizer`);
  current.optimizes = optimizes;
  try {
    process.send({ rows: (await current.connection.runAndReadAll(sql)).getRowsJson() });
  } catch ({ message }) {
    // An internal error leaves the database unusable.
    if (/INTERNAL|FATAL/.test(message)) current.setup = undefined;
    process.send({ error: message });
  }
});
