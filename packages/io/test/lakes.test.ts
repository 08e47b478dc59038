import { join } from 'node:path';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { contents, database, failure, folder } from './support.ts';

const parquet = (...ids) => Buffer.from(parquetWriteBuffer({ columnData: [{ name: 'id', data: ids, type: 'INT32' }] }));
const logName = (version, ending = 'json') => `_delta_log/${String(version).padStart(20, '0')}.${ending}`;
const commit = (...actions) => actions.map((action) => JSON.stringify(action)).join('\n');
const add = (path, zip, more) => ({ add: { path, partitionValues: { zip }, ...more } });

const FIELDS = Object.entries({ zip: 'string', id: 'integer', later: 'date' }).map(([name, type]) => ({ name, type }));
const META_DATA = { schemaString: JSON.stringify({ fields: FIELDS }), partitionColumns: ['zip'] };
const TABLE = {
  'zip=1/a b.parquet': parquet(1),
  'zip=1/old.parquet': parquet(2),
  'x/c.parquet': parquet(3),
  [logName(0)]: commit(
    { protocol: { minReaderVersion: 1 } },
    { metaData: META_DATA },
    add('zip=1/a%20b.parquet', '1'),
    add('zip=1/old.parquet', '1'),
  ),
  [logName(1)]: commit({ remove: { path: 'zip=1/old.parquet' } }, add('x/c.parquet', null)),
};

async function read(files, path = '') {
  const db = await database();
  await db.import('t', join(folder(files), path));
  return contents(db);
}

test("a Delta Lake table has its current files, in its schema's columns and types", async () => {
  expect(await read(TABLE)).toEqual(['zip VARCHAR, id INTEGER, later DATE', ['1', 1, null], [null, 3, null]]);
});

test('a checkpoint stands for the commits up to it', async () => {
  const text = (name) => ({ name, type: 'BYTE_ARRAY', converted_type: 'UTF8', repetition_type: 'OPTIONAL' });
  const struct = (name, field) => [{ name, num_children: 1, repetition_type: 'OPTIONAL' }, field];
  const version = { name: 'minReaderVersion', type: 'INT32', repetition_type: 'OPTIONAL' };
  const checkpoint = parquetWriteBuffer({
    schema: [
      { name: 'root', num_children: 3 },
      ...struct('add', text('path')),
      ...struct('metaData', text('schemaString')),
      ...struct('protocol', version),
    ],
    columnData: [
      { name: 'add', data: [{ path: 'zip=1/old.parquet' }, { path: 'x/c.parquet' }] },
      { name: 'metaData', data: [{ schemaString: JSON.stringify({ fields: [FIELDS[1]] }) }, null] },
      { name: 'protocol', data: [null, { minReaderVersion: 1 }] },
    ],
  });
  const { [logName(0)]: _, ...files } = TABLE;
  const later = {
    [logName(1, 'checkpoint.parquet')]: Buffer.from(checkpoint),
    [logName(2)]: commit({ remove: { path: 'x/c.parquet' } }),
  };
  expect(await read({ ...files, ...later })).toEqual(['id INTEGER', [2]]);
});

test.each([
  [
    { [logName(2)]: commit(add('zip=1/old.parquet', '1', { deletionVector: { pathOrInlineDv: 'x' } })) },
    '',
    /^UNSUPPORTED: .*deletion vectors/,
  ],
  [
    { [logName(2)]: commit({ protocol: { minReaderVersion: 3, readerFeatures: ['variantType'] } }) },
    '',
    /^UNSUPPORTED: .*variantType/,
  ],
  [
    { [logName(2)]: commit({ metaData: { ...META_DATA, configuration: { 'delta.columnMapping.mode': 'name' } } }) },
    '',
    /column mapping/,
  ],
  [{ [logName(3)]: '' }, '', /^BAD_FILE: .*lacks version 2/],
  [{}, 'zip=1', /^UNSUPPORTED: .*Delta Lake table/],
  [{}, '**/*.parquet', /^UNSUPPORTED: .*Delta Lake table/],
])('refuses Delta Lake case %#', async (more, path, message) => {
  expect(await failure(read({ ...TABLE, ...more }, path))).toMatch(message);
});

test.each([
  ['Iceberg', { 't/metadata/v1.metadata.json': '{}' }, 't'],
  ['Iceberg', { 't/metadata/v1.metadata.json': '{}' }, 't/data/*.parquet'],
  ['Hudi', { 't/.hoodie/hoodie.properties': '' }, ''],
])('refuses a table of %s', async (name, metadata, path) => {
  expect(await failure(read({ 't/data/a.parquet': parquet(1), ...metadata }, path))).toMatch(
    new RegExp(`^UNSUPPORTED: .*${name} table`),
  );
});

test('a pattern leaves out bookkeeping, unless it names it', async () => {
  const files = { '_day=1/a.parquet': parquet(1), '_temporary/a.parquet': parquet(2) };
  expect(await read(files, '*/*.parquet')).toEqual(['id INTEGER, _day BIGINT', [1, 1]]);
  expect(await read(files, '_t*/*.parquet')).toEqual(['id INTEGER', [2]]);
});
