// Writes a small database with every type, encoding and kind of file, as a killed process would leave it.
// Usage: node test/formats/make.mjs test/formats/<version>. A version's folder never changes once it is released.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { open } from 'ordinaldb';

const folder = process.argv[2];
const TYPES =
  'BOOLEAN TINYINT SMALLINT INTEGER BIGINT FLOAT DOUBLE DECIMAL(9,2) DECIMAL(38,10) DATE TIMESTAMP VARCHAR'.split(' ');
const VALUES = [
  'true',
  '-128',
  '32767',
  '-2147483648',
  '9223372036854775807',
  '1.5',
  "'nan'",
  '-1234567.89',
  "'1234567890123456789012345678.0123456789'",
  "'1969-12-31'",
  "'2024-02-29 12:00:00.123456'",
  "'é😀'",
];

const db = await open(folder, { tuning: { logRows: 0, mergeFactor: Number.POSITIVE_INFINITY } });
for (const [table, declare] of Object.entries({
  plain: (type) => `${type} PLAIN`,
  coded: (type) => (type === 'BOOLEAN' ? type : `LowCardinality(${type})`),
  arrays: (type) => `${type}[]`,
})) {
  const cells = VALUES.map((value, index) =>
    table === 'arrays' ? `[${value}::${TYPES[index]}, NULL]`.replace(/\[(-\S+)::/, '[($1)::') : value,
  );
  await db.sql(`CREATE TABLE ${table} (${TYPES.map((type, index) => `c${index} ${declare(type)}`)});
    INSERT INTO ${table} VALUES (${cells}), (${TYPES.map(() => 'NULL')})`);
}
await db.sql(`
  CREATE TABLE events (id INTEGER PRIMARY KEY, run INTEGER PLAIN, trace VARCHAR EAGER, gone INTEGER) ORDER BY (id) WITH (shards = 2);
  INSERT INTO events SELECT range, range // 100, 'id-' || (100000 + range * 7), 0 FROM range(1000);
  ALTER TABLE events DROP gone, ADD late VARCHAR;
  INSERT INTO events VALUES (1000, 10, 'tail', 'added');
  DELETE FROM events WHERE id % 10 = 3;
  CREATE TABLE words AS SELECT 'w' || (10000 + range) AS word FROM range(4200);
  CREATE VIEW runs (run, total) AS SELECT run, count(*) FROM events GROUP BY run`);
await db.sql(`
  CREATE TYPE mood AS ENUM ('sad', 'glad');
  CREATE SCHEMA app;
  CREATE TABLE app.visits (
    id SERIAL PRIMARY KEY, token UUID UNIQUE, pages INTEGER DEFAULT 1 CHECK (pages > 0), mood mood, seen TIMESTAMPTZ,
    rounded TIMESTAMP(3), clock TIME, stay INTERVAL, photo BLOB, props JSON);
  CREATE INDEX visits_by_pages ON app.visits (pages);
  INSERT INTO app.visits (token, mood, seen, rounded, clock, stay, photo, props) VALUES ('00112233-4455-6677-8899-aabbccddeeff',
    'glad', '2024-02-29 12:00:00.123456+02', '2024-02-29 12:00:00.1234', '23:59:59.5', '1 month -2 days 00:00:03', '\\x00\\xFF', '{"geo":{"city":"Oslo"}}');
  INSERT INTO app.visits (pages, props) SELECT 2, json_object('plan', 'p' || range % 3, 'seats', range % 7) FROM range(3000)`);
await db.table('orders').insert({ price: 10, coupon: null });
await db.table('orders').insert({ price: 19.99, coupon: 7, gift: true });
await db.close();

const server = spawn(process.execPath, ['dist/cli.js', 'serve', folder, '--port', '0']);
const [url] = /http:\S*\d/.exec(await once(server.stdout, 'data'));
async function send(method, path, ...lines) {
  const body = lines.map((line) => `${JSON.stringify(line)}\n`).join('');
  const response = await fetch(url + path, { method, headers: { 'content-type': 'application/json' }, body });
  if (!response.ok) throw new Error(await response.text());
}
await send('PUT', '/notes', {
  aliases: { memos: {} },
  mappings: { properties: { key: { type: 'keyword' }, body: { type: 'text', analyzer: 'pinyin' } } },
});
await send(
  'POST',
  '/notes/_bulk',
  ...Array.from({ length: 1100 }, (_, n) => [
    { index: { _id: n } },
    { key: `k${n}`, n, body: n % 100 ? 'all is well' : '北京 is late' },
  ]).flat(),
);
await send('POST', '/notes/_forcemerge');
await send('PUT', '/notes/_doc/0', { key: 'k0', n: [0, 5], body: 'late again' });
await send('PUT', '/_index_template/daily', { index_patterns: ['day-*'], template: { aliases: { days: {} } } });
await send('POST', '/_sql', {
  query:
    "INSERT INTO events VALUES (1001, 10, 'logged', NULL), (1002, 10, 'x', NULL); DELETE FROM events WHERE id IN (0, 1002)",
});
server.kill('SIGKILL');
await once(server, 'exit');
for (const name of ['lock', 'reserve']) rmSync(`${folder}/${name}`);
