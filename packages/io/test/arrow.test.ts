import * as arrow from 'apache-arrow';
import { expect, test } from 'vitest';
import { contents, database, failure } from './support.ts';

const vector = arrow.vectorFromArray;
const item = (type) => new arrow.Field('item', type, true);

test.each([
  ['BOOLEAN', 'Bool', false],
  ['TINYINT', 'Int8', -1],
  ['SMALLINT', 'Int16', -300],
  ['INTEGER', 'Int32', 70_000],
  ['BIGINT', 'Int64', -(2n ** 63n)],
  ['FLOAT', 'Float32', 0.5],
  ['DOUBLE', 'Float64', 0.1],
  ['DECIMAL(9,2)', 'Decimal[9e+2]', '-1.25'],
  ['DECIMAL(38,2)', 'Decimal[38e+2]', '-123456789012345678901234567890.12'],
  ['DATE', 'Date32<DAY>', '1969-12-31'],
  ['TIMESTAMP', 'Timestamp<MICROSECOND>', '2024-02-29 12:00:00.000001'],
  ['VARCHAR PLAIN', 'Utf8', 'é😀'],
  ['LowCardinality(VARCHAR)', 'Dictionary<Int32, Utf8>', 'é😀'],
  ['BIGINT[] PLAIN', 'List<Int64>', [1, null]],
])('%s goes out as %s and comes back the same', async (type, arrowType, value) => {
  const db = await database();
  await db.sql(`CREATE TABLE t (v ${type}); CREATE TABLE u (v ${type})`);
  await db.table('t').insert([{ v: null }, { v: value }]);
  const table = await (await db.sql('SELECT v FROM t')).toArrow();
  expect(String(table.schema.fields[0].type)).toBe(arrowType);
  await db.table('u').insert(arrow.tableFromIPC(arrow.tableToIPC(table, 'file')));
  const asText = async (name) => (await db.sql(`SELECT CAST(v AS VARCHAR) FROM ${name}`)).tuples();
  expect(await asText('u')).toEqual(await asText('t'));
});

test('a dictionary column has one dictionary over all its segments', async () => {
  const db = await database();
  await db.sql('CREATE TABLE t (s LowCardinality(VARCHAR))');
  for (const texts of [
    ['b', 'a'],
    ['b', null, 'c'],
  ])
    await db.table('t').insert(texts.map((s) => ({ s })));
  const column = (await (await db.sql("SELECT s FROM t WHERE s IS NULL OR s <> 'a'")).toArrow()).getChild('s');
  expect([...column]).toEqual(['b', 'b', null, 'c']);
  expect(column.data.map((data) => [...data.dictionary])).toEqual(column.data.map(() => ['b', 'c']));
});

test('a stream has one schema, even with no rows, and can be written and inserted', async () => {
  const db = await database();
  await db.sql('CREATE TABLE s (k LowCardinality(VARCHAR), n INTEGER)');
  const read = async (sql) => {
    const writer = new arrow.RecordBatchStreamWriter();
    for await (const batch of db.stream(sql)) writer.write(batch);
    return arrow.tableFromIPC(writer.finish().toUint8Array(true));
  };
  expect((await read('SELECT * FROM s')).schema.names).toEqual(['k', 'n']);
  await db.sql("INSERT INTO s VALUES ('a', 1); INSERT INTO s VALUES ('b', 2)");
  expect([...(await read('SELECT * FROM s')).getChild('k')]).toEqual(['a', 'b']);
  await db.table('t').insert(db.stream('SELECT * FROM s'));
  expect(await contents(db)).toEqual(['k VARCHAR, n INTEGER', ['a', 1], ['b', 2]]);
});

const struct = new arrow.Struct([new arrow.Field('n', new arrow.Int32(), true)]);
const entries = new arrow.Struct([
  new arrow.Field('key', new arrow.Utf8()),
  new arrow.Field('value', new arrow.Int32()),
]);

test.each([
  [new arrow.Uint8(), 255, 'v SMALLINT', 255],
  [new arrow.Uint32(), 2 ** 32 - 1, 'v BIGINT', 2 ** 32 - 1],
  [new arrow.Uint64(), 2n ** 64n - 1n, 'v DECIMAL(20,0)', '18446744073709551615'],
  [new arrow.Float16(), 1.5, 'v FLOAT', 1.5],
  [new arrow.Float64(), 0.1, 'v DOUBLE', 0.1],
  [new arrow.Bool(), true, 'v BOOLEAN', true],
  [new arrow.Utf8(), 'é', 'v VARCHAR', 'é'],
  [new arrow.LargeUtf8(), 'é', 'v VARCHAR', 'é'],
  [new arrow.Dictionary(new arrow.Utf8(), new arrow.Int8()), 'é', 'v VARCHAR', 'é'],
  [new arrow.Binary(), Uint8Array.of(255), 'v VARCHAR', 'ff'],
  [new arrow.DateMillisecond(), new Date('1969-12-31'), 'v DATE', '1969-12-31'],
  [new arrow.TimestampSecond(), 1000, 'v TIMESTAMP', new Date(1000)],
  [new arrow.TimeMillisecond(), 1500, 'v TIME', '00:00:01.5'],
  [new arrow.List(item(new arrow.Utf8())), ['a', null], 'v VARCHAR[]', ['a', null]],
  [new arrow.FixedSizeList(2, item(new arrow.Int32())), [1, 2], 'v INTEGER[]', [1, 2]],
  [struct, { n: 1 }, 'v.n INTEGER', 1],
  [new arrow.List(item(struct)), [{ n: 1 }], 'v VARCHAR', '[{"n":1}]'],
  [new arrow.Map_(new arrow.Field('entries', entries)), new Map([['k', 1]]), 'v VARCHAR', '{"k":1}'],
])('reads a slice of %s', async (type, value, column, stored) => {
  const db = await database();
  await db.table('t').insert(new arrow.Table({ v: vector([value, null, value, null, value], type) }).slice(1, 4));
  expect(await contents(db)).toEqual([column, [null], [stored], [null]]);
});

test.each([0, 70_000])('a batch of %i rows creates its table', async (length) => {
  const db = await database();
  const n = Int32Array.from({ length }, (_, row) => row);
  await db.table('t').insert(new arrow.Table({ n: arrow.makeVector(n) }));
  expect((await contents(db)).flat()).toEqual(['n INTEGER', ...n]);
});

test('doubles go into an integer column only if they are whole', async () => {
  const db = await database();
  await db.sql('CREATE TABLE t (n INTEGER)');
  expect(await db.table('t').insert(arrow.tableFromArrays({ n: [1, 2] }))).toBe(2);
  const rows = [{ n: 3 }, arrow.tableFromArrays({ n: [4, 4.5] })];
  expect(await failure(db.table('t').insert(rows))).toMatch('Row 3, column "n"');
  expect(await contents(db)).toEqual(['n INTEGER', [1], [2]]);
});
