import { readFileSync } from 'node:fs';
import { parquetMetadata } from 'hyparquet';
import { expect, test } from 'vitest';
import { database, file } from './support.ts';

test('NULL names the text for a NULL, and a value that reads the same is quoted', async () => {
  const [db, path] = [await database(), file('out.csv', '')];
  await db.sql("COPY (SELECT NULL::INT AS a, 'NA' AS b, '' AS c) TO $1 (NULL 'NA')", [path]);
  expect(readFileSync(path, 'utf8')).toBe('a,b,c\nNA,"NA",""\n');
  await expect(db.sql("COPY (SELECT 1) TO $1 (NULL 'a,b')", [path])).rejects.toThrow('cannot have the delimiter');
});

test('ROW_GROUP_SIZE bounds the row groups of Parquet', async () => {
  const [db, path] = [await database(), file('out.parquet', '')];
  await db.sql('COPY (FROM range(2500)) TO $1 (ROW_GROUP_SIZE 1000)', [path]);
  const { row_groups } = parquetMetadata(new Uint8Array(readFileSync(path)).buffer);
  expect(row_groups.map((group) => group.num_rows)).toEqual([1000n, 1000n, 500n]);
  expect((await db.sql('SELECT sum(range)::INT FROM read_parquet($1)', [path])).tuples()).toEqual([[3123750]]);
  await expect(db.sql('COPY (SELECT 1) TO $1 (FORMAT csv, ROW_GROUP_SIZE 5)', [path])).rejects.toThrow('for Parquet');
});

test('DATEFORMAT spells the dates of CSV', async () => {
  const [db, path] = [await database(), file('out.csv', '')];
  const rows = "SELECT DATE '2024-01-31' AS a, NULL::DATE AS b, TIMESTAMP '2024-01-31 10:00:00' AS c";
  await db.sql(`COPY (${rows}) TO $1 (DATEFORMAT '%b %d, %Y')`, [path]);
  expect(readFileSync(path, 'utf8')).toBe('a,b,c\n"Jan 31, 2024",,2024-01-31 10:00:00\n');
  await expect(db.sql(`COPY (${rows}) TO $1 (DATEFORMAT '%Q')`, [path])).rejects.toThrow('%Q');
  await expect(db.sql(`COPY (${rows}) TO $1 (FORMAT parquet, DATEFORMAT '%Y')`, [path])).rejects.toThrow('for CSV');
});
