/** The same calls on a store and on what it has published. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { difference } from '../../../../benchmarks/tpc/answers.mjs';
import { generated } from '../../../../benchmarks/tpc/data.mjs';
import { load as loadTables } from '../../../../benchmarks/tpc/databases.mjs';
import { open } from '../../../../dist/index.js';
import { load, readDataSet, readLines, runCase, send } from '../../../server/test/support/replay.mjs';

const CLI = join(import.meta.dirname, '../../../../dist/cli.js');
const CASES = join(import.meta.dirname, '../../../search/test/cases');

/** Publishes every table, and gives `use` the store and the remote database. */
async function withBoth({ cluster, folder, schema }, use) {
  const [db, remote] = [await open(join(folder, 'db')), await open(cluster.url(schema))];
  for (const table of await db.tables())
    await db.publish(table, { to: join(folder, 'lake'), trino: cluster.url(schema) });
  return use(db, remote).finally(() => Promise.all([db.close(), remote.close()]));
}

async function compareQueries(setting, queries) {
  const faults = [];
  await withBoth(setting, async (db, remote) => {
    for (const { name, sql } of queries) {
      const here = await db.sql(sql);
      const fault = await remote
        .sql(sql)
        .then(
          (there) =>
            difference(there.tuples(), here.tuples()) ??
            difference([there.columns.map(({ type }) => type)], [here.columns.map(({ type }) => type)]),
          String,
        );
      if (fault) faults.push(`${name}: ${fault}`);
      if (fault) console.error(faults.at(-1).slice(0, 500));
    }
  });
  assert.equal(faults.length, 0, 'some answers differ');
  return `${queries.length} queries give the embedded answers`;
}

export async function checkDialect(setting) {
  const [tables, ...queries] = readFileSync(join(import.meta.dirname, 'dialect.sql'), 'utf8')
    .trim()
    .split('\n\n');
  const db = await open(join(setting.folder, 'db'));
  await db.sql(tables);
  await db.close();
  return compareQueries(
    setting,
    queries.map((sql) => ({ name: sql.slice(0, 60), sql })),
  );
}

export async function checkTpcds(setting) {
  const dataset = generated('tpcds', 0.1);
  const queries = dataset.queries.filter((_, index) => index % setting.every === 0);
  const tables = dataset.tables.filter(({ name }) => queries.some(({ sql }) => new RegExp(`\\b${name}\\b`).test(sql)));
  const schema = dataset.schema.filter((statement) =>
    tables.some(({ name }) => new RegExp(`\\b${name}\\b`).test(statement)),
  );
  mkdirSync(setting.folder, { recursive: true });
  await loadTables('ordinaldb', join(setting.folder, 'db'), { schema, tables });
  return compareQueries(setting, queries);
}

async function withServer(path, use) {
  const child = spawn(process.execPath, [CLI, 'serve', path, '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const [line] = await Promise.race([once(child.stdout, 'data'), exited]);
  try {
    return await use(/http:[^ ]*\d/.exec(line)[0]);
  } finally {
    child.kill();
    await exited;
  }
}

/** Each recorded search either gets OpenSearch's answer, or is refused because it searches text. */
export async function checkSearches(setting) {
  await withServer(join(setting.folder, 'db'), async (url) => {
    for (const index of ['cases-edge', 'cases-logs', 'cases-messages']) await load(url, readDataSet(CASES, index));
  });
  await withBoth(setting, async () => {});
  const files = readdirSync(CASES).filter((name) => name.endsWith('.ndjson'));
  const cases = files
    .flatMap((file) => readLines(join(CASES, file)))
    .filter(({ steps }, index) => !steps && index % setting.every === 0);
  let [refusedCount, wrongCount] = [0, 0];
  await withServer(setting.cluster.url(setting.schema), async (url) => {
    assert.equal((await send(url, { method: 'GET', path: '/cases-logs/_mapping' })).status, 200);
    for (const line of cases) {
      const [fault] = await runCase(url, line);
      if (fault?.includes('Text search')) refusedCount++;
      else if (fault) console.error(`${++wrongCount}. ${line.name}: ${fault.slice(0, 500)}`);
    }
  });
  assert.equal(wrongCount, 0, 'some responses differ');
  return `${cases.length - refusedCount} searches give OpenSearch's responses, and ${refusedCount} searches of text are refused`;
}
