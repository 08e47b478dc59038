import { BIGINT, BOOLEAN, DOUBLE, decimal, INTEGER, listOf, VARCHAR } from '@ordinaldb/columns';
import { call, cast, constant, DEFAULT_FRAME, newColumn, outputOf, passOn } from '@ordinaldb/exec';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../../test/support/seed.ts';
import { lowerAggregate } from '../src/optimizer/rules/lower-aggregates.ts';
import { bag, createTable, rowsOf, withEngine } from './support/engine.ts';

const COLUMNS = [
  { name: 'part', type: VARCHAR, values: ['p', 'q', null] },
  { name: 'key', type: INTEGER, values: [1, 2, 3, 5, 9, null] },
  { name: 'number', type: INTEGER, values: [-4, 0, 1, 7, 70_000, null] },
  { name: 'word', type: VARCHAR, values: ['', 'a', 'é', 'zz', null] },
  { name: 'flag', type: BOOLEAN, values: [true, true, false, null] },
];
const segments = fc.array(
  fc.array(fc.tuple(...COLUMNS.map(({ values }) => fc.constantFrom(...values))), { maxLength: 14, size: 'max' }),
  { maxLength: 3 },
);

/** Gives rows as objects, each with a different `id`, and the scan's columns by name. */
async function load(engine, arrays) {
  let lastId = 0;
  const numbered = arrays.map((rows) => rows.map((row) => [...row, lastId++]));
  const fields = [...COLUMNS.map(({ name, type }) => ({ name, type })), { name: 'id', type: INTEGER }];
  const scan = await createTable(engine, 't', fields, numbered);
  const named = (values) => Object.fromEntries(values.map((value, index) => [fields[index].name, value]));
  return { scan, columns: named(outputOf(scan)), rows: numbered.flat().map(named) };
}

const order = (a, b) => (a < b ? -1 : Number(a > b));
const sum = (values) => values.reduce((a, b) => a + b, 0);
const scatter = (xs, ys) => sum(xs.map((x, at) => (x - sum(xs) / xs.length) * (ys[at] - sum(ys) / ys.length)));
const rounded = (rows) =>
  rows.map((row) => row.map((value) => (typeof value === 'number' ? Number((value + Math.PI).toPrecision(9)) : value)));

/** For each: its type, its arguments, and its value for those of at least one row. */
const AGGREGATES = {
  count: [BIGINT, ['word'], (words) => BigInt(words.length)],
  sum: [BIGINT, ['number'], (numbers) => BigInt(sum(numbers))],
  avg: [DOUBLE, ['number'], (numbers) => sum(numbers) / numbers.length],
  min: [VARCHAR, ['word'], (words) => words.toSorted(order)[0]],
  max: [INTEGER, ['number'], (numbers) => Math.max(...numbers)],
  product: [DOUBLE, ['key'], (keys) => keys.reduce((a, b) => a * b)],
  var_samp: [DOUBLE, ['number'], (xs) => (xs.length > 1 ? scatter(xs, xs) / (xs.length - 1) : null)],
  covar_pop: [DOUBLE, ['key', 'id'], (xs, ys) => scatter(xs, ys) / xs.length],
  quantile_disc: [VARCHAR, ['word', 0.3], (words) => words.toSorted(order)[Math.ceil(words.length * 0.3) - 1]],
  quantile_cont: [
    DOUBLE,
    ['number', 0.25],
    (numbers) => {
      const [sorted, at] = [numbers.toSorted(order), (numbers.length - 1) / 4];
      return sorted[Math.floor(at)] + (at % 1) * (sorted[Math.ceil(at)] - sorted[Math.floor(at)]);
    },
  ],
  mode: [
    VARCHAR,
    ['word'],
    (words) => words.toSorted((a, b) => words.filter((w) => w === b).length - words.filter((w) => w === a).length)[0],
  ],
  string_agg: [VARCHAR, ['word', ', '], (words) => words.join(', ')],
  arg_max: [VARCHAR, ['word', 'number'], (words, numbers) => words[numbers.indexOf(Math.max(...numbers))]],
  list: [listOf(VARCHAR), ['word'], (words) => words],
  last: [INTEGER, ['number'], (numbers) => numbers.at(-1)],
};

function argumentsOf(name, columns) {
  const [type, args] = AGGREGATES[name];
  return args.map((arg) => {
    if (!columns[arg]) return constant(arg, typeof arg === 'string' ? VARCHAR : DOUBLE);
    return type === DOUBLE && name !== 'avg' ? cast(columns[arg], DOUBLE) : columns[arg];
  });
}

function aggregateModel(name, all, { distinct, filtered }) {
  const [, args, compute] = AGGREGATES[name];
  const fields = args.filter((arg) => arg === 'id' || COLUMNS.some((column) => column.name === arg));
  const rows = all
    .filter((row) => !filtered || row.flag)
    .filter((row) => name === 'list' || name === 'last' || fields.every((field) => row[field] !== null))
    .filter((row, at, kept) => !distinct || kept.findIndex((other) => other[args[0]] === row[args[0]]) === at);
  if (rows.length === 0) return name === 'count' ? 0n : null;
  return compute(...fields.map((field) => rows.map((row) => row[field])));
}

const modifiers = fc.record({ distinct: fc.boolean(), filtered: fc.boolean() });
const canBeDistinct = (name) => !['covar_pop', 'arg_max'].includes(name);
const partitionsOf = (rows, isPartitioned) =>
  isPartitioned ? COLUMNS[0].values.map((part) => rows.filter((row) => row.part === part)) : [rows];

test('aggregates that see a group at once agree with their definitions', async () => {
  const setup = fc.record({ parallel: fc.boolean(), spills: fc.boolean(), isGrouped: fc.boolean() });
  const property = fc.asyncProperty(setup, segments, modifiers, (options, arrays, { distinct, filtered }) =>
    withEngine(options, async (engine) => {
      const { scan, columns, rows } = await load(engine, arrays);
      const names = Object.keys(AGGREGATES);
      const calls = names.map((name) => {
        const [argument, second] = argumentsOf(name, columns);
        return {
          name,
          column: newColumn(name, AGGREGATES[name][0]),
          argument,
          second,
          distinct: distinct && canBeDistinct(name),
          filter: filtered ? columns.flag : undefined,
          order: [{ value: columns.id, descending: true, nullsFirst: false }],
        };
      });
      const keys = passOn(options.isGrouped ? [columns.part] : []);
      const expected = partitionsOf(rows.toReversed(), options.isGrouped)
        .filter((group) => group.length > 0 || !options.isGrouped)
        .map((group) => [
          ...keys.map(() => group[0].part),
          ...calls.map((each) => aggregateModel(each.name, group, { distinct: each.distinct, filtered })),
        ]);
      const actual = await rowsOf(engine, lowerAggregate({ kind: 'aggregate', input: scan, keys, calls }));
      expect(bag(rounded(actual))).toEqual(bag(rounded(expected)));
    }),
  );
  await fc.assert(property, runs(100));
});

const bound = fc.oneof(fc.constantFrom('unbounded', 'current'), fc.integer({ min: -4, max: 4 }));
const windowShape = fc.record({
  parallel: fc.boolean(),
  spills: fc.boolean(),
  isPartitioned: fc.boolean(),
  descending: fc.boolean(),
  nullsFirst: fc.boolean(),
  unit: fc.constantFrom('rows', 'range', 'groups'),
  start: bound,
  end: bound,
  offset: fc.integer({ min: -2, max: 4 }),
  ignoreNulls: fc.boolean(),
  exclude: fc.constantFrom(undefined, undefined, undefined, 'current row', 'group', 'ties'),
});

test('window functions agree with a pass over each frame', async () => {
  const property = fc.asyncProperty(windowShape, segments, modifiers, (shape, arrays, { distinct, filtered }) =>
    withEngine(shape, async (engine) => {
      const { descending, nullsFirst, unit, offset, ignoreNulls, exclude } = shape;
      const { scan, columns, rows } = await load(engine, arrays);
      const sign = descending ? -1 : 1;
      const boundOf = (distance) => {
        if (typeof distance === 'string') return { kind: distance };
        const value =
          unit === 'range'
            ? call('add', [columns.key, constant(sign * distance, INTEGER)])
            : constant(BigInt(Math.abs(distance)), BIGINT);
        return { kind: distance < 0 ? 'preceding' : 'following', value };
      };
      const frame = { unit, start: boundOf(shape.start), end: boundOf(shape.end), exclude };
      const big = (value) => constant(BigInt(value), BIGINT);
      const counted = (some) => some.map(({ word }) => word).filter((word) => word !== null || !ignoreNulls);
      const shift = (by, { partition, at }) => {
        const onward = by < 0 ? partition.slice(0, at).reverse() : partition.slice(at + 1);
        return by === 0 ? partition[at].word : [...counted(onward), ...Array(4).fill('none')][Math.abs(by) - 1];
      };
      const shiftArgs = [columns.word, big(offset), constant('none', VARCHAR)];

      // Only ROWS has an order without ties, so only there may a result depend on one.
      const functions = [
        ['rank', BIGINT, [], ({ groups, at }) => BigInt(groups.indexOf(groups[at]) + 1)],
        ['dense_rank', BIGINT, [], ({ groups, at }) => BigInt(groups[at] + 1)],
        ['percent_rank', DOUBLE, [], ({ groups, at }) => groups.indexOf(groups[at]) / Math.max(1, groups.length - 1)],
        ['cume_dist', DOUBLE, [], ({ groups, at }) => (groups.lastIndexOf(groups[at]) + 1) / groups.length],
      ];
      if (unit === 'rows')
        functions.push(
          ['row_number', BIGINT, [], ({ at }) => BigInt(at + 1)],
          ['ntile', BIGINT, [big(4)], ({ groups, at }) => BigInt(groups.map((group) => group % 4).sort()[at] + 1)],
          ['lag', VARCHAR, shiftArgs, (place) => shift(-offset, place)],
          ['lead', VARCHAR, shiftArgs, (place) => shift(offset, place)],
          ['first_value', VARCHAR, [columns.word], ({ seen }) => counted(seen)[0] ?? null],
          ['last_value', VARCHAR, [columns.word], ({ seen }) => counted(seen).at(-1) ?? null],
          ['nth_value', VARCHAR, [columns.word, big(offset)], ({ seen }) => counted(seen)[offset - 1] ?? null],
        );
      const calls = functions.map(([name, type, args]) => ({
        name,
        column: newColumn(name, type),
        args,
        frame,
        ignoreNulls,
      }));
      const models = functions.map((each) => each[3]);
      for (const [name, [type]] of Object.entries(AGGREGATES)) {
        if (unit !== 'rows' && ['mode', 'string_agg', 'arg_max', 'list', 'last'].includes(name)) continue;
        const own = { distinct: distinct && canBeDistinct(name), filtered };
        const filter = filtered ? columns.flag : undefined;
        calls.push({ name, column: newColumn(name, type), args: argumentsOf(name, columns), frame, filter, ...own });
        models.push(({ seen }) => aggregateModel(name, seen, own));
      }

      const keyOf = ({ key }) => (key === null ? (nullsFirst ? -1000 : 1000) : sign * key);
      const expected = partitionsOf(rows, shape.isPartitioned).flatMap((unsorted) => {
        const partition = unsorted.toSorted((a, b) => keyOf(a) - keyOf(b));
        const distinctKeys = [...new Set(partition.map(keyOf))];
        const groups = partition.map((row, at) => (unit === 'rows' ? at : distinctKeys.indexOf(keyOf(row))));
        const places = unit === 'range' ? partition.map(keyOf) : groups;
        return partition.map((row, at) => {
          const edge = (distance, far) =>
            distance === 'unbounded'
              ? far
              : places[at] + (distance === 'current' || (unit === 'range' && row.key === null) ? 0 : distance);
          const isExcluded = (other) =>
            other === at
              ? exclude && exclude !== 'ties'
              : groups[other] === groups[at] && ['group', 'ties'].includes(exclude);
          const seen = partition.filter(
            (_, other) =>
              !isExcluded(other) && places[other] >= edge(shape.start, -1e6) && places[other] <= edge(shape.end, 1e6),
          );
          return [...Object.values(row), ...models.map((model) => model({ partition, groups, at, seen }))];
        });
      });
      const keys = [{ column: columns.key, descending, nullsFirst }];
      if (unit === 'rows') keys.push({ column: columns.id, descending: false, nullsFirst: false });
      const plan = { kind: 'window', input: scan, partition: shape.isPartitioned ? [columns.part] : [], keys, calls };
      expect(bag(rounded(await rowsOf(engine, plan)))).toEqual(bag(rounded(expected)));
    }),
  );
  await fc.assert(property, runs(300));
});

const over = (input, partition, key, calls) => ({
  kind: 'window',
  input,
  partition,
  keys: [{ column: key, descending: false, nullsFirst: false }],
  calls,
});

test('wide frames over many batches are right', () =>
  withEngine({}, async (engine) => {
    const [count, width] = [120_000, 50_000];
    const scan = await createTable(
      engine,
      't',
      [{ name: 'id', type: INTEGER }],
      [Array.from({ length: count }, (_, id) => [count - 1 - id])],
    );
    const [id] = outputOf(scan);
    const frame = {
      unit: 'rows',
      start: { kind: 'preceding', value: constant(BigInt(width), BIGINT) },
      end: { kind: 'current' },
    };
    const calls = [
      { name: 'sum', column: newColumn('sum', BIGINT), args: [id], frame },
      {
        name: 'quantile_cont',
        column: newColumn('median', DOUBLE),
        args: [cast(id, DOUBLE), constant(0.5, DOUBLE)],
        frame,
      },
    ];
    const rows = await rowsOf(engine, over(scan, [], id, calls));
    const isRight = ([last, total, median]) => {
      const first = Math.max(0, last - width);
      return median === (first + last) / 2 && Number(total) === median * (last - first + 1);
    };
    expect(rows.filter(isRight)).toHaveLength(count);
  }));

test('a sum overflows within a frame, but not across partitions', () =>
  withEngine({}, async (engine) => {
    const huge = 9n * 10n ** 37n;
    const fields = [
      { name: 'id', type: INTEGER },
      { name: 'amount', type: decimal(38, 0) },
    ];
    const scan = await createTable(engine, 't', fields, [[1, 2, 3, 4].map((id) => [id, huge])]);
    const [id, amount] = outputOf(scan);
    const calls = [{ name: 'sum', column: newColumn('sum', amount.type), args: [amount], frame: DEFAULT_FRAME }];
    expect((await rowsOf(engine, over(scan, [id], id, calls))).map((row) => row[2])).toEqual(Array(4).fill(huge));
    await expect(rowsOf(engine, over(scan, [], id, calls))).rejects.toMatchObject({ code: 'OVERFLOW' });
  }));

test.each([
  ['a negative distance', { name: 'count' }, -1n, /cannot be NULL or negative/],
  ['a NULL distance', { name: 'count' }, null, /cannot be NULL or negative/],
  ['no tiles', { name: 'ntile', args: [constant(0n, BIGINT)] }, 1n, /ntile must be greater than 0/],
])('refuses %s', (_, fields, distance, message) =>
  withEngine({}, async (engine) => {
    const scan = await createTable(engine, 't', [{ name: 'id', type: INTEGER }], [[[1]]]);
    const [id] = outputOf(scan);
    const frame = {
      unit: 'rows',
      start: { kind: 'preceding', value: constant(distance, BIGINT) },
      end: { kind: 'current' },
    };
    const calls = [{ column: newColumn('result', BIGINT), args: [id], frame, ...fields }];
    await expect(rowsOf(engine, over(scan, [], id, calls))).rejects.toThrow(message);
  }),
);
