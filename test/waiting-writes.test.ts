/** A write that waits for another change of its table. */

import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { opened, tuples } from './support/databases.ts';

const ENDLESS = 'SELECT count(*) FROM range(1000000000000) r(i) WHERE i % 7 = 9';

test.each([
  'UPDATE t SET n = 5',
  'DELETE FROM t',
  'INSERT OR REPLACE INTO t VALUES (1, 5)',
  'MERGE INTO t USING (SELECT 1 AS id) s ON s.id = t.id WHEN MATCHED THEN DELETE',
  'ALTER TABLE t ALTER n TYPE VARCHAR',
])('%s heeds its timeout and its signal, and never happens later', async (write) => {
  const db = await opened(':memory:');
  await db.sql('CREATE TABLE t (id INT PRIMARY KEY, n INT); INSERT INTO t VALUES (1, 0)');
  const [holder, waiter] = [new AbortController(), new AbortController()];
  const codeOf = (text, options) => db.sql(text, [], options).catch((error) => error.code);
  const held = codeOf(`UPDATE t SET n = (${ENDLESS})`, { signal: holder.signal });
  await setTimeout(20);
  const cancelled = codeOf(write, { signal: waiter.signal });
  const patient = db.sql('UPDATE t SET n = n + 1');

  expect(await codeOf(write, { timeout: 100 })).toBe('TIMEOUT');
  waiter.abort();
  expect(await cancelled).toBe('CANCELLED');
  holder.abort();
  await Promise.all([held, patient]);
  expect(await tuples(db, 'FROM t')).toEqual([[1, 1]]);
});
