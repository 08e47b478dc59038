import { expect, test, vi } from 'vitest';
import { useServer } from './support/server.ts';

const server = useServer();
const ENDLESS = 'SELECT count(*) FROM range(1000000000000) WHERE range % 7 = 9';

const post = (body) =>
  fetch(`${server.url}/_sql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
const answer = async (body) => (await post(body)).json();
const job = async (method, name) => (await fetch(`${server.url}/_jobs/${name}`, { method })).json();

test.each([
  ["TIMESTAMP '2024-02-29 01:02:03.000456'", '"2024-02-29T01:02:03.000456Z"', '2024-02-29 01:02:03.000456'],
  ["TIMESTAMP '1969-12-31 23:59:59.5'", '"1969-12-31T23:59:59.500Z"', '1969-12-31 23:59:59.5'],
  ["[TIMESTAMP '2024-02-29', NULL]", '["2024-02-29T00:00:00.000Z",null]', "['2024-02-29 00:00:00', NULL]"],
  ['0.1::FLOAT', '0.1', '0.1'],
  ["'-inf'::DOUBLE", '"-Infinity"', '-inf'],
  ['9007199254740993', '9007199254740993', '9007199254740993'],
  ['1.50', '"1.50"', '1.50'],
  ['NULL::INT', 'null', null],
])('%s is exact in both forms of JSON', async (value, json, display) => {
  const query = `SELECT ${value}`;
  expect(await (await post({ query })).text()).toContain(`"rows":[[${json}]]`);
  expect((await answer({ query, format: 'display' })).rows).toEqual([[display]]);
});

test('last_query runs no write, however the script hides it', async () => {
  await server.sql('CREATE TABLE once (n INTEGER)');
  const write = '/* a /* nested */ comment */ INSERT INTO once VALUES (1)';
  const query = `SELECT 1; ${write}; SELECT count(*) FROM once`;
  expect((await answer({ query, last_query: 'rows' })).rows).toEqual([[0]]);
  expect((await answer({ query, last_query: 'plan' })).rows.join()).toMatch(/ms\)/);
  expect((await answer({ query: write, last_query: 'rows' })).error.reason).toMatch(/no query/);
  expect((await server.sql('FROM once')).rows).toEqual([]);
});

test('a cancelled job says which of its writes had committed', async () => {
  const query = `CREATE TABLE early AS SELECT 1; BEGIN; CREATE TABLE late AS SELECT 1; ${ENDLESS}; COMMIT`;
  const running = answer({ query, job: 'script' });
  await vi.waitFor(async () => expect((await server.sql('FROM early')).rows).toEqual([[1]]), 30_000);
  expect((await answer({ query: 'SELECT 1', job: 'script' })).status).toBe(400);
  await job('DELETE', 'script');
  expect((await running).error.reason).toMatch(/cancelled.*\nThe script's first statement had finished/);
  expect((await server.sql('FROM late')).error.reason).toMatch(/no table/);
});

test('a job keeps the cause of an answer that broke off', async () => {
  const query = "SELECT (CASE WHEN range < 900000 THEN range::VARCHAR ELSE 'bad' END)::INTEGER FROM range(1000000)";
  const response = await post({ query, format: 'csv', job: 'broken' });
  await expect(response.text()).rejects.toThrow();
  expect(await job('GET', 'broken')).toEqual({ running: false, failure: expect.stringContaining('bad') });
});
