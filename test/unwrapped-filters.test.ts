/** A filter on a monotonic function becomes a range of its column, and passes the same rows. */

import { open } from 'ordinaldb';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { tuples } from './support/databases.ts';

const db = await open(':memory:', { aggregateCache: false });
beforeAll(() =>
  db.sql(`CREATE TABLE t AS SELECT nullif(range - 50000, 7) AS n, DATE '1990-01-01' + (range // 9)::INTEGER AS day,
      TIMESTAMP '2024-01-01' + to_seconds(range * 293) AS ts, TIMESTAMPTZ '2024-01-01 00:00:00Z' + to_seconds(range * 293) AS instant
    FROM range(110000)`),
);
afterAll(() => db.close());

describe.each(['UTC', 'America/Havana'])('in %s', (zone) => {
  test.each([
    ['ts::DATE', "'2024-03-10'"],
    ['instant::DATE', "'2024-06-10'"],
    ['instant::DATE', "'2024-11-03'"],
    ['instant::TIMESTAMP', "'2024-11-03 00:30'"],
    ["date_trunc('month', instant)", "'2024-04-01'"],
    ["date_trunc('hour', ts)", "'2024-04-01 03:30'"],
    ['year(day)', '2001'],
    ['year(instant)', '2024'],
    ["date_diff('day', ts, TIMESTAMP '2024-06-01')", '30'],
    ['7 - n // 100 * 2', '-1'],
    ['n * 0', '0'],
    ['n / 0', "'infinity'"],
    ['n % 10', '3'],
  ])('%s against %s', async (value, bound) => {
    await db.sql(`SET TimeZone = '${zone}'`);
    for (const operator of ['=', '<', '<=', '>']) {
      const passes = `${value} ${operator} ${bound}`;
      expect(await tuples(db, `SELECT count(*), sum(n) FROM t WHERE ${passes}`), operator).toEqual(
        await tuples(db, `SELECT count(*) FILTER (${passes}), sum(n) FILTER (${passes}) FROM t`),
      );
    }
  });
});
