/** For tests of scalar functions: an expression over some values, and generators of those. */

import { VARCHAR, valuesOf, vectorOf } from '@ordinaldb/columns';
import { withScratchWorkspace } from '@ordinaldb/runtime';
import fc from 'fast-check';
import { Batch } from '../../src/expression/batch.ts';
import { compile } from '../../src/expression/compile.ts';
import { call } from '../../src/functions/scalar/catalog.ts';
import { constant, newColumn } from '../../src/plan/expression.ts';

/** Each of `inputs` is a type and its values. */
export function evaluate(make, ...inputs) {
  const columns = inputs.map(([type]) => newColumn('input', type));
  const expression = make(...columns);
  return withScratchWorkspace((space) => {
    const batch = Batch.of(space, inputs[0][1].length, columns, (index) =>
      vectorOf(space, inputs[index][1], inputs[index][0]),
    );
    return valuesOf(space, compile(space, expression)(batch), expression.type);
  });
}

export const calling =
  (name, ...constants) =>
  (...columns) =>
    call(name, [...columns, ...constants]);
export const text = (value) => constant(value, VARCHAR);
export const rows = (value) => fc.array(fc.option(value, { freq: 12 }), { minLength: 1, maxLength: 40 });
export const strict = (apply) => (value) => (value === null ? null : apply(value));
export const textOf = (letters, maxLength = 12) =>
  fc.string({ unit: fc.constantFrom(...letters), maxLength, size: 'max' });
export const upToDigits = (digits) =>
  fc.integer({ min: 1, max: digits }).chain((count) => fc.bigInt(1n - 10n ** BigInt(count), 10n ** BigInt(count) - 1n));
