/** The loops over vectors, against plain definitions of the same functions. */

import { createHash } from 'node:crypto';
import {
  BIGINT,
  BOOLEAN,
  converter,
  DOUBLE,
  decimal,
  FLOAT,
  INTEGER,
  listOf,
  SMALLINT,
  shiftDecimal,
  typeName,
  VARCHAR,
} from '@ordinaldb/columns';
import fc from 'fast-check';
import { distance } from 'fastest-levenshtein';
import { RE2JS } from 're2js';
import { describe, expect, test } from 'vitest';
import { call } from '../src/functions/scalar/catalog.ts';
import { cast, constant } from '../src/plan/expression.ts';
import { calling, evaluate, rows, strict, text, textOf, upToDigits } from './support/evaluate.ts';

describe('a cast gives what its converter gives', () => {
  const doubles = fc.oneof(
    fc.double(),
    fc.tuple(fc.integer(), fc.nat(9)).map(([digits, places]) => Number(`${digits}5e-${places}`)),
  );
  const sources = [
    [BOOLEAN, fc.boolean()],
    [INTEGER, fc.integer()],
    [BIGINT, fc.oneof(upToDigits(18), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n))],
    [decimal(18, 3), upToDigits(18)],
    [decimal(38, 10), upToDigits(38)],
    [DOUBLE, doubles],
    [FLOAT, doubles.map((value) => Math.fround(value / 1000))],
    [
      VARCHAR,
      fc.oneof(
        textOf('0159.-e '),
        upToDigits(21).map(String),
        doubles.map(String),
        fc.constantFrom('TRUE', 'false', 'inf', 'no', 'x'),
      ),
    ],
  ];
  const targets = [SMALLINT, decimal(6, 2), decimal(30, 1), ...sources.map(([type]) => type)];

  test.each(sources.map((source) => [typeName(source[0]), ...source]))('from %s', (_, from, value) => {
    fc.assert(
      fc.property(fc.constantFrom(...targets), rows(value), (to, values) => {
        const expected = values.map((each) => converter(from, to)(each) ?? null);
        expect(evaluate((input) => cast(input, to, true), [from, values])).toEqual(expected);
      }),
      { numRuns: 300 },
    );
  });
});

test('wide decimals add, subtract, multiply and round exactly, or overflow', () => {
  const type = decimal(38, 0);
  const operations = { add: (a, b) => a + b, subtract: (a, b) => a - b, multiply: (a, b) => a * b };
  fc.assert(
    fc.property(fc.constantFrom(...Object.keys(operations)), upToDigits(38), upToDigits(38), (name, a, b) => {
      const run = () => evaluate(calling(name), [type, [a, null]], [type, [b, b]]);
      const result = operations[name](a, b);
      if (result > -(10n ** 38n) && result < 10n ** 38n) expect(run()).toEqual([result, null]);
      else expect(run).toThrow(/Overflow/);
      expect(evaluate(calling('round'), [decimal(38, 3), [a]])).toEqual([shiftDecimal(a, -3)]);
    }),
    { numRuns: 500 },
  );
});

test.each(['round', 'round_even', 'trunc'])('%s to constant digits agrees with its exact form', (name) => {
  const wide = decimal(38, 4);
  fc.assert(
    fc.property(rows(upToDigits(16)), fc.nat(5), (values, digits) => {
      const round = calling(name, constant(digits, INTEGER));
      // One value past 64 bits sends the whole batch another way.
      expect(evaluate(round, [wide, values])).toEqual(evaluate(round, [wide, [10n ** 30n, ...values]]).slice(1));
    }),
  );
});

describe('regular expressions', () => {
  const { pattern } = fc.letrec((tie) => ({
    atom: fc.oneof(
      { depthSize: 'small' },
      fc.constantFrom(
        'a',
        'b',
        'ab',
        'é',
        '.',
        '[ab]',
        '[^a]',
        '\\w',
        '\\s',
        '\\pL',
        '(?i:A)',
        '(?i:É)',
        '(?:^)',
        '(?:$)',
        '(?m:^)',
        '(?m:$)',
        '(?:\\b)',
        '(?:\\B)',
      ),
      tie('pattern').map((inner) => `(${inner})`),
    ),
    piece: fc
      .tuple(tie('atom'), fc.constantFrom('', '', '', '*', '+', '?', '*?', '+?', '??', '{2}'))
      .map((parts) => parts.join('')),
    pattern: fc
      .array(
        fc.array(tie('piece'), { maxLength: 3 }).map((pieces) => pieces.join('')),
        { minLength: 1, maxLength: 2 },
      )
      .map((choices) => choices.join('|')),
  }));

  function allMatches(source, subject, group) {
    const match = RE2JS.compile(source).matcher(subject);
    const found = [];
    while (match.find()) found.push(group <= match.groupCount() ? match.group(group) : null);
    return found;
  }

  test('find the matches and groups that re2js finds', () => {
    fc.assert(
      fc.property(pattern, rows(textOf('aabé \nÉ日')), fc.nat(2), (source, texts, group) => {
        const run = (name, ...more) => evaluate(calling(name, text(source), ...more), [VARCHAR, texts]);
        const compiled = RE2JS.compile(source);
        expect(run('regexp_matches')).toEqual(texts.map(strict((each) => compiled.test(each))));
        expect(run('regexp_full_match')).toEqual(texts.map(strict((each) => compiled.testExact(each))));
        expect(run('regexp_extract_all', constant(group, INTEGER))).toEqual(
          texts.map(strict((each) => allMatches(source, each, group))),
        );
      }),
      { numRuns: 400 },
    );
  });

  test.each([
    [
      'has more states than are kept',
      '([ab]*a[ab]{12})c',
      `${Array.from({ length: 900 }, (_, index) => (index * 7919).toString(2))
        .join('')
        .replace(/./g, (bit) => 'ab'[bit])}a${'b'.repeat(12)}c`,
    ],
    ['matches more bytes than the trail holds', 'x(é*)y', `x${'é'.repeat(140_000)}y`],
  ])('a pattern that %s still matches', (_, source, subject) => {
    const [group] = allMatches(source, subject, 1);
    expect(group.length).toBeGreaterThan(1000);
    expect(evaluate(calling('regexp_extract', text(source), constant(1, INTEGER)), [VARCHAR, [subject, 'no']])).toEqual(
      [group, ''],
    );
  });
});

test('LIKE agrees with a regular expression, for a constant pattern and a varying one', () => {
  fc.assert(
    fc.property(textOf('aé😀%_', 5), rows(textOf('aaé😀', 6)), (pattern, texts) => {
      const regexp = new RegExp(`^${pattern.replaceAll('%', '.*').replaceAll('_', '.')}$`, 'u');
      const expected = texts.map(strict((each) => regexp.test(each)));
      expect(evaluate(calling('like', text(pattern)), [VARCHAR, texts])).toEqual(expected);
      expect(evaluate(calling('like'), [VARCHAR, texts], [VARCHAR, texts.map(() => pattern)])).toEqual(expected);
    }),
  );
});

test('functions of text count code points', () => {
  const big = (value) => constant(BigInt(value), BIGINT);
  fc.assert(
    fc.property(rows(textOf('abZ é,😀', 70)), fc.nat(40), fc.nat(40), (texts, start, count) => {
      const check = (make, plain) => expect(evaluate(make, [VARCHAR, texts])).toEqual(texts.map(strict(plain)));
      check(calling('substring', big(start + 1), big(count)), (each) => [...each].slice(start, start + count).join(''));
      check(calling('right', big(count + 1)), (each) => [...each].slice(-count - 1).join(''));
      check(calling('length'), (each) => BigInt([...each].length));
      check(calling('upper'), (each) => each.toUpperCase());
      check(calling('trim'), (each) => each.trim());
      check(calling('replace', text('a'), text('ééé')), (each) => each.replaceAll('a', 'ééé'));
      check(calling('string_split', text(',')), (each) => each.split(','));
      check(calling('split_part', text(','), big(-2)), (each) => each.split(',').at(-2) ?? '');
      check(calling('url_encode'), encodeURIComponent);
      check((input) => call('url_decode', [call('url_encode', [input])]), String);
    }),
  );
});

test.each(['md5', 'sha1', 'sha256'])('%s is right at every length around a block', (name) => {
  const texts = Array.from({ length: 200 }, (_, length) => 'The quick brown fox é'.repeat(10).slice(0, length));
  expect(evaluate(calling(name), [VARCHAR, [null, ...texts]])).toEqual([
    null,
    ...texts.map((each) => createHash(name).update(each).digest('hex')),
  ]);
});

test('levenshtein agrees with a library past one word of bits', () => {
  fc.assert(
    fc.property(textOf('abc', 100), textOf('abc', 100), (left, right) => {
      expect(evaluate(calling('levenshtein'), [VARCHAR, [left]], [VARCHAR, [right]])).toEqual([
        BigInt(distance(left, right)),
      ]);
    }),
  );
});

test('functions of arrays agree with those of JavaScript', () => {
  const lists = fc.array(fc.option(fc.constantFrom('a', 'b', 'c', ''), { freq: 6 }), { maxLength: 6 });
  const present = (list) => list.filter((item) => item !== null);
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.option(lists), lists), { minLength: 1 }), (pairs) => {
      const inputs = [0, 1].map((side) => [listOf(VARCHAR), pairs.map((pair) => pair[side])]);
      const check = (name, plain) =>
        expect(evaluate(calling(name), ...inputs.slice(0, plain.length))).toEqual(
          pairs.map(([a, b]) => a && plain(a, b)),
        );
      check('list_distinct', (a) => [...new Set(present(a))]);
      check('list_sort', (a) => [...present(a).sort(), ...a.filter((item) => item === null)]);
      check('list_reverse', (a) => a.toReversed());
      check('concat_lists', (a, b) => [...a, ...b]);
      check('list_has_all', (a, b) => present(b).every((item) => a.includes(item)));
      check('list_intersect', (a, b) => [...new Set(present(a))].filter((item) => b.includes(item)));
    }),
  );
});

test.each([
  ['ln', Math.log],
  ['log2', Math.log2],
  ['log10', Math.log10],
  ['exp', Math.exp],
])('%s is within the last bit of what Math gives', (name, apply) => {
  const doubles = fc.oneof(
    fc.double(),
    fc.integer().map((value) => value / 3e6),
    fc.integer().map((value) => 1 + value / 2 ** 45),
  );
  fc.assert(
    fc.property(fc.array(doubles, { minLength: 1 }), (values) => {
      for (const [row, result] of evaluate(calling(name), [DOUBLE, values]).entries()) {
        const expected = apply(values[row]);
        if (!Object.is(result, expected)) expect(Math.abs(result / expected - 1)).toBeLessThanOrEqual(2 ** -52);
      }
    }),
    { numRuns: 300 },
  );
});

test('pow is within the last bits of what Math gives, and gamma steps as the factorials do', () => {
  const some = (divisor) =>
    fc.oneof(
      fc.integer().map((value) => value / divisor),
      fc.constantFrom(2, 0.5, 0, Number.NaN),
    );
  const expectNear = (result, expected, share) => {
    if (!Object.is(result, expected)) expect(Math.abs(result / expected - 1)).toBeLessThanOrEqual(share);
  };
  fc.assert(
    fc.property(fc.array(fc.tuple(some(3e6), some(3e7)), { minLength: 1 }), (pairs) => {
      const [bases, exponents] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
      const powers = evaluate(calling('pow'), [DOUBLE, bases], [DOUBLE, exponents]);
      for (const [row, base] of bases.entries())
        if (base !== 1) expectNear(powers[row], base ** exponents[row], 2 ** -51);
      const sizes = exponents.map((value) => Math.abs(value) + 3);
      const of = (name, step) => evaluate(calling(name), [DOUBLE, sizes.map((size) => size + step)]);
      const [gammas, nexts, logs] = [of('gamma', 0), of('gamma', 1), of('lgamma', 0)];
      for (const [row, size] of sizes.entries()) {
        expectNear(nexts[row], size * gammas[row], 1e-12);
        expectNear(logs[row], Math.log(gammas[row]), 1e-12);
      }
    }),
  );
});

test('many texts are tested by a pattern, escaped and translated as each is alone', () => {
  const texts = fc.array(fc.option(textOf('abc/ %é\n', 20)), { minLength: 300, maxLength: 300 });
  fc.assert(
    fc.property(texts, fc.constantFrom('a[bc]+$', '^b|é', '\\bc', 'ca+'), (values, pattern) => {
      const run = (name, ...constants) => evaluate(calling(name, ...constants.map(text)), [VARCHAR, values]);
      // The second time, the automaton knows its steps.
      for (const _ of [1, 2])
        expect(run('regexp_matches', pattern)).toEqual(values.map(strict((each) => new RegExp(pattern).test(each))));
      expect(run('url_encode')).toEqual(values.map(strict(encodeURIComponent)));
      expect(run('translate', 'aa/', 'xy')).toEqual(
        values.map(strict((each) => each.replaceAll('a', 'x').replaceAll('/', ''))),
      );
    }),
    { numRuns: 12 },
  );
});

test('integers are written in any base, counted in bits and shifted', () => {
  fc.assert(
    fc.property(rows(upToDigits(18)), fc.integer({ min: 2, max: 36 }), (values, base) => {
      const sizes = values.map(strict((value) => (value < 0n ? -value : value)));
      const bits = values.map(strict((value) => BigInt.asUintN(64, value).toString(2)));
      expect(evaluate(calling('abs'), [BIGINT, values])).toEqual(sizes);
      expect(evaluate(calling('bin'), [BIGINT, values])).toEqual(bits);
      expect(evaluate(calling('bit_count'), [BIGINT, values])).toEqual(
        bits.map(strict((each) => each.replaceAll('0', '').length)),
      );
      expect(evaluate(calling('to_base', constant(base, INTEGER)), [BIGINT, sizes])).toEqual(
        sizes.map(strict((size) => size.toString(base).toUpperCase())),
      );
      expect(evaluate(calling('shift_left', constant(3n, BIGINT)), [BIGINT, sizes])).toEqual(
        sizes.map(strict((size) => size * 8n)),
      );
    }),
  );
});
