/** Every way to change a database. A store commits each by itself, and a transaction keeps them for its one commit. */

import type { Frame } from '@ordinaldb/columns';
import { toVector } from '@ordinaldb/columns';
import { Arena, allFinished, OrdinalError, Queue, type Runtime } from '@ordinaldb/runtime';
import type { OnConflict } from '../keys/duplicates.ts';
import { type Alteration, alterSchema } from '../manifest/alter.ts';
import {
  defineTable,
  findNamed,
  foldName,
  type TableDefinition,
  type TableSchema,
  type View,
} from '../manifest/schema.ts';
import type { MergeLimits } from '../merge/policy.ts';
import type { Segment } from '../segment/segment.ts';
import { checkUnused, type Draft } from './draft.ts';
import { type RowMarks, segmentStarts } from './row-marks.ts';
import { holding, type SegmentFactory } from './segment-factory.ts';
import { liveRowCount, type Snapshot, type TableState } from './snapshot.ts';
import { type Complete, type Frames, type Staged, stage, widenFrames } from './staging.ts';
import type { Transaction } from './transaction.ts';

/** What a store and all its transactions share. */
export interface Workshop {
  readonly runtime: Runtime;
  readonly factory: SegmentFactory;
  readonly limits: MergeLimits & { readonly logRows: number };
  readonly complete: Complete;
  readonly readOnly: boolean;
}

export function readOnlyError(): OrdinalError {
  return new OrdinalError('READ_ONLY', 'The database was opened read-only.');
}

export type Edit<Result> = (draft: Draft) => Result | Promise<Result>;

export interface AppendOptions {
  /** `error` by default. */
  readonly onConflict?: OnConflict;
  /** Rows that go in the same change, before keys are compared. They may be marked while the frames are read. */
  readonly deleting?: RowMarks;
  /** Lets a definition take the place of a table that has its name. */
  readonly orReplace?: boolean;
}

/** At most this many segments are encoded at once. */
const MAX_ENCODERS = 3;
const MAX_ATTEMPTS = 16;
/** Logged rows are encoded again when the log is flushed. Beyond this, that costs more than a file's syncs. */
const MAX_LOGGED_BYTES = 2 ** 20;

export abstract class WriteTarget {
  protected readonly workshop: Workshop;
  /** By table: the calls of `atomically` that are running or waiting. */
  readonly #turns = new Map<string, { readonly queue: Queue; count: number }>();

  constructor(workshop: Workshop) {
    this.workshop = workshop;
  }

  /** The latest state. The caller releases it. */
  abstract snapshot(): Promise<Snapshot>;

  /** Starts from the latest state, and changes nothing here until its `commit`. */
  abstract begin(): Transaction;

  protected abstract get current(): Snapshot;

  /** Admits a write, and keeps track of it until it ends. */
  protected abstract writing<Result>(work: () => Promise<Result>): Promise<Result>;

  /** Changes the latest state, whole or not at all. */
  protected abstract edit<Result>(edit: Edit<Result>): Promise<Result>;

  /** Adds a few rows that need nothing else done. */
  protected abstract addRows(table: TableSchema, staged: Staged, onConflict: OnConflict): Promise<void>;

  async tables(): Promise<readonly TableSchema[]> {
    const snapshot = await this.snapshot();
    snapshot.release();
    return snapshot.schemas;
  }

  async createTable(definition: TableDefinition): Promise<void> {
    await this.append(definition, []);
  }

  dropTable(name: string): Promise<void> {
    return this.#change((draft) => draft.dropTable(draft.schemaNamed(name)));
  }

  alterTable(name: string, alterations: readonly Alteration[]): Promise<TableSchema> {
    return this.#change((draft) => {
      const schema = alterSchema(draft.schemaNamed(name), alterations, () => this.workshop.factory.nextId++);
      draft.putTable(schema);
      return schema;
    });
  }

  createView(view: View, orReplace: boolean): Promise<void> {
    return this.#change((draft) => {
      if (orReplace) draft.dropView(view.name);
      draft.addView(view);
    });
  }

  dropView(name: string): Promise<void> {
    return this.#change((draft) => draft.dropView(name));
  }

  delete(marks: RowMarks): Promise<void> {
    return this.#change((draft) => deleteMarked(draft, marks));
  }

  /**
   * Adds rows, and returns how many it took. A definition creates the table in the same change. Frames have the columns
   * of `target`, which may be just some of the table's, and are copied. If reading them throws, nothing is written.
   */
  append(target: TableSchema | TableDefinition, frames: Frames, options: AppendOptions = {}): Promise<number> {
    return this.writing(async () => {
      if (!('id' in target)) return this.#load(this.#define(target, options), true, frames, options);
      const latest = this.current.tableWithId(target.id)?.schema ?? target;
      const [table, widened] = widenFrames(target, latest, frames);
      return this.#load(table, false, widened, options);
    });
  }

  /** The position of the live row that has each key, or -1. The frame has the columns of the primary key. */
  async findKeys(table: TableState, keys: Frame): Promise<Float64Array> {
    const positions = new Float64Array(keys.rowCount).fill(-1);
    if (keys.rowCount === 0) return positions;
    const { factory } = this.workshop;
    const starts = segmentStarts(table);
    const arena = new Arena(factory.heap);
    try {
      const vectors = keys.columns.map((series) => toVector(arena, series));
      for (const [index, [segment, pairs]] of (
        await factory.matchKeys(table.schema, vectors, table.segments)
      ).entries()) {
        const gone = table.deletions.get(segment);
        for (let at = 0; at < pairs.length; at += 2) {
          if (!gone || gone.isLive(pairs[at + 1])) positions[pairs[at]] = starts[index] + pairs[at + 1];
        }
      }
      return positions;
    } finally {
      arena.release();
    }
  }

  /**
   * Runs work that reads a table and then changes it, as one change. Such calls take turns for each table, so only a
   * transaction or an append can get in between; the work then runs again.
   */
  atomically<Result>(table: string, work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return this.writing(() =>
      this.#inTurn(table, async () => {
        for (let attempt = 1; ; attempt++) {
          const transaction = this.begin();
          try {
            const result = await work(transaction);
            await transaction.commit();
            return result;
          } catch (error) {
            await transaction.rollBack();
            if (attempt === MAX_ATTEMPTS || !(error instanceof OrdinalError && error.code === 'CONFLICT')) throw error;
          }
        }
      }),
    );
  }

  /** Encodes rows and adds them to a draft, as segments in memory. */
  protected async addStaged(
    draft: Draft,
    table: TableSchema,
    staged: readonly Staged[],
    onConflict: OnConflict,
  ): Promise<void> {
    const { factory } = this.workshop;
    for (const encoded of await factory.encode(table, staged, onConflict)) {
      await draft.add(table, draft.hold(factory.inMemory(encoded)), onConflict);
    }
  }

  #change<Result>(edit: Edit<Result>): Promise<Result> {
    return this.writing(() => this.edit(edit));
  }

  #define(definition: TableDefinition, { orReplace }: AppendOptions): TableSchema {
    const { factory } = this.workshop;
    checkUnused(
      this.current,
      definition.name,
      orReplace ? findNamed(this.current.schemas, definition.name)?.id : undefined,
    );
    const schema = defineTable(factory.nextId++, definition);
    // Columns that are added later take their ids from the sequence, so it must be past these.
    factory.nextId = Math.max(factory.nextId, schema.columns.length);
    return schema;
  }

  #load(table: TableSchema, isNew: boolean, frames: Frames, options: AppendOptions): Promise<number> {
    const { runtime, factory, limits, complete } = this.workshop;
    const { deleting, orReplace } = options;
    const onConflict = table.primaryKey ? (options.onConflict ?? 'error') : 'unchecked';
    return holding(async (hold) => {
      const encode = async (staged: Staged, isSmall: boolean): Promise<Segment[]> => {
        const encoded = await factory.encode(table, [staged], onConflict).finally(() => staged.release());
        return allFinished(
          encoded.map(async (one) => hold(isSmall ? factory.inMemory(one) : await factory.inFile(one))),
        );
      };
      const encoding: Promise<Segment[]>[] = [];
      let rowCount = 0;
      try {
        for await (const staged of stage(runtime.heap, table, frames, limits, complete)) {
          rowCount += staged.rowCount;
          const fitsLog = rowCount <= limits.logRows && staged.bytes <= MAX_LOGGED_BYTES;
          const isSmall = !isNew && !staged.isFull && encoding.length === 0 && fitsLog;
          if (isSmall && !deleting && onConflict !== 'ignore') {
            await this.#afterTurns(table, onConflict, () => this.addRows(table, staged, onConflict)).finally(() =>
              staged.release(),
            );
            return rowCount;
          }
          encoding.push(encode(staged, isSmall));
          encoding.at(-1)?.catch(() => {}); // Awaited below, but perhaps only after it has failed.
          await encoding.at(-1 - Math.min(runtime.threads - 1, MAX_ENCODERS - 1));
        }
      } finally {
        await Promise.allSettled(encoding);
      }
      const segments = (await Promise.all(encoding)).flat();
      const edit = async (draft: Draft): Promise<number> => {
        const namesake = orReplace
          ? findNamed(
              draft.tables.map(({ schema }) => schema),
              table.name,
            )
          : undefined;
        if (namesake) draft.dropTable(namesake);
        if (isNew) draft.putTable(table);
        if (deleting) deleteMarked(draft, deleting);
        const before = liveRowCount(draft.stateOf(table));
        for (const segment of segments) await draft.add(table, segment, onConflict);
        return onConflict === 'ignore' ? liveRowCount(draft.stateOf(table)) - before : rowCount;
      };
      return this.#afterTurns(table, onConflict, () => this.edit(edit));
    });
  }

  async #inTurn<Result>(table: string, work: () => Promise<Result>): Promise<Result> {
    const key = foldName(table);
    const turns = this.#turns.get(key) ?? { queue: new Queue(), count: 0 };
    this.#turns.set(key, turns);
    turns.count++;
    try {
      return await turns.queue.run(work);
    } finally {
      if (--turns.count === 0) this.#turns.delete(key);
    }
  }

  /** A stream of upserts would make a long UPDATE start over for ever, so they wait for those that came first. */
  async #afterTurns<Result>(
    table: TableSchema,
    onConflict: OnConflict,
    commit: () => Promise<Result>,
  ): Promise<Result> {
    const turns = onConflict === 'replace' && this.#turns.get(foldName(table.name));
    if (turns) await turns.queue.run(() => {});
    return commit();
  }
}

function deleteMarked(draft: Draft, { table, bySegment }: RowMarks): void {
  for (const [segment, rows] of bySegment) draft.delete(table.schema, segment, rows);
}
