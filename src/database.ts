import { loadFiles, schemeOf } from '@ordinaldb/io';
import type { EmbeddedServer } from '@ordinaldb/server';
import type { Output, Session } from '@ordinaldb/session';
import { between, check, checkOptions, NAME } from '@ordinaldb/session';
import type { Statement } from '@ordinaldb/sql';
import { isTransactionStep, unfinishedBegin } from '@ordinaldb/sql';
import type { Publication, PublishOptions } from '@ordinaldb/trino';
import { Connection, lastOutput } from './connection.ts';
import { deadlineOf, type QueryOptions, SEARCH_RULES } from './options.ts';
import { type RequestOptions, SearchIndex } from './search-index.ts';
import { SERVE_RULES, type ServeOptions, type Servers } from './serve-options.ts';

/** A connection with its own transaction and settings, for one caller. */
export class DedicatedConnection extends Connection {
  readonly #onClose: () => void;

  /** @internal */
  constructor(session: Session, onClose: () => void) {
    super(session);
    this.#onClose = onClose;
  }

  /** Waits for its writes, and rolls back a transaction that is still open. Later calls fail with `CLOSED`. */
  close(): Promise<void> {
    return this.session.close().finally(this.#onClose);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

/** An open database. Any number of callers may share it, so no transaction outlasts a call on it. */
export class Database extends Connection {
  readonly #release: () => Promise<void>;
  readonly #connections = new Set<DedicatedConnection>();
  readonly #servers: Servers[] = [];
  #embedded: Promise<EmbeddedServer> | undefined;
  #closing: Promise<void> | undefined;

  /** @internal */
  constructor(session: Session, release: () => Promise<void>) {
    super(session);
    this.#release = release;
  }

  /**
   * A connection on which `BEGIN` and `SET` last from call to call, and affect nobody else.
   *
   *     const connection = await db.connect();
   *     await connection.sql('BEGIN');
   *     await connection.table('flights').insert({ origin: 'SFO' });
   *     await connection.sql('COMMIT');
   *     await connection.close();
   */
  connect(): Promise<DedicatedConnection> {
    return this.connectWith({});
  }

  /** @internal */
  async connectWith(options: Session['options']): Promise<DedicatedConnection> {
    const connection = new DedicatedConnection(this.session.fork('copy', options), () =>
      this.#connections.delete(connection),
    );
    this.#connections.add(connection);
    return connection;
  }

  /**
   * Lets other processes reach this database: over HTTP, with its console, and by PostgreSQL's protocol.
   *
   *     const { url, pgUrl } = await db.serve({ port: 9200, pgPort: 5432 });
   */
  async serve(options: ServeOptions = {}): Promise<Servers> {
    checkOptions('serve()', options, SERVE_RULES);
    return this.session.writing(async () => {
      const servers = await (await import('./servers.ts')).startServers(this.session.engine, options);
      this.#servers.push(servers);
      return servers;
    });
  }

  /**
   * An index, an alias, a data stream or, to search, a pattern.
   *
   *     await db.index('chat').put('m1', { body: 'on time' });
   */
  index<Source extends object = Record<string, unknown>>(name: string): SearchIndex<Source> {
    check('The name of an index', name, NAME);
    return new SearchIndex(this, name);
  }

  /**
   * Answers any request that the server would, with no server. An array as the body is the lines of NDJSON.
   *
   *     await db.request('POST', '/_reindex', { source: { index: 'chat' }, dest: { index: 'chat-2' } });
   */
  async request<Answer = Record<string, unknown>>(
    method: string,
    path: string,
    body?: object | string,
    options: RequestOptions = {},
  ): Promise<Answer> {
    check('The method of a request', method, NAME);
    check('The path of a request', path, NAME);
    checkOptions('request()', options, { signal: SEARCH_RULES.signal, timeout: SEARCH_RULES.timeout });
    this.session.engine.checkStored('A request');
    using deadline = deadlineOf(options);
    const answer = await this.session.writing(async () => {
      this.#embedded ??= import('./serve.ts').then(({ embedServer }) => embedServer(this.session.engine));
      return (await this.#embedded).request(method.toUpperCase(), path, body, deadline.signal);
    });
    return answer as Answer;
  }

  /**
   * Copies the latest commit to a new or empty folder, here or on S3. It then opens as a database. Writes go on meanwhile.
   *
   *     await db.backup('./backups/monday');
   */
  async backup(folder: string): Promise<void> {
    check('The folder of a backup', folder, NAME);
    this.session.engine.checkStored('A backup');
    const backUp = (path: string): Promise<void> => this.session.store.backup(path);
    await (schemeOf(folder) ? (await loadFiles()).uploadFolder(folder, 'manifest', backUp) : backUp(folder));
  }

  /**
   * Writes a snapshot of a table as Parquet, and shows it in Trino in one step. Unchanged segments are not written again.
   *
   *     await db.publish('flights', { to: '/lake', trino: 'trino://me@localhost:8080/hive/travel' });
   */
  async publish(table: string, options: PublishOptions): Promise<Publication> {
    const { engine, store } = this.session;
    check('The name of a table', table, NAME);
    checkOptions('publish()', options, {
      to: NAME,
      trino: NAME,
      store: NAME,
      grace: between(0, 3_600_000),
      signal: SEARCH_RULES.signal,
    });
    for (const name of ['to', 'trino'] as const) check(`The option "${name}" of publish()`, options[name], NAME);
    engine.checkStored('Publishing');
    const { publish } = await import('@ordinaldb/trino');
    return this.session.reading(options.signal, (query) =>
      publish(query, { runtime: engine.runtime, folder: store.folder?.path, identity: store.identity }, table, options),
    );
  }

  /** Waits for the writes that are under way, then lets go of the folder. Later calls fail with `CLOSED`. */
  close(): Promise<void> {
    this.#closing ??= Promise.all([this.session, ...this.#connections].map((one) => one.close()))
      .then(() => Promise.all(this.#servers.map((servers) => servers.close())))
      .then(async () => (await this.#embedded)?.close())
      .then(this.#release);
    return this.#closing;
  }

  /** Closes it at the end of the block of an `await using`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** @internal */
  protected override async *outputOf(
    statements: readonly Statement[],
    parameters: readonly unknown[],
    signal?: AbortSignal,
    onWarning?: QueryOptions['onWarning'],
  ): AsyncIterable<Output> {
    if (!statements.some(isTransactionStep)) return yield* super.outputOf(statements, parameters, signal, onWarning);
    const begin = unfinishedBegin(statements);
    if (begin) {
      throw begin.source.error(
        begin,
        'BAD_ARGUMENT',
        "A transaction cannot stay open on the Database, where it would take in other callers' writes. " +
          'End it in the same call, or use db.connect() or db.transaction().',
      );
    }
    await using own = this.session.fork('shared');
    yield* lastOutput(own, statements, parameters, signal, onWarning);
  }

  /** @internal Waits for merges and other background work. */
  settle(): Promise<void> {
    return this.session.engine.store.settle();
  }
}
