/** Cuts a text file into runs of whole records, without decoding it. */

import { isUtf8 } from 'node:buffer';
import { OrdinalError } from '@ordinaldb/runtime';
import { chunksOf, type InputFile } from './file.ts';

/** Node keeps the text of a megabyte or more outside V8's heap, where it lingers until a full collection. */
const PIECE_BYTES = 768 * 1024;
const MAX_RECORD_BYTES = 64 * 2 ** 20;
export const LINE_FEED = 0x0a;

export interface TextPiece {
  /** The file's, for messages. */
  readonly name: string;
  /** Whole records, each with its line end. */
  readonly bytes: Uint8Array;
  readonly firstLine: number;
  readonly lineCount: number;
}

export interface Framing {
  /** The byte that ends a line. */
  readonly newline: number;
  readonly skipLines: number;
  /** The length of the whole records that the bytes start with. */
  wholeLength(bytes: Buffer): number;
}

export async function* textPieces(
  file: InputFile,
  framing: Framing,
): AsyncIterable<{ text: TextPiece; bytesRead: number; isLast: boolean }> {
  const { name } = file;
  const { newline } = framing;
  let firstLine = 1;
  const pieceOf = (bytes: Buffer): TextPiece => ({ name, bytes, firstLine, lineCount: count(bytes, newline) });
  let held: Buffer[] = [];
  let heldBytes = 0;
  let wantedBytes = PIECE_BYTES;
  for await (let { chunk, bytesRead } of chunksOf(file)) {
    for (; firstLine <= framing.skipLines && chunk.includes(newline); firstLine++) {
      chunk = chunk.subarray(chunk.indexOf(newline) + 1);
    }
    if (firstLine <= framing.skipLines) continue;
    held.push(chunk);
    heldBytes += chunk.length;
    if (heldBytes < wantedBytes) continue;

    const bytes = join(held, heldBytes);
    const length = framing.wholeLength(bytes);
    if (length === 0 && heldBytes >= MAX_RECORD_BYTES) {
      const problem = 'the record is longer than the limit of 64 MB. A quote may have been left open';
      throw new OrdinalError('LIMIT_EXCEEDED', `${name}, line ${firstLine}: ${problem}.`);
    }
    held = [Buffer.from(bytes.subarray(length))];
    heldBytes -= length;
    // Doubling keeps the search for the end of a long record linear.
    wantedBytes = Math.min(MAX_RECORD_BYTES, Math.max(PIECE_BYTES, 2 * heldBytes));
    if (length === 0) continue;
    const text = pieceOf(bytes.subarray(0, length));
    firstLine += text.lineCount;
    yield { text, bytesRead, isLast: false };
  }
  const ended = join([...held, Buffer.of(newline)], heldBytes + 1);
  const bytes = heldBytes === 0 || ended[heldBytes - 1] === newline ? ended.subarray(0, heldBytes) : ended;
  yield { text: pieceOf(bytes), bytesRead: file.sizeBytes, isLast: true };
}

/** In a buffer of its own, which can go to a worker: `Buffer.concat` may use the shared pool. */
function join(chunks: readonly Buffer[], length: number): Buffer {
  const bytes = Buffer.allocUnsafeSlow(length);
  let at = 0;
  for (const chunk of chunks) at += chunk.copy(bytes, at);
  return bytes;
}

/** Four bytes at a time, since this runs over the whole file on the caller's thread. */
function count(bytes: Uint8Array, wanted: number): number {
  const words = new Int32Array(bytes.buffer, 0, bytes.length >> 2);
  const pattern = wanted * 0x01010101;
  let found = 0;
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ^ pattern;
    // The top bit of each byte that is zero.
    const zeros = ~(((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) & 0x80808080;
    found += Math.imul(zeros >>> 7, 0x01010101) >>> 24;
  }
  return found + bytes.subarray(4 * words.length).filter((byte) => byte === wanted).length;
}

export function decodeText({ name, bytes, firstLine }: Omit<TextPiece, 'lineCount'>, newline: number): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (isUtf8(buffer)) return buffer.toString();
  const lines = buffer.toString('latin1').split(String.fromCharCode(newline));
  const line = firstLine + lines.findIndex((text) => !isUtf8(Buffer.from(text, 'latin1')));
  throw new OrdinalError(
    'BAD_FILE',
    `${name}, line ${line}: the text is not UTF-8. Set the option encoding, such as to windows-1252 or utf-16le.`,
  );
}
