import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runs } from '../../../test/support/seed.ts';
import { RequestError } from '../src/request/errors.ts';
import { Json } from '../src/request/json.ts';
import { parseNumerals, writeJson } from '../src/request/json-text.ts';
import { updateScript } from '../src/scripts/script.ts';

const SOURCE = '{"n":7,"x":7.0,"tags":["a","b"],"o":{"k":null}}';

function updated(source, params = {}) {
  const ctx = { _source: parseNumerals(SOURCE), op: 'index' };
  updateScript(new Json({ source, params }))(ctx);
  return ctx;
}

describe('an update script', () => {
  test.each([
    ['ctx._source.n / 2', '3'],
    ['ctx._source.x / 2', '3.5'],
    ['ctx._source.x * 2', '14.0'],
    ['-ctx._source.n % 4 + 2 * 3', '3'],
    ['9007199254740993L + params.by', '9007199254740995'],
    ['(int) 3.9 + Math.round(0.5)', '4'],
    ["'n' + ctx._source.n + ctx._source.x", '"n77.0"'],
    ["ctx._source.o.k?.length() ?: 'none'", '"none"'],
    ["ctx._source.tags.contains('b') && !ctx._source.containsKey('constructor')", 'true'],
    ["ctx['_source'].tags[-1].toUpperCase()", '"B"'],
    ["['a': [1, 2.0]]", '{"a":[1,2.0]}'],
    ['ctx._source.n++ + ++ctx._source.n', '16'],
    ['ctx._source.n *= 1.5', '10'],
    ['ctx._source.x *= 1.5', '10.5'],
    ['ctx._source.__proto__', 'null'],
  ])('computes %s', (expression, expected) => {
    expect(writeJson(updated(`ctx._source.r = ${expression}`, { by: 2 })._source.r)).toBe(expected);
  });

  test.each([
    ["if (!ctx._source.tags.contains('c')) { ctx._source.tags.add('c') } else ctx.op = 'noop'", ['a', 'b', 'c']],
    ["ctx._source.tags.remove(ctx._source.tags.indexOf('a'))", ['b']],
    ["ctx._source.tags.removeIf(tag -> tag == 'b') // the last", ['a']],
    ['for (int i = 0; i < 5; i++) { if (i == 1) break; ctx._source.tags[i] += i }', ['a0', 'b']],
    ['def all = new ArrayList(); for (tag in ctx._source.tags) all.add(0, tag); ctx._source.tags = all', ['b', 'a']],
  ])('runs %s', (source, tags) => {
    expect(updated(source)._source.tags).toEqual(tags);
  });

  test.each([
    ['ctx._source.n.getClass()', 'the method "getClass" is not supported'],
    ['process.exit(1)', 'the function "process.exit" is not supported'],
    ['ctx._source.n = count', 'the variable "count" is not supported'],
    ['Set seen = null', 'the type "Set" is not supported'],
    ['ctx._source.tags.sort((a, b) -> b - a)', 'a lambda with its parameters in parentheses is not supported'],
    ['ctx._source.tags.removeIf(a -> { return true })', 'a lambda with a block is not supported'],
    ['ctx._source.tags.removeIf(String::isEmpty)', 'a method reference is not supported'],
    ['try { 1 }', '"try" is not supported'],
    ['ctx._source.n +', 'expected a name or a value, but found its end'],
    ['ctx._source.none += 1', 'expected a number, but found null'],
    ['ctx._source.n /= 0', 'divided by zero'],
    ['while (true) {}', 'limit of 1000000 steps'],
    ["def s = 'ab'; while (true) s += s", 'a string is longer than the limit'],
    ['ctx._source.o.k = ctx._source', 'holds itself'],
    [
      "def s = 'ab'; for (int i = 0; i < 20; i++) s += s; for (int i = 0; i < 999; i++) ctx._source['k' + i] = s",
      'too large',
    ],
    [`${'('.repeat(5000)}1`, 'nested deeper than the limit'],
  ])('refuses %#', (source, message) => {
    expect(() => updated(source)).toThrow(message);
  });

  test('of any tokens runs or is refused', () => {
    const tokens = `ctx ctx._source.n ctx._source.tags params . ?. [ ] ( ) { } , ; : ? = += ++ + - / < == && ! -> 1 2.5 'a' null if else for in def int x new ArrayList return add size remove Math max instanceof List`;
    const property = fc.property(fc.array(fc.constantFrom(...tokens.split(' ')), { maxLength: 9 }), (words) => {
      try {
        updated(words.join(' '));
      } catch (error) {
        expect(error).toBeInstanceOf(RequestError);
      }
    });
    fc.assert(property, runs(3000));
  });
});
