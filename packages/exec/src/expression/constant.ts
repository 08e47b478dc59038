import { type Value, valuesOf } from '@ordinaldb/columns';
import { withScratchWorkspace } from '@ordinaldb/runtime';
import type { Expression } from '../plan/expression.ts';
import { Batch } from './batch.ts';
import { compile } from './compile.ts';

function noColumn(): never {
  throw new Error('A constant expression reads a column.');
}

/** The value of an expression that reads no column. It runs as any other does, on a batch of one row. */
export function evaluateConstant(expression: Expression): Value {
  if (expression.kind === 'constant') return expression.value;
  return withScratchWorkspace((space) => {
    const vector = compile(space, expression)(new Batch(space, 1, noColumn));
    return valuesOf(space, vector, expression.type)[0];
  });
}
