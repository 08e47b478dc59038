import type { Frame } from '@ordinaldb/columns';
import { checkSignal, OrdinalError, pauseIfDue, untilAborted } from '@ordinaldb/runtime';
import {
  type AppendOptions,
  findNamed,
  type TableDefinition,
  type TableSchema,
  type WriteTarget,
} from '@ordinaldb/storage';
import type { RecordBatch, Table } from 'apache-arrow';
import { checkNames, type InputBatch, jsonColumnsOf, type Layout, pacedFrame } from './batch.ts';
import { writeTo } from './destination.ts';
import { evolve, frameIfFits, inferredColumn } from './evolve.ts';
import { findingsOf, Survey } from './infer/survey.ts';
import { ObjectColumns, type ObjectOptions } from './objects/read.ts';

/** A row, an Arrow table or record batch, or any iterable of these or of arrays of rows. */
export type Rows = object | Iterable<object> | AsyncIterable<object>;

/** Few enough to convert without holding up the event loop. */
const BATCH_ROWS = 16_384;
/** Objects with varied keys make many columns, each as long as the batch. */
const BATCH_CELLS = 2 ** 20;
/** Long texts and large objects make a batch shorter, since a column is converted with no pause. */
const COLUMN_WEIGHT = 2 ** 17;
const ROWS_PER_STEP = 128;
/** An iterable can be read only once, so a new table takes its types from this many rows of it. */
const SAMPLE_ROWS = 4 * BATCH_ROWS;
/** How often rows are tried in all, if their table keeps being altered under them. */
const MOST_ATTEMPTS = 16;

type Batches = Iterable<InputBatch> | AsyncIterable<InputBatch>;

/** Drops a commit whose table has to change first. */
class Misfit extends Error {}

/** Adds rows in one commit, which also creates the table if there is none, or alters one that is open. */
export async function insertRows(
  store: WriteTarget,
  name: string,
  rows: Rows,
  options?: AppendOptions,
): Promise<number> {
  const signal = options?.signal;
  checkSignal(signal);
  const isWhole = Array.isArray(rows) || !isIterable(rows);
  /** All of an iterable that was short enough to be read ahead. */
  let kept: InputBatch[] | undefined;
  for (let attempt = 1; ; attempt++) {
    let seen: TableSchema | undefined;
    try {
      return await writeTo(store, name, async (table) => {
        seen = table;
        const read = (): AsyncGenerator<InputBatch> =>
          batchesOf(rows, { jsonColumns: jsonColumnsOf(table?.columns ?? []) }, signal);
        if (options?.onConflict && options.onConflict !== 'error' && !table?.primaryKey)
          throw new OrdinalError('BAD_ARGUMENT', `Table "${name}" has no primary key for rows to conflict on.`);
        if (table && !table.open) return store.append(table, framesOf(table, kept ?? read()), options);
        if (table && isWhole) return appendToOpen(store, table, read, options);
        const batches = read();
        try {
          const sample = kept ?? (await takeSample(batches, isWhole ? Infinity : SAMPLE_ROWS));
          const hasMore = !kept && !isWhole && sample.reduce((sum, { rowCount }) => sum + rowCount, 0) >= SAMPLE_ROWS;
          if (hasMore)
            return await streamInto(
              store,
              table ?? (await definitionOf(name, sample)),
              chain(sample, batches),
              options,
            );
          kept = sample;
          if (table) return await appendToOpen(store, table, () => chain(sample), options);
          const definition = await definitionOf(name, sample);
          return sample.length === 0 ? 0 : await store.append(definition, framesOf(definition, sample), { signal });
        } finally {
          await batches.return(undefined);
        }
      });
    } catch (error) {
      const lostRace = seen && ['CONFLICT', 'UNKNOWN_TABLE'].includes((error as OrdinalError).code);
      if (!lostRace || attempt === MOST_ATTEMPTS || !(isWhole || kept)) throw error;
      // Rows that were meant for a table that has gone must not make a new one.
      if (!findNamed(await store.tables(), name)) throw error;
    }
  }
}

async function definitionOf(name: string, sample: readonly InputBatch[]): Promise<TableDefinition> {
  const survey = new Survey(name);
  for (const batch of sample) {
    survey.add(findingsOf(batch));
    await pauseIfDue();
  }
  const columns = survey
    .layout()
    .columns.map((column) => inferredColumn(column.name, column.type, survey.evidenceOf(column.name)));
  return { name, columns, open: true };
}

/** Most rows fit the table as it is, and then need no transaction. */
async function appendToOpen(
  store: WriteTarget,
  table: TableSchema,
  read: () => AsyncGenerator<InputBatch>,
  options?: AppendOptions,
): Promise<number> {
  async function* frames(): AsyncIterable<Frame> {
    for await (const batch of read()) {
      const frame = await frameIfFits(batch, table);
      if (!frame) throw new Misfit();
      yield frame;
    }
  }
  try {
    return await store.append(table, frames(), options);
  } catch (error) {
    if (!(error instanceof Misfit)) throw error;
  }
  return store.atomically(table.name, (transaction) => appendEvolving(transaction, table.name, read(), options), {
    isExclusive: true,
    signal: options?.signal,
  });
}

/** Rows that can be read only once may need a change at any point, and must not hold up other writers until they end. */
async function streamInto(
  store: WriteTarget,
  table: TableSchema | TableDefinition,
  batches: AsyncIterator<InputBatch>,
  options?: AppendOptions,
): Promise<number> {
  await using transaction = store.begin();
  if (!('id' in table)) await transaction.createTable(table);
  const count = await appendEvolving(transaction, table.name, batches, options);
  await transaction.commit();
  return count;
}

async function appendEvolving(
  transaction: WriteTarget,
  name: string,
  batches: AsyncIterator<InputBatch>,
  options?: AppendOptions,
): Promise<number> {
  let [count, next] = [0, await batches.next()];
  /** The batch that the table was altered for, and those after it for as long as they fit. */
  async function* frames(table: TableSchema): AsyncIterable<Frame> {
    yield* framesOf(table, [next.value]);
    for (next = await batches.next(); !next.done; next = await batches.next()) {
      const frame = await frameIfFits(next.value, table);
      if (!frame) return;
      yield frame;
    }
  }
  while (!next.done) {
    const table = await evolve(transaction, name, next.value);
    count += await transaction.append(table, frames(table), options);
  }
  return count;
}

async function takeSample(batches: AsyncIterator<InputBatch>, wantedRows: number): Promise<InputBatch[]> {
  const sample: InputBatch[] = [];
  for (let rowCount = 0; rowCount < wantedRows; ) {
    const { done, value } = await batches.next();
    if (done) break;
    sample.push(value);
    rowCount += value.rowCount;
  }
  return sample;
}

async function* chain(...parts: Batches[]): AsyncGenerator<InputBatch> {
  for (const batches of parts) yield* batches;
}

async function* framesOf(layout: Layout, batches: Batches): AsyncIterable<Frame> {
  for await (const batch of batches) {
    checkNames(batch, layout);
    yield await pacedFrame(batch, layout);
  }
}

async function* batchesOf(rows: Rows, options: ObjectOptions, signal?: AbortSignal): AsyncGenerator<InputBatch> {
  if (typeof rows !== 'object' || rows === null) {
    const given = rows === null || rows === undefined ? rows : `a ${typeof rows}`;
    throw new OrdinalError('BAD_ARGUMENT', `insert() takes objects, Arrow data or an iterable of them, not ${given}.`);
  }
  let rowsBefore = 0;
  const placeAfter = (skipped: number) => (row: number) => `Row ${skipped + row + 1}`;
  let objects = new ObjectColumns(placeAfter(0), options);
  function* flush(arrowBatch?: InputBatch): Iterable<InputBatch> {
    checkSignal(signal);
    if (objects.rowCount > 0) yield objects.batch();
    if (arrowBatch) yield arrowBatch;
    rowsBefore += objects.rowCount + (arrowBatch?.rowCount ?? 0);
    objects = new ObjectColumns(placeAfter(rowsBefore), options);
  }
  for await (const items of runsOf(rows, signal)) {
    for (const item of items) {
      if (isArrow(item)) {
        const { readRecordBatch, slicesOf } = await import('./arrow/read.ts');
        for (const part of slicesOf(item)) {
          yield* flush(readRecordBatch(part, placeAfter(rowsBefore + objects.rowCount)));
        }
      } else {
        objects.add(item);
        const { rowCount, cellCount, greatestWeight } = objects;
        if (rowCount === BATCH_ROWS || cellCount >= BATCH_CELLS || greatestWeight >= COLUMN_WEIGHT) yield* flush();
        const pause = rowCount % ROWS_PER_STEP === 0 && pauseIfDue();
        if (pause) await pause;
      }
    }
  }
  yield* flush();
}

/** The input as runs that can be read without waiting, since an `await` costs more than a row does. */
async function* runsOf(rows: object, signal?: AbortSignal): AsyncIterable<Iterable<unknown>> {
  if (!isIterable(rows)) yield [rows];
  else if (Symbol.iterator in rows && !(Symbol.asyncIterator in rows))
    yield Array.isArray(rows) ? rows : flattened(rows as Iterable<unknown>);
  else
    for await (const item of untilAborted(rows as AsyncIterable<unknown>, signal))
      yield Array.isArray(item) ? item : [item];
}

const isIterable = (rows: object): boolean =>
  !isArrow(rows) && (Symbol.asyncIterator in Object(rows) || Symbol.iterator in Object(rows));

function* flattened(items: Iterable<unknown>): Iterable<unknown> {
  for (const item of items) yield* Array.isArray(item) ? item : [item];
}

/** By shape, since the caller's copy of Arrow need not be ours, and ours may not be loaded. */
function isArrow(value: unknown): value is Table | RecordBatch {
  return typeof (value as Table | undefined)?.getChildAt === 'function';
}
