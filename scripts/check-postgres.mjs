// Runs unmodified clients against our server and against a real PostgreSQL, and checks that they see the same.
// It needs micromamba. Usage: node scripts/check-postgres.mjs [a regular expression for the clients' names]
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { PostgresDialect } from 'kysely';
import { open } from 'ordinaldb';
import { OrdinalDialect } from 'ordinaldb/kysely';
import pg from 'pg';
import { condaEnvironment, postgresHome, startPostgres } from '../benchmarks/engines/postgres.mjs';
import { inScratch } from '../benchmarks/support/cache.mjs';
import { startOurs } from '../benchmarks/support/pg-server.mjs';
import { nodePostgres, postgresJs, values } from '../packages/postgres/test/clients/drivers.mjs';
import { drizzleCases } from '../packages/postgres/test/clients/drizzle.mjs';
import { grafana } from '../packages/postgres/test/clients/grafana.mjs';
import { kyselyCases } from '../packages/postgres/test/clients/kysely.mjs';
import { psql } from '../packages/postgres/test/clients/psql.mjs';

const psqlPath = join(await postgresHome(), 'bin/psql');
const python = join(
  await condaEnvironment('postgres-clients', 'python=3.12', 'psycopg', 'sqlalchemy', 'pandas'),
  'bin/python',
);

const running = (program, script) => (url) =>
  execFileSync(program, [join(import.meta.dirname, '../packages/postgres/test/clients', script), url], {
    encoding: 'utf8',
  }).split('\n');
const kysely = (url) => kyselyCases(new PostgresDialect({ pool: new pg.Pool({ connectionString: url }) }));

async function kyselyInProcess() {
  const db = await open(':memory:');
  return kyselyCases(new OrdinalDialect(db)).finally(() => db.close());
}

/** Each is a client, and then perhaps another that takes its place on our side. */
const CLIENTS = {
  values: [values],
  psql: [psql],
  pg: [nodePostgres],
  'postgres.js': [postgresJs],
  Kysely: [kysely],
  'Kysely in the process': [kysely, kyselyInProcess],
  Drizzle: [drizzleCases],
  Grafana: [grafana],
  'psycopg, SQLAlchemy and pandas': [running(python, 'clients.py')],
  'four cluster workers': [running(process.execPath, 'cluster.mjs')],
};

const oracle = await startPostgres({ shared_buffers: '32MB', fsync: 'off' });
for (const [name, [client, ourClient = client]] of Object.entries(CLIENTS)) {
  if (!new RegExp(process.argv[2] ?? '', 'i').test(name)) continue;
  await inScratch(async (folder) => {
    const ours = await startOurs(join(folder, 'db'));
    try {
      const expected = await client(oracle.url, { psqlPath, folder });
      assert.deepEqual(await ourClient(ours.url, { psqlPath, folder }), expected);
      console.log(`${name}: as with PostgreSQL.`);
    } catch (error) {
      console.error(`${name}: ${error.message}${error.cause ? `\n${error.cause}` : ''}`);
      process.exitCode = 1;
    } finally {
      await ours.stop();
    }
  });
}
await oracle.stop();
