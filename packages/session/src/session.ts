/** What lasts from one call to the next: settings, attached sources, and the transaction if one is open. */

import { EventEmitter } from 'node:events';
import type { DataType } from '@ordinaldb/columns';
import type { Engine, Query } from '@ordinaldb/exec';
import { type Imported, type ImportOptions, type Input, loadFiles } from '@ordinaldb/io';
import { closedError, OrdinalError, Recent } from '@ordinaldb/runtime';
import type { SessionSettings, Statement } from '@ordinaldb/sql';
import { isWrite, parse } from '@ordinaldb/sql';
import type { Store, WriteTarget } from '@ordinaldb/storage';
import { readOnlyError } from '@ordinaldb/storage';
import { SessionLocks } from './advisory-locks.ts';
import { type Description, describeStatement } from './describe.ts';
import { Environment } from './environment.ts';
import { fileHostOf } from './file-options.ts';
import { SessionLocals } from './locals.ts';
import type { SessionOptions, SessionScope } from './scope.ts';
import type { Output } from './statement.ts';
import { runStatement } from './statement.ts';
import { TransactionStack } from './transactions.ts';

/** In characters of their texts, with an allowance for each one's plan. */
const MOST_PARSED = 2 ** 18;
const PARSED_WEIGHT = 2 ** 10;

export class Session implements SessionScope {
  readonly engine: Engine;
  readonly options: SessionOptions;
  readonly environment: Environment;
  locks: SessionLocks | undefined;
  locals = new SessionLocals();
  #ownsLocals = true;
  readonly #writes = new Set<Promise<unknown>>();
  readonly #parsed = new Recent<readonly Statement[]>(MOST_PARSED, (text) => text.length + PARSED_WEIGHT);
  #transactions: TransactionStack | undefined;
  /** What the transaction has set for itself, and all the settings with that. */
  #local: { readonly changes: Partial<SessionSettings>; readonly settings: SessionSettings } | undefined;
  /** Whether the transaction is the session's whole life, and not for its SQL to end. */
  #isLent = false;
  /** While it is `closing`, the writes that are under way finish, and no call starts. */
  #state: 'open' | 'closing' | 'closed' = 'open';

  constructor(engine: Engine, options: SessionOptions = {}, environment = new Environment()) {
    this.engine = engine;
    this.options = options;
    this.environment = environment;
  }

  get settings(): SessionSettings {
    return this.#local?.settings ?? this.environment.settings;
  }

  get transactions(): TransactionStack | undefined {
    return this.#transactions;
  }

  set({ transactionReadOnly, ...changes }: Partial<SessionSettings>, isLocal = false): void {
    const { environment } = this;
    if (!isLocal) environment.settings = { ...environment.settings, ...changes };
    if (!this.#transactions) return;
    const local = {
      ...this.#local?.changes,
      ...changes,
      ...(transactionReadOnly !== undefined && { transactionReadOnly }),
    };
    this.#local = { changes: local, settings: { ...environment.settings, ...local } };
  }

  get store(): Store {
    if (this.#state === 'closed') this.#checkOpen();
    return this.engine.store;
  }

  get target(): WriteTarget {
    const { store } = this;
    return this.#transactions?.innermost ?? store;
  }

  /**
   * A session for one caller, with a transaction and advisory locks of its own. Its settings and attached sources are a
   * `copy` of these, or `shared` along with its temporary tables.
   */
  fork(environment: 'copy' | 'shared', options: SessionOptions = {}): Session {
    this.#checkOpen();
    const own = environment === 'shared' ? this.environment : this.environment.copy();
    const other = new Session(this.engine, { ...this.options, ...options }, own);
    other.locks = new SessionLocks(this.engine);
    if (environment === 'shared') [other.locals, other.#ownsLocals] = [this.locals, false];
    return other;
  }

  /** A query whose text comes again is the same statement, and so keeps its plan as a prepared one does. */
  parse(text: string): readonly Statement[] {
    const known = this.#parsed.get(text);
    if (known) return known;
    const statements = parse(text);
    const isKept = statements.length === 1 && !isWrite(statements[0]) && text.length < MOST_PARSED / 16;
    return isKept ? this.#parsed.set(text, statements) : statements;
  }

  async reading<Result>(signal: AbortSignal | undefined, read: (query: Query) => Promise<Result>): Promise<Result> {
    this.#checkOpen();
    await using query = await this.engine.begin(signal, this.target);
    return await read(query);
  }

  /** Runs a call that writes, which `close` then waits for. */
  async writing<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#checkOpen();
    const write = work();
    this.#writes.add(write);
    return write.finally(() => this.#writes.delete(write));
  }

  async import(table: string, inputs: readonly Input[], options: ImportOptions): Promise<Imported> {
    const target = { store: this.target, ...fileHostOf(this.engine.runtime) };
    // A stream that fails before its turn gives its error when it is read, but unheard it would end the process.
    for (const input of inputs) if (input instanceof EventEmitter) input.on('error', () => {});
    return (await loadFiles()).importFiles(target, await this.locals.tableName(table, this.target), inputs, options);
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
    let begun: TransactionStack | undefined;
    let left = statements.length;
    try {
      for (const statement of statements) {
        if (isWrite(statement)) this.checkWritable();
        yield* runStatement(this, statement, parameters, signal);
        if (statement.kind === 'begin') begun = this.#transactions;
        left--;
      }
    } finally {
      if (left > 0 && begun && begun === this.#transactions) await this.end('rollback');
      if (!this.#transactions) this.locks?.unlockAll('transaction');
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
    inner.environment.settings = this.settings;
    [inner.locals, inner.#ownsLocals] = [this.locals, false];
    const transactions = await this.#begin();
    [inner.#transactions, inner.#isLent] = [transactions, true];
    try {
      const result = await work(inner);
      await Promise.allSettled(inner.#writes);
      await transactions.commit();
      return result;
    } finally {
      await inner.close();
    }
  }

  async begin(readOnly = this.settings.defaultReadOnly): Promise<void> {
    const transactions = await this.#begin();
    if (this.#transactions) {
      await transactions.rollBack();
      throw new OrdinalError('BAD_ARGUMENT', 'A transaction is open already. End it with COMMIT or ROLLBACK.');
    }
    this.#transactions = transactions;
    if (readOnly || this.settings.defaultReadOnly) this.set({ transactionReadOnly: readOnly }, true);
  }

  async end(outcome: 'commit' | 'rollback'): Promise<void> {
    const transactions = this.#transactions;
    if (!transactions) throw new OrdinalError('BAD_ARGUMENT', 'No transaction is open. Start one with BEGIN.');
    if (this.#isLent)
      throw new OrdinalError(
        'BAD_ARGUMENT',
        'This transaction commits when its function returns, and rolls back if that throws.',
      );
    this.#transactions = this.#local = undefined;
    const ending = outcome === 'commit' ? transactions.commit() : transactions.rollBack();
    await ending.finally(() => this.locks?.unlockAll('transaction'));
  }

  get isInTransaction(): boolean {
    return this.#transactions !== undefined;
  }

  checkWritable(): void {
    if (this.options.readOnly) throw readOnlyError();
    const { defaultReadOnly, transactionReadOnly = defaultReadOnly } = this.settings;
    if (transactionReadOnly) throw new OrdinalError('READ_ONLY', 'The transaction is read-only.');
  }

  checkReach(what: string): void {
    if (this.options.isConfined) throw new OrdinalError('UNSUPPORTED', `${what} is not allowed over the network.`);
  }

  /** Waits for the writes that are under way, and rolls back what is not committed. */
  async close(): Promise<void> {
    if (this.#state === 'open') this.#state = 'closing';
    await Promise.allSettled(this.#writes);
    this.#state = 'closed';
    await this.#transactions?.rollBack();
    for (const scope of ['transaction', 'session'] as const) this.locks?.unlockAll(scope);
    // What a failure leaves is dropped when the database is next opened.
    if (this.#ownsLocals) await Promise.allSettled([this.locals.clear(this.engine.store)]);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #checkOpen(): void {
    if (this.#state === 'open') return;
    if (!this.#isLent) throw closedError();
    throw new OrdinalError('CLOSED', 'The transaction has ended. Await its calls before its function returns.');
  }

  // Taking a snapshot lets a store that only reads catch up.
  async #begin(): Promise<TransactionStack> {
    const { target } = this;
    (await target.snapshot()).release();
    return new TransactionStack(target, this.#transactions?.startedAt);
  }
}
