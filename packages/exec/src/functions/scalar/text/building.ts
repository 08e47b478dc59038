/** Functions that build a text out of others. */

import { isAscii } from 'node:buffer';
import { BIGINT, eitherNull, type Flat, flat, flatten, INTEGER, VARCHAR } from '@ordinaldb/columns';
import { OrdinalError, SPAN, type Workspace } from '@ordinaldb/runtime';
import { constantOf, define, fixed, perCall, takes } from '../define.ts';
import { writing } from '../each-row.ts';
import type { Functions, Implementation, Resolver } from '../function.ts';
import { checkTextBytes, MAX_TEXT_BYTES, type Text, type TextWriter } from '../text.ts';
import { replacingBytes } from './escapes.ts';
import { indexOfCharacter } from './positions.ts';

/** Joins each row's parts, skipping those that are NULL. The rows that are set in `nulls` are NULL. */
export function joinTexts(space: Workspace, parts: readonly Flat[], nulls: number, separators?: Flat): Flat {
  const { kernels } = space;
  const { length } = parts[0];
  const all = separators ? [...parts, ...parts.slice(1).map(() => separators)] : parts;
  const byteCount = all.reduce((sum, { address }) => sum + kernels.totalLength(address, length), 0);
  for (let row = 0; byteCount > MAX_TEXT_BYTES && row < length; row++)
    checkTextBytes(all.reduce((sum, { address }) => sum + space.heap.u32[(address >>> 2) + 2 * row + 1], 0));
  const addresses = space.store(Uint32Array.from(parts.flatMap((part) => [part.address, part.nulls])));
  const [bytes, spans] = [space.allocate(byteCount), space.allocate(length * 8)];
  kernels.joinRowTexts(addresses, parts.length, separators?.address ?? 0, nulls, length, bytes, spans);
  return flat(SPAN, spans, length, nulls);
}

/** Takes values of any type as text. */
const texts =
  (least: number): Resolver =>
  (args) =>
    args.length < least ? undefined : { parameters: args.map(() => VARCHAR), returns: VARCHAR };

function appendRepeated(out: TextWriter, text: Text, count: number): TextWriter {
  if (count <= 0 || text.byteLength === 0) return out;
  out.reserve(text.byteLength * count);
  if (text.byteLength > 1) {
    for (let done = 0; done < count; done++) out.append(text);
    return out;
  }
  const { bytes, end } = out;
  for (let done = 0; done < count; done++) bytes[end + done] = bytes[text.start];
  return out.narrow(out.start, end + count);
}

function appendPadding(out: TextWriter, fill: Text, count: number): TextWriter {
  const fillCount = fill.byteLength === 1 ? 1 : fill.characterCount();
  if (fillCount === 0) throw new OrdinalError('BAD_VALUE', 'Cannot pad with empty text.');
  return appendRepeated(out, fill, Math.floor(count / fillCount)).append(fill.slice(0, count % fillCount));
}

function padStart(out: TextWriter, text: Text, width: number, fill: Text): Text {
  const missing = width - text.characterCount();
  return missing <= 0 ? text.slice(0, Math.max(0, width)) : appendPadding(out, fill, missing).append(text);
}

function padEnd(out: TextWriter, text: Text, width: number, fill: Text): Text {
  const missing = width - text.characterCount();
  return missing <= 0 ? text.slice(0, Math.max(0, width)) : appendPadding(out.append(text), fill, missing);
}

function replace(out: TextWriter, text: Text, from: Text, to: Text): Text {
  let found = from.byteLength === 0 ? -1 : text.indexOf(from);
  if (found < 0) return text;
  let start = text.start;
  for (; found >= 0; found = text.indexOf(from, start)) {
    out.appendRange(start, found).append(to);
    start = found + from.byteLength;
  }
  return out.appendRange(start, text.end);
}

function translate(out: TextWriter, text: Text, from: Text, to: Text): Text {
  let kept = text.start;
  for (let at = text.start; at < text.end; at = text.next(at)) {
    const index = indexOfCharacter(from, text.codePointAt(at));
    if (index < 0) continue;
    const target = to.skip(to.start, index);
    out.appendRange(kept, at).appendRange(target, target < to.end ? to.next(target) : target);
    kept = text.next(at);
  }
  return out.appendRange(kept, text.end);
}

/** Constant characters that are all ASCII make a table of bytes. */
const translating = perCall(({ args }) => {
  const [from, to] = args.slice(1).map(constantOf);
  if (typeof from !== 'string' || typeof to !== 'string' || !isAscii(Buffer.from(from + to))) return writing(translate);
  return replacingBytes((byte) => (from.includes(byte) ? to.charAt(from.indexOf(byte)) : byte));
});

function overlay(out: TextWriter, text: Text, part: Text, start: number, given = -1): Text {
  const count = given < 0 ? part.characterCount() : given;
  const replaced = text.skip(text.start, start - 1);
  return out
    .appendRange(text.start, replaced)
    .append(part)
    .appendRange(text.skip(text.start, start - 1 + count), text.end);
}

export function appendCharacter(out: TextWriter, point: number): Text {
  if (point < 0 || point > 0x10ffff || (point >= 0xd800 && point <= 0xdfff))
    throw new OrdinalError('BAD_VALUE', `No character has the code point ${point}.`);
  return out.appendCodePoint(point);
}

export const textConcat = define(
  texts(1),
  () => (space, args) =>
    joinTexts(
      space,
      args.map((arg) => flatten(space, arg)),
      0,
    ),
  { takesNulls: true },
);

/** NULL if any part is. */
export const concatenating: Implementation = () => (space, args, length) => {
  const parts = args.map((arg) => flatten(space, arg));
  return joinTexts(
    space,
    parts,
    parts.reduce((mask, { nulls }) => eitherNull(space, mask, nulls, length), 0),
  );
};

export const TEXT_BUILDING: Functions = {
  concat_ws: define(
    texts(2),
    () => (space, args) => {
      const [separators, ...parts] = args.map((arg) => flatten(space, arg));
      return joinTexts(space, parts, separators.nulls, separators);
    },
    { takesNulls: true },
  ),
  /** `a || b || c`, which is NULL if any is. */
  concat_text: define(
    (args) => (args.some(({ type }) => type.kind === 'list') ? undefined : texts(2)(args)),
    concatenating,
    { internal: true },
  ),
  lpad: fixed([VARCHAR, BIGINT, VARCHAR], VARCHAR, writing(padStart)),
  rpad: fixed([VARCHAR, BIGINT, VARCHAR], VARCHAR, writing(padEnd)),
  repeat: fixed([VARCHAR, BIGINT], VARCHAR, writing(appendRepeated)),
  replace: fixed([VARCHAR, VARCHAR, VARCHAR], VARCHAR, writing(replace)),
  translate: fixed([VARCHAR, VARCHAR, VARCHAR], VARCHAR, translating),
  overlay: define(takes([VARCHAR, VARCHAR, BIGINT, BIGINT], VARCHAR, 3), writing(overlay)),
  chr: fixed([INTEGER], VARCHAR, writing(appendCharacter)),
};
