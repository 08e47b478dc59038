import type { Name } from '../ast.ts';
import type { Cursor } from './cursor.ts';

/** The schema of every stored table. */
export const MAIN_SCHEMA = 'main';

export function parseAlias(cursor: Cursor): Name | undefined {
  if (cursor.accept('AS')) return cursor.token.kind === 'string' ? cursor.take() : cursor.label('an alias');
  return cursor.atName() ? cursor.take() : undefined;
}

export function parseColumnNames(cursor: Cursor): Name[] {
  return cursor.parenthesized(() => cursor.list(() => cursor.name('a column name')));
}

export function parseQualifiedName(cursor: Cursor): { schema?: Name; name: Name } {
  const first = cursor.name('a table name');
  return cursor.accept('.') ? { schema: first, name: cursor.label('a table name') } : { name: first };
}

/** The name of a stored table. */
export function parseTableName(cursor: Cursor): Name {
  const { schema, name } = parseQualifiedName(cursor);
  if (!schema || schema.text.toLowerCase() === MAIN_SCHEMA) return name;
  throw cursor.source.error(schema, 'UNSUPPORTED', `A schema other than ${MAIN_SCHEMA} is not supported here.`);
}
