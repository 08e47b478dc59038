/** Functions of text. Lengths and positions count code points, and the first position is 1. */

import { BIGINT, BOOLEAN, INTEGER, listOf, VARCHAR } from '@ordinaldb/columns';
import { nodeCrypto, OrdinalError } from '@ordinaldb/runtime';
import { aliased, defineBoxed, internal, simple } from './define.ts';
import type { Functions, ScalarFunction } from './function.ts';

const MAX_TEXT_LENGTH = 2 ** 26;
const SURROGATE = /[\ud800-\udfff]/;
const NOT_ASCII = /[^\0-\x7f]/;

/** Something to index by code point: for most text, the text itself. */
function characters(text: string): string | string[] {
  return SURROGATE.test(text) ? [...text] : text;
}

export function characterCount(text: string): number {
  return characters(text).length;
}

/** `String.slice`, by code point. */
export function sliceText(text: string, start: number, end?: number): string {
  const part = characters(text).slice(start, end);
  return typeof part === 'string' ? part : part.join('');
}

/** Refuses text that is too long before it is made. */
export function checkLength(length: number): void {
  if (length > MAX_TEXT_LENGTH) {
    throw new OrdinalError(
      'LIMIT_EXCEEDED',
      `A function would make text past the limit of ${MAX_TEXT_LENGTH} characters.`,
    );
  }
}

/** Changes case a character at a time, so that neither its neighbours nor the length of the text come into it. */
function caseMapping(map: (text: string) => string, exceptions: Record<string, string>): (text: string) => string {
  const mapOne = (character: string): string => {
    const mapped = map(character);
    return mapped.length === character.length ? mapped : (exceptions[character] ?? character);
  };
  return (text) => (NOT_ASCII.test(text) ? Array.from(text, mapOne).join('') : map(text));
}

export const lower = caseMapping((text) => text.toLowerCase(), { İ: 'i' });
const upper = caseMapping((text) => text.toUpperCase(), { ß: 'ẞ' });

/** A negative start counts from the end, and a negative count takes what comes before the start. */
function substring(text: string, start: bigint, count?: bigint): string {
  const from = start < 0n ? characterCount(text) + Number(start) : Number(start) - 1;
  const to = count === undefined ? Infinity : from + Number(count);
  return sliceText(text, Math.max(0, Math.min(from, to)), Math.max(0, from, to));
}

function trimming(sides: { start?: true; end?: true }): ScalarFunction {
  const trim = (text: string, unwanted?: string): string => {
    const all = characters(text);
    const drops = (character: string): boolean => unwanted?.includes(character) ?? /\p{Zs}/u.test(character);
    let [start, end] = [0, all.length];
    while (sides.start && start < end && drops(all[start])) start++;
    while (sides.end && start < end && drops(all[end - 1])) end--;
    return sliceText(text, start, end);
  };
  return simple([VARCHAR, VARCHAR], VARCHAR, trim, 1);
}

function padding(join: (text: string, pad: string) => string): ScalarFunction {
  return simple([VARCHAR, BIGINT, VARCHAR], VARCHAR, (text: string, width: bigint, fill: string) => {
    const missing = Number(width) - characterCount(text);
    if (missing <= 0) return sliceText(text, 0, Math.max(0, Number(width)));
    if (fill === '') throw new OrdinalError('BAD_VALUE', 'Cannot pad with empty text.');
    checkLength(missing);
    return join(text, sliceText(fill.repeat(Math.ceil(missing / characterCount(fill))), 0, missing));
  });
}

function split(text: string, separator: string): string[] {
  return separator === '' ? (text.match(/./gsu) ?? ['']) : text.split(separator);
}

export function joinText(parts: readonly string[], separator: string): string {
  checkLength(parts.reduce((length, part) => length + part.length + separator.length, 0));
  return parts.join(separator);
}

function translate(text: string, from: string, to: string): string {
  const [sources, targets] = [characters(from), characters(to)];
  return Array.from(text, (character) => {
    const index = sources.indexOf(character);
    return index < 0 ? character : (targets[index] ?? '');
  }).join('');
}

function character(codePoint: number): string {
  if (codePoint < 0 || codePoint > 0x10ffff || !String.fromCodePoint(codePoint).isWellFormed()) {
    throw new OrdinalError('BAD_VALUE', `No character has the code point ${codePoint}.`);
  }
  return String.fromCodePoint(codePoint);
}

/** Keeps combining marks, skin tones, flags and joined emoji in one piece. */
const CLUSTER = /\r\n|\p{RI}{2}|.(?:[\p{M}\p{EMod}]|\u200d\p{ExtPict}?)*/gsu;

const ofText = (apply: (text: string) => string): ScalarFunction => simple([VARCHAR], VARCHAR, apply);
const test = (holds: (text: string, part: string) => boolean): ScalarFunction =>
  simple([VARCHAR, VARCHAR], BOOLEAN, holds);
const digest = (algorithm: string): ScalarFunction =>
  ofText((text) => nodeCrypto().createHash(algorithm).update(text).digest('hex'));

/** Takes any number of values of any type as text, and skips the NULLs. */
function concatenation(required: number, join: (...parts: (string | null)[]) => string | null): ScalarFunction {
  return defineBoxed(
    (args) => (args.length < required ? undefined : { parameters: args.map(() => VARCHAR), returns: VARCHAR }),
    () => join,
    { takesNulls: true },
  );
}

const present = (parts: (string | null)[]): string[] => parts.filter((part) => part !== null);

export const textLength = simple([VARCHAR], BIGINT, (text: string) => BigInt(characterCount(text)));
export const textContains = test((text, part) => text.includes(part));

const strpos = simple([VARCHAR, VARCHAR], BIGINT, (text: string, part: string) => {
  const index = text.indexOf(part);
  return index < 0 ? 0n : BigInt(characterCount(text.slice(0, index)) + 1);
});

export const STRINGS: Functions = {
  strlen: simple([VARCHAR], BIGINT, (text: string) => BigInt(Buffer.byteLength(text))),
  lower: aliased(['lcase'], ofText(lower)),
  upper: aliased(['ucase'], ofText(upper)),
  starts_with: aliased(
    ['prefix'],
    test((text, part) => text.startsWith(part)),
  ),
  ends_with: aliased(
    ['suffix'],
    test((text, part) => text.endsWith(part)),
  ),
  strpos: aliased(['instr'], strpos),
  substring: aliased(['substr'], simple([VARCHAR, BIGINT, BIGINT], VARCHAR, substring, 2)),
  left: simple([VARCHAR, BIGINT], VARCHAR, (text: string, count: bigint) => sliceText(text, 0, Number(count))),
  right: simple([VARCHAR, BIGINT], VARCHAR, (text: string, count: bigint) =>
    count === 0n ? '' : sliceText(text, -Number(count)),
  ),
  trim: trimming({ start: true, end: true }),
  ltrim: trimming({ start: true }),
  rtrim: trimming({ end: true }),
  lpad: padding((text, pad) => pad + text),
  rpad: padding((text, pad) => text + pad),
  repeat: simple([VARCHAR, BIGINT], VARCHAR, (text: string, count: bigint) => {
    checkLength(text.length * Number(count));
    return count > 0n && text !== '' ? text.repeat(Number(count)) : '';
  }),
  replace: simple([VARCHAR, VARCHAR, VARCHAR], VARCHAR, (text: string, from: string, to: string) =>
    from === '' ? text : joinText(text.split(from), to),
  ),
  translate: simple([VARCHAR, VARCHAR, VARCHAR], VARCHAR, translate),
  reverse: ofText((text) => (NOT_ASCII.test(text) ? (text.match(CLUSTER) ?? []) : [...text]).reverse().join('')),
  concat: concatenation(1, (...parts) => joinText(present(parts), '')),
  concat_ws: concatenation(2, (separator, ...parts) =>
    separator === null ? null : joinText(present(parts), separator),
  ),
  concat_text: internal(
    defineBoxed(
      (args) =>
        args.length === 2 && args.every(({ type }) => type.kind !== 'list')
          ? { parameters: [VARCHAR, VARCHAR], returns: VARCHAR }
          : undefined,
      () => (left: string, right: string) => {
        checkLength(left.length + right.length);
        return left + right;
      },
    ),
  ),
  string_split: aliased(['split', 'str_split', 'string_to_array'], simple([VARCHAR, VARCHAR], listOf(VARCHAR), split)),
  split_part: simple([VARCHAR, VARCHAR, BIGINT], VARCHAR, (text: string, separator: string, position: bigint) =>
    position === 0n ? '' : (split(text, separator).at(Number(position > 0n ? position - 1n : position)) ?? ''),
  ),
  ascii: simple([VARCHAR], INTEGER, (text: string) => text.codePointAt(0) ?? 0),
  unicode: simple([VARCHAR], INTEGER, (text: string) => text.codePointAt(0) ?? -1),
  chr: simple([INTEGER], VARCHAR, character),
  strip_accents: ofText((text) => text.normalize('NFD').replace(/\p{M}/gu, '').normalize('NFC')),
  md5: digest('md5'),
  sha256: digest('sha256'),
};
