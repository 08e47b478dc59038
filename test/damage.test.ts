import { readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { open } from 'ordinaldb';
import { describe, expect, test } from 'vitest';
import { copyOf, failure, filesIn, flipByte, opened, scratch, times, tuples, using } from './support/databases.ts';

/** The rows, and the terms' stored counts: between them, every byte of a segment. */
const readAll = (folder, options = {}) =>
  using(folder, { readOnly: true, ...options }, async (db) => {
    await db.sql('SELECT * FROM t');
    await db.sql('SELECT word, count(*) FROM t GROUP BY 1');
  });

async function closedDatabase() {
  const folder = scratch();
  const rows = times(40, (n) => ({ n, word: `${'compressible '.repeat(n % 4 ? 1 : 30)}${n % 4}` }));
  await using(folder, {}, (db) => db.table('t').insert(rows));
  return { folder, manifest: join(folder, 'manifest'), segment: filesIn(folder, '.segment')[0] };
}

describe.each(['segment', 'manifest'])('a %s', (kind) => {
  test('with any one byte changed gives an error that names it', async () => {
    const { folder, [kind]: path } = await closedDatabase();
    for (let offset = 0; offset < statSync(path).size; offset++) {
      flipByte(path, offset);
      const code = offset >= 8 && offset < 12 ? 'FORMAT_TOO_NEW' : 'CORRUPT';
      expect(await failure(readAll(folder)), `byte ${offset}`).toContain(`${code}: ${path} `);
      flipByte(path, offset);
    }
    expect(await failure(readAll(folder))).toBe('no error');
  });

  test.each([
    ['missing', (path) => rmSync(path)],
    ['empty', (path) => truncateSync(path, 0)],
    ['cut short', (path) => truncateSync(path, statSync(path).size - 1)],
  ])('that is %s gives an error that names it, to a reader and to a writer', async (_name, harm) => {
    const { folder, [kind]: path } = await closedDatabase();
    harm(path);
    for (const readOnly of [true, false]) {
      expect(await failure(readAll(folder, { readOnly }))).toContain(`CORRUPT: ${path} is damaged`);
    }
  });
});

test('a worker names the damaged segment too, and other tables go on', async () => {
  const { folder, segment } = await closedDatabase();
  flipByte(segment, 12);
  const db = await opened(folder, { tuning: { inlineRows: 0 } });
  expect(await failure(db.sql('SELECT sum(n) FROM t'))).toContain(`CORRUPT: ${segment} is damaged`);
  await db.table('u').insert({ n: 1 });
  expect(await tuples(db, 'SELECT n FROM u')).toEqual([[1]]);
  await db.sql('DROP TABLE t');
});

test('a log with a byte changed before its last record is refused, and left as it is', async () => {
  const folder = scratch();
  const db = await opened(folder);
  await db.sql('CREATE TABLE t (n INTEGER); INSERT INTO t VALUES (1)');
  const firstEnd = statSync(filesIn(folder, '.log')[0]).size;
  await db.sql('INSERT INTO t VALUES (2)');
  const crashed = copyOf(folder);
  const [log] = filesIn(crashed, '.log');
  const sound = readFileSync(log);
  for (let offset = 0; offset < firstEnd; offset++) {
    // Either watermark serves without the other.
    if (offset >= 12 && offset < 28) continue;
    flipByte(log, offset);
    expect(await failure(open(crashed)), `byte ${offset}`).toContain(log);
    flipByte(log, offset);
  }
  expect(readFileSync(log)).toEqual(sound);
});

test('a log of a later format is refused, not taken for a torn one', async () => {
  const folder = scratch();
  await (await opened(folder)).sql('CREATE TABLE t (n INTEGER); INSERT INTO t VALUES (1)');
  const crashed = copyOf(folder);
  const [log] = filesIn(crashed, '.log');
  writeFileSync(log, 'ORDINLOG\x7f\0\0\0records of another shape');
  expect(await failure(open(crashed))).toContain(`FORMAT_TOO_NEW: ${log} `);
});
