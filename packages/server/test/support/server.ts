import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll } from 'vitest';
import { send } from './replay.mjs';

export const CLI = fileURLToPath(new URL('../../../../dist/cli.js', import.meta.url));

/** Runs `ordinaldb serve` on a free port. `stop` gives its exit code. */
export async function startServer(path = ':memory:', ...flags) {
  const child = spawn(process.execPath, [CLI, 'serve', path, '--port', '0', '--threads', '2', ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exit = once(child, 'exit');
  const [line] = await Promise.race([once(child.stdout, 'data'), exit]);
  const [url] = /http:[^ ]*\d/.exec(line);
  const stop = async () => {
    child.kill('SIGTERM');
    const timer = setTimeout(() => child.kill('SIGKILL'), 20_000);
    const [code] = await exit.finally(() => clearTimeout(timer));
    return code;
  };
  const ask = (method, path, body) => send(url, { method, path, [Array.isArray(body) ? 'lines' : 'body']: body });
  const sql = async (query) => (await ask('POST', '/_sql', { query })).response;
  return { url, stop, ask, sql };
}

/** One server for all the tests of a file. */
export function useServer(...args) {
  const server = {};
  beforeAll(async () => Object.assign(server, await startServer(...args)));
  afterAll(() => server.stop());
  return server;
}
