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
