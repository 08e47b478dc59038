import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratch, using } from '../../../test/support/databases.ts';
import { startServer, useServer } from './support/server.ts';

const server = useServer();

async function upload(parameters, body, { url = server.url, headers = {} } = {}) {
  const response = await fetch(`${url}/_import?${new URLSearchParams(parameters)}`, {
    method: 'POST',
    body,
    headers,
    duplex: 'half',
  });
  const lines = (await response.text())
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return { status: response.status, lines, ...lines.at(-1) };
}

test('a preview reports what an import then does, and changes nothing', async () => {
  const [table, csv] = ['a "b"', 'day,n\n01/02/2024,9007199254740993\n,\n'];
  expect((await upload({ table, name: 'days.csv', preview: true }, csv)).error.reason).toMatch(
    /^days\.csv.*option dateOrder/,
  );
  const options = '{"dateOrder": "dmy"}';
  const { report } = await upload({ table, options, preview: true }, csv);
  expect(report.sample.rows).toEqual([['2024-02-01', '9007199254740993']]);
  expect(report.warnings).toEqual([expect.stringContaining('no values')]);
  expect((await server.sql('SHOW TABLES')).rows).toEqual([]);

  const imported = await upload({ table, options }, csv);
  expect(imported.lines[0].progress).toMatchObject({ totalBytes: csv.length });
  expect(imported.report).toEqual({ ...report, sample: undefined });
  const added = await upload({ table, preview: true }, 'n\n7\n');
  expect(added.report.sample.rows).toEqual([[null, '7']]);
  expect((await server.sql('SELECT day FROM "a ""b"""')).rows).toEqual([['2024-02-01']]);
});

test('an import that is cancelled says so, and leaves no table', async () => {
  const job = (method) => fetch(`${server.url}/_jobs/slow`, { method }).then((response) => response.json());
  const body = new PassThrough();
  body.write('a\n1\n');
  const importing = upload({ table: 'cancelled', job: 'slow' }, body);
  await vi.waitFor(async () => expect((await job('GET')).running).toBe(true), 30_000);
  await job('DELETE');
  body.end('2\n');
  expect((await importing).error.reason).toMatch(/cancelled/);
  expect((await server.sql('FROM cancelled')).error.reason).toMatch(/no table/);
});

test("the server's own files are out of an upload's reach", async () => {
  const rejects = join(scratch(), 'rejects.json');
  expect((await upload({ table: 't', options: JSON.stringify({ rejects }) }, 'a,b\n1\n')).status).toBe(400);
  expect(existsSync(rejects)).toBe(false);
  const { report } = await upload({ table: 't', name: 'year=2024/*.csv', preview: true }, 'a\n1\n');
  expect(report.columns).toEqual([{ name: 'a', type: 'BIGINT' }]);
});

test('an upload keeps to the limit of a body, and to its own origin', async () => {
  const large = gzipSync(Buffer.alloc(101 * 2 ** 20, '1\n'), { level: 1 });
  expect((await upload({ table: 't' }, large, { headers: { 'content-encoding': 'gzip' } })).status).toBe(413);
  expect((await upload({ table: 't' }, 'a\n1\n', { headers: { origin: 'http://example.test' } })).status).toBe(403);
});

test('an upload needs the token, and a server that writes', async () => {
  const folder = scratch();
  await using(folder, {}, (db) => db.table('t').insert({ a: 1 }));
  const { url, stop } = await startServer(folder, '--token', 'sesame', '--read-only');
  onTestFinished(stop);
  expect((await upload({ table: 't' }, 'a\n1\n', { url })).status).toBe(401);
  const { error } = await upload({ table: 't' }, 'a\n1\n', { url, headers: { authorization: 'Bearer sesame' } });
  expect(error.reason).toMatch(/read-only/);
});
