/** DROP and TRUNCATE. A view that reads what goes stays, and fails when it is used, unless CASCADE takes it too. */

import type { Plan } from '@ordinaldb/exec';
import { nodeCrypto, OrdinalError, suggest } from '@ordinaldb/runtime';
import {
  type CatalogObject,
  findNamed,
  tableNamed as findTable,
  foldName,
  isIndex,
  objectsOfKind,
  primaryKeyNameOf,
  type Sequence,
  type TableSchema,
} from '@ordinaldb/storage';
import type { QualifiedName } from '../ast.ts';
import type { Step } from '../command.ts';
import type { Drop, Truncate } from '../definition-ast.ts';
import type { SqlCatalog } from './catalog.ts';
import { Context } from './context.ts';
import { Parameters } from './parameters.ts';
import { columnsIfSound } from './schema-tables.ts';
import { sequenceNamed, sequencesOf } from './sequences.ts';
import { defaultOf } from './stored-expressions.ts';
import { placeOf, relationName, storedName } from './stored-names.ts';
import { droppingSequences } from './table-parts.ts';
import { scanOf, tableNamed } from './tables.ts';

type Dropped = TableSchema | CatalogObject;

export function bindDrop(drop: Drop, context: Context): Step[] {
  const { catalog, source } = context;
  if (drop.kind === 'dropIndex')
    return drop.names.flatMap((name) => source.blaming(name, () => droppingIndex(name, drop, catalog)));
  const named = drop.names.flatMap((name) => source.blaming(name, () => droppedBy(name, drop, context)));
  const names = new Set(named.filter((one) => 'columns' in one).map(({ name }) => name));
  const tables = catalog.schemas.filter(({ name }) => names.has(name));
  const owned = tables.flatMap(({ columns }) => droppingSequences(columns, catalog)).map(({ object }) => object);
  const objects = new Set([...named.filter((one): one is CatalogObject => !('columns' in one)), ...owned]);
  const schemas = catalog.schemas.filter((table) => !tables.includes(table));
  const after: SqlCatalog = {
    ...catalog,
    schemas,
    table: (name) => findTable(schemas, name),
    views: catalog.views.filter((view) => !objects.has(view)),
    objects: catalog.objects.filter((object) => !objects.has(object)),
  };
  const contextOf = (seen: SqlCatalog): Context => new Context(source, seen, new Parameters([]));
  const isLost = (isSound: (context: Context) => boolean): boolean =>
    !isSound(contextOf(after)) && isSound(contextOf(catalog));
  for (const view of drop.cascades ? after.views : [])
    if (isLost((seen) => columnsIfSound(view.name, seen).length > 0)) objects.add(view);
  const losesSequence = [...objects].some(({ kind }) => kind === 'sequence');
  return [
    ...tables.map(({ name }): Step => ({ kind: 'dropTable', table: name })),
    ...(losesSequence ? source.blaming(drop.names[0], () => droppingDefaults(schemas, drop, isLost)) : []),
    ...[...objects].map((object): Step => ({ kind: 'dropObject', object })),
  ];
}

/** A sequence restarts as a new one of its name, so that a rollback brings the old one back. */
export function bindTruncate({ names, restarts }: Truncate, context: Context): Step[] {
  const tables = new Map(names.map((name) => tableNamed(name, context)).map((table) => [table.id, table]));
  return [...tables.values()].flatMap((table): Step[] => {
    if (isIndex(table))
      throw context.source.error(
        names[0],
        'UNSUPPORTED',
        `The search API made "${table.name}", so only a plain TRUNCATE of it alone is supported.`,
      );
    const plan: Plan = { kind: 'limit', input: scanOf(table, context).plan, count: 0, offset: 0 };
    const sequences = restarts ? droppingSequences(table.columns, context.catalog) : [];
    return [
      { kind: 'rewriteTable', table: table.name, alterations: [], plan },
      ...sequences.map(
        ({ object }): Step => ({
          kind: 'createObject',
          object: { ...(object as Sequence), id: nodeCrypto().randomUUID() },
          orReplace: true,
        }),
      ),
    ];
  });
}

function droppedBy(name: QualifiedName, { kind, mayBeMissing, cascades }: Drop, context: Context): Dropped[] {
  const { catalog } = context;
  const { views, schemas, objects } = catalog;
  if (kind === 'dropSequence') {
    const all = sequencesOf(catalog);
    return mayBeMissing && !findNamed(all, storedName(name, [all], catalog)) ? [] : [sequenceNamed(name, catalog)];
  }
  if (kind === 'dropType') {
    const type = findNamed(objectsOfKind(objects, 'type'), name.text);
    if (type || mayBeMissing) return type ? [type] : [];
    throw new OrdinalError('BAD_ARGUMENT', `There is no type "${name.text}" that CREATE TYPE made.`);
  }
  if (kind === 'dropSchema') {
    const schema = findNamed(objectsOfKind(objects, 'schema'), name.text);
    if (!schema && mayBeMissing) return [];
    if (!schema) throw new OrdinalError('UNKNOWN_TABLE', `There is no schema "${name.text}" that CREATE SCHEMA made.`);
    const members = [...schemas, ...objects].filter((one) => placeOf(one.name, catalog).schema === schema.name);
    if (cascades || members.length === 0) return [...members, schema];
    throw new OrdinalError(
      'BAD_ARGUMENT',
      `Schema "${schema.name}" still has "${members[0].name}". Add CASCADE to drop all that it has.`,
    );
  }
  const stored = relationName(name, catalog);
  if (mayBeMissing && !findNamed([...views, ...schemas], stored)) return [];
  if (kind === 'dropTable') return [tableNamed(name, context)];
  const view = findNamed(views, stored);
  if (view) return [view];
  const known = views.map((other) => other.name);
  throw new OrdinalError('UNKNOWN_TABLE', `There is no view "${stored}".${suggest(stored, known)}`);
}

/** A default cannot outlive its sequence. */
function droppingDefaults(
  tables: readonly TableSchema[],
  { cascades }: Drop,
  isLost: (isSound: (context: Context) => boolean) => boolean,
): Step[] {
  return tables.flatMap(({ name: table, columns }) =>
    columns.flatMap((column): Step[] => {
      if (!column.default || !isLost((context) => succeeds(() => defaultOf(column, context)))) return [];
      if (cascades)
        return [
          { kind: 'alterTable', table, alterations: [{ kind: 'setDefault', name: column.name, sql: undefined }] },
        ];
      const problem = `The default of column "${column.name}" of table "${table}" needs a sequence that would go.`;
      throw new OrdinalError('BAD_ARGUMENT', `${problem} Add CASCADE to drop that default too.`);
    }),
  );
}

function succeeds(work: () => void): boolean {
  try {
    work();
    return true;
  } catch (error) {
    if (error instanceof OrdinalError) return false;
    throw error;
  }
}

function droppingIndex(name: QualifiedName, { mayBeMissing }: Drop, catalog: SqlCatalog): Step[] {
  const all = catalog.schemas.flatMap((table) => {
    const key = table.primaryKey ? [{ name: primaryKeyNameOf(table), isConstraint: true }] : [];
    const { prefix } = placeOf(table.name, catalog);
    return [...(table.indexes ?? []), ...key].map((index) => ({ name: prefix + index.name, index, table: table.name }));
  });
  const stored = storedName(name, [all], catalog);
  const found = all.find((one) => foldName(one.name) === foldName(stored));
  if (!found && mayBeMissing) return [];
  const known = all.map((one) => one.name);
  if (!found) throw new OrdinalError('UNKNOWN_TABLE', `There is no index "${stored}".${suggest(stored, known)}`);
  const { index, table } = found;
  if (index.isConstraint)
    throw new OrdinalError(
      'BAD_ARGUMENT',
      `"${index.name}" is a constraint of table "${table}". Use ALTER TABLE ... DROP CONSTRAINT.`,
    );
  return [{ kind: 'alterTable', table, alterations: [{ kind: 'dropConstraint', constraint: index.name }] }];
}
