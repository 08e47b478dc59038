import { BIGINT, INTEGER, listOf, VARCHAR } from '@ordinaldb/columns';
import { call, compare, constant, join, newColumn, newCte, outputOf, readCte, unionAll } from '@ordinaldb/exec';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../../test/support/seed.ts';
import { bag, createTable, rowCountsOf, rowsOf, withEngine } from './support/engine.ts';

const big = (value) => constant(BigInt(value), BIGINT);
const values = (columns, rows) => ({ kind: 'values', columns, rows });
const assign = (input, column, value) => ({ kind: 'project', input, assignments: [{ column, value }] });
const series = (start, stop, step = big(1), input = values([], [[]])) => ({
  kind: 'series',
  input,
  start,
  stop,
  step,
  item: newColumn('item', BIGINT),
});
const total = (input, argument = outputOf(input)[0]) => ({
  kind: 'aggregate',
  input,
  keys: [],
  calls: [{ name: 'total', argument, column: newColumn('total', BIGINT) }],
});

function cached(definition, readerCount) {
  const cte = newCte('shared');
  const readers = Array.from({ length: readerCount }, () => total(readCte(cte, outputOf(definition))));
  return { kind: 'with', cte, definition, input: unionAll(readers) };
}

test('a cached query runs once for all of its readers', () =>
  withEngine({}, async (engine) => {
    const plan = cached(series(big(1), big(300_000)), 3);
    expect(await rowsOf(engine, plan)).toEqual(Array(3).fill([45_000_150_000n]));
    expect(await rowCountsOf(engine, plan, [plan, plan.definition])).toEqual([3, 300_000]);
  }));

test('caches that the memory has no room for spill, and are freed', () =>
  withEngine({ memoryBytes: 2 ** 25 }, async (engine) => {
    const large = () => cached(series(big(1), big(4_500_000)), 2);
    const [first, second] = [large(), large()];
    const interleaved = unionAll([first, second, first, second].map(({ input }) => input));
    const plan = { ...first, input: { ...second, input: interleaved } };
    expect(await rowsOf(engine, plan)).toEqual(Array(8).fill([10_125_002_250_000n]));
    expect(engine.runtime.heap.pages.usedBytes).toBe(0);
  }));

function recursive(column, start, distinct, next) {
  const cte = newCte('walk');
  const step = next(readCte(cte, [column]));
  return { kind: 'recursive', cte, columns: [column], seed: values([column], [[start]]), step, distinct };
}

test('a recursive UNION finds what can be reached in a graph with cycles', async () => {
  const node = fc.constantFrom(...'abcdefg', null);
  const edgeLists = fc.array(fc.array(fc.tuple(node, node), { maxLength: 8, size: 'max' }), { maxLength: 3 });
  const property = fc.asyncProperty(fc.boolean(), fc.boolean(), edgeLists, (parallel, edgesBuild, segments) =>
    withEngine({ parallel }, async (engine) => {
      const fields = ['from', 'to'].map((name) => ({ name, type: VARCHAR }));
      const edges = await createTable(engine, 'edges', fields, segments);
      const [[from, to], reached] = [outputOf(edges), newColumn('node', VARCHAR)];
      const plan = recursive(reached, 'a', true, (last) => {
        const sides = [
          [last, outputOf(last)[0]],
          [edges, from],
        ];
        const [[leftPlan, left], [rightPlan, right]] = edgesBuild ? sides : sides.reverse();
        return assign({ ...join('inner', leftPlan, rightPlan), keys: [{ left, right, nullSafe: false }] }, reached, to);
      });
      const expected = new Set(['a']);
      for (const known of expected)
        for (const [a, b] of segments.flat()) if (a !== null && a === known) expected.add(b);
      expect(bag(await rowsOf(engine, plan))).toEqual(bag([...expected].map((each) => [each])));
    }),
  );
  await fc.assert(property, runs(50));
});

function counting(last = Number.MAX_SAFE_INTEGER) {
  const column = newColumn('n', BIGINT);
  return recursive(column, 1n, false, (input) => {
    const [n] = outputOf(input);
    return assign({ kind: 'filter', input, predicate: compare(n, '<', big(last)) }, column, call('add', [n, big(1)]));
  });
}

test('a recursion gives its rounds in order, and ends at a limit or a cancel', () =>
  withEngine({}, async (engine) => {
    const expected = Array.from({ length: 300 }, (_, index) => [BigInt(index + 1)]);
    expect(await rowsOf(engine, counting(300))).toEqual(expected);
    expect(await rowsOf(engine, { kind: 'limit', input: counting(), offset: 0, count: 300 })).toEqual(expected);
    await expect(rowsOf(engine, counting(), { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
      code: 'TIMEOUT',
    });
  }));

test('a series has the same items alone and beside a row', async () => {
  const number = fc.oneof(fc.bigInt(-9n, 9n), fc.constantFrom(null, 40_000n));
  const property = fc.asyncProperty(fc.tuple(number, number, number), (operands) =>
    withEngine({}, async (engine) => {
      const [start, stop, step] = operands;
      const columns = operands.map(() => newColumn('operand', BIGINT));
      const alone = series(...operands.map((value) => constant(value, BIGINT)));
      const beside = series(...columns, values(columns, [operands, operands]));
      if (step === 0n && !operands.includes(null)) {
        for (const plan of [alone, beside]) await expect(rowsOf(engine, plan)).rejects.toThrow(/cannot be 0/);
        return;
      }
      const items = [];
      for (let item = start; !operands.includes(null) && (step > 0n ? item <= stop : item >= stop); item += step)
        items.push(item);
      expect((await rowsOf(engine, alone)).join()).toBe(items.join());
      expect((await rowsOf(engine, beside)).join()).toBe(
        [...items, ...items].map((item) => [...operands, item]).join(),
      );
    }),
  );
  await fc.assert(property, runs(40));
});

test.each([
  [
    false,
    [
      [1, 7],
      [1, null],
      [4, 8],
    ],
  ],
  [
    true,
    [
      [1, 7],
      [1, null],
      [2, null],
      [3, null],
      [4, 8],
    ],
  ],
])('unnest can keep NULL items, with outer %s', (outer, expected) =>
  withEngine({}, async (engine) => {
    const [id, list, item] = [newColumn('id', INTEGER), newColumn('list', listOf(INTEGER)), newColumn('item', INTEGER)];
    const input = values(
      [id, list],
      [
        [1, [7, null]],
        [2, []],
        [3, null],
        [4, [8]],
      ],
    );
    const rows = await rowsOf(engine, { kind: 'unnest', input, list, item, outer, distinct: false, keepsNulls: true });
    expect(rows.map((row) => [row[0], row[2]])).toEqual(expected);
  }),
);
