/**
 * ALTER TABLE and CREATE INDEX. Most changes touch only the schema. A new check or NOT NULL reads the table, and a change
 * that gives rows other values, or a key that they must be searched by, writes it anew.
 */

import { type DataType, inZone, itemType, sameType, typeName } from '@ordinaldb/columns';
import { coerce, type Expression, isNull, isTrue, NULL, not } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import {
  type Alteration,
  alterSchema,
  type ColumnSchema,
  columnNamed,
  findNamed,
  foldName,
  isIndex,
  isReadableAs,
  keyWith,
  primaryKeyNameOf,
  type Sequence,
  searchedColumns,
  type TableSchema,
} from '@ordinaldb/storage';
import type { Name, QualifiedName } from '../ast.ts';
import type { Step } from '../command.ts';
import type { AlterTable, ColumnChange, CreateIndex, TableChange, WrittenColumn } from '../definition-ast.ts';
import { explicitCast } from './casts.ts';
import { Context } from './context.ts';
import { bindExpression } from './expression.ts';
import { resolveType } from './named-types.ts';
import { Namespace } from './namespace.ts';
import { filtered, type Output, projected, type Relation } from './relation.ts';
import { tableScope } from './scope.ts';
import { sequencesOf } from './sequences.ts';
import { checkFailure, defaultOf, testOf, textOf } from './stored-expressions.ts';
import { knownPrefix, placeOf, relationName } from './stored-names.ts';
import {
  bindColumn,
  bindConstraint,
  bindTableOptions,
  droppingSequences,
  nameOfPart,
  namesOfColumns,
  neighbouringIndexes,
} from './table-parts.ts';
import { scanOf, tableNamed } from './tables.ts';

/** A table while one statement's changes are applied to it in turn. */
class AlteredTable {
  schema: TableSchema;
  readonly original: TableSchema;
  readonly addedSequences: Sequence[] = [];
  readonly #alterations: Alteration[] = [];
  readonly #rows: Relation;
  /** Each column's value, by its id, in terms of the stored row. */
  readonly #values = new Map<number, Expression>();
  readonly #context: Context;
  #isRewritten = false;
  #lastId = 0;

  constructor(name: QualifiedName, context: Context) {
    this.original = this.schema = tableNamed(name, context);
    this.#context = context;
    this.#rows = scanOf(this.original, context);
    for (const [index, { id }] of this.original.columns.entries())
      this.#values.set(id, this.#rows.outputs[index].value);
  }

  get outputs(): Output[] {
    return this.schema.columns.map(({ id, name, hidden }) => ({
      name,
      hidden,
      value: this.#values.get(id) as Expression,
    }));
  }

  valueOf({ id }: ColumnSchema): Expression {
    return this.#values.get(id) as Expression;
  }

  apply(alteration: Alteration): TableSchema {
    this.schema = alterSchema(this.schema, [alteration], () => --this.#lastId);
    this.#alterations.push(alteration);
    return this.schema;
  }

  setValue(column: string, value: Expression): void {
    this.#values.set(columnNamed(this.schema, column).id, value);
  }

  rewrite(): void {
    if (isIndex(this.schema))
      throw new OrdinalError(
        'UNSUPPORTED',
        `This change is not supported on "${this.schema.name}", which the search API made.`,
      );
    this.#isRewritten = true;
  }

  /** `searched` are the columns of a new index that is not unique. */
  steps(searched?: readonly number[]): Step[] {
    const [{ name: table, columns }, alterations] = [this.original, this.#alterations];
    const { catalog } = this.#context;
    if (alterations.length === 0) return [];
    const lost = columns.filter(({ sequence }) => !this.schema.columns.some((column) => column.sequence === sequence));
    const tests = this.#tests();
    const plan = projected(this.#rows.plan, this.outputs);
    return [
      ...this.addedSequences.map((object): Step => ({ kind: 'createObject', object })),
      ...(this.#isRewritten || searched
        ? [{ kind: 'rewriteTable', table, alterations, plan, searched } as const]
        : [...tests, { kind: 'alterTable', table, alterations } as const]),
      ...droppingSequences(lost, catalog),
    ];
  }

  /** Looks for a stored row that breaks a new constraint. The old checks are bound too, as a new type may not suit them. */
  #tests(): Step[] {
    const { schema, original, outputs } = this;
    const verifying = (isBroken: Expression, error: OrdinalError): Step => {
      const input = projected(filtered(this.#rows.plan, isBroken), [{ name: 'broken', value: isBroken }]);
      return { kind: 'verify', table: original.name, plan: { kind: 'limit', input, count: 1, offset: 0 }, error };
    };
    const checks = (schema.checks ?? []).flatMap((check) => {
      const isBroken = isTrue(not(testOf(schema, check, outputs, this.#context)));
      const isNew = this.#alterations.some((one) => one.kind === 'addCheck' && one.check.name === check.name);
      return isNew ? verifying(isBroken, checkFailure(schema, check)) : [];
    });
    const required = schema.columns.filter(
      ({ id, notNull }) => notNull && !original.columns.some((old) => old.id === id && old.notNull),
    );
    return checks.concat(
      required.map((column) => {
        const message = `Column "${column.name}" of table "${schema.name}" cannot be NOT NULL, as some rows have NULL there.`;
        return verifying(
          isNull(this.valueOf(column)),
          new OrdinalError('CONSTRAINT', message, {
            constraint: 'notNull',
            subject: { table: schema.name, column: column.name },
          }),
        );
      }),
    );
  }
}

export function bindAlter({ table: name, mayBeMissing, changes }: AlterTable, context: Context): Step[] {
  const { catalog, source } = context;
  if (mayBeMissing && !findNamed(catalog.schemas, relationName(name, catalog))) return [];
  const table = new AlteredTable(name, context);
  let skipped: number | undefined;
  for (const change of changes) {
    // The constraints of a column that was there already start where it does, and are left out with it.
    if (change.start === skipped || (change.optional && isDone(change, table.schema))) skipped = change.start;
    else source.blaming(change, () => applyChange(change, table, context));
  }
  return source.blaming(changes[0], () => table.steps());
}

function isDone(change: TableChange, table: TableSchema): boolean {
  if (change.kind === 'addColumn') return findNamed(table.columns, change.added.column.name) !== undefined;
  if (change.kind !== 'dropConstraint') return 'column' in change && !findNamed(table.columns, change.column.text);
  const key = table.primaryKey ? [{ name: primaryKeyNameOf(table) }] : [];
  return !findNamed([...key, ...(table.indexes ?? []), ...(table.checks ?? [])], change.constraint.text);
}

function applyChange(change: TableChange, table: AlteredTable, context: Context): TableSchema {
  switch (change.kind) {
    case 'addColumn':
      addColumn(change.added, table, context);
      return table.schema;
    case 'addConstraint': {
      const alteration = bindConstraint(change.constraint, table.schema, context);
      if (alteration.kind !== 'addCheck') table.rewrite();
      return table.apply(alteration);
    }
    case 'dropConstraint':
      if (isIndex(table.schema) && foldName(change.constraint.text) === foldName(primaryKeyNameOf(table.schema)))
        throw new OrdinalError('BAD_ARGUMENT', 'The primary key belongs to the search API.');
      return table.apply({ kind: 'dropConstraint', constraint: change.constraint.text });
    case 'renameTable': {
      const { schema, text } = change.to;
      const { temporaryPrefix } = context.catalog;
      const prefix = schema ? knownPrefix(schema, context) : placeOf(table.schema.name, context.catalog).prefix;
      if ((prefix === temporaryPrefix) !== Boolean(table.schema.temporary))
        throw new OrdinalError('BAD_ARGUMENT', 'A new name cannot make a table temporary, nor make one last.');
      return table.apply({ kind: 'renameTable', to: prefix + text });
    }
    case 'setOptions': {
      const { open, ...others } = bindTableOptions(change.options, context);
      if (Object.keys(others).length > 0)
        throw new OrdinalError('UNSUPPORTED', "Changing a table's shards is not supported.");
      if (open && isIndex(table.schema))
        throw new OrdinalError('BAD_ARGUMENT', `The mapping of "${table.schema.name}" decides which fields it takes.`);
      return table.apply({ kind: 'setOpen', open: Boolean(open) });
    }
    default:
      return changeColumn(change, table, context);
  }
}

function addColumn(written: WrittenColumn, table: AlteredTable, context: Context): void {
  const { catalog, source, parameters } = context;
  if (findNamed(table.schema.columns, written.column.name)?.hidden)
    throw new OrdinalError('BAD_ARGUMENT', `Column "${written.column.name}" belongs to the search API.`);
  const taken = [...sequencesOf(catalog), ...table.addedSequences];
  const { column, sequence } = bindColumn(written, table.schema.name, taken, context);
  const { name, type, notNull } = column;
  table.apply({ kind: 'addColumn', column: { ...column, notNull: false } });
  if (notNull) table.apply({ kind: 'setNotNull', name, notNull });
  if (sequence) table.addedSequences.push(sequence);
  const objects = [...catalog.objects, ...table.addedSequences];
  const value = defaultOf(
    { ...column, type: inZone(type, catalog.zone) },
    new Context(source, { ...catalog, objects }, parameters),
  );
  table.setValue(name, value);
  if (value.kind !== 'constant' || value.value !== null) table.rewrite();
}

function changeColumn(
  change: ColumnChange & { readonly column: Name },
  table: AlteredTable,
  context: Context,
): TableSchema {
  const column = columnNamed(table.schema, change.column.text);
  const { name } = column;
  if (column.hidden) throw new OrdinalError('BAD_ARGUMENT', `Column "${name}" belongs to the search API.`);
  switch (change.kind) {
    case 'dropColumn':
      return table.apply({ kind: 'dropColumn', name });
    case 'renameColumn':
      return table.apply({ kind: 'renameColumn', name, to: change.to.text });
    case 'setEager':
      return table.apply({ kind: 'setEager', name, eager: change.eager });
    case 'setNotNull':
      return table.apply({ kind: 'setNotNull', name, notNull: change.notNull });
    case 'setDefault': {
      const sql = change.default && textOf(change.default, context);
      defaultOf({ ...column, default: sql }, context);
      return table.apply({ kind: 'setDefault', name, sql });
    }
    case 'setType':
      changeType(column, change, table, context);
      return table.schema;
  }
}

/** A TIMESTAMP is stored as the instant that it is in UTC. */
function isStoredAs(from: DataType, to: DataType): boolean {
  const [old, item] = [itemType(from), itemType(to)];
  if ((from.kind === 'list') !== (to.kind === 'list') || old.kind !== 'timestamp' || item.kind !== 'timestamptz')
    return false;
  return (old.precision ?? 6) <= (item.precision ?? 6);
}

function changeType(
  column: ColumnSchema,
  { type: written, using }: ColumnChange & { kind: 'setType' },
  table: AlteredTable,
  context: Context,
): void {
  const { name, id } = column;
  const type = resolveType(written, context);
  const zoned = inZone(type, context.catalog.zone);
  if (!using && sameType(column.type, zoned)) return;
  if (
    column.sequence &&
    !isReadableAs(column.type, type) &&
    !isReadableAs(type, column.type) &&
    !sameType(type, column.type)
  )
    throw new OrdinalError(
      'TYPE_MISMATCH',
      `Column "${name}" is filled by a sequence, and cannot be ${typeName(type)}.`,
    );
  defaultOf({ ...column, type: zoned }, context);
  const names = Namespace.ofTable(placeOf(table.schema.name, context.catalog).name, table.outputs);
  const old = using ? bindExpression(using, tableScope(context, 'USING', names)) : table.valueOf(column);
  const isRelabelled = !using && isStoredAs(column.type, type);
  const isConverted = !using && isReadableAs(column.type, type) && !keyWith(table.schema, id) && !isIndex(table.schema);
  if (!isRelabelled && !isConverted) table.rewrite();
  table.apply({ kind: isConverted ? 'convertColumn' : 'setType', name, type });
  table.setValue(name, old === NULL ? coerce(old, zoned) : explicitCast(old, isRelabelled ? type : zoned, false));
}

export function bindCreateIndex(create: CreateIndex, context: Context): Step[] {
  const { catalog, source } = context;
  const table = new AlteredTable(create.table, context);
  const { schema } = table;
  const columns = namesOfColumns(create.columns, schema, context);
  const name = nameOfPart(create.name, schema, [...columns, 'idx'], context);
  if (findNamed([...(schema.indexes ?? []), ...neighbouringIndexes(schema.name, catalog)], name)) {
    if (create.ifExists === 'ignore') return [];
    throw source.error(create.name as Name, 'ALREADY_EXISTS', `Index "${name}" already exists.`);
  }
  return source.blaming(create.columns[0], () => {
    table.apply({ kind: 'addIndex', index: { name, columns, ...(create.unique && { unique: true }) } });
    if (create.unique) table.rewrite();
    // The segments of a search index gain what they lack as they are merged.
    if (create.unique || isIndex(schema)) return table.steps();
    const ids = columns.map((column) => columnNamed(schema, column).id);
    return table.steps(searchedColumns(schema, { columns: ids }).map(({ id }) => id));
  });
}
