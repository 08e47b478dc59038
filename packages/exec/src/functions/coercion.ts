/**
 * The casts that nobody wrote. A value widens and never narrows:
 *
 *   TINYINT -> SMALLINT -> INTEGER -> BIGINT -> DECIMAL -> FLOAT -> DOUBLE
 *   DATE -> TIMESTAMP -> TIMESTAMPTZ                 ENUM -> VARCHAR                 JSON -> VARCHAR
 *
 * Beside a number JSON is read as a DOUBLE, and beside a BOOLEAN as one.
 *
 * A literal gives way to its neighbours: NULL takes any type, text is read as any type, and a whole number takes any
 * integer type that holds it. So `small = 1` and `day < '2024-03-01'` cast the constant, not the column.
 */

import {
  castError,
  converter,
  type DataType,
  type DecimalType,
  DOUBLE,
  decimal,
  exactRange,
  INTEGER,
  inZone,
  isFloating,
  isInteger,
  isNumeric,
  isTemporal,
  isTimestamp,
  listOf,
  MAX_PRECISION,
  type ScalarType,
  sameType,
  TIMESTAMP,
  TIMESTAMPTZ,
  VARCHAR,
  type Value,
  zoneOf,
} from '@ordinaldb/columns';
import { type Constant, cast, constant, type Expression } from '../plan/expression.ts';

/** A constant whose type is only a default. */
export interface Literal extends Constant {
  readonly literal: true;
  /** Of a parameter whose type is being inferred: hears of each type that it is given. */
  readonly onCoerce?: (type: DataType) => void;
  /** Of a text that a client of PostgreSQL wrote: the BLOB that it means there. */
  readonly blob?: string;
}

export function literal(value: Value, type: DataType): Literal {
  return { kind: 'constant', type, args: [], value, literal: true };
}

export const NULL = literal(null, INTEGER);

export function isLiteral(expression: Expression): expression is Literal {
  return 'literal' in expression;
}

export function isNullLiteral(expression: Expression): boolean {
  return isLiteral(expression) && expression.value === null;
}

/** The type of whole numbers past BIGINT: their literals and their sums. */
export const HUGE_INTEGER = decimal(MAX_PRECISION, 0);

const WIDENING = ['boolean', 'tinyint', 'smallint', 'integer', 'bigint', 'decimal', 'float', 'double'];
const TEXTS = ['varchar', 'enum', 'json'];
const DIGITS: Record<string, number> = { boolean: 1, tinyint: 3, smallint: 5, integer: 10, bigint: 19 };

/** The narrowest DECIMAL that holds every value of an exact numeric type. */
export function asDecimal(type: DataType): DecimalType {
  return type.kind === 'decimal' ? type : decimal(DIGITS[type.kind], 0);
}

/** A DECIMAL with the longer fraction of the two, and `carry` digits more than the longer whole part if they fit. */
export function spanningDecimal(left: DataType, right: DataType, carry = 0): DecimalType {
  const [a, b] = [asDecimal(left), asDecimal(right)];
  const scale = Math.max(a.scale, b.scale);
  const wholeDigits = Math.max(a.precision - a.scale, b.precision - b.scale) + carry;
  return decimal(Math.min(MAX_PRECISION, wholeDigits + scale), scale);
}

function widerType(left: DataType, right: DataType): DataType | undefined {
  if (sameType(left, right)) return left;
  if (left.kind === 'list' && right.kind === 'list') {
    const item = widerType(left.item, right.item);
    return item && listOf(item as ScalarType);
  }
  if (isTemporal(left) && isTemporal(right)) {
    const instant = [left, right].find(({ kind }) => kind === 'timestamptz');
    return instant ? inZone(TIMESTAMPTZ, zoneOf(instant)) : TIMESTAMP;
  }
  if (TEXTS.includes(left.kind) && TEXTS.includes(right.kind)) return VARCHAR;
  if (left.kind === 'json' || right.kind === 'json') {
    const other = left.kind === 'json' ? right : left;
    return isNumeric(other) ? DOUBLE : other.kind === 'boolean' ? other : undefined;
  }
  const [leftRank, rightRank] = [WIDENING.indexOf(left.kind), WIDENING.indexOf(right.kind)];
  if (leftRank < 0 || rightRank < 0) return undefined;
  const wider = leftRank > rightRank ? left : right;
  return wider.kind === 'decimal' ? spanningDecimal(left, right) : wider;
}

/** Whether a literal takes on a type other than its own. */
function adopts({ value, type: own }: Literal, type: DataType): boolean {
  if (value === null) return true;
  if (Array.isArray(value))
    return (
      type.kind === 'list' &&
      ((own.kind === 'list' && own.item.kind === 'varchar') || value.every((item) => item === null))
    );
  // A text that is no label, or no JSON, stays a text, and the other side becomes one.
  if (own.kind === 'varchar' && TEXTS.includes(type.kind)) return converter(own, type)(value) !== undefined;
  if (own.kind === 'varchar') return type.kind !== 'list' || /^\s*\{.*\}\s*$/s.test(value as string);
  if (!isInteger(own) || !isInteger(type)) return false;
  const [least, greatest] = exactRange(type);
  return (value as number | bigint) >= least && (value as number | bigint) <= greatest;
}

/** How soon a literal gives way: one of a higher rank meets the type that those below it have settled on. */
function pliancy(expression: Expression): number {
  if (!isLiteral(expression)) return 0;
  const { value, type } = expression;
  if (value === null) return 4;
  if (Array.isArray(value) && value.every((item) => item === null)) return 3;
  return isNumeric(type) ? 1 : 2;
}

/** The type that all of the expressions can take, if there is one. */
export function commonType(expressions: readonly Expression[]): DataType | undefined {
  let common: DataType | undefined;
  for (const expression of expressions.toSorted((a, b) => pliancy(a) - pliancy(b))) {
    if (common && sameType(common, expression.type)) continue;
    if (common && isLiteral(expression) && adopts(expression, common)) {
      // A text may have more digits than a TIMESTAMP(3), and is compared with all of them.
      if (isTimestamp(common) && expression.value !== null) common = widerType(common, TIMESTAMP);
      continue;
    }
    common = common ? widerType(common, expression.type) : expression.type;
    if (!common) return undefined;
  }
  return common;
}

/** Whether the expression may be passed where `type` is asked for. */
export function coercesTo(expression: Expression, type: DataType): boolean {
  if (sameType(expression.type, type) || (isLiteral(expression) && adopts(expression, type))) return true;
  if (expression.type.kind === 'boolean') return false;
  if (isFloating(type) && expression.type.kind === 'decimal') return true;
  const wider = widerType(expression.type, type);
  return wider !== undefined && sameType(wider, type);
}

/** Casts an expression. A constant is converted at once, so that a bad one is refused before anything runs. */
export function coerce(expression: Expression, type: DataType): Expression {
  if (expression.kind !== 'constant') return cast(expression, type);
  if (isLiteral(expression)) expression.onCoerce?.(type);
  if (type.kind === 'blob' && isLiteral(expression) && expression.blob !== undefined)
    return constant(expression.blob, type);
  const value = expression.value === null ? null : converter(expression.type, type)(expression.value);
  if (value === undefined) throw castError(expression.value, expression.type, type);
  return constant(value, type);
}
