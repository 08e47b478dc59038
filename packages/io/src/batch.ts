/**
 * Rows as a source has them, before they meet a table. Every reader makes batches, so that types are inferred,
 * names matched and values checked in one way for all of them.
 */

import { OrdinalError, suggest } from '@ordinaldb/runtime';
import { type DataType, type Field, type Frame, foldName, type Series } from '@ordinaldb/storage';
import type { Evidence, Notation } from './infer/evidence.ts';
import { allNull } from './series.ts';

export interface Batch {
  readonly rowCount: number;
  readonly columns: readonly SourceColumn[];
  /** How many rows were left out because they held nothing. */
  readonly blankRows?: number;
}

export interface SourceColumn {
  readonly name: string;
  /** Where the name was first met, for messages. */
  readonly origin: string;
  evidence(): Evidence;
  /** Throws for the first value that the type cannot hold. */
  read(type: DataType, notation?: Notation): Series;
}

/** Where a row of a batch came from: `trips.csv, line 12`. */
export type Place = (row: number) => string;

/** The table that batches go into. */
export interface Layout {
  readonly name: string;
  readonly columns: readonly (Field & { readonly notation?: Notation })[];
}

/** Matches columns by name. Those that the batch lacks are NULL. */
export function toFrame({ rowCount, columns: sources }: Batch, layout: Layout): Frame {
  const names = layout.columns.map(({ name }) => name);
  const known = new Set(names.map(foldName));
  for (const source of sources) {
    if (known.has(foldName(source.name)) || isAbsentParent(source.name, source.evidence(), names)) continue;
    const problem = `table "${layout.name}" has no column "${source.name}"`;
    throw new OrdinalError('UNKNOWN_COLUMN', `${source.origin}: ${problem}.${suggest(source.name, names)}`);
  }
  const byName = new Map(sources.map((source) => [foldName(source.name), source]));
  const columns = layout.columns.map(
    ({ name, type, notation }) => byName.get(foldName(name))?.read(type, notation) ?? allNull(rowCount, type),
  );
  return { rowCount, columns };
}

/** `{ address: null }` says that `address.city` is NULL, not that there is a column `address`. */
export function isAbsentParent(name: string, evidence: Evidence, names: readonly string[]): boolean {
  const prefix = `${foldName(name)}.`;
  return evidence.seen === 0 && !evidence.declared && names.some((other) => foldName(other).startsWith(prefix));
}

export function badCell(place: string, column: string, problem: string): OrdinalError {
  return new OrdinalError('BAD_VALUE', `${place}, column "${column}": ${problem}.`);
}
