import { realpathSync } from 'node:fs';
import { hostname } from 'node:os';
import { nodeCrypto } from '@ordinaldb/runtime';
import type { Publication, PublishOptions } from '@ordinaldb/trino';
import { check, checkOptions, NAME } from './arguments.ts';
import { Connection } from './connection.ts';
import { SEARCH_RULES } from './options.ts';
import type { Session } from './session.ts';

/** An open database. */
export class Database extends Connection {
  readonly #release: () => Promise<void>;
  #closing: Promise<void> | undefined;

  /** @internal */
  constructor(session: Session, release: () => Promise<void>) {
    super(session);
    this.#release = release;
  }

  /**
   * Copies the latest commit to a new or empty folder, which then opens as a database. Writes go on meanwhile.
   *
   *     await db.backup('./backups/monday');
   */
  async backup(folder: string): Promise<void> {
    check('The folder of a backup', folder, NAME);
    this.session.engine.checkStored('A backup');
    await this.session.store.backup(folder);
  }

  /**
   * Writes a snapshot of a table as Parquet, and shows it in Trino in one step. Unchanged segments are not written again.
   *
   *     await db.publish('flights', { to: '/lake', trino: 'trino://me@localhost:8080/hive/travel' });
   */
  async publish(table: string, options: PublishOptions): Promise<Publication> {
    const { engine, store } = this.session;
    check('The name of a table', table, NAME);
    checkOptions('publish()', options, { to: NAME, trino: NAME, store: NAME, signal: SEARCH_RULES.signal });
    for (const name of ['to', 'trino'] as const) check(`The option "${name}" of publish()`, options[name], NAME);
    engine.checkStored('Publishing');
    const place = `${hostname()}:${store.folder ? realpathSync(store.folder.path) : ''}`;
    const { store: name = nodeCrypto().createHash('sha256').update(place).digest('hex').slice(0, 16) } = options;
    const { publish } = await import('@ordinaldb/trino');
    return this.session.reading(options.signal, (query) => publish(query, table, { ...options, store: name }));
  }

  /** Waits for the writes that are under way, then lets go of the folder. Later calls fail with `CLOSED`. */
  close(): Promise<void> {
    this.#closing ??= this.session.close().finally(this.#release);
    return this.#closing;
  }

  /** @internal Waits for merges and other background work. */
  settle(): Promise<void> {
    return this.session.engine.store.settle();
  }
}
