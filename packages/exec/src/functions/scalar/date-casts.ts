import type { DataType } from '@ordinaldb/columns';
import { type DayAndTime, eachRow } from './each-row.ts';
import type { Implementation } from './function.ts';

/** The casts to and from dates and times that run over vectors. `byValue` takes the rows that they leave. */
export function dateCast(from: DataType, to: DataType, byValue: Implementation): Implementation | undefined {
  if (from.kind === 'date' && to.kind === 'timestamp') return eachRow((days: number) => ({ days, micros: 0 }), byValue);
  if (from.kind === 'timestamp' && to.kind === 'date') return eachRow(({ days }: DayAndTime) => days, byValue);
  return undefined;
}
