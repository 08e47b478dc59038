/**
 * JSON text, read and written without loss: integers beyond 2^53 are `bigint`s, a repeated key is refused, and a
 * document goes out as it came in. `JSON` does the work, and only the texts that need more pay for more.
 */

import { randomUUID } from 'node:crypto';

const MAY_BE_LONG = /[[:,\s]-?\d{16}/;
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/.source;
const STRING_OR_NUMBER = new RegExp(`${STRING}|-?\\d+(?:\\.\\d+)?(?:[eE][+-]?\\d+)?`, 'g');
const KEY_OR_BRACE = new RegExp(`(${STRING})(\\s*:)?|[{}]`, 'g');
/** No number field holds more, and reading digits costs the square of their count. */
const LONG = /^-?\d{16,40}$/;
/** What `JSON` cannot hold passes through it as a string that starts with this, which no one else can know. */
const MARK = randomUUID();
const MARKED = new RegExp(`"${MARK}(\\d+)"`, 'g');

/** While `writeJson` runs: the texts that take the place of its marks. */
let verbatim: string[] | undefined;
let spellsSources = true;
const markOf = (text: string): string | undefined => verbatim && MARK + (verbatim.push(text) - 1);

/** A number that JavaScript would write otherwise, such as `1.0` or `1e3`. */
export class Numeral {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  get [Symbol.toStringTag](): string {
    return 'Numeral';
  }

  toString(): string {
    return this.text;
  }

  toJSON(): unknown {
    return markOf(this.text) ?? Number(this.text);
  }
}

const isLong = (digits: string): boolean => LONG.test(digits) && !Number.isSafeInteger(Number(digits));

/** Parses valid JSON, and gives the numbers that `isSpecial` picks as `bigint`s or `Numeral`s. */
function parseMarking(text: string, isSpecial: (digits: string) => boolean, plain?: unknown): unknown {
  const marked = text.replace(STRING_OR_NUMBER, (token) =>
    token[0] !== '"' && isSpecial(token) ? `"${MARK}${token}"` : token,
  );
  if (marked.length === text.length) return plain ?? JSON.parse(text);
  return JSON.parse(marked, (_, value) => {
    if (typeof value !== 'string' || !value.startsWith(MARK)) return value;
    const digits = value.slice(MARK.length);
    return isLong(digits) ? BigInt(digits) : new Numeral(digits);
  });
}

/** For text that was checked when it came in. */
export function parseStored(text: string): unknown {
  const plain = JSON.parse(text);
  return MAY_BE_LONG.test(text) ? parseMarking(text, isLong, plain) : plain;
}

/** Throws a `SyntaxError`. */
export function parseJson(text: string): unknown {
  const plain = JSON.parse(text);
  const { keyCount, isExact } = survey(plain);
  if (keyCount !== mostKeys(text)) refuseRepeatedKey(text);
  return isExact ? plain : parseMarking(text, isLong, plain);
}

/** Parses text that is known to be JSON so that every number keeps its spelling. */
export function parseNumerals(text: string): unknown {
  return parseMarking(text, (digits) => isLong(digits) || String(Number(digits)) !== digits);
}

/** How many keys a value has in all, and whether each of its numbers is small enough to have lost no digit. */
function survey(root: unknown): { keyCount: number; isExact: boolean } {
  let [keyCount, isExact] = [0, true];
  const waiting: object[] = [];
  for (let value: object | undefined = typeof root === 'object' && root ? root : [root]; value; value = waiting.pop()) {
    const items = Array.isArray(value) ? value : Object.values(value);
    if (items !== value) keyCount += items.length;
    for (const item of items) {
      if (typeof item === 'number') isExact &&= Math.abs(item) <= Number.MAX_SAFE_INTEGER;
      else if (typeof item === 'object' && item !== null) waiting.push(item);
    }
  }
  return { keyCount, isExact };
}

/** Counts the colons that follow a quote. A string may have some too. */
function mostKeys(text: string): number {
  let count = 0;
  for (let colon = text.indexOf(':'); colon >= 0; colon = text.indexOf(':', colon + 1)) {
    let before = colon - 1;
    while (text.charCodeAt(before) <= 0x20) before--;
    if (text[before] === '"') count++;
  }
  return count;
}

function refuseRepeatedKey(text: string): void {
  const open: Set<string>[] = [];
  for (const [token, string, colon] of text.matchAll(KEY_OR_BRACE)) {
    if (token === '{') open.push(new Set());
    else if (token === '}') open.pop();
    else if (colon) {
      const [keys, key] = [open[open.length - 1], JSON.parse(string)];
      if (keys.has(key)) throw new SyntaxError(`Duplicate field ${string.slice(0, 100)}`);
      keys.add(key);
    }
  }
}

type Source = Record<string, unknown>;

/** A stored document, or a part of it, as plain values which `writeJson` writes with their original spelling. */
export function sourceOf(text: string, filter?: (source: Source) => Source): Source {
  const shown = filter ? writeJson(filter(parseNumerals(text) as Source)) : text;
  const source = parseStored(shown) as Source;
  if (Object.hasOwn(source, 'toJSON')) return source;
  return Object.defineProperty(source, 'toJSON', {
    value: () => (spellsSources && markOf(shown)) || source,
    writable: true,
  });
}

export function writeJson(value: unknown, indent?: number): string {
  const texts: string[] = [];
  verbatim = texts;
  try {
    const marked = stringify(value, indent);
    return texts.length === 0 ? marked : marked.replace(MARKED, (_, number) => texts[number]);
  } finally {
    verbatim = undefined;
  }
}

/** For a caller's own values, among which may be a source that it has changed since `sourceOf` gave it. */
export function writeGivenJson(value: unknown): string {
  spellsSources = false;
  try {
    return writeJson(value);
  } finally {
    spellsSources = true;
  }
}

function stringify(value: unknown, indent: number | undefined): string {
  try {
    return JSON.stringify(value, undefined, indent);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    return JSON.stringify(value, (_, item) => (typeof item === 'bigint' ? markOf(String(item)) : item), indent);
  }
}
