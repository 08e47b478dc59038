/** What happens to a folder behind the back of those who have it open, and what they take of the machine. */

import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { availableResources, defaultResources } from '../src/resources.ts';
import { column, copyOf, failure, filesIn, opened, scratch, times, tuples, using } from './support/databases.ts';

const MB = 2 ** 20;
const build = (folder, sql) => using(folder, {}, (db) => db.sql(sql));
vi.spyOn(process, 'emitWarning').mockImplementation(() => {}); // Closing reports that it could not flush the log.

describe('a writer', () => {
  test.each([
    ['removed', (folder) => rmSync(folder, { recursive: true })],
    ['moved', (folder) => renameSync(folder, `${folder}.moved`)],
  ])('acknowledges nothing once its folder is %s, and leaves what takes its place alone', async (_name, harm) => {
    const [folder, other] = [join(scratch(), 'db'), scratch()];
    const db = await opened(folder);
    await db.sql('CREATE TABLE t (n INTEGER); INSERT INTO t VALUES (1)');
    harm(folder);
    expect(await failure(db.table('t').insert({ n: 2 }))).toMatch(/^IO: .*removed or replaced/);
    await build(other, 'CREATE TABLE u AS SELECT 7 AS n');
    cpSync(other, folder, { recursive: true });
    for (const sql of ['INSERT INTO t FROM range(100000)', 'DROP TABLE t'])
      expect(await failure(db.sql(sql))).toMatch(/^IO/);
    await db.close();
    expect(readdirSync(folder)).toEqual(readdirSync(other));
    expect(await using(folder, {}, (again) => column(again, 'FROM u'))).toEqual([7]);
  });

  test('whose log is removed fails one commit, and then saves what it had acknowledged', async () => {
    const folder = scratch();
    const db = await opened(folder);
    await db.sql('CREATE TABLE t (n INTEGER); INSERT INTO t VALUES (1)');
    rmSync(filesIn(folder, '.log')[0]);
    expect(await failure(db.table('t').insert({ n: 2 }))).toMatch(/^IO/);
    await db.table('t').insert({ n: 3 });
    await db.settle();
    expect(await using(copyOf(folder), {}, (copy) => column(copy, 'FROM t'))).toEqual([1, 3]);
  });

  test('that is killed leaves a log which opens in the memory that it had', async () => {
    const [folder, options] = [scratch(), { memoryLimit: '32MB' }];
    const db = await opened(folder, options);
    await db.sql('CREATE TABLE t (id BIGINT, s VARCHAR) WITH (shards = 64, shard_key = id)');
    for (let n = 0; n < 61; n++) {
      await db.table('t').insert(times(400, (at) => ({ id: 400 * n + at, s: 'a' })));
      if (n === 4) await db.sql('DELETE FROM t WHERE id < 100');
    }
    await db.settle();
    const crashed = copyOf(folder);
    await db.close();
    expect(filesIn(crashed, '.segment')).toEqual([]);
    for (const readOnly of [true, false]) {
      const found = await using(crashed, { ...options, readOnly }, (copy) =>
        tuples(copy, 'SELECT count(*), min(id) FROM t'),
      );
      expect(found).toEqual([[24_300, 100]]);
    }
  });
});

test.each([
  ['a rebuilt database', async () => {}],
  ['a copy that went another way', (folder, other) => cpSync(folder, other, { recursive: true })],
])('a reader never takes %s for its own', async (_name, start) => {
  const [folder, other] = [scratch(), scratch()];
  await build(folder, 'SELECT 1');
  await start(folder, other);
  await build(folder, 'CREATE TABLE t AS SELECT 100 AS n FROM range(3)');
  await build(other, 'CREATE TABLE t AS SELECT 700 AS n FROM range(3)');
  const reader = await opened(folder, { readOnly: true });
  expect(await column(reader, 'SELECT max(n) FROM t')).toEqual([100]);
  for (const name of readdirSync(folder)) rmSync(join(folder, name));
  cpSync(other, folder, { recursive: true });
  expect(await failure(reader.sql('FROM t'))).toMatch(/^CLOSED: Another database has taken the place of/);
});

test('a database keeps its identity and its count of commits through reopening and backups', async () => {
  const [folder, backup] = [scratch(), scratch()];
  const describe = async ({ session: { store } }) => {
    const snapshot = await store.snapshot();
    snapshot.release();
    return [store.identity, snapshot.commitNumber];
  };
  const db = await opened(folder);
  await db.sql(
    'CREATE TABLE t (n INTEGER); INSERT INTO t VALUES (1); CREATE VIEW v AS FROM t; INSERT INTO t VALUES (2)',
  );
  const own = await describe(db);
  await db.backup(backup);
  const others = [await using(folder, { readOnly: true }, describe), await using(backup, {}, describe)];
  await db.close();
  expect([own[1], ...others, await using(folder, {}, describe)]).toEqual([4, own, own, own]);
  expect((await using(scratch(), {}, describe))[0]).not.toBe(own[0]);
});

test('more segments than the limit of open files can be read, written and backed up', async () => {
  const folder = join(scratch(), 'db');
  const create = (n) => `CREATE TABLE t${n} WITH (shards = 64) AS SELECT range AS n FROM range(2000);`;
  await build(folder, times(4, create).join(''));
  const program = `
    import { open } from 'ordinaldb';
    for (const readOnly of [true, false]) {
      const db = await open(process.argv[1], { readOnly, threads: 1 });
      await db.backup(process.argv[1] + readOnly);
      console.log(String((await db.sql('SELECT sum(n) FROM (FROM t0 UNION ALL FROM t1 UNION ALL FROM t2 UNION ALL FROM t3)')).tuples()));
      await db.close();
    }`;
  const command = [
    'ulimit -n 128; exec "$@"',
    'sh',
    process.execPath,
    '--input-type=module',
    '--eval',
    program,
    folder,
  ];
  const { stdout, stderr } = spawnSync('sh', ['-c', ...command], { encoding: 'utf8' });
  expect([filesIn(folder, '.segment').length, stderr, stdout]).toEqual([256, '', '7996000\n7996000\n']);
});

describe('the defaults', () => {
  test.each([
    ['version 2', '0::/', { 'memory.max': 512 * MB, 'cpu.max': '50000 100000' }],
    [
      'version 2, limited from above',
      '0::/pod/app',
      {
        'pod/app/memory.max': 'max',
        'pod/app/cpu.max': 'max 100000',
        'pod/memory.max': 512 * MB,
        'pod/cpu.max': '100000 100000',
      },
    ],
    [
      'version 1',
      '5:memory:/docker/1\n3:cpu,cpuacct:/docker/1\n2:cpuset:/docker/1',
      {
        'memory/memory.limit_in_bytes': 512 * MB,
        'cpu,cpuacct/cpu.cfs_quota_us': 100_000,
        'cpu,cpuacct/cpu.cfs_period_us': 100_000,
      },
    ],
  ])('see the control groups of %s', (_name, groups, limits) => {
    const root = scratch();
    const files = Object.entries(limits).map(([name, value]) => [`sys/fs/cgroup/${name}`, value]);
    for (const [name, value] of [['proc/self/cgroup', groups], ...files]) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), `${value}\n`);
    }
    expect(availableResources(root)).toEqual({ memoryBytes: 512 * MB, threads: 1 });
  });

  test.each([
    [256, 64, 32, 1],
    [512, 64, 128, 2],
    [2048, 4, 1024, 4],
    [65_536, 128, 4096, 64],
  ])('leave room for Node in %d MB with %d cores', (megabytes, cores, limit, threads) => {
    expect(defaultResources({ memoryBytes: megabytes * MB, threads: cores })).toEqual({
      memoryBytes: limit * MB,
      threads,
    });
  });
});
