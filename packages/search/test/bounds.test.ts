import { BIGINT } from '@ordinaldb/columns';
import { and, compare, constant, newColumn } from '@ordinaldb/exec';
import { expect, test } from 'vitest';
import { settledBy } from '../src/fields/table.ts';

const column = newColumn('n', BIGINT);
const OPERATORS = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '=': (a, b) => a === b,
  '<>': (a, b) => a !== b,
  '>=': (a, b) => a >= b,
  '>': (a, b) => a > b,
};

test.each(Object.keys(OPERATORS))('bounds settle %s just where every value between them agrees', (operator) => {
  for (const values of [[2n], [1n, 2n], [1n, 2n, 3n]]) {
    for (const other of [0n, 1n, 2n, 3n, 4n]) {
      const verdicts = new Set(values.map((value) => OPERATORS[operator](value, other)));
      const comparison = compare(column, operator, constant(other, BIGINT));
      const expected = verdicts.size === 1 ? [...verdicts][0] : undefined;
      expect(settledBy(and([comparison, comparison]), () => [values[0], values.at(-1)])).toBe(expected);
      expect(settledBy(comparison, () => undefined)).toBeUndefined();
    }
  }
});
