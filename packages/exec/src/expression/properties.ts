import { isBytes } from '@ordinaldb/columns';
import { scalarFunction } from '../functions/scalar/catalog.ts';
import type { Expression } from '../plan/expression.ts';

/** Whether it only compares columns and constants: that cannot fail, and runs on ordinals as they are. */
export function isSimpleTest(expression: Expression): boolean {
  return !['call', 'cast', 'case'].includes(expression.kind) && expression.args.every(isSimpleTest);
}

export function isVolatile(expression: Expression): boolean {
  if (expression.args.some(isVolatile)) return true;
  if (expression.kind !== 'call') return false;
  return (
    scalarFunction(expression.name)?.volatile || (expression.lambda !== undefined && isVolatile(expression.lambda.body))
  );
}

const ARITHMETIC = new Set(['add', 'subtract', 'multiply', 'divide', 'negate', 'coalesce', 'nullif']);

/** Whether it takes no more than a few passes over numbers, which cost less than looking its results up would. */
export function isArithmetic(expression: Expression): boolean {
  if (isBytes(expression.type) || (expression.kind === 'call' && !ARITHMETIC.has(expression.name))) return false;
  return expression.args.every(isArithmetic);
}

/** Whether it reads or makes a text that is not a constant. */
export function touchesText(expression: Expression): boolean {
  return (expression.kind !== 'constant' && isBytes(expression.type)) || expression.args.some(touchesText);
}
