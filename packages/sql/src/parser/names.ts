import type { Name, QualifiedName } from '../ast.ts';
import type { Cursor } from './cursor.ts';

/** The schema of what is given no other. */
export const MAIN_SCHEMA = 'main';

export const TEMPORARY_SCHEMA = 'temp';

/** PostgreSQL's name for `main`. */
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

export function parseTableName(cursor: Cursor): QualifiedName {
  const first = cursor.name('a table name');
  if (!cursor.accept('.')) return first;
  const schema = first.text.toLowerCase() === PUBLIC_SCHEMA ? { ...first, text: MAIN_SCHEMA } : first;
  return { ...cursor.label('a table name'), schema };
}
