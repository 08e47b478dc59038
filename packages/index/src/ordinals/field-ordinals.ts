import { allFinished, type Placement, Queue, type Runtime } from '@ordinaldb/runtime';
import type { ContainerSource, Segment, Store } from '@ordinaldb/storage';
import { Generation } from './generation.ts';
import type { OrdinalView } from './global-dictionary.ts';
import { mapFile, savedTermCount } from './saved.ts';
import { buildBaseTask, extendTailTask, loadBaseTask, matchBaseTask } from './tasks.ts';

export interface OrdinalTuning {
  readonly inlineRows: number;
  /** A tail of at most this many terms never forces a new base. */
  readonly tailTerms: number;
}

export interface OrdinalContext {
  readonly runtime: Runtime;
  readonly store: Store;
  readonly tuning: OrdinalTuning;
}

export interface PinnedOrdinals {
  readonly view: OrdinalView;
  release(): void;
}

/** A tail beyond this share of the base forces a new one. */
const TAIL_SHARE = 0.25;
/** Looking a term up costs about as much as this many rows of a scan. */
const ROWS_PER_TERM = 16;
/** Work on more terms than this has megabytes of them in memory. */
const LARGE_TERMS = 50_000;

/** The global ordinals of one text column in one shard. Every segment given to it has a dictionary for the column. */
export class FieldOrdinals {
  readonly #context: OrdinalContext;
  readonly #column: number;
  readonly #baseFile: string;
  readonly #starting = new Queue();
  readonly #saving = new Queue();
  #current: Generation | undefined;
  /** The generation that is being built in the background. */
  #next: Generation | undefined;

  constructor(context: OrdinalContext, column: number, baseFile: string) {
    this.#context = context;
    this.#column = column;
    this.#baseFile = baseFile;
  }

  /** The generation in memory, pinned, if there is one. */
  loaded(): Generation | undefined {
    if (this.#current?.pin()) return this.#current;
    this.#current?.drop();
    this.#current = undefined;
    return undefined;
  }

  /** Maps whichever of the segments have no map yet, and keeps all in memory until the release. */
  async pin(segments: readonly Segment[]): Promise<PinnedOrdinals> {
    const generation = await this.#starting.run(() => this.#generationFor(segments));
    try {
      await this.#mapAll(generation, segments, false);
    } catch (error) {
      generation.unpin();
      throw error;
    }
    if (generation === this.#current && !this.#next && generation.tailCount > this.#tailLimit(generation)) {
      this.#context.store.background.add('rebuild global ordinals', this.#rebuild(segments).catch(unlessOutOfMemory));
    }
    return { view: generation.view(segments), release: () => generation.unpin() };
  }

  /** Maps a merge's output if the ordinals are in memory, so that the next query finds them warm. */
  async warm(segment: Segment): Promise<void> {
    const generation = this.loaded();
    if (generation) await this.#mapAll(generation, [segment], true).finally(() => generation.unpin());
  }

  /** Drops the terms that no segment has any more, if they are surely most of all or if `isThorough`. */
  async reclaim(segments: readonly Segment[], isThorough: boolean): Promise<void> {
    const { runtime, store, tuning } = this.#context;
    const generation = this.loaded();
    generation?.unpin();
    const idCount = generation
      ? generation.base.termCount + generation.tailCount
      : await this.#withSaved(this.#baseFile, async (source) => (source && savedTermCount(runtime.heap, source)) ?? 0);
    if (!isThorough && segments.length > 0 && idCount <= 2 * this.#termsOf(segments) + tuning.tailTerms) return;
    if (generation && segments.length > 0) return this.#next ? undefined : this.#rebuild(segments);
    this.drop();
    await this.#saving.run(() => store.folder?.remove(this.#baseFile));
  }

  forget(segment: Segment): void {
    this.#current?.forget(segment);
    this.#next?.forget(segment);
  }

  drop(): void {
    this.#current?.drop();
  }

  async #generationFor(segments: readonly Segment[]): Promise<Generation> {
    const found = this.loaded() ?? (await this.#load());
    if (found) {
      const unmapped = segments.filter(
        (segment) => !found.maps.has(segment) && !found.pending.has(segment) && !this.#hasSavedMap(segment),
      );
      const newTerms = this.#termsOf(unmapped);
      // Past this point most of the work is new, and one merge does it better than a lookup for each term.
      if (newTerms <= this.#context.tuning.tailTerms || newTerms <= this.#termsOf(segments) / 2) return found;
      found.unpin();
    }
    const built = new Generation(this.#context.runtime.heap);
    await this.#build(built, segments, false);
    this.#install(built);
    return built;
  }

  async #load(): Promise<Generation | undefined> {
    const { runtime } = this.#context;
    return this.#withSaved(this.#baseFile, async (source) => {
      if (!source) return undefined;
      const generation = new Generation(runtime.heap);
      try {
        const base = await runtime.run(
          loadBaseTask,
          { arena: generation.arena.address, source },
          this.#placement(source.size / 256, false),
        );
        if (!base) return undefined;
        generation.base = base;
        this.#install(generation);
        return generation;
      } finally {
        if (this.#current !== generation) discard(generation);
      }
    });
  }

  async #build(generation: Generation, segments: readonly Segment[], background: boolean): Promise<void> {
    try {
      const handles = segments.map(({ reader }) => reader.handle);
      const job = { arena: generation.arena.address, column: this.#column, segments: handles, saves: this.#saves };
      const { base, file, maps } = await this.#context.runtime.run(
        buildBaseTask,
        job,
        this.#placement(this.#termsOf(segments), background),
      );
      generation.base = base;
      this.#save(this.#baseFile, file);
      for (const [index, segment] of segments.entries()) {
        generation.maps.set(segment, maps[index].map);
        this.#saveMap(segment, maps[index].file);
      }
    } catch (error) {
      discard(generation);
      throw error;
    }
  }

  /** Builds a new base while queries go on with the old, and swaps it in once it has every map that the old one has. */
  async #rebuild(segments: readonly Segment[]): Promise<void> {
    const next = new Generation(this.#context.runtime.heap);
    const old = this.#current as Generation;
    this.#next = next;
    try {
      await holdingAll(segments, () => this.#build(next, segments, true));
      try {
        // Commits that come faster than they are mapped must not put the swap off for ever.
        for (let round = 0; round < 3; round++) {
          const behind = [...old.maps.keys()].filter((segment) => !next.maps.has(segment));
          if (this.#current === old) await holdingAll(behind, () => this.#mapAll(next, behind, true));
        }
        if (this.#current === old) this.#install(next);
      } finally {
        if (this.#current === next) next.unpin();
        else discard(next);
      }
    } finally {
      this.#next = undefined;
    }
  }

  #install(generation: Generation): void {
    this.#current?.drop();
    this.#current = generation;
  }

  async #mapAll(generation: Generation, segments: readonly Segment[], background: boolean): Promise<void> {
    const { maps, pending } = generation;
    const unmapped = segments.filter((segment) => !maps.has(segment));
    for (const segment of unmapped.filter((other) => !pending.has(other))) {
      pending.set(
        segment,
        this.#map(generation, segment, background).finally(() => pending.delete(segment)),
      );
    }
    await allFinished(unmapped.map((segment) => pending.get(segment) as Promise<void>));
  }

  async #map(generation: Generation, segment: Segment, background: boolean): Promise<void> {
    const { runtime } = this.#context;
    const { base } = generation;
    const job = { arena: generation.arena.address, column: this.#column, segment: segment.reader.handle };
    const termCount = this.#termsOf([segment]);
    const saves = this.#saves && segment.hasFile;
    let { map, missing, file } = await this.#withSaved(
      segment.hasFile ? mapFile(segment.entry.id, this.#column) : undefined,
      (saved) => runtime.run(matchBaseTask, { ...job, base, saved, saves }, this.#placement(termCount, background)),
    );
    this.#saveMap(segment, file);
    if (missing > 0) {
      await generation.assign(async (tail) => {
        const extension = { ...job, map, baseCount: base.termCount, tail };
        const extended = await runtime.run(extendTailTask, extension, this.#placement(termCount, false));
        map = extended.map;
        return extended.tail;
      });
    }
    generation.maps.set(segment, map);
  }

  get #saves(): boolean {
    return this.#context.store.folder !== undefined && !this.#context.store.readOnly;
  }

  #saveMap(segment: Segment, file: Uint8Array | undefined): void {
    if (!file || !segment.hasFile) return;
    // Holding the segment puts this write before the removal of its files.
    segment.retain();
    this.#save(mapFile(segment.entry.id, this.#column), file)?.finally(() => segment.release());
  }

  #save(name: string, file: Uint8Array | undefined): Promise<unknown> | undefined {
    const { folder, background } = this.#context.store;
    if (!folder || !file) return undefined;
    const saving = this.#saving.run(() => folder.replace(name, file));
    background.add('save global ordinals', saving);
    return Promise.allSettled([saving]);
  }

  #hasSavedMap(segment: Segment): boolean {
    return segment.hasFile && Boolean(this.#context.store.folder?.sizeOf(mapFile(segment.entry.id, this.#column)));
  }

  async #withSaved<Result>(
    name: string | undefined,
    use: (source: ContainerSource | undefined) => Promise<Result>,
  ): Promise<Result> {
    const { folder } = this.#context.store;
    const source = name === undefined ? undefined : folder?.openSource(name);
    try {
      return await use(source);
    } finally {
      if (source) folder?.closeSource(source);
    }
  }

  #tailLimit(generation: Generation): number {
    return Math.max(this.#context.tuning.tailTerms, generation.base.termCount * TAIL_SHARE);
  }

  #termsOf(segments: readonly Segment[]): number {
    return segments.reduce(
      (sum, { reader }) => sum + (reader.column(this.#column).footer.dictionary?.termCount ?? 0),
      0,
    );
  }

  #placement(termCount: number, background: boolean): Placement {
    return {
      inline: termCount * ROWS_PER_TERM < this.#context.tuning.inlineRows,
      background,
      isLarge: termCount > LARGE_TERMS,
    };
  }
}

function discard(generation: Generation): void {
  generation.drop();
  generation.unpin();
}

async function holdingAll(segments: readonly Segment[], work: () => Promise<void>): Promise<void> {
  for (const segment of segments) segment.retain();
  try {
    await work();
  } finally {
    for (const segment of segments) segment.release();
  }
}

/** Global ordinals only make queries faster, so there is nothing to report when they do not fit. */
export function unlessOutOfMemory(error: unknown): undefined {
  if ((error as { code?: string }).code !== 'OUT_OF_MEMORY') throw error;
  return undefined;
}
