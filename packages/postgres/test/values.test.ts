/** Values on the wire. scripts/check-postgres.mjs holds the same formats to a real PostgreSQL. */

import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { frameColumnOf, frameColumnValues, VARCHAR } from '@ordinaldb/columns';
import fc from 'fast-check';
import copy from 'pg-copy-streams';
import { expect, test } from 'vitest';
import { tuples } from '../../../test/support/databases.ts';
import { runs } from '../../../test/support/seed.ts';
import { newHeap } from '../../runtime/test/support.ts';
import { framesOf } from '../src/copy/copy-in.ts';
import { copyOptionsOf } from '../src/copy/options.ts';
import { cellWriterOf } from '../src/values/cells.ts';
import { textFormatOf, textParserOf } from '../src/values/text.ts';
import { ByteSink } from '../src/wire/byte-sink.ts';
import { SAMPLES } from './clients/samples.mjs';
import { clientOf, served } from './support/server.ts';

const AS_TEXT = { getTypeParser: () => String };
const copyOut = async (client, sql) => Buffer.concat(await client.query(copy.to(sql)).toArray());
const copyIn = (client, sql, ...chunks) => pipeline(Readable.from(chunks), client.query(copy.from(sql)));

test('each type comes back as PostgreSQL writes it, and goes through every format of COPY unchanged', async () => {
  const client = await clientOf(await served());
  for (const [type, ...texts] of SAMPLES) {
    await client.query(`CREATE OR REPLACE TABLE t (v ${type})`);
    for (const text of [...texts, null]) await client.query('INSERT INTO t VALUES ($1)', [text]);
    for (const format of ['text', 'csv', 'binary']) {
      const bytes = await copyOut(client, `COPY t TO STDOUT (FORMAT ${format})`);
      await client.query('TRUNCATE t');
      await copyIn(client, `COPY t FROM STDIN (FORMAT ${format})`, bytes);
      const { rows } = await client.query({ text: 'FROM t', types: AS_TEXT });
      expect(
        rows.map(({ v }) => v),
        `${type} in ${format}`,
      ).toEqual([...texts, null]);
    }
  }
});

test("a BYTEA is written as PostgreSQL's clients write it", async () => {
  const client = await clientOf(await served());
  await client.query("CREATE TABLE t (raw BYTEA); INSERT INTO t VALUES ('\\x0102'), ('a\\001\\\\'::bytea)");
  const { rows } = await client.query("SELECT raw, raw = '\\x0102' AS found FROM t");
  expect(rows).toEqual([
    { raw: Buffer.of(1, 2), found: true },
    { raw: Buffer.from('a\x01\\'), found: false },
  ]);
});

test('a NUMERIC parameter keeps its own digits', async () => {
  const client = await clientOf(await served());
  await client.query('CREATE TABLE t AS SELECT 1.01::DECIMAL(4,2) AS price');
  const count = async (sql, value) => (await client.query(sql, [value])).rowCount;
  expect([
    await count('FROM t WHERE price = $1', '1.005'),
    await count('FROM t WHERE price < $1', 1e9),
    await count('FROM t WHERE price = ANY($1)', ['1.005', '101e-2']),
  ]).toEqual([0, 1, 1]);
});

test.each([
  [{ kind: 'bigint' }, fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)],
  [{ kind: 'decimal', precision: 18, scale: 11 }, fc.bigInt(-(10n ** 17n), 10n ** 17n)],
  [{ kind: 'date' }, fc.integer({ min: -800_000, max: 4_000_000 })],
  [{ kind: 'timestamp' }, fc.bigInt(-(2n ** 54n), 2n ** 54n)],
  [{ kind: 'timestamptz' }, fc.bigInt(-(2n ** 36n), 2n ** 36n).map((steps) => steps * 100_000n)],
])('the digits of %j that are written as bytes are those of its text', (type, value) => {
  const property = fc.property(value, (one) => {
    const out = new ByteSink(1);
    cellWriterOf(frameColumnOf([one], type), type, 'text')(out, 0);
    expect(out.written.toString()).toBe(textFormatOf(type)(one));
  });
  fc.assert(property, runs(500));
});

test.each([
  ['', '1\ta\n2\n', 'COPY, line 2: it has fewer fields'],
  ['', '1\ta\tb\n', 'COPY, line 1: it has more fields'],
  ['CSV HEADER', 'n,s\n1,a\nx,b\n', 'COPY, line 3, column "n": "x" is no INTEGER'],
  ['CSV', '1,"a\n', 'COPY, line 1: the data ends in the middle'],
  ['', '1\t\\xc3\n2\t\\xa9\n', 'COPY, line 1, column "s": it is not valid UTF-8'],
  ['BINARY', 'not binary, but long enough', 'it does not start as the binary format does'],
  ['(FREEZE)', '', 'COPY has no option "freeze"'],
])('COPY %s of %j names its fault and adds nothing', async (options, data, problem) => {
  const server = await served();
  const client = await clientOf(server);
  await client.query('CREATE TABLE t (n INTEGER, s TEXT)');
  await expect(copyIn(client, `COPY t FROM STDIN ${options}`, data)).rejects.toThrow(problem);
  expect(await tuples(server.db, 'FROM t')).toEqual([]);
});

test('any texts go through COPY unchanged, past the size of its pieces', async () => {
  const server = await served();
  const client = await clientOf(server);
  const text = fc.option(fc.string({ unit: fc.constantFrom(...'a\\N.,"\'\t\n\r é😀') }));
  await server.db.sql('CREATE TABLE t (a TEXT, b TEXT)');
  await server.db
    .table('t')
    .insert([...fc.sample(fc.record({ a: text, b: text }), 20_000), { a: '"\n'.repeat(400_000) }]);
  for (const options of ['', 'CSV', "CSV DELIMITER ';' NULL 'N' QUOTE '''' ESCAPE '\\'", 'BINARY']) {
    await client.query('CREATE OR REPLACE TABLE u (b TEXT, a TEXT)');
    await copyIn(client, `COPY u (a, b) FROM STDIN ${options}`, await copyOut(client, `COPY t TO STDOUT ${options}`));
    expect(
      await tuples(
        server.db,
        '(SELECT a, b FROM u EXCEPT ALL FROM t) UNION ALL (FROM t EXCEPT ALL SELECT a, b FROM u)',
      ),
      options,
    ).toEqual([]);
  }
});

const heap = newHeap(16);

test.each(['smallint', 'bigint', 'double', 'date', 'timestamp', 'timestamptz'])(
  'a field of a COPY is the %s that a parameter with its text is',
  async (kind) => {
    const type = { kind };
    const text = fc.oneof(
      fc.stringMatching(/^[-+ ]?[0-9]{0,20}(\.[0-9]{0,4})?$/),
      fc.stringMatching(
        /^(0000|1969|2024)-[01][0-3]-[0-3][0-9]([ T][0-2][0-4]:[0-6]0:[0-6]9(\.[0-9]{1,7})?(Z|[-+]0[0-9])?)?$/,
      ),
    );
    const parse = textParserOf(type);
    const read = async (texts) => {
      const data = [Buffer.from(texts.map((one) => `${one ?? '\\N'}\n`).join(''))];
      const frames = framesOf(heap, data, [{ name: 'a', type }], copyOptionsOf({ options: {} }));
      return (await Readable.from(frames).toArray()).flatMap(({ columns }) => frameColumnValues(columns[0], type));
    };
    const texts = fc.sample(text, 400);
    const valid = texts.filter((one) => parse(one) !== undefined);
    expect(await read([null, ...valid])).toEqual([
      null,
      ...frameColumnValues(frameColumnOf(valid.map(parse), type), type),
    ]);
    for (const one of texts.filter((one) => parse(one) === undefined))
      await expect(read([valid[0], one]), one).rejects.toThrow('COPY, line 2');
  },
);

test('any bytes are rows, or are refused with a place', async () => {
  const bytes = fc.array(fc.oneof(fc.constantFrom(...Buffer.from('\\N.,"\t\n\r1x\0')), fc.nat(255)), { maxLength: 40 });
  const signature = Buffer.from('PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0', 'latin1');
  const fields = [
    { name: 'a', type: VARCHAR },
    { name: 'b', type: { kind: 'list', item: { kind: 'integer' } } },
  ];
  const property = fc.asyncProperty(fc.constantFrom('text', 'csv', 'binary'), bytes, async (format, data) => {
    const chunks = [...(format === 'binary' ? [signature] : []), Buffer.from(data)];
    await Readable.from(framesOf(heap, chunks, fields, copyOptionsOf({ options: { format } })))
      .toArray()
      .catch((error) => expect(error.message).toMatch(/^COPY, line \d+/));
  });
  await fc.assert(property, runs(500));
});
