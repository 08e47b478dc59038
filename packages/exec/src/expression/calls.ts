/** Functions and casts: their operands are evaluated, and their implementations given the vectors. */

import { type DataType, vectorOf } from '@ordinaldb/columns';
import type { Workspace } from '@ordinaldb/runtime';
import { castFunction } from '../functions/scalar/casts.ts';
import { scalarFunction } from '../functions/scalar/catalog.ts';
import type { ScalarFunction, VectorFunction } from '../functions/scalar/function.ts';
import type { Call, Cast } from '../plan/expression.ts';
import type { Evaluator } from './batch.ts';

export function compileCall(
  space: Workspace,
  call: Call,
  args: readonly Evaluator[],
  body?: VectorFunction,
): Evaluator {
  const definition = scalarFunction(call.name) as ScalarFunction;
  return applying(space, call.type, args, () => definition.implement(call, body));
}

export function compileCast(space: Workspace, { args, type, orNull }: Cast, input: Evaluator): Evaluator {
  return applying(space, type, [input], () => castFunction(args[0].type, type, orNull));
}

function applying(
  space: Workspace,
  type: DataType,
  args: readonly Evaluator[],
  prepare: () => VectorFunction,
): Evaluator {
  let apply: VectorFunction | undefined;
  return (batch) => {
    if (batch.length === 0) return vectorOf(space, [], type);
    apply ??= prepare();
    return apply(
      space,
      args.map((arg) => arg(batch)),
      batch.length,
    );
  };
}
