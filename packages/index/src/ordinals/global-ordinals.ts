import { itemType } from '@ordinaldb/columns';
import { allFinished } from '@ordinaldb/runtime';
import {
  type ColumnSchema,
  isPathColumn,
  pathSchema,
  type Segment,
  type StoreObserver,
  segmentsOfShard,
  type TableState,
} from '@ordinaldb/storage';
import { FieldOrdinals, type OrdinalContext, type PinnedOrdinals, unlessOutOfMemory } from './field-ordinals.ts';
import { mapBytes } from './ordinal-map.ts';
import { baseFile, mapFile, savedTermCount } from './saved.ts';

export interface OrdinalReport {
  readonly mode: 'lazy' | 'eager';
  /** `saved` is on disk but not in memory. */
  readonly state: 'unbuilt' | 'saved' | 'loaded';
  readonly baseTerms: number;
  readonly tailTerms: number;
  /** In memory. */
  readonly mapBytes: number;
  /** In memory. */
  readonly baseBytes: number;
  readonly savedBytes: number;
}

/** Whether the column is text, and these segments all have a dictionary for it. */
function hasOrdinals(column: ColumnSchema, segments: readonly Segment[]): boolean {
  return (
    itemType(column.type).kind === 'varchar' && segments.every(({ reader }) => reader.column(column.id).dictionary)
  );
}

const columnOfBase = (name: string): number => Number(/(\d+)\.base$/.exec(name)?.[1]);

/** The paths of JSON columns that have these bases. They are in no schema. */
function pathsNamed({ schema }: TableState, bases: Iterable<string>): ColumnSchema[] {
  const ids = [...bases].filter((name) => name.startsWith(`${schema.id}-`)).map(columnOfBase);
  return [...new Set(ids.filter(isPathColumn))].map(pathSchema);
}

/** The global ordinals of all of a store's columns, kept in step with its commits and merges. */
export class GlobalOrdinals implements StoreObserver {
  readonly #context: OrdinalContext;
  /** By the name of the base's file. */
  readonly #fields = new Map<string, FieldOrdinals>();

  constructor(context: OrdinalContext) {
    this.#context = context;
  }

  /** A shard's ordinals for a column that `hasOrdinals`, or `undefined` if they do not fit in memory. */
  pin(table: TableState, shard: number, columnId: number): Promise<PinnedOrdinals | undefined> {
    const field = this.#field(baseFile(table.schema.id, shard, columnId), columnId);
    return field.pin(segmentsOfShard(table, shard)).catch(unlessOutOfMemory);
  }

  async committed(table: TableState): Promise<void> {
    const shards = [...new Set(table.segments.map(({ entry }) => entry.shard))];
    const eager = table.schema.columns.filter((column) => column.eager);
    const pins = eager.flatMap((column) =>
      shards.map(async (shard) => {
        if (hasOrdinals(column, segmentsOfShard(table, shard))) (await this.pin(table, shard, column.id))?.release();
      }),
    );
    await this.#quietly(allFinished(pins));
  }

  async merged(table: TableState, output: Segment): Promise<void> {
    const warming = [...table.schema.columns, ...pathsNamed(table, this.#fields.keys())].map(async (column) => {
      const field = this.#fields.get(baseFile(table.schema.id, output.entry.shard, column.id));
      if (field && hasOrdinals(column, [output])) await field.warm(output).catch(unlessOutOfMemory);
    });
    await this.#quietly(allFinished(warming));
  }

  async reclaim(table: TableState, isThorough: boolean): Promise<void> {
    const hasJson = table.schema.columns.some(({ type }) => type.kind === 'json');
    const saved = (isThorough && hasJson && (await this.#context.store.folder?.list())) || [];
    const paths = hasJson ? pathsNamed(table, [...this.#fields.keys(), ...saved]) : [];
    const columns = [...table.schema.columns.filter(({ type }) => itemType(type).kind === 'varchar'), ...paths];
    const reclaiming = columns.flatMap((column) =>
      Array.from({ length: table.schema.shardCount }, async (_, shard) => {
        const name = baseFile(table.schema.id, shard, column.id);
        if (!this.#fields.has(name) && !this.#context.store.folder?.sizeOf(name)) return;
        const segments = segmentsOfShard(table, shard);
        const isUsable = segments.length > 0 && hasOrdinals(column, segments);
        await this.#field(name, column.id)
          .reclaim(isUsable ? segments : [], isThorough)
          .catch(unlessOutOfMemory);
      }),
    );
    await this.#quietly(allFinished(reclaiming));
  }

  disposed(segment: Segment, isDeleted: boolean): void {
    for (const field of this.#fields.values()) field.forget(segment);
    if (isDeleted) this.#removeFiles((name) => name.startsWith(`${segment.entry.id}-`) && name.endsWith('.map'));
  }

  dropped(tableId: number, columnId?: number): void {
    // A path's id does not tell which JSON column it is of, so the ordinals of all the table's paths go with any column.
    const ending = columnId === undefined ? '.base' : `-${columnId}.base`;
    const isOfTable = (name: string): boolean =>
      name.startsWith(`${tableId}-`) && (name.endsWith(ending) || isPathColumn(columnOfBase(name)));
    for (const [name, field] of this.#fields) if (isOfTable(name) && this.#fields.delete(name)) field.drop();
    this.#removeFiles(isOfTable);
  }

  /** Removes the files of tables and segments that are gone, which a crash can leave. */
  async sweep(): Promise<void> {
    using snapshot = await this.#context.store.snapshot();
    const { tables } = snapshot;
    const live = new Set(
      tables.flatMap(({ schema, segments }) => [schema.id, ...segments.map(({ entry }) => entry.id)]),
    );
    this.#removeFiles((name) => /^\d+(-\d+)+\.(base|map)$/.test(name) && !live.has(Number.parseInt(name, 10)));
    await this.#context.store.settle();
  }

  report(table: TableState, column: ColumnSchema): OrdinalReport {
    const { folder } = this.#context.store;
    const sums = { baseTerms: 0, tailTerms: 0, mapBytes: 0, baseBytes: 0, savedBytes: 0 };
    for (let shard = 0; shard < table.schema.shardCount; shard++) {
      const name = baseFile(table.schema.id, shard, column.id);
      const generation = this.#fields.get(name)?.loaded();
      generation?.unpin();
      const saved = folder?.openSource(name);
      sums.baseTerms += generation?.base.termCount ?? (saved && savedTermCount(this.#context.runtime.heap, saved)) ?? 0;
      sums.tailTerms += generation?.tailCount ?? 0;
      sums.baseBytes += generation?.base.length ?? 0;
      sums.savedBytes += saved?.size ?? 0;
      for (const map of generation?.maps.values() ?? []) sums.mapBytes += mapBytes(map);
      if (saved) folder?.closeSource(saved);
    }
    for (const { entry } of table.segments) sums.savedBytes += folder?.sizeOf(mapFile(entry.id, column.id)) ?? 0;
    const state = sums.baseBytes > 0 ? 'loaded' : sums.savedBytes > 0 ? 'saved' : 'unbuilt';
    return { mode: column.eager ? 'eager' : 'lazy', state, ...sums };
  }

  close(): void {
    for (const field of this.#fields.values()) field.drop();
  }

  #field(name: string, columnId: number): FieldOrdinals {
    const field = this.#fields.get(name) ?? new FieldOrdinals(this.#context, columnId, name);
    this.#fields.set(name, field);
    return field;
  }

  /** The write stands whatever becomes of its ordinals: the first query that needs them tries again. */
  async #quietly(work: Promise<unknown>): Promise<void> {
    this.#context.store.background.add('update global ordinals', work);
    await Promise.allSettled([work]);
  }

  #removeFiles(matches: (name: string) => boolean): void {
    const { folder, background, readOnly } = this.#context.store;
    if (!folder || readOnly) return;
    const removal = folder
      .list()
      .then((names) => allFinished(names.filter(matches).map((name) => folder.remove(name))));
    background.add('remove saved ordinals', removal);
  }
}
