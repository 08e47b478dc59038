/** The columns that an index's fields need, and the changes that give a table those. */

import { isDeepStrictEqual } from 'node:util';
import type { ScalarType } from '@ordinaldb/columns';
import { INTEGER, listOf, VARCHAR } from '@ordinaldb/columns';
import type { Alteration, ColumnDefinition, ColumnSchema, TableDefinition } from '@ordinaldb/storage';
import { findNamed } from '@ordinaldb/storage';
import type { Declarations } from './declare.ts';
import type { DeclaredField, FieldDefinition, IndexMeta } from './definitions.ts';
import { COLUMN_TYPES, ENCODED_TYPES, encodedColumn, isText, ownersColumn } from './definitions.ts';
import type { Index, MetadataName } from './stored-index.ts';
import { analyzersOf, ID, METADATA, SEQUENCE, SOURCE, VERSION } from './stored-index.ts';

const NUMBERS = { type: listOf(INTEGER), hidden: true } as const;

const metadataColumn = (name: MetadataName): ColumnDefinition => ({ name, hidden: true, ...METADATA[name] });
const adding = (column: ColumnDefinition): Alteration => ({ kind: 'addColumn', column });

/** An index with no fields yet. */
export function emptyIndex(name: string, meta: IndexMeta): TableDefinition {
  const shardCount = Number(meta.settings.number_of_shards ?? 1);
  const sortKey: MetadataName[] = meta.settings['sort.field'] ? ['_sort'] : [];
  const columns = ([ID, SOURCE, VERSION, SEQUENCE, ...sortKey] as const).map(metadataColumn);
  return { name, columns, primaryKey: [ID], shardCount, meta, ...(sortKey.length > 0 && { sortKey }) };
}

/** Adds those of the metadata that the index lacks. */
export function addingMetadata(index: Index, names: readonly MetadataName[]): Alteration[] {
  return names
    .filter((name) => !index.metadata(name))
    .map((name) => ({
      ...metadataColumn(name),
      ...(findNamed(index.table.columns, name) && { name: `${name} (metadata)` }),
    }))
    .map(adding);
}

/** `arrays` names the columns that have met several values in one document. */
export function alterationsFor(
  index: Index,
  declarations: Declarations,
  arrays: ReadonlySet<string> = new Set(),
): Alteration[] {
  const { table, meta } = index;
  const { fields, objects } = declarations;
  const stored = new Map(table.columns.map((column) => [column.name, column]));
  const byColumn = new Map<string, DeclaredField[]>();
  for (const field of fields.values())
    if (field.column) byColumn.set(field.column, [...(byColumn.get(field.column) ?? []), field]);

  const lists = new Set([
    ...arrays,
    ...copiedLists(declarations, (name) => arrays.has(name) || stored.get(name)?.type.kind === 'list'),
  ]);
  const alterations: Alteration[] = [];
  for (const { column } of objects.values())
    if (column && !stored.has(column)) alterations.push(adding({ name: column, ...NUMBERS }));
  for (const [name, own] of byColumn) {
    const old = stored.get(name);
    const definitions = own.map(({ definition }) => definition);
    const eager = definitions.some((one) => !isText(one) && one.eager_global_ordinals);
    if (!old)
      alterations.push(
        ...newColumns(name, definitions, eager, declarations.nestedAround(own[0].name) !== undefined).map(adding),
      );
    else if (old.eager !== eager && old.encoding !== 'paged') alterations.push({ kind: 'setEager', name, eager });
    for (const column of [name, encodedColumn(name)])
      if (lists.has(column) && stored.get(column)?.type.kind !== 'list')
        alterations.push({ kind: 'widenColumn', name: column });
    alterations.push(...tokenAlterations(index, name, old, definitions.filter(isText)));
  }
  // A VARCHAR that SQL made stays undeclared, since it is both a keyword and a text.
  const implied = new Map(index.declared.map((field) => [field.name, field]));
  for (const { name } of meta.fields) implied.delete(name);
  const isDeclared = (field: DeclaredField): boolean =>
    byColumn.get(field.column)?.length !== 1 || !isDeepStrictEqual(implied.get(field.name), field);
  const next = { ...meta, fields: [...fields.values()].filter(isDeclared), objects: [...objects.values()] };
  return isDeepStrictEqual(next, meta) ? alterations : [...alterations, { kind: 'setMeta', meta: next }];
}

/** The columns that take copies of several fields, or of one that is a list. */
function copiedLists({ fields }: Declarations, isList: (column: string) => boolean): string[] {
  const copies = [...fields.values()].flatMap(({ column, definition }) =>
    (definition.copy_to ?? []).flatMap((name) => (isList(column) ? [name, name] : name)),
  );
  const repeated = new Set(copies.filter((name, at) => copies.indexOf(name) < at));
  return [...fields.values()]
    .filter(({ name, parent = name, column }) => column && repeated.has(parent))
    .flatMap(({ column, definition }) =>
      ENCODED_TYPES.has(definition.type) ? [column, encodedColumn(column)] : column,
    );
}

function newColumns(
  name: string,
  definitions: readonly FieldDefinition[],
  eager: boolean,
  isNested: boolean,
): ColumnDefinition[] {
  const { type: kind } = definitions[0];
  const isList = isNested || kind === 'flat_object' || kind === 'completion';
  const shaped = (type: ScalarType) => (isList ? listOf(type) : type);
  const searched = (type: ScalarType): Omit<ColumnDefinition, 'name'> => {
    if (type !== VARCHAR) return { type: shaped(type) };
    if (kind === 'binary' || definitions.every(isText)) return { type: shaped(type), encoding: 'paged' };
    const isKeyword = !definitions.some(isText);
    return { type: shaped(type), encoding: isKeyword ? 'dictionary' : 'auto', eager, postings: isKeyword };
  };
  const [type, encoded] = [COLUMN_TYPES.get(kind) as ScalarType, ENCODED_TYPES.get(kind)];
  return [
    { name, ...(encoded ? { type: shaped(type) } : searched(type)) },
    ...(encoded ? [{ name: encodedColumn(name), hidden: true, ...searched(encoded) }] : []),
    ...(isNested ? [{ name: ownersColumn(name), ...NUMBERS }] : []),
  ];
}

/** A column has its tokens by each analyzer of its text fields. An analyzer that was redefined leaves old ones to drop. */
function tokenAlterations(
  { table, analysis }: Index,
  column: string,
  old: ColumnSchema | undefined,
  texts: readonly FieldDefinition[],
): Alteration[] {
  if (texts.length === 0) return [];
  const labels = new Map(
    texts.map((text) => [
      analyzersOf(text, analysis).index,
      [text.analyzer ?? 'default', text.index_options ?? []].flat().join(' '),
    ]),
  );
  const alterations: Alteration[] = [];
  for (const { name, tokensOf } of table.columns) {
    if (tokensOf && tokensOf.column === old?.id && !labels.delete(tokensOf.analyzer))
      alterations.push({ kind: 'dropColumn', name });
  }
  for (const [analyzer, label] of labels) {
    const name = `${column} (${label} tokens)`;
    const tokensOf = { column, analyzer };
    alterations.push(adding({ name, type: listOf(VARCHAR), encoding: 'dictionary', hidden: true, tokensOf }));
  }
  return alterations;
}
