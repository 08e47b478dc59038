/**
 * A metric that is a formula of others. It is an expression so that a plan can rank buckets by it. A response needs it
 * for one bucket at a time, for which the engine's vectors would cost a hundred times the arithmetic.
 */

import { compareScalars, converter, type Scalar, type Value } from '@ordinaldb/columns';
import type { Expression } from '@ordinaldb/exec';
import { assert } from '@ordinaldb/runtime';
import type { Row } from '../aggregations/rows.ts';

const OPERATIONS: Readonly<Record<string, (left: number, right: number) => number>> = {
  add: (left, right) => left + right,
  subtract: (left, right) => left - right,
  multiply: (left, right) => left * right,
  divide: (left, right) => left / right,
  sqrt: Math.sqrt,
};

function evaluate(node: Expression, row: Row): Value {
  if (node.kind === 'column') return row(node);
  if (node.kind === 'constant') return node.value;
  if (node.kind === 'case') {
    let index = 0;
    while (index + 1 < node.args.length && evaluate(node.args[index], row) !== true) index += 2;
    return evaluate(node.args[Math.min(index + 1, node.args.length - 1)], row);
  }
  const left = evaluate(node.args[0], row);
  const right = node.args.length > 1 ? evaluate(node.args[1], row) : 0;
  if (left === null || right === null) return null;
  if (node.kind === 'cast') return converter(node.args[0].type, node.type)(left) ?? null;
  if (node.kind === 'call' && node.name in OPERATIONS) return OPERATIONS[node.name](left as number, right as number);
  assert(node.kind === 'compare' && (node.operator === '=' || node.operator === '<'), 'a formula is plain arithmetic');
  const order = compareScalars(left as Scalar, right as Scalar);
  return node.operator === '=' ? order === 0 : order < 0;
}

/** A DOUBLE that is computed from the columns of a row. */
export const derivedOf = (formula: Expression, row: Row): number | null => evaluate(formula, row) as number | null;
