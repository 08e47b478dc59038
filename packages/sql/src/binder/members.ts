/** Dotted names: a table's column, a column with dots in its name, or a path into a JSON column. */

import { BIGINT, type DataType, decimal, isInteger, isJsonText, MAX_PRECISION, VARCHAR } from '@ordinaldb/columns';
import { call, coerce, constant, type Expression, jsonPathOf, typeNames } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';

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
