import type { DataType, Vector } from '@ordinaldb/columns';
import type { Workspace } from '@ordinaldb/runtime';
import type { Call, Expression } from '../../plan/expression.ts';

export interface Signature {
  /** What each argument is cast to. */
  readonly parameters: readonly DataType[];
  readonly returns: DataType;
}

/** The signature for these arguments, or `undefined` if they do not suit. */
export type Resolver = (args: readonly Expression[]) => Signature | undefined;

/**
 * Gives a result for each of `length` rows, of which there is at least one. It is always called with the same workspace,
 * so it may keep what it puts in `space.arena`. Its result may point into its arguments.
 */
export type VectorFunction = (space: Workspace, args: readonly Vector[], length: number) => Vector;

/**
 * Prepares a call, so that work on its constant arguments is done once. It also runs when the call is bound, where it
 * refuses a bad constant. `body` evaluates the call's lambda, if it has one, given a vector for each of its parameters.
 */
export type Implementation = (call: Call, body?: VectorFunction) => VectorFunction;

/**
 * What limits a call's results, in the integers that they are stored as: a fixed range, or being monotonic in each
 * argument. The results of the latter may also all be a multiple of `step` apart.
 */
export type Bounds =
  { readonly least: number; readonly greatest: number } | { readonly isMonotonic: true; readonly step?: number };

export interface Traits {
  /** Other names for it in SQL. Plans hold only the name under which the catalog lists it. */
  readonly aliases?: readonly string[];
  /** Whether only the engine and its front ends may call it. SQL neither accepts nor suggests its name. */
  readonly internal?: boolean;
  /** Whether a NULL argument can give a value. Otherwise it gives NULL, which the optimizer relies on. */
  readonly takesNulls?: boolean;
  /** Whether equal arguments can give different results. */
  readonly volatile?: boolean;
  /** Lets groups by its results lie in an array. */
  readonly bounds?: (call: Call) => Bounds | undefined;
}

/** Everything that is known of a scalar function, but for its name. */
export interface ScalarFunction extends Traits {
  readonly resolve: Resolver;
  readonly implement: Implementation;
}

/** A family of functions, by name. */
export type Functions = Readonly<Record<string, ScalarFunction>>;
