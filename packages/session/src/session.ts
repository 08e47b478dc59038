/** What lasts from one call to the next: settings, attached sources, and the transaction if one is open. */

import { EventEmitter } from 'node:events';
import type { DataType } from '@ordinaldb/columns';
import type { Engine, Query, Settings } from '@ordinaldb/exec';
import { DEFAULT_SETTINGS } from '@ordinaldb/exec';
import { type Imported, type ImportOptions, type Input, loadFiles } from '@ordinaldb/io';
import { closedError, OrdinalError, suggest } from '@ordinaldb/runtime';
import type { Statement } from '@ordinaldb/sql';
import { isWrite } from '@ordinaldb/sql';
import type { Store, Transaction, WriteTarget } from '@ordinaldb/storage';
import { readOnlyError } from '@ordinaldb/storage';
import { type Description, describeStatement } from './describe.ts';
import type { Attached, SessionScope } from './scope.ts';
import type { Output } from './statement.ts';
import { runStatement } from './statement.ts';

export interface Restrictions {
  /** Whether its SQL comes from the network, and must keep to the store. */
  readonly isConfined?: boolean;
  /** Whether it refuses to write, even to a store that would let it. */
  readonly readOnly?: boolean;
}

/** What SET and ATTACH change. */
interface Environment {
  settings: Settings;
  attached: ReadonlyMap<string, Attached>;
}

/** `now()` stands still within a transaction. */
const transactionStarts = new WeakMap<Transaction, Date>();

export class Session implements SessionScope {
  readonly engine: Engine;
  readonly #restrictions: Restrictions;
  readonly #writes = new Set<Promise<unknown>>();
  #environment: Environment = { settings: DEFAULT_SETTINGS, attached: new Map() };
  #transaction: Transaction | undefined;
  /** Whether the transaction is the session's whole life, and not for its SQL to end. */
  #isLent = false;
  /** While it is `closing`, the writes that are under way finish, and no call starts. */
  #state: 'open' | 'closing' | 'closed' = 'open';

  constructor(engine: Engine, restrictions: Restrictions = {}) {
    this.engine = engine;
    this.#restrictions = restrictions;
  }

  get settings(): Settings {
    return this.#environment.settings;
  }

  set settings(settings: Settings) {
    this.#environment.settings = settings;
  }

  get store(): Store {
    if (this.#state === 'closed') throw closedError();
    return this.engine.store;
  }

  get target(): WriteTarget {
    const { store } = this;
    return this.#transaction ?? store;
  }

  /** A session with a transaction of its own. Its settings and attached sources are a `copy` of these, or `shared`. */
  fork(environment: 'copy' | 'shared'): Session {
    this.#checkOpen();
    const other = new Session(this.engine, this.#restrictions);
    other.#environment = environment === 'shared' ? this.#environment : { ...this.#environment };
    return other;
  }

  async reading<Result>(signal: AbortSignal | undefined, read: (query: Query) => Promise<Result>): Promise<Result> {
    this.#checkOpen();
    const query = await this.engine.begin(signal, this.target);
    try {
      return await read(query);
    } finally {
      await query.end();
    }
  }

  /** Runs a call that writes, which `close` then waits for. */
  async writing<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#checkOpen();
    const write = work();
    this.#writes.add(write);
    return write.finally(() => this.#writes.delete(write));
  }

  async import(table: string, inputs: readonly Input[], options: ImportOptions): Promise<Imported> {
    const target = { store: this.target, runtime: this.engine.runtime };
    // A stream that fails before its turn gives its error when it is read, but unheard it would end the process.
    for (const input of inputs) if (input instanceof EventEmitter) input.on('error', () => {});
    return (await loadFiles()).importFiles(target, table, inputs, options);
  }

  /**
   * Yields each statement's output in turn. Its snapshot is held until the caller moves on or leaves its loop.
   * A failure rolls back a transaction that these same statements began.
   */
  async *execute(
    statements: readonly Statement[],
    parameters: readonly unknown[],
    signal?: AbortSignal,
  ): AsyncGenerator<Output> {
    this.#checkOpen();
    let begun: Transaction | undefined;
    let left = statements.length;
    try {
      for (const statement of statements) {
        if (this.#restrictions.readOnly && isWrite(statement)) throw readOnlyError();
        yield* runStatement(this, statement, parameters, signal);
        if (statement.kind === 'begin') begun = this.#transaction;
        left--;
      }
    } finally {
      if (left > 0 && begun && begun === this.#transaction) await this.end('rollback');
    }
  }

  /** A statement's parameter types and result columns. `declared` has the types that are known already. */
  describe(
    statement: Statement,
    declared: readonly (DataType | undefined)[] = [],
    signal?: AbortSignal,
  ): Promise<Description> {
    this.#checkOpen();
    return describeStatement(this, statement, declared, signal);
  }

  /** Commits what `work` does in a session of its own, unless it throws. */
  async transaction<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    const inner = this.fork('copy');
    const transaction = await this.#begin();
    [inner.#transaction, inner.#isLent] = [transaction, true];
    try {
      const result = await work(inner);
      await Promise.allSettled(inner.#writes);
      await transaction.commit();
      return result;
    } finally {
      await transaction.rollBack();
    }
  }

  async begin(): Promise<void> {
    const transaction = await this.#begin();
    if (this.#transaction) {
      await transaction.rollBack();
      throw new OrdinalError('BAD_ARGUMENT', 'A transaction is open already. End it with COMMIT or ROLLBACK.');
    }
    this.#transaction = transaction;
  }

  async end(outcome: 'commit' | 'rollback'): Promise<void> {
    const transaction = this.#transaction;
    if (!transaction) throw new OrdinalError('BAD_ARGUMENT', 'No transaction is open. Start one with BEGIN.');
    if (this.#isLent)
      throw new OrdinalError(
        'BAD_ARGUMENT',
        'This transaction commits when its function returns, and rolls back if that throws.',
      );
    this.#transaction = undefined;
    await (outcome === 'commit' ? transaction.commit() : transaction.rollBack());
  }

  get transactionStart(): Date | undefined {
    return this.#transaction && transactionStarts.get(this.#transaction);
  }

  get isInTransaction(): boolean {
    return this.#transaction !== undefined;
  }

  attached(name: string): Attached {
    const { attached } = this.#environment;
    const source = attached.get(name);
    if (!source)
      throw new OrdinalError('UNKNOWN_TABLE', `There is no schema "${name}".${suggest(name, attached.keys())}`);
    return source;
  }

  async attach(name: string, url: string | undefined): Promise<void> {
    this.checkReach('ATTACH');
    const { attached } = this.#environment;
    if (url === undefined) this.attached(name);
    else if (attached.has(name) || ['main', 'information_schema'].includes(name))
      throw new OrdinalError('ALREADY_EXISTS', `The name "${name}" is taken.`);
    const others = [...attached].filter(([other]) => other !== name);
    this.#environment.attached = new Map(url === undefined ? others : [...others, [name, await attachRemote(url)]]);
  }

  checkReach(what: string): void {
    if (this.#restrictions.isConfined) throw new OrdinalError('UNSUPPORTED', `${what} is not allowed over HTTP.`);
  }

  /** Waits for the writes that are under way, and rolls back what is not committed. */
  async close(): Promise<void> {
    if (this.#state === 'open') this.#state = 'closing';
    await Promise.allSettled(this.#writes);
    this.#state = 'closed';
    await this.#transaction?.rollBack();
  }

  #checkOpen(): void {
    if (this.#state !== 'open') throw closedError();
  }

  // Taking a snapshot lets a store that only reads catch up.
  async #begin(): Promise<Transaction> {
    const { target } = this;
    (await target.snapshot()).release();
    const transaction = await target.begin();
    transactionStarts.set(transaction, this.transactionStart ?? new Date());
    return transaction;
  }
}

async function attachRemote(url: string): Promise<Attached> {
  const { attachedTable, Client } = await import('@ordinaldb/trino');
  const client = new Client(url);
  return { table: (name, signal) => attachedTable(client, name, signal) };
}
