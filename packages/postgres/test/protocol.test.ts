/** The flow of messages, as the chapter "Frontend/Backend Protocol" of PostgreSQL's manual gives it. */

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { column } from '../../../test/support/databases.ts';
import { runs } from '../../../test/support/seed.ts';
import { clientOf, int16, int32, message, rawClient, served, stateOf } from './support/server.ts';

const query = (sql) => message('Q', sql);
const parse = (sql, name = '') => message('P', name, sql, int16(0));
const bind = (portal = '', name = '') => message('B', portal, name, int16(0), int16(0), int16(0));
const execute = (limit = 0, portal = '') => message('E', portal, int32(limit));
const run = (sql) => Buffer.concat([parse(sql), bind(), execute()]);
const [SYNC, FLUSH] = [message('S'), message('H')];
const ENDLESS = 'SELECT count(*) FROM range(1000000000000) WHERE range % 7 = 9';

test.each([
  ['an empty query', [query(' ; ')], 'I, Z I', []],
  [
    'several statements',
    [query('INSERT INTO t VALUES (1), (2); FROM t')],
    'C INSERT 0 2, T, D, D, C SELECT 2, Z I',
    [1, 2],
  ],
  [
    'an error among them',
    [query("INSERT INTO t VALUES (1); SELECT 'x'::INTEGER; SELECT 1")],
    'C INSERT 0 1, T, E 22P02, Z I',
    [],
  ],
  [
    'a commit among them',
    [query('BEGIN; INSERT INTO t VALUES (1); COMMIT; INSERT INTO t VALUES (2), (2)')],
    'C BEGIN, C INSERT 0 1, C COMMIT, E 23505, Z I',
    [1],
  ],
  ['a transaction left open', [query('INSERT INTO t VALUES (1); BEGIN')], 'C INSERT 0 1, C BEGIN, Z T', []],
  [
    'a transaction that fails',
    [query('BEGIN; SELECT nothing'), query('SELECT 1'), query('COMMIT')],
    'C BEGIN, E 42703, Z E, E 25P02, Z E, C ROLLBACK, Z I',
    [],
  ],
  [
    'a savepoint that mends it',
    [
      query('BEGIN; INSERT INTO t VALUES (1); SAVEPOINT a; INSERT INTO t VALUES (NULL)'),
      query('ROLLBACK TO a; COMMIT'),
    ],
    'C BEGIN, C INSERT 0 1, C SAVEPOINT, E 23502, Z E, C ROLLBACK, C COMMIT, Z I',
    [1],
  ],
  ['a commit with no transaction', [query('COMMIT')], 'N, C COMMIT, Z I', []],
  [
    'a pipeline',
    [run('INSERT INTO t VALUES (1)'), run('UPDATE t SET n = 2'), SYNC],
    '1, 2, C INSERT 0 1, 1, 2, C UPDATE 1, Z I',
    [2],
  ],
  [
    'a pipeline that fails',
    [run('INSERT INTO t VALUES (1)'), run('SELEKT'), run('INSERT INTO t VALUES (2)'), SYNC],
    '1, 2, C INSERT 0 1, E 42601, Z I',
    [],
  ],
  [
    'a described statement',
    [parse('SELECT n FROM t WHERE n = $1', 'a'), message('D', 'Sa'), parse('DELETE FROM t'), message('D', 'S'), SYNC],
    '1, t, T, 1, t, n, Z I',
    [],
  ],
  [
    'row limits',
    [parse('FROM range(3)'), bind('p'), execute(2, 'p'), FLUSH, execute(2, 'p'), SYNC],
    '1, 2, D, D, s, D, C SELECT 1, Z I',
    [],
  ],
  [
    'a portal past its transaction',
    [parse('FROM range(3)'), bind('p'), execute(1, 'p'), SYNC, execute(1, 'p'), SYNC],
    '1, 2, D, s, Z I, E 34000, Z I',
    [],
  ],
  [
    'a name used twice',
    [parse('SELECT 1', 'a'), parse('SELECT 2', 'a'), SYNC, message('C', 'Sa'), bind('', 'a'), SYNC],
    '1, E 42P05, Z I, 3, E 26000, Z I',
    [],
  ],
  ['a missing parameter', [parse('SELECT $1'), bind(), SYNC], '1, E 08P01, Z I', []],
  [
    'columns that have changed',
    [parse('FROM t', 'a'), SYNC, query('ALTER TABLE t ADD m INTEGER'), bind('', 'a'), execute(), SYNC],
    '1, Z I, C ALTER TABLE, Z I, E 0A000, Z I',
    [],
  ],
  [
    'a COPY in pieces',
    [query('COPY t FROM STDIN'), message('d', Buffer.from('1\n2')), message('d', Buffer.from('3\n')), message('c')],
    'G, C COPY 2, Z I',
    [1, 23],
  ],
  [
    'a COPY that is given up',
    [query('COPY t FROM STDIN'), message('d', Buffer.from('1\n')), message('f', 'no')],
    'G, E 57014, Z I',
    [],
  ],
  ['a COPY out', [query('COPY (FROM range(2)) TO STDOUT (FORMAT csv, HEADER)')], 'H, d, d, d, c, C COPY 2, Z I', []],
  ['text that is not UTF-8', [message('Q', Buffer.from("SELECT '\xe9'\0", 'latin1'))], 'E 22021, Z I', []],
  ['an unknown message', [message('?')], 'E 08P01, closed', []],
  ['a message past the limit', [Buffer.concat([Buffer.from('Q'), int32(2 ** 27)])], 'E 54000, closed', []],
])('%s', async (_name, messages, expected, rows) => {
  const server = await served();
  await server.db.sql('CREATE TABLE t (n INTEGER PRIMARY KEY)');
  const { send, hear, greeting } = await rawClient(server);
  send(...messages);
  const heard = [];
  while (heard.length < expected.split(', ').length) heard.push(...(await hear()));
  expect([greeting, heard.join(', '), await column(server.db, 'SELECT n FROM t ORDER BY n')]).toEqual([
    ['R', 'K', 'Z I'],
    expected,
    rows,
  ]);
});

test('a later minor version is talked down to 3.0', async () => {
  const { hear } = await rawClient(await served(), message('', int32(0x30002), 'user', 'ann', '_pq_.new', 'on', ''));
  expect(await hear()).toEqual(['v', 'R', 'K', 'Z I']);
});

test('a cancel request stops a query only with its key', async () => {
  const server = await served();
  const { send, hear, key } = await rawClient(server);
  const cancel = async (bytes) => (await rawClient(server, message('', int32(80_877_102), bytes))).hear();
  send(parse(ENDLESS), bind(), FLUSH, execute(), SYNC);
  await hear('2');
  let answer = null;
  void hear().then((heard) => (answer = heard));
  await cancel(Buffer.concat([key.subarray(0, 4), Buffer.from('nope')]));
  expect([await server.db.tables(), answer]).toEqual([[], null]);
  await expect.poll(() => cancel(key).then(() => answer), { timeout: 60_000 }).toEqual(['E 57014', 'Z I']);
});

test('an error has its position in characters', async () => {
  const client = await clientOf(await served());
  const error = await client.query("SELECT '😀', orign FROM range(1) t(origin)").catch((thrown) => thrown);
  expect(error).toMatchObject({
    code: '42703',
    position: '13',
    message: 'There is no column "orign". Did you mean "origin"?',
  });
});

test('a dropped connection rolls back, and frees its advisory locks', async () => {
  const server = await served();
  const [{ send, hear, socket }, other] = [await rawClient(server), await clientOf(server)];
  send(
    query('CREATE TABLE t (n INTEGER)'),
    query('SELECT pg_advisory_lock(7); BEGIN; INSERT INTO t VALUES (1)'),
    query(ENDLESS),
  );
  await hear().then(() => hear());
  expect(await stateOf(other.query("SET lock_timeout = '10ms'; SELECT pg_advisory_lock(7)"))).toBe('55P03');
  const waiting = other.query('RESET lock_timeout; SELECT pg_advisory_lock(7)');
  socket.destroy();
  await waiting;
  expect(await column(server.db, 'FROM t')).toEqual([]);
});

test('any messages get an answer or a clean end, and the server goes on', async () => {
  const server = await served();
  const field = fc.oneof(
    fc.constantFrom('', 'a', 'Sa', 'SELECT $1', 'BEGIN', 'FROM range(3)'),
    fc.integer({ min: -2, max: 3 }).map(int16),
    fc.integer({ min: -2, max: 30 }).map(int32),
    fc.uint8Array({ maxLength: 6 }).map(Buffer.from),
  );
  const any = fc
    .tuple(fc.constantFrom(...'QPBDECHSFdcfp'), fc.array(field, { maxLength: 7 }))
    .map(([type, fields]) => message(type, ...fields));
  const property = fc.asyncProperty(
    fc.array(
      fc.oneof(any, fc.constantFrom(parse('SELECT $1::INT[]'), parse('FROM range(2)', 'a'), bind('', 'a'), SYNC)),
    ),
    async (messages) => {
      const { send, hear, socket } = await rawClient(server);
      send(...messages, message('X'));
      expect(await hear('')).not.toContain('E XX000');
      socket.destroy();
    },
  );
  await fc.assert(property, runs(60));
  expect((await (await clientOf(server)).query('SELECT 1')).rows).toEqual([{ '?column?': 1 }]);
});
