/** The console's logic that needs no browser. scripts/check-console.mjs checks the rest. */

import fc from 'fast-check';
import { open } from 'ordinaldb';
import { afterAll, expect, test } from 'vitest';
import { defaultSpec } from '../console/chart/spec.ts';
import { numberEdges, timeBins } from '../console/explorer/bins.ts';
import { sourceOf } from '../console/explorer/conditions.ts';
import { fromParameters, toParameters } from '../console/explorer/view.ts';
import { fromMillis, toMillis } from '../console/result.ts';

const db = await open(':memory:', { threads: 1 });
afterAll(() => db.close());
await db.sql(`
  CREATE TABLE "t""" (id INTEGER, "a note" VARCHAR, host VARCHAR, tags VARCHAR[]);
  INSERT INTO "t""" VALUES (1, 'Disk full at 12:30', 'web-1', ['red']), (2, '100% it''s', 'web-12', []), (-3, NULL, 'db', NULL)`);
const table = { name: 't"', columns: (await db.sql('FROM "t"""')).columns };
const idsOf = async (search, filters = []) =>
  (await db.sql(`SELECT id ${sourceOf(table, { search, filters })} ORDER BY id`)).tuples().flat();
const awkward = fc.string({
  unit: fc.constantFrom(...` "':<>=-%_\\;$?1aé()*!`, 'host', ' OR ', ' AND ', 'NOT ', 'NULL', '/*', '\n'),
});

test.each([
  ['disk WEB', [1]],
  ['"full disk"', []],
  ['12:30', [1]],
  ['%', [2]],
  ["it's", [2]],
  ['-disk', [-3, 2]],
  ['-3', [-3]],
  ['HOST:web-1', [1, 2]],
  ['host=web-1', [1]],
  ['id>=1 -"a note":"full at"', [2]],
  ['red', [1]],
  ['tags=red', [1]],
  ['host!=web-1', [-3, 2]],
  ['host <> db', [1, 2]],
  ['id > 1', [2]],
  ['id:>=1 host: web-12', [2]],
  ['id = -3', [-3]],
  ['disk AND web', [1]],
  ['disk OR db', [-3, 1]],
  ['db OR web AND id>1', [-3, 2]],
  ['(db OR web) id>1', [2]],
  ['NOT (disk OR (db))', [2]],
  ['host=(db OR web-1) -red', [-3]],
  ['disk OR', []],
  ['host:w*2', [2]],
  ['host:"w*2"', []],
  ['"a note":*', [1, 2]],
  ['"a note"=NULL', [-3]],
  ['"a note"="NULL"', []],
  ['id!=NULL', [-3, 1, 2]],
])('the text query %s', async (search, ids) => {
  expect(await idsOf(search)).toEqual(ids);
});

test.each(['TIMESTAMP', 'TIMESTAMPTZ', 'DATE'])('a date in a text query is a whole day of a %s', async (type) => {
  await db.sql(`CREATE OR REPLACE TABLE hours AS
    SELECT (TIMESTAMP '2024-02-28' + range * INTERVAL 1 HOUR)::${type} AS seen FROM range(72)`);
  const hours = { name: 'hours', columns: [{ name: 'seen', type }] };
  for (const [operator, count] of Object.entries({
    ':': 24,
    '=': 24,
    '!=': 48,
    '<': 24,
    '<=': 48,
    '>': 24,
    '>=': 48,
  })) {
    const source = sourceOf(hours, { search: `seen${operator}2024-02-29`, filters: [] });
    expect((await db.sql(`SELECT count(*) ${source}`)).tuples(), operator).toEqual([[count]]);
  }
});

test('any text query and any term stay text in SQL', async () => {
  await fc.assert(
    fc.asyncProperty(awkward, awkward, async (search, value) => {
      expect([-3, 1, 2]).toEqual(expect.arrayContaining(await idsOf(search)));
      expect(await idsOf('', [{ kind: 'not', column: 'host', value }])).toEqual([-3, 1, 2]);
    }),
  );
});

test('a view survives its URL, and a damaged filter is refused', () => {
  const name = awkward.filter(Boolean);
  const filter = fc.oneof(
    fc.record({ kind: fc.constantFrom('is', 'not'), column: name, value: fc.option(awkward) }),
    fc.record({ kind: fc.constant('range'), column: name, from: name, to: name }),
  );
  const views = fc.record({
    table: name,
    search: awkward,
    time: awkward,
    isLive: fc.boolean(),
    filters: fc.array(filter),
  });
  fc.assert(
    fc.property(views, (view) => {
      expect(fromParameters(new URLSearchParams(String(toParameters(view))))).toEqual(view);
    }),
  );
  expect(() => fromParameters(new URLSearchParams('is=["a"'))).toThrow(/cannot be read/);
});

test('the bins of numbers are few, and hold both ends', () => {
  const holds = (parse, isInteger) => (a, b) => {
    const [min, max] = a < b ? [a, b] : [b, a];
    const edges = numberEdges(String(min), String(max), isInteger).map(parse);
    fc.pre(isInteger || edges.length > 0);
    return edges.length <= 27 && edges[0] <= min && min < edges[1] && edges.at(-2) <= max && max < edges.at(-1);
  };
  const [whole, double] = [fc.bigInt(-(10n ** 38n), 10n ** 38n), fc.double({ noNaN: true, noDefaultInfinity: true })];
  fc.assert(fc.property(whole, whole, holds(BigInt, true)));
  fc.assert(fc.property(double, double, holds(Number, false)));
});

test("the bins of times are time_bucket's", async () => {
  const starts = fc.integer({ min: Date.parse('0900-01-01'), max: Date.parse('3000-01-01') });
  await fc.assert(
    fc.asyncProperty(starts, fc.integer({ min: 0, max: 47 }), async (min, power) => {
      const { count, unit, edges } = timeBins(min, min + 2 ** power, false);
      const buckets = [min, min + 2 ** power].map(
        (time) => `time_bucket(INTERVAL ${count} ${unit}, TIMESTAMP '${fromMillis(time)}')::VARCHAR`,
      );
      const [ends] = (await db.sql(`SELECT ${buckets}`)).tuples();
      expect(ends.map(toMillis)).toEqual([edges[0], edges.at(-2)]);
    }),
  );
});

test.each([
  ["DATE '2024-01-01' + range::INT, range % 2", { kind: 'line', x: 0, y: 1 }],
  ["'o' || range % 3, DATE '2024-01-01' + (range // 3)::INT, range / 7", { kind: 'line', x: 1, y: 2, series: 0 }],
  ["2020 + range // 4, 'o' || range % 4, range, range / 7", { kind: 'line', x: 0, y: 2, series: 1 }],
  ["range, 'o' || range", { kind: 'bar', x: 1, y: 0 }],
  ["'a' || range % 2, 'b' || range // 2, range", { kind: 'bar', x: 1, y: 2, series: 0 }],
  ['range / 7, range / 3', { kind: 'scatter', x: 0, y: 1 }],
  ['range', { kind: 'bar', y: 0 }],
  ["'no number'", undefined],
])('the chart of %s', async (items, spec) => {
  const result = await db.sql(`SELECT ${items} FROM range(12)`);
  expect(defaultSpec({ columns: result.columns, rows: result.tuples() })).toEqual(spec);
});
