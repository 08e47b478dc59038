/** Every way to change a database. A store commits each by itself, and a transaction keeps them for its one commit. */

import type { Frame } from '@ordinaldb/columns';
import { toVector } from '@ordinaldb/columns';
import { allFinished, checkSignal, OrdinalError, OwnedArena, Queue } from '@ordinaldb/runtime';
import type { OnConflict } from '../keys/duplicates.ts';
import { type Alteration, alterSchema } from '../manifest/alter.ts';
import type { CatalogObject } from '../manifest/objects.ts';
import {
  columnsWithIds,
  defineTable,
  findNamed,
  foldName,
  type TableDefinition,
  type TableSchema,
  uniqueKeys,
} from '../manifest/schema.ts';
import type { Segment } from '../segment/segment.ts';
import type { StoreContext } from './context.ts';
import { type RowMarks, segmentStarts } from './row-marks.ts';
import { holding } from './segment-factory.ts';
import { type HeldSnapshot, liveRowCount, type Snapshot, type TableState } from './snapshot.ts';
import { type Frames, type Staged, stage, widenFrames } from './staging.ts';
import { checkShape, checkUnused, checkUnwritten, conflict, type VersionEdit } from './version-edit.ts';

export function readOnlyError(): OrdinalError {
  return new OrdinalError('READ_ONLY', 'The database was opened read-only.');
}

export type Change<Result> = (edit: VersionEdit) => Result | Promise<Result>;

export type Transaction = WriteTarget &
  AsyncDisposable & {
    readonly hasWritten: boolean;
    /** Waits for the writes that are under way. It ends the transaction, whether or not it succeeds. */
    commit(): Promise<void>;
    /** Does nothing if the transaction has ended. Disposing of it does the same. */
    rollBack(): Promise<void>;
  };

export interface AppendOptions {
  /** `error` by default. */
  readonly onConflict?: OnConflict;
  /** Rows that go in the same change, before keys are compared. They may be marked while the frames are read. */
  readonly deleting?: RowMarks;
  /** Lets a definition take the place of a table that has its name. */
  readonly orReplace?: boolean;
  /** What the frames were read from. Replacing fails if the table was written to since then, or else since this call. */
  readonly basis?: Snapshot;
  /** Stops the write, unless its commit has begun. */
  readonly signal?: AbortSignal;
}

export interface TurnOptions {
  readonly isExclusive?: boolean;
  /** Ends the wait for a turn. */
  readonly signal?: AbortSignal;
}

/** The calls of `atomically` on one table that are running or waiting. */
interface Turns {
  readonly queue: Queue;
  count: number;
  /** Whether appends wait for the one that is running, which they would make start over. */
  isExclusive?: boolean;
}

/** At most this many segments are encoded at once. */
const MAX_ENCODERS = 3;
const MAX_ATTEMPTS = 16;
const SHARED_ATTEMPTS = 2;
/** Logged rows are encoded again when the log is flushed. Beyond this, that costs more than a file's syncs. */
const MAX_LOGGED_BYTES = 2 ** 20;

export abstract class WriteTarget {
  protected readonly context: StoreContext;
  readonly #turns = new Map<string, Turns>();

  constructor(context: StoreContext) {
    this.context = context;
  }

  /** The latest state. The caller releases it. */
  abstract snapshot(): Promise<HeldSnapshot>;

  /** Starts from the latest state, and changes nothing here until its `commit`. */
  abstract begin(): Transaction;

  protected abstract get current(): Snapshot;

  /** Admits a write, and keeps track of it until it ends. */
  protected abstract writing<Result>(work: () => Promise<Result>): Promise<Result>;

  /** Changes the latest state, whole or not at all. */
  protected abstract apply<Result>(change: Change<Result>): Promise<Result>;

  /** Adds a few rows that need nothing else done. */
  protected abstract addRows(table: TableSchema, staged: Staged, onConflict: OnConflict): Promise<void>;

  async tables(): Promise<readonly TableSchema[]> {
    using snapshot = await this.snapshot();
    return snapshot.schemas;
  }

  async createTable(definition: TableDefinition): Promise<void> {
    await this.append(definition, []);
  }

  dropTable(name: string): Promise<void> {
    return this.#admit((edit) => edit.dropTable(edit.schemaNamed(name)));
  }

  alterTable(name: string, alterations: readonly Alteration[]): Promise<TableSchema> {
    return this.#admit((edit) => {
      const schema = alterSchema(edit.schemaNamed(name), alterations, () => this.context.factory.nextId++);
      edit.putTable(schema);
      return schema;
    });
  }

  /** Alters a table by making it anew, of frames that have all its new columns and were read from `basis`. */
  rewriteTable(name: string, alterations: readonly Alteration[], frames: Frames, basis: Snapshot): Promise<number> {
    return this.writing(() => {
      const { factory } = this.context;
      const schema = alterSchema(basis.table(name).schema, alterations, () => factory.nextId++);
      return this.#load({ ...schema, id: factory.nextId++ }, true, frames, { orReplace: true, basis }, name);
    });
  }

  createObject(object: CatalogObject, orReplace: boolean): Promise<void> {
    return this.#admit((edit) => {
      if (orReplace) edit.dropObject(object);
      edit.addObject(object);
    });
  }

  dropObject(named: Pick<CatalogObject, 'kind' | 'name'>): Promise<void> {
    return this.#admit((edit) => edit.dropObject(named));
  }

  /** Drops the temporary tables and other objects whose names start so. */
  dropTemporaries(prefix: string): Promise<void> {
    const goes = ({ name, temporary }: TableSchema | CatalogObject): boolean =>
      temporary === true && name.startsWith(prefix);
    return this.#admit((edit) => {
      for (const { schema } of edit.tables) if (goes(schema)) edit.dropTable(schema);
      for (const object of edit.objects) if (goes(object)) edit.dropObject(object);
    });
  }

  delete(marks: RowMarks): Promise<void> {
    return this.#admit((edit) => deleteMarked(edit, marks));
  }

  /**
   * Adds rows, and returns how many it took. A definition creates the table in the same change. Frames have the columns
   * of `target`, which may be just some of the table's, and are copied. If reading them throws, nothing is written.
   */
  append(target: TableSchema | TableDefinition, frames: Frames, options: AppendOptions = {}): Promise<number> {
    return this.writing(async () => {
      if (!('id' in target)) return this.#load(this.#define(target, options), true, frames, options);
      const latest = this.current.tableWithId(target.id)?.schema ?? target;
      checkShape(target, latest);
      const [table, widened] = widenFrames(target, latest, frames);
      return this.#load(table, false, widened, options);
    });
  }

  /** The position of the live row that has each key, or -1. The frame has the columns of the primary key. */
  async findKeys(table: TableState, keys: Frame): Promise<Float64Array> {
    const positions = new Float64Array(keys.rowCount).fill(-1);
    if (keys.rowCount === 0) return positions;
    const { factory } = this.context;
    const starts = segmentStarts(table);
    using arena = new OwnedArena(factory.heap);
    const vectors = keys.columns.map((column) => toVector(arena, column));
    for (const [index, [segment, pairs]] of (
      await factory.matchKeys(columnsWithIds(table.schema, table.schema.primaryKey), vectors, table.segments)
    ).entries()) {
      const gone = table.deletions.get(segment);
      for (let at = 0; at < pairs.length; at += 2) {
        if (!gone || gone.isLive(pairs[at + 1])) positions[pairs[at]] = starts[index] + pairs[at + 1];
      }
    }
    return positions;
  }

  /**
   * Runs work that reads a table and then changes it, as one change. Such calls take turns for each table, so only a
   * transaction or an append can get in between; the work then runs again. Work that any append would undo
   * `isExclusive` from the start.
   */
  atomically<Result>(
    table: string,
    work: (transaction: Transaction) => Promise<Result>,
    { isExclusive = false, signal }: TurnOptions = {},
  ): Promise<Result> {
    return this.writing(() =>
      this.#inTurn(table, signal, async (turns) => {
        for (let attempt = 1; ; attempt++) {
          turns.isExclusive = isExclusive || attempt > SHARED_ATTEMPTS;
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

  /** Encodes rows and adds them to an edit, as segments in memory. */
  protected async addStaged(
    edit: VersionEdit,
    table: TableSchema,
    staged: readonly Staged[],
    onConflict: OnConflict,
  ): Promise<void> {
    const { factory } = this.context;
    for (const encoded of await factory.encode(table, staged, onConflict)) {
      await edit.add(table, edit.hold(factory.inMemory(encoded)), onConflict);
    }
  }

  #admit<Result>(change: Change<Result>): Promise<Result> {
    return this.writing(() => this.apply(change));
  }

  #define(definition: TableDefinition, { orReplace }: AppendOptions): TableSchema {
    const { factory } = this.context;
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

  #load(
    table: TableSchema,
    isNew: boolean,
    frames: Frames,
    options: AppendOptions,
    oldName = table.name,
  ): Promise<number> {
    const { runtime, factory, limits, complete } = this.context;
    const { deleting, orReplace, basis = this.current, signal } = options;
    const replaced = orReplace ? basis.findTable(oldName) : undefined;
    const onConflict = uniqueKeys(table).length > 0 ? (options.onConflict ?? 'error') : 'unchecked';
    const completed = (frame: Frame): Frame | Promise<Frame> => {
      checkSignal(signal);
      return complete(table, frame, this.current.objects);
    };
    return holding(async (hold) => {
      const encoding: Promise<Segment[]>[] = [];
      const encode = async (staged: Staged, isSmall: boolean): Promise<Segment[]> => {
        const before = encoding.at(-1);
        const encoded = await factory.encode(table, [staged], onConflict).finally(() => staged.release());
        // So that segments get their ids in the order of their rows, whichever is encoded first.
        await before;
        return allFinished(
          encoded.map(async (one) => hold(isSmall ? factory.inMemory(one) : await factory.inFile(one))),
        );
      };
      let rowCount = 0;
      try {
        for await (const staged of stage(runtime.heap, table, frames, limits, completed)) {
          rowCount += staged.rowCount;
          const fitsLog = rowCount <= limits.logRows && staged.bytes <= MAX_LOGGED_BYTES;
          const isSmall = !isNew && !staged.isFull && encoding.length === 0 && fitsLog;
          if (isSmall && !deleting && onConflict !== 'ignore') {
            await this.#afterTurns(table, onConflict, signal, () => this.addRows(table, staged, onConflict)).finally(
              () => staged.release(),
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
      const change = async (edit: VersionEdit): Promise<number> => {
        if (orReplace) dropNamesake(edit, oldName, replaced);
        if (isNew) edit.putTable(table);
        if (deleting) deleteMarked(edit, deleting);
        const before = liveRowCount(edit.stateOf(table));
        for (const segment of segments) await edit.add(table, segment, onConflict);
        return onConflict === 'ignore' ? liveRowCount(edit.stateOf(table)) - before : rowCount;
      };
      return this.#afterTurns(table, onConflict, signal, () => this.apply(change));
    });
  }

  async #inTurn<Result>(
    table: string,
    signal: AbortSignal | undefined,
    work: (turns: Turns) => Promise<Result>,
  ): Promise<Result> {
    const key = foldName(table);
    const turns = this.#turns.get(key) ?? { queue: new Queue(), count: 0 };
    this.#turns.set(key, turns);
    turns.count++;
    try {
      return await turns.queue.run(() => work(turns), signal);
    } finally {
      if (--turns.count === 0) this.#turns.delete(key);
    }
  }

  /** A stream of upserts would make a long UPDATE start over for ever, so they wait for those that came first. */
  async #afterTurns<Result>(
    table: TableSchema,
    onConflict: OnConflict,
    signal: AbortSignal | undefined,
    commit: () => Promise<Result>,
  ): Promise<Result> {
    const turns = this.#turns.get(foldName(table.name));
    if (turns && (onConflict === 'replace' || turns.isExclusive)) await turns.queue.run(() => {}, signal);
    checkSignal(signal);
    return commit();
  }
}

function deleteMarked(edit: VersionEdit, { table, bySegment }: RowMarks): void {
  for (const [segment, rows] of bySegment) edit.delete(table.schema, segment, rows);
}

/** Drops the table that has the name now, if all of its rows were `seen`. */
function dropNamesake(edit: VersionEdit, name: string, seen: TableState | undefined): void {
  const namesake = findNamed(
    edit.tables.map(({ schema }) => schema),
    name,
  );
  if (!namesake) return;
  if (namesake.id !== seen?.schema.id) throw conflict(name, 'it was created or replaced');
  checkUnwritten(seen, edit.stateOf(namesake));
  edit.dropTable(namesake);
}
