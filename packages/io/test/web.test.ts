/** URLs, against a server on loopback that misbehaves on cue. scripts/check-s3.mjs has a real S3 server. */

import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { selfSigned } from '../../../test/support/certificate.ts';
import { database, failure, file } from './support.ts';

/** `faults` say what to do in place of each answer in turn. */
async function serving(bytes, { hasRanges = true, faults = [], tls = undefined } = {}) {
  const sent = { bytes: 0, authorization: undefined };
  const answer = ({ headers }, response) => {
    const fault = faults.shift();
    sent.authorization = headers.authorization;
    if (typeof fault === 'number') return response.writeHead(fault).end();
    const [start = 0, last = bytes.length - 1] = (hasRanges && headers.range?.match(/\d+/g).map(Number)) || [];
    const body = bytes.subarray(start, last + 1);
    const range = hasRanges && { 'content-range': `bytes ${start}-${last}/${bytes.length}` };
    response.writeHead(hasRanges ? 206 : 200, {
      ...range,
      'content-length': body.length,
      etag: fault === 'changed' ? '"2"' : '"1"',
    });
    sent.bytes += body.length;
    return fault === 'cut' ? response.write(body.subarray(0, 2), () => response.destroy()) : response.end(body);
  };
  const server = (tls ? createSecureServer(tls, answer) : createServer(answer)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { origin: `${tls ? 'https' : 'http'}://127.0.0.1:${server.address().port}`, sent };
}

test('only the columns and the row groups that a query needs are fetched', async () => {
  const [db, path] = [await database(), file('a.parquet', '')];
  await db.sql('COPY (SELECT range AS n, sqrt(range) AS x, ln(range + 1) AS y FROM range(300000)) TO $1', [path]);
  const bytes = readFileSync(path);
  const { origin, sent } = await serving(bytes);
  expect((await db.sql(`SELECT count(*), max(n) FROM '${origin}/a.parquet' WHERE n < 1000`)).tuples()).toEqual([
    [1000, 999],
  ]);
  expect(sent.bytes).toBeLessThan(bytes.length / 6);
});

test.each([
  ['a busy server and an answer that breaks off', { faults: [503, undefined, 'cut', 429] }],
  ['a server that gives no ranges', { hasRanges: false }],
])('reads through %s', async (_name, options) => {
  const [db, { origin }] = [await database(), await serving(Buffer.from('a,b\n1,x\n'), options)];
  expect((await db.import('t', `${origin}/a.csv?x=1`)).rowCount).toBe(1);
});

test('a file that changes between two ranges is refused', async () => {
  const [db, { origin }] = [await database(), await serving(Buffer.from('a\n1\n'), { faults: [undefined, 'changed'] })];
  expect(await failure(db.import('t', `${origin}/a.csv`))).toMatch(/replaced while it was being read/);
});

test('a password and a signature reach the server, but no message and no plan', async () => {
  const [db, { origin, sent }] = [await database(), await serving(Buffer.from('a\n1\n'), { faults: [403, 404] })];
  const url = `${origin.replace('//', '//u:hunter2@')}/a?sig=hunter2`;
  const said = [await failure(db.sql(`FROM '${url}'`)), await failure(db.import('t', url))];
  said.push(String((await db.sql(`EXPLAIN FROM '${url}'`)).tuples()), await failure(db.sql(`SELECT b FROM '${url}'`)));
  expect(said.map((text) => /403|NOT_FOUND|127\.0\.0\.1|UNKNOWN_COLUMN/.test(text))).toEqual([true, true, true, true]);
  expect(said.join('\n')).not.toMatch(/hunt/);
  expect(sent.authorization).toBe(`Basic ${btoa('u:hunter2')}`);
});

test('any other scheme is refused, rather than taken for a folder', async () => {
  const db = await database();
  expect(await failure(db.sql("COPY (SELECT 1) TO 'gs://bucket/a.csv'"))).toMatch(
    /^UNSUPPORTED: .*gs:\/\/ is not supported/,
  );
});

// Only a new process can be made to trust a certificate.
test('over TLS, ranges are read from a server that is trusted, and nothing is sent to any other', async () => {
  const [db, path, { path: trusted, ...tls }] = [await database(), file('a.parquet', ''), selfSigned()];
  await db.sql('COPY (SELECT range AS n, sqrt(range) AS x FROM range(100000)) TO $1', [path]);
  const bytes = readFileSync(path);
  const { origin, sent } = await serving(bytes, { tls, faults: [undefined, 'cut'] });
  const query = `SELECT sum(n) FROM '${origin.replace('//', '//u:hunter2@')}/a.parquet'`;

  expect(await failure(db.sql(query))).toMatch(/^IO: .*certificate is not trusted.*NODE_EXTRA_CA_CERTS/);
  expect(sent).toEqual({ bytes: 0, authorization: undefined });
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: trusted };
  const { stdout } = await promisify(execFile)(process.execPath, ['dist/cli.js', 'sql', ':memory:', query], { env });
  expect(stdout).toContain('4999950000');
  expect([sent.authorization, sent.bytes < bytes.length]).toEqual([`Basic ${btoa('u:hunter2')}`, true]);
});
