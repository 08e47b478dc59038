/** PostgreSQL's ways with JSON: its operators, and a table's name for one of its rows. */

import { JSON_TYPE, listOf, VARCHAR } from '@ordinaldb/columns';
import { call, coerce, constant, type Expression, isLiteral } from '@ordinaldb/exec';
import type { Node } from '../ast.ts';
import { explicitCast } from './casts.ts';
import type { Context } from './context.ts';
import { macro } from './macros.ts';
import { findColumn, type Scope } from './scope.ts';

const isJson = ({ type }: Expression): boolean => type.kind === 'json';
const texts = (list: Expression): Expression => explicitCast(list, listOf(VARCHAR), false);
const steps = (path: Expression): Expression => call('to_json', [texts(path)]);
const stepsAsText = (path: Expression): Expression => coerce(steps(path), VARCHAR);
const valueAt = (document: Expression, path: Expression): Expression =>
  call('jsonb_at_steps', [document, stepsAsText(path)]);

/** Gives nothing for an operator that has its usual meaning here. */
export function jsonbOperator(
  left: Expression,
  operator: string,
  right: Expression,
  context: Context,
): Expression | undefined {
  const countFound = 'len(list_filter(b, key -> jsonb_exists(a, key)))';
  switch (operator) {
    case '#>':
      return valueAt(left, right);
    case '#>>':
      return call('json_extract_string', [valueAt(left, right), constant('$', VARCHAR)]);
    case '?':
      return call('jsonb_exists', [left, right]);
    case '?|':
      return macro(`CASE WHEN a IS NOT NULL THEN ${countFound} > 0 END`)([left, texts(right)], context);
    case '?&':
      return macro(`CASE WHEN a IS NOT NULL THEN ${countFound} = list_count(b) END`)([left, texts(right)], context);
    case '-':
      return isJson(left) && right.type.kind === 'varchar' && context.catalog.dialect
        ? call('jsonb_delete', [left, right])
        : undefined;
    case '||': {
      // To DuckDB it joins two texts.
      const sides = [left, right];
      const isMerge =
        context.catalog.dialect && sides.some(isJson) && sides.every((side) => isJson(side) || isLiteral(side));
      return isMerge
        ? call(
            'jsonb_concat',
            sides.map((side) => coerce(side, JSON_TYPE)),
          )
        : undefined;
    }
  }
  return undefined;
}

/** With a fourth argument of false, nothing is created. */
export function jsonbSet([document, path, value, creates]: readonly Expression[], context: Context): Expression {
  const changed = call('jsonb_set_at_steps', [document, stepsAsText(path), value]);
  if (!creates) return changed;
  const isDue = macro('a OR b IS NOT NULL')([creates, valueAt(document, path)], context);
  return macro('CASE WHEN a THEN b WHEN NOT a THEN c::JSON END')([isDue, changed, document], context);
}

/** An argument of a JSON function that names a table of FROM, and no column, is an object of that table's columns. */
export function spellRow(functionName: string, argument: Node, scope: Scope): Node {
  if (!functionName.includes('json') || argument.kind !== 'column' || argument.table) return argument;
  const { name: table, start, end } = argument;
  for (let level: Scope | undefined = scope; level; level = level.context.outer) {
    if (!level.from.has(table)) continue;
    if (findColumn(argument, scope)) break;
    const args = level.from.outputs(table).flatMap(({ name: text }): Node[] => [
      { kind: 'string', text, start, end },
      { kind: 'column', table, name: { text, start, end }, start, end },
    ]);
    return { kind: 'call', name: 'json_object', args, start, end };
  }
  return argument;
}
