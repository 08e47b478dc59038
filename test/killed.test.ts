/** A real process is killed at random moments of inserting, importing, deleting and merging. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratch, tuples, using } from './support/databases.ts';
import { runs } from './support/seed.ts';

/** Commit `n` adds a batch of rows with that number, and deletes the batch from 20 commits before. */
const WRITER = `
  import { writeSync } from 'node:fs';
  import { Readable } from 'node:stream';
  import { open } from 'ordinaldb';
  const db = await open(process.argv[1], { threads: 1, tuning: { logRows: 20, segmentRows: 400, mergeFactor: 3, inlineRows: 2000 } });
  for (let n = (await db.sql('SELECT coalesce(max(n), 0) + 1 FROM t')).tuples()[0][0]; ; n++) {
    const rows = Array.from({ length: n % 4 ? 5 : 150 }, (_, row) => ({ n, tag: 'tag' + ((n * row) % 97) }));
    await db.transaction(async (tx) => {
      if (n % 8) await tx.table('t').insert(rows);
      else await tx.import('t', Readable.from([Buffer.from(rows.map((row) => JSON.stringify(row)).join('\\n'))]), { format: 'ndjson' });
      await tx.sql('DELETE FROM t WHERE n = $1', [n - 20]);
    });
    writeSync(1, n + ' ');
    if (n % 13 === 0) await db.sql('OPTIMIZE t');
  }`;

test('nothing acknowledged is lost, and no rubbish piles up', async () => {
  const folder = scratch();
  await using(folder, {}, (db) => db.sql('CREATE TABLE t (n INTEGER, tag VARCHAR EAGER)'));
  for (const delay of fc.sample(fc.nat(400), { ...runs(10), unbiased: true })) {
    const child = spawn(process.execPath, ['--input-type=module', '--eval', WRITER, folder], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    let printed = '';
    child.stdout.on('data', (text) => (printed += text));
    await once(child.stdout, 'data');
    await setTimeout(delay);
    child.kill('SIGKILL');
    expect((await once(child, 'close'))[1]).toBe('SIGKILL');

    // Half of the time, the next writer is the first to see what was left.
    const { segments } = await using(folder, { readOnly: delay % 2 === 0 }, async (db) => {
      const batches = await tuples(db, 'SELECT n, count(*) FROM t GROUP BY n ORDER BY n DESC');
      const [[last]] = batches;
      expect([0, 1]).toContain(last - Number(printed.trim().split(' ').at(-1)));
      expect(batches).toEqual(
        Array.from({ length: Math.min(20, last) }, (_, age) => [last - age, (last - age) % 4 ? 5 : 150]),
      );
      return db.table('t').inspect();
    });
    if (delay % 2 === 0) continue;
    const names = readdirSync(folder);
    expect(names.filter((name) => name.endsWith('.partial'))).toEqual([]);
    // A log that was begun and got no whole record stays, for the next commit to write over.
    expect(names.filter((name) => name.endsWith('.log')).length).toBeLessThanOrEqual(1);
    // A segment has at most its file, its deletes and a map. Then there are the manifest, the lock, a log and a base.
    expect(names.length).toBeLessThanOrEqual(3 * segments.length + 4);
  }
});
