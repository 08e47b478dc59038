import type { Name } from '../ast.ts';
import type { Cursor } from './cursor.ts';

/** The schema of every stored table. */
export const MAIN_SCHEMA = 'main';

/** PostgreSQL's name for it. */
const PUBLIC_SCHEMA = 'public';
export const CATALOG_SCHEMA = 'pg_catalog';

/** Passes over `pg_catalog.` before a built-in's name, and any built-in schema before `table.column`. */
export function skipSchema(cursor: Cursor): void {
  const schema = cursor.atName() ? cursor.token.text.toLowerCase() : '';
  if (![CATALOG_SCHEMA, MAIN_SCHEMA, PUBLIC_SCHEMA, 'information_schema'].includes(schema) || cursor.peek().key !== '.')
    return;
  if (schema !== CATALOG_SCHEMA && cursor.peek(3).key !== '.') return;
  cursor.take();
  cursor.take();
}

export function parseAlias(cursor: Cursor): Name | undefined {
  if (cursor.accept('AS')) return cursor.token.kind === 'string' ? cursor.take() : cursor.label('an alias');
  return cursor.atName() ? cursor.take() : undefined;
}

export function parseColumnNames(cursor: Cursor): Name[] {
  return cursor.parenthesized(() => cursor.list(() => cursor.name('a column name')));
}

export function parseQualifiedName(cursor: Cursor): { schema?: Name; name: Name } {
  const first = cursor.name('a table name');
  if (!cursor.accept('.')) return { name: first };
  const schema = first.text.toLowerCase() === PUBLIC_SCHEMA ? { ...first, text: MAIN_SCHEMA } : first;
  return { schema, name: cursor.label('a table name') };
}

/** The name of a stored table. */
export function parseTableName(cursor: Cursor): Name {
  const { schema, name } = parseQualifiedName(cursor);
  if (!schema || schema.text.toLowerCase() === MAIN_SCHEMA) return name;
  throw cursor.source.error(schema, 'UNSUPPORTED', `A schema other than ${MAIN_SCHEMA} is not supported here.`);
}
