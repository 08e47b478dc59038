/** The kernels of times and intervals, against `Date`, bigints and the casts of single values. */

import {
  BIGINT,
  converter,
  DATE,
  DOUBLE,
  floorDivide,
  INTERVAL,
  MICROS_PER_DAY,
  packInterval,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
  typeName,
  unpackInterval,
  VARCHAR,
} from '@ordinaldb/columns';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { call } from '../src/functions/scalar/catalog.ts';
import { cast } from '../src/plan/expression.ts';
import { calling, evaluate, rows, strict, text, upToDigits } from './support/evaluate.ts';

const times = fc.oneof(
  upToDigits(18),
  fc.tuple(fc.bigInt(-40_000n, 40_000n), fc.bigInt(-1n, 1n)).map(([days, off]) => days * MICROS_PER_DAY + off),
);
const intervals = fc
  .record({
    months: fc.integer({ min: -3000, max: 3000 }),
    days: fc.integer({ min: -99, max: 99 }),
    micros: fc.oneof(fc.constant(0n), upToDigits(17)),
  })
  .map(packInterval);
const dateOf = (micros) => new Date(Number(floorDivide(micros, 1000n)));
const monthsOf = (micros) => dateOf(micros).getUTCFullYear() * 12 + dateOf(micros).getUTCMonth();

/** A text as it is, or with one character changed, added or taken out. */
const spoilt = (texts) =>
  fc.oneof(
    texts,
    fc
      .tuple(texts, fc.nat(27), fc.constantFrom('', ...'T Z0369:.-/', '+00'), fc.nat(1))
      .map(([whole, at, put, taken]) => whole.slice(0, at) + put + whole.slice(at + taken)),
  );

const SAMPLES = [
  [TIMESTAMP, times],
  [TIMESTAMPTZ, times],
  [DATE, fc.integer({ min: -800_000, max: 3_000_000 })],
  [
    TIME,
    fc.oneof(
      fc.bigInt(0n, MICROS_PER_DAY),
      fc.nat(86_400).map((seconds) => BigInt(seconds) * 1_000_000n),
    ),
  ],
  [INTERVAL, intervals],
];

test.each(SAMPLES.map((sample) => [typeName(sample[0]), ...sample]))(
  '%s is cast as its converter says',
  (_, type, value) => {
    const check = (from, to, values) =>
      expect(evaluate((input) => cast(input, to, true), [from, values])).toEqual(
        values.map((each) => converter(from, to)(each) ?? null),
      );
    fc.assert(
      fc.property(rows(value), rows(spoilt(value.map(converter(type, VARCHAR)))), (values, texts) => {
        check(type, VARCHAR, values);
        check(VARCHAR, type, texts);
        if (type !== TIMESTAMP) return;
        check(VARCHAR, DATE, texts);
        for (const to of [DATE, TIME]) check(type, to, values);
      }),
    );
  },
);

test('a constant format writes and reads what the same format in a column does', () => {
  const formats = fc
    .array(fc.constantFrom(...'%Y %m %d %H %M %S %f %g %y %a %-d - : / é'.split(' '), ' '), {
      minLength: 1,
      maxLength: 9,
    })
    .map((pieces) => pieces.join(''));
  const near = fc.array(fc.option(fc.bigInt(-(10n ** 10n), 10n ** 10n)), { minLength: 30, maxLength: 40 });
  fc.assert(
    fc.property(
      formats,
      fc.oneof(rows(times), near),
      fc.nat(20),
      fc.constantFrom(...'09x '),
      (format, values, at, put) => {
        const agree = (name, input) => {
          const results = evaluate(calling(name, text(format)), input);
          expect(results).toEqual(evaluate(calling(name), input, [VARCHAR, input[1].map(() => format)]));
          return results;
        };
        const texts = agree('strftime', [TIMESTAMP, values]);
        agree('try_strptime', [
          VARCHAR,
          [...texts, ...texts.map(strict((each) => each.slice(0, at) + put + each.slice(at + 1)))],
        ]);
      },
    ),
    { numRuns: 200 },
  );
});

test('times are moved and measured as the calendar says', () => {
  const shifted = (time, interval) => {
    const { months, days, micros } = unpackInterval(interval);
    const [date, last] = [dateOf(time), dateOf(time)];
    last.setUTCMonth(date.getUTCMonth() + months + 1, 0);
    date.setUTCMonth(date.getUTCMonth() + months, Math.min(date.getUTCDate(), last.getUTCDate()));
    return time + BigInt(date - dateOf(time)) * 1000n + BigInt(days) * MICROS_PER_DAY + micros;
  };
  fc.assert(
    fc.property(fc.array(fc.tuple(times, times, intervals), { minLength: 1 }), (cases) => {
      const [starts, ends, spans] = [TIMESTAMP, TIMESTAMP, INTERVAL].map((type, index) => [
        type,
        cases.map((each) => each[index]),
      ]);
      const model = (apply) => cases.map((each) => apply(...each));
      const counted = (name, unit) => evaluate((...pair) => call(name, [text(unit), ...pair]), starts, ends);
      expect(evaluate(calling('date_add'), starts, spans)).toEqual(model((start, _, by) => shifted(start, by)));
      expect(evaluate(calling('subtract_times'), starts, spans)).toEqual(model((start, _, by) => shifted(start, -by)));
      expect(evaluate(calling('subtract_times'), ends, starts)).toEqual(
        model((start, end) =>
          packInterval({
            months: 0,
            days: Number((end - start) / MICROS_PER_DAY),
            micros: (end - start) % MICROS_PER_DAY,
          }),
        ),
      );
      expect(counted('date_diff', 'month')).toEqual(model((start, end) => BigInt(monthsOf(end) - monthsOf(start))));
      expect(counted('date_diff', 'minute')).toEqual(
        model((start, end) => floorDivide(end, 60_000_000n) - floorDivide(start, 60_000_000n)),
      );
      expect(counted('date_sub', 'week')).toEqual(model((start, end) => (end - start) / (7n * MICROS_PER_DAY)));
      for (const unit of ['year', 'quarter', 'week', 'day'])
        for (const name of ['date_diff', 'date_sub'])
          expect(counted(name, unit)).toEqual(evaluate(calling(name), [VARCHAR, cases.map(() => unit)], starts, ends));
      expect(evaluate(calling('epoch_ms'), starts)).toEqual(model((start) => floorDivide(start, 1000n)));
    }),
  );
});

test('intervals are taken apart, added, negated and multiplied as their integers are', () => {
  fc.assert(
    fc.property(rows(intervals), intervals, fc.integer({ min: -20, max: 20 }), (values, other, factor) => {
      const all = (type, value) => [type, values.map(() => value)];
      const given = [INTERVAL, values];
      const parts = {
        decade: ({ months }) => BigInt(months) / 120n,
        quarter: ({ months }) => BigInt(months % 12) / 3n + 1n,
        day: ({ days }) => BigInt(days),
        hour: ({ micros }) => micros / 3_600_000_000n,
        millisecond: ({ micros }) => (micros / 1000n) % 60_000n,
      };
      for (const [name, part] of Object.entries(parts))
        for (const some of [values, [other]])
          expect(evaluate(calling(name), [INTERVAL, some])).toEqual(
            some.map(strict((each) => part(unpackInterval(each)))),
          );
      expect(evaluate(calling('date_add'), given, all(INTERVAL, other))).toEqual(
        values.map(strict((each) => each + other)),
      );
      expect(evaluate(calling('negate_interval'), given)).toEqual(values.map(strict((each) => -each)));
      expect(evaluate(calling('multiply_interval'), given, all(BIGINT, BigInt(factor)))).toEqual(
        values.map(strict((each) => each * BigInt(factor))),
      );
    }),
  );
  const halves = evaluate(
    calling('divide_interval'),
    [INTERVAL, [packInterval({ months: 3, days: 1, micros: 3n })]],
    [DOUBLE, [2]],
  );
  expect(halves.map(unpackInterval)).toEqual([{ months: 1, days: 15, micros: 43_200_000_002n }]);
});
