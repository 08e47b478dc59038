import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../../test/support/seed.ts';
import { byteTest } from '../src/postings/byte-tests.ts';
import { editDistance } from '../src/postings/text-query.ts';

const word = fc.string({ unit: fc.constantFrom('a', 'b', 'c', 'é', '北', '😀'), maxLength: 6 });

test('terms in order are near a word just where their edit distances say so', () => {
  const near = fc.record({ term: word, edits: fc.integer({ min: 0, max: 2 }), swaps: fc.boolean() });
  fc.assert(
    fc.property(near, fc.array(word, { maxLength: 60, size: 'max' }), (given, terms) => {
      const isNear = byteTest({ near: given });
      const found = terms.sort().filter((term) => isNear(Buffer.from(term), 0, Buffer.byteLength(term)));
      expect(found).toEqual(terms.filter((term) => editDistance(term, given) <= given.edits));
    }),
    runs(500),
  );
});

test('a term has an infix just where its text does', () => {
  fc.assert(
    fc.property(word, word, (term, other) => {
      const infix = [...other].slice(0, 2).join('') || 'ab';
      const hasInfix = byteTest({ infix });
      const bytes = Buffer.from(`b${term}a`);
      expect(hasInfix(bytes, 1, bytes.length - 1)).toBe(term.includes(infix));
    }),
    runs(500),
  );
});
