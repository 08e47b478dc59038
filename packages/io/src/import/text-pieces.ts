/** Cuts a text file into runs of whole records, without decoding it. */

import { isUtf8 } from 'node:buffer';
import { OrdinalError, type Workspace } from '@ordinaldb/runtime';
import { chunksOf, type FileHandle, type InputFile, readInto, readRangeSync, withFile } from './file.ts';

/** Node keeps the text of a megabyte or more outside V8's heap, where it lingers until a full collection. */
const PIECE_BYTES = 768 * 1024;
const MAX_RECORD_BYTES = 64 * 2 ** 20;
export const LINE_FEED = 0x0a;

export interface TextPiece {
  /** The file's, for messages. */
  readonly name: string;
  /** Whole records, each with its line end, of a file that is compressed or in another encoding. */
  readonly bytes?: Uint8Array;
  /** Where any other file has them, for the thread that takes the piece to read. A last line end may be missing. */
  readonly stored?: {
    readonly file: FileHandle;
    readonly start: number;
    readonly length: number;
    readonly newline: number;
  };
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
  const handle = { path: file.path, name, inode: file.inode };
  // Chunks lack the byte order mark.
  let chunksEnd = readRangeSync(file.path, 0, Math.min(3, file.sizeBytes)).join() === '239,187,191' ? 3 : 0;
  const pieceOf = (bytes: Buffer, start: number, length: number): TextPiece => {
    const lines = { name, firstLine, lineCount: count(bytes, newline) };
    return file.isGzip || file.encoding
      ? { ...lines, bytes: new Uint8Array(bytes) }
      : { ...lines, stored: { file: handle, start, length, newline } };
  };
  let held = Buffer.alloc(0);
  let heldBytes = 0;
  const hold = (chunk: Buffer): void => {
    if (heldBytes + chunk.length > held.length) {
      const larger = Buffer.allocUnsafeSlow(2 * heldBytes + chunk.length);
      held.copy(larger, 0, 0, heldBytes);
      held = larger;
    }
    heldBytes += chunk.copy(held, heldBytes);
  };
  let wantedBytes = PIECE_BYTES;
  for await (let { chunk, bytesRead } of chunksOf(file)) {
    chunksEnd += chunk.length;
    for (; firstLine <= framing.skipLines && chunk.includes(newline); firstLine++) {
      chunk = chunk.subarray(chunk.indexOf(newline) + 1);
    }
    if (firstLine <= framing.skipLines) continue;
    hold(chunk);
    if (heldBytes < wantedBytes) continue;

    const bytes = held.subarray(0, heldBytes);
    const length = framing.wholeLength(bytes);
    if (length === 0 && heldBytes >= MAX_RECORD_BYTES) {
      const problem = 'the record is longer than the limit of 64 MB. A quote may have been left open';
      throw new OrdinalError('LIMIT_EXCEEDED', `${name}, line ${firstLine}: ${problem}.`);
    }
    heldBytes -= length;
    // Doubling keeps the search for the end of a long record linear.
    wantedBytes = Math.min(MAX_RECORD_BYTES, Math.max(PIECE_BYTES, 2 * heldBytes));
    if (length === 0) continue;
    const text = pieceOf(bytes.subarray(0, length), chunksEnd - bytes.length, length);
    held.copyWithin(0, length, bytes.length);
    firstLine += text.lineCount;
    yield { text, bytesRead, isLast: false };
  }
  const length = heldBytes;
  if (length > 0 && held[length - 1] !== newline) hold(Buffer.of(newline));
  const text = pieceOf(held.subarray(0, heldBytes), chunksEnd - length, length);
  yield { text, bytesRead: file.sizeBytes, isLast: true };
}

/** Eight bytes at a time, since this runs over the whole file on the caller's thread. */
function count(bytes: Uint8Array, wanted: number): number {
  const words = new Int32Array(bytes.buffer, 0, (bytes.length >> 3) << 1);
  const pattern = Math.imul(wanted, 0x01010101);
  const zerosOf = (word: number): number => (~(((word & 0x7f7f7f7f) + 0x7f7f7f7f) | 0 | word) >> 7) & 0x01010101;
  let found = 0;
  for (let at = 0, end = words.length; at < end; at += 2)
    found += Math.imul(zerosOf(words[at] ^ pattern) + zerosOf(words[at + 1] ^ pattern), 0x01010101) >> 24;
  return found + bytes.subarray(4 * words.length).filter((byte) => byte === wanted).length;
}

type PieceText = Pick<TextPiece, 'bytes' | 'stored'>;

/** Puts a piece's text at the start of what `allocate` gives. */
function load({ bytes, stored }: PieceText, allocate: (length: number) => Buffer): Buffer {
  if (!stored) {
    const copy = allocate(bytes?.length ?? 0);
    copy.set(bytes ?? []);
    return copy;
  }
  const { file, start, length, newline } = stored;
  const buffer = allocate(length + 1);
  withFile(file, (fd) => readInto(fd, buffer.subarray(0, length), start));
  buffer[length] = newline;
  return length === 0 || buffer[length - 1] === newline ? buffer.subarray(0, length) : buffer;
}

/** A copy in shared memory, which the caller may change. */
export function bytesOf(piece: PieceText, space: Workspace): { address: number; bytes: Buffer } {
  const bytes = load(piece, (length) => space.heap.bytes(space.allocate(length), length));
  return { address: bytes.byteOffset, bytes };
}

export function ownBytes(piece: PieceText): Uint8Array {
  return piece.bytes ?? load(piece, Buffer.allocUnsafe);
}

export function decodeText(piece: Omit<TextPiece, 'lineCount'>, newline: number): string {
  const { name, firstLine } = piece;
  const bytes = ownBytes(piece);
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (isUtf8(buffer)) return buffer.toString();
  const lines = buffer.toString('latin1').split(String.fromCharCode(newline));
  const line = firstLine + lines.findIndex((text) => !isUtf8(Buffer.from(text, 'latin1')));
  throw new OrdinalError(
    'BAD_FILE',
    `${name}, line ${line}: the text is not UTF-8. Set the option encoding, such as to windows-1252 or utf-16le.`,
  );
}
