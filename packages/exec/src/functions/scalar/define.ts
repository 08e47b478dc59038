/** Short ways to write a `ScalarFunction`. */

import { type DataType, exactRange, isBig, sameType, typeName, type Value } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Call, Expression } from '../../plan/expression.ts';
import { coercesTo } from '../coercion.ts';
import type { ScalarFunction } from './function.ts';

/** A definition whose parameters are typed as the values that its signature lets through. */
type Definition = (...values: never[]) => Value;

export type Functions = Readonly<Record<string, ScalarFunction>>;

export function define(
  resolve: ScalarFunction['resolve'],
  implement: (call: Call) => Definition,
  traits?: Pick<ScalarFunction, 'takesNulls' | 'volatile'>,
): ScalarFunction {
  return { resolve, implement: implement as ScalarFunction['implement'], ...traits };
}

/** Resolves to fixed types. The parameters from `required` on may be left out. */
export function takes(
  parameters: readonly DataType[],
  returns: DataType,
  required = parameters.length,
): ScalarFunction['resolve'] {
  return (args) =>
    args.length >= required &&
    args.length <= parameters.length &&
    args.every((arg, index) => coercesTo(arg, parameters[index]))
      ? { parameters: parameters.slice(0, args.length), returns }
      : undefined;
}

/** A function of fixed types that prepares nothing. */
export function simple(
  parameters: readonly DataType[],
  returns: DataType,
  definition: Definition,
  required?: number,
): ScalarFunction {
  return define(takes(parameters, returns, required), () => definition);
}

/** The first of several forms that needs no cast, or else the first that the arguments suit. */
export function overloaded(...forms: ScalarFunction[]): ScalarFunction {
  const choose = (args: readonly Expression[]): ScalarFunction | undefined =>
    forms.find((form) => form.resolve(args)?.parameters.every((type, index) => sameType(type, args[index].type))) ??
    forms.find((form) => form.resolve(args));
  return {
    resolve: (args) => choose(args)?.resolve(args),
    implement: (call) => (choose(call.args) as ScalarFunction).implement(call),
  };
}

/** Compiles a text argument such as a pattern: at once if it is constant, and otherwise whenever it changes. */
export function compiled<Compiled>(arg: Expression, compile: (text: string) => Compiled): (text: string) => Compiled {
  let last: { text: string; result: Compiled } | undefined;
  const lookUp = (text: string): Compiled => {
    if (last?.text !== text) last = { text, result: compile(text) };
    return last.result;
  };
  if (arg.kind === 'constant' && arg.value !== null) lookUp(arg.value as string);
  return lookUp;
}

/** The text of an optional argument that has to be a constant. */
export function constantText(arg: Expression | undefined, what: string): string {
  if (arg === undefined) return '';
  if (arg.kind !== 'constant') throw new OrdinalError('UNSUPPORTED', `${what} must be a constant.`);
  return (arg.value as string | null) ?? '';
}

/** Passes on the results of an operation that fit its exact type, in that type's form. */
export function fitting(type: DataType, operation: string): (result: number | bigint) => number | bigint {
  const box: (value: number | bigint) => number | bigint = isBig(type) ? BigInt : Number;
  const [least, greatest] = exactRange(type).map((bound) => box(bound));
  return (result) => {
    // An integer has no negative zero.
    if (result >= least && result <= greatest) return box(result || 0);
    throw new OrdinalError('OVERFLOW', `Overflow in ${operation}: the result does not fit in ${typeName(type)}.`);
  };
}
