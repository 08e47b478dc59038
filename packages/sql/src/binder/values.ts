/** VALUES lists. A constant cell is evaluated as it is bound, so that a plan holds rows of values and few expressions. */

import { type Converter, castError, converter, type Field, INTEGER, typeName, type Value } from '@ordinaldb/columns';
import {
  type Constant,
  caseOf,
  coerce,
  constant,
  drawsNumbers,
  type Expression,
  evaluateConstant,
  fingerprint,
  isConstant,
  isIn,
  isNullLiteral,
  NULL,
  newColumn,
  typeNames,
} from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Node, Values } from '../ast.ts';
import { isCastable } from './casts.ts';
import type { Context } from './context.ts';
import { bindExpression } from './expression.ts';
import { isTypeless, unify } from './literals.ts';
import { checkWidth, projected, type Relation, relationOver } from './relation.ts';
import { constantScope, type Scope } from './scope.ts';

function bindCell(node: Node, scope: Scope): Expression {
  const bound = bindExpression(node, scope);
  if (bound.kind === 'constant' || !isConstant(bound) || drawsNumbers(bound)) return bound;
  return scope.context.source.blaming(node, () => constant(evaluateConstant(bound), bound.type));
}

export function bindConstant(node: Node, scope: Scope): Constant {
  const bound = bindCell(node, scope);
  if (bound.kind === 'constant') return bound;
  throw scope.context.source.error(node, 'UNSUPPORTED', `A subquery or a column is not supported in ${scope.place}.`);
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
    if (isTypeless(cell) || (target.type.kind === 'blob' && 'blob' in cell))
      return (coerce(cell, target.type) as Constant).value;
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

/** A cell that reads a subquery, a sequence or an outer row is NULL in the plan, and a CASE over the row's number stands in for it. */
function relationOf(
  node: Values,
  fields: readonly Field[],
  context: Context,
  cellAt: (row: number, column: number) => Expression,
): Relation {
  const converters = fields.map(cellConverter);
  const rowNumber = newColumn('row', INTEGER);
  const computed = fields.map(() => new Map<unknown, { value: Expression; rows: number[] }>());
  const rows = node.rows.map((row, rowIndex) =>
    row.map((written, index) =>
      context.source.blaming(written, () => {
        const cell = cellAt(rowIndex, index);
        if (cell.kind === 'constant') return converters[index](cell);
        checkAssignable(cell, fields[index]);
        // Cells that are alike share a branch, so that the CASE does not grow with the rows.
        const key = cell.kind === 'call' && cell.args.length === 0 ? fingerprint(cell) : cell;
        const branch = computed[index].get(key) ?? { value: coerce(cell, fields[index].type), rows: [] };
        computed[index].set(key, branch);
        branch.rows.push(rowIndex);
        return null;
      }),
    ),
  );
  const columns = fields.map(({ name, type }) => newColumn(name, type));
  const outputs = columns.map((column, index) => ({
    name: column.name,
    value: caseOf(
      [...computed[index].values()].map(({ value, rows }) => [isIn(rowNumber, rows), value]),
      column,
    ),
  }));
  if (computed.every((cells) => cells.size === 0)) return { plan: { kind: 'values', columns, rows }, outputs };
  const numbered = rows.map((row, rowIndex) => [...row, rowIndex]);
  return relationOver(
    projected({ kind: 'values', columns: [...columns, rowNumber], rows: numbered }, outputs),
    outputs,
  );
}

/** The rows of an INSERT: each cell goes straight to its column's type, whatever the cells above and below it are. */
export function bindValuesFor(
  node: Values,
  targets: readonly Field[],
  context: Context,
  defaultOf: (column: number) => Expression,
): Relation {
  checkWidths(node, targets.length, context);
  const scope = constantScope(context, 'VALUES');
  const defaults: Expression[] = [];
  return relationOf(node, targets, context, (row, column) => {
    const cell = node.rows[row][column];
    if (cell.kind !== 'default') return bindCell(cell, scope);
    defaults[column] ??= defaultOf(column);
    return defaults[column];
  });
}

export function bindValues(node: Values, context: Context): Relation {
  checkWidth(node.rows[0].length);
  checkWidths(node, node.rows[0].length, context);
  const scope = constantScope(context, 'VALUES');
  const cells = node.rows[0].map((_, index) => node.rows.map((row) => bindCell(row[index], scope)));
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
