import { type Flat, flat, VARCHAR, vectorOf, withNulls } from '@ordinaldb/columns';
import { SPAN, type Workspace } from '@ordinaldb/runtime';
import { checkTextBytes, MAX_TEXT_BYTES } from '../text.ts';

type Punctuation = readonly [opening: string, separator: string, closing: string, nullText: string];

/** A text for each of some compact lists of texts. */
export function joinItems(space: Workspace, spans: Flat, items: Flat, punctuation: Punctuation): Flat {
  const { kernels } = space;
  const { length } = spans;
  const [opening, separator, closing, nullText] = punctuation.map((text) => Buffer.byteLength(text));
  const perItem = separator + (items.nulls ? nullText : 0);
  const byteCount =
    kernels.totalLength(items.address, items.length) + items.length * perItem + length * (opening + closing);
  const [bytes, out] = [space.allocate(byteCount), space.allocate(length * 8)];
  const texts = vectorOf(space, punctuation, VARCHAR) as Flat;
  kernels.joinItems(spans.address, length, items.address, items.nulls, texts.address, bytes, out);
  if (byteCount > MAX_TEXT_BYTES) checkTextBytes(kernels.longestSpan(out, length));
  return withNulls(space, flat(SPAN, out, length), spans.nulls);
}
