/** The commands and functions that act on the session, not on the database. */

import { setTimeout } from 'node:timers/promises';
import type { Value } from '@ordinaldb/columns';
import { cancellation, OrdinalError } from '@ordinaldb/runtime';
import { type Command, type SessionCall, type SessionSettings, settingChange, showSetting } from '@ordinaldb/sql';
import type { SessionScope } from './scope.ts';

export async function changeSession(command: Command, session: SessionScope): Promise<void> {
  const { environment, transactions } = session;
  switch (command.kind) {
    case 'set':
      return session.set(command.settings, command.isLocal);
    case 'reset': {
      const { defaults } = environment;
      const some = command.keys && Object.fromEntries(command.keys.map((key) => [key, defaults[key]]));
      return session.set(some ?? defaults, command.isLocal);
    }
    case 'discard':
      if (transactions) throw new OrdinalError('BAD_ARGUMENT', 'DISCARD ALL cannot be part of a transaction.');
      session.locks?.unlockAll('session');
      await session.locals.clear(session.target);
      return session.set(environment.defaults);
    case 'attach': {
      session.checkReach('ATTACH');
      if (command.url === undefined) return environment.detach(command.name);
      const { attachedTable, Client } = await import('@ordinaldb/trino');
      const client = new Client(command.url);
      return environment.attach(command.name, { table: (name, signal) => attachedTable(client, name, signal) });
    }
    case 'begin':
      return session.begin(command.readOnly);
    case 'commit':
    case 'rollback':
      return session.end(command.kind);
    case 'savepoint':
      if (!transactions)
        throw new OrdinalError('BAD_ARGUMENT', 'A savepoint needs a transaction. Start one with BEGIN.');
      return transactions[({ set: 'save', release: 'release', rollback: 'rollBackTo' } as const)[command.step]](
        command.name,
      );
  }
}

/** The calls of one statement. */
export class SessionCalls {
  readonly #session: SessionScope;
  readonly #signal: AbortSignal | undefined;
  /** Outside a transaction, what is set locally lasts for the statement. */
  #local: Partial<SessionSettings> = {};

  constructor(session: SessionScope, signal: AbortSignal | undefined) {
    this.#session = session;
    this.#signal = signal;
  }

  async perform({ name, args }: SessionCall): Promise<Value> {
    if (args.includes(null)) return null;
    const session = this.#session;
    if (name === 'set_config') {
      const [setting, text, isLocal] = args as [string, string, boolean];
      const changes = settingChange(setting, text);
      session.set(changes, isLocal);
      this.#local = { ...this.#local, ...changes };
      return showSetting({ ...session.settings, ...changes }, setting);
    }
    if (name === 'pg_sleep') return this.#sleep(args[0] as number);
    const { backend } = session.options;
    if (name === 'pg_backend_pid') return backend?.id ?? 0;
    if (name === 'pg_cancel_backend') return backend?.cancel(args[0] as number) ?? false;
    const { locks } = session;
    if (!locks)
      throw new OrdinalError('BAD_ARGUMENT', 'An advisory lock needs a connection of its own. Use db.connect().');
    const [key, scope] = [args.join(', '), name.includes('xact') ? 'transaction' : 'session'] as const;
    if (name === 'pg_advisory_unlock') return locks.unlock(key);
    if (name === 'pg_advisory_unlock_all') locks.unlockAll('session');
    else {
      if (!name.includes('try'))
        await locks.lock(key, scope, this.#local.lockTimeout ?? session.settings.lockTimeout, this.#signal);
      else if (!locks.tryLock(key, scope)) return false;
      // A lock is taken in order to see what its last holder did.
      await session.transactions?.refresh();
    }
    return name.includes('try') ? true : '';
  }

  async #sleep(seconds: number): Promise<Value> {
    const signal = this.#signal;
    return setTimeout(Math.min(Math.max(1000 * seconds || 1, 1), 2 ** 31 - 1), '', { signal }).catch(() => {
      throw cancellation(signal?.reason);
    });
  }
}
