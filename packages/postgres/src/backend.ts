/** One client's conversation, once it has signed in: simple queries, and the messages of extended ones. */

import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { Session } from '@ordinaldb/session';
import { isWrite, showSetting } from '@ordinaldb/sql';
import type { Channel } from './channel.ts';
import { errorFields, PostgresError, violation } from './errors.ts';
import { POSTGRES_LIMITS } from './options.ts';
import { Portal } from './portal.ts';
import { bindPortal, onlyStatement, PreparedStatements, prepare, revalidate } from './prepared.ts';
import { describeRows } from './rows.ts';
import { type Conversation, runPortal } from './runner.ts';
import { applyStartup, REPORTED_SETTINGS } from './startup-settings.ts';
import { TransactionBlock } from './transaction-block.ts';
import type { Message } from './wire/message.ts';

export class Backend implements Conversation {
  readonly id: number;
  readonly channel: Channel;
  readonly session: Session;
  readonly timeout: number;
  readonly block: TransactionBlock;
  readonly statements = new PreparedStatements();
  readonly #secret = randomBytes(4);
  readonly #portals = new Map<string, Portal>();
  readonly #reported = new Map<string, string>();
  readonly #stopping = new AbortController();
  #reportedSettings: object | undefined;
  #running: Portal | undefined;
  /** After an error, an extended query's messages are passed over until its Sync. */
  #isSkipping = false;
  /** Whether it waits for a message. */
  #isIdle = false;

  constructor(id: number, channel: Channel, session: Session, timeout: number) {
    this.id = id;
    this.channel = channel;
    this.session = session;
    this.timeout = timeout;
    this.block = new TransactionBlock(session);
  }

  /** Ends when the client has left, with all that it had not committed rolled back. */
  async run(parameters: ReadonlyMap<string, string>): Promise<void> {
    const { socket, inbox, outbox } = this.channel;
    socket.once('close', () => this.#running?.cancel());
    inbox.limit = POSTGRES_LIMITS.messageBytes;
    outbox.stopSignal = this.#stopping.signal;
    try {
      applyStartup(this.session, parameters);
      outbox.start('K').int32(this.id).bytes(this.#secret).end();
      await this.#ready();
      for (let message = await this.#next(); message && message.type !== 'X'; message = await this.#next()) {
        if (this.#isSkipping && message.type !== 'S') continue;
        await this.#handle(message).catch((error) => this.#fail(error));
        if ('QSF'.includes(message.type)) await this.#ready();
        else if (this.#isSkipping || outbox.isFull) await outbox.flush();
        if (this.#stopping.signal.aborted && 'QSF'.includes(message.type)) break;
      }
      if (this.#stopping.signal.aborted) throw new PostgresError('57P01', 'The server is shutting down.');
    } finally {
      await this.#closePortals();
      await this.session.close();
    }
  }

  hasSecret(secret: Buffer): boolean {
    return secret.length === this.#secret.length && timingSafeEqual(secret, this.#secret);
  }

  cancel(): void {
    this.#running?.cancel();
  }

  /** Ends the conversation once the query that it is in has been answered, or its client has stalled. */
  stop(): void {
    this.#stopping.abort();
    const { inbox, socket } = this.channel;
    if (this.#isIdle && inbox.isEmpty) inbox.end();
    socket.setTimeout(POSTGRES_LIMITS.stallMillis).on('timeout', () => {
      if (inbox.isWaiting) inbox.end();
      else socket.setTimeout(POSTGRES_LIMITS.stallMillis);
    });
  }

  async #next(): Promise<Message | undefined> {
    const { inbox } = this.channel;
    const patience = this.block.status === 'I' ? 0 : this.session.settings.idleInTransactionTimeout;
    let isLate = false;
    const giveUp = (): void => {
      isLate = true;
      inbox.end();
    };
    const timer = patience > 0 ? setTimeout(giveUp, patience) : undefined;
    this.#isIdle = true;
    const message = await inbox.next().finally(() => clearTimeout(timer));
    this.#isIdle = false;
    if (isLate)
      throw new PostgresError(
        '25P03',
        'The transaction was idle for longer than idle_in_transaction_session_timeout.',
        { fatal: true },
      );
    return message;
  }

  async #handle(message: Message): Promise<void> {
    const { outbox } = this.channel;
    switch (message.type) {
      case 'Q':
        return this.#query(message.text());
      case 'P':
        return this.#parse(message);
      case 'B':
        return this.#bind(message);
      case 'D':
        return this.#describe(message.letter(), message.text());
      case 'E':
        return this.#execute(this.#portal(message.text()), message.int32());
      case 'C':
        if (message.letter() === 'S') this.statements.delete(message.text());
        else await this.#closePortal(message.text());
        return outbox.start('3').end();
      case 'H':
        return outbox.flush();
      case 'S':
        return this.block.commitImplicit();
      case 'F':
        throw new PostgresError('0A000', 'The FunctionCall message is not supported.');
      case 'd':
      case 'c':
      case 'f':
        return; // What is left of a COPY that has failed.
      default:
        throw violation(`There is no message of the type ${JSON.stringify(message.type)}.`);
    }
  }

  async #query(text: string): Promise<void> {
    const statements = this.session.parse(text);
    const [first] = statements;
    if (first?.source.parameterCount) throw new PostgresError('42P02', 'A simple query cannot have parameters.');
    if (!first) this.channel.outbox.start('I').end();
    for (const statement of statements) {
      if (statements.length > 1 && isWrite(statement)) await this.block.beginImplicit();
      const portal = new Portal(statement);
      await this.#run(portal, Number.POSITIVE_INFINITY).finally(() => portal.close());
    }
    await this.block.commitImplicit();
  }

  async #parse(message: Message): Promise<void> {
    const [name, statement] = [message.text(), onlyStatement(this.session.parse(message.text()))];
    const oids = message.list(() => message.int32());
    if (statement) this.block.check(statement);
    this.statements.set(name, await prepare(this.session, statement, oids));
    this.channel.outbox.start('1').end();
  }

  async #bind(message: Message): Promise<void> {
    const name = message.text();
    const prepared = this.statements.get(message.text());
    await revalidate(this.session, prepared);
    const portal = bindPortal(prepared, message);
    if (name === '') await this.#closePortal(name);
    if (this.#portals.has(name)) throw new PostgresError('42P03', `The portal "${name}" exists already.`);
    if (this.#portals.size >= POSTGRES_LIMITS.portals)
      throw new PostgresError('54000', `The connection has its limit of ${POSTGRES_LIMITS.portals} portals.`);
    this.#portals.set(name, portal);
    this.channel.outbox.start('2').end();
  }

  #describe(kind: string, name: string): void {
    const { outbox } = this.channel;
    if (kind !== 'S') {
      const { described, formatCodes } = this.#portal(name);
      describeRows(outbox, described, formatCodes);
      return;
    }
    const { parameters, fields } = this.statements.get(name);
    outbox.start('t').int16(parameters.length);
    for (const { oid } of parameters) outbox.int32(oid);
    outbox.end();
    describeRows(outbox, fields, []);
  }

  async #execute(portal: Portal, limit: number): Promise<void> {
    // A write that Sync follows at once commits by itself, and so shares its sync with other clients' writes.
    const mayBegin = portal.statement && isWrite(portal.statement) && !this.session.isInTransaction;
    if (mayBegin && (await this.channel.inbox.peek()) !== 'S') await this.block.beginImplicit();
    await this.#run(portal, limit > 0 ? limit : Number.POSITIVE_INFINITY);
  }

  async #run(portal: Portal, limit: number): Promise<void> {
    const kind = portal.statement?.kind;
    if (kind === 'commit' || kind === 'rollback') await this.#closePortals();
    if (this.channel.socket.destroyed) portal.cancel();
    this.#running = portal;
    await runPortal(this, portal, limit).finally(() => (this.#running = undefined));
  }

  async #fail(error: unknown): Promise<void> {
    if (error instanceof PostgresError && error.isFatal) throw error;
    this.channel.outbox.report('E', errorFields(error));
    this.#isSkipping = true;
    await this.#closePortals();
    await this.block.fail();
  }

  async #ready(): Promise<void> {
    const { outbox } = this.channel;
    this.#isSkipping = false;
    if (this.block.status === 'I') await this.#closePortals();
    const { settings } = this.session;
    for (const name of settings === this.#reportedSettings ? [] : REPORTED_SETTINGS) {
      const value = showSetting(settings, name);
      if (this.#reported.get(name) !== value) outbox.start('S').text(name).text(value).end();
      this.#reported.set(name, value);
    }
    this.#reportedSettings = settings;
    outbox.start('Z').utf8(this.block.status).end();
    await outbox.flush();
  }

  #portal(name: string): Portal {
    const portal = this.#portals.get(name);
    if (!portal) throw new PostgresError('34000', `There is no portal "${name}".`);
    return portal;
  }

  async #closePortal(name: string): Promise<void> {
    await this.#portals.get(name)?.close();
    this.#portals.delete(name);
  }

  async #closePortals(): Promise<void> {
    for (const name of this.#portals.keys()) await this.#closePortal(name);
  }
}
