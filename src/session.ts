/** What lasts from one call to the next: settings, attached sources, and the transaction if one is open. */

import { EventEmitter } from 'node:events';
import type { Engine, ExternalSource, Query } from '@ordinaldb/exec';
import { DEFAULT_SETTINGS } from '@ordinaldb/exec';
import { type Imported, type ImportOptions, type Input, loadFiles } from '@ordinaldb/io';
import { closedError, OrdinalError, suggest } from '@ordinaldb/runtime';
import type { Statement } from '@ordinaldb/sql';
import type { Store, Transaction, WriteTarget } from '@ordinaldb/storage';
import type { Output } from './statement.ts';
import { runStatement } from './statement.ts';

/** Somewhere else that has tables. */
export interface Attached {
  table(name: string, signal?: AbortSignal): Promise<ExternalSource>;
}

export class Session {
  readonly engine: Engine;
  settings = DEFAULT_SETTINGS;
  /** Whether its SQL comes from the network, and must keep to the store. */
  readonly #isConfined: boolean;
  #attached: ReadonlyMap<string, Attached> = new Map();
  #transaction: Transaction | undefined;
  /** Whether the transaction is the session's whole life, and not for its SQL to end. */
  #isLent = false;
  #isClosed = false;

  constructor(engine: Engine, isConfined = false) {
    this.engine = engine;
    this.#isConfined = isConfined;
  }

  get store(): Store {
    if (this.#isClosed) throw closedError();
    return this.engine.store;
  }

  /** Where reads start from and writes go. */
  get editor(): WriteTarget {
    const { store } = this;
    return this.#transaction ?? store;
  }

  async reading<Result>(signal: AbortSignal | undefined, read: (query: Query) => Promise<Result>): Promise<Result> {
    const query = await this.engine.begin(signal, this.editor);
    try {
      return await read(query);
    } finally {
      await query.end();
    }
  }

  async import(table: string, inputs: readonly Input[], options: ImportOptions): Promise<Imported> {
    const target = { store: this.editor, runtime: this.engine.runtime };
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
    let begun: Transaction | undefined;
    let left = statements.length;
    try {
      for (const statement of statements) {
        yield* runStatement(this, statement, parameters, signal);
        if (statement.kind === 'begin') begun = this.#transaction;
        left--;
      }
    } finally {
      if (left > 0 && begun && begun === this.#transaction) await this.end('rollback');
    }
  }

  /** Commits what `work` does in a session of its own, unless it throws. */
  async transaction<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    const inner = new Session(this.engine, this.#isConfined);
    const transaction = await this.#begin();
    [inner.settings, inner.#attached, inner.#transaction, inner.#isLent] = [
      this.settings,
      this.#attached,
      transaction,
      true,
    ];
    try {
      const result = await work(inner);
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

  get isInTransaction(): boolean {
    return this.#transaction !== undefined;
  }

  attached(name: string): Attached {
    const source = this.#attached.get(name);
    if (!source)
      throw new OrdinalError('UNKNOWN_TABLE', `There is no schema "${name}".${suggest(name, this.#attached.keys())}`);
    return source;
  }

  /** With no URL, detaches. */
  async attach(name: string, url: string | undefined): Promise<void> {
    this.checkReach('ATTACH');
    if (url === undefined) this.attached(name);
    else if (this.#attached.has(name) || ['main', 'information_schema'].includes(name))
      throw new OrdinalError('ALREADY_EXISTS', `The name "${name}" is taken.`);
    const others = [...this.#attached].filter(([other]) => other !== name);
    this.#attached = new Map(url === undefined ? others : [...others, [name, await attachRemote(url)]]);
  }

  checkReach(what: string): void {
    if (this.#isConfined) throw new OrdinalError('UNSUPPORTED', `${what} is not allowed over HTTP.`);
  }

  /** Rolls back what is not committed. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#transaction?.rollBack();
  }

  // Taking a snapshot lets a store that only reads catch up.
  async #begin(): Promise<Transaction> {
    const { editor } = this;
    (await editor.snapshot()).release();
    return editor.begin();
  }
}

async function attachRemote(url: string): Promise<Attached> {
  const { attachedTable, Client } = await import('@ordinaldb/trino');
  const client = new Client(url);
  return { table: (name, signal) => attachedTable(client, name, signal) };
}
