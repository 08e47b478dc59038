/** Runs one OpenSearch node on loopback. It works on a copy of its data, in a home of its own under the temporary folder. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';

import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { installed } from '../support/cache.mjs';
import { MEMORY_GB, THREADS } from '../support/limits.mjs';
import { freePorts } from '../support/ports.mjs';

export const VERSION = '3.5.0';
const NOBODY = 65534;

/** The node writes inside its home and must not be root, to whom the cache may be private: so it gets copies. */
async function makeHome(run, data) {
  const create = (folder) => [
    'micromamba',
    'create',
    '-yq',
    '-p',
    folder,
    '-c',
    'conda-forge',
    `opensearch=${VERSION}`,
  ];
  const prefix = await installed(`opensearch-${VERSION}`, create);
  execFileSync('cp', ['-R', `${prefix}/.`, run]);
  const home = join(run, 'libexec/opensearch');
  for (const part of ['data', 'logs', 'plugins', 'tmp']) fs.mkdirSync(join(home, part), { recursive: true });
  fs.cpSync(data, join(home, 'data'), { recursive: true });
  return home;
}

/** Starts a node on a copy of the folder `data`. `stop({ save: true })` copies what it then holds back there. */
export async function startNode(data) {
  const run = fs.mkdtempSync(join(tmpdir(), 'ordinaldb-opensearch-'));
  const home = await makeHome(run, data);
  const [httpPort, transportPort] = await freePorts(2);
  const settings = {
    'discovery.type': 'single-node',
    'network.host': '127.0.0.1',
    'http.port': httpPort,
    'transport.port': transportPort,
    'node.processors': THREADS,
    'cluster.routing.allocation.disk.threshold_enabled': false,
    'indices.memory.index_buffer_size': '50%',
  };
  fs.writeFileSync(join(home, 'config/opensearch.yml'), JSON.stringify(settings, null, 2));
  const isRoot = process.getuid() === 0;
  if (isRoot) execFileSync('chown', ['-hR', `${NOBODY}:${NOBODY}`, run]);
  // Otherwise the copies are written out while queries are timed.
  execFileSync('sync');

  const log = join(run, 'output.log');
  const output = fs.openSync(log, 'w');
  const child = spawn(join(home, 'bin/opensearch'), {
    cwd: home,
    stdio: ['ignore', output, output],
    ...(isRoot && { uid: NOBODY, gid: NOBODY }),
    env: {
      PATH: process.env.PATH,
      OPENSEARCH_TMPDIR: join(home, 'tmp'),
      OPENSEARCH_JAVA_HOME: join(run, 'lib/jvm'),
      OPENSEARCH_JAVA_OPTS: `-Xms${MEMORY_GB}g -Xmx${MEMORY_GB}g -XX:-HeapDumpOnOutOfMemoryError -Djava.net.preferIPv4Stack=true`,
    },
  });
  fs.closeSync(output);
  const exited = once(child, 'exit');
  const discard = () => {
    child.kill('SIGKILL');
    fs.rmSync(run, { recursive: true, force: true, maxRetries: 3 });
  };
  process.once('exit', discard);

  async function request(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${httpPort}${path}`, {
      method,
      headers: { 'content-type': 'application/json' },
      body: Buffer.isBuffer(body) ? body : JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`OpenSearch answered ${method} ${path} with ${await response.text()}`);
    return response.json();
  }

  async function stop({ save = false } = {}) {
    child.kill();
    await exited;
    if (save) fs.cpSync(join(home, 'data'), data, { recursive: true });
    process.off('exit', discard);
    discard();
  }

  while (!(await request('GET', '/_cluster/health?wait_for_status=green').catch(() => false))) {
    if (child.exitCode !== null || child.signalCode !== null) {
      throw new Error(`OpenSearch did not start:\n${fs.readFileSync(log, 'utf8')}`);
    }
    await sleep(250);
  }
  return { url: `http://127.0.0.1:${httpPort}`, request, stop };
}
