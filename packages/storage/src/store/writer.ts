/**
 * The changes to a store, one at a time. Each makes itself durable, then publishes a snapshot.
 *
 * Invariant: in every shard, the segments with files come before those that are only in the log.
 */

import { allFinished, OrdinalError, Queue } from '@ordinaldb/runtime';
import { defineTable, findNamed, type TableDefinition, type TableSchema, tableExists } from '../manifest/schema.ts';
import { type MergeLimits, pickMerge, runsWithin } from '../merge/policy.ts';
import type { Segment } from '../segment/segment.ts';
import type { Ledger } from './ledger.ts';
import { holding, type SegmentFactory } from './segment-factory.ts';
import { replacing, type Snapshot, segmentsOfShard, type TableState, withSegments } from './snapshot.ts';
import type { Staged } from './staging.ts';

/** A log is flushed at either of these, which bound its memory and the time to replay it. */
const LOG_BYTES = 8 * 2 ** 20;
const LOG_RECORDS = 1024;

export interface WriterHost {
  readonly factory: SegmentFactory;
  readonly limits: MergeLimits;
  current(): Snapshot;
  publish(tables: readonly TableState[]): void;
  /** Called for a merge's output before any query can see it. */
  prepare(table: TableState, segment: Segment): Promise<void>;
}

interface Group {
  readonly commits: { readonly table: TableSchema; readonly staged: Staged }[];
  readonly done: Promise<void>;
}

export class Writer {
  readonly #host: WriterHost;
  /** Absent for a database in memory. */
  readonly #ledger: Ledger | undefined;
  readonly #queue = new Queue();
  #waiting: Group | undefined;
  #isMerging = false;

  constructor(host: WriterHost, ledger: Ledger | undefined) {
    this.#host = host;
    this.#ledger = ledger;
  }

  define(definition: TableDefinition): TableSchema {
    this.#checkAbsent(definition.name);
    return defineTable(this.#host.factory.nextId++, definition);
  }

  /** Adds segments that have files, to a table that it creates if `isNew`. */
  addSegments(table: TableSchema, isNew: boolean, added: readonly Segment[]): Promise<void> {
    return this.#queue.run(async () => {
      if (isNew) this.#checkAbsent(table.name);
      else if (this.#stateOf(table).segments.some(({ hasFile }) => !hasFile)) await this.#flush();
      const { tables } = this.#host.current();
      await this.#commit(
        isNew
          ? [...tables, { schema: table, segments: added }]
          : withSegments(tables, table.id, (old) => [...old, ...added]),
      );
    });
  }

  dropTable(name: string): Promise<void> {
    return this.#queue.run(() => {
      const current = this.#host.current();
      const dropped = current.table(name);
      return this.#commit(current.tables.filter((table) => table !== dropped));
    });
  }

  /** Commits through the log. Commits that arrive while another is being written share one record and one fsync. */
  async addRows(table: TableSchema, staged: Staged): Promise<void> {
    const { limits } = this.#host;
    const bytes = this.#waiting?.commits.reduce((sum, commit) => sum + commit.staged.bytes, staged.bytes) ?? 0;
    if (!this.#waiting || bytes > limits.segmentBytes) {
      const group: Group = {
        commits: [],
        done: this.#queue.run(() => {
          if (this.#waiting === group) this.#waiting = undefined;
          return this.#writeGroup(group);
        }),
      };
      this.#waiting = group;
    }
    const { commits, done } = this.#waiting;
    commits.push({ table, staged });
    await done;
    this.#stateOf(table);
  }

  /** Moves what is only in the log into segment files, and starts a new log. */
  flush(): Promise<void> {
    return this.#queue.run(() => this.#flush());
  }

  startMerging(): void {
    if (this.#isMerging) return;
    this.#isMerging = true;
    this.#host.factory.chores.add('merge segments', this.#mergeAll());
  }

  async #writeGroup({ commits }: Group): Promise<void> {
    const { factory } = this.#host;
    const log = this.#ledger?.log;
    if (log && (log.size >= LOG_BYTES || log.recordCount >= LOG_RECORDS)) await this.#flush();
    let { tables } = this.#host.current();
    const encoded = await allFinished(
      tables.flatMap(({ schema }) => {
        const staged = commits.filter(({ table }) => table.id === schema.id).map((commit) => commit.staged);
        return staged.length > 0 ? factory.encode(schema, staged) : [];
      }),
    );
    await holding(async (hold) => {
      for (const logged of encoded.flat()) {
        const segment = hold(factory.inMemory(logged));
        tables = withSegments(tables, logged.table, (old) => [...old, segment]);
      }
      await this.#ledger?.append(encoded.flat());
      this.#host.publish(tables);
    });
  }

  async #flush(): Promise<void> {
    if (!this.#ledger) return;
    const { factory, limits } = this.#host;
    await holding(async (hold) => {
      let { tables } = this.#host.current();
      for (const [table, segments] of shardsOf(tables)) {
        for (const inputs of runsWithin(
          segments.filter(({ hasFile }) => !hasFile),
          limits,
        )) {
          const output = hold(await factory.inFile(await factory.merge(table.schema, inputs, false)));
          await this.#host.prepare(table, output);
          tables = withSegments(tables, table.schema.id, replacing(inputs, output));
        }
      }
      await this.#commit(tables, factory.nextId++);
    });
  }

  async #mergeAll(): Promise<void> {
    try {
      for (let next = this.#nextMerge(); next; next = this.#nextMerge()) {
        const snapshot = this.#host.current().retain();
        await this.#merge(...next).finally(() => snapshot.release());
      }
    } finally {
      this.#isMerging = false;
    }
  }

  #nextMerge(): [TableState, Segment[]] | undefined {
    for (const hasFile of [false, true]) {
      for (const [table, all] of shardsOf(this.#host.current().tables)) {
        const segments = all.filter((segment) => segment.hasFile === hasFile);
        const range = pickMerge(
          segments.map(({ entry }) => entry),
          this.#host.limits,
        );
        if (range) return [table, segments.slice(...range)];
      }
    }
    return undefined;
  }

  #merge(table: TableState, inputs: readonly Segment[]): Promise<void> {
    const { factory } = this.#host;
    return holding(async (hold) => {
      const merged = await factory.merge(table.schema, inputs, true);
      const output = hold(inputs[0].hasFile ? await factory.inFile(merged) : factory.inMemory(merged));
      await this.#host.prepare(table, output);
      await this.#queue.run(async () => {
        const current = this.#host.current();
        // A flush or a DROP TABLE may have taken the inputs meanwhile.
        if (!current.tableWithId(table.schema.id)?.segments.includes(inputs[0])) return;
        const tables = withSegments(current.tables, table.schema.id, replacing(inputs, output));
        if (output.hasFile) await this.#commit(tables);
        else this.#host.publish(tables);
      });
    });
  }

  async #commit(tables: readonly TableState[], logId?: number): Promise<void> {
    await this.#ledger?.commit(tables, this.#host.factory.nextId, logId);
    this.#host.publish(tables);
  }

  #stateOf(table: TableSchema): TableState {
    const state = this.#host.current().tableWithId(table.id);
    if (!state) throw new OrdinalError('UNKNOWN_TABLE', `Table "${table.name}" was dropped during the write.`);
    return state;
  }

  #checkAbsent(name: string): void {
    if (findNamed(this.#host.current().schemas, name)) throw tableExists(name);
  }
}

function* shardsOf(tables: readonly TableState[]): Iterable<[TableState, Segment[]]> {
  for (const table of tables) {
    for (let shard = 0; shard < table.schema.shardCount; shard++) yield [table, segmentsOfShard(table, shard)];
  }
}
