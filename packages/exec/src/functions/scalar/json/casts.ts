/** Casts to and from JSON over vectors. */

import {
  castError,
  compact,
  type DataType,
  type Flat,
  flat,
  flatten,
  gather,
  invalidJson,
  isFloating,
  isNumeric,
  JSON_TYPE,
  jsonChildrenOf,
  jsonTexts,
  jsonValues,
  type ListVector,
  list,
  type ScalarVector,
  select,
  slice,
  VARCHAR,
  valuesOf,
  withNulls,
} from '@ordinaldb/columns';
import { ABSOLUTE, JSON_ARRAY, JSON_BOOLEAN, JSON_NULL, SPAN, type Workspace } from '@ordinaldb/runtime';
import { type Call, newColumn } from '../../../plan/expression.ts';
import { byKernel } from '../by-kernel.ts';
import { writing } from '../each-row.ts';
import type { Implementation, VectorFunction } from '../function.ts';
import { joinItems } from '../lists/join.ts';
import { type Text, TextWriter } from '../text.ts';
import { writeString } from './walk.ts';

/** Gives any cast over vectors. It is passed in, since it also calls this file. */
export type CastMaker = (from: DataType, to: DataType, orNull: boolean) => VectorFunction;

const OF_TEXT: Call = { kind: 'call', name: 'to_json', type: JSON_TYPE, args: [newColumn('text', VARCHAR)] };
const LETTER_A = 0x61;

/** Several paths are often taken from one column. */
const CHECKED = new WeakSet<Flat>();

/** Passes on texts that are all JSON. */
export function checkJson(space: Workspace, texts: Flat): Flat {
  const invalid = CHECKED.has(texts) ? 0 : invalidJson(space, texts);
  if (!invalid) {
    CHECKED.add(texts);
    return texts;
  }
  const [first] = valuesOf(space, gather(space, texts, slice(select(space, invalid, texts.length), 0, 1)), VARCHAR);
  throw castError(first, VARCHAR, JSON_TYPE);
}

/** A text for each row, by a function that reads its arguments itself. */
export function writeRows(
  space: Workspace,
  length: number,
  nulls: number,
  write: (out: TextWriter, row: number) => void,
): Flat {
  const spans = space.zeroed(length * 8);
  const [out, { u8, u32 }] = [new TextWriter(space), space.heap];
  for (let row = 0, word = spans >>> 2; row < length; row++, word += 2) {
    if (nulls && u8[nulls + row]) continue;
    out.start = out.end;
    write(out, row);
    u32[word] = out.start;
    u32[word + 1] = out.end - out.start;
  }
  return flat(SPAN, spans, length, nulls);
}

const quoting = byKernel(
  [SPAN],
  SPAN,
  (space, [texts], count, ...lists) =>
    space.kernels.quoteJsonStrings(
      texts,
      count,
      ...lists,
      space.allocate(space.kernels.totalLength(texts, count) + 2 * count),
    ),
  writing(writeString),
);

/** `to_json` over vectors. Unlike a cast, it makes a string of a VARCHAR. */
export function jsonWriter(from: DataType, cast: CastMaker): VectorFunction {
  if (from.kind === 'list') {
    const ofItems = jsonWriter(from.item, cast);
    return (space, [lists]) => {
      const { spans, items } = compact(space, lists as ListVector);
      const texts = items.length > 0 ? flatten(space, ofItems(space, [items], items.length)) : flat(SPAN, 0, 0);
      return joinItems(space, spans, texts, ['[', ',', ']', 'null']);
    };
  }
  if (from.kind === 'json')
    return (space, [texts]) => jsonTexts(space, jsonValues(space, flatten(space, texts)), false);
  const toText: VectorFunction = from.kind === 'varchar' ? (_, [texts]) => texts : cast(from, VARCHAR, false);
  if (from.kind === 'boolean' || (isNumeric(from) && !isFloating(from))) return toText;
  // JSON has no number for `nan` and `inf`, which end in a letter.
  const ofFloating = (out: TextWriter, text: Text): Text =>
    text.bytes[text.end - 1] >= LETTER_A ? writeString(out, text) : text;
  const quote = (isFloating(from) ? writing(ofFloating) : quoting)(OF_TEXT);
  return (space, [vector], length) => {
    if (!isFloating(from)) return quote(space, [toText(space, [vector], length)], length);
    const values = flatten(space, vector);
    const texts = toText(space, [values], length);
    return space.kernels.mapDoubles(ABSOLUTE, values.address, length, space.allocate(length * 8))
      ? texts
      : quote(space, [texts], length);
  };
}

export function jsonCast(
  from: DataType,
  to: DataType,
  orNull: boolean,
  byValue: Implementation,
  cast: CastMaker,
): Implementation | undefined {
  if (to.kind === 'json' && from.kind === 'varchar') {
    return () =>
      (space, [vector]) => {
        const texts = flatten(space, vector);
        return orNull ? withNulls(space, texts, invalidJson(space, texts)) : checkJson(space, texts);
      };
  }
  if (to.kind === 'json') return () => jsonWriter(from, cast);
  if (from.kind !== 'json') return undefined;
  if (to.kind === 'varchar')
    return () =>
      (_, [texts]) =>
        texts;
  const item = to.kind === 'list' ? to.item : to;
  return (call) => {
    const general = byValue(call);
    const parse = item.kind === 'varchar' || item.kind === 'json' ? undefined : cast(VARCHAR, item, orNull);
    const sortsOf = (space: Workspace, { address, length }: Flat): number => space.kernels.jsonSorts(address, length);
    return (space, [vector], length) => {
      const texts = flatten(space, vector);
      const roots = jsonValues(space, texts);
      const children = to.kind === 'list' ? jsonChildrenOf(space, roots, 'arrays') : undefined;
      const values = children?.values ?? roots;
      const isPlain = !children || (!orNull && values.length > 0 && sortsOf(space, roots) === JSON_ARRAY);
      const odd = item.kind === 'json' ? JSON_NULL : isNumeric(item) ? JSON_BOOLEAN : 0;
      if (!isPlain || sortsOf(space, values) & odd) return general(space, [texts], length);
      const unquoted = jsonTexts(space, values, item.kind !== 'json');
      const results = parse?.(space, [unquoted], values.length) ?? unquoted;
      return children ? list({ ...children.lists, nulls: texts.nulls }, results as ScalarVector) : results;
    };
  };
}
