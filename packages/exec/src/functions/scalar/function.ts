import type { DataType, Value } from '@ordinaldb/columns';
import type { Call, Expression } from '../../plan/expression.ts';

export interface Signature {
  /** What each argument is cast to. */
  readonly parameters: readonly DataType[];
  readonly returns: DataType;
}

/**
 * A scalar function, defined one value at a time. The executor runs that definition once per term of a dictionary
 * and once per row otherwise, unless it has a kernel that agrees with it.
 */
export interface ScalarFunction {
  /** The signature for these arguments, or `undefined` if they do not suit. */
  resolve(args: readonly Expression[]): Signature | undefined;
  /** Called once for a call, so that work on its constant arguments is done once. The result may throw. */
  implement(call: Call): (...values: Value[]) => Value;
  /** Of a call on a TIMESTAMP: the times from one multiple of so many microseconds up to the next give one result. */
  grain?(call: Call): bigint;
  /** Whether it is called with NULLs. Otherwise any NULL argument gives NULL. */
  readonly takesNulls?: boolean;
  /** Whether equal arguments can give different results. */
  readonly volatile?: boolean;
}
