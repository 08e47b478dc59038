/**
 * Writes documents. The operations on one index are one commit, together with any that arrived while the last was
 * being written. Each succeeds or fails by itself, in its order.
 */

import { setImmediate } from 'node:timers/promises';
import type { Engine, Query } from '@ordinaldb/exec';
import type { OrdinalError } from '@ordinaldb/runtime';
import type { Transaction } from '@ordinaldb/storage';
import { RowMarks, readOnlyError } from '@ordinaldb/storage';
import { parseDuration } from '../dates/math.ts';
import { checkAllowed } from '../indices/blocks.ts';
import { administer } from '../indices/cluster.ts';
import { createForWrite } from '../indices/create.ts';
import { withDates } from '../indices/date-names.ts';
import { badArgument, type Destination, destinationOf, missingIndex } from '../indices/names.ts';
import { routingOf } from '../indices/routing.ts';
import { Index } from '../mapping/stored-index.ts';
import { RequestError } from '../request/errors.ts';
import { quote } from '../request/json.ts';
import { apply, type Change, type Operation } from './operations.ts';
import { type DocumentRow, FRAME_ROWS, framesOf, RowReader, takeSequence } from './rows.ts';
import { storedDocuments } from './stored.ts';
import { Tombstones } from './tombstones.ts';

/** No commit takes on more requests once it has this many operations. */
export const COMMIT_OPERATIONS = 50_000;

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
  isOpen: boolean;
}

export class DocumentWriter {
  readonly #engine: Engine;
  readonly #tombstones = new Tombstones();
  /** By index: the last batch that has not ended. */
  readonly #batches = new Map<string, Batch>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Creates the indices that are missing. */
  async write(writes: readonly Write[]): Promise<Outcome[]> {
    if (this.#engine.store.readOnly) throw readOnlyError();
    const destinations = await this.#destinations(writes);
    const outcomes = new Array<Outcome>(writes.length);
    const groups = new Map<string, { places: number[]; operations: Operation[] }>();
    for (const [place, write] of writes.entries()) {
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

  async #destinations(writes: readonly Write[]): Promise<Map<string, Destination | Error | undefined>> {
    const creates = new Map<string, boolean>();
    for (const write of writes) if (!creates.get(write.index)) creates.set(write.index, createsIndex(write));
    const schemas = await this.#engine.store.tables();
    const destinations = new Map<string, Destination | Error | undefined>();
    for (const [name, mayCreate] of creates) {
      try {
        const create = () =>
          administer(this.#engine, undefined, (transaction) => createForWrite(this.#engine, transaction, name));
        destinations.set(name, destinationOf(schemas, withDates(name)) ?? (mayCreate ? await create() : undefined));
      } catch (error) {
        destinations.set(name, error as Error);
      }
    }
    return destinations;
  }

  async #enqueue(name: string, operations: readonly Operation[]): Promise<(Change | Error)[]> {
    const last = this.#batches.get(name);
    const batch = last?.isOpen && last.operations.length < COMMIT_OPERATIONS ? last : this.#newBatch(name, last);
    const first = batch.operations.length;
    for (const operation of operations) batch.operations.push(operation);
    return (await batch.changes).slice(first, first + operations.length);
  }

  #newBatch(name: string, last: Batch | undefined): Batch {
    const run = async (): Promise<(Change | Error)[]> => {
      await last?.changes;
      batch.isOpen = false;
      const changes = await this.#commitApart(name, batch.operations);
      if (this.#batches.get(name) === batch) this.#batches.delete(name);
      return changes;
    };
    const batch: Batch = { operations: [], changes: run(), isOpen: true };
    this.#batches.set(name, batch);
    return batch;
  }

  /** A commit that is too large is halved, until what is at fault fails alone. */
  async #commitApart(name: string, operations: readonly Operation[]): Promise<(Change | Error)[]> {
    try {
      const { changes, latest, index } = await this.#engine.store.atomically(name, async (transaction) => {
        const query = await this.#engine.begin(undefined, transaction);
        return this.#commit(query, transaction, name, operations).finally(() => query.end());
      });
      this.#tombstones.record(index.table.id, latest, parseDuration(index.setting('gc_deletes') ?? '60s') ?? 0);
      return changes;
    } catch (error) {
      const isTooLarge = ['LIMIT_EXCEEDED', 'OUT_OF_MEMORY'].includes((error as OrdinalError).code);
      if (!isTooLarge || operations.length === 1) return operations.map(() => error as Error);
      const half = operations.length >> 1;
      const first = await this.#commitApart(name, operations.slice(0, half));
      return first.concat(await this.#commitApart(name, operations.slice(half)));
    }
  }

  async #commit(query: Query, transaction: Transaction, name: string, operations: readonly Operation[]) {
    const index = Index.of(query.table(name));
    checkAllowed(index, 'write');
    if (!index.source) {
      const reason = `Table ${quote(name)} was not made as an index, so its rows are written with SQL.`;
      throw new RequestError('illegal_argument_exception', reason, 'UNSUPPORTED');
    }
    const { id: tableId, shardCount } = index.table;
    const ids = new Set<string>();
    for (const { id } of operations) if (id !== undefined) ids.add(id);
    const stored = await storedDocuments(
      query,
      transaction,
      index,
      [...ids],
      operations.some(({ update }) => update),
    );

    const [reader, setting] = [new RowReader(index), { name, shardCount }];
    const latest = new Map<string, Change>();
    const changes: (Change | Error)[] = [];
    const read: DocumentRow[] = [];
    for (const operation of operations) {
      try {
        const { id } = operation;
        const last =
          id === undefined ? undefined : (latest.get(id) ?? stored.get(id) ?? this.#tombstones.get(tableId, id));
        const change = apply(operation, last, setting);
        if (change.result !== 'noop') {
          if (!change.isDeleted) read.push({ change, ...reader.read(change.text as string) });
          change.seqNo = takeSequence(this.#engine.store, index, 1);
          // A delete under another routing leaves the document alone.
          const missed = change.result === 'not_found' && last && !last.isDeleted;
          if (id !== undefined && !missed) latest.set(id, change);
        }
        changes.push(change);
      } catch (error) {
        changes.push(
          error instanceof RangeError
            ? new RequestError('mapper_parsing_exception', 'The document is nested too deeply.')
            : (error as Error),
        );
      }
      if (changes.length % FRAME_ROWS === 0) await setImmediate();
    }

    const deleting = new RowMarks(query.snapshot.table(name));
    for (const [id, { position }] of stored) if (latest.has(id)) deleting.add(position);
    const rows = read.filter(({ change }) => (latest.get(change.id) ?? change) === change);
    const alterations = reader.alterations(rows);
    const altered = alterations.length > 0 ? Index.of(await transaction.alterTable(name, alterations)) : index;
    const table = { ...altered.table, columns: altered.table.columns.filter(({ tokensOf }) => !tokensOf) };
    if (rows.length > 0 || deleting.count > 0)
      await transaction.append(table, framesOf(altered, table, rows), { deleting, onConflict: 'unchecked' });
    return { changes, latest, index };
  }
}

const createsIndex = ({ action, external, requiresAlias, pipeline = '_none' }: Write): boolean =>
  (action !== 'delete' || external !== undefined) && !requiresAlias && pipeline === '_none';

/** Checks a write against where it goes, and gives it its routing. */
function directed(write: Write, destination: Destination | Error | undefined): Operation {
  const { index: name, action, id, requiresAlias, pipeline = '_none' } = write;
  if (pipeline !== '_none') throw badArgument(`pipeline with id [${pipeline}] does not exist`);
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
