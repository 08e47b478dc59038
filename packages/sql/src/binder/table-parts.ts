/** The columns, constraints and options that both CREATE TABLE and ALTER TABLE declare. */

import { BIGINT, isInteger } from '@ordinaldb/columns';
import { type Constant, newColumn } from '@ordinaldb/exec';
import { suggest } from '@ordinaldb/runtime';
import {
  type Alteration,
  type ColumnDefinition,
  columnNamed,
  findNamed,
  foldName,
  primaryKeyNameOf,
  type Sequence,
  type TableDefinition,
  type TableSchema,
} from '@ordinaldb/storage';
import type { Name, Option } from '../ast.ts';
import type { Step } from '../command.ts';
import type { Constraint, WrittenColumn } from '../definition-ast.ts';
import type { SqlCatalog } from './catalog.ts';
import type { Context } from './context.ts';
import { resolveType } from './named-types.ts';
import { Namespace } from './namespace.ts';
import { constantScope } from './scope.ts';
import { defineSequence, drawingFrom, sequencesOf } from './sequences.ts';
import { cutCheck, defaultOf, textOf } from './stored-expressions.ts';
import { placeOf, unusedName } from './stored-names.ts';
import { bindConstant } from './values.ts';

/** A SERIAL or an identity column comes with a sequence, whose name is none of those `taken`. */
export function bindColumn(
  written: WrittenColumn,
  table: string,
  taken: readonly Sequence[],
  context: Context,
): { column: ColumnDefinition; sequence?: Sequence } {
  const { catalog, source } = context;
  const column = { ...written.column, type: resolveType(written.column.type, context) };
  if (written.sequence) {
    const name = unusedName(`${table}_${column.name}_seq`, taken);
    // The column's type limits the numbers, so that widening it is enough to get more.
    const options = { ...written.sequence, type: isInteger(column.type) ? BIGINT : column.type };
    const sequence = source.blaming(written, () => defineSequence(name, options, catalog));
    return { column: { ...column, notNull: true, default: drawingFrom(name, catalog), sequence: name }, sequence };
  }
  if (!written.default) return { column };
  const filled = { ...column, default: textOf(written.default, context) };
  source.blaming(written.default, () => defaultOf(filled, context));
  return { column: filled };
}

/** Drops the sequences that were made for these columns. */
export function droppingSequences(
  columns: readonly ColumnDefinition[],
  catalog: SqlCatalog,
): (Step & { kind: 'dropObject' })[] {
  return columns.flatMap(({ sequence }) => {
    const object = sequence && findNamed(sequencesOf(catalog), sequence);
    return object ? { kind: 'dropObject', object } : [];
  });
}

/** The indexes of the other tables of its schema, which share their names with those of this one. */
export function neighbouringIndexes(table: string, catalog: SqlCatalog): { readonly name: string }[] {
  const { schema } = placeOf(table, catalog);
  return catalog.schemas.flatMap(({ name, indexes }) =>
    indexes && foldName(name) !== foldName(table) && placeOf(name, catalog).schema === schema ? indexes : [],
  );
}

/** The name that was written, or else PostgreSQL's: `trips_city_key`. */
export function nameOfPart(
  written: Name | undefined,
  table: TableSchema,
  words: readonly string[],
  { catalog }: Context,
): string {
  const own = [...(table.indexes ?? []), ...(table.checks ?? []), { name: primaryKeyNameOf(table) }];
  const usual = [placeOf(table.name, catalog).name, ...words].join('_');
  return written?.text ?? unusedName(usual, [...own, ...neighbouringIndexes(table.name, catalog)]);
}

export const namesOfColumns = (names: readonly Name[], table: TableSchema, { source }: Context): string[] =>
  names.map((name) => source.blaming(name, () => columnNamed(table, name.text).name));

export function bindConstraint(
  constraint: Constraint,
  table: TableSchema,
  context: Context,
): Alteration & { kind: 'addCheck' | 'addIndex' | 'addPrimaryKey' } {
  if (constraint.kind === 'check') {
    const outputs = table.columns.map(({ name, type }) => ({ name, value: newColumn(name, type) }));
    const cut = cutCheck(
      constraint.test,
      Namespace.ofTable(placeOf(table.name, context.catalog).name, outputs),
      context,
    );
    const only = new Set(cut.columns).size === 1 ? [cut.columns[0]] : [];
    return {
      kind: 'addCheck',
      check: { name: nameOfPart(constraint.name, table, [...only, 'check'], context), ...cut },
    };
  }
  const columns = namesOfColumns(constraint.columns, table, context);
  if (constraint.kind === 'primaryKey') return { kind: 'addPrimaryKey', columns, keyName: constraint.name?.text };
  const name = nameOfPart(constraint.name, table, [...columns, 'key'], context);
  return { kind: 'addIndex', index: { name, columns, unique: true, isConstraint: true } };
}

export function bindTableOptions(options: readonly Option[], context: Context): Partial<TableDefinition> {
  const given = new Set<string>();
  const parts = options.map((option) => {
    if (given.has(foldName(option.name.text)))
      throw context.source.error(option.name, 'BAD_ARGUMENT', `The option ${option.name.text} is given twice.`);
    given.add(foldName(option.name.text));
    return bindOption(option, context);
  });
  return Object.assign({}, ...parts);
}

function bindOption({ name, value: node }: Option, context: Context): Partial<TableDefinition> {
  const constant = (): Constant => bindConstant(node, constantScope(context, 'WITH'));
  switch (name.text.toLowerCase()) {
    case 'shards': {
      const { type, value } = constant();
      if (isInteger(type) && value !== null) return { shardCount: Number(value) };
      throw context.source.error(node, 'TYPE_MISMATCH', 'The option shards needs a whole number.');
    }
    case 'shard_key': {
      const key = node.kind === 'column' && !node.table ? node.name.text : constant().value;
      if (typeof key === 'string') return { shardKey: key };
      throw context.source.error(node, 'TYPE_MISMATCH', 'The option shard_key needs the name of a column.');
    }
    case 'open': {
      const { value } = constant();
      if (typeof value === 'boolean') return { open: value };
      throw context.source.error(node, 'TYPE_MISMATCH', 'The option open needs true or false.');
    }
    default: {
      const hint = suggest(name.text, ['shards', 'shard_key', 'open']);
      throw context.source.error(
        name,
        'BAD_ARGUMENT',
        `There is no option "${name.text}", only shards, shard_key and open.${hint}`,
      );
    }
  }
}
