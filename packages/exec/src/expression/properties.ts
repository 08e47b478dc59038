import { scalarFunction } from '../functions/scalar/catalog.ts';
import type { Expression } from '../plan/expression.ts';

/** Whether it only compares columns and constants: that cannot fail, and runs on ordinals as they are. */
export function isSimpleTest(expression: Expression): boolean {
  return !['call', 'cast', 'case', 'routine'].includes(expression.kind) && expression.args.every(isSimpleTest);
}

export function isVolatile(expression: Expression): boolean {
  return (expression.kind === 'call' && scalarFunction(expression.name)?.volatile) || expression.args.some(isVolatile);
}
