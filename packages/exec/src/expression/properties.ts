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
