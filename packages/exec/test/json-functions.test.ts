/** The kernels that rebuild and compare JSON, against the same work on parsed values. */

import { isJsonText, JSON_TYPE, VARCHAR } from '@ordinaldb/columns';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { calling, evaluate } from './support/evaluate.ts';

const keys = fc.constantFrom('a', 'b', 'ab', 'é {');
const { value: values } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, 1, -2, 1.5, 'x', 'some text ], that has a } in it', 'a "quote"'),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(keys, tie('value'), { maxKeys: 3, noNullPrototype: true }),
    fc.dictionary(keys, tie('value'), { minKeys: 2, maxKeys: 4, noNullPrototype: true }),
  ),
}));
const indents = fc.constantFrom(0, 0, 1);

const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const rebuilt = (value, change) =>
  Array.isArray(value)
    ? value.map((item) => rebuilt(item, change))
    : isObject(value)
      ? Object.fromEntries(change(Object.entries(value)).map(([key, item]) => [key, rebuilt(item, change)]))
      : value;

function run(name, indent, ...args) {
  const inputs = args.map((arg) =>
    arg?.path ? [VARCHAR, [arg.path]] : [JSON_TYPE, [JSON.stringify(arg, null, indent)]],
  );
  return evaluate(calling(name), ...inputs)[0];
}

test('a value is stripped, sorted, indented and described', () => {
  fc.assert(
    fc.property(values, indents, (value, indent) => {
      const changed = (change) => JSON.stringify(rebuilt(value, change));
      expect(run('json', indent, value)).toBe(JSON.stringify(value));
      expect(run('json_strip_nulls', indent, value)).toBe(
        changed((members) => members.filter(([, item]) => item !== null)),
      );
      expect(run('json_normalize', indent, value)).toBe(
        changed((members) => members.sort(([a], [b]) => (a < b ? -1 : 1))),
      );
      expect(run('json_pretty', indent, value)).toBe(JSON.stringify(value, null, 4));
      // An escape anywhere sends the whole value past the kernel.
      expect(run('json_structure', indent, { a: value, b: 'x' })).toBe(run('json_structure', 0, { a: value, b: '"' }));
    }),
    { numRuns: 300 },
  );
});

test('a patch is merged, and a part is found', () => {
  const merged = (target, patch) => {
    if (!isObject(patch)) return patch;
    const old = isObject(target) ? target : {};
    const changes = Object.entries(patch).filter(([, item]) => item !== null);
    return Object.fromEntries([
      ...Object.entries(old).filter(([key]) => !(key in patch)),
      ...changes.map(([key, item]) => [key, merged(old[key], item)]),
    ]);
  };
  const covers = (whole, part) =>
    Array.isArray(part)
      ? Array.isArray(whole) && part.every((wanted) => whole.some((item) => covers(item, wanted)))
      : isObject(part)
        ? isObject(whole) && Object.keys(part).every((key) => key in whole && covers(whole[key], part[key]))
        : whole === part;
  const contains = (whole, part) =>
    covers(whole, part) ||
    (typeof whole === 'object' && Object.values(whole ?? {}).some((child) => contains(child, part)));
  fc.assert(
    fc.property(values, values, indents, (left, right, indent) => {
      expect(run('json_merge_patch', indent, left, right)).toBe(JSON.stringify(merged(left, right)));
      for (const part of [right, rebuilt(left, (members) => members.slice(1))]) {
        expect(run('json_covers', indent, left, part)).toBe(covers(left, part));
        expect(run('json_contains', indent, [left], part)).toBe(contains([left], part));
      }
    }),
    { numRuns: 300 },
  );
});

test('a path is set, inserted, replaced and removed', () => {
  const created = ([step, ...rest]) =>
    step === undefined ? 7 : typeof step === 'string' ? { [step]: created(rest) } : [created(rest)];
  const edited = (node, [step, ...rest], name) => {
    if (step === undefined) return name === 'json_insert' ? node : 7;
    if (typeof step === 'string' ? !isObject(node) : !Array.isArray(node)) return node;
    const copy = structuredClone(node);
    if (!(step in node)) {
      if (['json_set', 'json_insert'].includes(name) && (isObject(node) || step === node.length))
        copy[step] = created(rest);
    } else if (rest.length > 0 || name !== 'json_remove') copy[step] = edited(node[step], rest, name);
    else if (isObject(node)) delete copy[step];
    else copy.splice(step, 1);
    return copy;
  };
  const paths = fc.array(fc.oneof(keys, fc.nat(2)), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(values, paths, indents, (value, steps, indent) => {
      const path = `$${steps.map((step) => (typeof step === 'string' ? `."${step}"` : `[${step}]`)).join('')}`;
      for (const name of ['json_set', 'json_insert', 'json_replace', 'json_remove'])
        expect(run(name, indent, value, { path }, ...(name === 'json_remove' ? [] : [7]))).toBe(
          JSON.stringify(edited(value, steps, name)),
        );
    }),
    { numRuns: 300 },
  );
});

test('a text is valid just when it parses', () => {
  fc.assert(
    fc.property(
      values,
      indents,
      fc.nat(150),
      fc.constantFrom('', ...'",:[]{}\\1 \n'),
      fc.nat(1),
      (value, indent, at, put, taken) => {
        const whole = JSON.stringify(['x'.repeat(at % 70), value], null, indent);
        const texts = [whole, whole.slice(0, at), whole.slice(0, at) + put + whole.slice(at + taken)];
        expect(evaluate(calling('json_valid'), [VARCHAR, texts])).toEqual(texts.map(isJsonText));
      },
    ),
    { numRuns: 500 },
  );
});
