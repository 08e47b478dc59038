import { OrdinalError } from '@ordinaldb/runtime';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isWrite, lastQueryOf, parse, unfinishedBegin } from '../src/index.ts';
import { Lexer } from '../src/lexer.ts';
import { Source } from '../src/source.ts';

function tokensOf(sql) {
  const lexer = new Lexer(new Source(sql));
  const tokens = [];
  for (let token = lexer.next(); token.kind !== 'end'; token = lexer.next()) tokens.push([token.kind, token.text]);
  return tokens;
}

/** Statements without the places of their parts. */
const shapeOf = (sql) =>
  JSON.stringify(parse(sql), (key, value) =>
    ['start', 'end', 'source'].includes(key) ? undefined : typeof value === 'bigint' ? `${value}` : value,
  );

describe('the lexer', () => {
  const tricky = fc.string({ unit: fc.constantFrom(...'\'"\\$-/*;\n aeé😀1.'), minLength: 1, size: '+1' });

  test('reads any text back from each kind of quotes', () => {
    fc.assert(
      fc.property(tricky, (text) => {
        const quoted = [
          `'${text.replaceAll("'", "''")}'`,
          `E'${text.replace(/['\\]/g, '\\$&')}'`,
          `$q$${text}$q$`,
          `"${text.replaceAll('"', '""')}"`,
        ];
        expect(tokensOf(quoted.join(' '))).toEqual(
          ['string', 'string', 'string', 'quotedName'].map((kind) => [kind, text]),
        );
      }),
    );
  });

  test('takes any text, or refuses it with a place', () => {
    fc.assert(
      fc.property(tricky, (text) => {
        try {
          tokensOf(text);
        } catch (error) {
          expect(error).toBeInstanceOf(OrdinalError);
          expect(error.message).toMatch(/line \d+, column \d+/i);
        }
      }),
    );
  });

  test('passes over comments, which nest', () => {
    expect(tokensOf("1 /* a /* b */ ' */ 2 -- 3\n4").map(([, text]) => text)).toEqual(['1', '2', '4']);
  });
});

test.each([
  ['a + b * c', 'a + (b * c)', '(a + b) * c'],
  ['a - b - c', '(a - b) - c', 'a - (b - c)'],
  ['a OR b AND c', 'a OR (b AND c)', '(a OR b) AND c'],
  ['NOT a = b', 'NOT (a = b)', '(NOT a) = b'],
  ['a = b IS NULL', '(a = b) IS NULL', 'a = (b IS NULL)'],
  ['-a::INTEGER', '-(a::INTEGER)', '(-a)::INTEGER'],
  ['a || b LIKE c', '(a || b) LIKE c', 'a || (b LIKE c)'],
  ['a BETWEEN b AND c AND d', '(a BETWEEN b AND c) AND d', 'a BETWEEN b AND (c AND d)'],
])('%s is %s, not %s', (...forms) => {
  const [bare, same, other] = forms.map((form) => shapeOf(`SELECT 1 WHERE ${form}`));
  expect(bare).toBe(same);
  expect(bare).not.toBe(other);
});

describe('what a script does', () => {
  test.each([
    ['FROM t', false],
    ['WITH q AS (FROM t) FROM q', false],
    ['SET threads = 1', false],
    ["COPY t TO 'a.csv'", false],
    ["COPY t FROM 'a.csv'", true],
    ['/* /* SELECT */ */ DELETE FROM t', true],
    ['CREATE VIEW v AS FROM t', true],
    ['OPTIMIZE t', true],
  ])('%s writes: %s', (sql, writes) => {
    expect(parse(sql).map(isWrite)).toEqual([writes]);
  });

  test('a BEGIN is unfinished until a COMMIT or ROLLBACK follows it', () => {
    const scripts = ['BEGIN; COMMIT', 'BEGIN; ROLLBACK; BEGIN', 'BEGIN; SAVEPOINT s; ROLLBACK TO s'];
    expect(scripts.map((sql) => unfinishedBegin(parse(sql))?.start)).toEqual([undefined, 17, 0]);
  });

  test('its last query is run again with its settings, and none of its writes', () => {
    const script = parse('SET threads = 1; SELECT 1; DELETE FROM t; SELECT 2; DROP TABLE t');
    expect(lastQueryOf(script, 'rows')).toEqual([script[0], script[3]]);
    expect(() => lastQueryOf(parse('DELETE FROM t'), 'plan')).toThrow('no query');
  });
});
