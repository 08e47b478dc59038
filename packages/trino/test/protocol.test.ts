/** The client against a stand-in that misbehaves on cue. scripts/check-trino.mjs has the real thing. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { open } from 'ordinaldb';
import { expect, onTestFinished, test } from 'vitest';

/** It has one table, `t (n BIGINT, d DECIMAL(38,2))`, and answers a query of it with `pages`, in turn. */
async function withPages(pages) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const sql = await text(request);
    if (sql.includes('table_comments')) return response.end('{"data":[["t",null]]}');
    if (sql.includes('information_schema'))
      return response.end('{"data":[["t","n","bigint"],["t","d","decimal(38,2)"]]}');
    requests.push({ method: request.method, sql, headers: request.headers });
    if (request.method === 'DELETE') return response.writeHead(204).end();
    const page = pages.shift();
    if (page === 'hang') return undefined;
    if (page === 'drop') return request.socket.destroy();
    if (page === 'cut') return response.write('{"data":[', () => request.socket.destroy());
    if (typeof page === 'number') return response.writeHead(page).end('busy');
    return response.end(
      JSON.stringify({ id: 'q1', ...page, nextUri: pages.length > 0 ? `${origin}/next` : undefined }),
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const db = await open(`${origin.replace('http://', 'trino://ann@')}/hive/s`);
  onTestFinished(async () => {
    await db.close();
    server.closeAllConnections();
    server.close();
  });
  return { db, requests };
}

const ROW = ['9223372036854775807', '123456789012345678901234567890123456.78'];

test('follows pages, empty or not, asks again when Trino is busy, and keeps every digit', async () => {
  const { db, requests } = await withPages([
    503,
    {},
    { data: [] },
    502,
    504,
    429,
    { data: [ROW] },
    { data: [[null, null]] },
  ]);
  expect((await db.sql('FROM t')).tuples()).toEqual([
    [9223372036854775807n, ROW[1]],
    [null, null],
  ]);
  expect(requests.map(({ method }) => method).join()).toBe('POST,POST,GET,GET,GET,GET,GET,GET');
  expect(requests[0].headers['x-trino-user']).toBe('ann');
});

test.each([
  [
    { error: { errorName: 'REMOTE_TASK_ERROR', message: 'A worker is gone' } },
    /q1.*REMOTE_TASK_ERROR: A worker is gone/,
  ],
  [500, /status 500/],
])('a failure after some rows gives no rows', async (page, message) => {
  const { db } = await withPages([{ data: [ROW] }, page]);
  await expect(db.sql('FROM t')).rejects.toMatchObject({ code: 'REMOTE', message: expect.stringMatching(message) });
});

test('a timeout, and leaving a stream, cancel the query', async () => {
  const { db, requests } = await withPages([{}, 'hang', { data: [ROW] }, {}]);
  await expect(db.sql('FROM t', [], { timeout: 2000 })).rejects.toMatchObject({ code: 'TIMEOUT' });
  for await (const _ of db.stream('FROM t')) break;
  expect(requests.map(({ method }) => method).join()).toBe('POST,GET,DELETE,POST,DELETE');
});

test('text stays a literal, and what has no translation is refused by name', async () => {
  const { db, requests } = await withPages([{}]);
  await db.sql('SELECT n FROM t WHERE n::VARCHAR = $1', ["' OR ''='"]);
  expect(requests[0].sql).toContain("''' OR ''''='''");
  await expect(db.sql('SELECT strip_accents(n::VARCHAR) FROM t')).rejects.toThrow(
    'The function strip_accents cannot be run on Trino.',
  );
});

test.each([
  ['trino://host/hive/s', /needs a user/],
  ['trino://ann@host/hive', /a schema/],
  ['trino://ann:secret@host/hive/s?tls=false', /needs tls=true to send a password/],
  ['trino://ann@host/hive/s?ssl=1', /no parameter "ssl"/],
  ['postgres://ann@host/a/b', /starts with "postgres:"/],
])('refuses the URL %s', async (url, message) => {
  const error = await open(url).catch((failure) => failure);
  expect(error.message).toMatch(message);
  expect(error.message).not.toContain('secret');
});

test('asks again when a connection drops, before an answer or within it', async () => {
  const { db } = await withPages(['drop', {}, 'drop', 'cut', { data: [['1', null]] }]);
  expect((await db.sql('FROM t')).tuples()).toEqual([[1, null]]);
});
