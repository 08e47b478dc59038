/** The kernels and parsers that we wrote, against JavaScript's own readings and against damage. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../../test/support/seed.ts';
import { parseExactly } from '../src/json/parse.ts';
import { jsonText } from '../src/objects/json-text.ts';
import { database, file, imported } from './support.ts';

const sample = (arbitrary) => fc.sample(arbitrary, { ...runs(1), numRuns: 5000 });
const column = async (texts) => imported('a.csv', `v\n${texts.join('\n')}\n`);

test('a double in CSV is the one that Number reads, however it was printed', async () => {
  const spread = fc.tuple(
    fc.bigInt(-(10n ** 17n), 10n ** 17n),
    fc.integer({ min: 2, max: 19 }),
    fc.constantFrom(undefined, 15, 16, 17, 18),
  );
  const texts = sample(spread).map(([digits, scale, precision]) =>
    (Number(digits) / 10 ** scale).toPrecision(precision),
  );
  const [type, ...rows] = await column(texts);
  expect([type, rows.flat()]).toEqual(['v DOUBLE', texts.map(Number)]);
});

test('a time in CSV is the one that Date reads', async () => {
  const date = fc.date({ min: new Date('0002-01-01'), max: new Date('9998-01-01'), noInvalidDate: true });
  const texts = sample(fc.tuple(date, fc.constantFrom('Z', '+05:30', '-11:00'))).map(([at, zone]) =>
    at.toISOString().replace('Z', zone),
  );
  const [type, ...rows] = await column(texts);
  expect([type, rows.flat()]).toEqual(['v TIMESTAMPTZ', texts.map((text) => new Date(text))]);
});

test('the exact parser takes just the JSON that JSON.parse does', () => {
  const outcome = (parse) => {
    try {
      return parse();
    } catch (error) {
      return error.name;
    }
  };
  const edit = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom('', ',', '"', '\\', ']', '}', ':', '0', '-', ' ', '.'));
  fc.assert(
    fc.property(fc.json(), edit, (json, [at, removed, added]) => {
      const text = json.slice(0, at % json.length) + added + json.slice((at % json.length) + removed);
      expect(outcome(() => JSON.parse(jsonText(parseExactly(text))))).toEqual(outcome(() => JSON.parse(text)));
    }),
    runs(1000),
  );
});

test.each(['parquet', 'orc'])(
  'damage to %s gives rows or an error of ours, and leaves the database sound',
  async (format) => {
    const db = await database();
    const whole = readFileSync(join(import.meta.dirname, `../../../test/files/sample.${format}`));
    const read = async (bytes) => (await db.sql('FROM read_files($1)', [file(`a.${format}`, bytes)])).tuples();
    const rows = await read(whole);
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 }),
        async (edits) => {
          const bytes = Buffer.from(whole);
          for (const [at, byte] of edits) bytes[at] = byte;
          await read(bytes).catch((error) =>
            expect(error.code, error.stack).toMatch(/^(BAD_|UNSUPPORTED|OUT_OF_MEMORY)/),
          );
        },
      ),
      runs(150),
    );
    expect(await read(whole)).toEqual(rows);
  },
);
