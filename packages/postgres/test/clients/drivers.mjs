/** The drivers `pg` and `postgres`. */
import pg from 'pg';
import copy from 'pg-copy-streams';
import postgres from 'postgres';
import { SAMPLES } from './samples.mjs';

const codeOf = (promise) =>
  promise.then(
    () => 'no error',
    ({ code }) => code,
  );

export async function withClient(url, use) {
  const client = new pg.Client(url);
  await client.connect();
  return use(client).finally(() => client.end());
}

/** Every type's OID, its text, what the driver makes of that, and its bytes in each format of COPY. */
export const values = (url) =>
  withClient(url, async (client) => {
    const seen = {};
    for (const [type, ...texts] of SAMPLES) {
      await client.query(`CREATE TABLE t (n INTEGER, v ${type})`);
      for (const [n, text] of [...texts, null].entries())
        await client.query('INSERT INTO t VALUES ($1, $2)', [n, text]);
      const select = 'SELECT v FROM t ORDER BY n';
      const { rows, fields } = await client.query(select);
      seen[type] = { rows, field: [fields[0].dataTypeID, fields[0].dataTypeSize, fields[0].dataTypeModifier] };
      for (const format of ['text', 'csv', 'binary']) {
        const chunks = await client.query(copy.to(`COPY (${select}) TO STDOUT (FORMAT ${format})`)).toArray();
        seen[type][format] = Buffer.concat(chunks).toString(format === 'binary' ? 'hex' : 'utf8');
      }
      await client.query('DROP TABLE t');
    }
    return seen;
  });

export const nodePostgres = (url) =>
  withClient(url, async (client) => {
    const seen = [];
    const ask = async (...query) => {
      const result = await client.query(...query).catch(({ code }) => ({ command: code }));
      seen.push([result].flat().map(({ command, rowCount, rows }) => ({ command, rowCount, rows })));
    };
    await ask(
      'CREATE TABLE events (id BIGSERIAL PRIMARY KEY, at TIMESTAMPTZ, kind TEXT NOT NULL, props JSONB, raw BYTEA, n INTEGER CHECK (n > 0))',
    );
    const insert = 'INSERT INTO events (at, kind, props, raw, n) VALUES ($1, $2, $3, $4, $5) RETURNING id, kind';
    await ask(insert, [new Date(0), "it's", { plan: 'pro' }, Buffer.from([0, 255]), 1]);
    await ask(insert, [new Date(86_400_000), 'view', null, null, 2]);
    await ask(insert, [null, null, null, null, 3]);
    await ask(insert, [null, 'view', null, null, 0]);
    await ask(
      "SELECT at, raw, props ->> 'plan' AS plan, props FROM events WHERE at < $1 AND kind = ANY($2) ORDER BY id LIMIT $3",
      [new Date(1), ["it's"], 5],
    );
    for (const n of [1, 2])
      await ask({ name: 'by n', text: 'SELECT kind, $1 + n AS sum FROM events WHERE n = $1', values: [n] });
    await ask('SELECT $1::int AS a, $2 AS b, $3::boolean AS c', [1, 'two', true]);
    await ask(
      'BEGIN; UPDATE events SET n = n + 1; DELETE FROM events WHERE n = 2; ROLLBACK; SELECT count(*), sum(n) FROM events',
    );
    await ask("SET TIME ZONE 'Europe/Oslo'; SHOW TIME ZONE; SELECT min(at)::text FROM events");
    await ask('SELECT nothing FROM events');
    await ask('SELECT 1 FROM nowhere');
    await ask('DROP TABLE events');
    return seen;
  });

export async function postgresJs(url) {
  const sql = postgres(url, { max: 2, onnotice() {} });
  try {
    await sql`CREATE TABLE people (id SERIAL PRIMARY KEY, name TEXT UNIQUE, born DATE, tags TEXT[], info JSONB)`;
    const people = [
      { name: 'Ann', tags: ['a', 'b c'] },
      { name: 'Bo', tags: [] },
    ];
    const added = await sql`INSERT INTO people ${sql(people)} RETURNING id, name`;
    await sql.begin(async (tx) => {
      await tx`UPDATE people SET ${tx({ born: '2000-01-02', info: { tall: true } })} WHERE name = ${'Ann'}`;
      await codeOf(tx.savepoint((inner) => inner`INSERT INTO people (name) VALUES (${'Bo'})`));
    });
    const pages = [];
    await sql`SELECT n FROM generate_series(1, 5) AS t(n)`.cursor(2, (rows) =>
      pages.push(rows.map(({ n }) => Number(n))),
    );
    const piped = await Promise.all([1, 2, 3].map((id) => sql`SELECT name FROM people WHERE id IN ${sql([id, 9])}`));
    const rows = await sql`SELECT * FROM people ORDER BY id`;
    await sql`ALTER TABLE people ADD height INTEGER`;
    const wider = await sql`SELECT * FROM people ORDER BY id`;
    const duplicate = await codeOf(sql`INSERT INTO people (name) VALUES (${'Ann'})`);
    await sql`DROP TABLE people`;
    return {
      pages,
      duplicate,
      count: added.count,
      results: [added, ...piped, rows, wider].map((result) => [...result]),
    };
  } finally {
    await sql.end();
  }
}
