/** A database of each released format opens whole. Damage to any of its files is found, and never gives a wrong answer. */

import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { copyOf, filesIn, flipByte, tuples, using } from '../support/databases.ts';
import { runs } from '../support/seed.ts';

const fixture = (version) => copyOf(fileURLToPath(new URL(`${version}`, import.meta.url)));
const VERSIONS = [1, 2];
const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const TEXTS = [
  'true',
  '-128',
  '32767',
  '-2147483648',
  '9223372036854775807',
  '1.5',
  'nan',
  '-1234567.89',
  '1234567890123456789012345678.0123456789',
  '1969-12-31',
  '2024-02-29 12:00:00.123456',
  'é😀',
];
const NULLS = TEXTS.map(() => null);
const CONTENTS = {
  plain: [TEXTS, NULLS],
  coded: [TEXTS, NULLS],
  arrays: [TEXTS.map((text) => (text.includes(':') ? `['${text}', NULL]` : `[${text}, NULL]`)), NULLS],
  events: [[901, 451_701, 901, 'id-100007', 'tail', 'added']],
  runs: [
    [0, 89],
    [9, 90],
    [10, 2],
  ],
  words: [['w14150']],
  keyed: [['700', [700]]],
  late: [11, { key: 'k0', n: [0, 5], body: 'late again' }, { key: 'k100', n: 100, body: '北京 is late' }],
  spelt: [[10]],
};

async function contentsOf(db) {
  const asText = (table) => tuples(db, `SELECT ${TEXTS.map((_, index) => `c${index}::VARCHAR`)} FROM ${table}`);
  const { hits } = await db.table('notes').search({ size: 2, sort: 'n', query: { match: { body: 'late' } } });
  return {
    plain: await asText('plain'),
    coded: await asText('coded'),
    arrays: await asText('arrays'),
    events: await tuples(
      db,
      'SELECT count(*), sum(id), count(DISTINCT trace), min(trace), max(trace), max(late) FROM events',
    ),
    runs: await tuples(db, 'FROM runs WHERE run NOT BETWEEN 1 AND 8 ORDER BY run'),
    words: await tuples(db, "FROM words WHERE word = 'w14150'"),
    keyed: await tuples(db, "SELECT _id, n FROM notes WHERE key = 'k700'"),
    late: [hits.total.value, ...hits.hits.map((hit) => hit._source)],
    spelt: await tuples(
      db,
      "SELECT count(*) FROM notes WHERE match(body, 'beijing is', 'phrase') OR match(body, 'bj')",
    ),
  };
}

test.each(VERSIONS)('version %i opens whole, to read and to write', async (version) => {
  const folder = fixture(version);
  const kinds = new Set(readdirSync(folder).map((name) => name.split('.').at(-1)));
  expect([...kinds].sort()).toEqual(['base', 'deletes', 'log', 'manifest', 'map', 'segment']);
  expect(await using(folder, { readOnly: true }, contentsOf)).toEqual(CONTENTS);
  await using(folder, {}, (db) => db.sql('OPTIMIZE events; OPTIMIZE notes; OPTIMIZE arrays'));
  expect(await using(folder, {}, contentsOf)).toEqual(CONTENTS);
});

test('version 2 keeps its types, constraints, sequences, open tables and templates', async () => {
  await using(fixture(2), {}, async (db) => {
    expect(await tuples(db, 'SELECT COLUMNS(*)::VARCHAR FROM app.visits WHERE pages = 1')).toEqual([
      [
        '1',
        '00112233-4455-6677-8899-aabbccddeeff',
        '1',
        'glad',
        '2024-02-29 10:00:00.123456+00',
        '2024-02-29 12:00:00.123',
        '23:59:59.5',
        '1 month -2 days 00:00:03',
        '\\x00\\xFF',
        '{"geo":{"city":"Oslo"}}',
      ],
    ]);
    expect(await tuples(db, "SELECT count(*) FROM app.visits WHERE props->>'plan' = 'p1'")).toEqual([[1000]]);
    expect(await tuples(db, "INSERT INTO app.visits (mood) VALUES ('sad'::mood) RETURNING id > 3001, pages")).toEqual([
      [true, 1],
    ]);
    for (const [change, constraint] of [
      ['pages = 0', 'check'],
      ["token = '00112233-4455-6677-8899-aabbccddeeff'", 'unique'],
    ])
      await expect(db.sql(`UPDATE app.visits SET ${change} WHERE id = 2`)).rejects.toMatchObject({ constraint });
    await db.sql('DROP INDEX app.visits_by_pages');
    await db.table('orders').insert({ note: 'new' });
    expect(await tuples(db, 'FROM orders')).toEqual([
      [10, null, null, null],
      [19.99, 7, true, null],
      [null, null, null, 'new'],
    ]);
    await db.request('PUT', '/day-1');
    expect(await db.request('GET', '/_alias/days')).toEqual({ 'day-1': { aliases: { days: {} } } });
  });
});

test('a changed byte or a cut in any file is named by a check, and by any query that it would mislead', async () => {
  const folder = fixture(1);
  const property = fc.asyncProperty(
    fc.constantFrom(...readdirSync(folder)),
    fc.nat(),
    fc.boolean(),
    async (name, place, cuts) => {
      const path = join(folder, name);
      const sound = readFileSync(path);
      // A log that is cut short, or whose seal is damaged, is one that a crash tore.
      if (name.endsWith('.log')) flipByte(path, place % (statSync(path).size - 16));
      else if (cuts) truncateSync(path, place % sound.length);
      else flipByte(path, place);
      const attempt = (work) => using(folder, { readOnly: true }, work).catch((error) => error.message);
      const [found, report] = [await attempt(contentsOf), await attempt((db) => db.session.store.check())];
      writeFileSync(path, sound);
      expect(found).toEqual(
        typeof found === 'string' && !/base|map/.test(name) ? expect.stringContaining(path) : CONTENTS,
      );
      expect(JSON.stringify(report)).toContain(path);
    },
  );
  await fc.assert(property, { ...runs(120), unbiased: true });
});

test('the commands check and backup refuse a damaged database, and pass a sound one', () => {
  const folder = fixture(1);
  const run = (...args) => spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8' });
  expect(run('backup', folder, `${folder}/copy`).status).toBe(0);
  expect(run('check', `${folder}/copy`)).toMatchObject({ status: 0, stdout: expect.stringContaining('none damaged') });
  const [segment] = filesIn(folder, '.segment');
  flipByte(segment, 14);
  for (const args of [
    ['check', folder],
    ['backup', folder, `${folder}/other`],
  ]) {
    expect(run(...args)).toMatchObject({ status: 1, stderr: expect.stringContaining(`${segment} is damaged`) });
  }
  expect(readdirSync(`${folder}/other`)).toEqual([]);
});
