/** Functions and casts: their operands are evaluated, and their implementations given the vectors. */

import { type DataType, repeat, type Vector, vectorOf } from '@ordinaldb/columns';
import type { Workspace } from '@ordinaldb/runtime';
import { castFunction } from '../functions/scalar/casts.ts';
import { scalarFunction } from '../functions/scalar/catalog.ts';
import type { ScalarFunction, VectorFunction } from '../functions/scalar/function.ts';
import type { Call, Cast } from '../plan/expression.ts';
import type { Evaluator } from './batch.ts';
import { momentOperand, perMoment } from './per-moment.ts';

/** Among fewer, looking for repeats does not pay. */
const MANY_MOMENTS = 64;

export function compileCall(
  space: Workspace,
  call: Call,
  args: readonly Evaluator[],
  body?: VectorFunction,
): Evaluator {
  const definition = scalarFunction(call.name) as ScalarFunction;
  const evaluate = applying(space, call.type, args, () => definition.implement(call, body));
  const moment = definition.grain ? momentOperand(call) : -1;
  if (moment < 0) return evaluate;
  const apply = definition.implement(call);
  const byMoment = perMoment(space, call, (moments) => {
    const vectors = call.args.map(
      (arg): Vector =>
        arg.kind === 'constant' ? repeat(space, vectorOf(space, [arg.value], arg.type), moments.length) : moments,
    );
    return apply(space, vectors, moments.length);
  });
  return (batch) => (batch.length >= MANY_MOMENTS ? byMoment(args[moment](batch)) : evaluate(batch));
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
