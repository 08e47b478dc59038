/**
 * Writers run beside transactions that rebuild, replace and reshape their table. Every rebuild keeps all the rows that
 * it sees, so in the end the table has exactly the writes that were acknowledged.
 */

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { column, failure, opened, times, tuples, using } from './support/databases.ts';
import { runs } from './support/seed.ts';

const OPTIONS = { memoryLimit: '64MB', tuning: { logRows: 4, segmentRows: 12, mergeFactor: 3 } };

const REBUILDS = [
  ['CREATE OR REPLACE TABLE t AS FROM t'],
  ['CREATE TABLE copy AS FROM t', 'DROP TABLE t', 'ALTER TABLE copy RENAME TO t'],
  ['ALTER TABLE t RENAME TO old', 'CREATE TABLE t AS FROM old', 'DROP TABLE old'],
  ['CREATE TABLE copy AS FROM t', 'DELETE FROM t', 'INSERT INTO t BY NAME FROM copy', 'DROP TABLE copy'],
  ['ALTER TABLE t ADD m BIGINT', 'UPDATE t SET m = n', 'ALTER TABLE t DROP n', 'ALTER TABLE t RENAME m TO n'],
];

/** An action pauses between its statements, so that the others get in between. */
const inTransaction = (statements) => (db, pause) =>
  db.transaction(async (tx) => {
    for (const sql of statements) await pause().then(() => tx.sql(sql));
    await pause();
  });
const onConnection = (statements) => async (db, pause) => {
  const connection = await db.connect();
  try {
    for (const sql of ['BEGIN', ...statements, 'COMMIT']) await pause().then(() => connection.sql(sql));
  } finally {
    await connection.close();
  }
};
const inOneCall = (statements) => (db) =>
  db.sql(statements.length > 1 ? `BEGIN; ${statements.join(';')}; COMMIT` : statements[0]);
const style = fc.constantFrom(inTransaction, onConnection, inOneCall);

const action = fc.oneof(
  fc.tuple(style, fc.constantFrom(...REBUILDS)).map(([run, statements]) => () => ({ run: run(statements) })),
  style.map((run) => (id) => ({ run: run([`INSERT INTO t (id, n) VALUES (${id}, ${id})`]), adds: id })),
  style.map((run) => () => ({ run: run(['UPDATE t SET n = n + 1 WHERE id = 0']), counts: true })),
  style.map((run) => (id) => ({ run: run([`INSERT INTO t (id, n) VALUES (-${id}, 0)`, "SELECT 'x'::INTEGER"]) })),
  fc.constant((id) => ({ run: (db) => db.table('t').insert({ id, n: id }), adds: id })),
  fc.constant((id) => ({
    run: (db, pause) =>
      db.table('t').insert(
        (async function* slowly() {
          yield { id, n: id };
          await pause();
          await pause();
        })(),
      ),
    adds: id,
  })),
);

test('every acknowledged write is accounted for, whatever is rebuilt meanwhile', async () => {
  const outcomes = new Set();
  const property = fc.asyncProperty(
    fc.array(action, { minLength: 3, maxLength: 9 }),
    fc.infiniteStream(fc.nat(3)),
    (makers, delays) =>
      using(':memory:', OPTIONS, async (db) => {
        await db.sql('CREATE TABLE t (id BIGINT, n BIGINT); INSERT INTO t VALUES (0, 0)');
        const pause = async () => {
          for (let turns = delays.next().value ** 2; turns > 0; turns--) await new Promise(setImmediate);
        };
        const actions = makers.map((make, index) => make(index + 1));
        const results = await Promise.all(actions.map(({ run }) => failure(pause().then(() => run(db, pause)))));
        for (const result of results) outcomes.add(/^[\w ]+/.exec(result)[0]);
        const done = actions.filter((_, index) => results[index] === 'no error');
        expect(await tuples(db, 'SELECT id, n FROM t ORDER BY id')).toEqual([
          [0, done.filter(({ counts }) => counts).length],
          ...done.filter(({ adds }) => adds).map(({ adds }) => [adds, adds]),
        ]);
      }),
  );
  await fc.assert(property, runs(150));
  expect([...outcomes].sort()).toEqual(['BAD_VALUE', 'CONFLICT', 'no error']);
});

test('a merge meanwhile is no conflict', async () => {
  const db = await opened(':memory:', { tuning: { mergeFactor: Number.POSITIVE_INFINITY } });
  await db.sql(`CREATE TABLE t (n INTEGER); ${times(3, (n) => `INSERT INTO t VALUES (${n});`).join('')}`);
  await db.transaction(async (tx) => {
    await tx.sql('CREATE OR REPLACE TABLE t AS SELECT n + 1 AS n FROM t');
    await db.sql('OPTIMIZE t');
  });
  expect(await column(db, 'FROM t')).toEqual([1, 2, 3]);
});
