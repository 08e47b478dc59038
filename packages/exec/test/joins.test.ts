import { BIGINT, BOOLEAN, DOUBLE, decimal, INTEGER, listOf, VARCHAR } from '@ordinaldb/columns';
import { compare, constant, newColumn, outputOf, passOn } from '@ordinaldb/exec';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runs } from '../../../test/support/seed.ts';
import { bag, createTable, rowCountsOf, rowsOf, show, withEngine } from './support/engine.ts';

const TYPES = ['inner', 'left', 'right', 'full', 'single', 'semi', 'anti', 'rightSemi', 'rightAnti', 'mark'];

/** Their values call for each kind of index: direct, hashed within a range, and hashed whole. */
const COLUMNS = [
  { name: 'dense', type: INTEGER, values: [-1, 0, 1, 2, 3, 300] },
  { name: 'sparse', type: BIGINT, values: [-(2n ** 63n), -5n, 0n, 2n ** 40n, 2n ** 40n + 8n] },
  { name: 'word', type: VARCHAR, values: ['', 'a', 'b', 'a long word, longer than a register'] },
  { name: 'real', type: DOUBLE, values: [0, -0, 1.5, Number.NaN] },
  { name: 'wide', type: decimal(38, 0), values: [1n, 2n ** 64n + 1n, -3n] },
  { name: 'flag', type: BOOLEAN, values: [true, false] },
  { name: 'words', type: listOf(VARCHAR), values: [[], ['a'], ['b', null]] },
];
const WORD = 2;

const table = fc.record({
  encoding: fc.constantFrom('auto', 'dictionary', 'plain'),
  segments: fc.array(
    fc.array(fc.tuple(...COLUMNS.map(({ values }) => fc.constantFrom(...values, null))), { maxLength: 6 }),
    { maxLength: 3 },
  ),
});
const joinShape = fc.record({
  type: fc.constantFrom(...TYPES),
  keys: fc.array(fc.record({ index: fc.nat(5), nullSafe: fc.boolean() }), { maxLength: 2 }),
  hasCondition: fc.boolean(),
});

function joinPlan({ type, keys, hasCondition }, left, right) {
  const [lefts, rights] = [outputOf(left), outputOf(right)];
  return {
    kind: 'join',
    type,
    left,
    right,
    keys: keys.map(({ index, nullSafe }) => ({ left: lefts[index], right: rights[index], nullSafe })),
    condition: hasCondition ? compare(lefts[0], '<=', rights[0]) : undefined,
    mark: type === 'mark' ? newColumn('mark', BOOLEAN) : undefined,
  };
}

/** Nested loops. Gives `undefined` where a `single` join must fail. */
function joinModel({ type, keys, hasCondition }, [lefts, leftWidth], [rights, rightWidth]) {
  const matches = (left, right) =>
    keys.every(
      ({ index, nullSafe }) => (nullSafe || left[index] !== null) && show(left[index]) === show(right[index]),
    ) &&
    (!hasCondition || (left[0] !== null && right[0] !== null && left[0] <= right[0]));
  const partners = (left) => rights.filter((right) => matches(left, right));
  const isWanted = (right) => lefts.some((left) => matches(left, right));
  const pairs = lefts.flatMap((left) => partners(left).map((right) => [...left, ...right]));
  const lonelyLefts = lefts.filter((left) => partners(left).length === 0);
  const lonelyRights = rights.filter((right) => !isWanted(right));
  const paddedLefts = lonelyLefts.map((left) => [...left, ...Array(rightWidth).fill(null)]);
  const paddedRights = lonelyRights.map((right) => [...Array(leftWidth).fill(null), ...right]);
  return {
    inner: pairs,
    left: [...pairs, ...paddedLefts],
    right: [...pairs, ...paddedRights],
    full: [...pairs, ...paddedLefts, ...paddedRights],
    single: lefts.some((left) => partners(left).length > 1) ? undefined : [...pairs, ...paddedLefts],
    semi: lefts.filter((left) => !lonelyLefts.includes(left)),
    anti: lonelyLefts,
    rightSemi: rights.filter(isWanted),
    rightAnti: lonelyRights,
    mark: lefts.map((left) => [...left, !lonelyLefts.includes(left)]),
  }[type];
}

const countBy = (input, keys) => ({
  kind: 'aggregate',
  input,
  keys: passOn(keys),
  calls: [{ name: 'count', column: newColumn('rows', BIGINT) }],
});

test('two joins of any kind, and a grouping of their text, agree with nested loops', async () => {
  const setup = fc.record({ parallel: fc.boolean(), spills: fc.boolean(), isBushy: fc.boolean() });
  const property = fc.asyncProperty(
    setup,
    fc.tuple(table, table, table),
    joinShape,
    joinShape,
    (options, tables, first, second) =>
      withEngine(options, async (engine) => {
        fc.pre(first.type !== 'single');
        const scans = [];
        for (const [index, { encoding, segments }] of tables.entries()) {
          const columns = COLUMNS.map(({ name, type }) => ({
            name,
            type,
            encoding: type === BOOLEAN ? 'auto' : encoding,
          }));
          scans.push(await createTable(engine, `t${index}`, columns, segments));
        }
        const [a, b, c] = tables.map(({ segments }) => [segments.flat(), COLUMNS.length]);
        const lower = joinPlan(first, scans[0], scans[1]);
        const lowerRows = [joinModel(first, a, b), outputOf(lower).length];
        const plan = options.isBushy ? joinPlan(second, scans[2], lower) : joinPlan(second, lower, scans[2]);
        const expected = options.isBushy ? joinModel(second, c, lowerRows) : joinModel(second, lowerRows, c);
        if (!expected) return void (await expect(rowsOf(engine, plan)).rejects.toThrow(/more than one row/));
        expect(bag(await rowsOf(engine, plan))).toEqual(bag(expected));

        const places = outputOf(plan).flatMap(({ name }, place) => (name === COLUMNS[WORD].name ? [place] : []));
        const counts = new Map();
        for (const row of expected) {
          const key = JSON.stringify(places.map((place) => row[place]));
          counts.set(key, (counts.get(key) ?? 0n) + 1n);
        }
        const groups = await rowsOf(
          engine,
          countBy(
            plan,
            places.map((place) => outputOf(plan)[place]),
          ),
        );
        expect(bag(groups)).toEqual(bag([...counts].map(([key, count]) => [...JSON.parse(key), count])));
      }),
  );
  await fc.assert(property, runs(400));
});

const numbers = (engine, name, count, keyOf) =>
  createTable(
    engine,
    name,
    [
      { name: 'key', type: BIGINT },
      { name: 'id', type: INTEGER },
    ],
    [Array.from({ length: count }, (_, id) => [keyOf(id), id])],
  );
const on = (type, left, right, condition) => ({
  kind: 'join',
  type,
  left,
  right,
  keys: [{ left: outputOf(left)[0], right: outputOf(right)[0], nullSafe: false }],
  condition,
});
const totals = (input, columns) => ({
  kind: 'aggregate',
  input,
  keys: [],
  calls: [undefined, ...columns].map((argument) => ({
    name: argument ? 'total' : 'count',
    argument,
    column: newColumn('total', BIGINT),
  })),
});

describe.each([
  ['dense', 1],
  ['sparse', 1e9],
])('on %s keys', (_, stride) => {
  test('a full join of many batches, built by two threads, has every pair once', () =>
    withEngine({ parallel: true }, async (engine) => {
      const left = await numbers(engine, 'l', 90_000, (id) => (id % 30_000) * stride);
      const right = await numbers(engine, 'r', 150_000, (id) => (10_000 + (id % 30_000)) * stride);
      const sum = (count, isCounted) =>
        Array.from({ length: count }, (_, id) => id * isCounted(id % 30_000)).reduce((a, b) => a + b);
      const expected = [
        20_000 * 15 + 10_000 * 3 + 10_000 * 5,
        sum(90_000, (key) => (key < 10_000 ? 1 : 5)),
        sum(150_000, (key) => (key < 20_000 ? 3 : 1)),
      ];
      const plan = totals(on('full', left, right), [outputOf(left)[1], outputOf(right)[1]]);
      expect(await rowsOf(engine, plan)).toEqual([expected.map(BigInt)]);
    }));

  test('a runtime filter stops rows at the scan, beneath a grouping', () =>
    withEngine({}, async (engine) => {
      const left = await numbers(engine, 'l', 200_000, (id) => id * stride);
      const right = await numbers(engine, 'r', 10, (id) => (70_000 + 2 * id) * stride);
      const plan = on('inner', countBy(left, [outputOf(left)[0]]), right);
      // A filter of sparse keys goes by their hashes, and so lets a few others through.
      const [joined, scanned] = await rowCountsOf(engine, plan, [plan, left]);
      expect(joined).toBe(10);
      expect(scanned).toBeLessThanOrEqual(stride === 1 ? 10 : 20);
      expect(await rowCountsOf(engine, plan, [plan, left], { settings: { runtimeFilters: false } })).toEqual([
        10, 200_000,
      ]);
    }));
});

describe('a join of forty billion pairs', () => {
  const withSides = (work) =>
    withEngine({ memoryBytes: 2 ** 26 }, async (engine) =>
      work(engine, await numbers(engine, 'l', 200_000, () => 7), await numbers(engine, 'r', 200_000, () => 7)),
    );

  test('stops at its limit', () =>
    withSides(async (engine, left, right) => {
      const plan = { kind: 'limit', input: on('inner', left, right), count: 40_000, offset: 0 };
      expect(new Set(bag(await rowsOf(engine, plan))).size).toBe(40_000);
    }));

  test.each(['semi', 'rightSemi'])('as a %s join, looks no further than a match', (type) =>
    withSides(async (engine, left, right) => {
      const condition = type === 'semi' ? compare(outputOf(left)[1], '<>', outputOf(right)[1]) : undefined;
      expect(await rowsOf(engine, totals(on(type, left, right, condition), []))).toEqual([[200_000n]]);
    }),
  );

  test('can be cancelled, and frees its table', () =>
    withSides(async (engine, left, right) => {
      const never = compare(outputOf(left)[1], '<', constant(0, INTEGER));
      await rowsOf(engine, totals(on('semi', left, right), outputOf(left)));
      const { usedBytes } = engine.runtime.heap.pages;
      const plan = totals(on('inner', left, right, never), []);
      await expect(rowsOf(engine, plan, { signal: AbortSignal.timeout(200) })).rejects.toMatchObject({
        code: 'TIMEOUT',
      });
      expect(engine.runtime.heap.pages.usedBytes).toBeLessThanOrEqual(usedBytes);
    }));
});
