import { isNumeric } from '@ordinaldb/columns';
import type { Expression } from '../../plan/expression.ts';
import { originOf } from '../../plan/origin.ts';
import type { Plan } from '../../plan/plan.ts';
import type { Statistics } from '../statistics.ts';

const ARITHMETIC: ReadonlySet<string> = new Set(['add', 'subtract', 'multiply', 'length']);

/** count(x)  =>  count(*), where footers show that x is never NULL. A group then keeps one count for both. */
export function countRows(plan: Plan, statistics: Statistics): Plan {
  if (plan.kind !== 'aggregate') return plan;
  const isNeverNull = (value: Expression): boolean => {
    switch (value.kind) {
      case 'constant':
        return value.value !== null;
      case 'call':
        return ARITHMETIC.has(value.name) && value.args.every(isNeverNull);
      case 'cast':
        return !value.orNull && isNumeric(value.type) && isNeverNull(value.args[0]);
      case 'case':
        return value.args.every((arg, index) => (index % 2 === 0 && index < value.args.length - 1) || isNeverNull(arg));
      default: {
        const origin = originOf(plan.input, value);
        return origin !== undefined && !statistics.column(origin.scan.table, origin.source).mayBeNull;
      }
    }
  };
  // What might fail has to be evaluated by some other call.
  const isSpare = (value: Expression): boolean =>
    value.kind === 'column' || plan.calls.some(({ name, argument }) => name === 'total' && argument === value);
  const calls = plan.calls.map((call) => {
    const { name, distinct, argument } = call;
    const isOfRows = name === 'count' && !distinct && argument && isSpare(argument) && isNeverNull(argument);
    return isOfRows ? { ...call, argument: undefined } : call;
  });
  return { ...plan, calls };
}
