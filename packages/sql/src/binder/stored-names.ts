/**
 * The store has one list of names. What lies in a schema other than `main` is stored as `schema.name`, and what is
 * temporary lies in a schema that only its session knows.
 */

import { suggest } from '@ordinaldb/runtime';
import { findNamed, foldName, objectsOfKind } from '@ordinaldb/storage';
import type { Name, QualifiedName } from '../ast.ts';
import type { Create } from '../definition-ast.ts';
import { MAIN_SCHEMA, TEMPORARY_SCHEMA } from '../parser/names.ts';
import type { SqlCatalog } from './catalog.ts';
import type { Context } from './context.ts';

type Named = { readonly name: string };

/** What comes before the stored names of a schema's members, if there is such a schema. */
export function prefixOf({ text }: Name, { objects, temporaryPrefix }: SqlCatalog): string | undefined {
  if ([MAIN_SCHEMA, 'public'].includes(foldName(text))) return '';
  if ([TEMPORARY_SCHEMA, 'pg_temp'].includes(foldName(text))) return temporaryPrefix;
  const schema = findNamed(objectsOfKind(objects, 'schema'), text);
  return schema && `${schema.name}.`;
}

export function knownPrefix(schema: Name, { catalog, source }: Context): string {
  const prefix = prefixOf(schema, catalog);
  if (prefix !== undefined) return prefix;
  const names = objectsOfKind(catalog.objects, 'schema').map(({ name }) => name);
  throw source.error(
    schema,
    'UNKNOWN_TABLE',
    `This database has no schema "${schema.text}".${suggest(schema.text, names)}`,
  );
}

/** With no schema, it means a temporary one `among` those of its kind before one of `main`. */
export function storedName(
  { schema, text }: QualifiedName,
  among: readonly (readonly Named[])[],
  catalog: SqlCatalog,
): string {
  if (schema) return `${prefixOf(schema, catalog) ?? `${schema.text}.`}${text}`;
  const temporary = catalog.temporaryPrefix + text;
  return catalog.hasTemporaries && among.some((all) => findNamed(all, temporary)) ? temporary : text;
}

/** Of a table or a view. */
export const relationName = (name: QualifiedName, catalog: SqlCatalog): string =>
  storedName(name, [catalog.schemas, catalog.views], catalog);

export function newName({ name, isTemporary }: Pick<Create, 'name' | 'isTemporary'>, context: Context): string {
  const { temporaryPrefix } = context.catalog;
  const prefix = name.schema ? knownPrefix(name.schema, context) : isTemporary ? temporaryPrefix : '';
  if (isTemporary && prefix !== temporaryPrefix)
    throw context.source.error(name, 'BAD_ARGUMENT', 'What is temporary cannot be in another schema.');
  return prefix + name.text;
}

/** What a definition has to say of itself, if its name is a temporary one. */
export const lifetimeOf = (stored: string, { temporaryPrefix }: SqlCatalog): { readonly temporary?: true } =>
  stored.startsWith(temporaryPrefix) ? { temporary: true } : {};

export interface Place {
  readonly schema: string;
  readonly prefix: string;
  /** Within the schema. */
  readonly name: string;
}

export function placeOf(stored: string, catalog: SqlCatalog): Place {
  const prefix = stored.slice(0, stored.indexOf('.') + 1);
  const schema =
    prefix === catalog.temporaryPrefix
      ? TEMPORARY_SCHEMA
      : prefix && findNamed(objectsOfKind(catalog.objects, 'schema'), prefix.slice(0, -1))?.name;
  return schema
    ? { schema, prefix, name: stored.slice(prefix.length) }
    : { schema: MAIN_SCHEMA, prefix: '', name: stored };
}

/** The name or, as in PostgreSQL, the first of `name1`, `name2` and so on that is free. */
export function unusedName(name: string, taken: readonly Named[]): string {
  let candidate = name;
  for (let number = 1; findNamed(taken, candidate); number++) candidate = `${name}${number}`;
  return candidate;
}
