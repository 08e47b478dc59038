/** What is known of a column's vectors before they are made, which lets later operators work on small integers. */

import { greater, isInteger, lesser } from '@ordinaldb/columns';
import type { Domain } from '../operators/aggregate/keys.ts';
import type { ColumnId, Expression } from '../plan/expression.ts';

/** Text that is coded under the dictionaries of a table column's segments. */
export interface SegmentCoding {
  readonly kind: 'segments';
  readonly table: string;
  readonly source: number;
}

/** Of a list, it describes the items. */
export type ColumnStatistics = Domain | SegmentCoding;
export type StatisticsByColumn = (id: ColumnId) => ColumnStatistics;

export const OPEN: Domain = { kind: 'open' };
/** A range's offsets, and one more for NULL, must fit a word with room to spare. */
const MAX_RANGE = 2n ** 62n;

export function rangeOf(least: bigint, greatest: bigint): Domain {
  const fits = greatest - least < MAX_RANGE && least > -MAX_RANGE && greatest < MAX_RANGE;
  return fits ? { kind: 'range', least, greatest } : OPEN;
}

/** The operand of a cast that changes no integer, or else the expression itself. */
export function withoutIntegerCast(value: Expression): Expression {
  return value.kind === 'cast' && isInteger(value.type) && isInteger(value.args[0].type) ? value.args[0] : value;
}

export function statisticsOfValue(statistics: StatisticsByColumn, expression: Expression): ColumnStatistics {
  const value = withoutIntegerCast(expression);
  if (value.kind === 'column') return statistics(value.id);
  if (value.kind !== 'constant' || !isInteger(value.type)) return OPEN;
  const integer = BigInt((value.value as number | bigint | null) ?? 0);
  return rangeOf(integer, integer);
}

/** What holds of the vectors of both. */
export function commonStatistics(a: ColumnStatistics, b: ColumnStatistics): ColumnStatistics {
  if (a.kind === 'range' && b.kind === 'range')
    return rangeOf(lesser(a.least, b.least), greater(a.greatest, b.greatest));
  if (a.kind === 'segments' && b.kind === 'segments' && a.table === b.table && a.source === b.source) return a;
  return a === b ? a : OPEN;
}

/** What still holds once the vectors have been decoded. */
export function decoded(statistics: StatisticsByColumn): StatisticsByColumn {
  return (id) => {
    const known = statistics(id);
    return known.kind === 'range' ? known : OPEN;
  };
}
