/** What a search needs of the fields that are more than a column: nested objects, flat objects, points and words. */

import {
  type DataType,
  DOUBLE,
  type Flat,
  flat,
  flatten,
  INTEGER,
  type ListVector,
  list,
  listOf,
  sequence,
  VARCHAR,
  type Vector,
  widen,
} from '@ordinaldb/columns';
import { analyze } from '@ordinaldb/index';
import { I32, nodeCrypto, SPAN, type Workspace } from '@ordinaldb/runtime';
import type { Expression } from '../../../plan/expression.ts';
import { boxed } from '../boxed.ts';
import { eachRow } from '../each-row.ts';
import type { Implementation } from '../function.ts';
import type { Text } from '../text.ts';

const callOf = (name: string, type: DataType, args: readonly Expression[], settings?: unknown): Expression => ({
  kind: 'call',
  name,
  type,
  args,
  settings,
});

/** The items whose owner is `object`. `owners` has a number for each item, and they never fall. */
export const ownedItems = (items: Expression, owners: Expression, object: Expression): Expression =>
  callOf('owned_items', items.type, [items, owners, object]);

/** The places in `owners`, from 0, that hold `object`. */
export const nestedObjects = (owners: Expression, object: Expression): Expression =>
  callOf('nested_objects', listOf(INTEGER), [owners, object]);

/** Of items `path=value`, the values at a path or, for an empty one, all. */
export const flatValues = (entries: Expression, path: string): Expression =>
  callOf('flat_values', listOf(VARCHAR), [entries], path);

/** The distinct terms of a text, or of a list of texts. With `inOrder`, all its terms. */
export const wordsOf = (texts: Expression, analyzer: string, inOrder = false): Expression =>
  callOf('words_of', listOf(VARCHAR), [texts], { analyzer, inOrder });

/** A DOUBLE from 0 up to 1 that only the text and the seed decide. */
export const hashFraction = (text: Expression, seed: number): Expression =>
  callOf('hash_fraction', DOUBLE, [text], seed);

export type Entry = readonly [position: number, place: number, value: number];

/** For each position, the values of its entries: one, or with `asList` each at its place. NULL with none. */
export function valuesAt(position: Expression, entries: readonly Entry[], asList: boolean): Expression {
  // Workers share the buffer, and the name tells this call from others without reading it.
  const buffer = new SharedArrayBuffer(24 * entries.length);
  new Float64Array(buffer).set(entries.toSorted((left, right) => left[0] - right[0]).flat());
  return callOf('values_at', asList ? listOf(DOUBLE) : DOUBLE, [position], { buffer, name: nodeCrypto().randomUUID() });
}

/** The first index below `end` at which a test that turns true just once is true. */
function firstWhere(start: number, end: number, test: (index: number) => boolean): number {
  while (start < end) {
    const middle = (start + end) >>> 1;
    if (test(middle)) end = middle;
    else start = middle + 1;
  }
  return start;
}

/** For each row, where its object's items lie: from the start of the row's span in `base`, or else from 0. */
function ownedSpans(space: Workspace, owners: ListVector, objects: Vector, base?: Flat): Flat {
  const { length } = owners;
  const view = (vector: Flat, count: number) => new Int32Array(space.heap.buffer, vector.address, count);
  const [numbers, wanted] = [owners.items, objects].map((each) =>
    view(widen(space, flatten(space, each), I32), each.length),
  );
  const result = flat(SPAN, space.allocate(length * 8), length);
  const [spans, starts, found] = [owners.spans, base ?? result, result].map((each) => view(each, 2 * length));
  for (let row = 0; row < length; row++) {
    const [start, end] = [spans[2 * row], spans[2 * row] + spans[2 * row + 1]];
    const first = firstWhere(start, end, (index) => numbers[index] >= wanted[row]);
    found[2 * row] = (base ? starts[2 * row] : 0) + first - start;
    found[2 * row + 1] = firstWhere(first, end, (index) => numbers[index] > wanted[row]) - first;
  }
  return result;
}

type Texts = string | (string | null)[];
const textsIn = (value: Texts): string[] => [value].flat().filter((text) => text !== null);

export const DOCUMENT_FUNCTIONS: Readonly<Record<string, Implementation>> = {
  owned_items:
    () =>
    (space, [values, owners, objects]) => {
      const { spans, items } = values as ListVector;
      return list(ownedSpans(space, owners as ListVector, objects, spans), items);
    },
  nested_objects:
    () =>
    (space, [owners, objects]) =>
      list(ownedSpans(space, owners as ListVector, objects), sequence(space, 0, (owners as ListVector).items.length)),
  flat_values: boxed(
    ({ settings: path }) =>
      (entries: Texts) =>
        textsIn(entries)
          .filter((entry) => path === '' || entry.startsWith(`${path}=`))
          .map((entry) => entry.slice(entry.indexOf('=', (path as string).length) + 1)),
  ),
  words_of: boxed(({ settings }) => {
    const { analyzer, inOrder } = settings as { analyzer: string; inOrder: boolean };
    return (texts: Texts) => {
      const terms = textsIn(texts).flatMap((text) => analyze(analyzer, text).map(({ term }) => term));
      return inOrder ? terms : [...new Set(terms)];
    };
  }),
  // FNV-1a, and then MurmurHash3's last mix.
  hash_fraction: (call) =>
    eachRow(({ bytes, start, end }: Text) => {
      let hash = 0x811c9dc5 ^ (call.settings as number);
      for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
      hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
      hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
      return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
    })(call),
  values_at: (call) => {
    const entries = new Float64Array((call.settings as { buffer: SharedArrayBuffer }).buffer);
    const firstAt = (position: number) =>
      3 * firstWhere(0, entries.length / 3, (index) => entries[3 * index] >= position);
    const one = eachRow((position: number) => {
      const at = firstAt(position);
      return entries[at] === position ? entries[at + 2] : null;
    });
    const all = boxed(() => (position: bigint) => {
      const values: number[] = [];
      for (let at = firstAt(Number(position)); entries[at] === Number(position); at += 3)
        values[entries[at + 1]] = entries[at + 2];
      return Array.from(values, (value) => value ?? null);
    });
    return (call.type.kind === 'list' ? all : one)(call);
  },
};
