import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { database, failure, file, imported, lines } from './support.ts';

test.each([
  ['{"a":1}\r\n\n{"b":"x"}', ['a BIGINT, b VARCHAR', [1, null], [null, 'x']]],
  ['\ufeff{"a":1.0}\n{"A":2}\n', ['a DOUBLE', [1], [2]]],
  ['{"a":9223372036854775807,"__proto__":1}\n', ['a BIGINT, __proto__ BIGINT', [9223372036854775807n, 1]]],
  ['{"a":"12","b":"2024-02-29"}\n', ['a VARCHAR, b DATE', ['12', '2024-02-29']]],
  ['{"a":"2024-01-01T10:00:00.5Z"}\n', ['a TIMESTAMPTZ', [new Date('2024-01-01T10:00:00.5Z')]]],
  ['{"a":1}\n{"a":"x"}\n{"a":true}\n', ['a VARCHAR', ['1'], ['x'], ['true']]],
  ['{"a":null}\n{"a":{"b":{"c":1}}}\n', ['a.b.c BIGINT', [null], [1]]],
  ['{"a":1}\n{"a":[2,null]}\n{"a":[]}\n{}\n', ['a BIGINT[]', [[1]], [[2, null]], [[]], [null]]],
  ['{"a":[{"n":12345678901234567890}]}\n{"a":[1]}\n', ['a VARCHAR', ['[{"n":12345678901234567890}]'], ['[1]']]],
])('reads %j', async (text, table) => {
  expect(await imported('a.ndjson', text)).toEqual(table);
});

test('is known by its contents, in gzip too', async () => {
  expect(await imported('events', gzipSync('{"a":1}\n'))).toEqual(['a BIGINT', [1]]);
});

test.each([
  ['{"a":1}\n\n{"a":}\n', /^BAD_FILE: .*a\.ndjson, line 3: not valid JSON/],
  ['{"a":1}\n7\n', /line 2: a row must be an object, not a number/],
  [`${'{"a":1}\n'.repeat(300)}{"a":1,"A":2}\n`, /line 301, column "a": the row gives it twice/],
  [`${'{"a":'.repeat(50_000)}1.0${'}'.repeat(50_000)}\n`, /^LIMIT_EXCEEDED: .*line 1.*nested/],
  [`${'{"a":'.repeat(65)}1${'}'.repeat(65)}\n`, /^LIMIT_EXCEEDED: .*line 1.*nested/],
  [lines(5000, (row) => `{"k${row}":1}`), /^LIMIT_EXCEEDED: .*line 4097.*4096 columns/],
])('refuses case %#', async (text, message) => {
  expect(await failure(imported('a.ndjson', text))).toMatch(message);
});

test('a key that first appears late becomes a column', async () => {
  const db = await database();
  const text = `${lines(100_000, (row) => `{"id":${row},"tag":"some text"}`)}{"tag":["a","b"],"late":true}\n`;
  const { columns } = await db.import('t', file('a.jsonl', text));
  expect(columns.map(({ type }) => type)).toEqual(['BIGINT', 'VARCHAR[]', 'BOOLEAN']);
  expect((await db.sql('SELECT count(*), count(id), count(late) FROM t')).tuples()).toEqual([[100_001, 100_000, 1]]);
});
