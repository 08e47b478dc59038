import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../../test/support/seed.ts';
import { nearTest } from '../src/postings/near-terms.ts';
import { editDistance } from '../src/postings/text-query.ts';

const word = fc.string({ unit: fc.constantFrom('a', 'b', 'c', 'é', '北', '😀'), maxLength: 6 });

test('terms in order are near a word just where their edit distances say so', () => {
  const near = fc.record({ term: word, edits: fc.integer({ min: 0, max: 2 }), swaps: fc.boolean() });
  fc.assert(
    fc.property(near, fc.array(word, { maxLength: 60, size: 'max' }), (given, terms) => {
      const isNear = nearTest(given);
      const found = terms.sort().filter((term) => isNear(Buffer.from(term), 0, Buffer.byteLength(term)));
      expect(found).toEqual(terms.filter((term) => editDistance(term, given) <= given.edits));
    }),
    runs(500),
  );
});
