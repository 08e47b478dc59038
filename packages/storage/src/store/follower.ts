import { type Heap, OrdinalError } from '@ordinaldb/runtime';
import { corrupt } from '../fs/errors.ts';
import type { Folder } from '../fs/folder.ts';
import { readLog } from '../log/log.ts';
import { MANIFEST, type Manifest, readManifest } from '../manifest/manifest.ts';
import type { Segment } from '../segment/segment.ts';
import { holding, type SegmentFactory } from './segment-factory.ts';
import { Snapshot, type TableState, withSegments } from './snapshot.ts';

/** Reads what a folder holds: once for its writer, and before each query for a process that only reads. */
export class Follower {
  manifest: Manifest | undefined;
  readonly #heap: Heap;
  readonly #folder: Folder;
  readonly #factory: SegmentFactory;
  #fingerprint: number | undefined;
  #logEnd = 0;
  // Segments of the log have no id on disk. These cannot collide with any that the writer gives out.
  #lastLoggedId = 0;

  constructor(heap: Heap, folder: Folder, factory: SegmentFactory) {
    this.#heap = heap;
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
      const log = await readLog(this.#folder, manifest.log, isKnown ? this.#logEnd : 0);
      const snapshot = await holding(async (hold) => {
        let tables = isKnown ? known.tables : this.#tablesOf(manifest, known, hold);
        if (mayChange) {
          // The writer deletes files once a newer manifest drops them, so what was read counts only under this one.
          for (const { segments } of tables) for (const segment of segments) segment.open();
          if ((await this.#readManifest()).fingerprint !== fingerprint) return 'stale';
        }
        for (const logged of log.segments) {
          if (!tables.some(({ schema }) => schema.id === logged.table)) continue;
          const segment = hold(this.#factory.inMemory(logged, --this.#lastLoggedId));
          tables = withSegments(tables, logged.table, (segments) => [...segments, segment]);
        }
        return tables === known.tables ? undefined : new Snapshot(tables);
      });
      if (snapshot === 'stale') continue;
      this.manifest = manifest;
      this.#fingerprint = fingerprint;
      this.#logEnd = log.end;
      return snapshot;
    }
  }

  async #readManifest(): Promise<{ footer: Manifest; fingerprint: number }> {
    const file = await readManifest(this.#heap, this.#folder);
    if (file) return file;
    if (this.manifest) throw corrupt(this.#folder.pathOf(MANIFEST), 'it is missing');
    throw new OrdinalError('NOT_FOUND', `There is no database in ${this.#folder.path}.`);
  }

  #tablesOf(manifest: Manifest, known: Snapshot, hold: (segment: Segment) => Segment): readonly TableState[] {
    const open = new Map(
      known.tables.flatMap(({ segments }) => segments.map((segment) => [segment.entry.id, segment])),
    );
    return manifest.tables.map(({ schema, segments }) => ({
      schema,
      segments: segments.map((entry) => open.get(entry.id) ?? hold(this.#factory.adopt(entry))),
    }));
  }
}
