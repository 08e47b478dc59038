/** VALUES lists. Every cell is evaluated as it is bound, so a plan holds rows of values and no expressions. */

import {
  type Column,
  type Constant,
  constant,
  type Expression,
  evaluateConstant,
  isNullLiteral,
  NULL,
  newColumn,
  typeNames,
} from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { type Converter, castError, converter, type Field, typeName, type Value } from '@ordinaldb/storage';
import type { Node, Values } from '../ast.ts';
import { isCastable } from './casts.ts';
import type { Context } from './context.ts';
import { bindExpression, constantScope, type Scope } from './expression.ts';
import { isTypeless, unify } from './literals.ts';
import type { Relation } from './relation.ts';

export function bindConstant(node: Node, scope: Scope): Constant {
  const bound = bindExpression(node, scope);
  return bound.kind === 'constant'
    ? bound
    : scope.context.source.blaming(node, () => constant(evaluateConstant(bound), bound.type));
}

export function checkAssignable(value: Expression, { name, type }: Field): void {
  if (isCastable(value, type)) return;
  throw new OrdinalError(
    'TYPE_MISMATCH',
    `Column "${name}" is ${typeName(type)}, and cannot take a ${typeNames([value])}.`,
  );
}

/** Converts the cells of one column, looking each cast up once. */
function cellConverter(target: Field): (cell: Constant) => Value {
  const converters = new Map<string, Converter>();
  return (cell) => {
    checkAssignable(cell, target);
    if (isTypeless(cell)) return cell.value;
    const from = typeName(cell.type);
    const convert = converters.get(from) ?? converter(cell.type, target.type);
    converters.set(from, convert);
    const value = convert(cell.value);
    if (value !== undefined) return value;
    const { code, message } = castError(cell.value, cell.type, target.type);
    throw new OrdinalError(code, `Column "${target.name}": ${message}`);
  };
}

function checkWidths({ rows }: Values, width: number, { source }: Context): void {
  const odd = rows.find((row) => row.length !== width);
  if (odd) {
    throw source.error(
      odd.at(width) ?? odd[0],
      'SYNTAX',
      `Expected ${width} ${width === 1 ? 'value' : 'values'} in this row, but found ${odd.length}.`,
    );
  }
}

function relationOf(
  node: Values,
  fields: readonly Field[],
  context: Context,
  cell: (row: number, column: number) => Constant,
): Relation {
  const converters = fields.map(cellConverter);
  const rows = node.rows.map((row, rowIndex) =>
    row.map((written, index) => context.source.blaming(written, () => converters[index](cell(rowIndex, index)))),
  );
  const columns: Column[] = fields.map(({ name, type }) => newColumn(name, type));
  return { plan: { kind: 'values', columns, rows }, outputs: columns.map((value) => ({ name: value.name, value })) };
}

/** The rows of an INSERT: each cell goes straight to its column's type, whatever the cells above and below it are. */
export function bindValuesFor(node: Values, targets: readonly Field[], context: Context): Relation {
  checkWidths(node, targets.length, context);
  const scope = constantScope(context, 'VALUES');
  return relationOf(node, targets, context, (row, column) => bindConstant(node.rows[row][column], scope));
}

export function bindValues(node: Values, context: Context): Relation {
  checkWidths(node, node.rows[0].length, context);
  const scope = constantScope(context, 'VALUES');
  const cells = node.rows[0].map((_, index) => node.rows.map((row) => bindConstant(row[index], scope)));
  const fields = cells.map((column, index) => ({
    name: `col${index}`,
    type: context.source.blaming(node.rows[0][index], () => unify(column, 'A column of VALUES')),
  }));
  const { plan, outputs } = relationOf(node, fields, context, (row, column) => cells[column][row]);
  return {
    plan,
    outputs: outputs.map((output, index) => (cells[index].every(isNullLiteral) ? { ...output, value: NULL } : output)),
  };
}
