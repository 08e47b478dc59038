/** Runs one SQL statement. It sees one snapshot, and if it writes, does so whole or not at all. */

import type { Frame, Value } from '@ordinaldb/columns';
import { BIGINT, frameColumnOf, VARCHAR } from '@ordinaldb/columns';
import type { OwnedQuery, Query } from '@ordinaldb/exec';
import { outputOf } from '@ordinaldb/exec';
import type { OutputField, OutputRows } from '@ordinaldb/io';
import { OrdinalError } from '@ordinaldb/runtime';
import { type Command, isWrite, type Statement } from '@ordinaldb/sql';
import type { WriteTarget } from '@ordinaldb/storage';
import { changeRows } from './changes.ts';
import { needsTransaction, takeStep } from './definitions.ts';
import { Externals } from './externals.ts';
import { bindOrReuse, type ReusedQuery } from './prepared.ts';
import type { SessionScope } from './scope.ts';
import { changeSession } from './session-commands.ts';

export interface Output extends OutputRows {
  /** A write with RETURNING is a `query`. */
  readonly kind: Command['kind'];
  /** About the files that the statement read or wrote. */
  readonly warnings?: readonly string[];
}

/** How often a statement is bound in all, if the schema keeps changing under it. */
const MOST_BINDINGS = 16;

/** Yields once. The rows can be read until the caller moves on. */
export async function* runStatement(
  session: SessionScope,
  statement: Statement,
  parameters: readonly unknown[],
  signal?: AbortSignal,
): AsyncIterable<Output> {
  await using externals = new Externals(
    session,
    signal,
    isWrite(statement) ? 'refuse' : statement.kind === 'explain' ? 'skip' : 'perform',
  );
  const bindFor = (query: Query): Promise<Command> =>
    externals.bind(query, (catalog) => bindOrReuse(statement, catalog, parameters, session.settings));
  const start = (command: Command, target: WriteTarget, query: OwnedQuery): Promise<Output> =>
    perform(command, { session, target, query, externals, signal }).then(
      (output) => ({ ...output, warnings: [...externals.warnings] }),
      (error) => {
        throw ['ALREADY_EXISTS', 'BAD_ARGUMENT'].includes(error.code)
          ? statement.source.locate(error, statement)
          : error;
      },
    );
  const { target } = session;
  /** Rows that a statement reads and then changes must not change in between. */
  const changeAtomically = (table: string, isExclusive = false): Promise<Output> =>
    target.atomically(
      table,
      async (transaction) => {
        await using attempt = await session.engine.begin(signal, transaction);
        return await start(await bindFor(attempt), transaction, attempt);
      },
      { isExclusive, signal },
    );
  let query: OwnedQuery | undefined;
  try {
    const isChange = statement.kind === 'update' || statement.kind === 'delete' || statement.kind === 'merge';
    // Only a name that stands for itself spares a first binding.
    if (isChange && !statement.table.schema && !session.locals.hasTemporaries)
      return yield await changeAtomically(statement.table.text);
    for (let binding = 1; ; binding++) {
      query = await session.engine.begin(signal, target);
      const command = await bindFor(query);
      if ('steps' in command && needsTransaction(command)) {
        const [table = ''] = command.steps.flatMap((step) => ('table' in step ? step.table : []));
        return yield await query.end().then(() => changeAtomically(table, true));
      }
      if (command.kind === 'update' || command.kind === 'delete' || command.kind === 'merge')
        return yield await query.end().then(() => changeAtomically(command.table.name));
      const bound = query;
      const output = await start(command, target, bound).catch(async (error) => {
        const mayRepeat = binding < MOST_BINDINGS && externals.isRepeatable;
        if (!mayRepeat || !(await lostRace(command, error, bound, target))) throw error;
      });
      if (output) return yield output;
      await query.end();
    }
  } finally {
    await query?.end();
  }
}

/**
 * Whether a definition or an INSERT failed over a change to the schema that came after it was bound. It is then bound
 * again, which is what makes IF EXISTS and IF NOT EXISTS hold, and lets inserts go on beside an ALTER TABLE.
 */
async function lostRace(command: Command, { code }: OrdinalError, query: Query, target: WriteTarget): Promise<boolean> {
  const codes =
    'steps' in command
      ? ['UNKNOWN_TABLE', 'UNKNOWN_COLUMN', 'NOT_FOUND', 'ALREADY_EXISTS']
      : ['UNKNOWN_TABLE', 'CONFLICT'];
  if (!('steps' in command || command.kind === 'insert') || !codes.includes(code)) return false;
  const then = query.snapshot;
  using now = await target.snapshot();
  return then.schemas !== now.schemas || then.objects !== now.objects;
}

interface Setting {
  readonly session: SessionScope;
  readonly target: WriteTarget;
  readonly query: OwnedQuery;
  readonly externals: Externals;
  readonly signal: AbortSignal | undefined;
}

async function perform(command: Command, setting: Setting): Promise<Output> {
  const { session, target, query, externals, signal } = setting;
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
      return { kind: 'query', ...rowsOf(command, setting) };
    case 'explain':
      return oneColumn(await query.explain(command.plan, settings, command.analyze));
    case 'insert':
    case 'update':
    case 'delete':
    case 'merge': {
      const { rowCount, returned } = await changeRows(command, target, query, settings, signal);
      return command.returning
        ? { kind: 'query', fields: fieldsOf(command, query), frames: returned }
        : counted(rowCount);
    }
    case 'copyFrom':
      return counted(await externals.copyFrom(command));
    case 'copyTo':
      return counted(await externals.copyTo(command, rowsOf(command.query, setting)));
    default:
      await performQuietly(command, setting);
      return { kind: command.kind, fields: [], frames: [] };
  }
}

/** The columns of a command's output. */
export function fieldsOf(command: Command, query: Query): OutputField[] {
  if ('returning' in command && command.returning) {
    const { plan, returning } = command;
    const columns = outputOf(plan).slice(-returning.length);
    return returning.map((name, index) => ({ name, type: columns[index].type, isDictionary: false }));
  }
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
    case 'merge':
    case 'copyFrom':
    case 'copyTo':
      return [{ name: 'count', type: BIGINT, isDictionary: false }];
    default:
      return [];
  }
}

function rowsOf(command: ReusedQuery, { session, query, externals }: Setting): OutputRows {
  const frames = query.frames(command.prepared ?? command.plan, session.settings);
  // No commit will store what a query draws from a sequence.
  async function* saved(): AsyncIterable<Frame> {
    for await (const frame of frames) yield await session.engine.store.saveSequences().then(() => frame);
  }
  return { fields: fieldsOf(command, query), frames: externals.movesSequences ? saved() : frames };
}

/** The commands that give no rows. */
async function performQuietly(command: Command, { session, target, query }: Setting): Promise<void> {
  const { store } = session.engine;
  if ('steps' in command) {
    for (const step of command.steps) {
      const made =
        step.kind === 'createTable' ? step.definition : step.kind === 'createObject' ? step.object : undefined;
      if (made?.temporary) session.locals.hasTemporaries = true;
      await takeStep(step, target, query, session.settings);
    }
  } else if (command.kind === 'optimize' || command.kind === 'vacuum' || command.kind === 'checkpoint') {
    if (session.transactions && command.kind !== 'checkpoint')
      throw new OrdinalError('BAD_ARGUMENT', `${command.kind.toUpperCase()} cannot be part of a transaction.`);
    // Its snapshot would keep the old segments on disk.
    await query.end();
    for (const name of 'names' in command ? command.names : []) await store.optimize(name);
    if (command.kind !== 'optimize') await store.checkpoint();
  } else await changeSession(command, session);
}
