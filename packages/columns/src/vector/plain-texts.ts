/** Numbers and times in their plainest spelling, such as `-12.50` and `2024-02-29 12:00:00`, read by kernels. */

import type { Workspace } from '@ordinaldb/runtime';
import { type DataType, isInteger, isTimestamp } from '../types/data-type.ts';
import { exactRange } from '../types/definitions.ts';
import type { Flat } from './vector.ts';

/** Whether its values are microseconds as a text gives them, with no rounding and no zone. */
export const isPlainTimestamp = (type: DataType): boolean =>
  isTimestamp(type) && type.precision === undefined && !type.zone;

/**
 * Writes an i64 or an f64 for each text to `out`, with 0 for an empty one, and lists in `others` the rows that are spelt
 * in some other way. Gives their number, or nothing if no kernel reads the type.
 * `dots` is 0 if a dot is a decimal point, 1 if it may group thousands instead, and 2 if it always does.
 */
export function parsePlainTexts(
  { kernels }: Workspace,
  { address, length }: Flat,
  type: DataType,
  dots: number,
  others: number,
  out: number,
): number | undefined {
  if (type.kind === 'double') return kernels.parseDoubleFields(address, length, dots, others, out);
  if (isInteger(type) || (type.kind === 'decimal' && type.precision <= 18)) {
    const scale = type.kind === 'decimal' ? type.scale : 0;
    return kernels.parseExactFields(address, length, dots, scale, exactRange(type)[1], others, out);
  }
  const isPlainTime = type.kind === 'date' || isPlainTimestamp(type);
  return isPlainTime ? kernels.parseTimeFields(address, length, type.kind === 'date', others, out) : undefined;
}
