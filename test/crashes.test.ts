/** Random writes, merges, queries and reopens, on a disk that fails and loses power, against a model. */

import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { OrdinalError, open } from 'ordinaldb';
import { expect, test, vi } from 'vitest';
import { failure, filesIn, opened, scratch, tally, times, tuples, using } from './support/databases.ts';
import { Disk } from './support/faulty-disk.ts';
import { runs } from './support/seed.ts';

vi.mock('node:fs/promises', async (real) => ({
  ...(await real()),
  ...(await import('./support/faulty-disk.ts')).promises,
}));
process.emitWarning = () => {}; // Background work reports each fault that it meets.

const OPTIONS = {
  threads: 1,
  memoryLimit: '32MB',
  tuning: { inlineRows: 1e12, logRows: 4, segmentRows: 12, mergeFactor: 3, tailTerms: 2 },
};
const SCHEMA =
  'CREATE TABLE t (id INTEGER PRIMARY KEY, tag VARCHAR EAGER) WITH (shards = 2); CREATE TABLE notes (n INTEGER)';

// A state is `{ tags, notes }`: the tag of each id, and a count of rows that a transaction changes with them.
const withTags = (state, change) => ({ ...state, tags: state.tags.map(change) });
const id = fc.nat(29);
const write = fc.oneof(
  fc.tuple(id, fc.integer({ min: 1, max: 14 }), fc.nat(9)).map(([first, count, tag]) => ({
    sql: `INSERT OR REPLACE INTO t VALUES ${times(count, (n) => `(${first + n}, 't${tag + n}')`)}`,
    apply: (state) => withTags(state, (old, at) => (at >= first && at < first + count ? `t${tag + at - first}` : old)),
  })),
  fc.tuple(id, fc.nat(12)).map(([first, more]) => ({
    sql: `DELETE FROM t WHERE id BETWEEN ${first} AND ${first + more}`,
    apply: (state) => withTags(state, (old, at) => (at >= first && at <= first + more ? null : old)),
  })),
  id.map((first) => ({
    sql: `BEGIN; UPDATE t SET tag = tag || 'u' WHERE id >= ${first}; INSERT INTO notes VALUES (1); COMMIT`,
    apply: (state) =>
      withTags({ ...state, notes: state.notes + 1 }, (old, at) => (old && at >= first ? `${old}u` : old)),
  })),
);
const removal = fc.constantFrom(
  { sql: 'TRUNCATE t', apply: (state) => withTags(state, () => null), frees: true },
  { sql: 'TRUNCATE notes', apply: (state) => ({ ...state, notes: 0 }), frees: true },
);
const upkeep = fc
  .constantFrom('OPTIMIZE t', 'ALTER TABLE t ALTER tag SET LAZY', 'ALTER TABLE t ALTER tag SET EAGER')
  .map((sql) => ({ sql, apply: (state) => state }));
const step = fc.record({
  action: fc.oneof({ arbitrary: write, weight: 6 }, upkeep, removal, {
    arbitrary: fc.constantFrom('reopen', 'kill', 'lose power', 'lose power'),
    weight: 2,
  }),
  faults: fc.array(fc.tuple(fc.integer({ min: 1, max: 16 }), fc.constantFrom('ENOSPC', 'EIO', 'short', 'die')), {
    maxLength: 1,
  }),
  isFull: fc.nat(3).map((n) => n === 0),
});
const schedule = fc.tuple(fc.array(step, { minLength: 4, maxLength: 14, size: 'max' }), fc.integer());

async function stateOf(db) {
  const rows = await tuples(db, 'SELECT id, tag FROM t');
  const tags = times(44, (at) => rows.find(([key]) => key === at)?.[1] ?? null);
  const held = tags.filter(Boolean);
  expect(rows).toHaveLength(held.length);
  expect(await tuples(db, 'SELECT tag, count(*) FROM t GROUP BY 1 ORDER BY 1')).toEqual(tally(held));
  return { tags, notes: (await tuples(db, 'SELECT count(*) FROM notes'))[0][0] };
}

const tolerate = (error) => expect(error).toBeInstanceOf(OrdinalError) ?? null;

async function follow([steps, seed], skipsSync) {
  const folder = mkdtempSync(join(tmpdir(), 'ordinaldb-'));
  const chances = fc.sample(fc.nat(999), { seed, numRuns: 200, unbiased: true });
  let drawn = 0;
  const disk = new Disk(folder, () => chances[drawn++ % chances.length] / 1000, skipsSync);
  let db = await open(folder, OPTIONS);
  let state = { tags: times(44, () => null), notes: 0 };
  /** What a commit that was not acknowledged would have made. The next that is acknowledged settles them. */
  let doubts = [];

  const restart = async (how) => {
    disk.isDead ||= how !== 'reopen';
    await db?.close().catch(tolerate);
    if (how === 'lose power') disk.losePower();
    disk.isDead = false;
    db = await open(folder, OPTIONS).catch((error) =>
      disk.faults.size > 0 ? void tolerate(error) : Promise.reject(error),
    );
    disk.faults.clear();
    if (!db || disk.isDead) return restart(how);
    const found = await stateOf(db);
    expect([state, ...doubts]).toContainEqual(found);
    [state, doubts] = [found, [state, ...doubts]];
  };

  try {
    await db.sql(SCHEMA);
    for (const { action, faults, isFull } of [...steps, { action: 'lose power', faults: [] }]) {
      disk.faults = new Map(faults.map(([after, fault]) => [disk.callCount + after, fault]));
      if (typeof action === 'string') {
        await restart(action);
        continue;
      }
      const next = action.apply(state);
      // A removal needs the room that was kept for it, which a fault or an earlier removal may have taken.
      const needsRoom =
        isFull && !(action.frees && statSync(join(folder, 'reserve'), { throwIfNoEntry: false })?.size >= 4096);
      disk.isFull = isFull;
      const fault = await db.sql(action.sql).then(
        () => null,
        (error) => error,
      );
      if (fault) {
        expect([fault.code, faults.length > 0 || needsRoom], fault.stack).toEqual(['IO', true]);
        doubts.push(next);
      } else if (JSON.stringify(next) !== JSON.stringify(state)) [state, doubts] = [next, []];
      await db.settle();
      disk.faults.clear();
      disk.isFull = false;
      if (disk.isDead) await restart(disk.random() < 0.5 ? 'kill' : 'lose power');
      else expect(await stateOf(db)).toEqual(state);
    }
  } finally {
    await db?.close().catch(() => {});
    rmSync(folder, { recursive: true });
  }
}

test('every acknowledged commit survives, and every other is whole or absent', async () => {
  await fc.assert(
    fc.asyncProperty(schedule, (steps) => follow(steps)),
    runs(100),
  );
});

test.each([
  ['DROP TABLE a', [null, 2, 1]],
  ['TRUNCATE a', [0, 2, 1]],
  ['DELETE FROM a WHERE n >= 100', [1, 2, 1]],
  ['TRUNCATE c', [9, 2, 0]],
])('%s frees space on a full disk, beside a write that fails', async (sql, counts) => {
  const folder = scratch();
  const disk = new Disk(folder, () => 0.9);
  const countsOf = (db) =>
    Promise.all(
      [...'abc'].map((name) =>
        tuples(db, `FROM ${name}`).then(
          (rows) => rows.length,
          () => null,
        ),
      ),
    );
  const db = await opened(folder, { ...OPTIONS, tuning: { ...OPTIONS.tuning, mergeFactor: 8 } });
  await db.sql(`CREATE TABLE a AS SELECT range AS n FROM range(100, 108); CREATE TABLE b AS SELECT 1 AS n;
    CREATE TABLE c (n INTEGER); INSERT INTO a VALUES (1); INSERT INTO b VALUES (2); INSERT INTO c VALUES (3)`);
  disk.isFull = true;
  const outcomes = await Promise.all([db.sql('INSERT INTO b VALUES (9)'), db.sql(sql)].map(failure));
  expect([outcomes, await countsOf(db)]).toEqual([[expect.stringMatching(/^IO/), 'no error'], counts]);
  await db.close();
  disk.losePower();
  expect(await using(folder, OPTIONS, countsOf)).toEqual(counts);
  expect(filesIn(folder, '.segment')).toHaveLength(counts[0] === 9 ? 2 : 1);
  disk.isFull = false;
  await using(folder, OPTIONS, (reopened) => reopened.sql('INSERT INTO b VALUES (9)'));
  expect(await using(folder, OPTIONS, countsOf)).toEqual(counts.with(1, 3));
});

test.each(['folder', '.log', '.segment', '.deletes', 'manifest.partial'])(
  'it catches a missing sync of the %s',
  async (ending) => {
    const property = fc.asyncProperty(schedule, (steps) => follow(steps, (name) => name.endsWith(ending)));
    expect((await fc.check(property, { numRuns: 300, endOnFailure: true })).failed).toBe(true);
  },
);
