/** Whatever one of our parsers is given, it gives a result or an `OrdinalError`. Each input is a sound one, mutated. */

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { OrdinalError } from 'ordinaldb';
import { expect, test } from 'vitest';
import { readCaseFile } from '../packages/search/test/support/cases.ts';
import { loadIndex } from '../packages/search/test/support/indices.ts';
import { parseRecords } from './sql/support/records.ts';
import { opened, scratch } from './support/databases.ts';
import { runs } from './support/seed.ts';

const orRefused = (work) => work.catch((error) => expect(error, error.stack).toBeInstanceOf(OrdinalError));

/** Puts other items of the list in the place of some, or drops those. */
function mutated(items, others = fc.constantFrom(...items)) {
  const edit = fc.tuple(fc.nat(), fc.nat(2), fc.array(others, { maxLength: 2 }));
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce((list, [at, count, put]) => list.toSpliced(at % (list.length + 1), count, ...put), items),
    );
}

test.each([
  'tables/changes',
  'tables/schema',
  'pitfalls/subqueries',
  'pitfalls/aggregates-windows',
  'pitfalls/ctes',
  'functions/dates',
])('SQL like that of %s', async (file) => {
  const texts = parseRecords(readFileSync(new URL(`sql/${file}.slt`, import.meta.url), 'utf8')).map(({ sql }) => sql);
  const statements = texts.map((sql) => sql.match(/'[^']*'|\w+|\S/g));
  const db = await opened(':memory:');
  for (const sql of texts.filter((text) => /^(CREATE|INSERT)/.test(text))) await orRefused(db.sql(sql));
  const token = fc.oneof(
    { arbitrary: fc.constantFrom(...statements.flat()), weight: 9 },
    fc.string({ unit: 'binary', maxLength: 2 }),
  );
  const undone = new OrdinalError('CANCELLED', 'Each statement meets the same tables.');
  const property = fc.asyncProperty(
    fc.constantFrom(...statements).chain((tokens) => mutated(tokens, token)),
    async (tokens) => {
      await orRefused(
        db.transaction((tx) => tx.sql(tokens.join(' '), [], { timeout: 500 }).then(() => Promise.reject(undone))),
      );
    },
  );
  await fc.assert(property, runs(400));
});

test('search bodies, with their patterns, dates and query strings', async () => {
  const db = await opened(':memory:');
  await loadIndex(db, 'cases-logs');
  const bodies = ['buckets', 'dates', 'hits', 'metrics', 'pipelines', 'queries', 'text']
    .flatMap((topic) => readCaseFile(`${topic}.ndjson`))
    .map(({ body }) => body);
  const placesIn = (value, path = []) => [
    { path, value },
    ...(typeof value === 'object' && value
      ? Object.entries(value).flatMap(([key, item]) => placesIn(item, [...path, key]))
      : []),
  ];
  const withValue = (value, [key, ...rest], put) =>
    key === undefined
      ? put
      : Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: withValue(value[key], rest, put) });
  const known = fc.constantFrom(...bodies.flatMap((body) => placesIn(body).map(({ value }) => value)));
  const body = fc.constantFrom(...bodies).chain((whole) =>
    fc.constantFrom(...placesIn(whole)).chain(({ path, value }) => {
      const near =
        typeof value === 'string' && value
          ? [mutated([...value], fc.constantFrom(...'*?\\/[]{}()"~^:|+-<>=. 09AT')).map((chars) => chars.join(''))]
          : [];
      return fc.oneof(known, fc.jsonValue({ maxDepth: 1 }), ...near).map((put) => withValue(whole, path, put));
    }),
  );
  await fc.assert(
    fc.asyncProperty(body, async (each) => void (await orRefused(db.table('cases-logs').search(each)))),
    runs(1500),
  );
});

test.each(['sample.orc', 'sample.parquet', 'sample.csv'])('files like %s', async (name) => {
  const db = await opened(':memory:');
  const [path, sound] = [join(scratch(), name), readFileSync(new URL(`files/${name}`, import.meta.url))];
  const property = fc.asyncProperty(
    fc.array(fc.tuple(fc.nat(sound.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 }),
    async (edits) => {
      const bytes = Buffer.from(sound);
      for (const [at, byte] of edits) bytes[at] = byte;
      writeFileSync(path, bytes);
      await orRefused(db.sql('FROM read_files($1)', [path]));
    },
  );
  await fc.assert(property, { ...runs(200), unbiased: true });
});
