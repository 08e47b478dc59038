// Moves an index from a real OpenSearch with each mode of elasticdump, and then uses it through Python's client.
// Usage: node scripts/check-migration.mjs [port of an OpenSearch on this machine, which gets names like imported-*]
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { startNode } from '../benchmarks/engines/opensearch-node.mjs';
import { inScratch, installed } from '../benchmarks/support/cache.mjs';
import { send } from '../packages/server/test/support/replay.mjs';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const run = promisify(execFile);
const INDEX = 'imported-chat';

const DEFINITION = {
  settings: {
    number_of_shards: 2,
    max_result_window: 20_000,
    analysis: { analyzer: { folded: { tokenizer: 'standard', filter: ['lowercase', 'asciifolding'] } } },
  },
  mappings: {
    _routing: { required: true },
    properties: { room: { type: 'keyword' }, at: { type: 'date' }, body: { type: 'text', analyzer: 'folded' } },
  },
  aliases: { 'imported-lobby': { filter: { term: { room: 'r0' } }, routing: 'r0' } },
};
const STORED = {
  '/_component_template/imported-part': { template: { mappings: { properties: { client: { type: 'ip' } } } } },
  '/_index_template/imported-logs': {
    index_patterns: ['imported-logs-*'],
    composed_of: ['imported-part'],
    data_stream: {},
  },
  '/_template/imported-old': { index_patterns: ['imported-old-*'], settings: { number_of_shards: 3 } },
  '/_scripts/imported-edit': { script: { lang: 'painless', source: 'ctx._source.body = params.text' } },
};
const SEARCH = {
  size: 20,
  sort: [{ at: 'desc' }],
  query: { match: { body: 'cafe' } },
  aggs: { rooms: { terms: { field: 'room' } } },
};

async function ask(url, method, path, body) {
  const { status, response } = await send(url, { method, path, [Array.isArray(body) ? 'lines' : 'body']: body });
  assert(status < 300 && !response.errors, `${method} ${path}: ${JSON.stringify(response).slice(0, 500)}`);
  return response;
}

async function fill(url) {
  await ask(url, 'PUT', `/${INDEX}`, DEFINITION);
  for (const [path, body] of Object.entries(STORED)) await ask(url, 'PUT', path, body);
  const lines = Array.from({ length: 500 }, (_, n) => [
    { index: { _id: `m${n}`, routing: `r${n % 7}` } },
    { room: `r${n % 7}`, at: 1.7e12 + n * 1000, body: n % 9 ? 'on time' : 'at the Café', day: '2024/03/22' },
  ]);
  await ask(url, 'POST', `/${INDEX}/_bulk?refresh=true`, lines.flat());
}

async function migrate(from, to, folder) {
  const dump = (type, input, output) =>
    run(process.execPath, [
      pathOf('../node_modules/elasticdump/bin/elasticdump'),
      `--type=${type}`,
      `--input=${input}`,
      `--output=${output}`,
    ]);
  const agree = async (method, path, body) =>
    assert.deepEqual(await ask(to, method, path, body), await ask(from, method, path, body), path);

  for (const type of ['component_template', 'index_template', 'template', 'script'])
    await dump(type, `${from}/imported-*`, to);
  for (const path of Object.keys(STORED)) await agree('GET', path);
  for (const type of ['settings', 'mapping', 'data', 'alias']) await dump(type, `${from}/${INDEX}`, `${to}/${INDEX}`);
  await agree(
    'GET',
    `/${INDEX}?filter_path=*.aliases,*.mappings,*.settings.index.analysis,*.settings.index.max_result_window,*.settings.index.number_of_shards,-**.print_format`,
  );
  for (const name of [INDEX, 'imported-lobby'])
    await agree('POST', `/${name}/_search?filter_path=hits.total,hits.hits,aggregations`, SEARCH);

  await dump('analyzer', `${from}/${INDEX}`, `${to}/analyzed`);
  assert.equal(
    (await ask(to, 'POST', '/analyzed/_analyze', { analyzer: 'folded', text: 'Café' })).tokens[0].token,
    'cafe',
  );

  // And out again, through files.
  for (const type of ['settings', 'mapping', 'data']) {
    await dump(type, `${to}/${INDEX}`, join(folder, `${type}.json`));
    await dump(type, join(folder, `${type}.json`), `${to}/restored`);
  }
  assert.equal((await ask(to, 'GET', '/restored/_doc/m9?routing=r2'))._source.body, 'at the Café');
  assert.equal((await ask(to, 'GET', '/restored/_count')).count, 500);
  await ask(to, 'DELETE', `/${INDEX}`);
  await dump('index', `${from}/${INDEX}`, `${to}/${INDEX}`);
  await agree('GET', `/${INDEX}?filter_path=*.aliases,*.mappings,-**.print_format`);
}

await inScratch(async (folder) => {
  const [port] = process.argv.slice(2);
  const node = port ? { url: `http://127.0.0.1:${Number(port)}`, stop() {} } : await startNode(folder);
  const server = spawn(process.execPath, [pathOf('../dist/cli.js'), 'serve', ':memory:', '--port', '0']);
  try {
    const [url] = /http:\S*\d/.exec(await once(server.stdout, 'data'));
    await fill(node.url);
    await migrate(node.url, url, folder);
    console.log('elasticdump moved the index, its templates and its scripts.');
    const create = (prefix) => [
      'micromamba',
      'create',
      '-yq',
      '-p',
      prefix,
      '-c',
      'conda-forge',
      'python=3.12',
      'elasticsearch>=8.18,<9',
    ];
    const python = join(await installed('python-elasticsearch-8', create), 'bin/python');
    console.log((await run(python, [pathOf('python-client.py'), url])).stdout.trim());
  } finally {
    server.kill();
    for (const path of [`/${INDEX}`, ...Object.keys(STORED).reverse()])
      await send(node.url, { method: 'DELETE', path });
    await node.stop();
  }
});
