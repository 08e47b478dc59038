/** Expressions in Trino's SQL. Each is written so that it can stand as any operand, and has exactly our type. */

import { type DataType, isBig, isBytes, isFloating } from '@ordinaldb/columns';
import { asEquality, type Call, type Column, type ColumnId, type Comparison, type Expression } from '@ordinaldb/exec';
import { writeCast } from './casts.ts';
import { writeCall } from './functions.ts';
import { typed, untranslatable, writeValue } from './literals.ts';
import { writeSearchCall } from './search-functions.ts';

export const nameOf = ({ id }: Column): string => `c${id}`;

/** A column is read by its `nameOf`, unless `names` has another. */
export function writeExpression(node: Expression, names?: ReadonlyMap<ColumnId, string>): string {
  const write = (operand: Expression): string => writeExpression(operand, names);
  const equality = asEquality(node);
  if (equality?.nullSafe) return notDistinct(write(equality.left), write(equality.right), equality.left.type);
  const args = node.args.map(write);
  switch (node.kind) {
    case 'column':
      return names?.get(node.id) ?? nameOf(node);
    case 'constant':
      return writeValue(node.value, node.type);
    case 'call':
      if (node.lambda) return typed(writeLambdaCall(node.name, node.lambda, args), node.type);
      return typed(writeSearchCall(node, args[0]) ?? writeCall(node, args), node.type);
    case 'cast':
      return writeCast(args[0], node.args[0].type, node.type, node.orNull);
    case 'compare':
      return isFloating(node.args[0].type)
        ? compareFloats(args[0], node.operator, args[1])
        : `(${args[0]} ${node.operator} ${args[1]})`;
    case 'and':
    case 'or':
      return `(${args.join(` ${node.kind.toUpperCase()} `)})`;
    case 'not':
      return `(NOT ${args[0]})`;
    case 'isNull':
      return `(${args[0]} IS NULL)`;
    case 'isTrue':
      return `coalesce(${args[0]}, false)`;
    case 'in': {
      if (node.values.length === 0) return `IF(${args[0]} IS NOT NULL, false)`;
      const listed = `${args[0]} IN (${node.values.map((value) => writeValue(value, node.args[0].type))})`;
      return node.values.includes(Number.NaN) ? `(${listed} OR is_nan(${args[0]}))` : `(${listed})`;
    }
    case 'case': {
      const parts = args.map(
        (arg, index) => `${index % 2 ? 'THEN' : index < args.length - 1 ? 'WHEN' : 'ELSE'} ${arg}`,
      );
      return `(CASE ${parts.join(' ')} END)`;
    }
    case 'any':
      return `coalesce(any_match(${args[0]}, ${nameOf(node.item)} -> ${args[1]}), false)`;
    case 'parameter':
    case 'subquery':
      throw untranslatable(`This ${node.kind}`);
  }
}

const LAMBDA_FUNCTIONS: Readonly<Record<string, string>> = { list_transform: 'transform', list_filter: 'filter' };

/** An item's name differs from any in the arguments, which are written into the body. */
function writeLambdaCall(
  name: string,
  { parameters, writtenCount, body }: NonNullable<Call['lambda']>,
  args: readonly string[],
): string {
  if (!LAMBDA_FUNCTIONS[name] || writtenCount > 1) throw untranslatable(`This form of the function ${name}`);
  let item = 'element';
  while (args.some((arg) => arg.includes(item))) item += '_';
  const names = new Map(parameters.map(({ id }, index) => [id, index === 0 ? item : args[index]]));
  return `${LAMBDA_FUNCTIONS[name]}(${args[0]}, ${item} -> ${writeExpression(body, names)})`;
}

/** For us NaN equals itself and is the greatest number. For Trino no comparison with it holds. */
function compareFloats(left: string, operator: Comparison, right: string): string {
  switch (operator) {
    case '=':
      return `(${left} = ${right} OR is_nan(${left}) AND is_nan(${right}))`;
    case '<':
      return `(${left} < ${right} OR is_nan(${right}) AND NOT is_nan(${left}))`;
    case '>':
      return compareFloats(right, '<', left);
    default:
      return `(NOT ${compareFloats(left, ({ '<>': '=', '<=': '>', '>=': '<' } as const)[operator], right)})`;
  }
}

/** As two equalities, which Trino can join on by hash. With IS NOT DISTINCT FROM it would try every pair of rows. */
function notDistinct(left: string, right: string, type: DataType): string {
  if (isFloating(type) || type.kind === 'list') return `(${left} IS NOT DISTINCT FROM ${right})`;
  const any = writeValue(isBytes(type) ? '' : type.kind === 'boolean' ? false : isBig(type) ? 0n : 0, type);
  return `((${left} IS NULL) = (${right} IS NULL) AND coalesce(${left}, ${any}) = coalesce(${right}, ${any}))`;
}
