/** Functions that need Unicode's tables. Text that is all ASCII takes a path that does not. */

import { BIGINT, flat, flatten, unlessEmpty, VARCHAR } from '@ordinaldb/columns';
import { SPAN } from '@ordinaldb/runtime';
import { define, fixed, takes } from '../define.ts';
import { decideRest, eachRow, writing } from '../each-row.ts';
import type { Functions, Implementation } from '../function.ts';
import type { Text, TextWriter } from '../text.ts';

const BASIC_PLANE = 0x10000;

/** Changes case a character at a time, so that neither its neighbours nor the length of the text come into it. */
class CaseMapping {
  readonly #map: (character: string) => string;
  #known: Uint16Array | undefined;

  constructor(map: (character: string) => string) {
    this.#map = map;
  }

  of(point: number): number {
    this.#known ??= new Uint16Array(BASIC_PLANE);
    if (point < BASIC_PLANE && this.#known[point] !== 0) return this.#known[point];
    const character = String.fromCodePoint(point);
    const mapped = this.#map(character);
    const result = mapped.length === character.length ? (mapped.codePointAt(0) as number) : point;
    if (point < BASIC_PLANE) this.#known[point] = result;
    return result;
  }
}

const LOWER = new CaseMapping((character) => (character === 'İ' ? 'i' : character.toLowerCase()));
const UPPER = new CaseMapping((character) => (character === 'ß' ? 'ẞ' : character.toUpperCase()));

export function lowerString(text: string): string {
  return Array.from(text, (character) => String.fromCodePoint(LOWER.of(character.codePointAt(0) as number))).join('');
}

function changingCase(firstLetter: string, mapping: CaseMapping): Implementation {
  // Its text is a copy that has had the case of its ASCII letters changed, so letters of two bytes change in place.
  const byCharacter = writing((out: TextWriter, text: Text) => {
    const { bytes, end } = text;
    let kept = text.start;
    for (let at = kept; at < end; at++) {
      if (bytes[at] < 0xc0) continue;
      const point = text.codePointAt(at);
      const mapped = mapping.of(point);
      if (mapped === point) continue;
      if (point < 0x800 && mapped >= 0x80 && mapped < 0x800) {
        bytes[at++] = 0xc0 | (mapped >> 6);
        bytes[at] = 0x80 | (mapped & 0x3f);
        continue;
      }
      out.appendRange(kept, at).appendCodePoint(mapped);
      kept = text.next(at);
    }
    return kept === text.start ? text : out.appendRange(kept, end);
  });
  return (call) => {
    const general = byCharacter({ ...call, type: VARCHAR, args: [call.args[0]] });
    return (space, [vector], length) => {
      const texts = flatten(space, vector);
      const bytes = space.allocate(space.kernels.totalLength(texts.address, length));
      const [spans, notAscii] = [space.allocate(length * 8), space.allocate(length)];
      space.kernels.changeAsciiCase(texts.address, length, firstLetter.charCodeAt(0), bytes, spans, notAscii);
      const results = flat(SPAN, spans, length, texts.nulls);
      return unlessEmpty(space, notAscii, length)
        ? decideRest(space, results, notAscii, [results], general, VARCHAR)
        : results;
    };
  };
}

/** Of a call's first argument. */
export const lowerCase = changingCase('A', LOWER);

function isLetterOrDigit(point: number): boolean {
  if (point >= 0x80) return /[\p{L}\p{M}\p{N}]/u.test(String.fromCodePoint(point));
  return ((point | 0x20) >= 0x61 && (point | 0x20) <= 0x7a) || (point >= 0x30 && point <= 0x39);
}

function capitalizeWords(out: TextWriter, text: Text): Text {
  for (let at = text.start, isInWord = false; at < text.end; at = text.next(at)) {
    const point = text.codePointAt(at);
    out.appendCodePoint((isInWord ? LOWER : UPPER).of(point));
    isInWord = isLetterOrDigit(point);
  }
  return out;
}

/** Keeps combining marks, skin tones, flags and joined emoji in one piece. */
const CLUSTER = /\r\n|\p{RI}{2}|.(?:[\p{M}\p{EMod}]|\u200d\p{ExtPict}?)*/gsu;

const clustersOf = (text: Text): string[] => text.toString().match(CLUSTER) ?? [];

function reverse(out: TextWriter, text: Text): Text {
  if (!text.isAscii()) return out.appendString(clustersOf(text).reverse().join(''));
  const { start, byteLength } = text;
  out.reserve(byteLength);
  out.kernels.reverseBytes(start, byteLength, out.end);
  return out.narrow(out.start, out.end + byteLength);
}

const clusterCount = (text: Text): number => (text.isAscii() ? text.byteLength : clustersOf(text).length);

function sliceClusters(out: TextWriter, text: Text, from: number, to: number): Text {
  const [first, end] = [Math.max(0, Math.min(from, to)), Math.max(0, from, to)];
  return text.isAscii() ? text.slice(first, end) : out.appendString(clustersOf(text).slice(first, end).join(''));
}

const ofText = (write: (out: TextWriter, text: Text) => Text) => fixed([VARCHAR], VARCHAR, writing(write));

export const LETTERS: Functions = {
  lower: fixed([VARCHAR], VARCHAR, lowerCase, { aliases: ['lcase'] }),
  upper: fixed([VARCHAR], VARCHAR, changingCase('a', UPPER), { aliases: ['ucase'] }),
  initcap: ofText(capitalizeWords),
  reverse: ofText(reverse),
  strip_accents: ofText((out, text) =>
    text.isAscii() ? text : out.appendString(text.toString().normalize('NFD').replace(/\p{M}/gu, '').normalize('NFC')),
  ),
  nfc_normalize: ofText((out, text) => (text.isAscii() ? text : out.appendString(text.toString().normalize('NFC')))),
  length_grapheme: fixed([VARCHAR], BIGINT, eachRow(clusterCount)),
  left_grapheme: fixed(
    [VARCHAR, BIGINT],
    VARCHAR,
    writing((out: TextWriter, text: Text, count: number) =>
      sliceClusters(out, text, 0, count < 0 ? clusterCount(text) + count : count),
    ),
  ),
  right_grapheme: fixed(
    [VARCHAR, BIGINT],
    VARCHAR,
    writing((out: TextWriter, text: Text, count: number) => {
      const from = count < 0 ? -count : clusterCount(text) - count;
      return sliceClusters(out, text, from, Math.max(from, text.byteLength));
    }),
  ),
  substring_grapheme: define(
    takes([VARCHAR, BIGINT, BIGINT], VARCHAR, 2),
    writing((out: TextWriter, text: Text, start: number, count?: number) => {
      const from = start < 0 ? clusterCount(text) + start : start - 1;
      return sliceClusters(out, text, from, count === undefined ? Math.max(from, text.byteLength) : from + count);
    }),
  ),
};
