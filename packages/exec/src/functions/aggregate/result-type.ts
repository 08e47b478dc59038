import { BIGINT, type DataType, DOUBLE, decimal, isFloating, isNumeric, MAX_PRECISION } from '@ordinaldb/columns';
import type { AggregateName } from '../../plan/plan.ts';

/** The type of an aggregate's result, or `undefined` if it does not take such an argument. */
export function aggregateType(name: AggregateName, argument: DataType | undefined): DataType | undefined {
  if (name === 'count') return BIGINT;
  if (argument === undefined) return undefined;
  if (name === 'min' || name === 'max') return argument;
  if (!isNumeric(argument) && argument.kind !== 'boolean') return undefined;
  if (name === 'avg' || isFloating(argument)) return DOUBLE;
  if (argument.kind === 'decimal') return decimal(MAX_PRECISION, argument.scale);
  return argument.kind === 'bigint' ? decimal(MAX_PRECISION, 0) : BIGINT;
}
