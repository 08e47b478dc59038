/** The messages that describe a result and carry its rows. */

import type { Field } from '@ordinaldb/columns';
import { postgresTypeOf, typeModifierOf } from '@ordinaldb/sql';
import type { Format, WriteCell } from './values/cells.ts';
import type { Outbox } from './wire/outbox.ts';

/** How rows go out: as DataRow messages, or as the data of a COPY. */
export interface RowEncoding {
  formatOf(column: number): Format;
  write(out: Outbox, cells: readonly WriteCell[], row: number): void;
}

/** No format is text for all, and one is that for all. */
export function formatAt(codes: readonly number[], index: number): Format {
  return codes[codes.length === 1 ? 0 : index] ? 'binary' : 'text';
}

export function describeRows(out: Outbox, fields: readonly Field[] | undefined, formatCodes: readonly number[]): void {
  if (!fields) {
    out.start('n').end();
    return;
  }
  out.start('T').int16(fields.length);
  for (const [index, { name, type }] of fields.entries()) {
    const { oid, length } = postgresTypeOf(type);
    out.text(name).int32(0).int16(0).int32(oid).int16(length).int32(typeModifierOf(type));
    out.int16(Number(formatAt(formatCodes, index) === 'binary'));
  }
  out.end();
}

/** tuple := count:i16 (length:i32 value)*, where NULL has the length -1. */
export function writeTuple(out: Outbox, cells: readonly WriteCell[], row: number): void {
  out.int16(cells.length);
  for (const write of cells) {
    const start = out.int32(-1).length;
    if (write(out, row)) out.buffer.writeInt32BE(out.length - start, start - 4);
  }
}

export function dataRows(formatCodes: readonly number[]): RowEncoding {
  return {
    formatOf: (column) => formatAt(formatCodes, column),
    write(out, cells, row) {
      writeTuple(out.start('D'), cells, row);
      out.end();
    },
  };
}
