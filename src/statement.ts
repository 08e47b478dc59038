/** Runs one SQL statement. It sees one snapshot, and if it writes, does so whole or not at all. */

import type { DataType, Value } from '@ordinaldb/columns';
import { BIGINT, frameColumnOf, VARCHAR } from '@ordinaldb/columns';
import type { Query, Settings } from '@ordinaldb/exec';
import { outputOf } from '@ordinaldb/exec';
import type { OutputRows } from '@ordinaldb/io';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Command, QueryCommand, Statement } from '@ordinaldb/sql';
import { bind } from '@ordinaldb/sql';
import type { WriteTarget } from '@ordinaldb/storage';
import { changeRows } from './changes.ts';
import { Externals } from './externals.ts';
import type { Session } from './session.ts';

export interface Output extends OutputRows {
  readonly kind: Command['kind'];
  /** About the files that the statement read or wrote. */
  readonly warnings?: readonly string[];
}

/** Yields once. The rows can be read until the caller moves on. */
export async function* runStatement(
  session: Session,
  statement: Statement,
  parameters: readonly unknown[],
  signal?: AbortSignal,
): AsyncIterable<Output> {
  const externals = new Externals(session, signal);
  const start = async (editor: WriteTarget, query: Query): Promise<Output> => {
    const command = await externals.bind(query, (catalog) => bind(statement, catalog, parameters));
    const output = await perform(command, { session, editor, query, externals }).catch((error) => {
      throw ['ALREADY_EXISTS', 'BAD_ARGUMENT'].includes(error.code) ? statement.source.locate(error, statement) : error;
    });
    return { ...output, warnings: [...externals.warnings] };
  };
  let query: Query | undefined;
  try {
    const changed = changedTable(statement);
    if (changed === undefined) {
      const { editor } = session;
      query = await session.engine.begin(signal, editor);
      yield await start(editor, query);
    } else {
      yield await session.editor.atomically(changed, async (transaction) => {
        const attempt = await session.engine.begin(signal, transaction);
        return start(transaction, attempt).finally(() => attempt.end());
      });
    }
  } finally {
    await query?.end();
    await externals.close();
  }
}

/** The table whose rows the statement both reads and changes. */
function changedTable(statement: Statement): string | undefined {
  const { kind } = statement;
  const changes =
    kind === 'update' || kind === 'delete' || (kind === 'insert' && typeof statement.onConflict === 'object');
  return changes ? statement.table.text : undefined;
}

interface Setting {
  readonly session: Session;
  readonly editor: WriteTarget;
  readonly query: Query;
  readonly externals: Externals;
}

async function perform(command: Command, setting: Setting): Promise<Output> {
  const { session, editor, query, externals } = setting;
  const { settings } = session;
  const oneColumn = (name: string, type: DataType, values: readonly Value[]): Output => ({
    kind: command.kind,
    fields: [{ name, type, isDictionary: false }],
    frames: [{ rowCount: values.length, columns: [frameColumnOf(values, type)] }],
  });
  const counted = (count: number): Output => oneColumn('count', BIGINT, [count]);
  switch (command.kind) {
    case 'query':
      return { kind: 'query', ...rowsOf(command, query, settings) };
    case 'explain':
      return oneColumn('plan', VARCHAR, await query.explain(command.plan, settings, command.analyze));
    case 'insert':
    case 'update':
    case 'delete':
      return counted(await changeRows(command, editor, query, settings));
    case 'copyFrom':
      return counted(await externals.copyFrom(command));
    case 'copyTo':
      return counted(await externals.copyTo(command, rowsOf(command.query, query, settings)));
    default:
      await performQuietly(command, setting);
      return { kind: command.kind, fields: [], frames: [] };
  }
}

function rowsOf({ plan, names }: QueryCommand, query: Query, settings: Settings): OutputRows {
  const fields = outputOf(plan).map((column, index) => ({
    name: names[index],
    type: column.type,
    isDictionary: query.isDictionary(plan, column),
  }));
  return { fields, frames: query.frames(plan, settings) };
}

/** The commands that give no rows. */
async function performQuietly(command: Command, { session, editor, query }: Setting): Promise<unknown> {
  const unlessIgnored = (error: OrdinalError): void => {
    if (error.code !== 'ALREADY_EXISTS' || !('ifExists' in command) || command.ifExists !== 'ignore') throw error;
  };
  switch (command.kind) {
    case 'set':
      session.settings = { ...session.settings, ...command.settings };
      return undefined;
    case 'attach':
      return session.attach(command.name, command.url);
    case 'begin':
      return session.begin();
    case 'commit':
    case 'rollback':
      return session.end(command.kind);
    case 'createTable': {
      const { definition, plan, ifExists } = command;
      const frames = plan ? query.frames(plan, session.settings) : [];
      return editor.append(definition, frames, { orReplace: ifExists === 'replace' }).catch(unlessIgnored);
    }
    case 'createView':
      return editor.createView(command.view, command.ifExists === 'replace').catch(unlessIgnored);
    case 'dropTable':
      return editor.dropTable(command.name);
    case 'dropView':
      return editor.dropView(command.name);
    case 'alterTable':
      return editor.alterTable(command.name, command.alterations);
    case 'optimize':
      if (session.isInTransaction) throw new OrdinalError('BAD_ARGUMENT', 'OPTIMIZE cannot be part of a transaction.');
      // Its snapshot would keep the old segments on disk.
      await query.end();
      return session.engine.store.optimize(command.name);
    default:
      return undefined;
  }
}
