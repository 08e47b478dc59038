/** Short ways to write a `ScalarFunction`. For its implementation, see each-row.ts. */

import { type DataType, sameType, type Value } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Call, Expression } from '../../plan/expression.ts';
import { coercesTo } from '../coercion.ts';
import type { Implementation, Resolver, ScalarFunction, Traits } from './function.ts';
import type { Text } from './text.ts';

export function define(resolve: Resolver, implement: Implementation, traits?: Traits): ScalarFunction {
  return { resolve, implement, ...traits };
}

/** Resolves to fixed types. The parameters from `required` on may be left out. */
export function takes(parameters: readonly DataType[], returns: DataType, required = parameters.length): Resolver {
  return (args) =>
    args.length >= required &&
    args.length <= parameters.length &&
    args.every((arg, index) => coercesTo(arg, parameters[index]))
      ? { parameters: parameters.slice(0, args.length), returns }
      : undefined;
}

/** A function with one signature. */
export function fixed(
  parameters: readonly DataType[],
  returns: DataType,
  implement: Implementation,
  traits?: Traits,
): ScalarFunction {
  return define(takes(parameters, returns), implement, traits);
}

/** The first of several forms that needs no cast, or else the first that the arguments suit. */
export function overloaded(...forms: ScalarFunction[]): ScalarFunction {
  const choose = (args: readonly Expression[]): ScalarFunction | undefined =>
    forms.find((form) => form.resolve(args)?.parameters.every((type, index) => sameType(type, args[index].type))) ??
    forms.find((form) => form.resolve(args));
  return {
    resolve: (args) => choose(args)?.resolve(args),
    implement: (call, body) => (choose(call.args) as ScalarFunction).implement(call, body),
    bounds: (call) => choose(call.args)?.bounds?.(call),
    takesNulls: forms.some((form) => form.takesNulls),
  };
}

export const MONOTONIC: Traits = { bounds: () => ({ isMonotonic: true }) };

export const within = (least: number, greatest: number): Traits => ({ bounds: () => ({ least, greatest }) });

export function aliased(aliases: readonly string[], definition: ScalarFunction): ScalarFunction {
  return { ...definition, aliases };
}

export function internal(definition: ScalarFunction): ScalarFunction {
  return { ...definition, internal: true };
}

/** An implementation that is chosen or made for each call, by its types and constants. */
export function perCall(choose: (call: Call) => Implementation): Implementation {
  return (call, body) => choose(call)(call, body);
}

/** The value of an argument that is a constant, and otherwise `undefined`. */
export function constantOf(arg: Expression | undefined): Value | undefined {
  return arg?.kind === 'constant' ? arg.value : undefined;
}

/** Compiles a text argument such as a pattern: at once if it is constant, and otherwise whenever it changes. */
export function compiled<Compiled>(
  arg: Expression,
  compile: (text: string) => Compiled,
): (text: Text | string) => Compiled {
  const known = constantOf(arg);
  if (typeof known === 'string') {
    const result = compile(known);
    return () => result;
  }
  let last: { text: string; result: Compiled } | undefined;
  return (given) => {
    const text = given.toString();
    if (last?.text !== text) last = { text, result: compile(text) };
    return last.result;
  };
}

/** The text of an optional argument that has to be a constant. */
export function constantText(arg: Expression | undefined, what: string): string {
  if (arg === undefined) return '';
  if (arg.kind !== 'constant') throw new OrdinalError('UNSUPPORTED', `${what} must be a constant.`);
  return (arg.value as string | null) ?? '';
}
