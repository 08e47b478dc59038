/** What Parquet's and Arrow's free-form metadata say of their columns. */

import { BIGINT, BLOB, enumOf, INTERVAL, type ScalarType } from '@ordinaldb/columns';
import type { SourceColumn } from './batch.ts';
import { typedColumn } from './typed-column.ts';

/** Our own key, for the types that a format cannot tell from others. */
export const OWN_TYPE_KEY = 'ordinaldb.type';

export function needsOwnType(type: ScalarType): boolean {
  return ['blob', 'enum', 'interval'].includes(type.kind);
}

/** Metadata is anybody's text, so only what `needsOwnType` writes is taken. */
export function ownTypeOf(written: unknown): ScalarType | undefined {
  const { kind, labels } = (written ?? {}) as { kind?: string; labels?: unknown };
  if (kind !== 'enum') return [BLOB, INTERVAL].find((type) => type.kind === kind);
  const isValid =
    Array.isArray(labels) &&
    labels.every((label) => typeof label === 'string') &&
    new Set(labels).size === labels.length;
  return isValid ? enumOf(labels) : undefined;
}

export interface RangeIndex {
  readonly name: string;
  readonly start: number;
  readonly step: number;
}

/** pandas stores an index of evenly spaced integers as its start and step. One that has a name was a column once. */
export function pandasRangeIndexes(metadata: string | undefined, rowCount?: number): RangeIndex[] {
  const indexes: (RangeIndex & { kind?: string; stop: number })[] =
    JSON.parse(metadata?.replace(/\bNaN\b/g, 'null') ?? '{}').index_columns ?? [];
  return indexes.filter(({ kind, name, start, stop, step }) => {
    // Programs that filter a file often copy its metadata, which is then no longer true.
    const fits = rowCount === undefined || Math.max(0, Math.ceil((stop - start) / step)) === rowCount;
    return kind === 'range' && typeof name === 'string' && [start, stop, step].every(Number.isSafeInteger) && fits;
  });
}

export function rangeIndexColumn(
  { name, start, step }: RangeIndex,
  origin: string,
  firstRow: number,
  rowCount: number,
): SourceColumn {
  const decode = () =>
    ({
      form: 'numbers',
      values: new BigInt64Array(rowCount).map((_, row) => BigInt(start + (firstRow + row) * step)),
    }) as const;
  return typedColumn({ name, origin, type: BIGINT, decode });
}
