/**
 * Rows as a source has them, before they meet a table. Every reader makes batches, so that types are inferred,
 * names matched and values checked in one way for all of them.
 */

import { type Field, type Frame, itemType, typeName } from '@ordinaldb/columns';
import { OrdinalError, pauseIfDue, type Resumable, suggest, toEnd } from '@ordinaldb/runtime';
import { foldName, type WrittenColumn } from '@ordinaldb/storage';
import type { ColumnCursor } from './column-memory.ts';
import { allNull, takeRows } from './frame-columns.ts';
import type { Evidence, Notation } from './infer/evidence.ts';

export interface InputBatch {
  readonly rowCount: number;
  readonly columns: readonly SourceColumn[];
  readonly place: Place;
  /** How many rows were left out because they held nothing. */
  readonly blankRows?: number;
  /** The records that were left out because they could not be read as rows. */
  readonly malformed?: readonly BadRow[];
  /** A row as a text file has it. */
  record?(row: number): string;
}

export interface BadRow {
  readonly place: string;
  readonly column?: string;
  readonly problem: string;
  readonly record?: string;
}

export interface SourceColumn {
  readonly name: string;
  /** Where the name was first met, for messages. */
  readonly origin: string;
  evidence(): Evidence;
  read(target: LayoutColumn, refuse: Refuse): WrittenColumn;
  /** Where it can, it reads straight into vectors, a part at a time. */
  vectors?(target: LayoutColumn, refuse: Refuse): ColumnCursor | undefined;
}

/** Hears of each value that its type cannot hold. If it returns, the value is NULL. */
export type Refuse = (row: number, problem: string) => void;

/** Where a row of a batch came from: `trips.csv, line 12`. */
export type Place = (row: number) => string;

/** The table that batches go into. */
export interface Layout {
  readonly name: string;
  readonly columns: readonly LayoutColumn[];
}

export interface LayoutColumn extends Field {
  readonly notation?: Notation;
  /** Whether a value is refused rather than rounded, or stripped of the zeros or the plus sign that it starts with. */
  readonly isExact?: boolean;
}

/** The folded names of the columns that take an object whole. */
export function jsonColumnsOf(fields: readonly Field[]): string[] {
  return fields.filter(({ type }) => itemType(type).kind === 'json').map(({ name }) => foldName(name));
}

/** Refuses a column that the table does not have. */
export function checkNames({ columns: sources }: InputBatch, layout: Layout): void {
  const names = layout.columns.map(({ name }) => name);
  const known = new Set(names.map(foldName));
  for (const source of sources) {
    if (known.has(foldName(source.name)) || isAbsentParent(source.name, source.evidence(), names)) continue;
    const problem = `table "${layout.name}" has no column "${source.name}"`;
    throw new OrdinalError('UNKNOWN_COLUMN', `${source.origin}: ${problem}.${suggest(source.name, names)}`);
  }
}

/**
 * Reads the layout's columns, matched by name. Those that the batch lacks are NULL, and marked as omitted.
 * A bad value is an error, unless there is a list of `rejects` for its row to go to.
 */
export function toFrame(batch: InputBatch, layout: Layout, rejects?: BadRow[]): Frame {
  return toEnd(readFrame(batch, layout, rejects));
}

/** As `toFrame`, but the event loop runs between the columns of a batch of several rows. */
export async function pacedFrame(batch: InputBatch, layout: Layout): Promise<Frame> {
  const reading = readFrame(batch, layout);
  for (;;) {
    const { done, value } = reading.next();
    if (done) return value;
    const pause = batch.rowCount > 1 && pauseIfDue();
    if (pause) await pause;
  }
}

/** As `toFrame`, with a pause after each column. */
export function* readFrame(batch: InputBatch, layout: Layout, rejects?: BadRow[]): Resumable<Frame> {
  const { rowCount, place } = batch;
  const byName = new Map(batch.columns.map((source) => [foldName(source.name), source]));
  const absent = new Map<string, WrittenColumn>();
  const badRows = new Map<number, BadRow>();
  const read = (target: LayoutColumn): WrittenColumn => {
    const source = byName.get(foldName(target.name));
    if (!source) {
      const key = typeName(target.type);
      if (!absent.has(key))
        absent.set(key, { ...allNull(rowCount, target.type), omitted: new Uint8Array(rowCount).fill(1) });
      return absent.get(key) as WrittenColumn;
    }
    const refuse: Refuse = (row, problem) => {
      if (!rejects) throw badCell(place(row), source.name, problem);
      if (!badRows.has(row))
        badRows.set(row, { place: place(row), column: source.name, problem, record: batch.record?.(row) });
    };
    return source.read(target, refuse);
  };
  const columns: WrittenColumn[] = [];
  for (const target of layout.columns) {
    columns.push(read(target));
    yield;
  }
  if (badRows.size === 0) return { rowCount, columns };

  for (const [, bad] of [...badRows].sort(([left], [right]) => left - right)) rejects?.push(bad);
  const kept = Int32Array.from({ length: rowCount }, (_, row) => row).filter((row) => !badRows.has(row));
  const keptOf = ({ omitted, ...column }: WrittenColumn): WrittenColumn => ({
    ...takeRows(column, kept),
    omitted: omitted && Uint8Array.from(kept, (row) => omitted[row]),
  });
  return { rowCount: kept.length, columns: columns.map(keptOf) };
}

/** `{ address: null }` says that `address.city` is NULL, not that there is a column `address`. */
export function isAbsentParent(name: string, evidence: Evidence, names: readonly string[]): boolean {
  const prefix = `${foldName(name)}.`;
  return (
    evidence.seen === 0 &&
    !evidence.declared &&
    !evidence.declaredForNulls &&
    names.some((other) => foldName(other).startsWith(prefix))
  );
}

export function badCell(place: string, column: string, problem: string): OrdinalError {
  return new OrdinalError('BAD_VALUE', `${place}, column "${column}": ${problem}.`);
}
