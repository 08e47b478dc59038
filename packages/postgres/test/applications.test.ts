/** What services that were written for PostgreSQL send. Each expected value is PostgreSQL's. */

import { once } from 'node:events';
import { expect, test } from 'vitest';
import { clientOf, served, stateOf } from './support/server.ts';

async function shop() {
  const client = await clientOf(await served());
  await client.query(`
    CREATE TABLE users (id INT PRIMARY KEY, email TEXT NOT NULL UNIQUE, age INT CHECK (age >= 0), meta JSONB);
    INSERT INTO users VALUES (1, 'a', 30, '{"a":{"x":1},"b":[1,2]}'), (2, 'b', NULL, '["a"]'), (3, 'c', 5, NULL);
    CREATE TABLE orders (id INT PRIMARY KEY, user_id INT, total INT);
    INSERT INTO orders VALUES (1, 1, 20), (2, 1, 30), (3, 2, 5), (4, 1, 10)`);
  const rows = async (text, values) => (await client.query({ text, values, rowMode: 'array' })).rows;
  return { client, rows };
}

test('a broken constraint is named in the fields of its error', async () => {
  const { client } = await shop();
  const failure = (values) =>
    client.query('INSERT INTO users VALUES ($1, $2, $3, NULL)', values).catch((error) => error);
  expect(await failure([1, 'z', 1])).toMatchObject({ code: '23505', table: 'users', constraint: 'users_pkey' });
  expect(await failure([9, 'a', 1])).toMatchObject({ code: '23505', table: 'users', constraint: 'users_email_key' });
  expect(await failure([9, null, 1])).toMatchObject({ code: '23502', table: 'users', column: 'email' });
  expect(await failure([9, 'z', -1])).toMatchObject({ code: '23514', table: 'users', constraint: 'users_age_check' });
});

test.each([
  [`meta || '{"a":null,"z":1}'`, [{ a: null, b: [1, 2], z: 1 }, ['a', { a: null, z: 1 }], null]],
  ['meta || $1', [[{ a: { x: 1 }, b: [1, 2] }, 7], ['a', 7], null], '[7]'],
  [`meta - 'a'`, [{ b: [1, 2] }, [], null]],
  ['meta ? $1', [true, true, null], 'a'],
  [`meta ? 'x'`, [false, false, null]],
  [`meta ?| array['b', 'x']`, [true, false, null]],
  ['meta ?& $1', [true, false, null], ['a', 'b']],
  [`meta #> '{b,-1}'`, [2, null, null]],
  ['meta #>> $1', ['1', null, null], ['a', 'x']],
  [`meta #>> '{0}'`, [null, 'a', null]],
  [`jsonb_set(meta, '{0}', '"n"')`, [{ 0: 'n', a: { x: 1 }, b: [1, 2] }, ['n'], null]],
  [`jsonb_set(meta, '{-5}', $1)`, [{ '-5': 3, a: { x: 1 }, b: [1, 2] }, [3, 'a'], null], '3'],
  [`jsonb_set(meta, '{5}', '3', false)`, [{ a: { x: 1 }, b: [1, 2] }, ['a'], null]],
  [`jsonb_set('{"b":[1]}', $1, to_jsonb(id))`, [{ b: [1, 1] }, { b: [1, 2] }, { b: [1, 3] }], ['b', '9']],
  [`jsonb_set('{}', '{a,b}', to_jsonb(id))`, [{}, {}, {}]],
])('%s', async (expression, expected, ...values) => {
  const { rows } = await shop();
  expect((await rows(`SELECT ${expression} FROM users ORDER BY id`, values)).flat()).toEqual(expected);
});

test('rows nest as JSON, the way query builders fetch relations', async () => {
  const { rows } = await shop();
  const own = 'SELECT id FROM orders WHERE user_id = users.id ORDER BY total DESC';
  expect(
    await rows(`
      SELECT (SELECT coalesce(json_agg(agg), '[]') FROM (${own}) AS agg), (SELECT to_json(obj) FROM (${own} LIMIT 1) AS obj)
      FROM users ORDER BY id`),
  ).toEqual([
    [[{ id: 2 }, { id: 1 }, { id: 4 }], { id: 2 }],
    [[{ id: 3 }], { id: 3 }],
    [[], null],
  ]);
  expect(await rows('SELECT row_to_json(o) FROM orders o WHERE id = 3')).toEqual([[{ id: 3, user_id: 2, total: 5 }]]);
  expect(await rows('SELECT to_json(total) FROM orders total WHERE id = 3')).toEqual([[5]]);
});

test('grouping by a primary key gives the other columns of its table, and of no other', async () => {
  const { rows } = await shop();
  const from = 'FROM users u JOIN orders o ON o.user_id = u.id';
  expect(await rows(`SELECT u.email, sum(total)::INT ${from} GROUP BY u.id HAVING u.age > 1 ORDER BY u.meta`)).toEqual([
    ['a', 60],
  ]);
  for (const text of [
    `SELECT o.total ${from} GROUP BY u.id`,
    `SELECT u.email ${from} GROUP BY ROLLUP (u.id)`,
    'SELECT b.email FROM users a, users b GROUP BY a.id',
  ])
    await expect(rows(text)).rejects.toThrow('must be in GROUP BY');
});

test('the functions that tools describe a database with', async () => {
  const { rows } = await shop();
  await rows('CREATE VIEW v AS SELECT 1');
  for (const [expression, expected] of [
    ['pg_size_pretty(10239)', '10239 bytes'],
    ['pg_size_pretty(10752)', '11 kB'],
    ['pg_size_pretty(10485247)', '10239 kB'],
    ['pg_size_pretty(10485248)', '10 MB'],
    [`pg_table_size('users') BETWEEN 1 AND pg_database_size(current_database()) - 1`, true],
    [`pg_relation_size('v'::regclass)`, '0'],
    [`pg_get_viewdef('v')`, 'SELECT 1;'],
    [`pg_get_indexdef('users_email_key'::regclass, 1, true)`, 'email'],
    [`to_regclass('public.users')::text`, 'users'],
    ['pg_typeof(1.5::float8)::text', 'double precision'],
    ['array_remove(array[1, NULL, 2, 1], 1)', [null, 2]],
  ])
    expect(await rows(`SELECT ${expression}`), expression).toEqual([[expected]]);
});

test("one connection cancels another's query by its number", async () => {
  const server = await served();
  const [sleeper, other] = [await clientOf(server), await clientOf(server)];
  const [{ id }] = (await sleeper.query('SELECT pg_backend_pid() AS id, pg_sleep(0.001)')).rows;
  const cancel = async (target) => (await other.query('SELECT pg_cancel_backend($1) AS found', [target])).rows[0].found;
  expect(await cancel(id + 100)).toBe(false);
  let state: string | undefined;
  stateOf(sleeper.query('SELECT pg_sleep(1000)')).then((code) => {
    state = code;
  });
  while (!state) expect(await cancel(id)).toBe(true);
  expect(state).toBe('57014');
});

test('a transaction that is left idle for too long is rolled back with its connection', async () => {
  const server = await served();
  const client = await clientOf(server, { idle_in_transaction_session_timeout: 50 });
  const ended = once(client, 'error');
  await client.query('BEGIN; CREATE TABLE t (a INT)');
  expect(await ended).toMatchObject([{ code: '25P03' }]);
  expect(await server.db.tables()).toEqual([]);
});

test('a read-only server says that it is one', async () => {
  const client = await clientOf(await served({ readOnly: true }));
  expect((await client.query('SHOW transaction_read_only')).rows).toEqual([{ transaction_read_only: 'on' }]);
  expect(await stateOf(client.query('BEGIN READ WRITE; CREATE TABLE t (a INT)'))).toBe('25006');
});
