import { OrdinalError } from '@ordinaldb/runtime';
import { fingerprintOf, TRAILER_BYTES } from '../fs/container.ts';
import { corrupt } from '../fs/errors.ts';
import type { Folder } from '../fs/folder.ts';
import type { LogEntry } from '../log/entry.ts';
import { type LogContents, logFile, readLog } from '../log/log.ts';
import { MANIFEST, type Manifest, type ManifestFile, objectsOf, readManifest } from '../manifest/manifest.ts';
import { Deletions, deletionsFile } from '../segment/deletions.ts';
import type { Segment } from '../segment/segment.ts';
import type { StoreContext } from './context.ts';
import type { SavedDeletions } from './listing.ts';
import { replayLog } from './replay.ts';
import { holding } from './segment-factory.ts';
import { HeldSnapshot, type Snapshot, type TableState } from './snapshot.ts';

/** How far a folder has been read. */
export interface Position extends ManifestFile {
  /** The deletions that the manifest names, by the id of their file. */
  readonly saved: ReadonlyMap<number, SavedDeletions & { readonly deletions: Deletions }>;
  readonly logEnd: number;
  readonly recordCount: number;
  /** Stands in for the identity that a database of format 1 lacks. */
  readonly inode?: bigint;
}

/** Reads what a folder holds: once for its writer, and before each query for a process that only reads. */
export class Follower {
  position: Position | undefined;
  readonly #folder: Folder;
  readonly #context: StoreContext;
  readonly #salvages: boolean;

  /** To salvage is to take the commits before the damage in a log, rather than refuse it. */
  constructor(folder: Folder, context: StoreContext, salvages: boolean) {
    this.#folder = folder;
    this.#context = context;
    this.#salvages = salvages;
  }

  /** A snapshot with all that was committed since `known`, or `undefined` if nothing was. */
  async catchUp(known: Snapshot): Promise<HeldSnapshot | undefined> {
    for (;;) {
      const last = this.position;
      const isKnown = last !== undefined && (await this.#stands(last));
      const position = isKnown ? last : await this.#readPosition();
      const { manifest } = position;
      const log = await this.#readLog(position);
      using listed = isKnown ? known.retain() : await this.#snapshotOf(position, known);
      // The writer deletes files once a newer manifest drops them, so what was read counts only under this one.
      if (this.#context.readOnly && !(await this.#stands(position))) continue;
      if (log.damage) await this.#salvage(log.damage, manifest);
      if (isKnown && log.records.length === 0) return undefined;
      const snapshot = await replayLog(this.#context, listed, this.#entriesOf(manifest, log), log.records.length);
      this.position = { ...position, logEnd: log.end, recordCount: position.recordCount + log.records.length };
      return snapshot;
    }
  }

  /** Whether the folder still has this manifest. */
  async #stands({ size, fingerprint }: ManifestFile): Promise<boolean> {
    const trailer = await this.#folder.read(MANIFEST, size - TRAILER_BYTES, TRAILER_BYTES + 1);
    return trailer?.length === TRAILER_BYTES && fingerprintOf(trailer) === fingerprint;
  }

  async #readPosition(): Promise<Position> {
    const [folder, last] = [this.#folder, this.position];
    const file = await readManifest(this.#context.factory.heap, folder);
    if (!file && last) throw corrupt(folder.pathOf(MANIFEST), 'it is missing');
    if (!file) throw new OrdinalError('NOT_FOUND', `There is no database in ${folder.path}.`);
    const [{ identity, nextId }, inode] = [file.manifest, folder.inodeOf('')];
    const isSame = last?.manifest.identity ? identity === last.manifest.identity : inode === last?.inode;
    if (last && (!isSame || nextId < last.manifest.nextId)) throw this.#replaced();
    return { ...file, inode, saved: await this.#readDeletions(file.manifest), logEnd: 0, recordCount: 0 };
  }

  async #readLog({ manifest: { log: id, logEnd: end, identity }, logEnd: start }: Position): Promise<LogContents> {
    if (id === undefined) return { records: [], end: 0 };
    return readLog(this.#folder, { id, end, mayBeMissing: identity === undefined }, start);
  }

  async #salvage(damage: OrdinalError, { log }: Manifest): Promise<void> {
    if (!this.#salvages) {
      const way = 'To open what is left, run "ordinaldb salvage" or open with { salvage: true }.';
      throw new OrdinalError('CORRUPT', `${damage.message} ${way}`);
    }
    // A writer is about to give the log up, and sound records may lie beyond the damage.
    const name = logFile(log as number);
    const bytes = this.#context.readOnly ? undefined : await this.#folder.read(name);
    if (bytes) await this.#folder.write(`${name}.damaged`, bytes);
  }

  #entriesOf({ tables }: Manifest, { records }: LogContents): LogEntry[] {
    const entries = records.flat();
    const { counters, sequences } = this.#context.factory;
    for (const entry of entries) {
      counters.restore(entry.table, entry);
      sequences.noteSaved(entry);
    }
    const ignored = new Set(tables.filter(({ ignoresLog }) => ignoresLog).map(({ schema }) => schema.id));
    return entries.filter(({ table }) => !ignored.has(table));
  }

  async #readDeletions({ tables }: Manifest): Promise<Position['saved']> {
    const saved = new Map<number, SavedDeletions & { deletions: Deletions }>();
    for (const entry of tables.flatMap(({ segments }) => segments)) {
      if (!entry.deleted) continue;
      const { count, ...file } = entry.deleted;
      const [name, old] = [deletionsFile(file.id), this.position?.saved.get(file.id)];
      const { heap } = this.#context.factory;
      const deletions =
        old && old.checksum === file.checksum
          ? old.deletions
          : Deletions.decode(heap, this.#folder.pathOf(name), await this.#folder.read(name), entry, count);
      saved.set(file.id, { ...file, deletions });
    }
    return saved;
  }

  /** What the manifest lists, in the segments of `known` where it has them. */
  #snapshotOf({ manifest, saved }: Position, known: Snapshot): Promise<HeldSnapshot> {
    const { factory, readOnly } = this.#context;
    const open = new Map(known.tables.flatMap(({ segments }) => segments.map((one) => [one.entry.id, one])));
    factory.sequences.noteSaved(manifest);
    return holding(async (hold) => {
      const tables = manifest.tables.map((listed): TableState => {
        factory.counters.restore(listed.schema.id, listed);
        const deletions = new Map<Segment, Deletions>();
        const segments = listed.segments.map(({ deleted, ...entry }) => {
          const segment = open.get(entry.id) ?? hold(factory.adopt(entry));
          // A copy of the database has its identity, but may have gone on to give the same ids to other rows.
          if (segment.entry.checksum !== entry.checksum) throw this.#replaced();
          if (deleted) deletions.set(segment, saved.get(deleted.id)?.deletions as Deletions);
          return segment;
        });
        return { schema: listed.schema, segments, deletions };
      });
      // The newest come first, as they are the likeliest to be merged away under a query.
      const toPin = readOnly ? tables.flatMap(({ segments }) => segments) : [];
      for (const segment of toPin.sort((left, right) => right.entry.id - left.entry.id)) segment.pin();
      return new HeldSnapshot({ tables, objects: objectsOf(manifest), commitNumber: manifest.commitNumber ?? 0 });
    });
  }

  #replaced(): OrdinalError {
    return new OrdinalError('CLOSED', `Another database has taken the place of ${this.#folder.path}. Open it again.`);
  }
}
