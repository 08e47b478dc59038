/** COPY TO STDOUT. Each row is one CopyData message. */

import type { Session } from '@ordinaldb/session';
import type { Statement } from '@ordinaldb/sql';
import type { Portal } from '../portal.ts';
import { type RowEncoding, writeTuple } from '../rows.ts';
import type { WriteCell } from '../values/cells.ts';
import { ByteSink } from '../wire/byte-sink.ts';
import type { Outbox } from '../wire/outbox.ts';
import { BINARY_SIGNATURE, type CopyOptions, copyOptionsOf } from './options.ts';

const [NEWLINE, RETURN, BACKSLASH] = Buffer.from('\n\r\\');
const ESCAPES = new Map(Array.from('\b\f\n\r\t\v\\', (char, at) => [char.charCodeAt(0), 'bfnrtv\\'.charCodeAt(at)]));

/** A CopyInResponse or a CopyOutResponse. */
export function announceCopy(out: Outbox, type: 'G' | 'H', { format }: CopyOptions, columnCount: number): void {
  const code = Number(format === 'binary');
  out.start(type).byte(code).int16(columnCount);
  for (let column = 0; column < columnCount; column++) out.int16(code);
  out.end();
}

export async function copyOut(
  out: Outbox,
  session: Session,
  portal: Portal,
  statement: Statement & { kind: 'copyOut' },
): Promise<number> {
  const options = copyOptionsOf(statement);
  const { fields } = await portal.open(session, { ...statement.query, source: statement.source });
  const isBinary = options.format === 'binary';
  const encoding = isBinary ? BINARY_ROWS : textRows(options);
  announceCopy(out, 'H', options, fields.length);
  if (isBinary) out.start('d').bytes(BINARY_SIGNATURE).int32(0).int32(0).end();
  if (options.header)
    encoding.write(
      out,
      fields.map(
        ({ name }): WriteCell =>
          (sink) =>
            Boolean(sink.utf8(name)),
      ),
      0,
    );
  const count = await portal.send(out, encoding, Number.POSITIVE_INFINITY);
  if (isBinary) out.start('d').int16(-1).end();
  out.start('c').end();
  return count;
}

const BINARY_ROWS: RowEncoding = {
  formatOf: () => 'binary',
  write(out, cells, row) {
    writeTuple(out.start('d'), cells, row);
    out.end();
  },
};

function textRows(options: CopyOptions): RowEncoding {
  const writeField = options.format === 'csv' ? writeQuoted : writeEscaped;
  const cell = new ByteSink();
  return {
    formatOf: () => 'text',
    write(out, cells, row) {
      out.start('d');
      for (let column = 0; column < cells.length; column++) {
        if (column > 0) out.byte(options.delimiter);
        cell.length = 0;
        if (cells[column](cell, row)) writeField(out, cell, options);
        else out.bytes(options.nullText);
      }
      out.byte(NEWLINE).end();
    },
  };
}

function writeEscaped(out: Outbox, { buffer, length }: ByteSink, { delimiter }: CopyOptions): void {
  for (let at = 0; at < length; at++) {
    const byte = buffer[at];
    const letter = byte < 0x20 || byte === BACKSLASH ? ESCAPES.get(byte) : undefined;
    if (letter || byte === delimiter) out.byte(BACKSLASH);
    out.byte(letter ?? byte);
  }
}

/** A text is also quoted if it would pass for NULL, or for the `\.` that ends the data. */
function writeQuoted(out: Outbox, cell: ByteSink, options: CopyOptions): void {
  const [{ buffer, length }, { delimiter, quote, nullText }] = [cell, options];
  let needsQuotes = length === nullText.length && nullText.equals(cell.written);
  needsQuotes ||= length === 2 && cell.written.toString() === '\\.';
  for (let at = 0; at < length && !needsQuotes; at++)
    needsQuotes = buffer[at] === delimiter || buffer[at] === quote || buffer[at] === NEWLINE || buffer[at] === RETURN;
  if (!needsQuotes) {
    out.copy(buffer, 0, length);
    return;
  }
  out.byte(quote);
  for (let at = 0; at < length; at++) {
    if (buffer[at] === quote || buffer[at] === options.escape) out.byte(options.escape);
    out.byte(buffer[at]);
  }
  out.byte(quote);
}
