/** A column of Parquet or Arrow, which comes with its type. */

import {
  type DataType,
  exactRange,
  type FlatSeries,
  formatValue,
  isInteger,
  itemType,
  type Series,
  sameType,
  seriesValues,
  typeName,
} from '@ordinaldb/storage';
import { badCell, type Place, type SourceColumn } from './batch.ts';
import { readValues } from './objects/values.ts';
import { allNull, listsOfOne, take } from './series.ts';

export interface TypedSource {
  readonly name: string;
  readonly type: DataType;
  readonly origin: string;
  readonly place: Place;
  decode(): Series;
}

export function typedColumn({ name, type, origin, place, decode }: TypedSource): SourceColumn {
  const refuse = (row: number, problem: string): Error => badCell(place(row), name, problem);
  return {
    name,
    origin,
    evidence: () => ({ seen: 0, declared: type }),
    read: (to) => cast(decode(), type, to, refuse),
  };
}

/** Values change type by way of their text, so that they are held to the same rules as those of any other source. */
function cast(series: Series, from: DataType, to: DataType, refuse: (row: number, problem: string) => Error): Series {
  if (holdsAsItIs(itemType(from), itemType(to)) && (from.kind !== 'list' || to.kind === 'list')) {
    return to.kind === 'list' ? listsOfOne(series) : series;
  }
  const flat: Series = series.form === 'coded' ? take(series.terms as FlatSeries, series.codes, series.nulls) : series;
  const values = seriesValues(flat, from);
  if (from.kind === 'list' && to.kind !== 'list') {
    const row = values.findIndex((value) => value !== null);
    if (row < 0) return allNull(values.length, to);
    throw refuse(row, `cannot store a ${typeName(from)} as ${typeName(to)}`);
  }
  const toText = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(toText) : value === null ? null : formatValue(value as string, itemType(from));
  return readValues(values.map(toText), to, refuse);
}

function holdsAsItIs(from: DataType, to: DataType): boolean {
  if (isInteger(from) && isInteger(to)) return exactRange(from)[1] <= exactRange(to)[1];
  if (from.kind === 'decimal' && to.kind === 'decimal' && to.precision <= 18) {
    return from.scale === to.scale && from.precision <= to.precision;
  }
  return sameType(from, to) || (from.kind === 'float' && to.kind === 'double');
}
