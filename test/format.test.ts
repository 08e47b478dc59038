/** Holds docs/format.md to the files, by way of a reader that was written from it. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { byUtf8, opened, scratch, times, using } from './support/databases.ts';
import { checksum, container, met, readDatabase, sortedTerms, valuesIn } from './support/format-reader.js';
import { declarationsOf, sequenceOf, TERMS, VALUES } from './support/values.ts';

const NO_MERGES = { mergeFactor: Number.POSITIVE_INFINITY };

function microsOf(text) {
  const [, sign, hours, minutes, seconds] = /(-?)(\d+):(\d+):([\d.]+)/.exec(text);
  return BigInt(Math.round((sign ? -1e6 : 1e6) * (3600 * hours + 60 * minutes + Number(seconds))));
}

function storedInterval(text) {
  const [years, rest, days] = ['year', 'month', 'day'].map((unit) => BigInt(text.match(`(-?\\d+) ${unit}`)?.[1] ?? 0));
  const months = 12n * years + rest;
  return ((30n * months + days) * 86_400_000_000n + microsOf(text)) * 2n ** 64n + months * 2n ** 32n + days;
}

function expectSoundPaths({ paths = [], cells }) {
  const member = (value, key) =>
    value?.constructor === Array || typeof value !== 'object' || !Object.hasOwn(value ?? {}, key) ? null : value[key];
  const documents = paths.length > 0 ? cells.map((text) => JSON.parse(text)) : [];
  for (const path of paths) {
    const found = documents.map((document) => path.keys.reduce(member, document));
    expect(path.cells).toEqual(
      found.map((value) => (value === null || typeof value === 'string' ? value : JSON.stringify(value))),
    );
    expectSoundFooter(path);
    met.add('paths');
  }
}

/** A value that was inserted, as the format stores it. */
function stored(value, type) {
  if (value === null || ['varchar', 'float', 'double'].includes(type.kind)) return value;
  if (type.kind === 'list') return value.map((item) => stored(item, type.item));
  if (type.kind === 'date') return BigInt(Date.parse(value) / 86_400_000);
  if (type.kind.startsWith('timestamp')) return BigInt(value.getTime()) * 1000n;
  if (type.kind === 'time') return microsOf(value);
  if (type.kind === 'interval') return storedInterval(value);
  if (type.kind === 'uuid') return BigInt(`0x${value.replaceAll('-', '')}`) - 2n ** 127n;
  if (type.kind === 'enum') return BigInt(type.labels.indexOf(value));
  if (type.kind === 'blob') return Buffer.from(value).toString('latin1');
  if (type.kind === 'json') return JSON.stringify(value);
  return BigInt(type.kind === 'decimal' ? value.replace('.', '') : value);
}

function order(left, right) {
  if (typeof left === 'string') return byUtf8(left, right);
  return left < right ? -1 : left > right ? 1 : Number(Number.isNaN(left)) - Number(Number.isNaN(right));
}

function expectSoundFooter({ terms, counts, blocks, cells }) {
  for (const { items, nullCount, min, max } of blocks) {
    const sorted = items.filter((item) => item !== null).sort(order);
    expect(nullCount).toBe(items.length - sorted.length);
    if (min !== undefined) expect([order(min, sorted[0]), order(max, sorted.at(-1))]).toEqual([0, 0]);
  }
  if (!terms) return;
  const rowsWith = new Map([[null, 0n]]);
  for (const cell of cells) {
    const own = new Set([cell].flat().filter((item) => item !== null));
    for (const term of own.size > 0 ? own : [null]) rowsWith.set(term, (rowsWith.get(term) ?? 0n) + 1n);
  }
  expect(terms).toEqual([...rowsWith.keys()].slice(1).sort(order));
  expect(counts).toEqual([null, ...terms].map((term) => rowsWith.get(term)));
}

function expectRows({ schema, segments }, rows) {
  for (const { id, name, type } of schema.columns) {
    const columns = segments.map((segment) => segment.columns.get(id));
    expect(
      columns.flatMap(({ cells }) => cells),
      name,
    ).toEqual(rows.map((row) => stored(row[name], type)));
    for (const column of columns) expectSoundFooter(column);
    for (const column of columns) expectSoundPaths(column);
  }
}

test('a reader written from the page decodes every type and encoding, from segments and from the log', async () => {
  const sample = (value) => fc.sample(sequenceOf(value), 60).flat();
  const columns = [
    ...Object.entries(VALUES).flatMap(([type, value]) => [
      ...declarationsOf(type).map((declaration) => [declaration, sample(value)]),
      ...declarationsOf(type, '[]').map((declaration) => [
        declaration,
        sample(fc.array(fc.option(value), { maxLength: 3 })),
      ]),
    ]),
    ...TERMS.map((term) => ['VARCHAR', fc.sample(term, 300)]),
  ];
  const rows = times(300, (n) => Object.fromEntries(columns.map(([, values], index) => [`c${index}`, values[n]])));
  const long = times(66_000, (n) => ({ n, word: `w${n % 9000}`, tags: n % 3 ? null : [n % 7] }));

  const folder = scratch();
  const db = await opened(folder, { tuning: { ...NO_MERGES, logRows: 100 } });
  await db.sql(`CREATE TABLE wide (${columns.map(([declaration], index) => `c${index} ${declaration}`).join(', ')})`);
  await db.table('long').insert(long);
  await db.table('wide').insert(rows.slice(0, 250));
  await db.sql('CREATE TABLE dropped (n INTEGER); INSERT INTO dropped VALUES (1); DROP TABLE dropped');
  await db.table('wide').insert(rows.slice(250, 299));
  await db.table('wide').insert(rows.slice(299));

  const tables = readDatabase(folder);
  expect(tables.map(({ schema }) => schema.name)).toEqual(['wide', 'long']);
  expectRows(tables[0], rows);
  expectRows(tables[1], long);
  const lanes = times(7, (lane) => `lane ${lane}`);
  expect(met).toEqual(
    new Set([...lanes, 'packed', 'delta', 'runs', 'no shape', 'shape a', 'shape A', 'lz4', 'log', 'paths']),
  );
});

test.each([
  ['VARCHAR', (text) => Buffer.from(text)],
  ['SMALLINT', (integer) => BigInt64Array.of(integer)],
  ['DECIMAL(38,10)', (integer) => BigInt64Array.of(integer, integer >> 64n)],
  ['DOUBLE', (double) => Float64Array.of(double)],
])('a %s key is in the shard that the page gives', async (type, bytesOf) => {
  const folder = scratch();
  await using(folder, {}, async (db) => {
    await db.sql(`CREATE TABLE t (key ${type}) WITH (shards = 5)`);
    await db.table('t').insert([null, ...fc.sample(VALUES[type], 100)].map((key) => ({ key })));
  });
  const placed = readDatabase(folder)[0].segments.flatMap(({ shard, columns }) =>
    columns.get(0).cells.map((key) => [key, shard]),
  );
  const shardOf = (key) => (key === null ? 0 : checksum(Buffer.copyBytesFrom(bytesOf(key))) % 5);
  expect(placed).toHaveLength(101);
  expect(placed).toEqual(placed.map(([key]) => [key, shardOf(key)]));
});

test('saved maps lead from the ordinals of segments to the same terms in the base', async () => {
  const folder = scratch();
  await using(folder, { tuning: { ...NO_MERGES, logRows: 0 } }, async (db) => {
    await db.sql('CREATE TABLE t (word VARCHAR EAGER)');
    await db.sql("INSERT INTO t VALUES ('b'), ('c'), ('e'); INSERT INTO t VALUES ('a'), ('c'), ('e')");
  });
  const [{ schema, segments }] = readDatabase(folder);
  const base = container(readFileSync(join(folder, `${schema.id}-0-0.base`)), 'ORDINBAS');
  const terms = base.chunk(base.footer.terms);
  expect([sortedTerms(terms), base.footer.termCount]).toEqual([['b', 'c', 'e'], 3]);
  const ids = segments.map(({ id, footerChecksum }) => {
    const { footer, chunk } = container(readFileSync(join(folder, `${id}-0.map`)), 'ORDINMAP');
    expect(footer).toMatchObject({ base: checksum(terms), segment: footerChecksum });
    return valuesIn(chunk(footer.ids), 4).map(Number);
  });
  expect(ids).toEqual([
    [0, 1, 2, 3],
    [0, 0, 2, 3],
  ]);
});
