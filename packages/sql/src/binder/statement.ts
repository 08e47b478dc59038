import { foldName } from '@ordinaldb/storage';
import type { Command, QueryCommand, RowCommand, Step } from '../command.ts';
import type { DefinitionStatement } from '../definition-ast.ts';
import type { Delete, Insert, Merge, Statement, Update } from '../statement-ast.ts';
import { bindAlter, bindCreateIndex } from './alter.ts';
import type { SqlCatalog } from './catalog.ts';
import { bindDelete, bindUpdate } from './changes.ts';
import { Context } from './context.ts';
import { bindCreateSchema, bindCreateTable, bindCreateView } from './definition.ts';
import { bindDescription } from './description.ts';
import { bindDrop, bindTruncate } from './drop.ts';
import { bindOptions, bindText } from './files.ts';
import { bindInsert } from './insert.ts';
import { bindMerge } from './merge.ts';
import { bindCreateType } from './named-types.ts';
import type { Parameters } from './parameters.ts';
import { bindQuery } from './query.ts';
import type { Relation } from './relation.ts';
import { projected } from './relation.ts';
import { showTables } from './schema-tables.ts';
import { bindCreateSequence } from './sequences.ts';
import { bindSetting, bindShow } from './settings.ts';
import { tableNamed } from './tables.ts';
import { withQueries } from './with.ts';

/** Looks up the statement's names and works out its types. All the statements of a text share its parameters. */
export function bind(statement: Statement, catalog: SqlCatalog, parameters: Parameters): Command {
  const { source } = statement;
  if (parameters.count > source.parameterCount) {
    throw source.error(
      statement,
      'BAD_ARGUMENT',
      `Too many parameters: the SQL takes ${source.parameterCount}, not ${parameters.count}.`,
    );
  }
  const context = new Context(source, catalog, parameters);
  switch (statement.kind) {
    case 'select':
    case 'values':
    case 'setOperation':
    case 'with':
      return resultOf(bindQuery(statement, context));
    case 'describe':
    case 'summarize':
      return resultOf(bindDescription(statement, context));
    case 'showTables':
      return resultOf(showTables(catalog));
    case 'explain':
      return { kind: 'explain', plan: resultOf(bindQuery(statement.query, context)).plan, analyze: statement.analyze };
    case 'set':
      return bindSetting(statement, context);
    case 'show':
      return resultOf(bindShow(statement, context));
    case 'attach':
      return {
        kind: 'attach',
        name: foldName(statement.name.text),
        url: statement.url && bindText(statement.url, 'ATTACH', context),
      };
    case 'begin':
      return { kind: 'begin', readOnly: statement.readOnly };
    case 'setTransaction': {
      const { readOnly, isDefault } = statement;
      const settings =
        readOnly === undefined ? {} : { [isDefault ? 'defaultReadOnly' : 'transactionReadOnly']: readOnly };
      return { kind: 'set', settings };
    }
    case 'savepoint':
      return { kind: 'savepoint', step: statement.step, name: statement.name.text };
    case 'commit':
    case 'rollback':
    case 'discard':
      return { kind: statement.kind };
    case 'copyIn':
    case 'copyOut':
    case 'deallocate': {
      const feature = { copyIn: 'COPY FROM STDIN', copyOut: 'COPY TO STDOUT', deallocate: 'DEALLOCATE' }[
        statement.kind
      ];
      throw source.error(statement, 'UNSUPPORTED', `${feature} is supported only over the PostgreSQL protocol.`);
    }
    case 'insert':
    case 'update':
    case 'delete':
    case 'merge':
      return statement.with
        ? withQueries(statement.with, context, (inner) => bindRowChange(statement, inner))
        : bindRowChange(statement, context);
    case 'copyFrom':
    case 'copyTo': {
      const file = {
        path: bindText(statement.path, 'COPY', context),
        options: bindOptions(statement.options, context),
      };
      return statement.kind === 'copyFrom'
        ? { kind: 'copyFrom', table: tableNamed(statement.table, context).name, ...file }
        : { kind: 'copyTo', query: resultOf(bindQuery(statement.query, context)), ...file };
    }
    case 'optimize':
    case 'vacuum':
    case 'analyze': {
      const names = (statement.tables?.map((name) => tableNamed(name, context)) ?? catalog.schemas).map(
        ({ name }) => name,
      );
      return statement.kind === 'analyze' ? { kind: 'nothing' } : { kind: statement.kind, names };
    }
    case 'checkpoint':
      return { kind: 'checkpoint' };
    default:
      return { kind: statement.kind, steps: stepsOf(statement, context) };
  }
}

function bindRowChange(statement: Insert | Update | Delete | Merge, context: Context): RowCommand {
  switch (statement.kind) {
    case 'insert':
      return bindInsert(statement, context);
    case 'update':
      return bindUpdate(statement, context);
    case 'delete':
      return bindDelete(statement, context);
    case 'merge':
      return bindMerge(statement, context);
  }
}

function stepsOf(statement: DefinitionStatement, context: Context): Step[] {
  switch (statement.kind) {
    case 'createTable':
      return bindCreateTable(statement, context);
    case 'createView':
      return bindCreateView(statement, context);
    case 'createType':
      return bindCreateType(statement, context);
    case 'createSchema':
      return bindCreateSchema(statement, context);
    case 'createSequence':
      return bindCreateSequence(statement, context);
    case 'createIndex':
      return bindCreateIndex(statement, context);
    case 'truncate':
      return bindTruncate(statement, context);
    case 'alterTable':
      return bindAlter(statement, context);
    default:
      return bindDrop(statement, context);
  }
}

function resultOf({ plan, outputs }: Relation): QueryCommand {
  return { kind: 'query', plan: projected(plan, outputs), names: outputs.map(({ name }) => name) };
}
