/** OpenSearch and ordinaldb as HTTP servers, each on an empty folder. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CLI } from '../support/build.mjs';
import { inScratch } from '../support/cache.mjs';
import { MEMORY_GB, THREADS } from '../support/limits.mjs';
import { startNode } from './opensearch-node.mjs';

async function startOurs(folder) {
  const flags = ['--port', '0', '--threads', THREADS, '--memory-limit', `${MEMORY_GB}GB`];
  const child = spawn(process.execPath, [CLI, 'serve', folder, ...flags]);
  const [url] = /http:\S*\d/.exec(await once(child.stdout, 'data'));
  return { url, stop: () => child.kill() && once(child, 'exit') };
}

/** Calls `use` with a function that sends a request, and throws if any of it fails. */
export const withServer = (engine, use) =>
  inScratch(async (folder) => {
    const server = await (engine.name === 'opensearch' ? startNode : startOurs)(folder);
    const send = async (method, path, body) => {
      const response = await fetch(server.url + path, {
        method,
        body,
        headers: { 'content-type': 'application/json' },
      });
      const answer = await response.json();
      if (!response.ok || answer.errors) throw new Error(JSON.stringify(answer).slice(0, 500));
      return answer;
    };
    return use(send).finally(() => server.stop());
  });
