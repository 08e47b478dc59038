import { allFinished, OrdinalError } from '@ordinaldb/runtime';
import { type Folder, TEMPORARY } from '../fs/folder.ts';
import { LogWriter, logFile } from '../log/log.ts';
import type { LogEntry } from '../log/record.ts';
import {
  DATA_FILE,
  encodeManifest,
  filesOf,
  MANIFEST,
  type Manifest,
  manifestOf,
  refuseOrphans,
} from '../manifest/manifest.ts';
import { type Deletions, deletionsFile } from '../segment/deletions.ts';
import type { SegmentFactory } from './segment-factory.ts';
import type { Contents } from './snapshot.ts';

/** A log is flushed at either of these, which bound its memory and the time to replay it. */
const LOG_BYTES = 8 * 2 ** 20;
const LOG_RECORDS = 1024;

/**
 * What the writing process has made durable: a manifest, and the log that follows it.
 *
 * A write can fail so that nobody can tell what the disk now holds. The ledger then keeps the files of both outcomes
 * and takes no more records, until a manifest with a new log has settled the matter: the failed commit is not in it.
 */
export class Ledger {
  readonly #folder: Folder;
  readonly #factory: SegmentFactory;
  readonly #unlock: () => Promise<void>;
  #log: LogWriter;
  #isInDoubt = false;
  /** The files of every manifest that the disk may hold. */
  #listed = new Set<string>();
  /** Files that nothing in memory needs. They go as soon as no manifest does either. */
  readonly #unused = new Set<string>();
  #saved = new Map<Deletions, number>();

  private constructor(folder: Folder, factory: SegmentFactory, unlock: () => Promise<void>) {
    this.#folder = folder;
    this.#factory = factory;
    this.#unlock = unlock;
    this.#log = new LogWriter(folder, 0);
  }

  /** Locks the folder, and makes it an empty database unless it is one. */
  static async open(folder: Folder, factory: SegmentFactory): Promise<Ledger> {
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
    const ledger = new Ledger(folder, factory, await folder.lock());
    try {
      if (!(await folder.read(MANIFEST))) await ledger.commit({ tables: [], views: [] }, true);
    } catch (error) {
      await ledger.close();
      throw error;
    }
    return ledger;
  }

  get takesRecords(): boolean {
    return !this.#isInDoubt && this.#log.size < LOG_BYTES && this.#log.recordCount < LOG_RECORDS;
  }

  /** Whether the manifest alone says everything. */
  get isFlushed(): boolean {
    return !this.#isInDoubt && this.#log.recordCount === 0;
  }

  /** Takes over from the manifest on disk, whose saved deletions are given, and removes what a crash left behind. */
  async resume(manifest: Manifest, saved: ReadonlyMap<number, Deletions>, hasRecords: boolean): Promise<void> {
    // The last writer may have died before its manifest was durable, and then the one before still needs its files.
    await this.#folder.sync();
    this.#factory.nextId = manifest.nextId;
    this.#log = new LogWriter(this.#folder, manifest.log);
    // A writer never adds to a log that it found, whose end may be torn, nor overwrites one that readers are in.
    this.#isInDoubt = hasRecords;
    this.#saved = new Map([...saved].map(([id, deletions]) => [deletions, id]));
    this.#listed = new Set(filesOf(manifest));
    for (const name of [logFile(manifest.log), ...[...saved.keys()].map(deletionsFile)]) this.#unused.add(name);
    for (const name of await this.#folder.list()) {
      if (name.endsWith(TEMPORARY) || (DATA_FILE.test(name) && !this.#listed.has(name)))
        await this.#folder.remove(name);
    }
  }

  /** Takes a file that nothing in memory needs any more. Says whether it goes now. */
  discard(name: string): boolean {
    const isListed = this.#listed.has(name);
    if (isListed) this.#unused.add(name);
    else this.#factory.chores.add('remove a file', this.#folder.remove(name));
    return !isListed;
  }

  async append(record: readonly LogEntry[]): Promise<void> {
    try {
      await this.#log.append(record.map((entry) => ({ ...entry, ...this.#factory.counters.saved(entry.table) })));
    } catch (error) {
      // Even if the record is taken back, a reader may have seen it, and must not look for the next one after it.
      this.#isInDoubt = true;
      await Promise.allSettled([this.#log.rollBack()]);
      throw error;
    }
  }

  /** Replaces the manifest with one of the segments that have files. Giving up the log needs all to have them. */
  async commit(contents: Contents, givesUpLog: boolean): Promise<void> {
    const factory = this.#factory;
    const logId = givesUpLog ? factory.nextId++ : this.#log.id;
    const saved = new Map<Deletions, number>();
    const writes: (() => Promise<void>)[] = [];
    const manifest = manifestOf(contents, logId, (segment, deletions) => {
      const id = this.#saved.get(deletions) ?? factory.nextId++;
      saved.set(deletions, id);
      this.#unused.add(deletionsFile(id));
      if (!this.#saved.has(deletions)) {
        writes.push(async () =>
          this.#folder.write(deletionsFile(id), deletions.encode(factory.heap, segment.entry.id)),
        );
      }
      return id;
    });
    try {
      await allFinished(writes.map((write) => write()));
      const tables = manifest.tables.map((table) => ({ ...table, ...factory.counters.saved(table.schema.id) }));
      await this.#install({ ...manifest, tables, nextId: factory.nextId });
      this.#saved = saved;
      if (givesUpLog) await this.#startLog(logId);
    } finally {
      await this.#removeUnused();
    }
  }

  async close(): Promise<void> {
    await this.#log.close().finally(this.#unlock);
  }

  async #install(manifest: Manifest): Promise<void> {
    await this.#folder.sync();
    await this.#folder.replace(MANIFEST, encodeManifest(manifest), () => {
      this.#isInDoubt = true;
      for (const name of filesOf(manifest)) this.#listed.add(name);
    });
    await this.#folder.sync();
    this.#isInDoubt = false;
    this.#listed = new Set(filesOf(manifest));
  }

  async #startLog(id: number): Promise<void> {
    const old = this.#log;
    this.#log = new LogWriter(this.#folder, id);
    this.#unused.add(logFile(id));
    await Promise.allSettled([old.close()]);
  }

  /** The commit stands whatever becomes of this. A file that stays is tried again after the next. */
  async #removeUnused(): Promise<void> {
    const names = [...this.#unused].filter((name) => !this.#listed.has(name));
    await Promise.allSettled(names.map((name) => this.#folder.remove(name).then(() => this.#unused.delete(name))));
  }
}
