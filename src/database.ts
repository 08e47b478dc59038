import { check, NAME } from './arguments.ts';
import { Connection } from './connection.ts';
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
    await this.session.store.backup(folder);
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
