/**
 * Writes documents. The operations on one index are one commit, together with any that arrived while the last was
 * being written. Each succeeds or fails by itself, in its order.
 */

import type { Engine } from '@ordinaldb/exec';
import type { OrdinalError } from '@ordinaldb/runtime';
import type { TableSchema, Transaction } from '@ordinaldb/storage';
import { readOnlyError } from '@ordinaldb/storage';
import { parseDuration } from '../dates/math.ts';
import { indexNamed } from '../indices/alter.ts';
import { checkAllowed } from '../indices/blocks.ts';
import { administer } from '../indices/cluster.ts';
import { createForWrite } from '../indices/create.ts';
import { withDates } from '../indices/date-names.ts';
import { badArgument, type Destination, destinationOf, missingIndex } from '../indices/names.ts';
import { routingOf } from '../indices/routing.ts';
import { ingesting } from '../ingest/writes.ts';
import type { Index } from '../mapping/stored-index.ts';
import { RequestError } from '../request/errors.ts';
import { quote } from '../request/json.ts';
import { applyBatch, type Prepared } from './batch.ts';
import type { Change, Operation } from './operations.ts';
import { Tombstones } from './tombstones.ts';

/** No commit takes on more requests once it has this many operations. */
export const COMMIT_OPERATIONS = 50_000;
const LARGE_BATCH = 500;

/** An operation on whatever has this name: an index, an alias or a data stream, or nothing yet. */
export interface Write extends Operation {
  readonly index: string;
  readonly requiresAlias?: boolean;
  readonly pipeline?: string;
}

export interface Outcome {
  /** The index that was written, or else the name that was given. */
  readonly index: string;
  readonly change: Change | Error;
}

interface Batch {
  readonly operations: Operation[];
  readonly changes: Promise<(Change | Error)[]>;
  /** Settles when the batch before it has ended. */
  readonly before: Promise<void> | undefined;
  /** Whether more operations can join it. */
  isOpen: boolean;
}

/** What has been written to an index since the start, as `_stats` has it. */
const NO_TOTALS = { index_total: 0, index_failed: 0, delete_total: 0, noop_update_total: 0 };

export class DocumentWriter {
  readonly #engine: Engine;
  readonly #tombstones = new Tombstones();
  /** By index: the last batch that has not ended. */
  readonly #batches = new Map<string, Batch>();
  /** By table id. */
  readonly #totals = new Map<number, typeof NO_TOTALS>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  totalsOf(indices: readonly Index[]): typeof NO_TOTALS {
    const sums = { ...NO_TOTALS };
    for (const key of Object.keys(sums) as (keyof typeof sums)[])
      for (const { table } of indices) sums[key] += this.#totals.get(table.id)?.[key] ?? 0;
    return sums;
  }

  /** Creates the indices that are missing. */
  async write(given: readonly Write[]): Promise<Outcome[]> {
    if (this.#engine.store.readOnly) throw readOnlyError();
    const schemas = await this.#engine.store.tables();
    const outcomes = new Array<Outcome>(given.length);
    const ingest = ingesting(schemas);
    const writes: (Write | undefined)[] = new Array(given.length);
    for (const [place, write] of given.entries()) {
      try {
        writes[place] = ingest(write);
        if (!writes[place]) outcomes[place] = { index: write.index, change: dropped(write) };
      } catch (error) {
        outcomes[place] = { index: write.index, change: error as Error };
      }
      if (writes[place] !== write) await this.#engine.runtime.pause();
    }
    const destinations = await this.#destinations(schemas, writes);
    const groups = new Map<string, { places: number[]; operations: Operation[] }>();
    for (const [place, write] of writes.entries()) {
      if (!write) continue;
      try {
        const destination = destinations.get(write.index);
        const operation = directed(write, destination);
        const { name } = (destination as Destination).index;
        if (!groups.has(name)) groups.set(name, { places: [], operations: [] });
        groups.get(name)?.places.push(place);
        groups.get(name)?.operations.push(operation);
      } catch (error) {
        outcomes[place] = { index: write.index, change: error as Error };
      }
    }
    const commits = [...groups].map(async ([index, { places, operations }]) => {
      for (const [at, change] of (await this.#enqueue(index, operations)).entries())
        outcomes[places[at]] = { index, change };
    });
    await Promise.all(commits);
    return outcomes;
  }

  async #destinations(
    schemas: readonly TableSchema[],
    writes: readonly (Write | undefined)[],
  ): Promise<Map<string, Destination | Error | undefined>> {
    const creates = new Map<string, boolean>();
    for (const write of writes) if (write && !creates.get(write.index)) creates.set(write.index, createsIndex(write));
    const destinations = new Map<string, Destination | Error | undefined>();
    for (const [name, mayCreate] of creates) {
      try {
        const create = () => administer(this.#engine, (transaction) => createForWrite(this.#engine, transaction, name));
        destinations.set(name, destinationOf(schemas, withDates(name)) ?? (mayCreate ? await create() : undefined));
      } catch (error) {
        destinations.set(name, error as Error);
      }
    }
    return destinations;
  }

  async #enqueue(name: string, operations: readonly Operation[]): Promise<(Change | Error)[]> {
    const last = this.#batches.get(name);
    const joins = last?.isOpen && last.operations.length < COMMIT_OPERATIONS;
    const first = joins ? last.operations.length : 0;
    const batch = joins ? last : this.#newBatch(name, last);
    for (const operation of operations) batch.operations.push(operation);
    return (await batch.changes).slice(first, first + operations.length);
  }

  #newBatch(name: string, last: Batch | undefined): Batch {
    const operations: Operation[] = [];
    const run = async (): Promise<(Change | Error)[]> => {
      await last?.before;
      const isEarly = last && areIndependent(last.operations, operations);
      if (!isEarly) await last?.changes;
      batch.isOpen = false;
      const changes =
        (isEarly && (await this.#commitEarly(name, operations, last.changes))) ||
        (await this.#commitApart(name, operations));
      if (this.#batches.get(name) === batch) this.#batches.delete(name);
      return changes;
    };
    const batch: Batch = { operations, changes: run(), before: last?.changes.then(() => {}), isOpen: true };
    this.#batches.set(name, batch);
    return batch;
  }

  /**
   * Reads and encodes a batch while the one before it is still being written, and commits it after that one.
   * Gives `undefined`, with nothing written, if anything has got in the way.
   */
  async #commitEarly(
    name: string,
    operations: readonly Operation[],
    before: Promise<unknown>,
  ): Promise<(Change | Error)[] | undefined> {
    const { store } = this.#engine;
    const transaction = store.begin();
    try {
      const prepared = await this.#prepare(transaction, name, operations).finally(() => before);
      await store.atomically(name, async (latest) => {
        checkAllowed(await indexNamed(latest, name), 'write');
        await transaction.commit();
      });
      return this.#committed(prepared);
    } catch {
      await transaction.rollBack();
      return undefined;
    }
  }

  /** A commit that is too large is halved, until what is at fault fails alone. */
  async #commitApart(name: string, operations: readonly Operation[]): Promise<(Change | Error)[]> {
    try {
      return this.#committed(
        await this.#engine.store.atomically(name, (transaction) => this.#prepare(transaction, name, operations)),
      );
    } catch (error) {
      const isTooLarge = ['LIMIT_EXCEEDED', 'OUT_OF_MEMORY'].includes((error as OrdinalError).code);
      if (!isTooLarge || operations.length === 1) return operations.map(() => error as Error);
      const half = operations.length >> 1;
      const first = await this.#commitApart(name, operations.slice(0, half));
      return first.concat(await this.#commitApart(name, operations.slice(half)));
    }
  }

  #committed({ index, changes, latest }: Prepared): (Change | Error)[] {
    const { id } = index.table;
    this.#tombstones.record(id, latest, parseDuration(index.setting('gc_deletes') ?? '60s') ?? 0);
    const totals = this.totalsOf([index]);
    for (const change of changes)
      if (change instanceof Error) totals.index_failed++;
      else totals[change.result === 'noop' ? 'noop_update_total' : change.isDeleted ? 'delete_total' : 'index_total']++;
    this.#totals.set(id, totals);
    return changes;
  }

  async #prepare(transaction: Transaction, name: string, operations: readonly Operation[]): Promise<Prepared> {
    await using query = await this.#engine.begin(undefined, transaction);
    const context = { query, transaction, store: this.#engine.store, tombstones: this.#tombstones };
    return await applyBatch(context, name, operations);
  }
}

/** Whether two large batches give the same answers in either order, so that the second need not wait to start. */
function areIndependent(first: readonly Operation[], second: readonly Operation[]): boolean {
  const isPlain = ({ text, external }: Operation): boolean => text !== undefined && !external;
  if (![first, second].every((batch) => batch.length >= LARGE_BATCH && batch.every(isPlain))) return false;
  const ids = new Set(first.map(({ id }) => id));
  return second.every(({ id }) => id === undefined || !ids.has(id));
}

const createsIndex = ({ action, external, requiresAlias }: Write): boolean =>
  (action !== 'delete' || external !== undefined) && !requiresAlias;

/** What Elasticsearch answers for a document that a pipeline has dropped. */
const dropped = ({ id = 'auto-generated' }: Write): Change => ({ id, version: -3, seqNo: -2, result: 'noop' });

/** Checks a write against where it goes, and gives it its routing. */
function directed(write: Write, destination: Destination | Error | undefined): Operation {
  const { index: name, action, id, requiresAlias } = write;
  if (destination instanceof Error) throw destination;
  if (requiresAlias && !destination?.alias && action !== 'delete') {
    const reason = `no such index [${name}] and [require_alias] request flag is [true] and [${name}] is not an alias`;
    throw new RequestError('index_not_found_exception', reason, 'UNKNOWN_TABLE');
  }
  if (!destination) throw missingIndex(name);
  if (destination.isStream && action !== 'create')
    throw badArgument('only write ops with an op_type of create are allowed in data streams');
  const { stream } = destination.index.meta;
  if (stream && !destination.isStream && (action === 'create' || (action === 'index' && write.ifSeqNo === undefined)))
    throw badArgument(`A backing index takes no new document. Write it to the data stream ${quote(stream.name)}.`);
  const routing = routingOf(destination, write.routing, id);
  return routing === write.routing ? write : { ...write, routing };
}
