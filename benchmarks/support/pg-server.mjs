import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CLI } from './build.mjs';
import { MEMORY_GB, THREADS } from './limits.mjs';

/** Runs `ordinaldb serve` in a process of its own, as PostgreSQL is. */
export async function startOurs(path) {
  const flags = `--port 0 --pg-port 0 --threads ${THREADS} --memory-limit ${MEMORY_GB}GB`.split(' ');
  const child = spawn(process.execPath, [CLI, 'serve', path, ...flags], { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  process.once('exit', () => child.kill());
  const [url] = /postgres:\S*ordinaldb/.exec(await Promise.race([once(child.stdout, 'data'), exited]));
  return { url, stop: () => child.kill() && exited };
}
