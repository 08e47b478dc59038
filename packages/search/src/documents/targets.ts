/** Where the value at each path of a document goes. A path is looked up once, and then reached from its parent. */

import { itemType, type ScalarType } from '@ordinaldb/columns';
import type { Declarations } from '../mapping/declare.ts';
import type { DeclaredField, Dynamic, ObjectDefinition } from '../mapping/definitions.ts';
import {
  COLUMN_TYPES,
  ENCODED_TYPES,
  encodedColumn,
  ownersColumn,
  parentName,
  takesObjects,
} from '../mapping/definitions.ts';
import type { Index } from '../mapping/stored-index.ts';
import { type Coercion, coercionOf, encodingOf } from './values.ts';

/** A column that a field's values go to. */
export interface Destination {
  readonly field: DeclaredField;
  readonly column: string;
  readonly coerce: Coercion;
  readonly ignoresMalformed: boolean;
  /** Whether it keeps a number as text, so that `1.10` is not `1.1`. */
  readonly keepsSpelling: boolean;
  /** Inside a nested object: its path, and the column that says which object each value is of. */
  readonly owners?: { readonly path: string; readonly column: string };
}

export interface FieldTarget {
  readonly kind: 'field';
  readonly name: string;
  readonly field: DeclaredField;
  readonly takesObjects: boolean;
  /** The field's own columns, and those of its sub-fields. */
  readonly destinations: readonly Destination[];
}

export interface ObjectTarget {
  readonly kind: 'object';
  readonly name: string;
  readonly definition: ObjectDefinition;
  /** Its own, or else that of the nearest object around it that has one. */
  readonly dynamic: Dynamic;
  /** Of a nested one: its column, and the path of the nested object around it. */
  readonly nested?: { readonly column: string; readonly around: string | undefined };
  /** By key: those that have been looked up. */
  readonly children: Map<string, Target>;
}

export type Target = FieldTarget | ObjectTarget;

export function objectTarget(name: string, declarations: Declarations): ObjectTarget {
  const { definition = {}, column } = declarations.objects.get(name) ?? {};
  const inherited = name === '' ? 'true' : objectTarget(parentName(name), declarations).dynamic;
  const nested = column === undefined ? undefined : { column, around: declarations.nestedAround(name) };
  return { kind: 'object', name, definition, dynamic: definition.dynamic ?? inherited, nested, children: new Map() };
}

/** Gives `undefined` for a path that is not declared. A sub-field is no path of a document. */
export function targetAt(name: string, declarations: Declarations, index: Index): Target | undefined {
  const field = declarations.fields.get(name);
  if (!field) return declarations.objects.has(name) && name !== '' ? objectTarget(name, declarations) : undefined;
  if (field.parent !== undefined) return undefined;
  const others = [...declarations.fields.values()].filter(
    ({ parent, column }) => parent === name && column !== field.column,
  );
  const path = declarations.nestedAround(name);
  const destinations = field.column === '' ? [] : [field, ...others].flatMap((one) => destinationsOf(one, path, index));
  return { kind: 'field', name, field, takesObjects: takesObjects(field.definition), destinations };
}

function destinationsOf(field: DeclaredField, path: string | undefined, index: Index): Destination[] {
  const { definition, column } = field;
  const isEncoded = ENCODED_TYPES.has(definition.type);
  const existing = isEncoded ? undefined : index.fields.get(field.name)?.schema.type;
  const stored = itemType(existing ?? (COLUMN_TYPES.get(definition.type) as ScalarType));
  const isLenient = stored.kind !== 'varchar' || isEncoded;
  const own: Destination = {
    field,
    column,
    coerce: coercionOf(definition, stored, index),
    ignoresMalformed:
      definition.ignore_malformed ?? (isLenient && index.setting('mapping.ignore_malformed') === 'true'),
    keepsSpelling: stored.kind === 'varchar' || isEncoded,
    owners: path === undefined ? undefined : { path, column: ownersColumn(column) },
  };
  return isEncoded
    ? [own, { ...own, column: encodedColumn(column), coerce: encodingOf(definition), owners: undefined }]
    : [own];
}
