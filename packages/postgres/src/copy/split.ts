/** Cuts the data of a COPY into rows and fields, by PostgreSQL's rules for its three formats. Nothing is guessed. */

import { OrdinalError } from '@ordinaldb/runtime';
import { ByteSink } from '../wire/byte-sink.ts';
import { BINARY_SIGNATURE, type CopyOptions } from './options.ts';

const [NEWLINE, RETURN, BACKSLASH, POINT] = Buffer.from('\n\r\\.');
const ESCAPED = new Map(Array.from('bfnrtv', (letter, at) => [letter.charCodeAt(0), '\b\f\n\r\t\v'.charCodeAt(at)]));
const BYTE_ESCAPE = /^(?:([0-7]{1,3})|x([\da-fA-F]{1,2}))/;

/** One column's fields, without their quotes and escapes. Field `i` ends at `ends[i]`. */
export class Fields extends ByteSink {
  readonly ends: number[] = [];
  readonly nullRows: number[] = [];
  /** How many are empty, but not NULL. */
  emptyRows = 0;

  finish(isNull: boolean, length: number): void {
    if (!isNull && length === 0) this.emptyRows++;
    if (isNull) {
      this.nullRows.push(this.ends.length);
      this.length = this.ends.at(-1) ?? 0;
    }
    this.ends.push(this.length);
  }
}

export class Splitter {
  /** The rows so far, a header included. */
  lineCount = 0;
  readonly #options: CopyOptions;
  #skipsNext: boolean;
  #hasEnded = false;
  /** The next quote of the bytes at hand, or their end. */
  #nextQuote = -1;
  readonly #hasMeaning = new Uint8Array(256);

  constructor(options: CopyOptions) {
    this.#options = options;
    for (const byte of [options.delimiter, options.format === 'csv' ? options.quote : BACKSLASH, RETURN])
      this.#hasMeaning[byte] = 1;
    this.#skipsNext = options.header || options.format === 'binary';
  }

  /** Adds the whole rows of `bytes` to the columns, and gives where the rest starts. If `isLast`, there is no rest. */
  split(bytes: Buffer, columns: readonly Fields[], isLast: boolean): number {
    const take = this.#options.format === 'binary' ? this.#takeTuple : this.#takeLine;
    this.#nextQuote = -1;
    let at = 0;
    while (at < bytes.length && !this.#hasEnded) {
      const next = take.call(this, bytes, at, columns, isLast);
      if (next < 0 && isLast) throw this.#malformed('the data ends in the middle of this row');
      if (next < 0) return at;
      at = next;
    }
    return bytes.length;
  }

  /** Gives -1 if the line is not whole. */
  #takeLine(bytes: Buffer, start: number, columns: readonly Fields[], isLast: boolean): number {
    const { format, delimiter, nullText } = this.#options;
    const isCsv = format === 'csv';
    const stop = isCsv ? this.#endOfCsvLine(bytes, start) : endOfTextLine(bytes, start);
    if (stop < 0 || (stop === bytes.length && !isLast)) return -1;
    const end = stop > start && bytes[stop - 1] === RETURN ? stop - 1 : stop;
    if (end - start === 2 && bytes[start] === BACKSLASH && bytes[start + 1] === POINT) {
      this.#hasEnded = true;
      return stop + 1;
    }
    if (this.#skipsNext) this.#skipsNext = false;
    else {
      let at = start - 1;
      for (const column of columns) {
        if (at++ === end) throw this.#malformed(`it has fewer fields than the ${columns.length} columns`);
        const first = at;
        const before = column.length;
        at = copyPlain(bytes, at, end, this.#hasMeaning, column);
        if (at < end && bytes[at] !== delimiter)
          at = isCsv ? this.#unquote(bytes, at, end, column) : this.#unescape(bytes, at, end, column);
        column.finish(at - first === nullText.length && startsWith(bytes, first, nullText), column.length - before);
      }
      if (at < end) throw this.#malformed(`it has more fields than the ${columns.length} columns`);
    }
    this.lineCount++;
    return stop + 1;
  }

  /** Gives -1 if the bytes end inside quotes. */
  #endOfCsvLine(bytes: Buffer, start: number): number {
    const { quote, escape: mark } = this.#options;
    let stop = -1;
    for (let at = start; at <= bytes.length; at++) {
      if (stop < at) stop = nextOf(bytes, NEWLINE, at);
      if (this.#nextQuote < at) this.#nextQuote = nextOf(bytes, quote, at);
      if (stop <= this.#nextQuote) return stop;
      for (at = this.#nextQuote + 1; at < bytes.length && bytes[at] !== quote; at++)
        if (bytes[at] === mark && (bytes[at + 1] === quote || bytes[at + 1] === mark)) at++;
    }
    return -1;
  }

  /** Gives where the field ends. */
  #unquote(bytes: Buffer, start: number, end: number, column: Fields): number {
    const { delimiter, quote, escape: mark } = this.#options;
    const buffer = column.reserve(end - start);
    let [at, to, isQuoted] = [start, column.length, false];
    for (; at < end && (isQuoted || bytes[at] !== delimiter); at++) {
      const byte = bytes[at];
      if (isQuoted && byte === mark && (bytes[at + 1] === quote || bytes[at + 1] === mark)) buffer[to++] = bytes[++at];
      else if (byte === quote) isQuoted = !isQuoted;
      else if (byte === RETURN && !isQuoted) throw this.#malformed('it has a carriage return outside quotes');
      else buffer[to++] = byte;
    }
    column.length = to;
    return at;
  }

  #unescape(bytes: Buffer, start: number, end: number, column: Fields): number {
    const { delimiter } = this.#options;
    const buffer = column.reserve(end - start);
    let [at, to] = [start, column.length];
    for (; at < end && bytes[at] !== delimiter; at++) {
      if (bytes[at] === RETURN) throw this.#malformed('it has a carriage return, which must be written as \\r');
      if (bytes[at] !== BACKSLASH) buffer[to++] = bytes[at];
      else if (at + 1 < end) {
        const [digits, octal, hex] = BYTE_ESCAPE.exec(bytes.toString('latin1', at + 1, Math.min(at + 4, end))) ?? [];
        buffer[to++] = digits
          ? Number.parseInt(octal ?? hex, octal ? 8 : 16)
          : (ESCAPED.get(bytes[at + 1]) ?? bytes[at + 1]);
        at += digits?.length ?? 1;
      }
    }
    column.length = to;
    return at;
  }

  #takeTuple(bytes: Buffer, start: number, columns: readonly Fields[]): number {
    if (this.#skipsNext) return this.#takeSignature(bytes, start);
    if (start + 2 > bytes.length) return -1;
    const count = bytes.readInt16BE(start);
    this.#hasEnded = count === -1;
    if (this.#hasEnded) return start + 2;
    if (count !== columns.length) throw this.#malformed(`it has ${count} fields for ${columns.length} columns`);
    let end = start + 2;
    for (let field = 0; field < count; field++) {
      if (end + 4 > bytes.length) return -1;
      if (bytes.readInt32BE(end) < -1) throw this.#malformed('a field has a length that cannot be');
      end += 4 + Math.max(0, bytes.readInt32BE(end));
    }
    if (end > bytes.length) return -1;
    let at = start + 2;
    for (const column of columns) {
      const length = bytes.readInt32BE(at);
      column.copy(bytes, at + 4, at + 4 + Math.max(0, length));
      column.finish(length < 0, length);
      at += 4 + Math.max(0, length);
    }
    this.lineCount++;
    return end;
  }

  #takeSignature(bytes: Buffer, start: number): number {
    const extensions = start + BINARY_SIGNATURE.length + 8;
    if (extensions > bytes.length) return -1;
    // The high half of the flags is for what a reader may not ignore.
    if (!startsWith(bytes, start, BINARY_SIGNATURE) || bytes.readUInt16BE(extensions - 8) !== 0)
      throw this.#malformed('it does not start as the binary format does');
    const end = extensions + bytes.readUInt32BE(extensions - 4);
    this.#skipsNext = end > bytes.length;
    return this.#skipsNext ? -1 : end;
  }

  #malformed(problem: string): OrdinalError {
    return new OrdinalError('BAD_FILE', `COPY, line ${this.lineCount + 1}: ${problem}.`);
  }
}

/** Copies a field up to the first byte that has a meaning, and gives where that is. Most fields have none but their end. */
function copyPlain(bytes: Buffer, start: number, end: number, hasMeaning: Uint8Array, column: Fields): number {
  const buffer = column.reserve(end - start);
  let to = column.length;
  let at = start;
  for (; at < end; at++) {
    const byte = bytes[at];
    if (hasMeaning[byte] !== 0) break;
    buffer[to++] = byte;
  }
  column.length = to;
  return at;
}

/** A line end after a backslash is part of its field. */
function endOfTextLine(bytes: Buffer, start: number): number {
  for (let stop = nextOf(bytes, NEWLINE, start); ; stop = nextOf(bytes, NEWLINE, stop + 1)) {
    let before = stop;
    while (before > start && bytes[before - 1] === BACKSLASH) before--;
    if (stop === bytes.length || (stop - before) % 2 === 0) return stop;
  }
}

/** The end of the bytes, if there is no such byte. */
function nextOf(bytes: Buffer, byte: number, start: number): number {
  const at = bytes.indexOf(byte, start);
  return at < 0 ? bytes.length : at;
}

function startsWith(bytes: Buffer, start: number, prefix: Buffer): boolean {
  for (let at = 0; at < prefix.length; at++) if (bytes[start + at] !== prefix[at]) return false;
  return true;
}
