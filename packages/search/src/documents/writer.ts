/**
 * Writes documents. The operations on one index are one commit, together with any that arrived while the last was
 * being written. Each succeeds or fails by itself, in its order.
 */

import { setImmediate } from 'node:timers/promises';
import type { Frame, Value } from '@ordinaldb/columns';
import { frameColumnOf } from '@ordinaldb/columns';
import type { Engine, Query } from '@ordinaldb/exec';
import type { TableSchema, Transaction } from '@ordinaldb/storage';
import { findNamed, RowMarks } from '@ordinaldb/storage';
import type { Hit } from '../hits/fetch.ts';
import { createIndex } from '../indices/admin.ts';
import { missingIndex } from '../indices/names.ts';
import { alterationsFor } from '../mapping/columns.ts';
import { ID, Index, VERSION } from '../mapping/stored-index.ts';
import { compileQuery } from '../queries/compile.ts';
import { Context } from '../request/context.ts';
import { RequestError } from '../request/errors.ts';
import { Json, quote } from '../request/json.ts';
import { parseJson } from '../request/json-text.ts';
import type { Change, Current, Operation } from './operations.ts';
import { apply } from './operations.ts';
import { DocumentReader } from './reader.ts';
import { documentsWithIds } from './stored.ts';

/** No commit takes on more requests once it has this many operations. */
const COMMIT_OPERATIONS = 50_000;
/** Documents are read this many at a time, and analyzed in frames of as many, so that other requests get their turn. */
const FRAME_ROWS = 2048;

export type Outcome = Change | Error;

interface Batch {
  readonly operations: Operation[];
  readonly outcomes: Promise<Outcome[]>;
}

export class DocumentWriter {
  readonly #engine: Engine;
  readonly #waiting = new Map<string, Batch>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Creates the index if there is none. */
  async write(name: string, operations: readonly Operation[]): Promise<Outcome[]> {
    const open = this.#waiting.get(name);
    const batch = open && open.operations.length < COMMIT_OPERATIONS ? open : this.#newBatch(name);
    const first = batch.operations.length;
    for (const operation of operations) batch.operations.push(operation);
    return (await batch.outcomes).slice(first, first + operations.length);
  }

  #newBatch(name: string): Batch {
    const operations: Operation[] = [];
    const close = (): void => void (this.#waiting.get(name) === batch && this.#waiting.delete(name));
    const outcomes = this.#engine.store.atomically(name, (transaction) => {
      close();
      return this.#commit(transaction, name, operations);
    });
    const batch: Batch = { operations, outcomes: outcomes.finally(close) };
    this.#waiting.set(name, batch);
    return batch;
  }

  async #commit(transaction: Transaction, name: string, operations: readonly Operation[]): Promise<Outcome[]> {
    if (!findNamed(await transaction.tables(), name)) {
      if (operations.every(({ action }) => action === 'delete')) throw missingIndex(name);
      await createIndex(transaction, name, {});
    }
    const query = await this.#engine.begin(undefined, transaction);
    try {
      return await commitOn(query, transaction, name, operations);
    } finally {
      await query.end();
    }
  }
}

async function commitOn(
  query: Query,
  transaction: Transaction,
  name: string,
  operations: readonly Operation[],
): Promise<Outcome[]> {
  const index = Index.of(query.table(name));
  if (!index.source) {
    throw new RequestError(
      'illegal_argument_exception',
      `Table ${quote(name)} was not made as an index, so its rows are written with SQL.`,
      'UNSUPPORTED',
    );
  }
  const ids = [...new Set(operations.flatMap(({ id }) => id ?? []))];
  const stored = await documentsWithIds(query, transaction, name, ids, {
    _source: operations.some(({ action }) => action === 'update'),
  });
  const reader = new DocumentReader(index);
  const latest = new Map<string, Change>();
  const currentOf = (id: string): Current | undefined => {
    const [change, hit] = [latest.get(id), stored.get(id)?.hit];
    if (!change) return hit && { version: hit._version as number, source: () => hit._source as Hit };
    return change.text === undefined
      ? undefined
      : { version: change.version, source: () => parseJson(change.text as string) as Hit };
  };

  const outcomes: Outcome[] = [];
  for (const operation of operations) {
    try {
      const change = apply(operation, operation.id === undefined ? undefined : currentOf(operation.id), reader);
      if (operation.id !== undefined && change.result !== 'noop') latest.set(change.id, change);
      outcomes.push(change);
    } catch (error) {
      outcomes.push(
        error instanceof RangeError
          ? new RequestError('mapper_parsing_exception', 'The document is nested too deeply.')
          : (error as Error),
      );
    }
    if (outcomes.length % FRAME_ROWS === 0) await setImmediate();
  }

  const deleting = new RowMarks(query.snapshot.table(name));
  for (const [id, { position }] of stored) if (latest.has(id)) deleting.add(position);
  const alterations = alterationsFor(index, reader.declarations, reader.arrays);
  const schema = alterations.length > 0 ? await transaction.alterTable(name, alterations) : index.table;
  const table = { ...schema, columns: schema.columns.filter(({ tokensOf }) => !tokensOf) };
  const written = (outcomes as Change[]).filter(
    (change, at) => change.values && (operations[at].id === undefined || latest.get(change.id) === change),
  );
  await transaction.append(table, framesOf(table, written), { deleting, onConflict: 'unchecked' });
  return outcomes;
}

function* framesOf({ columns }: TableSchema, all: readonly Change[]): Iterable<Frame> {
  for (let first = 0; first < all.length; first += FRAME_ROWS) {
    const changes = all.slice(first, first + FRAME_ROWS);
    const series = columns.map(({ name, type, hidden }) => {
      const read = (change: Change): Value => {
        if (hidden) return name === ID ? change.id : name === VERSION ? change.version : (change.text as string);
        const value = change.values?.get(name) ?? null;
        return type.kind === 'list' && value !== null && !Array.isArray(value) ? [value] : value;
      };
      return frameColumnOf(changes.map(read), type);
    });
    yield { rowCount: changes.length, columns: series };
  }
}

/** Deletes the rows that match a query in one commit, and gives their number. */
export function deleteByQuery(engine: Engine, table: string, body: unknown, signal: AbortSignal): Promise<number> {
  return engine.store.atomically(table, async (transaction) => {
    const query = await engine.begin(signal, transaction);
    try {
      const context = new Context(query, [table], () => {});
      const { sets } = await context.tables.match(compileQuery(new Json(body), context).test);
      const marks = new RowMarks(query.snapshot.table(table));
      marks.addBlocks(sets[0].blocks);
      await transaction.delete(marks);
      return marks.count;
    } finally {
      await query.end();
    }
  });
}
