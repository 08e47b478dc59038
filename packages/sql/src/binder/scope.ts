/** What names mean at one place in a query. A name that is not found there is looked for in the queries around it. */

import type { Expression } from '@ordinaldb/exec';
import { OrdinalError, suggest } from '@ordinaldb/runtime';
import type { ColumnName, NodeOf } from '../ast.ts';
import type { Context } from './context.ts';
import { Namespace } from './namespace.ts';

export interface Scope {
  readonly context: Context;
  /** What errors call the place. */
  readonly place: string;
  readonly from: Namespace;
  /** A column of FROM or an alias, of this query alone. */
  find(reference: NodeOf<'column'>): Expression | undefined;
  aliases?(): string[];
  /** Each of these is absent where such a call may not stand. */
  aggregate?(call: NodeOf<'call'>): Expression;
  window?(call: NodeOf<'call'>): Expression;
  unnest?(list: Expression): Expression;
  /** Binds a subquery, or gives what the same text was bound to. */
  subquery?(node: NodeOf<'subquery' | 'exists'>, bind: () => Expression): Expression;
}

/** The scope of a place that reads the columns of some tables and nothing else. */
export function tableScope(context: Context, place: string, from: Namespace): Scope {
  return { context, place, from, find: (reference) => from.find(reference)?.value };
}

/** The scope of a place that reads no row of its own query. */
export function constantScope(context: Context, place: string): Scope {
  return tableScope(context, place, Namespace.EMPTY);
}

export function misplaced(what: 'An aggregate' | 'A window function' | 'unnest', place: string): OrdinalError {
  const hasRemedy = place === 'WHERE' && what !== 'unnest';
  const remedy = hasRemedy ? ` Use ${what === 'An aggregate' ? 'HAVING' : 'QUALIFY'}.` : '';
  return new OrdinalError('SYNTAX', `${what} is not allowed in ${place}.${remedy}`);
}

export function findColumn(reference: NodeOf<'column'>, scope: Scope): Expression | undefined {
  for (let level: Scope | undefined = scope; level; level = level.context.outer) {
    const value = level.find(reference);
    if (value) return value;
  }
  return undefined;
}

export function unknownColumn({ table, name }: ColumnName, scope: Scope): OrdinalError {
  const { source } = scope.context;
  const levels: Scope[] = [];
  for (let level: Scope | undefined = scope; level; level = level.context.outer) levels.push(level);
  const tables = levels.flatMap(({ from }) => from.tableNames());
  if (table && !levels.some(({ from }) => from.has(table))) {
    const hint = tables.length === 1 ? ` Did you mean "${tables[0]}"?` : suggest(table.text, tables);
    return source.error(table, 'UNKNOWN_TABLE', `There is no table "${table.text}" in FROM.${hint}`);
  }
  const known = levels.flatMap((level) => [
    ...level.from.outputs(table).map((output) => output.name),
    ...((!table && level.aliases?.()) || []),
  ]);
  const isText = !table && (source.text[name.start] === '"' || known.length === 0);
  const hint = suggest(name.text, known) || (isText ? ' Text goes in single quotes.' : '');
  const where = table ? ` in "${table.text}"` : known.length === 0 ? ` in ${scope.place}` : '';
  return source.error(name, 'UNKNOWN_COLUMN', `There is no column "${name.text}"${where}.${hint}`);
}
