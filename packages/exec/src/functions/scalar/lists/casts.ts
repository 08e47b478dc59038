/** Arrays to and from text over vectors. A text with quotes in it, or an item that needs them, is left to `byValue`. */

import {
  compact,
  type DataType,
  type Flat,
  flat,
  flatten,
  isNumeric,
  type ListVector,
  listOf,
  VARCHAR,
} from '@ordinaldb/columns';
import { SPAN, type Workspace } from '@ordinaldb/runtime';
import { writing } from '../each-row.ts';
import type { Implementation } from '../function.ts';
import { type CastMaker, writeRows } from '../json/casts.ts';
import type { Text, TextListWriter } from '../text.ts';
import { joinItems } from './join.ts';

const [SPACE, COMMA, OPEN, CLOSE, QUOTE, BACKSLASH] = Buffer.from(" ,[]'\\");
const PUNCTUATION = new Uint8Array(256).map((_, byte) => +`,'"\\[](){}=:`.includes(String.fromCharCode(byte)));

const spellsNull = (bytes: Uint8Array, start: number, end: number): boolean =>
  end - start === 4 &&
  (bytes[start] | 0x20) === 0x6e &&
  (bytes[start + 1] | 0x20) === 0x75 &&
  (bytes[start + 2] | 0x20) === 0x6c &&
  (bytes[start + 3] | 0x20) === 0x6c;

/** Beyond ASCII there are other spaces, which `byValue` knows. */
const hasPlainEnds = (bytes: Uint8Array, start: number, end: number): boolean =>
  end > start && bytes[start] > SPACE && bytes[start] < 0x7f && bytes[end - 1] > SPACE && bytes[end - 1] < 0x7f;

function split(items: TextListWriter, { bytes, start, end }: Text): TextListWriter | undefined {
  if (end - start < 2 || bytes[start] !== OPEN || bytes[end - 1] !== CLOSE) return undefined;
  for (let at = start + 1; at < end - 1; at++) {
    while (bytes[at] === SPACE) at++;
    const first = at;
    for (; at < end - 1 && bytes[at] !== COMMA; at++) if (PUNCTUATION[bytes[at]]) return undefined;
    if (!hasPlainEnds(bytes, first, at)) return undefined;
    if (spellsNull(bytes, first, at)) items.pushNull();
    else items.push(first, at);
  }
  return items;
}

function join(space: Workspace, spans: Flat, texts: Flat): Flat | undefined {
  const { u8: bytes, buffer } = space.heap;
  const [lists, items] = [spans, texts].map(({ address, length }) => new Uint32Array(buffer, address, 2 * length));
  let isDecided = true;
  const joined = writeRows(space, spans.length, spans.nulls, (out, row) => {
    out.appendByte(OPEN);
    for (let item = lists[2 * row], last = item + lists[2 * row + 1] - 1; item <= last; item++) {
      const start = items[2 * item];
      const end = start + items[2 * item + 1];
      if (texts.nulls && bytes[texts.nulls + item]) out.appendString('NULL');
      else {
        let needsQuotes = start === end || spellsNull(bytes, start, end);
        for (let at = start; at < end; at++) {
          needsQuotes ||= PUNCTUATION[bytes[at]] === 1;
          isDecided &&= bytes[at] !== QUOTE && bytes[at] !== BACKSLASH;
        }
        isDecided &&= needsQuotes || hasPlainEnds(bytes, start, end);
        if (needsQuotes) out.appendByte(QUOTE).appendRange(start, end).appendByte(QUOTE);
        else out.appendRange(start, end);
      }
      if (item < last) out.appendByte(COMMA).appendByte(SPACE);
    }
    out.appendByte(CLOSE);
  });
  return isDecided ? joined : undefined;
}

export function listCast(
  from: DataType,
  to: DataType,
  orNull: boolean,
  byValue: Implementation,
  cast: CastMaker,
): Implementation | undefined {
  if (from.kind === 'varchar' && to.kind === 'list' && !orNull) {
    return (call) => {
      const toTexts = { ...call, type: listOf(VARCHAR) };
      const splitting = writing(
        split,
        to.item.kind === 'varchar' ? byValue : () => cast(VARCHAR, toTexts.type, false),
      )(toTexts);
      const castItems = cast(toTexts.type, to, false);
      return (space, args, length) => castItems(space, [splitting(space, args, length)], length);
    };
  }
  if (from.kind !== 'list' || to.kind !== 'varchar' || from.item.kind === 'json') return undefined;
  return (call) => {
    const [general, toText] = [byValue(call), cast(from.item, VARCHAR, false)];
    const mayNeedQuotes = !isNumeric(from.item) && from.item.kind !== 'boolean';
    return (space, args, length) => {
      const { spans, items } = compact(space, args[0] as ListVector);
      const texts = items.length > 0 ? flatten(space, toText(space, [items], items.length)) : flat(SPAN, 0, 0);
      if (!mayNeedQuotes) return joinItems(space, spans, texts, ['[', ', ', ']', 'NULL']);
      return join(space, spans, texts) ?? general(space, args, length);
    };
  };
}
