import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { openFile } from '../src/import/file.ts';
import { openOrc } from '../src/orc/open.ts';
import { database } from './support.ts';

/** 1,950 rows in strides of 100: `n` counts them, and `key` changes every 300. */
const path = fileURLToPath(new URL('../../../test/files/strides.orc', import.meta.url));

test.each([
  ['n', 650, 720, [600, 800]],
  ['n', 1900, 5000, [1900, 1950]],
  ['n', 2000, 5000, [0, 0]],
  ['key', 'k2', 'k2', [600, 900]],
])('only the strides that may have %s from %s to %s are read', async (name, least, greatest, rows) => {
  const reader = await openOrc((await openFile({ path, name: path })).file);
  const { value: entry } = await reader.pieces()[Symbol.asyncIterator]().next();
  const { piece } = entry.trimmed(
    (boundsOf) => boundsOf(name).values.max >= least && boundsOf(name).values.min <= greatest,
  );
  expect([piece.start, piece.end]).toEqual(rows);

  const db = await database();
  await db.import('t', path);
  const rowsOf = async (from) =>
    (await db.sql(`FROM ${from} WHERE ${name} BETWEEN $1 AND $2`, [least, greatest])).tuples();
  expect(await rowsOf(`'${path}'`)).toEqual(await rowsOf('t'));
});
