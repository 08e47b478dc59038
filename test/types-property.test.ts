/** The parsers and formatters that run over vectors, against the ones that take a value at a time, and JSON against JavaScript's. */

import { converter, formatValue, inZone, listOf, VARCHAR } from '@ordinaldb/columns';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { column, opened, tuples } from './support/databases.ts';
import { runs } from './support/seed.ts';
import { VALUES } from './support/values.ts';

const ZONE = 'America/St_Johns';

/** A text, or the text with a few characters put in, taken out or changed. */
function damaged(texts, alphabet) {
  const edit = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom('', ...alphabet));
  return fc
    .tuple(texts, fc.array(edit, { maxLength: 2 }))
    .map(([text, edits]) =>
      edits.reduce((all, [at, count, added]) => all.toSpliced(at % (all.length + 1), count, added), [...text]).join(''),
    );
}

async function holding(db, type, values) {
  await db.sql(`CREATE OR REPLACE TABLE t (x ${type})`);
  await db.table('t').insert(values.map((x) => ({ x })));
}

const isoText = VALUES.TIMESTAMP.map((instant) => instant.toISOString());
const timestampText = fc
  .tuple(isoText, fc.constantFrom('T', ' '), fc.constantFrom('', 'Z', '+02', '-03:30', '123', ' UTC'))
  .map(([text, gap, ending]) => text.replace('T', gap).replace('Z', ending));
const listText = fc
  .array(fc.constantFrom('1', '-20', 'NULL', 'a b', "'x,y'", 'é', '12:00'))
  .map((items) => `[${items.join(', ')}]`);

test.each([
  ['DATE', { kind: 'date' }, fc.oneof(VALUES.DATE, timestampText)],
  ['TIME', { kind: 'time' }, VALUES.TIME],
  ['TIMESTAMP', { kind: 'timestamp' }, timestampText],
  ['TIMESTAMP(2)', { kind: 'timestamp', precision: 2 }, timestampText],
  ['TIMESTAMPTZ', inZone({ kind: 'timestamptz' }, ZONE), fc.oneof(VALUES.DATE, timestampText)],
  ['INTERVAL', { kind: 'interval' }, VALUES.INTERVAL],
  ['UUID', { kind: 'uuid' }, VALUES.UUID],
  ['BLOB', { kind: 'blob' }, fc.string()],
  ['JSON', { kind: 'json' }, fc.oneof(fc.json({ maxDepth: 3 }), fc.json({ stringUnit: 'binary', maxDepth: 1 }))],
  ['VARCHAR[]', listOf(VARCHAR), listText],
  ['INTEGER[]', listOf({ kind: 'integer' }), listText],
])('a column of texts is read as %s and written back as each text alone is', async (name, type, texts) => {
  const db = await opened(':memory:');
  await db.sql(`SET TimeZone = '${ZONE}'`);
  const read = converter(VARCHAR, type);
  const property = fc.asyncProperty(
    fc.array(damaged(texts, '0169-+:., eEZT"\\[]{}u'), { minLength: 30 }),
    async (all) => {
      const expected = all.map((text) => (read(text) === undefined ? null : formatValue(read(text), type)));
      await holding(db, 'VARCHAR PLAIN', all);
      expect(await column(db, `SELECT TRY_CAST(x AS ${name})::VARCHAR FROM t`)).toEqual(expected);
      await db.sql(`DELETE FROM t WHERE TRY_CAST(x AS ${name}) IS NULL`);
      expect(await column(db, `SELECT x::${name}::VARCHAR FROM t`)).toEqual(expected.filter((text) => text !== null));
    },
  );
  await fc.assert(property, runs(12));
});

test('hex and base64 are what Node writes, and read back', async () => {
  const db = await opened(':memory:');
  const property = fc.asyncProperty(
    fc.array(fc.uint8Array({ maxLength: 70, size: 'max' }), { minLength: 20 }),
    async (all) => {
      await holding(db, 'BLOB', all);
      expect(
        await tuples(db, 'SELECT hex(x), base64(x), from_base64(base64(x)), unhex(hex(x)), x::VARCHAR::BLOB FROM t'),
      ).toEqual(
        all.map((bytes) => [
          Buffer.from(bytes).toString('hex').toUpperCase(),
          Buffer.from(bytes).toString('base64'),
          bytes,
          bytes,
          bytes,
        ]),
      );
    },
  );
  await fc.assert(property, runs(8));
});

test('a format reads back what it wrote', async () => {
  const db = await opened(':memory:');
  const formats = [
    '%Y-%m-%dT%H:%M:%S.%g',
    '%j %Y %I%p %M %S %f',
    '%G %V %u %T %n',
    '%Y %U %w %X.%g',
    '%A %-d %B %Y %T.%g',
  ];
  const property = fc.asyncProperty(
    fc.array(VALUES.TIMESTAMP, { minLength: 20 }),
    fc.constantFrom(...formats),
    async (all, format) => {
      await holding(db, 'TIMESTAMP', all);
      expect(await column(db, `SELECT strptime(strftime(x, '${format}'), '${format}') FROM t`)).toEqual(all);
    },
  );
  await fc.assert(property, runs(15));
});

const KEYS = ['a', 'b', 'é', 'q"', ''];
const { document } = fc.letrec((tie) => ({
  document: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, 0, -1.5, 'x', '1', 'a\n😀', []),
    { weight: 3, arbitrary: fc.dictionary(fc.constantFrom(...KEYS), tie('document')) },
    fc.array(tie('document'), { maxLength: 2 }),
  ),
}));

test('a path gives the same from its own column, from a scan of the texts, and in JavaScript', async () => {
  const db = await opened(':memory:', { tuning: { logRows: 0, mergeFactor: 3 } });
  const commits = fc.array(fc.array(document, { minLength: 1 }), { minLength: 1, maxLength: 4 });
  const path = fc.array(fc.constantFrom(...KEYS), { minLength: 1, maxLength: 2 });
  const property = fc.asyncProperty(commits, path, fc.nat(1), async (all, keys, indent) => {
    await db.sql('CREATE OR REPLACE TABLE t (x JSON)');
    for (const documents of all)
      await db.sql('INSERT INTO t SELECT unnest($1)', [documents.map((one) => JSON.stringify(one, null, indent))]);
    const member = (value, key) => (typeof value === 'object' && !Array.isArray(value) ? value?.[key] : undefined);
    const expected = all.flat().map((one) => {
      const found = keys.reduce(member, one);
      const json = JSON.stringify(found) ?? null;
      return [json, found === null || typeof found === 'string' ? found : json];
    });
    const written = `'$${keys.map((key) => `.${JSON.stringify(key)}`).join('')}'`;
    for (const source of ['x', "(x || '')"])
      expect(await tuples(db, `SELECT (${source} -> ${written})::VARCHAR, ${source} ->> ${written} FROM t`)).toEqual(
        expected,
      );
    expect(await column(db, 'SELECT json_pretty(x) FROM t')).toEqual(
      all.flat().map((one) => JSON.stringify(one, null, 4)),
    );
  });
  await fc.assert(property, runs(25));
});
