/** Rewrites of one expression, from its leaves up. */

import {
  BOOLEAN,
  converter,
  type DataType,
  exactRange,
  isInteger,
  isTimestamp,
  type Scalar,
  VARCHAR,
  zoneOf,
} from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { testOfKeys } from '../../expression/comparison-keys.ts';
import { evaluateConstant } from '../../expression/constant.ts';
import { isVolatile } from '../../expression/properties.ts';
import { call } from '../../functions/scalar/catalog.ts';
import {
  and,
  type Call,
  type Cast,
  type Comparison,
  type Constant,
  compare,
  constant,
  type Expression,
  isIn,
  type Logic,
  mapArgs,
  not,
  or,
} from '../../plan/expression.ts';
import { factorOr } from './factor-or.ts';

const MIRRORED: Record<Comparison, Comparison> = { '=': '=', '<>': '<>', '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

export function simplify(expression: Expression): Expression {
  // The tests beside a subquery are simplified before the plan has its comparison keys.
  const node = mapArgs(testOfKeys(expression), simplify);
  switch (node.kind) {
    case 'call':
    case 'cast':
      return fold(node) ?? (node.kind === 'call' ? simplifyPattern(joinConcatenations(node)) : node);
    case 'not':
      return negate(node.args[0]);
    case 'isNull':
    case 'isTrue':
      return foldTest(node) ?? node;
    case 'compare':
      if (node.args.some(isNullConstant)) return constant(null, BOOLEAN);
      if (node.args[1].kind === 'constant' && node.args[0].kind === 'constant') return foldTest(node) ?? node;
      return node.args[0].kind === 'constant'
        ? bareColumn(node.args[1], MIRRORED[node.operator], node.args[0])
        : bareColumn(node.args[0], node.operator, node.args[1]);
    case 'in': {
      const [input] = node.args;
      if (!isWidening(input)) return foldTest(node) ?? node;
      return isIn(
        input.args[0],
        node.values.flatMap((value) => exactly(value, input.type, input.args[0].type) ?? []),
      );
    }
    case 'and':
    case 'or':
      return simplifyLogic(node);
    case 'case':
      return simplifyCase(node);
    default:
      return node;
  }
}

/** 1 + 2  =>  3. What fails is left, to fail only if a row reaches it. */
function fold(node: Call | Cast): Expression | undefined {
  if (!node.args.every((arg) => arg.kind === 'constant') || isVolatile(node)) return undefined;
  try {
    return constant(evaluateConstant(node), node.type);
  } catch (error) {
    if (error instanceof OrdinalError) return undefined;
    throw error;
  }
}

const isNullConstant = (node: Expression): boolean => node.kind === 'constant' && node.value === null;

/** 'a' = 'b'  =>  false */
function foldTest(test: Expression): Expression | undefined {
  return test.args.every((arg) => arg.kind === 'constant') ? constant(evaluateConstant(test), BOOLEAN) : undefined;
}

/** CASE WHEN false THEN a WHEN true THEN b ELSE c END  =>  b */
function simplifyCase(node: Expression): Expression {
  const [test, result, ...rest] = node.args;
  if (!result) return test;
  if (test.kind !== 'constant') return node;
  return test.value === true ? result : simplifyCase({ ...node, args: rest });
}

/** NOT NOT x  =>  x */
function negate(input: Expression): Expression {
  return input.kind === 'not' ? input.args[0] : (foldTest(not(input)) ?? not(input));
}

/** CAST(small AS BIGINT) > 5  =>  small > 5, which block bounds and ordinals can answer. */
function bareColumn(left: Expression, operator: Comparison, right: Expression): Expression {
  if (right.kind === 'constant' && right.value !== null && isWidening(left)) {
    const [inner] = left.args;
    const value = exactly(right.value as Scalar, left.type, inner.type);
    if (value !== undefined) return bareColumn(inner, operator, constant(value, inner.type));
  }
  return compare(left, operator, right);
}

/** Whether it is a cast that cannot fail, and keeps different values apart and in order. */
export function isWidening(expression: Expression): expression is Cast {
  if (expression.kind !== 'cast') return false;
  const [from, to] = [expression.args[0].type, expression.type];
  if (to.kind === 'double') return from.kind === 'float' || (isInteger(from) && from.kind !== 'bigint');
  // The clocks of a zone skip and repeat times, so only its days keep apart and in order.
  if (isTimestamp(to))
    return (
      to.precision === undefined &&
      (from.kind === 'date' || from.kind === to.kind || (isTimestamp(from) && !zoneOf(from) && !zoneOf(to)))
    );
  const isExact = (type: DataType): boolean => isInteger(type) || type.kind === 'decimal';
  const scaleOf = (type: DataType): number => (type.kind === 'decimal' ? type.scale : 0);
  return (
    isExact(from) &&
    isExact(to) &&
    scaleOf(to) >= scaleOf(from) &&
    exactRange(from).every((end) => converter(from, to)(end) !== undefined)
  );
}

/** The value of the narrower type that widens to this one, if there is such. */
function exactly(value: Scalar, wide: DataType, narrow: DataType): Scalar | undefined {
  const narrowed = converter(wide, narrow)(value);
  return narrowed !== undefined && converter(narrow, wide)(narrowed) === value ? (narrowed as Scalar) : undefined;
}

/** (a || b) || c  =>  one call of three, which copies each byte once. */
function joinConcatenations(node: Call): Call {
  const [first, ...rest] = node.args;
  const areBoth = node.name === 'concat_text' && first.kind === 'call' && first.name === node.name;
  return areBoth ? { ...node, args: [...first.args, ...rest] } : node;
}

/** s LIKE 'ab%'  =>  s >= 'ab' AND s < 'ac', a range of ordinals; s LIKE '%ab%'  =>  contains(s, 'ab'). */
function simplifyPattern(node: Call): Expression {
  const [text, pattern] = node.args;
  if (
    node.args.length !== 2 ||
    text.kind !== 'column' ||
    pattern.kind !== 'constant' ||
    typeof pattern.value !== 'string'
  )
    return node;
  if (node.name === 'starts_with') return prefixRange(text, pattern.value);
  const [, leading, literal, trailing] = (node.name === 'like' && /^(%?)([^%_\\]*)(%?)$/.exec(pattern.value)) || [];
  if (!literal || (leading && !trailing)) return node;
  if (leading) return call('contains', [text, constant(literal, VARCHAR)]);
  return trailing ? prefixRange(text, literal) : compare(text, '=', pattern);
}

function prefixRange(text: Expression, prefix: string): Expression {
  const points = Array.from(prefix.toWellFormed(), (character) => character.codePointAt(0) as number);
  while (points.at(-1) === 0x10ffff) points.pop();
  const from = compare(text, '>=', constant(prefix, VARCHAR));
  const last = points.pop();
  if (last === undefined) return from;
  const end = [...points, last === 0xd7ff ? 0xe000 : last + 1].map((point) => String.fromCodePoint(point)).join('');
  return and([from, compare(text, '<', constant(end, VARCHAR))]);
}

/** Drops operands that decide nothing, and makes x = 1 OR x = 2 into x IN (1, 2). */
function simplifyLogic(node: Logic): Expression {
  const decisive = node.kind === 'or';
  if (node.args.some((arg) => arg.kind === 'constant' && arg.value === decisive)) return constant(decisive, BOOLEAN);
  const args = node.args.filter((arg) => arg.kind !== 'constant' || arg.value === null);
  if (node.kind === 'and') return and(args);
  const [column] = args[0]?.args ?? [];
  const isEquality = ({ args: [left, right], ...test }: Expression): boolean =>
    test.kind === 'compare' &&
    test.operator === '=' &&
    left.kind === 'column' &&
    column.kind === 'column' &&
    left.id === column.id &&
    left.type.kind !== 'list' &&
    right.kind === 'constant' &&
    right.value !== null;
  return args.length > 2 && args.every(isEquality)
    ? isIn(
        column,
        args.map((arg) => (arg.args[1] as Constant).value as Scalar),
      )
    : factorOr(or(args));
}
