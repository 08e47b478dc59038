/** What services that were written for PostgreSQL send. Each expected value is PostgreSQL's. */

import { expect, test } from 'vitest';
import { clientOf, served } from './support/server.ts';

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
