import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findPhrase } from '../src/postings/phrases.ts';
import { editDistance } from '../src/postings/text-query.ts';

/** Each match of a phrase in a text, as where it starts and how far off it is. A letter is a word. */
function matches(phrase, text, slop) {
  const slots = [...phrase].map((term, position) => ({ terms: [term], position }));
  const positions = [...phrase].map((term) => [...text].flatMap((word, at) => (word === term ? [at] : [])));
  const found = [];
  findPhrase({ slots, slop }, positions, ([first], moves) => found.push([positions[0][first], moves]));
  return found;
}

const words = (minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom(...'abc'), minLength, maxLength, size: 'max' });

test('an exact phrase is found wherever the text has it', () => {
  fc.assert(
    fc.property(words(1, 3), words(0, 40), (phrase, text) => {
      expect(matches(phrase, text, 0)).toEqual(
        [...text].flatMap((_, at) => (text.startsWith(phrase, at) ? [[at, 0]] : [])),
      );
    }),
  );
});

test.each([
  ['ab', 'axb', 0, []],
  ['ab', 'axb', 1, [[0, 1]]],
  ['ab', 'ba', 1, []],
  ['ab', 'ba', 2, [[1, 2]]],
  ['ab', 'aab', 5, [[1, 0]]],
  ['aa', 'xax', 5, []],
])('the phrase %s in %s, with a slop of %i', (phrase, text, slop, expected) => {
  expect(matches(phrase, text, slop)).toEqual(expected);
});

test('the edit distance is that of its definition, up to the bound', () => {
  const distance = ([first, ...left], [other, ...right]) =>
    first === undefined || other === undefined
      ? left.length + right.length + Number(first !== other)
      : Math.min(
          distance(left, right) + Number(first !== other),
          distance(left, [other, ...right]) + 1,
          distance([first, ...left], right) + 1,
        );
  const word = fc.string({ unit: fc.constantFrom(...'ab😀'), maxLength: 5 });
  fc.assert(
    fc.property(word, word, fc.nat(2), (text, term, edits) => {
      const found = editDistance(text, { term, edits, swaps: false });
      expect(Math.min(found, edits + 1)).toBe(Math.min(distance(text, term), edits + 1));
    }),
  );
});

test('a swap of neighbours is one edit, where swaps count', () => {
  expect([true, false].map((swaps) => editDistance('form', { term: 'from', edits: 2, swaps }))).toEqual([1, 2]);
});
