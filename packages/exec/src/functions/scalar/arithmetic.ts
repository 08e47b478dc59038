/** The arithmetic and bitwise operators. An exact type never wraps or rounds: it overflows with an error. */

import {
  type DataType,
  DOUBLE,
  decimal,
  eitherNull,
  exactRange,
  FLOAT,
  flat,
  flatten,
  greater,
  isFloating,
  isInteger,
  isNumeric,
  laneBytes,
  lesser,
  MAX_PRECISION,
  narrow,
  sameType,
  widen,
} from '@ordinaldb/columns';
import {
  ABSOLUTE,
  ADD,
  DIVIDE,
  F64,
  I64,
  I128,
  MULTIPLY,
  NEGATIVE,
  OrdinalError,
  SUBTRACT,
  type Workspace,
} from '@ordinaldb/runtime';
import type { Call, Expression } from '../../plan/expression.ts';
import { asDecimal, commonType, HUGE_INTEGER, isLiteral, spanningDecimal } from '../coercion.ts';
import { boxed, fitting } from './boxed.ts';
import { byKernel } from './by-kernel.ts';
import { constantOf, define, fixed, internal, MONOTONIC, perCall } from './define.ts';
import { asFloats, inPasses, mapping } from './doubles.ts';
import { eachRow } from './each-row.ts';
import type {
  Bounds,
  Functions,
  Implementation,
  Resolver,
  ScalarFunction,
  Signature,
  VectorFunction,
} from './function.ts';

/** The most digits that a 64-bit decimal has. */
const NARROW_PRECISION = 18;

/** The type in which `count` numbers meet. */
export function numericType(args: readonly Expression[], count: number): DataType | undefined {
  const type = commonType(args);
  return args.length === count && type && isNumeric(type) && args.every((arg) => arg.type.kind !== 'boolean')
    ? type
    : undefined;
}

function uniform(args: readonly Expression[], type: DataType | undefined): Signature | undefined {
  return type && { parameters: args.map(() => type), returns: type };
}

/** Resolves to one numeric type for all of `count` arguments and the result. */
export function numbers(count: number, allows: (type: DataType) => boolean = isNumeric): Resolver {
  return (args) => {
    const type = numericType(args, count);
    return type && allows(type) ? uniform(args, type) : undefined;
  };
}

function resolveSum(args: readonly Expression[]): Signature | undefined {
  const type = numericType(args, 2);
  return uniform(args, type?.kind === 'decimal' ? spanningDecimal(type, type, 1) : type);
}

/** Scales add. As in DuckDB, the product of two 64-bit decimals stays one. */
function resolveProduct(args: readonly Expression[]): Signature | undefined {
  const type = numericType(args, 2);
  if (type?.kind !== 'decimal') return uniform(args, type);
  const [left, right] = args.map((arg) => (isLiteral(arg) && !isNumeric(arg.type) ? type : asDecimal(arg.type)));
  const scale = left.scale + right.scale;
  if (scale > MAX_PRECISION) {
    throw new OrdinalError(
      'OVERFLOW',
      `The product needs ${scale} digits after the point, and a DECIMAL has ${MAX_PRECISION}. Cast to DOUBLE or round first.`,
    );
  }
  const narrow = Math.max(left.precision, right.precision) <= NARROW_PRECISION && scale < NARROW_PRECISION;
  const precision = Math.min(left.precision + right.precision, narrow ? NARROW_PRECISION : MAX_PRECISION);
  return { parameters: [left, right], returns: decimal(precision, scale) };
}

/** A loop in WebAssembly over two vectors of one lane. It says whether it vouches for every result. */
type PairKernel = (space: Workspace, left: number, right: number, length: number, out: number, nulls: number) => 0 | 1;

/** Runs a kernel on operands in this lane. A batch that lies in a wider one, or that it does not vouch for, goes to `otherwise`. */
export function inLane(lane: number, kernel: PairKernel, otherwise: Implementation): Implementation {
  return (call) => {
    let general: VectorFunction | undefined;
    return (space, args, length) => {
      const [left, right] = args.map((arg) => narrow(space, flatten(space, arg)));
      if (left.lane <= lane && right.lane <= lane) {
        const nulls = eitherNull(space, left.nulls, right.nulls, length);
        const out = space.allocate(length * laneBytes(lane));
        if (kernel(space, widen(space, left, lane).address, widen(space, right, lane).address, length, out, nulls))
          return flat(lane, out, length, nulls);
      }
      general ??= otherwise(call);
      return general(space, [left, right], length);
    };
  };
}

/** The operation on integers of any size. It decides what no kernel does, and raises the errors. */
export function onBigints(operation: string, apply: (...operands: bigint[]) => bigint): Implementation {
  return boxed(({ type }) => {
    const fit = fitting(type, operation);
    return (...operands: (number | bigint)[]) => fit(apply(...operands.map(BigInt)));
  });
}

function onDoubles(operation: number): Implementation {
  return () => (space, args, length) => {
    const [left, right] = args.map((arg) => flatten(space, arg));
    const out = space.allocate(length * 8);
    space.kernels.doubleArithmetic(operation, left.address, right.address, length, out);
    return flat(F64, out, length, eitherNull(space, left.nulls, right.nulls, length));
  };
}

/** Adds, subtracts or multiplies in 64 bits, then in 128, and leaves the rest to `otherwise`. */
export function onExact(operation: number, otherwise: Implementation): Implementation {
  return perCall(({ type }) => {
    const [least, greatest] = exactRange(type);
    const [from, to] = [greater(least, -(2n ** 63n)), lesser(greatest, 2n ** 63n - 1n)];
    const wide: PairKernel = ({ kernels }, left, right, length, out, nulls) =>
      kernels.wideArithmetic(operation, left, right, nulls, length, greatest, greatest >> 64n, out);
    return inLane(
      I64,
      ({ kernels }, left, right, length, out) =>
        kernels.integerArithmetic(operation, left, right, length, from, to, out),
      greatest > to ? inLane(I128, wide, otherwise) : otherwise,
    );
  });
}

/** A DOUBLE has so many more digits than a FLOAT that rounding its result is the same as rounding once. */
function arithmetic(resolve: Resolver, operation: number, exact: Implementation): ScalarFunction {
  const floating = onDoubles(operation);
  return define(
    resolve,
    perCall(({ type }) =>
      type.kind === 'double' ? floating : type.kind === 'float' ? asFloats(floating) : onExact(operation, exact),
    ),
    MONOTONIC,
  );
}

/** `operation` is ABSOLUTE, NEGATIVE or INVERSE. */
function mappingExact(operation: number, otherwise: Implementation): Implementation {
  return (call) => {
    const least = greater(exactRange(call.type)[0], -(2n ** 63n));
    let general: VectorFunction | undefined;
    return (space, [vector], length) => {
      const values = narrow(space, flatten(space, vector));
      const out = space.allocate(length * 8);
      if (
        values.lane <= I64 &&
        space.kernels.mapIntegers(operation, widen(space, values, I64).address, length, least, out)
      )
        return flat(I64, out, length, values.nulls);
      general ??= otherwise(call);
      return general(space, [values], length);
    };
  };
}

function divisor<Value extends number | bigint>(value: Value): Value {
  if (!value) throw new OrdinalError('BAD_VALUE', 'Division by zero.');
  return value;
}

function dividing(wantsRemainder: boolean, otherwise: Implementation): Implementation {
  return inLane(
    I64,
    ({ kernels }, left, right, length, out, nulls) =>
      kernels.divideIntegers(left, right, nulls, length, wantsRemainder, out),
    otherwise,
  );
}

function remainders({ args }: Call): Bounds | undefined {
  const greatest = Math.abs(Number(constantOf(args[1]))) - 1;
  return greatest >= 0 && greatest < 2 ** 52 ? { least: -greatest, greatest } : undefined;
}

const isWhole = (type: DataType): boolean => isInteger(type) || sameType(type, HUGE_INTEGER);

function bitwise(
  name: string,
  kernel: 'andWords' | 'orWords' | 'xorWords',
  apply: (left: bigint, right: bigint) => bigint,
): ScalarFunction {
  const inWords: PairKernel = ({ kernels }, left, right, length, out) => {
    kernels[kernel](left, right, length, out);
    return 1;
  };
  return define(numbers(2, isWhole), inLane(I64, inWords, onBigints(name, apply)));
}

const WIDEST_SHIFT = 128n;
/** What `mapIntegers` takes any other operation for. */
const INVERSE = -1;

function shiftLeft(value: bigint, places: bigint): bigint {
  if (value < 0n || places < 0n) throw new OrdinalError('OVERFLOW', `Cannot shift ${value} left by ${places}.`);
  return value << lesser(places, WIDEST_SHIFT);
}

const shiftingLeft = perCall(({ type }) => {
  const greatest = lesser(exactRange(type)[1], 2n ** 63n - 1n);
  return byKernel(
    [I64, I64],
    I64,
    ({ kernels }, [values, places], ...rows) => kernels.shiftLeft(values, places, ...rows, greatest),
    onBigints('<<', shiftLeft),
  );
});

/** A shift by less than nothing, or by the whole width, gives 0. */
const shiftRight: Implementation = ({ type }) => {
  const bits = exactRange(type)[1].toString(2).length + 1;
  return (space, args, length) => {
    const [values, places] = args.map((arg) => widen(space, flatten(space, arg), I64));
    const out = space.allocate(length * 8);
    space.kernels.shiftRight(values.address, places.address, length, bits, out);
    return flat(I64, out, length, eitherNull(space, values.nulls, places.nulls, length));
  };
};

/** One implementation for FLOAT and DOUBLE, and another for the exact types. */
function floatingOrExact(floating: Implementation, exact: Implementation): Implementation {
  return perCall(({ type }) => (isFloating(type) ? floating : exact));
}

export const ARITHMETIC: Functions = {
  add: arithmetic(
    resolveSum,
    ADD,
    onBigints('addition', (a, b) => a + b),
  ),
  subtract: arithmetic(
    resolveSum,
    SUBTRACT,
    onBigints('subtraction', (a, b) => a - b),
  ),
  multiply: arithmetic(
    resolveProduct,
    MULTIPLY,
    onBigints('multiplication', (a, b) => a * b),
  ),
  divide: internal(fixed([DOUBLE, DOUBLE], DOUBLE, onDoubles(DIVIDE))),
  /** `//` of DECIMALs. It gives a DOUBLE as `/` does, but refuses a divisor of zero. */
  divide_decimals: internal(
    define(
      (args) => {
        const type = numericType(args, 2);
        return type?.kind === 'decimal' ? { parameters: [DOUBLE, DOUBLE], returns: DOUBLE } : undefined;
      },
      eachRow((value: number, by: number) => value / divisor(by)),
    ),
  ),
  divide_floats: internal(
    define(
      numbers(2, (type) => sameType(type, FLOAT)),
      asFloats(onDoubles(DIVIDE)),
    ),
  ),
  divide_integers: internal(
    define(
      numbers(2, isWhole),
      dividing(
        false,
        onBigints('division', (a, b) => a / divisor(b)),
      ),
      { bounds: ({ args }) => (args[1].kind === 'constant' ? { isMonotonic: true } : undefined) },
    ),
  ),
  modulo: define(
    numbers(2),
    floatingOrExact(
      eachRow((a: number, b: number) => a % b),
      dividing(
        true,
        onBigints('modulo', (a, b) => a % divisor(b)),
      ),
    ),
    { aliases: ['mod'], bounds: remainders },
  ),
  negate: internal(
    define(
      numbers(1),
      floatingOrExact(
        inPasses([mapping(NEGATIVE)]),
        mappingExact(
          NEGATIVE,
          onBigints('negation', (value) => -value),
        ),
      ),
    ),
  ),
  abs: define(
    numbers(1),
    floatingOrExact(
      inPasses([mapping(ABSOLUTE)]),
      mappingExact(
        ABSOLUTE,
        onBigints('abs', (value) => (value < 0n ? -value : value)),
      ),
    ),
  ),
  /** The same digits with the point elsewhere: the second argument gives only the type. */
  with_scale: define(
    (args) =>
      args.length === 2 && args.every(({ type }) => type.kind === 'decimal')
        ? { parameters: args.map(({ type }) => type), returns: args[1].type }
        : undefined,
    (call) => {
      const same = eachRow(
        (unscaled: number) => unscaled,
        onBigints('rescaling', (unscaled) => unscaled),
      )({ ...call, args: [call.args[0]] });
      return (space, [values], length) => same(space, [values], length);
    },
    { takesNulls: true, internal: true },
  ),
  bitwise_and: internal(bitwise('&', 'andWords', (a, b) => a & b)),
  bitwise_or: internal(bitwise('|', 'orWords', (a, b) => a | b)),
  xor: bitwise('xor', 'xorWords', (a, b) => a ^ b),
  bitwise_not: internal(
    define(
      numbers(1, isWhole),
      mappingExact(
        INVERSE,
        onBigints('~', (value) => ~value),
      ),
    ),
  ),
  shift_left: internal(define(numbers(2, isWhole), shiftingLeft)),
  shift_right: internal(define(numbers(2, isInteger), shiftRight)),
};
