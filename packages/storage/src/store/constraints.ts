/** What every row must satisfy by itself. Keys, which concern other rows, are in keys/. */

import type { Frame, FrameColumn } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import type { TableSchema } from '../manifest/schema.ts';

export const MAX_TEXT_BYTES = 32 * 2 ** 20;

export function checkRows(table: TableSchema, frame: Frame): void {
  for (const [index, { name, notNull }] of table.columns.entries()) {
    const series = frame.columns[index];
    if (notNull && hasNull(series)) {
      throw new OrdinalError('CONSTRAINT', `Column "${name}" of table "${table.name}" cannot be NULL.`);
    }
    if (hasOverlongText(series)) {
      const limit = `${MAX_TEXT_BYTES / 2 ** 20} MB`;
      throw new OrdinalError('LIMIT_EXCEEDED', `A value of column "${name}" is longer than the limit of ${limit}.`);
    }
  }
}

function hasNull(series: FrameColumn): boolean {
  if (series.nulls?.includes(1)) return true;
  if (series.form !== 'coded') return false;
  const { nulls } = series.terms;
  return nulls !== undefined && series.codes.some((code) => nulls[code]);
}

function hasOverlongText(series: FrameColumn): boolean {
  if (series.form === 'list') return hasOverlongText(series.items);
  if (series.form === 'coded') return hasOverlongText(series.terms);
  if (series.form !== 'text' || series.bytes.length <= MAX_TEXT_BYTES) return false;
  return series.offsets.some((end, row, offsets) => row > 0 && end - offsets[row - 1] > MAX_TEXT_BYTES);
}
