/**
 * A session's transaction, as PostgreSQL's clients expect it to behave. Statements that are sent together form an
 * implicit transaction. After an error an explicit one has failed, and takes nothing until it is rolled back.
 */

import type { Session } from '@ordinaldb/session';
import type { Statement } from '@ordinaldb/sql';
import { PostgresError } from './errors.ts';
import type { Outbox } from './wire/outbox.ts';

export class TransactionBlock {
  readonly #session: Session;
  #isImplicit = false;
  #hasFailed = false;

  constructor(session: Session) {
    this.#session = session;
  }

  /** As ReadyForQuery has it. */
  get status(): 'I' | 'T' | 'E' {
    return this.#hasFailed ? 'E' : this.#session.isInTransaction ? 'T' : 'I';
  }

  check(statement: Statement): void {
    const { kind } = statement;
    const recovers =
      kind === 'commit' || kind === 'rollback' || (kind === 'savepoint' && statement.step === 'rollback');
    if (this.#hasFailed && !recovers)
      throw new PostgresError('25P02', 'The transaction has failed, and takes no statement until it is rolled back.');
  }

  /** What to run for a statement: another one, or nothing if it would begin or end a transaction for a second time. */
  translate(statement: Statement, out: Outbox): Statement | undefined {
    this.check(statement);
    const [isOpen, wasImplicit, hadFailed] = [this.#session.isInTransaction, this.#isImplicit, this.#hasFailed];
    switch (statement.kind) {
      case 'begin':
        this.#isImplicit = false;
        if (isOpen && !wasImplicit) out.warn('25001', 'A transaction is open already.');
        return isOpen ? { ...statement, kind: 'setTransaction', isDefault: false } : statement;
      case 'commit':
      case 'rollback':
        this.#isImplicit = this.#hasFailed = false;
        if (!isOpen || wasImplicit) out.warn('25P01', 'No transaction is open.');
        return !isOpen ? undefined : hadFailed ? { ...statement, kind: 'rollback' } : statement;
      case 'savepoint':
        if (!isOpen || wasImplicit)
          throw new PostgresError('25P01', 'A savepoint needs a transaction. Start one with BEGIN.');
        this.#hasFailed = false;
        return statement;
      default:
        return statement;
    }
  }

  async beginImplicit(): Promise<void> {
    if (this.#session.isInTransaction) return;
    await this.#session.begin();
    this.#isImplicit = true;
  }

  async commitImplicit(): Promise<void> {
    if (!this.#isImplicit) return;
    this.#isImplicit = false;
    await this.#session.end('commit');
  }

  async fail(): Promise<void> {
    if (this.#isImplicit) await this.#session.end('rollback');
    this.#isImplicit = false;
    this.#hasFailed = this.#session.isInTransaction;
  }
}
