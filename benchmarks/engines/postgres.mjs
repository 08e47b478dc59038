/** A throwaway PostgreSQL from conda-forge, on loopback. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { installed } from '../support/cache.mjs';
import { MEMORY_GB, THREADS } from '../support/limits.mjs';
import { freePorts } from '../support/ports.mjs';

const VERSION = 18;
const NOBODY = 65_534;

const creation = (folder, packages) => ['create', '-yq', '-p', join(folder, 'env'), '-c', 'conda-forge', ...packages];

/** The folder of an environment with these packages. */
export async function condaEnvironment(name, ...packages) {
  const command = (folder) => ['micromamba', ...creation(folder, packages)];
  return join(await installed(name, command), 'env');
}

export const postgresHome = () => condaEnvironment(`postgres-${VERSION}`, `postgresql=${VERSION}`);

export const postgres = {
  name: 'postgres',
  version: async () =>
    /PostgreSQL\) (\S+)/.exec(execFileSync(join(await postgresHome(), 'bin/psql'), ['-V']))[0].replace(')', ''),
};

/** Its user and its database are `ordinaldb`, as those of our server are. */
export async function startPostgres(settings = {}) {
  const [run, [port]] = [mkdtempSync(join(tmpdir(), 'ordinaldb-postgres-')), await freePorts(1)];
  // The server must not be root, to whom the cache may be private, and its programs know where they were installed. So it is installed again.
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  execFileSync('micromamba', creation(run, [`postgresql=${VERSION}`]));
  if (user.uid) chownSync(run, NOBODY, NOBODY);
  const [bin, options] = [join(run, 'env/bin'), { ...user, cwd: run, env: { TZ: 'UTC0' } }];
  execFileSync(join(bin, 'initdb'), '-D data -U ordinaldb -A trust -E UTF8 --locale=C --no-sync'.split(' '), options);
  const all = {
    port,
    listen_addresses: '127.0.0.1',
    unix_socket_directories: '',
    shared_buffers: `${MEMORY_GB / 2}GB`,
    work_mem: '256MB',
    max_wal_size: '8GB',
    max_parallel_workers_per_gather: THREADS,
    ...settings,
  };
  const flags = Object.entries(all).map(([name, value]) => `--${name}=${value}`);
  const child = spawn(join(bin, 'postgres'), ['-D', 'data', ...flags], {
    ...options,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'exit');
  const discard = () => {
    child.kill('SIGQUIT');
    rmSync(run, { recursive: true, force: true, maxRetries: 3 });
  };
  process.once('exit', discard);
  const log = [];
  await new Promise((resolve, reject) => {
    createInterface(child.stderr).on('line', (line) => (line.includes('ready to accept') ? resolve() : log.push(line)));
    void exited.then(() => reject(new Error(`PostgreSQL did not start:\n${log.join('\n')}`)));
  });
  execFileSync(join(bin, 'createdb'), ['-h', '127.0.0.1', '-p', port, '-U', 'ordinaldb', 'ordinaldb'], options);
  return {
    url: `postgres://ordinaldb@127.0.0.1:${port}/ordinaldb`,
    async stop() {
      child.kill('SIGQUIT');
      await exited;
      discard();
    },
  };
}
