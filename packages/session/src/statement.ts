/** Runs one SQL statement. It sees one snapshot, and if it writes, does so whole or not at all. */

import type { Value } from '@ordinaldb/columns';
import { BIGINT, frameColumnOf, VARCHAR } from '@ordinaldb/columns';
import type { Query, Settings } from '@ordinaldb/exec';
import { outputOf } from '@ordinaldb/exec';
import type { OutputField, OutputRows } from '@ordinaldb/io';
import { OrdinalError } from '@ordinaldb/runtime';
import { type Command, isWrite, type Statement } from '@ordinaldb/sql';
import type { WriteTarget } from '@ordinaldb/storage';
import { changeRows } from './changes.ts';
import { Externals } from './externals.ts';
import { bindOrReuse, type ReusedQuery } from './prepared.ts';
import type { SessionScope } from './scope.ts';
import { changeSession } from './session-commands.ts';

export interface Output extends OutputRows {
  readonly kind: Command['kind'];
  /** About the files that the statement read or wrote. */
  readonly warnings?: readonly string[];
}

/** Yields once. The rows can be read until the caller moves on. */
export async function* runStatement(
  session: SessionScope,
  statement: Statement,
  parameters: readonly unknown[],
  signal?: AbortSignal,
): AsyncIterable<Output> {
  const externals = new Externals(
    session,
    signal,
    isWrite(statement) ? 'refuse' : statement.kind === 'explain' ? 'skip' : 'perform',
  );
  const bindFor = (query: Query): Promise<Command> =>
    externals.bind(query, (catalog) => bindOrReuse(statement, catalog, parameters, session.settings));
  const start = (command: Command, target: WriteTarget, query: Query): Promise<Output> =>
    perform(command, { session, target, query, externals }).then(
      (output) => ({ ...output, warnings: [...externals.warnings] }),
      (error) => {
        throw ['ALREADY_EXISTS', 'BAD_ARGUMENT'].includes(error.code)
          ? statement.source.locate(error, statement)
          : error;
      },
    );
  const { target } = session;
  /** Rows that a statement reads and then changes must not change in between. */
  const changeAtomically = (table: string): Promise<Output> =>
    target.atomically(table, async (transaction) => {
      const attempt = await session.engine.begin(signal, transaction);
      return bindFor(attempt)
        .then((command) => start(command, transaction, attempt))
        .finally(() => attempt.end());
    });
  let query: Query | undefined;
  try {
    if (statement.kind === 'update' || statement.kind === 'delete')
      return yield await changeAtomically(statement.table.text);
    for (;;) {
      query = await session.engine.begin(signal, target);
      const command = await bindFor(query);
      if (command.kind === 'update') return yield await query.end().then(() => changeAtomically(command.table.name));
      const bound = query;
      const output = await start(command, target, bound).catch(async (error) => {
        if (!(await lostRace(command, error, bound, target))) throw error;
      });
      if (output) return yield output;
      await query.end();
    }
  } finally {
    await query?.end();
    await externals.close();
  }
}

/**
 * Whether a definition failed over a name that came or went after it was bound. It is then bound again, which is what
 * makes IF EXISTS and IF NOT EXISTS hold.
 */
async function lostRace({ kind }: Command, error: OrdinalError, query: Query, target: WriteTarget): Promise<boolean> {
  if (kind !== 'dropTable' && kind !== 'alterTable') return false;
  if (!['UNKNOWN_TABLE', 'UNKNOWN_COLUMN', 'ALREADY_EXISTS'].includes(error.code)) return false;
  const [then, now] = [query.snapshot.schemas, await target.tables()];
  return then.length !== now.length || then.some((schema, index) => schema !== now[index]);
}

interface Setting {
  readonly session: SessionScope;
  readonly target: WriteTarget;
  readonly query: Query;
  readonly externals: Externals;
}

async function perform(command: Command, setting: Setting): Promise<Output> {
  const { session, target, query, externals } = setting;
  const { settings } = session;
  const oneColumn = (values: readonly Value[]): Output => {
    const fields = fieldsOf(command, query);
    return {
      kind: command.kind,
      fields,
      frames: [{ rowCount: values.length, columns: [frameColumnOf(values, fields[0].type)] }],
    };
  };
  const counted = (count: number): Output => oneColumn([count]);
  switch (command.kind) {
    case 'query':
      return { kind: 'query', ...rowsOf(command, query, settings) };
    case 'explain':
      return oneColumn(await query.explain(command.plan, settings, command.analyze));
    case 'insert':
    case 'update':
    case 'delete':
      return counted(await changeRows(command, target, query, settings));
    case 'copyFrom':
      return counted(await externals.copyFrom(command));
    case 'copyTo':
      return counted(await externals.copyTo(command, rowsOf(command.query, query, settings)));
    default:
      await performQuietly(command, setting);
      return { kind: command.kind, fields: [], frames: [] };
  }
}

/** The columns of a command's output. */
export function fieldsOf(command: Command, query: Query): OutputField[] {
  switch (command.kind) {
    case 'query':
      return outputOf(command.plan).map((column, index) => ({
        name: command.names[index],
        type: column.type,
        isDictionary: query.isDictionary(command.plan, column),
      }));
    case 'explain':
      return [{ name: 'plan', type: VARCHAR, isDictionary: false }];
    case 'insert':
    case 'update':
    case 'delete':
    case 'copyFrom':
    case 'copyTo':
      return [{ name: 'count', type: BIGINT, isDictionary: false }];
    default:
      return [];
  }
}

function rowsOf(command: ReusedQuery, query: Query, settings: Settings): OutputRows {
  return { fields: fieldsOf(command, query), frames: query.frames(command.prepared ?? command.plan, settings) };
}

/** The commands that give no rows. */
async function performQuietly(command: Command, { session, target, query }: Setting): Promise<unknown> {
  const unlessIgnored = (error: OrdinalError): void => {
    if (error.code !== 'ALREADY_EXISTS' || !('ifExists' in command) || command.ifExists !== 'ignore') throw error;
  };
  switch (command.kind) {
    case 'createTable': {
      const { definition, plan, ifExists } = command;
      const frames = plan ? query.frames(plan, session.settings) : [];
      return target
        .append(definition, frames, ifExists === 'replace' ? { orReplace: true, basis: query.snapshot } : {})
        .catch(unlessIgnored);
    }
    case 'createView':
      return target.createObject(command.view, command.ifExists === 'replace').catch(unlessIgnored);
    case 'dropTable':
      return target.dropTable(command.name);
    case 'dropView':
      return target.dropObject({ name: command.name });
    case 'createType':
      return target.createObject(command.type, command.ifExists === 'replace').catch(unlessIgnored);
    case 'dropType':
      return target.dropObject({ kind: 'type', name: command.name });
    case 'alterTable':
      return target.alterTable(command.name, command.alterations);
    case 'optimize':
      if (session.transactions) throw new OrdinalError('BAD_ARGUMENT', 'OPTIMIZE cannot be part of a transaction.');
      // Its snapshot would keep the old segments on disk.
      await query.end();
      return session.engine.store.optimize(command.name);
    default:
      return changeSession(command, session);
  }
}
