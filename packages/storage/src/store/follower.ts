import { OrdinalError } from '@ordinaldb/runtime';
import { corrupt } from '../fs/errors.ts';
import type { Folder } from '../fs/folder.ts';
import { readLog } from '../log/log.ts';
import { replay } from '../log/record.ts';
import { MANIFEST, type Manifest, readManifest } from '../manifest/manifest.ts';
import { Deletions, deletionsFile } from '../segment/deletions.ts';
import type { Segment } from '../segment/segment.ts';
import { holding, type SegmentFactory } from './segment-factory.ts';
import { type Contents, Snapshot, type TableState } from './snapshot.ts';

/** Reads what a folder holds: once for its writer, and before each query for a process that only reads. */
export class Follower {
  manifest: Manifest | undefined;
  /** The deletions that the manifest names, by the id of their file. */
  saved: ReadonlyMap<number, Deletions> = new Map();
  readonly #folder: Folder;
  readonly #factory: SegmentFactory;
  #fingerprint: number | undefined;
  #logEnd = 0;
  // Segments of the log have no id on disk. These cannot collide with any that the writer gives out.
  #lastLoggedId = 0;

  constructor(folder: Folder, factory: SegmentFactory) {
    this.#folder = folder;
    this.#factory = factory;
  }

  /** Whether the log has records, even if only of tables that were dropped. */
  get hasRecords(): boolean {
    return this.#logEnd > 0;
  }

  /** A snapshot with all that was committed since `known`, or `undefined` if nothing was. */
  async catchUp(known: Snapshot, mayChange: boolean): Promise<Snapshot | undefined> {
    for (;;) {
      const { footer: manifest, fingerprint } = await this.#readManifest();
      const isKnown = fingerprint === this.#fingerprint;
      const saved = isKnown ? this.saved : await this.#readDeletions(manifest);
      const log = await readLog(this.#folder, manifest.log, isKnown ? this.#logEnd : 0);
      const snapshot = await holding(async (hold) => {
        const listed = isKnown ? known : this.#contentsOf(manifest, saved, known, hold);
        if (mayChange) {
          // The writer deletes files once a newer manifest drops them, so what was read counts only under this one.
          for (const { segments } of listed.tables) for (const segment of segments) segment.open();
          if ((await this.#readManifest()).fingerprint !== fingerprint) return 'stale';
        }
        if (isKnown && log.entries.length === 0) return undefined;
        const tables = listed.tables.map((table) =>
          replay(table, log.entries, (logged) => hold(this.#factory.inMemory(logged, --this.#lastLoggedId))),
        );
        return new Snapshot({ tables, views: listed.views });
      });
      if (snapshot === 'stale') continue;
      for (const table of manifest.tables) this.#factory.counters.restore(table.schema.id, table);
      for (const entry of log.entries) this.#factory.counters.restore(entry.table, entry);
      this.manifest = manifest;
      this.saved = saved;
      this.#fingerprint = fingerprint;
      this.#logEnd = log.end;
      return snapshot;
    }
  }

  async #readManifest(): Promise<{ footer: Manifest; fingerprint: number }> {
    const file = await readManifest(this.#factory.heap, this.#folder);
    if (file) return file;
    if (this.manifest) throw corrupt(this.#folder.pathOf(MANIFEST), 'it is missing');
    throw new OrdinalError('NOT_FOUND', `There is no database in ${this.#folder.path}.`);
  }

  async #readDeletions({ tables }: Manifest): Promise<Map<number, Deletions>> {
    const saved = new Map<number, Deletions>();
    for (const entry of tables.flatMap(({ segments }) => segments)) {
      if (!entry.deleted) continue;
      const { id, count } = entry.deleted;
      const name = deletionsFile(id);
      const { heap } = this.#factory;
      saved.set(
        id,
        this.saved.get(id) ??
          Deletions.decode(heap, this.#folder.pathOf(name), await this.#folder.read(name), entry, count),
      );
    }
    return saved;
  }

  #contentsOf(
    manifest: Manifest,
    saved: ReadonlyMap<number, Deletions>,
    known: Snapshot,
    hold: (segment: Segment) => Segment,
  ): Contents {
    const open = new Map(
      known.tables.flatMap(({ segments }) => segments.map((segment) => [segment.entry.id, segment])),
    );
    const tables = manifest.tables.map(({ schema, segments: entries }): TableState => {
      const deletions = new Map<Segment, Deletions>();
      const segments = entries.map(({ deleted, ...entry }) => {
        const segment = open.get(entry.id) ?? hold(this.#factory.adopt(entry));
        if (deleted) deletions.set(segment, saved.get(deleted.id) as Deletions);
        return segment;
      });
      return { schema, segments, deletions };
    });
    return { tables, views: manifest.views ?? [] };
  }
}
