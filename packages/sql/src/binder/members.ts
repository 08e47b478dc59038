/** Dotted names: a table's column, a column with dots in its name, or a path into a JSON column. */

import { BIGINT, type DataType, decimal, isInteger, isJsonText, MAX_PRECISION, VARCHAR } from '@ordinaldb/columns';
import { call, coerce, constant, type Expression, jsonPathOf, typeNames } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Name, Node, NodeOf } from '../ast.ts';
import { findColumn, type Scope, unknownColumn } from './scope.ts';
import { prefixOf } from './stored-names.ts';

export function memberOf(value: Expression, keys: readonly string[]): Expression {
  if (keys.length === 0) return value;
  if (value.type.kind === 'json') return call('json_extract', [value, constant(jsonPathOf(keys), VARCHAR)]);
  throw new OrdinalError(
    'TYPE_MISMATCH',
    `Only JSON has members such as "${keys[0]}", and this is ${typeNames([value])}.`,
  );
}

/** `props['plan']` and `items[0]`. As in DuckDB, the items of JSON count from 0. */
export function subscriptOf(value: Expression, index: Expression): Expression {
  if (index.kind === 'constant' && typeof index.value === 'string') return memberOf(value, [index.value]);
  return call('json_extract', [value, isInteger(index.type) ? coerce(index, BIGINT) : index]);
}

/** The first name is a table's if it can be. Then the longest run of names that is a column wins, and the rest is a path. */
export function bindDotted(
  node: NodeOf<'column' | 'member'>,
  scope: Scope,
  bind: (node: Node) => Expression,
): Expression {
  const later: Name[] = [];
  let root: Node = node;
  for (; root.kind === 'member'; root = root.input) later.unshift(root.name);
  const texts = (names: readonly Name[]): string[] => names.map(({ text }) => text);
  if (root.kind !== 'column') return memberOf(bind(root), texts(later));
  const names = [root.name, ...later];
  const readings = root.table ? [{ table: root.table, names }, { names: [root.table, ...names] }] : [{ names }];
  if (root.table && later.length > 0 && prefixOf(root.table, scope.context.catalog) !== undefined)
    readings.push(
      { table: { ...root.name, text: `${root.table.text}.${root.name.text}` }, names: later },
      { table: root.name, names: later },
    );
  for (const { table, names } of readings) {
    for (let count = names.length; count > 0; count--) {
      const name = { ...names[0], text: texts(names.slice(0, count)).join('.'), end: names[count - 1].end };
      const value = findColumn({ ...root, table, name }, scope);
      if (value && (count === names.length || table || value.type.kind === 'json'))
        return memberOf(value, texts(names.slice(count)));
    }
  }
  throw unknownColumn(root, scope);
}

/** A DOUBLE would make neighbouring BIGINTs equal. */
const LONG_NUMBER: DataType = decimal(MAX_PRECISION, 9);

/**
 * The operands of a comparison, with JSON that meets plain text taken as `->>` gives it, so that `props.plan = 'pro'`
 * holds. A text that spells a JSON string, object or array is compared as JSON.
 */
export function comparands(operands: readonly Expression[]): readonly Expression[] {
  if (!operands.some(({ type }) => type.kind === 'json')) return operands;
  const spellsJson = (text: Expression): boolean =>
    text.kind === 'constant' && typeof text.value === 'string' && /^["[{]/.test(text.value) && isJsonText(text.value);
  const meetsText = operands.some((operand) => operand.type.kind === 'varchar' && !spellsJson(operand));
  const meetsLong = operands.some(({ type }) => type.kind === 'bigint');
  return operands.map((operand) => {
    if (operand.type.kind !== 'json') return operand;
    if (meetsText) return call('json_extract_string', [operand, constant('$', VARCHAR)]);
    return meetsLong ? coerce(operand, LONG_NUMBER) : operand;
  });
}
