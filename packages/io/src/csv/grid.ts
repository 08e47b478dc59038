/**
 * The fields of a regular piece of CSV, found and dictionary-encoded as bytes.
 *
 * The parser makes a string of every field, which costs several times what all the rest of an import does. Most
 * pieces need no parser: each line is a row of the right width, and a quote only ever wraps a whole field. Here
 * such a piece costs a string for each distinct field. Any other piece is left to the parser, and so is every error.
 */

import { isAscii, isUtf8 } from 'node:buffer';
import { type EncodedFields, isWorthEncoding } from './column.ts';
import { CARRIAGE_RETURN, QUOTE, SPACE, type Syntax } from './records.ts';

export interface Grid {
  readonly rowCount: number;
  column(index: number): EncodedFields;
}

/** `bytes` end with a line end. */
export function readGrid(bytes: Buffer, lineCount: number, width: number, syntax: Syntax): Grid | undefined {
  if (syntax.delimiter.length > 1 || !isUtf8(bytes)) return undefined;
  const bounds = findBounds(bytes, lineCount, width, syntax.delimiter.charCodeAt(0), syntax.newline.charCodeAt(0));
  if (!bounds) return undefined;
  const ascii = isAscii(bytes) ? bytes.toString('latin1') : undefined;
  const textAt = (at: number): string =>
    ascii?.slice(bounds[at], bounds[at + 1]) ?? bytes.toString('utf8', bounds[at], bounds[at + 1]);
  const rowCount = bounds.length / (2 * width);
  return {
    rowCount,
    column(index) {
      const { firsts, codes } = encode(bytes, bounds, 2 * index, 2 * width) ?? {};
      const places = firsts ?? Array.from({ length: rowCount }, (_, row) => 2 * (row * width + index));
      return { terms: places.map(textAt), codes };
    },
  };
}

/** The start and end of each field, row by row, or nothing if the piece is not regular. */
function findBounds(
  bytes: Buffer,
  lineCount: number,
  width: number,
  delimiter: number,
  newline: number,
): Int32Array | undefined {
  // A field takes at least the byte that ends it.
  const bounds = new Int32Array(2 * Math.min(lineCount * width, bytes.length));
  let size = 0;
  for (let at = 0; at < bytes.length; ) {
    let hasValue = false;
    for (let remaining = width - 1; remaining >= 0; remaining--) {
      let start = at;
      let end: number;
      let byte = bytes[at++];
      if (byte === QUOTE) {
        start = at;
        do byte = bytes[at++];
        while (byte !== QUOTE && byte !== newline);
        end = at - 1;
        if (byte === newline) return undefined;
        if (bytes[at] === CARRIAGE_RETURN && newline !== CARRIAGE_RETURN && remaining === 0) at++;
        byte = bytes[at++];
      } else {
        while (byte !== delimiter && byte !== newline) byte = bytes[at++];
        end = at - 1;
        while (remaining === 0 && end > start && bytes[end - 1] === CARRIAGE_RETURN) end--;
      }
      if (byte !== (remaining === 0 ? newline : delimiter)) return undefined;
      if (end > start && bytes[start] > SPACE) hasValue = true;
      bounds[size++] = start;
      bounds[size++] = end;
    }
    if (!hasValue) return undefined;
  }
  return bounds;
}

/** Each row's code, and where in `bounds` each code first occurs. The table is open-addressed, with FNV-1a hashes. */
function encode(
  bytes: Buffer,
  bounds: Int32Array,
  first: number,
  step: number,
): { firsts: number[]; codes: Int32Array } | undefined {
  const codes = new Int32Array(bounds.length / step);
  const shift = Math.clz32(codes.length | 1) - 1;
  const slots = new Int32Array(2 ** (32 - shift)).fill(-1);
  const firsts: number[] = [];
  for (let row = 0, at = first; row < codes.length; row++, at += step) {
    if (!isWorthEncoding(row, firsts.length)) return undefined;
    const start = bounds[at];
    const end = bounds[at + 1];
    let hash = 0x811c9dc5 | 0;
    for (let index = start; index < end; index++) hash = Math.imul(hash ^ bytes[index], 0x01000193);
    let slot = Math.imul(hash, 0x9e3779b1) >>> shift;
    for (; slots[slot] >= 0; slot = (slot + 1) & (slots.length - 1)) {
      const known = firsts[slots[slot]];
      if (isSame(bytes, start, end, bounds[known], bounds[known + 1])) break;
    }
    if (slots[slot] < 0) slots[slot] = firsts.push(at) - 1;
    codes[row] = slots[slot];
  }
  return { firsts, codes };
}

function isSame(bytes: Buffer, start: number, end: number, otherStart: number, otherEnd: number): boolean {
  if (end - start !== otherEnd - otherStart) return false;
  for (let at = start, other = otherStart; at < end; at++, other++) if (bytes[at] !== bytes[other]) return false;
  return true;
}
