/** CREATE TYPE, and the names that it gives. A column keeps a copy of its type, and so outlives the name. */

import { type DataType, inZone, itemType, listOf } from '@ordinaldb/columns';
import { suggest } from '@ordinaldb/runtime';
import { findNamed } from '@ordinaldb/storage';
import type { Step } from '../command.ts';
import type { CreateType } from '../definition-ast.ts';
import { isTypeName, type TypeReference, typeNames } from '../parser/types.ts';
import type { Context } from './context.ts';
import { prefixOf } from './stored-names.ts';

/** The type as it is stored: with any name looked up, and no time zone. */
export function resolveType(written: DataType, { catalog, source }: Context): DataType {
  const { reference } = itemType(written) as Partial<TypeReference>;
  if (!reference) return inZone(written, undefined);
  const { types = [] } = catalog;
  const type = findNamed(types, reference.text)?.type;
  if (!type) {
    const hint = suggest(reference.text, [...typeNames(), ...types.map(({ name }) => name)]);
    throw source.error(reference, 'SYNTAX', `There is no type "${reference.text}".${hint}`);
  }
  if (written.kind !== 'list') return type;
  if (type.kind === 'list') throw source.error(reference, 'UNSUPPORTED', 'An array of arrays is not supported.');
  return listOf(type);
}

export function bindCreateType({ name, type, ifExists }: CreateType, context: Context): Step[] {
  const { catalog, source } = context;
  if (name.schema && prefixOf(name.schema, catalog) !== '')
    throw source.error(name.schema, 'UNSUPPORTED', 'A type in a schema other than main is not supported.');
  if (isTypeName(name.text.toUpperCase()))
    throw source.error(name, 'ALREADY_EXISTS', `Type "${name.text}" is built in.`);
  if (ifExists === 'ignore' && findNamed(catalog.types ?? [], name.text)) return [];
  const object = { kind: 'type', name: name.text, type: resolveType(type, context) } as const;
  return [{ kind: 'createObject', object, orReplace: ifExists === 'replace' }];
}
