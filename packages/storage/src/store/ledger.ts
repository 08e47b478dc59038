import { OrdinalError } from '@ordinaldb/runtime';
import { type Folder, TEMPORARY } from '../fs/folder.ts';
import { type LoggedSegment, LogWriter, logFile } from '../log/log.ts';
import { DATA_FILE, encodeManifest, MANIFEST, type Manifest, refuseOrphans } from '../manifest/manifest.ts';
import { segmentFile } from '../segment/segment.ts';
import type { TableState } from './snapshot.ts';

/**
 * What the writing process has made durable: a manifest, and the log that follows it.
 *
 * If a write fails so that nobody can tell what the disk now holds, the ledger refuses all later ones and lets no file
 * be deleted. Opening the database again finds out.
 */
export class Ledger {
  readonly #folder: Folder;
  readonly #unlock: () => Promise<void>;
  #log: LogWriter;
  #listed = new Set<number>();
  #doubt: unknown;

  private constructor(folder: Folder, unlock: () => Promise<void>) {
    this.#folder = folder;
    this.#unlock = unlock;
    this.#log = new LogWriter(folder, 0);
  }

  /** Locks the folder, and makes it an empty database unless it is one. */
  static async open(folder: Folder): Promise<Ledger> {
    await folder.create();
    const names = await folder.list();
    refuseOrphans(folder, names);
    if (!names.includes(MANIFEST)) {
      const foreign = names.find((name) => !/^(\..*|lock|lost\+found|manifest\.partial)$/.test(name));
      if (foreign) {
        throw new OrdinalError(
          'BAD_ARGUMENT',
          `${folder.path} is not a database, and holds other files, such as ${foreign}. Name a new or empty folder.`,
        );
      }
    }
    const ledger = new Ledger(folder, await folder.lock());
    try {
      if (!(await folder.read(MANIFEST))) await ledger.commit([], 2, 1);
    } catch (error) {
      await ledger.close();
      throw error;
    }
    return ledger;
  }

  get log(): { readonly id: number; readonly size: number; readonly recordCount: number } {
    return this.#log;
  }

  /** Takes over from the manifest on disk, and removes what a crash left behind. */
  async resume(manifest: Manifest): Promise<void> {
    this.#log = new LogWriter(this.#folder, manifest.log);
    this.#list(manifest);
    const needed = new Set([logFile(manifest.log), ...[...this.#listed].map(segmentFile)]);
    for (const name of await this.#folder.list()) {
      if (name.endsWith(TEMPORARY) || (DATA_FILE.test(name) && !needed.has(name))) await this.#folder.remove(name);
    }
  }

  lists(segmentId: number): boolean {
    return this.#doubt !== undefined || this.#listed.has(segmentId);
  }

  async append(segments: readonly LoggedSegment[]): Promise<void> {
    this.#checkSure();
    try {
      await this.#log.append(segments);
    } catch (error) {
      await this.#log.rollBack().catch(() => {
        this.#doubt = error;
      });
      throw error;
    }
  }

  /** Replaces the manifest with one of the segments that have files. A new `logId` gives up the old log. */
  async commit(tables: readonly TableState[], nextId: number, logId = this.#log.id): Promise<void> {
    this.#checkSure();
    const listed = tables.map(({ schema, segments }) => ({
      schema,
      segments: segments.filter(({ hasFile }) => hasFile).map(({ entry }) => entry),
    }));
    const manifest: Manifest = { nextId, log: logId, tables: listed };
    await this.#folder.sync();
    await this.#folder.replace(MANIFEST, encodeManifest(manifest));
    try {
      await this.#folder.sync();
    } catch (error) {
      this.#doubt = error;
      throw error;
    }
    this.#list(manifest);
    if (logId === this.#log.id) return;
    const old = this.#log;
    this.#log = new LogWriter(this.#folder, logId);
    // The commit stands. A log that stays behind is removed by the next open.
    await Promise.allSettled([old.close().then(() => this.#folder.remove(logFile(old.id)))]);
  }

  async close(): Promise<void> {
    await this.#log.close().finally(this.#unlock);
  }

  #list(manifest: Manifest): void {
    this.#listed = new Set(manifest.tables.flatMap(({ segments }) => segments.map(({ id }) => id)));
  }

  #checkSure(): void {
    if (this.#doubt === undefined) return;
    throw new OrdinalError(
      'IO',
      `An earlier write to ${this.#folder.path} failed midway. Close the database and open it again.`,
      { cause: this.#doubt },
    );
  }
}
