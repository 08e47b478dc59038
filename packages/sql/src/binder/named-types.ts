/** CREATE TYPE, DROP TYPE, and the names that they give. A column keeps a copy of its type, and so outlives the name. */

import { type DataType, inZone, itemType, listOf } from '@ordinaldb/columns';
import { suggest } from '@ordinaldb/runtime';
import { findNamed } from '@ordinaldb/storage';
import type { Command } from '../command.ts';
import { isTypeName, type TypeReference, typeNames } from '../parser/types.ts';
import type { CreateType, Drop } from '../statement-ast.ts';
import type { Context } from './context.ts';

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

export function bindCreateType({ name, type, ifExists }: CreateType, context: Context): Command {
  if (isTypeName(name.text.toUpperCase()))
    throw context.source.error(name, 'ALREADY_EXISTS', `Type "${name.text}" is built in.`);
  return { kind: 'createType', type: { kind: 'type', name: name.text, type: resolveType(type, context) }, ifExists };
}

export function bindDropType({ name, mayBeMissing }: Drop, { catalog, source }: Context): Command {
  if (findNamed(catalog.types ?? [], name.text)) return { kind: 'dropType', name: name.text };
  if (mayBeMissing) return { kind: 'nothing' };
  throw source.error(name, 'BAD_ARGUMENT', `There is no type "${name.text}" that CREATE TYPE made.`);
}
