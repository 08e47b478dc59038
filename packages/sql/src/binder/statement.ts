import { coerce, NULL, newColumn, type Plan, type Settings } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { type ColumnSchema, columnNamed, type Field, type TableDefinition, type TableSchema } from '@ordinaldb/storage';
import type { Source } from '../source.ts';
import type { Insert, Statement } from '../statement-ast.ts';
import { Context } from './context.ts';
import { bindDefinition } from './definition.ts';
import { bindQuery } from './query.ts';
import type { Output, Relation } from './relation.ts';
import { describe, type SqlCatalog, showTables } from './schema-tables.ts';
import { bindSetting } from './settings.ts';
import { tableNamed } from './tables.ts';
import { bindValuesFor, checkAssignable } from './values.ts';

/** A statement that is ready to run. */
export type Command =
  | { readonly kind: 'query'; readonly plan: Plan; readonly names: string[] }
  | { readonly kind: 'explain'; readonly plan: Plan; readonly analyze: boolean }
  | { readonly kind: 'set'; readonly settings: Partial<Settings> }
  /** The plan emits every column of the table, in order and of its type. */
  | { readonly kind: 'insert'; readonly table: TableSchema; readonly plan: Plan }
  | {
      readonly kind: 'createTable';
      readonly definition: TableDefinition;
      readonly ifNotExists: boolean;
      readonly plan?: Plan;
    }
  | { readonly kind: 'dropTable'; readonly name: string; readonly ifExists: boolean };

/** Looks up the statement's names and works out its types. The parameters, which all the statements of a text share, become constants. */
export function bind(statement: Statement, catalog: SqlCatalog, parameters: readonly unknown[]): Command {
  const { source } = statement;
  if (parameters.length > source.parameterCount) {
    throw source.error(
      statement,
      'BAD_ARGUMENT',
      `Too many parameters: the SQL takes ${source.parameterCount}, not ${parameters.length}.`,
    );
  }
  const context = new Context(source, catalog, parameters);
  switch (statement.kind) {
    case 'select':
    case 'values':
    case 'setOperation':
    case 'with':
      return resultOf(bindQuery(statement, context));
    case 'describe': {
      const { subject } = statement;
      return resultOf(
        describe(
          subject.kind === 'table' ? tableNamed(subject.name, context).columns : fieldsOf(bindQuery(subject, context)),
        ),
      );
    }
    case 'showTables':
      return resultOf(showTables(catalog));
    case 'set':
      return { kind: 'set', settings: bindSetting(statement, context) };
    case 'explain':
      return { kind: 'explain', plan: resultOf(bindQuery(statement.query, context)).plan, analyze: statement.analyze };
    case 'insert':
      return bindInsert(statement, context);
    case 'createTable': {
      const rows = statement.query && bindQuery(statement.query, context);
      const columns = rows
        ? fieldsOf(rows).map((field) => ({ ...field, start: statement.start, end: statement.end }))
        : statement.columns;
      const definition = bindDefinition({ ...statement, columns }, context);
      return { kind: 'createTable', definition, ifNotExists: statement.ifNotExists, plan: rows && resultOf(rows).plan };
    }
    case 'dropTable':
      if (!statement.ifExists) tableNamed(statement.table, context);
      return { kind: 'dropTable', name: statement.table.text, ifExists: statement.ifExists };
  }
}

/** Emits just these outputs, each as a column of its own. */
function emit(input: Plan, outputs: readonly Output[]): Plan {
  return {
    kind: 'project',
    input,
    assignments: outputs.map(({ name, value }) => ({ column: newColumn(name, value.type), value })),
  };
}

function resultOf({ plan, outputs }: Relation): Command & { kind: 'query' } {
  return { kind: 'query', plan: emit(plan, outputs), names: outputs.map(({ name }) => name) };
}

function fieldsOf({ outputs }: Relation): Field[] {
  return outputs.map(({ name, value }) => ({ name, type: value.type }));
}

function targetsOf({ columns }: Insert, table: TableSchema, source: Source): readonly ColumnSchema[] {
  if (!columns) return table.columns;
  const targets = new Set<ColumnSchema>();
  for (const name of columns) {
    const column = source.blaming(name, () => columnNamed(table, name.text));
    if (targets.has(column)) throw source.error(name, 'SYNTAX', `Column "${column.name}" is named twice.`);
    targets.add(column);
  }
  return [...targets];
}

function bindInsert(insert: Insert, context: Context): Command {
  const { query } = insert;
  const table = tableNamed(insert.table, context);
  const targets = targetsOf(insert, table, context.source);
  const { plan, outputs } =
    query.kind === 'values' ? bindValuesFor(query, targets, context) : bindQuery(query, context);
  return context.source.blaming(query, () => {
    if (outputs.length !== targets.length) {
      throw new OrdinalError(
        'SYNTAX',
        `Expected ${targets.length} columns for table "${table.name}", but the query has ${outputs.length}.`,
      );
    }
    const given = new Map(targets.map((target, index) => [target, outputs[index].value]));
    const row = table.columns.map((column) => {
      const value = given.get(column) ?? NULL;
      checkAssignable(value, column);
      return { name: column.name, value: coerce(value, column.type) };
    });
    return { kind: 'insert', table, plan: emit(plan, row) };
  });
}
