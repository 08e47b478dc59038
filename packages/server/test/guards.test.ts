import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { tableFromIPC } from 'apache-arrow';
import { expect, onTestFinished, test } from 'vitest';
import { scratch, using } from '../../../test/support/databases.ts';
import { CLI, startServer, useServer } from './support/server.ts';

const server = useServer();
const JSON_TYPE = { 'content-type': 'application/json' };
const ENDLESS = 'SELECT count(*) FROM range(1000000000000) WHERE range % 7 = 9';

const statusOf = (url, path, headers, body) =>
  new Promise((resolve, reject) => {
    request(url, { path, headers, method: body ? 'POST' : 'GET' }, (reply) => resolve(reply.resume().statusCode))
      .on('error', reject)
      .end(body);
  });
const post = (url, path, body, signal) =>
  fetch(url + path, { method: 'POST', headers: JSON_TYPE, body: JSON.stringify(body), signal });

async function started(...args) {
  const own = await startServer(...args);
  onTestFinished(own.stop);
  return own;
}

test.each([
  ['a page on another origin', '/', { origin: 'http://example.test' }, undefined, 403],
  ['a request that a browser marks as from elsewhere', '/', { 'sec-fetch-site': 'cross-site' }, undefined, 403],
  ['a domain name that it was not given', '/', { host: 'example.test' }, undefined, 403],
  ['a form', '/_sql', { 'content-type': 'text/plain' }, '{"query": "SELECT 1"}', 406],
  [
    'a body that inflates past the limit',
    '/_search',
    { ...JSON_TYPE, 'content-encoding': 'gzip' },
    gzipSync(Buffer.alloc(2 ** 24, ' ')),
    413,
  ],
  ['deep nesting', '/_search', JSON_TYPE, `{"query":${'['.repeat(100_000)}`, 400],
  ['a name that would be a path', '/..%2Fother/_doc', JSON_TYPE, '{}', 400],
])('it refuses %s', async (_name, path, headers, body, status) => {
  expect(await statusOf(server.url, path, headers, body)).toBe(status);
});

test('it listens beyond this machine only with a token', () => {
  const { status, stderr } = spawnSync(process.execPath, [CLI, 'serve', ':memory:', '--host', '0.0.0.0'], {
    encoding: 'utf8',
    timeout: 30_000,
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining('--token')]);
});

test('a token is asked of every request, and a read-only server writes nothing', async () => {
  const folder = scratch();
  await using(folder, {}, (db) => db.table('t').insert({ n: 1 }));
  const { url } = await started(folder, '--token', 'sesame', '--read-only');
  const as = (authorization, path = '/t/_count', body) => statusOf(url, path, { ...JSON_TYPE, authorization }, body);
  const key = btoa('id:sesame');
  expect([
    await as(''),
    await as('Bearer sesam'),
    await as('Bearer sesame'),
    await as(`ApiKey ${key}`),
    await as(`Basic ${key}`),
  ]).toEqual([401, 401, 200, 200, 200]);
  expect(await as('Bearer sesame', '/u/_doc', '{}')).toBe(403);
  expect(await as('Bearer sesame', '/_sql', '{"query": "DELETE FROM t"}')).toBe(403);
});

test('SQL reaches no file', async () => {
  const file = join(scratch(), 'out.csv');
  for (const query of [
    `COPY (SELECT 1) TO '${file}'`,
    `FROM '${file}'`,
    `CREATE VIEW v AS FROM read_csv('${file}')`,
    "ATTACH 'trino://127.0.0.1' AS t",
  ]) {
    expect((await server.sql(query)).error.reason).toContain('not allowed over the network');
  }
  expect(existsSync(file)).toBe(false);
});

test('SQL answers in JSON, CSV and Arrow', async () => {
  const body = {
    query: "SELECT 9007199254740993 + range AS n, $1 AS text, 'nan'::DOUBLE AS x FROM range(3)",
    params: ['=1'],
    max_rows: 1,
  };
  expect(await (await post(server.url, '/_sql', body)).text()).toContain(
    '"rows":[[9007199254740993,"=1","NaN"]],"truncated":true',
  );
  expect(await (await post(server.url, '/_sql?format=csv', { ...body, spreadsheet_safe: true })).text()).toContain(
    "9007199254740993,'=1,",
  );
  expect((await post(server.url, '/_sql?format=csv', body)).headers.get('warning')).toMatch(
    /^299 ordinaldb "Marked 1 text /,
  );
  expect(tableFromIPC(await (await post(server.url, '/_sql?format=arrow', body)).arrayBuffer()).get(0).n).toBe(
    9007199254740993n,
  );
  expect((await server.sql('FROM range(500000)')).rows).toHaveLength(500_000);
});

test('an index is a table, and SQL keeps its documents in step', async () => {
  await server.ask('PUT', '/notes/_doc/a', { text: 'Hello there', owner: { desk: 4 }, extra: null, Text: 1.0 });
  await server.ask('PUT', '/notes/_doc/b', { text: 'Bye', owner: { desk: [5, 6] } });
  await server.sql(
    `UPDATE notes SET text = 'Hello again', "owner.desk" = [7] WHERE match(text, 'hello'); INSERT INTO notes (text) VALUES ('hello from SQL')`,
  );
  expect(
    (await server.sql(`SELECT _id, "owner.desk" FROM notes WHERE _id < 'c' AND _id >= 'a' ORDER BY 1`)).rows,
  ).toEqual([
    ['a', [7]],
    ['b', [5, 6]],
  ]);
  const { response } = await server.ask('POST', '/notes/_search', { query: { match: { text: 'hello' } } });
  expect(response.hits.hits.map((hit) => hit._source)).toEqual([
    { text: 'Hello again', owner: { desk: [7] }, extra: null, Text: 1 },
    { text: 'hello from SQL' },
  ]);
});

test('a query ends when its client leaves, so that shutting down need not wait for it', async () => {
  const { url, stop } = await started();
  await expect(post(url, '/_sql', { query: ENDLESS }, AbortSignal.timeout(500))).rejects.toThrow();
  expect(await stop()).toBe(0);
});

test('a query ends when its time is up, and SIGTERM lets it answer', async () => {
  const { url, stop } = await started(':memory:', '--timeout', '2');
  const answer = post(url, '/_sql', { query: ENDLESS });
  await setTimeout(700);
  expect(await Promise.all([stop(), answer.then(({ status }) => status)])).toEqual([0, 504]);
});
