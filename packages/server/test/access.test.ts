/** Every route and method, in several spellings, as somebody who may not use it. */

import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { scratch, times, using } from '../../../test/support/databases.ts';
import { onlyReads } from '../src/access.ts';
import { ROUTES, urlsOf } from '../src/routes.ts';
import { startServer } from './support/server.ts';

const JSON_TYPE = { 'content-type': 'application/json' };
const TOKEN = { authorization: 'Bearer sesame' };
const SEARCH_ALL = '{"index":"*"}\n{}\n';

const ask = (url, method, path, headers, body = SEARCH_ALL) =>
  new Promise((resolve, reject) => {
    const all = { ...JSON_TYPE, 'content-length': Buffer.byteLength(body), ...headers };
    request(url, { method, path, headers: all }, async (reply) =>
      resolve({ status: reply.statusCode, text: Buffer.concat(await reply.toArray()).toString() }),
    )
      .on('error', reject)
      .end(body);
  });

async function started(...args) {
  const server = await startServer(...args);
  onTestFinished(server.stop);
  return server;
}

/** A path's parameters are given names that might pass for the console's, or for one of its files. */
const pathsOf = (url) => [...new Set(['console', 'main.js'].map((name) => url.replace(/:\w+|\*/g, name)))];
const spellings = (path) => [
  path,
  `${path}/`,
  `${path}?pretty`,
  `${path}?/console`,
  `/${path}`,
  `/console/..${path}`,
  path.replace(/[a-z_]/, (letter) => `%${letter.charCodeAt(0).toString(16)}`),
  path.toUpperCase(),
];
const requestsOf = (routes) =>
  routes.flatMap((route) =>
    urlsOf(route)
      .flatMap(pathsOf)
      .flatMap((path) => route.methods.split(' ').map((method) => [method, path])),
  );
const PUBLIC = new Set(requestsOf(ROUTES.filter(({ isPublic }) => isPublic)).map((pair) => pair.join(' ')));
const GUARDED = requestsOf(ROUTES).filter((pair) => !PUBLIC.has(pair.join(' ')));

test("only the console's own files are public", () => {
  expect([...PUBLIC].filter((line) => !/^GET \/console(\/[\w-]+\.\w+)?$/.test(line))).toEqual([]);
});

test.each([
  ['no token', {}, 401],
  ['a foreign origin', { ...TOKEN, origin: 'http://example.test' }, 403],
])('every other route refuses %s', async (_name, headers, refusal) => {
  const { url } = await started(':memory:', '--token', 'sesame');
  const answered = [];
  for (const [method, path] of GUARDED) {
    for (const spelling of spellings(path)) {
      const { status } = await ask(url, method, spelling, headers);
      if (status !== refusal) answered.push(`${method} ${spelling}: ${status}`);
    }
  }
  expect([GUARDED.length > 100, answered]).toEqual([true, []]);
  expect((await ask(url, 'GET', '/console', {})).status).toBe(200);
});

test('a read-only server refuses every route that writes, and no route changes anything', async () => {
  const folder = scratch();
  await using(folder, {}, (db) => db.table('console').insert({ n: 1 }));
  const { url, sql } = await started(folder, '--read-only');
  for (const [method, path] of requestsOf(ROUTES.filter((route) => !onlyReads(route))))
    expect((await ask(url, method, path, {}, '{}')).status, `${method} ${path}`).toBe(403);
  for (const [method, path] of GUARDED) await ask(url, method, path, {}, '{"query": "DROP TABLE console"}');
  expect((await sql('FROM console')).rows).toEqual([[1]]);
});

test('a body that is not UTF-8 is refused', async () => {
  const { url } = await started();
  const { status, text } = await ask(url, 'PUT', '/t/_doc/1', {}, Buffer.from('{"a":"caf\xe9"}', 'latin1'));
  expect([status, text]).toEqual([400, expect.stringContaining('UTF-8')]);
});

test('bodies count against the limit at their inflated size, until their requests end', async () => {
  const { url } = await started();
  // With its last bytes held back, each of these stays in flight.
  const body = gzipSync(Buffer.alloc(99 * 2 ** 20, ' '));
  const headers = { ...JSON_TYPE, 'content-encoding': 'gzip', 'content-length': body.length };
  const posts = times(6, () => request(url, { method: 'POST', path: '/_bulk', headers }).on('error', () => {}));
  for (const post of posts) post.write(body.subarray(0, -1));
  const [refused] = await Promise.race(posts.map((post) => once(post, 'response')));
  expect(refused.statusCode).toBe(429);
  for (const post of posts) post.destroy();
  const blank = () => ask(url, 'POST', '/_bulk', { 'content-encoding': 'gzip' }, body).then(({ status }) => status);
  await expect.poll(blank, { timeout: 60_000 }).toBe(400);
});

async function stalledClient(url, body, length = body.length) {
  const client = connect(new URL(url).port, '127.0.0.1').on('error', () => {});
  onTestFinished(() => client.destroy());
  await once(client, 'connect');
  client.write(`POST /_sql HTTP/1.1\r\nhost: 127.0.0.1\r\ncontent-type: application/json\r\n`);
  client.write(`content-length: ${length}\r\n\r\n${body}`);
  return client;
}
const ENDLESS_ROWS = JSON.stringify({ query: "SELECT repeat('x', 100) FROM range(100000000000)", format: 'csv' });

test('a client that stops reading is cut off when its time is up', async () => {
  const { url } = await started(':memory:', '--timeout', '3');
  const client = await stalledClient(url, ENDLESS_ROWS);
  // Only a write tells a client that does not read that its connection has gone.
  const isCut = () => client.destroyed || void client.write('\r\n');
  await expect.poll(isCut, { timeout: 60_000, interval: 200 }).toBe(true);
});

test('clients that stop reading or sending do not hold up SIGTERM', async () => {
  const { url, stop } = await startServer();
  await stalledClient(url, '{', 100);
  await once(await stalledClient(url, ENDLESS_ROWS), 'readable');
  expect(await stop()).toBe(0);
});
