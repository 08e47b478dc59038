/** What the names, patterns and aliases of a request stand for. A name is only ever looked up, and never becomes a path. */

import { compareScalars } from '@ordinaldb/columns';
import type { TableSchema } from '@ordinaldb/storage';
import { findNamed, foldName } from '@ordinaldb/storage';
import { Index } from '../mapping/stored-index.ts';
import type { ErrorType } from '../request/errors.ts';
import { RequestError } from '../request/errors.ts';
import { quote } from '../request/json.ts';
import { wildcard } from '../request/wildcards.ts';
import type { Target } from '../search.ts';

export const missingIndex = (name: string): RequestError =>
  new RequestError('index_not_found_exception', `no such index [${name}]`, 'UNKNOWN_TABLE');

export function checkName(name: string, type: ErrorType = 'invalid_index_name_exception'): void {
  const isValid =
    /^[^-_+]/.test(name) && !/[\\/*?"<>|\s,#:\p{Lu}\p{Cc}]|^\.\.?$/u.test(name) && Buffer.byteLength(name) <= 255;
  if (isValid) return;
  throw new RequestError(
    type,
    `${quote(name)} cannot be a name. It must be in lower case, of at most 255 bytes, start with none of - _ + and have no space nor any of \\ / * ? " < > | , # :`,
  );
}

/** Each index, with the filters of the aliases that it was reached by. It has none if it was also reached without one. */
export type Resolved = Map<Index, unknown[]>;

/** `expression` is names, aliases and patterns with commas between. After a pattern, one that starts with `-` takes away. */
export function resolveIndices(schemas: readonly TableSchema[], expression = '_all', ignoresMissing = false): Resolved {
  const indices = schemas.map(Index.of).sort((a, b) => compareScalars(a.name, b.name));
  const found: Resolved = new Map();
  const add = (index: Index, filter?: unknown): void => {
    found.set(index, filter && found.get(index)?.length !== 0 ? [...(found.get(index) ?? []), filter] : []);
  };
  for (const [place, part] of expression.split(',').entries()) {
    const removes = place > 0 && part.startsWith('-');
    const pattern = part === '_all' ? '*' : foldName(part.slice(Number(removes)));
    const matches = wildcard(pattern);
    let isKnown = removes || ignoresMissing || pattern.includes('*');
    for (const index of indices) {
      const aliases = index.meta.aliases.filter(({ name }) => matches(name));
      const isNamed = matches(foldName(index.name));
      isKnown ||= isNamed || aliases.length > 0;
      if (removes && (isNamed || aliases.length > 0)) found.delete(index);
      else if (isNamed) add(index);
      else for (const { definition } of aliases) add(index, definition.filter);
    }
    if (!isKnown) throw missingIndex(part);
  }
  return found;
}

export function targetOf(resolved: Resolved): Target {
  const tables = [...resolved.keys()].map(({ name }) => name);
  if ([...resolved.values()].every(({ length }) => length === 0)) return { tables };
  const should = [...resolved].map(([{ name }, filters]) => ({
    bool: { filter: [{ term: { _index: name } }, { bool: { should: filters } }] },
  }));
  return { tables, filter: { bool: { should } } };
}

/** The index that a write to this name goes to, which may not exist yet. */
export function writtenIndex(schemas: readonly TableSchema[], name: string): string {
  const aliased = schemas
    .map(Index.of)
    .flatMap((index) =>
      index.meta.aliases.filter((alias) => alias.name === name).map(({ definition }) => ({ index, definition })),
    );
  if (aliased.length === 0) return findNamed(schemas, name)?.name ?? name;
  const chosen = aliased.find(({ definition }) => definition.is_write_index ?? aliased.length === 1);
  if (chosen) return chosen.index.name;
  throw new RequestError(
    'illegal_argument_exception',
    `The alias ${quote(name)} has no write index. Give one of its indices "is_write_index".`,
  );
}
