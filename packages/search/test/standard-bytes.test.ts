import { frameColumnOf, frameColumnValues, listOf, VARCHAR } from '@ordinaldb/columns';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../../test/support/seed.ts';
import { analyze } from '../../index/src/analysis/analyzers.ts';
import { standardTokensOf } from '../../index/src/analysis/standard-bytes.ts';

const piece = fc.oneof(
  { weight: 30, arbitrary: fc.constantFrom(...'aZq09_ .,;:\'-@"\n', 'x'.repeat(253), '1.'.repeat(127)) },
  { weight: 1, arbitrary: fc.constantFrom('é', 'Ⱥ', '北', '😀') },
);

test('a column gets the tokens that the standard analyzer gives each of its texts', () => {
  const texts = fc.array(fc.option(fc.string({ unit: piece, maxLength: 16 })));
  fc.assert(
    fc.property(texts, (rows) => {
      const expected = rows.map((text) => analyze('standard', text ?? '').map(({ term }) => term));
      expect(frameColumnValues(standardTokensOf(frameColumnOf(rows, VARCHAR)), listOf(VARCHAR))).toEqual(expected);
    }),
    runs(1000),
  );
});
