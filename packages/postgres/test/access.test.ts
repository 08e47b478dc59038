import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { column, failure, opened, scratch, times } from '../../../test/support/databases.ts';
import { POSTGRES_LIMITS } from '../src/options.ts';
import { Verifier } from '../src/scram.ts';
import { clientOf, int32, message, rawClient, STARTUP, served, stateOf } from './support/server.ts';

const ENDLESS_ROWS = "SELECT repeat('x', 100) FROM range(100000000000)";

test('the exchange of RFC 7677 comes out as it does there', () => {
  const verifier = new Verifier('pencil', Buffer.from('W22ZaJ0SNY7soEsUEjb6gQ==', 'base64'));
  const { finish } = verifier.start('n,,n=user,r=rOprNGfwEbeRWgbNEkqO', '%hvYDpWUa2RaTCAfuxFIlj)hNlF$k0');
  const proof = 'dHzbZapWIk4jUhN+Ute9ytag9zjfMHgsqmmiz7AndVQ=';
  expect(finish(`c=biws,r=rOprNGfwEbeRWgbNEkqO%hvYDpWUa2RaTCAfuxFIlj)hNlF$k0,p=${proof}`)).toBe(
    'v=6rriTRBi23WpRR/wtup+mMhUZUn/dB5nLTJRsjl95G4=',
  );
});

test('the token is the password of any user, and nothing runs before it', async () => {
  const server = await served({ token: 'sésame' });
  expect([
    await stateOf(clientOf(server, { password: 'sesame' })),
    await stateOf(clientOf(server, { password: 'sésame' })),
  ]).toEqual(['28P01', 'no error']);
  const { hear } = await rawClient(server, Buffer.concat([STARTUP, message('Q', 'CREATE TABLE t (n INTEGER)')]));
  expect([await hear(), await server.db.tables()]).toEqual([['R', 'E 08P01', 'closed'], []]);
});

test('it listens beyond this machine only with a token', async () => {
  const db = await opened(':memory:');
  expect(await failure(db.serve({ host: '0.0.0.0', pgPort: 0 }))).toMatch(/^BAD_ARGUMENT: .*token/);
});

test('with a certificate both servers speak TLS, and nothing else', async () => {
  const [cert, key] = ['cert', 'key'].map((name) => join(scratch(), name));
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test -addext subjectAltName=DNS:localhost,IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-out', cert, '-keyout', key], { stdio: 'ignore' });
  const ca = readFileSync(cert);
  const server = await served({ port: 0, token: 'sesame', tls: { cert: ca, key: readFileSync(key) } });
  const client = await clientOf(server, { password: 'sesame', ssl: { ca } });
  expect((await client.query('FROM range(50000)')).rowCount).toBe(50_000);
  expect(await stateOf(clientOf(server, { password: 'sesame' }))).toBe('28000');
  const smuggler = await rawClient(server, Buffer.concat([message('', int32(80_877_103)), STARTUP]));
  expect(await smuggler.hear()).toEqual(['E 08P01', 'closed']);
  const response = await new Promise((resolve) => get(server.server.url, { ca, auth: 'ann:sesame' }, resolve));
  expect(response.resume().statusCode).toBe(200);
});

test('a read-only server writes nothing, while its owner does', async () => {
  const server = await served({ readOnly: true, port: 0 });
  await server.db.table('t').insert({ n: 1 });
  const client = await clientOf(server);
  await client.query('SET default_transaction_read_only = off; BEGIN READ WRITE; COMMIT');
  for (const sql of ['DELETE FROM t', 'CREATE TABLE u (n INTEGER)', 'COPY t FROM STDIN', 'OPTIMIZE t'])
    expect(await stateOf(client.query(sql)), sql).toBe('25006');
  expect((await fetch(`${server.server.url}/t`, { method: 'DELETE' })).status).toBe(403);
  expect((await client.query('FROM t')).rows).toEqual([{ n: '1' }]);
});

test('SQL reaches no file and no URL', async () => {
  const [client, file] = [await clientOf(await served()), join(scratch(), 'out.csv')];
  for (const sql of [
    `COPY (SELECT 1) TO '${file}'`,
    `FROM '${file}'`,
    `COPY (FROM read_csv('${file}')) TO STDOUT`,
    "ATTACH 'trino://127.0.0.1' AS t",
  ])
    expect(await client.query(sql).catch((error) => error.message)).toContain('not allowed over the network');
  expect(existsSync(file)).toBe(false);
});

test('a statement ends when its time is up, and a client cannot ask for more', async () => {
  const client = await clientOf(await served({ timeout: 300 }), { statement_timeout: 3_600_000 });
  expect(await stateOf(client.query('SELECT sum(range) FROM range(10000000000000)'))).toBe('57014');
});

test('a client that stops reading is cut off when its time is up, or the server closes', async () => {
  for (const timeout of [500, 300_000]) {
    const server = await served({ timeout });
    const { send, hear, socket } = await rawClient(server);
    send(message('Q', 'SELECT pg_advisory_lock(1)'), message('Q', ENDLESS_ROWS));
    await hear('D');
    socket.pause();
    if (timeout > 500) await server.server.close();
    const connection = await server.db.connect();
    expect(await column(connection, 'SELECT pg_advisory_lock(1)')).toEqual(['']);
  }
});

test('connections past the limit are refused, and closing tells those that are idle', async () => {
  const server = await served();
  const clients = await Promise.all(times(POSTGRES_LIMITS.connections, () => rawClient(server)));
  expect((await rawClient(server)).greeting).toEqual(['R', 'E 53300', 'closed']);
  const [last] = await Promise.all([
    clients[0].hear(),
    ...clients.slice(1).map(({ socket }) => socket.resume()),
    server.db.close(),
  ]);
  expect(last).toEqual(['E 57P01', 'closed']);
});
