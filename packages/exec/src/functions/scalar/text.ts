/** One row's text, as UTF-8 bytes where they lie, and the writers of new texts. A loop reuses these objects for every row. */

import { type Flat, flat } from '@ordinaldb/columns';
import { type Allocation, type Kernels, OrdinalError, SPAN, type Workspace } from '@ordinaldb/runtime';

export const MAX_TEXT_BYTES = 2 ** 26;
const FIRST_CHUNK_BYTES = 1024;
const MOST_CHUNK_BYTES = 128 * 1024;
/** Up to this many bytes, a loop here costs less than a call of a kernel. */
const FEW_BYTES = 4;

/** Refuses text that is too long before it is made. */
export function checkTextBytes(byteCount: number): void {
  if (byteCount > MAX_TEXT_BYTES)
    throw new OrdinalError('LIMIT_EXCEEDED', `A function would make text past the limit of ${MAX_TEXT_BYTES} bytes.`);
}

/** The bytes from the address `start` up to `end`. Methods take and give addresses, and a character is a code point. */
export class Text {
  readonly space: Workspace;
  readonly kernels: Kernels;
  /** The whole of the shared memory. */
  readonly bytes: Uint8Array;
  start = 0;
  end = 0;

  constructor(space: Workspace) {
    this.space = space;
    this.kernels = space.kernels;
    this.bytes = space.heap.u8;
  }

  get byteLength(): number {
    return this.end - this.start;
  }

  /** Makes this a part of itself. Returned from a function, that is a result for which nothing is copied. */
  narrow(start: number, end: number): this {
    this.start = start;
    this.end = end;
    return this;
  }

  /** Narrows this to the characters from index `from` up to `to`, neither of which is negative. */
  slice(from: number, to: number): this {
    const start = this.skip(this.start, from);
    return this.narrow(start, this.skip(start, to - from));
  }

  isAscii(): boolean {
    return this.kernels.isAscii(this.start, this.end - this.start) !== 0;
  }

  /** How many characters there are before `end`. */
  characterCount(end = this.end): number {
    return this.kernels.characterCount(this.start, end - this.start);
  }

  /** Where the character that is `count` after the one at `from` starts, or `end`. */
  skip(from: number, count: number): number {
    const left = this.end - from;
    if (count <= 0) return from;
    return count >= left ? this.end : from + this.kernels.bytesOfCharacters(from, left, count);
  }

  /** Where the character that is `count` before the one at `from` starts, or `start`. */
  skipBack(from: number, count: number): number {
    const { bytes, start } = this;
    let at = from;
    for (let left = count; left > 0 && at > start; ) if ((bytes[--at] & 0xc0) !== 0x80) left--;
    return at;
  }

  /** Where the character after the one at `at` starts. */
  next(at: number): number {
    const lead = this.bytes[at];
    return lead < 0x80 ? at + 1 : Math.min(this.end, at + (lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4));
  }

  codePointAt(at: number): number {
    const { bytes } = this;
    const lead = bytes[at];
    if (lead < 0x80) return lead;
    const second = bytes[at + 1] & 0x3f;
    if (lead < 0xe0) return ((lead & 0x1f) << 6) | second;
    const two = (second << 6) | (bytes[at + 2] & 0x3f);
    return lead < 0xf0 ? ((lead & 0x0f) << 12) | two : ((lead & 0x07) << 18) | (two << 6) | (bytes[at + 3] & 0x3f);
  }

  /** Where `part` first lies at or after `from`, or -1. */
  indexOf(part: Text, from = this.start): number {
    const offset = this.kernels.findBytes(from, this.end - from, part.start, part.end - part.start);
    return offset < 0 ? -1 : from + offset;
  }

  indexOfByte(byte: number, from: number): number {
    const offset = this.kernels.findByte(from, this.end - from, byte);
    return offset < 0 ? -1 : from + offset;
  }

  /** Whether `part` lies at `at`. */
  hasAt(part: Text, at: number): boolean {
    const length = part.end - part.start;
    return at >= this.start && at + length <= this.end && this.kernels.sameBytes(at, part.start, length) !== 0;
  }

  /** A copy as a string, which costs as much as some 200 bytes of any other work. */
  toString(): string {
    return this.space.heap.bytes(this.start, this.end - this.start).toString();
  }
}

/** The text that has been appended for this row. Those of earlier rows lie before it, in chunks of the workspace. */
export class TextWriter extends Text {
  #limit = 0;
  #chunkBytes = FIRST_CHUNK_BYTES;

  /** Makes room for so many more bytes at `end`. That may move what this row has so far. */
  reserve(byteCount: number): void {
    if (this.end + byteCount > this.#limit) this.#grow(byteCount);
  }

  append(text: Text): this {
    return this.appendRange(text.start, text.end);
  }

  appendRange(start: number, end: number): this {
    const length = end - start;
    this.reserve(length);
    const { bytes, end: to } = this;
    if (length > FEW_BYTES) this.kernels.copyText(to, start, length);
    else for (let index = 0; index < length; index++) bytes[to + index] = bytes[start + index];
    this.end = to + length;
    return this;
  }

  appendByte(byte: number): this {
    this.reserve(1);
    this.bytes[this.end++] = byte;
    return this;
  }

  appendCodePoint(point: number): this {
    if (point < 0x80) return this.appendByte(point);
    const following = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    this.appendByte(((0xff80 >> following) & 0xff) | (point >> (6 * following)));
    for (let shift = 6 * following - 6; shift >= 0; shift -= 6) this.appendByte(0x80 | ((point >> shift) & 0x3f));
    return this;
  }

  appendString(text: string): this {
    this.reserve(text.length);
    const { bytes, end } = this;
    let index = 0;
    for (; index < text.length && text.charCodeAt(index) < 0x80; index++) bytes[end + index] = text.charCodeAt(index);
    this.end = end + index;
    if (index === text.length) return this;
    const rest = text.slice(index);
    const length = Buffer.byteLength(rest);
    this.reserve(length);
    this.end += this.space.heap.bytes(this.end, length).write(rest);
    return this;
  }

  /** The digits of a whole number from 0 to 2^53, after as many zeros as make them `width` long. */
  appendDigits(value: number, width = 1): this {
    if (value >= 1e9) {
      const low = value % 1e9;
      return this.appendDigits((value - low) / 1e9, width - 9).appendDigits(low, 9);
    }
    let rest = value | 0;
    let length = 1;
    for (let bound = 10; length < 9 && rest >= bound; bound *= 10) length++;
    if (length < width) length = width;
    this.reserve(length);
    const { bytes, end } = this;
    for (let at = end + length - 1; at >= end; at--) {
      const tens = (rest / 10) | 0;
      bytes[at] = 48 + rest - tens * 10;
      rest = tens;
    }
    this.end = end + length;
    return this;
  }

  #grow(byteCount: number): void {
    const written = this.end - this.start;
    checkTextBytes(written + byteCount);
    this.space.checkStop();
    const size = Math.min(MAX_TEXT_BYTES, Math.max(this.#chunkBytes, 2 * written + byteCount));
    this.#chunkBytes = Math.min(MOST_CHUNK_BYTES, 4 * this.#chunkBytes);
    const chunk = this.space.allocate(size);
    this.kernels.copyBytes(chunk, this.start, written);
    this.narrow(chunk, chunk + written);
    this.#limit = chunk + size;
  }
}

/** A list of texts that lie elsewhere. `start` and `end` count items: this row's are those between them. */
export class TextListWriter {
  readonly #space: Workspace;
  readonly #words: Uint32Array;
  #capacity = 0;
  #spans = 0 as Allocation;
  #nullItems: number[] = [];
  start = 0;
  end = 0;

  constructor(space: Workspace) {
    this.#space = space;
    this.#words = space.heap.u32;
  }

  push(start: number, end: number): this {
    if (this.end === this.#capacity) this.#grow();
    const word = (this.#spans >>> 2) + 2 * this.end++;
    this.#words[word] = start;
    this.#words[word + 1] = end - start;
    return this;
  }

  pushNull(): this {
    this.#nullItems.push(this.end);
    return this.push(0, 0);
  }

  /** The items of all the rows. */
  get items(): Flat {
    const space = this.#space;
    const nulls = this.#nullItems.length > 0 ? space.zeroed(this.end) : 0;
    for (const item of this.#nullItems) space.heap.u8[nulls + item] = 1;
    return flat(SPAN, this.#spans || space.zeroed(8), this.end, nulls);
  }

  #grow(): void {
    const old = this.#spans;
    this.#capacity = Math.max(256, 4 * this.#capacity);
    this.#spans = this.#space.allocate(this.#capacity * 8);
    this.#space.heap.copy(this.#spans, old, this.end * 8);
    if (old) this.#space.free(old);
  }
}
