import { setImmediate } from 'node:timers/promises';
import type { Frame } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import type { AppendOptions, WriteTarget } from '@ordinaldb/storage';
import type { RecordBatch, Table } from 'apache-arrow';
import { checkNames, type InputBatch, jsonColumnsOf, type Layout, toFrame } from './batch.ts';
import { writeTo } from './destination.ts';
import { findingsOf, Survey } from './infer/survey.ts';
import { ObjectColumns, type ObjectOptions } from './objects/read.ts';

/** A row, an Arrow table or record batch, or any iterable of these or of arrays of rows. */
export type Rows = object | Iterable<object> | AsyncIterable<object>;

/** Few enough to convert without holding up the event loop. */
const BATCH_ROWS = 16_384;
/** Objects with varied keys make many columns, each as long as the batch. */
const BATCH_CELLS = 2 ** 20;
/** An iterable can be read only once, so a new table takes its types from this many rows of it. */
const SAMPLE_ROWS = 4 * BATCH_ROWS;

/** Adds rows in one commit, which also creates the table if there is none. */
export function insertRows(store: WriteTarget, table: string, rows: Rows, options?: AppendOptions): Promise<number> {
  return writeTo(store, table, async (existing) => {
    const batches = batchesOf(rows, { jsonColumns: jsonColumnsOf(existing?.columns ?? []) });
    try {
      if (options?.onConflict && options.onConflict !== 'error' && !existing?.primaryKey) {
        throw new OrdinalError('BAD_ARGUMENT', `Table "${table}" has no primary key for rows to conflict on.`);
      }
      if (existing) return await store.append(existing, framesOf(existing, batches), options);
      const survey = new Survey(table);
      const sample = await takeSample(batches, Array.isArray(rows) ? Infinity : SAMPLE_ROWS);
      for (const batch of sample) survey.add(findingsOf(batch));
      const layout = survey.layout();
      if (layout.columns.length === 0 && sample.length === 0) return 0;
      return await store.append(layout, framesOf(layout, sample, batches));
    } finally {
      await batches.return(undefined);
    }
  });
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

async function* framesOf(
  layout: Layout,
  ...parts: (Iterable<InputBatch> | AsyncIterable<InputBatch>)[]
): AsyncIterable<Frame> {
  for (const batches of parts) {
    for await (const batch of batches) {
      checkNames(batch, layout);
      const frame = toFrame(batch, layout);
      if (frame.rowCount > 0) yield frame;
      if (frame.rowCount >= BATCH_ROWS || frame.rowCount * frame.columns.length >= BATCH_CELLS) await setImmediate();
    }
  }
}

async function* batchesOf(rows: Rows, options: ObjectOptions): AsyncGenerator<InputBatch> {
  if (typeof rows !== 'object' || rows === null) {
    const given = rows === null || rows === undefined ? rows : `a ${typeof rows}`;
    throw new OrdinalError('BAD_ARGUMENT', `insert() takes objects, Arrow data or an iterable of them, not ${given}.`);
  }
  let rowsBefore = 0;
  const placeAfter = (skipped: number) => (row: number) => `Row ${skipped + row + 1}`;
  let objects = new ObjectColumns(placeAfter(0), options);
  function* flush(arrowBatch?: InputBatch): Iterable<InputBatch> {
    if (objects.rowCount > 0) yield objects.batch();
    if (arrowBatch) yield arrowBatch;
    rowsBefore += objects.rowCount + (arrowBatch?.rowCount ?? 0);
    objects = new ObjectColumns(placeAfter(rowsBefore), options);
  }
  for await (const items of runsOf(rows)) {
    for (const item of items) {
      if (isArrow(item)) {
        const { readRecordBatch, slicesOf } = await import('./arrow/read.ts');
        for (const part of slicesOf(item)) {
          yield* flush(readRecordBatch(part, placeAfter(rowsBefore + objects.rowCount)));
        }
      } else {
        objects.add(item);
        if (objects.rowCount === BATCH_ROWS || objects.cellCount >= BATCH_CELLS) yield* flush();
      }
    }
  }
  yield* flush();
}

/** The input as runs that can be read without waiting, since an `await` costs more than a row does. */
async function* runsOf(rows: object): AsyncIterable<Iterable<unknown>> {
  if (isArrow(rows) || !(Symbol.asyncIterator in rows || Symbol.iterator in rows)) yield [rows];
  else if (Symbol.iterator in rows && !(Symbol.asyncIterator in rows))
    yield Array.isArray(rows) ? rows : flattened(rows as Iterable<unknown>);
  else for await (const item of rows as AsyncIterable<unknown>) yield Array.isArray(item) ? item : [item];
}

function* flattened(items: Iterable<unknown>): Iterable<unknown> {
  for (const item of items) yield* Array.isArray(item) ? item : [item];
}

/** By shape, since the caller's copy of Arrow need not be ours, and ours may not be loaded. */
function isArrow(value: unknown): value is Table | RecordBatch {
  return typeof (value as Table | undefined)?.getChildAt === 'function';
}
