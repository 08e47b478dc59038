/** Defaults and checks. The store keeps their text, which is bound again at each use. */

import { coerce, drawsNumbers, type Expression, NULL } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import type { ColumnDefinition, TableCheck, TableSchema } from '@ordinaldb/storage';
import type { Node } from '../ast.ts';
import type { StoredExpression } from '../definition-ast.ts';
import { Cursor } from '../parser/cursor.ts';
import { parseExpression } from '../parser/expression.ts';
import { checkText } from '../postgres/objects.ts';
import { positionOf, Source, type Span } from '../source.ts';
import type { Context } from './context.ts';
import { bindCondition, bindExpression } from './expression.ts';
import { Namespace } from './namespace.ts';
import { hasSubquery, type Output } from './relation.ts';
import { constantScope, type Scope, tableScope } from './scope.ts';
import { checkAssignable } from './values.ts';

/** An error says `what` failed, since the text that it would point into is not the user's statement. */
function bindText(
  sql: string,
  what: string,
  context: Context,
  bind: (node: Node, context: Context) => Expression,
): Expression {
  const source = new Source(sql);
  try {
    const node = parseExpression(new Cursor(source));
    if (source.parameterCount > 0) throw new OrdinalError('UNSUPPORTED', 'A parameter is not supported there.');
    return bind(node, context.ofText(source));
  } catch (error) {
    if (!(error instanceof OrdinalError)) throw error;
    throw new OrdinalError(error.code, `In ${what}: ${positionOf(error)?.message ?? error.message}`);
  }
}

function selfContained(value: Expression, place: string): Expression {
  if (hasSubquery(value)) throw new OrdinalError('UNSUPPORTED', `A subquery is not supported in ${place}.`);
  return value;
}

export const textOf = ({ start, end }: Span, { source }: Context): string => source.text.slice(start, end);

/** What a row that leaves the column out gets, in the column's type. */
export function defaultOf(column: ColumnDefinition, context: Context): Expression {
  if (column.default === undefined) return coerce(NULL, column.type);
  return bindText(column.default, `the default of column "${column.name}"`, context, (node, inner) => {
    const value = selfContained(bindExpression(node, constantScope(inner, 'DEFAULT')), 'DEFAULT');
    checkAssignable(value, column);
    return coerce(value, column.type);
  });
}

/** The test of a check, over a row whose columns are `outputs`. */
export function testOf(
  table: TableSchema,
  check: TableCheck,
  outputs: readonly Output[],
  context: Context,
): Expression {
  return bindText(checkText(table, check), `the check "${check.name}"`, context, (node, inner) =>
    bindCondition(node, tableScope(inner, 'CHECK', Namespace.ofTable(undefined, outputs))),
  );
}

export function checkFailure(table: TableSchema, check: TableCheck, row = ''): OrdinalError {
  const message = `Table "${table.name}" cannot have a row${row} that fails the check "${check.name}": ${checkText(table, check)}.`;
  return new OrdinalError('CONSTRAINT', message, {
    constraint: 'check',
    subject: { table: table.name, name: check.name },
  });
}

/** Cuts a test's text at the names of columns. */
export function cutCheck(test: StoredExpression, names: Namespace, context: Context): Omit<TableCheck<string>, 'name'> {
  const mentions = new Map<number, { readonly end: number; readonly name: string }>();
  const scope: Scope = {
    ...tableScope(context, 'CHECK', names),
    find(reference) {
      const output = names.find(reference);
      if (output)
        mentions.set((reference.table ?? reference.name).start, { end: reference.name.end, name: output.name });
      return output?.value;
    },
  };
  bindText(textOf(test, context), 'CHECK', context, () => NULL);
  if (drawsNumbers(selfContained(bindCondition(test.node, scope), 'CHECK')))
    throw context.source.error(test, 'UNSUPPORTED', 'A sequence is not supported in CHECK.');
  const [texts, columns]: string[][] = [[], []];
  let { start } = test;
  for (const [at, { end, name }] of [...mentions].sort(([left], [right]) => left - right)) {
    texts.push(textOf({ start, end: at }, context));
    columns.push(name);
    start = end;
  }
  return { texts: [...texts, textOf({ start, end: test.end }, context)], columns };
}
