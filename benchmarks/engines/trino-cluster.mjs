/** A real Trino cluster on loopback, with a Hive catalog whose metastore is a folder. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, openSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { installed } from '../support/cache.mjs';

const VERSION = 434;
const START_MS = 300_000;
const PLUGINS = ['hive', 'tpch'];

const writeProperties = (path, values) =>
  writeFileSync(
    path,
    Object.entries(values)
      .map(([key, value]) => `${key}=${value}\n`)
      .join(''),
  );

function startNode(software, folder, ports, index, s3) {
  const [home, server] = [join(folder, `node-${index}`), join(software, 'opt/trino-server')];
  rmSync(home, { recursive: true, force: true });
  for (const inner of ['etc/catalog', 'plugin']) mkdirSync(join(home, inner), { recursive: true });
  for (const name of PLUGINS) symlinkSync(join(server, 'plugin', name), join(home, 'plugin', name));
  writeProperties(join(home, 'etc/config.properties'), {
    coordinator: index === 0,
    ...(index === 0 && { 'node-scheduler.include-coordinator': false, 'query.max-stage-count': 400 }),
    'node.environment': 'ordinaldb',
    'node.id': `node-${index}`,
    'node.bind-ip': '127.0.0.1',
    'node.internal-address': '127.0.0.1',
    'http-server.http.port': ports[index],
    'http-server.log.enabled': false,
    'discovery.uri': `http://127.0.0.1:${ports[0]}`,
    'query.remote-task.max-error-duration': '30s',
    'exchange.max-error-duration': '30s',
  });
  writeProperties(join(home, 'etc/catalog/tpch.properties'), { 'connector.name': 'tpch' });
  const hive = {
    'connector.name': 'hive',
    'hive.metastore': 'file',
    'hive.metastore.catalog.dir': `file://${join(folder, 'metastore')}`,
    'hive.security': 'allow-all',
    'hive.allow-register-partition-procedure': true,
    'hive.timestamp-precision': 'MICROSECONDS',
    'hive.parquet.time-zone': 'UTC',
  };
  writeProperties(join(home, 'etc/catalog/hive.properties'), hive);
  if (s3) {
    const metastore = { 'hive.metastore.catalog.dir': `${s3.url}/metastore` };
    writeProperties(join(home, 'etc/catalog/s3.properties'), { ...hive, ...metastore, ...s3.catalogProperties });
  }
  const log = openSync(join(home, 'server.log'), 'w');
  const options = [
    '-Xmx1536m',
    '-XX:+UseG1GC',
    '-Djdk.attach.allowAttachSelf=true',
    '-Dfile.encoding=UTF-8',
    '-Dconfig=etc/config.properties',
  ];
  const child = spawn(
    join(software, 'bin/java'),
    [...options, '-cp', join(server, 'lib/*'), 'io.trino.server.TrinoServer'],
    {
      cwd: home,
      stdio: ['ignore', log, log],
    },
  );
  const exited = once(child, 'exit');
  const stop = () => {
    child.kill('SIGKILL');
    return exited;
  };
  return { home, child, stop };
}

/** The first port is the coordinator's, and each other one a worker's. An S3 server gets the catalog `s3`. */
export async function startCluster(path, ports, s3) {
  const install = (folder) => [
    'micromamba',
    'create',
    '-yq',
    '-p',
    join(folder, 'env'),
    '-c',
    'conda-forge',
    '--override-channels',
    `trino-server=${VERSION}`,
  ];
  const software = join(await installed(`trino-${VERSION}`, install), 'env');
  const folder = resolve(path);
  mkdirSync(join(folder, 'metastore'), { recursive: true });
  const nodes = ports.map((_, index) => startNode(software, folder, ports, index, s3));
  const stop = () => Promise.all(nodes.map((node) => node.stop()));
  const origin = `http://127.0.0.1:${ports[0]}`;
  const deadline = Date.now() + START_MS;
  const activeCount = async () =>
    (await ask(origin, "SELECT count(*) FROM system.runtime.nodes WHERE state = 'active'"))[0][0];
  while ((await activeCount().catch(() => 0)) < ports.length) {
    const dead = nodes.find(({ child }) => child.exitCode !== null);
    if (dead || Date.now() > deadline) {
      await stop();
      throw new Error(`Trino did not start. See ${join((dead ?? nodes[0]).home, 'server.log')}.`);
    }
    await sleep(1000);
  }
  return {
    origin,
    workers: nodes.slice(1),
    stop,
    url: (schema, catalog = 'hive') => `trino://ordinaldb@127.0.0.1:${ports[0]}/${catalog}/${schema}`,
  };
}

/** Runs Trino's own SQL, as any other client would. */
export async function ask(origin, sql) {
  const headers = { 'X-Trino-User': 'ordinaldb' };
  const rows = [];
  for (let response = await fetch(`${origin}/v1/statement`, { method: 'POST', body: sql, headers }); ; ) {
    const { data = [], error, nextUri } = await response.json();
    if (error) throw new Error(error.message);
    rows.push(...data);
    if (!nextUri) return rows;
    response = await fetch(nextUri, { headers });
  }
}
