/** Functions and casts: by a kernel where one applies, and otherwise by their definition, a value at a time. */

import {
  BIGINT,
  castError,
  converter,
  type DataType,
  DOUBLE,
  eitherNull,
  exactRange,
  type Flat,
  flat,
  flatten,
  greater,
  isFloating,
  isInteger,
  lesser,
  MICROS_PER_DAY,
  narrow,
  repeat,
  type Value,
  type Vector,
  valuesOf,
  vectorOf,
  widen,
} from '@ordinaldb/columns';
import { ADD, DIVIDE, F64, I64, MODULO, MULTIPLY, SUBTRACT, type Workspace } from '@ordinaldb/runtime';
import { boundsOf } from '@ordinaldb/storage';
import { scalarFunction } from '../functions/scalar/catalog.ts';
import type { ScalarFunction } from '../functions/scalar/function.ts';
import type { Call, Cast } from '../plan/expression.ts';
import type { Evaluator } from './batch.ts';
import { momentOperand, perMoment } from './per-moment.ts';
import { textKernel } from './text-kernels.ts';

/** Gives `undefined` for a batch that it cannot vouch for. The definition then gives the result, or the error. */
type Kernel = (args: readonly Flat[]) => Flat | undefined;

const OPERATIONS = new Map([
  ['add', ADD],
  ['subtract', SUBTRACT],
  ['multiply', MULTIPLY],
  ['divide', DIVIDE],
  ['modulo', MODULO],
]);
const [LEAST, GREATEST] = exactRange(BIGINT);
const EXACT_DOUBLES = 2n ** 53n;
/** Among fewer, looking for repeats does not pay. */
const MANY_MOMENTS = 64;
const ROWS_PER_CHECK = 256;

/** A call or a cast, as a function of its operands' values. */
export function definitionOf(expression: Call | Cast): (...values: Value[]) => Value {
  if (expression.kind === 'call') {
    const definition = scalarFunction(expression.name) as ScalarFunction;
    const apply = definition.implement(expression);
    return definition.takesNulls ? apply : (...values) => (values.includes(null) ? null : apply(...values));
  }
  const from = expression.args[0].type;
  const convert = converter(from, expression.type);
  return (value) => {
    const converted = convert(value);
    if (converted === undefined && !expression.orNull) throw castError(value, from, expression.type);
    return converted ?? null;
  };
}

export function compileCall(space: Workspace, call: Call, args: readonly Evaluator[]): Evaluator {
  return compileEither(space, call, args, callKernel(space, call));
}

export function compileCast(space: Workspace, cast: Cast, input: Evaluator): Evaluator {
  return compileEither(space, cast, [input], castKernel(space, cast.args[0].type, cast.type));
}

function compileEither(
  space: Workspace,
  expression: Call | Cast,
  args: readonly Evaluator[],
  kernel: Kernel | undefined,
): Evaluator {
  let define: ((...values: Value[]) => Value) | undefined;
  const byDefinition = (length: number, vectorAt: (index: number) => Vector): Vector => {
    define ??= definitionOf(expression);
    const columns = expression.args.map((arg, index) =>
      arg.kind === 'constant' ? undefined : valuesOf(space, vectorAt(index), arg.type),
    );
    const row = expression.args.map((arg) => (arg.kind === 'constant' ? arg.value : null));
    const results = new Array<Value>(length);
    for (let index = 0; index < length; index++) {
      if (index % ROWS_PER_CHECK === 0) space.checkStop();
      for (let arg = 0; arg < row.length; arg++) if (columns[arg]) row[arg] = (columns[arg] as Value[])[index];
      results[index] = define(...row);
    }
    return vectorOf(space, results, expression.type);
  };
  const moment = momentOperand(expression);
  const byMoment =
    moment >= 0 && perMoment(space, expression, (moments) => byDefinition(moments.length, () => moments));
  return (batch) => {
    const vectors: Vector[] = [];
    const vectorAt = (index: number): Vector => {
      vectors[index] ??= args[index](batch);
      return vectors[index];
    };
    const fast = batch.length > 0 && kernel?.(args.map((_, index) => narrow(space, flatten(space, vectorAt(index)))));
    if (fast) return fast;
    return byMoment && batch.length >= MANY_MOMENTS ? byMoment(vectorAt(moment)) : byDefinition(batch.length, vectorAt);
  };
}

const isExactNumber = (type: DataType): boolean => isInteger(type) || type.kind === 'decimal';
const scaleOf = (type: DataType): number => (type.kind === 'decimal' ? type.scale : 0);

function callKernel(space: Workspace, call: Call): Kernel | undefined {
  const { name, type } = call;
  const operation = OPERATIONS.get(name);
  if (operation !== undefined && type.kind === 'double' && operation !== MODULO)
    return ([left, right]) => onDoubles(space, operation, left, right);
  if (operation !== undefined && isExactNumber(type))
    return ([left, right]) => onIntegers(space, operation, left, right, type);
  return textKernel(space, call);
}

function castKernel(space: Workspace, from: DataType, to: DataType): Kernel | undefined {
  const times =
    (factor: bigint): Kernel =>
    ([values]) =>
      onIntegers(space, MULTIPLY, values, repeat(space, vectorOf(space, [factor], BIGINT), values.length) as Flat, to);
  if (from.kind === 'float' && to.kind === 'double') return ([values]) => values;
  if (from.kind === 'date' && to.kind === 'timestamp') return times(MICROS_PER_DAY);
  if (!isExactNumber(from) && from.kind !== 'boolean') return undefined;
  if (to.kind === 'double' && scaleOf(from) <= 22) return ([values]) => toDoubles(space, values, scaleOf(from));
  const places = scaleOf(to) - scaleOf(from);
  if (isFloating(to) || !isExactNumber(to) || places < 0 || places > 18) return undefined;
  const [fromRange, toRange] = [exactRange(from), exactRange(to)];
  return places === 0 && fromRange[0] >= toRange[0] && fromRange[1] <= toRange[1]
    ? ([values]) => values
    : times(10n ** BigInt(places));
}

// A quotient of two exact doubles is correctly rounded.
function toDoubles(space: Workspace, values: Flat, scale: number): Flat | undefined {
  if (values.lane > I64) return undefined;
  if (scale === 0) return widen(space, values, F64);
  const [least, greatest] = boundsOf(space, values);
  if (least < -EXACT_DOUBLES || greatest > EXACT_DOUBLES) return undefined;
  return onDoubles(
    space,
    DIVIDE,
    widen(space, values, F64),
    repeat(space, vectorOf(space, [Number(`1e${scale}`)], DOUBLE), values.length) as Flat,
  );
}

function onDoubles(space: Workspace, operation: number, left: Flat, right: Flat): Flat {
  const out = space.allocate(left.length * 8);
  space.kernels.doubleArithmetic(operation, left.address, right.address, left.length, out);
  return flat(F64, out, left.length, eitherNull(space, left.nulls, right.nulls, left.length));
}

function onIntegers(space: Workspace, operation: number, left: Flat, right: Flat, type: DataType): Flat | undefined {
  if (left.lane > I64 || right.lane > I64) return undefined;
  const { length } = left;
  const [least, greatest] = exactRange(type);
  const out = space.allocate(length * 8);
  const [a, b] = [widen(space, left, I64).address, widen(space, right, I64).address];
  const isSure = space.kernels.integerArithmetic(
    operation,
    a,
    b,
    length,
    greater(least, LEAST),
    lesser(greatest, GREATEST),
    out,
  );
  return isSure ? flat(I64, out, length, eitherNull(space, left.nulls, right.nulls, length)) : undefined;
}
