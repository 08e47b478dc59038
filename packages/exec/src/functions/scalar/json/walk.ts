/** For functions that walk one value themselves. They hold it as the addresses of its first byte and of its end. */

import { OrdinalError } from '@ordinaldb/runtime';
import type { Text, TextWriter } from '../text.ts';

export const [QUOTE, COMMA, COLON, BACKSLASH, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] =
  Buffer.from('",:\\[]{}');
const [LETTER_F, LETTER_N, LETTER_T] = Buffer.from('fnt');

/** The functions that rebuild a value do so by recursion. */
const MAX_DEPTH = 500;

export type Sort = 'OBJECT' | 'ARRAY' | 'VARCHAR' | 'NUMBER' | 'BOOLEAN' | 'NULL';

export function sortOf(bytes: Uint8Array, start: number): Sort {
  const first = bytes[start];
  if (first === QUOTE) return 'VARCHAR';
  if (first < COLON) return 'NUMBER';
  if (first === LETTER_T || first === LETTER_F) return 'BOOLEAN';
  return first === LETTER_N ? 'NULL' : first === OPEN_ARRAY ? 'ARRAY' : 'OBJECT';
}

/** A value and, if it is an object's member, its key with the quotes. */
export interface Node {
  readonly start: number;
  readonly end: number;
  readonly keyStart: number;
  readonly keyEnd: number;
  readonly depth: number;
}

export const rootOf = ({ start, end }: Text): Node => ({ start, end, keyStart: 0, keyEnd: 0, depth: 0 });

/** Nothing, unless it is an object or an array. Any `Text` gives access to the memory. */
export function childrenOf({ bytes, kernels }: Text, { start, end, depth }: Node): Node[] {
  const children: Node[] = [];
  const isObject = bytes[start] === OPEN_OBJECT;
  if (!isObject && bytes[start] !== OPEN_ARRAY) return children;
  if (depth === MAX_DEPTH)
    throw new OrdinalError('LIMIT_EXCEEDED', `JSON is nested deeper than the limit of ${MAX_DEPTH} levels.`);
  for (let at = kernels.nextJsonChild(start, end); at < end; ) {
    const keyStart = at;
    const keyEnd = isObject ? kernels.jsonValueEnd(at, end) : at;
    if (isObject) at = kernels.nextJsonChild(keyEnd, end);
    const after = kernels.jsonValueEnd(at, end);
    children.push({ start: at, end: after, keyStart, keyEnd, depth: depth + 1 });
    at = kernels.nextJsonChild(after, end);
  }
  return children;
}

/** The string, number or literal between two addresses, as `JSON.parse` reads it. */
export function scalarAt({ space }: Text, start: number, end: number): unknown {
  return JSON.parse(space.heap.bytes(start, end - start).toString());
}

export function keyOf(memory: Text, { keyStart, keyEnd }: Node): string {
  const { bytes } = memory;
  let key = '';
  for (let at = keyStart + 1; at < keyEnd - 1; at++) {
    if (bytes[at] >= 0x80 || bytes[at] === BACKSLASH) return scalarAt(memory, keyStart, keyEnd) as string;
    key += String.fromCharCode(bytes[at]);
  }
  return key;
}

const hasEscape = ({ bytes }: Text, { keyStart, keyEnd }: Node): boolean => {
  for (let at = keyStart; at < keyEnd; at++) if (bytes[at] === BACKSLASH) return true;
  return false;
};

/** Negative, zero or positive, by the bytes that are written. */
function compareSpellings({ bytes }: Text, a: Node, b: Node): number {
  const shorter = Math.min(a.keyEnd - a.keyStart, b.keyEnd - b.keyStart) - 1;
  for (let at = 1; at < shorter; at++)
    if (bytes[a.keyStart + at] !== bytes[b.keyStart + at]) return bytes[a.keyStart + at] - bytes[b.keyStart + at];
  return a.keyEnd - a.keyStart - (b.keyEnd - b.keyStart);
}

const FEW_MEMBERS = 16;

/** An object's members, or none of any other value. Of two with one key, the first counts. */
export class Members {
  readonly all: Node[];
  readonly #memory: Text;
  /** A few keys with no escapes are compared as bytes. */
  #byKey: Map<string, Node> | undefined;

  constructor(memory: Text, node: Node | undefined) {
    this.#memory = memory;
    this.all = node && memory.bytes[node.start] === OPEN_OBJECT ? childrenOf(memory, node) : [];
    if (this.all.length > FEW_MEMBERS || this.all.some((member) => hasEscape(memory, member))) this.#index();
  }

  /** The one with the key that a member of any object has. */
  find(other: Node): Node | undefined {
    if (this.#byKey || hasEscape(this.#memory, other)) return this.#index().get(keyOf(this.#memory, other));
    for (const member of this.all) if (compareSpellings(this.#memory, member, other) === 0) return member;
    return undefined;
  }

  sorted(): Node[] {
    const bytesOf = (member: Node): Buffer => Buffer.from(keyOf(this.#memory, member));
    return this.all.sort((a, b) =>
      this.#byKey ? bytesOf(a).compare(bytesOf(b)) : compareSpellings(this.#memory, a, b),
    );
  }

  #index(): Map<string, Node> {
    this.#byKey ??= new Map(this.all.toReversed().map((member) => [keyOf(this.#memory, member), member]));
    return this.#byKey;
  }
}

/** Writes a value without the space between its parts. */
export function copyValue(out: TextWriter, start: number, end: number): TextWriter {
  out.reserve(end - start);
  out.end = out.kernels.minifyJson(start, end, out.end);
  return out;
}

/** Writes a comma, unless this is the first child of its object or array. */
export function separate(out: TextWriter): TextWriter {
  const last = out.bytes[out.end - 1];
  return last === OPEN_ARRAY || last === OPEN_OBJECT ? out : out.appendByte(COMMA);
}

/** Starts a child: a comma if one is due, then its key if it has one. */
export function startChild(out: TextWriter, { keyStart, keyEnd }: Node): TextWriter {
  return keyEnd > keyStart ? separate(out).appendRange(keyStart, keyEnd).appendByte(COLON) : separate(out);
}

const ESCAPES = Array.from({ length: BACKSLASH + 1 }, (_, byte) =>
  JSON.stringify(String.fromCharCode(byte)).slice(1, -1),
);

export function writeString(out: TextWriter, { bytes, start, end }: Text): TextWriter {
  let written = start;
  out.appendByte(QUOTE);
  for (let at = start; at < end; at++) {
    const byte = bytes[at];
    if (byte >= 0x20 && byte !== QUOTE && byte !== BACKSLASH) continue;
    out.appendRange(written, at).appendString(ESCAPES[byte]);
    written = at + 1;
  }
  return out.appendRange(written, end).appendByte(QUOTE);
}
