import { allFinished, nodeCrypto, OrdinalError } from '@ordinaldb/runtime';
import { type Folder, TEMPORARY } from '../fs/folder.ts';
import type { LogEntry } from '../log/entry.ts';
import { LogWriter, logFile } from '../log/log.ts';
import {
  DATA_FILE,
  encodeManifest,
  filesOf,
  type ListedTable,
  listObjects,
  MANIFEST,
  type Manifest,
  objectsOf,
  refuseOrphans,
} from '../manifest/manifest.ts';
import { type Deletions, deletionsFile } from '../segment/deletions.ts';
import type { Position } from './follower.ts';
import { listedTables, type SavedDeletions } from './listing.ts';
import type { Removal } from './removal.ts';
import type { SegmentFactory } from './segment-factory.ts';
import { type Contents, NO_CONTENTS } from './snapshot.ts';

/** A log is flushed at any of these, which bound its memory and the time to replay it. */
const LOG_BYTES = 8 * 2 ** 20;
const LOG_RECORDS = 1024;
const LOG_ENTRIES = 4096;
/** A file that keeps room for one manifest, so that data can be dropped from a disk that is full. */
const RESERVE = 'reserve';
const LEAST_RESERVE_BYTES = 8192;

/**
 * What the writing process has made durable: a manifest, and the log that follows it. A log exists before a manifest
 * names it, so one that is missing is known to be lost.
 *
 * A write can fail so that nobody can tell what the disk now holds. The commit log then keeps the files of both outcomes
 * and takes no more records, until a manifest with no log has settled the matter: the failed commit is not in it.
 */
export class CommitLog {
  readonly #folder: Folder;
  readonly #factory: SegmentFactory;
  readonly #unlock: () => Promise<void>;
  /** The last one that is known to stand. */
  #manifest: Manifest = { nextId: 1, tables: [] };
  #writer: LogWriter | undefined;
  /** The acknowledged part of the manifest's log. */
  #logged = { end: 0, recordCount: 0, entryCount: 0 };
  #mustFlush = false;
  /** The files of every manifest that the disk may hold. */
  #listed = new Set<string>();
  /** Files that nothing in memory needs. They go as soon as no manifest does either. */
  readonly #unused = new Set<string>();
  #saved = new Map<Deletions, SavedDeletions>();

  private constructor(folder: Folder, factory: SegmentFactory, unlock: () => Promise<void>) {
    this.#folder = folder;
    this.#factory = factory;
    this.#unlock = unlock;
  }

  /** Locks the folder, and makes it an empty database unless it is one. */
  static async open(folder: Folder, factory: SegmentFactory): Promise<CommitLog> {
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
    const commitLog = new CommitLog(folder, factory, await folder.lock());
    try {
      if (!(await folder.read(MANIFEST, 0, 1))) await commitLog.commit(NO_CONTENTS, true);
    } catch (error) {
      await commitLog.close();
      throw error;
    }
    return commitLog;
  }

  get manifest(): Manifest {
    return this.#manifest;
  }

  get takesRecords(): boolean {
    const { end, recordCount, entryCount } = this.#logged;
    return !this.#mustFlush && end < LOG_BYTES && recordCount < LOG_RECORDS && entryCount < LOG_ENTRIES;
  }

  /** Whether the manifest alone says everything. */
  get isFlushed(): boolean {
    return !this.#mustFlush && this.#manifest.log === undefined;
  }

  /** Takes over from what was read of the folder, and removes what a crash left behind. */
  async resume({ manifest, saved, logEnd, recordCount }: Position): Promise<void> {
    // The last writer may have died before its manifest was durable, and then the one before still needs its files.
    await this.#folder.sync();
    this.#factory.nextId = manifest.nextId;
    this.#manifest = manifest;
    this.#logged = { end: logEnd, recordCount, entryCount: 0 };
    // A writer never adds to a log that it found, whose end may be torn, nor overwrites one that readers are in.
    this.#mustFlush = manifest.log !== undefined;
    this.#saved = new Map([...saved.values()].map(({ deletions, ...file }) => [deletions, file]));
    this.#listed = new Set(filesOf(manifest));
    for (const id of saved.keys()) this.#unused.add(deletionsFile(id));
    if (manifest.log !== undefined) this.#unused.add(logFile(manifest.log));
    for (const name of await this.#folder.list()) {
      if (name.endsWith(TEMPORARY) || (DATA_FILE.test(name) && !this.#listed.has(name)))
        await this.#folder.remove(name);
    }
    await this.#keepReserve(this.#folder.sizeOf(MANIFEST));
  }

  /** Takes a file that nothing in memory needs any more. Says whether it goes now. */
  discard(name: string): boolean {
    const isListed = this.#listed.has(name);
    if (isListed) this.#unused.add(name);
    else this.#factory.background.add('remove a file', this.#folder.remove(name));
    return !isListed;
  }

  async append(record: readonly LogEntry[]): Promise<void> {
    const writer = this.#writer ?? (await this.#startLog());
    const { counters, sequences } = this.#factory;
    const moved = record.length > 0 ? sequences.unsaved(this.#manifest.objects ?? []) : {};
    try {
      await writer.append(
        record.map((entry, at) => ({ ...entry, ...counters.saved(entry.table), ...(at === 0 && moved) })),
      );
      sequences.noteSaved(moved);
    } catch (error) {
      // Even if the record is taken back, a reader may have seen it, and must not look for the next one after it.
      this.#mustFlush = true;
      await Promise.allSettled([writer.rollBack()]);
      throw error;
    }
    const { recordCount, entryCount } = this.#logged;
    this.#logged = { end: writer.size, recordCount: recordCount + 1, entryCount: entryCount + record.length };
  }

  /** Replaces the manifest with one of the segments that have files. Giving up the log needs all to have them. */
  async commit(contents: Contents, givesUpLog: boolean): Promise<void> {
    const factory = this.#factory;
    const saved = new Map<Deletions, SavedDeletions>();
    const writes: (() => Promise<void>)[] = [];
    const tables = listedTables(contents.tables, factory, (deletions, encode) => {
      let file = this.#saved.get(deletions);
      if (!file) {
        const { bytes, ...fresh } = encode(factory.nextId++);
        writes.push(() => this.#folder.write(deletionsFile(fresh.id), bytes));
        this.#unused.add(deletionsFile(fresh.id));
        file = fresh;
      }
      saved.set(deletions, file);
      return file;
    });
    const { log } = this.#manifest;
    try {
      await allFinished(writes.map((write) => write()));
      await this.#install(contents, tables, givesUpLog || log === undefined ? {} : { log });
      this.#saved = saved;
      if (givesUpLog) await this.#closeLog();
    } finally {
      await this.#removeUnused();
    }
  }

  /** Commits with no new space on the disk: the log stays, cut off where it is, and the manifest takes the reserve's. */
  async commitRemoval({ contents, tables }: Removal): Promise<void> {
    const { log } = this.#manifest;
    const { end, recordCount } = this.#logged;
    const hasLog = log !== undefined && recordCount > 0;
    try {
      if (hasLog) await this.#folder.syncFile(logFile(log));
      await this.#install(contents, tables, hasLog ? { log, logEnd: end } : {}, RESERVE);
      if (!hasLog) await this.#closeLog();
    } finally {
      await this.#removeUnused();
    }
  }

  async close(): Promise<void> {
    await Promise.resolve(this.#writer?.close()).finally(this.#unlock);
  }

  async #install(
    { objects, commitNumber }: Pick<Contents, 'objects' | 'commitNumber'>,
    tables: readonly ListedTable[],
    log: Pick<Manifest, 'log' | 'logEnd'>,
    room?: string,
  ): Promise<void> {
    const manifest: Manifest = {
      identity: this.#manifest.identity ?? nodeCrypto().randomUUID(),
      stamp: nodeCrypto().randomInt(2 ** 32),
      commitNumber: commitNumber - (log.log === undefined ? 0 : this.#logged.recordCount),
      nextId: this.#factory.nextId,
      ...log,
      tables,
      ...listObjects(objects),
      ...this.#factory.sequences.all(objects),
    };
    const bytes = encodeManifest(manifest);
    await this.#folder.sync();
    const onRename = (): void => {
      this.#mustFlush = true;
      for (const name of filesOf(manifest)) this.#listed.add(name);
    };
    await this.#folder.replace(MANIFEST, bytes, { onRename, room });
    await this.#folder.sync();
    this.#manifest = manifest;
    this.#factory.sequences.noteSaved(manifest);
    this.#mustFlush = manifest.logEnd !== undefined;
    this.#listed = new Set(filesOf(manifest));
    await this.#keepReserve(bytes.length);
  }

  async #startLog(): Promise<LogWriter> {
    const log = this.#factory.nextId++;
    this.#unused.add(logFile(log));
    const writer = await LogWriter.create(this.#folder, log);
    const { tables, commitNumber = 0 } = this.#manifest;
    try {
      await this.#install({ objects: objectsOf(this.#manifest), commitNumber }, tables, { log });
    } catch (error) {
      await Promise.allSettled([writer.close()]);
      throw error;
    }
    this.#writer = writer;
    return writer;
  }

  async #closeLog(): Promise<void> {
    const writer = this.#writer;
    this.#writer = undefined;
    this.#logged = { end: 0, recordCount: 0, entryCount: 0 };
    await Promise.allSettled([writer?.close()]);
  }

  /** If there is no room for it now, the next manifest tries again. */
  async #keepReserve(manifestBytes: number): Promise<void> {
    // The manifest of a removal can be a little longer than the one before, for what it says of the log.
    const needed = Math.max(LEAST_RESERVE_BYTES, Math.ceil(1.25 * manifestBytes));
    if (this.#folder.sizeOf(RESERVE) >= needed) return;
    // Random bytes take their room on a disk that compresses, too.
    await Promise.allSettled([
      this.#folder.write(RESERVE, nodeCrypto().randomBytes(2 ** Math.ceil(Math.log2(needed)))),
    ]);
  }

  /** The commit stands whatever becomes of this. A file that stays is tried again after the next. */
  async #removeUnused(): Promise<void> {
    const names = [...this.#unused].filter((name) => !this.#listed.has(name));
    await Promise.allSettled(names.map((name) => this.#folder.remove(name).then(() => this.#unused.delete(name))));
  }
}
