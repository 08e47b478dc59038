import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { open } from 'ordinaldb';
import { describe, expect, test, vi } from 'vitest';
import {
  column,
  copyOf,
  failure,
  filesIn,
  flipByte,
  opened,
  scratch,
  times,
  tuples,
  using,
} from './support/databases.ts';

const numbers = (count) => times(count, (n) => n);
const rows = (first, count) => times(count, (index) => ({ n: first + index }));
const stored = (db) => column(db, 'SELECT n FROM t');
const segments = async (db) => (await db.table('t').inspect()).segments;

async function created(folder, tuning = {}, options = '') {
  const db = await opened(folder, { tuning });
  await db.sql(`CREATE TABLE t (n INTEGER) ${options}`);
  return db;
}

describe('a commit', () => {
  test('shows none of its segments before its end, and leaves none behind if it fails', async () => {
    const folder = scratch();
    const db = await created(folder, { segmentRows: 1000 }, 'WITH (shards = 2)');
    const before = readdirSync(folder);
    async function* source() {
      yield rows(0, 20_000);
      expect(filesIn(folder, '.segment').length).toBeGreaterThan(2);
      expect(await stored(db)).toEqual([]);
      expect(await using(folder, { readOnly: true }, stored)).toEqual([]);
      yield { n: 'many' };
    }
    expect(await failure(db.table('t').insert(source()))).toMatch(/^BAD_VALUE: Row 20001, column "n"/);
    await db.settle();
    expect([await stored(db), readdirSync(folder)]).toEqual([[], before]);
  });

  test('that a crash cut short is gone, files and all, after the next open', async () => {
    const folder = scratch();
    const db = await created(folder, { segmentRows: 1000 });
    let crashed = '';
    async function* source() {
      yield rows(0, 20_000);
      crashed = copyOf(folder);
    }
    await db.table('t').insert(source());
    writeFileSync(join(crashed, 'manifest.partial'), 'half a manifest');
    expect(filesIn(crashed, '.segment')).not.toEqual([]);
    expect(await using(crashed, {}, stored)).toEqual([]);
    expect(readdirSync(crashed).sort()).toEqual(['lock', 'manifest', 'reserve']);
  });

  test('is refused, with the cause, by a transaction that has ended', async () => {
    const db = await created(scratch());
    const ended = await db.transaction((tx) => tx);
    for (const write of [() => ended.sql('INSERT INTO t VALUES (1)'), () => ended.table('t').insert({ n: 1 })])
      expect(await failure(write())).toMatch(/^CLOSED: The transaction has ended/);
  });

  test('fails if its table is dropped meanwhile, even for another of that name', async () => {
    const db = await created(scratch());
    async function* source() {
      yield { n: 1 };
      await db.sql('DROP TABLE t; CREATE TABLE t (n INTEGER)');
    }
    expect(await failure(db.table('t').insert(source()))).toMatch(/^CONFLICT: .*replaced/);
    expect(await stored(db)).toEqual([]);
  });

  test('keeps the order of rows, whether it goes to the log or to files', async () => {
    const folder = scratch();
    const db = await created(folder, { logRows: 4, segmentRows: 16, mergeFactor: 2 });
    let count = 0;
    for (const size of [1, 2, 9, 3, 3, 40, 1, 4, 5, 1]) count += await db.table('t').insert(rows(count, size));
    expect(await stored(db)).toEqual(numbers(count));
    await db.close();
    expect(await using(folder, {}, stored)).toEqual(numbers(count));
  });
});

describe('the log', () => {
  /** A database with three commits in its log, where each one's record ends, and the log's header before each. */
  async function logged() {
    const folder = scratch();
    const db = await created(folder);
    const [ends, headers] = [[], [null]];
    for (const first of [0, 2, 4]) {
      await db.table('t').insert(rows(first, 2));
      const log = readFileSync(filesIn(folder, '.log')[0]);
      ends.push(log.length);
      headers.push(log.subarray(0, 28));
    }
    return { folder, db, ends, headers };
  }

  /** What a crash leaves while a record is being written: the header has yet to hear of it. */
  function tear(log, header, size) {
    writeFileSync(log, Buffer.concat([header, readFileSync(log).subarray(header.length, size)]));
  }

  test('alone holds small commits, which a reopen replays and a close moves to a segment', async () => {
    const { folder, db } = await logged();
    expect([filesIn(folder, '.segment'), (await segments(db)).every(({ inLog }) => inLog)]).toEqual([[], true]);
    expect(await using(copyOf(folder), {}, stored)).toEqual(numbers(6));
    await db.close();
    expect([filesIn(folder, '.log').length, filesIn(folder, '.segment').length]).toEqual([0, 1]);
    expect(await using(folder, {}, stored)).toEqual(numbers(6));
  });

  test('torn at any byte of its last record, gives the commits before', async () => {
    const { folder, ends, headers } = await logged();
    const crashed = copyOf(folder);
    for (const size of [ends[2] - 1, ...[100, 28, 16, 12, 1, 0].map((bytes) => ends[1] + bytes)]) {
      tear(filesIn(crashed, '.log')[0], headers[2], size);
      expect(await using(crashed, { readOnly: true }, stored), `${size} bytes`).toEqual(numbers(4));
    }
  });

  test.each([
    ['its last record', (log, ends) => truncateSync(log, ends[1]), 4],
    ['part of that', (log, ends) => truncateSync(log, ends[2] - 1), 4],
    ['its end to zeros', (log, ends) => writeFileSync(log, readFileSync(log).fill(0, ends[0] + 9)), 2],
    ['a record in the middle', (log, ends) => flipByte(log, ends[0] + 30), 2],
    ['all but its header', (log) => truncateSync(log, 28), 0],
    ['its header', (log) => writeFileSync(log, readFileSync(log).fill(0, 0, 28)), 6],
    ['every byte', (log) => truncateSync(log, 0), 0],
    ['its file', (log) => rmSync(log), 0],
  ])('that has lost %s is refused until it is salvaged', async (_name, harm, count) => {
    const { folder, ends } = await logged();
    const crashed = copyOf(folder);
    const [log] = filesIn(crashed, '.log');
    harm(log, ends);
    for (const readOnly of [true, false])
      expect(await failure(open(crashed, { readOnly }))).toMatch(new RegExp(`^CORRUPT: ${log} .*salvage`));
    expect(await using(crashed, { readOnly: true, salvage: true }, stored)).toEqual(numbers(count));
    const copies = filesIn(crashed, '.log').map((name) => `${name}.damaged`);
    await using(crashed, { salvage: true }, (db) => db.table('t').insert(rows(count, 1)));
    expect([await using(crashed, {}, stored), filesIn(crashed, '.damaged')]).toEqual([numbers(count + 1), copies]);
  });

  test('that is salvaged by the command is reported, with what is left', async () => {
    const { folder, ends } = await logged();
    const crashed = copyOf(folder);
    flipByte(filesIn(crashed, '.log')[0], ends[0] + 30);
    const salvage = (...flags) =>
      spawnSync(process.execPath, ['dist/cli.js', 'salvage', crashed, ...flags], { encoding: 'utf8' });
    expect(salvage('--read-only').stderr).toMatch(/Leave out --read-only/);
    expect(salvage().stdout).toMatch(/are lost.*\nTable "t" has 2 rows/);
    expect(salvage().stdout).toMatch(/is whole/);
  });

  test.each([
    ['a torn last record', (log, ends, headers) => tear(log, headers[2], ends[2] - 5), 4],
    ['a torn watermark', (log) => flipByte(log, 13), 6],
    ['zeros after its end', (log) => appendFileSync(log, Buffer.alloc(4096)), 6],
  ])('takes further commits after %s', async (_name, harm, count) => {
    const { folder, ends, headers } = await logged();
    const crashed = copyOf(folder);
    harm(filesIn(crashed, '.log')[0], ends, headers);
    const db = await opened(crashed);
    await db.table('t').insert(rows(count, 1));
    await db.settle();
    expect(await using(copyOf(crashed), {}, stored)).toEqual(numbers(count + 1));
  });

  test('does not bring back the rows of a dropped table', async () => {
    const { folder, db } = await logged();
    await db.sql('DROP TABLE t; CREATE TABLE t (n INTEGER); INSERT INTO t VALUES (7)');
    expect(await using(copyOf(folder), {}, stored)).toEqual([7]);
  });

  test('that a crash left with only such rows does not hide later commits from a follower', async () => {
    const { folder, db } = await logged();
    await db.sql('DROP TABLE t; CREATE TABLE t (n INTEGER)');
    const crashed = copyOf(folder);
    const follower = await opened(crashed, { readOnly: true });
    await (await opened(crashed)).table('t').insert({ n: 7 });
    expect(await stored(follower)).toEqual([7]);
  });

  test('gives commits that arrive together one record', async () => {
    const db = await created(scratch(), { mergeFactor: Number.POSITIVE_INFINITY });
    await Promise.all(times(50, (n) => db.table('t').insert({ n })));
    expect(await stored(db)).toEqual(numbers(50));
    expect((await segments(db)).length).toBeLessThan(5);
  });
});

describe('merges', () => {
  test('keep the number of segments logarithmic, and remove the files that they replace', async () => {
    const folder = scratch();
    const db = await created(folder, { logRows: 0, mergeFactor: 3 });
    for (let n = 0; n < 50; n++) await db.table('t').insert({ n });
    await db.settle();
    expect((await segments(db)).length).toBeLessThan(10);
    expect(filesIn(folder, '.segment').length).toBe((await segments(db)).length);
    expect(await stored(db)).toEqual(numbers(50));
  });

  test.each([
    ['the writer', false],
    ['a follower', true],
  ])('and DROP TABLE leave a stream of %s its snapshot', async (_name, readOnly) => {
    const folder = scratch();
    await using(folder, { tuning: { segmentRows: 1000, mergeFactor: Number.POSITIVE_INFINITY } }, (db) =>
      db.table('t').insert(rows(0, 40_000)),
    );
    const db = await opened(folder);
    const reader = readOnly ? await opened(folder, { readOnly }) : db;
    const seen = [];
    for await (const batch of reader.stream('SELECT n FROM t')) {
      if (seen.length === 0) {
        await db.table('t').insert({ n: -1 });
        await db.settle();
        expect((await segments(db)).length).toBeLessThan(10);
        await db.sql('DROP TABLE t');
        await db.settle();
      }
      seen.push(...Array.from(batch.getChildAt(0), Number));
    }
    expect(seen).toEqual(numbers(40_000));
    await db.settle();
    expect(filesIn(folder, '.segment')).toEqual([]);
  });
});

describe('a database opened read-only', () => {
  test('sees each commit at once, through flushes and merges', async () => {
    const folder = scratch();
    const db = await created(folder, { logRows: 2, mergeFactor: 2 });
    const follower = await opened(folder, { readOnly: true });
    for (let count = 0, turn = 0; turn < 30; turn++) {
      count += await db.table('t').insert(rows(count, turn % 4 ? 1 : 3));
      expect(await stored(follower)).toEqual(numbers(count));
    }
    await db.sql('DROP TABLE t; CREATE TABLE u (n INTEGER)');
    expect(await follower.tables()).toEqual(['u']);
  });

  test('refuses writes, and changes no file', async () => {
    const folder = scratch();
    await using(folder, {}, (db) => db.table('t').insert([{ word: 'a' }, { word: 'b' }]));
    const before = readdirSync(folder);
    await using(folder, { readOnly: true }, async (db) => {
      await db.sql('SELECT word, count(*) FROM t GROUP BY 1');
      for (const sql of ["INSERT INTO t VALUES ('c')", 'DROP TABLE t', 'CREATE TABLE u (n INTEGER)']) {
        expect(await failure(db.sql(sql))).toMatch(/^READ_ONLY/);
      }
    });
    expect(readdirSync(folder)).toEqual(before);
    expect(await failure(open(join(folder, 'absent'), { readOnly: true }))).toMatch(/^NOT_FOUND: .*absent/);
  });
});

describe('the lock', () => {
  test('is shared by the connections of one process, even after its modules are loaded again', async () => {
    const folder = scratch();
    const first = await created(folder);
    vi.resetModules();
    const second = await (await import('ordinaldb')).open(join(folder, '..', basename(folder)));
    await first.table('t').insert({ n: 0 });
    await first.close();
    expect(await failure(first.sql('SELECT 1'))).toMatch(/^CLOSED/);
    await second.table('t').insert({ n: 1 });
    const closing = second.close();
    expect(await using(folder, {}, stored)).toEqual([0, 1]);
    await closing;
  });

  test('is freed when its process is killed, which loses no commit that it acknowledged', async () => {
    const folder = scratch();
    const program = `
      import { writeSync } from 'node:fs';
      import { open } from 'ordinaldb';
      const db = await open(process.argv[1], { threads: 1, tuning: { logRows: 3, segmentRows: 50, mergeFactor: 2 } });
      for (let n = 0, turn = 0; ; turn++) {
        await db.table('t').insert(Array.from({ length: turn % 5 ? 3 : 6 }, () => ({ n: n++ })));
        writeSync(1, n + ' ');
      }`;
    const child = spawn(process.execPath, ['--input-type=module', '--eval', program, folder]);
    let printed = '';
    child.stdout.on('data', (text) => {
      printed += text;
    });
    const acknowledged = () => Number(printed.trim().split(' ').at(-1));
    try {
      await expect.poll(acknowledged, { timeout: 60_000 }).toBeGreaterThan(100);
      expect(await failure(open(folder))).toMatch(/^LOCKED/);
    } finally {
      child.kill('SIGKILL');
    }
    await once(child, 'close');
    const found = await using(folder, {}, stored);
    expect(found).toEqual(numbers(found.length));
    expect([0, 3, 6]).toContain(found.length - acknowledged());
  });
});

test('a folder of other files is not made a database', async () => {
  const folder = scratch();
  writeFileSync(join(folder, 'notes.txt'), 'mine');
  expect(await failure(open(folder))).toMatch(/^BAD_ARGUMENT: .*notes\.txt/);
  expect(readdirSync(folder)).toEqual(['notes.txt']);
});

describe('shards', () => {
  test('share the rows evenly', async () => {
    const db = await created(':memory:', {}, 'WITH (shards = 4)');
    await db.table('t').insert(rows(0, 4000));
    const shares = (await segments(db)).map(({ shard, rowCount }) => [shard, Math.round(rowCount / 1000)]);
    expect(shares).toEqual(times(4, (shard) => [shard, 1]));
    expect(await column(db, 'SELECT n FROM t ORDER BY n')).toEqual(numbers(4000));
  });

  test.each([
    ['BIGINT', '7'],
    ['VARCHAR', "'seven'"],
    ['DOUBLE', '7.5'],
    ['DECIMAL(38,2)', '7'],
  ])('keep a %s key together, however its rows arrive', async (type, key) => {
    const db = await opened(':memory:');
    await db.sql(`CREATE TABLE t (n INTEGER, key ${type}) WITH (shards = 16, shard_key = key)`);
    await db.sql(`INSERT INTO t VALUES (1, ${key}), (2, ${key}); INSERT INTO t SELECT n + 2, key FROM t`);
    await db.table('t').insert({ n: 5, key: key.replaceAll("'", '') });
    expect(await tuples(db, 'SELECT count(*), count(DISTINCT key) FROM t')).toEqual([[5, 1]]);
    expect(new Set((await segments(db)).map(({ shard }) => shard)).size).toBe(1);
  });
});
