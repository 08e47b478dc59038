// Scenarios are requests with the answers that OpenSearch 3.5.0 gave, indented under them. Each starts with no indices.
// `DOCS /index a ⏎ b` is a bulk of the ids 1, 2, ... An answer with `~` for its body is compared by its status alone.
//
// To record them again from a throwaway OpenSearch on this machine: node scenarios.mjs PORT
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { send, stringify } from './replay.mjs';

const FOLDER = fileURLToPath(new URL('../scenarios/', import.meta.url));
const VARYING = new Set([
  'took',
  '_shards',
  'uuid',
  'index_uuid',
  'creation_date',
  'replication',
  'shard',
  'print_format',
  'ingest_took',
]);

export const scenarioFiles = () => readdirSync(FOLDER);

export function readScenarios(file) {
  const parts = readFileSync(FOLDER + file, 'utf8').split(/^### /m);
  return parts.slice(1).map((part) => {
    const [name, ...steps] = part.trim().split(/\n+(?! )/);
    return { name, steps: steps.map((step) => step.split('\n  ')) };
  });
}

function normalized(value, key) {
  if (Array.isArray(value)) return value.map((item) => normalized(item));
  if (typeof value !== 'object' || value === null) return value;
  if (key === 'error' || key === 'cause') return value.type;
  const entries = Object.entries(value).filter(([name, item]) => !VARYING.has(name) && !item?.created?.length);
  return Object.fromEntries(
    entries.sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, item]) => [name, normalized(item, name)]),
  );
}

export function requestOf(line) {
  const [, method, path, body] = /^(\w+) (\S+) ?(.*)$/.exec(line);
  const lines = body.split(' ⏎ ');
  if (method !== 'DOCS') return { method, path, text: path.includes('_bulk') ? `${lines.join('\n')}\n` : body };
  const text = lines.map((document, at) => `{"index":{"_id":"${at + 1}"}}\n${document}\n`).join('');
  return { method: 'POST', path: path.replace(/\?|$/, '/_bulk$&'), text };
}

/** The answer as a scenario has it, and in as much detail as `recorded` does. */
export async function answerTo(url, line, recorded = '') {
  const { status, response } = await send(url, requestOf(line));
  if (recorded.endsWith(' ~')) return `${status} ~`;
  return `${status} ${response?.error?.type ?? stringify(normalized(response))}`;
}

/** Every name in a scenario starts with `i`. */
export async function wipe(url) {
  const templates = ['_template', '_index_template', '_component_template'].map((kind) => `/${kind}/i*`);
  for (const path of ['/_data_stream/i*', '/i*?expand_wildcards=all', ...templates])
    await send(url, { method: 'DELETE', path });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const url = `http://127.0.0.1:${Number(process.argv[2])}`;
  if ((await answerTo(url, 'GET /i*?expand_wildcards=all')) !== '200 {}')
    throw new Error('It has indices that would be deleted.');
  for (const file of scenarioFiles()) {
    const parts = [];
    for (const { name, steps } of readScenarios(file)) {
      const lines = [`### ${name}`];
      for (const [line, recorded] of steps) {
        lines.push(line, `  ${await answerTo(url, line, recorded)}`);
        await answerTo(url, 'POST /i*/_refresh');
      }
      parts.push(`${lines.join('\n')}\n`);
      await wipe(url);
    }
    writeFileSync(FOLDER + file, parts.join('\n'));
  }
}
