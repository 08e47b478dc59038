/** What every row must satisfy by itself. Keys, which concern other rows, are in keys/. */

import type { Frame, FrameColumn } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import type { TableSchema } from '../manifest/schema.ts';

export const MAX_TEXT_BYTES = 32 * 2 ** 20;

export function checkRows(table: TableSchema, frame: Frame): void {
  for (const [index, { name, notNull }] of table.columns.entries()) {
    const column = frame.columns[index];
    if (notNull && hasNull(column)) {
      throw new OrdinalError('CONSTRAINT', `Column "${name}" of table "${table.name}" cannot be NULL.`, {
        constraint: 'notNull',
        subject: { table: table.name, column: name },
      });
    }
    if (hasOverlongText(column)) {
      const limit = `${MAX_TEXT_BYTES / 2 ** 20} MB`;
      throw new OrdinalError('LIMIT_EXCEEDED', `A value of column "${name}" is longer than the limit of ${limit}.`);
    }
  }
}

function hasNull(column: FrameColumn): boolean {
  if (column.nulls?.includes(1)) return true;
  if (column.form !== 'coded') return false;
  const { nulls } = column.terms;
  return nulls !== undefined && column.codes.some((code) => nulls[code]);
}

function hasOverlongText(column: FrameColumn): boolean {
  if (column.form === 'list') return hasOverlongText(column.items);
  if (column.form === 'coded') return hasOverlongText(column.terms);
  if (column.form !== 'text' || column.bytes.length <= MAX_TEXT_BYTES) return false;
  return column.offsets.some((end, row, offsets) => row > 0 && end - offsets[row - 1] > MAX_TEXT_BYTES);
}
