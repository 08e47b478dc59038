import { BIGINT, BOOLEAN, compareScalars, DOUBLE, decimal, INTEGER, VARCHAR } from '@ordinaldb/columns';
import { and, compare, newColumn, outputOf } from '@ordinaldb/exec';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../../test/support/seed.ts';
import { bag, createTable, rowsOf, withEngine } from './support/engine.ts';

/** Each has values that differ and share a rank, or that a double cannot hold. */
const DOMAINS = [
  { type: INTEGER, values: [-7, -1, 0, 1, 2, 3, 5, 8, 300] },
  { type: BIGINT, values: [-(2n ** 63n), -1n, 0n, 2n ** 60n, 2n ** 60n + 1n, 2n ** 60n + 2n] },
  { type: DOUBLE, values: [-Infinity, -1.5, 0, 2, Infinity, Number.NaN] },
  { type: decimal(38, 0), values: [-(2n ** 70n), -3n, -2n, 1n, 2n ** 64n, 2n ** 64n + 1n] },
  { type: VARCHAR, values: ['', 'a', 'prefix', 'prefix 1', 'prefix 2', 'é'] },
];
const HOLDS = { '<': (o) => o < 0, '<=': (o) => o <= 0, '>': (o) => o > 0, '>=': (o) => o >= 0 };

const cases = fc.constantFrom(...DOMAINS).chain(({ type, values }) => {
  const value = fc.constantFrom(...values, null);
  const rows = (minLength) =>
    fc.array(fc.tuple(fc.constantFrom(1, 1, 1, 2, null), value, value), { minLength, maxLength: 90 });
  const side = fc.integer({ min: 1, max: 2 });
  return fc.record({
    type: fc.constant(type),
    lefts: rows(1),
    rights: rows(60),
    tests: fc.array(fc.tuple(side, fc.constantFrom(...Object.keys(HOLDS)), side), { minLength: 1, maxLength: 3 }),
    join: fc.constantFrom('inner', 'full', 'semi', 'rightAnti', 'mark'),
    hasKey: fc.boolean(),
    parallel: fc.boolean(),
  });
});

test('joins on inequalities agree with nested loops', async () => {
  const property = fc.asyncProperty(cases, ({ type, lefts, rights, tests, join, hasKey, parallel }) =>
    withEngine({ parallel }, async (engine) => {
      const columns = [
        { name: 'key', type: INTEGER },
        { name: 'a', type },
        { name: 'b', type },
      ];
      const [left, right] = [
        await createTable(engine, 'l', columns, [lefts]),
        await createTable(engine, 'r', columns, [rights]),
      ];
      const [l, r] = [outputOf(left), outputOf(right)];
      const plan = {
        kind: 'join',
        type: join,
        left,
        right,
        keys: hasKey ? [{ left: l[0], right: r[0], nullSafe: false }] : [],
        condition: and(tests.map(([a, operator, b]) => compare(l[a], operator, r[b]))),
        mark: join === 'mark' ? newColumn('mark', BOOLEAN) : undefined,
      };
      const matches = (x, y) =>
        (!hasKey || (x[0] !== null && x[0] === y[0])) &&
        tests.every(
          ([a, operator, b]) => x[a] !== null && y[b] !== null && HOLDS[operator](compareScalars(x[a], y[b])),
        );
      const pairs = lefts.flatMap((x) => rights.filter((y) => matches(x, y)).map((y) => [...x, ...y]));
      const hasMatch = (x) => rights.some((y) => matches(x, y));
      const unmatchedRights = rights.filter((y) => !lefts.some((x) => matches(x, y)));
      const nulls = [null, null, null];
      const expected = {
        inner: pairs,
        full: [
          ...pairs,
          ...lefts.filter((x) => !hasMatch(x)).map((x) => [...x, ...nulls]),
          ...unmatchedRights.map((y) => [...nulls, ...y]),
        ],
        semi: lefts.filter(hasMatch),
        rightAnti: unmatchedRights,
        mark: lefts.map((x) => [...x, hasMatch(x)]),
      }[join];
      expect(bag(await rowsOf(engine, plan))).toEqual(bag(expected));
    }),
  );
  await fc.assert(property, runs(120));
});
