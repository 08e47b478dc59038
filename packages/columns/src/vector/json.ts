/**
 * JSON over vectors, scanned as bytes where it lies.
 *
 * These work on vectors of "values": spans of valid JSON with no space around them, in which an empty span is a value
 * that is missing. `jsonValues` makes such a vector of a JSON column, and `jsonTexts` makes a column of one.
 */

import { I32, SPAN, type Workspace } from '@ordinaldb/runtime';
import { Interner } from '../dictionary/interner.ts';
import { valuesOf } from '../frame/transfer.ts';
import { VARCHAR } from '../types/data-type.ts';
import { unlessEmpty } from './masks.ts';
import { gather } from './operations.ts';
import { type Flat, flat, slice } from './vector.ts';

/** One step down a path: to an object's member, to an array's item, or to whichever of the two there is. */
export interface JsonStep {
  readonly key?: string;
  /** From 0, or if negative, from the end. */
  readonly index?: number;
}

export interface JsonChildren {
  /** Each parent's span of the rows of the next three. */
  readonly lists: Flat;
  readonly values: Flat;
  /** Values too, so strings in their quotes. An item of an array has none. */
  readonly keys: Flat;
  /** The row of each one's parent. */
  readonly rows: Flat;
}

/** The mask of the texts that are neither NULL nor JSON, or 0. */
export function invalidJson(space: Workspace, { address, nulls, length }: Flat): number {
  const mask = space.allocate(length);
  space.scope(() =>
    space.kernels.findInvalidJson(
      address,
      nulls,
      length,
      space.allocate(space.kernels.longestSpan(address, length)),
      mask,
    ),
  );
  return unlessEmpty(space, mask, length);
}

export function jsonValues(space: Workspace, { address, length }: Flat): Flat {
  const values = space.allocate(length * 8);
  space.kernels.trimJson(address, length, values);
  return flat(SPAN, values, length);
}

export function followJsonPath(space: Workspace, values: Flat, path: readonly JsonStep[]): Flat {
  const { kernels } = space;
  const { length } = values;
  const found = space.clone(values.address, length * 8);
  space.scope(() => {
    const scratch = space.allocate(kernels.longestSpan(found, length));
    for (const { key, index } of path) {
      const bytes = Buffer.from(key ?? '');
      const keySpan = key === undefined ? 0n : BigInt(space.store(bytes)) | (BigInt(bytes.length) << 32n);
      const bounded = Math.max(-(2 ** 30), Math.min(2 ** 30, index ?? 0));
      kernels.stepIntoJson(found, length, keySpan, index !== undefined, bounded, scratch, found);
    }
  });
  return flat(SPAN, found, length);
}

/** As `->` gives them or, with `unquotes`, as `->>` does. */
export function jsonTexts(space: Workspace, { address, length }: Flat, unquotes: boolean): Flat {
  const [texts, nulls] = [space.allocate(length * 8), space.allocate(length)];
  space.kernels.jsonTexts(
    address,
    length,
    unquotes,
    space.allocate(space.kernels.totalLength(address, length)),
    texts,
    nulls,
  );
  return flat(SPAN, texts, length, unlessEmpty(space, nulls, length));
}

export function jsonChildrenOf(
  space: Workspace,
  { address, length }: Flat,
  of: 'objects' | 'arrays',
  most = space.kernels.mostJsonChildren(address, length),
): JsonChildren {
  const [lists, values, rows] = [space.allocate(length * 8), space.allocate(most * 8), space.allocate(most * 4)];
  const keys = of === 'arrays' ? 0 : space.allocate(most * 8);
  const count = space.kernels.listJsonChildren(address, length, of === 'arrays', lists, values, keys, rows);
  return {
    lists: flat(SPAN, lists, length),
    values: flat(SPAN, values, count),
    keys: flat(SPAN, keys, keys && count),
    rows: flat(I32, rows, count),
  };
}

/** The values that some objects have under one key, and the ascending rows of those objects. */
export interface JsonMember {
  readonly key: string;
  readonly rows: Flat;
  readonly values: Flat;
}

const MAX_KEY_BYTES = 256;

/** The members of some objects by key, for the `most` commonest keys that are not long. Of two in one object, the first counts. */
export function jsonMembers(
  space: Workspace,
  objects: Omit<JsonMember, 'key'>,
  most: number,
): { members: JsonMember[]; hasMore: boolean; hasRepeats: boolean } {
  const { kernels } = space;
  const capacity = kernels.mostJsonChildren(objects.values.address, objects.values.length);
  const [rows, values] = [
    flat(I32, space.allocate(capacity * 4), capacity),
    flat(SPAN, space.allocate(capacity * 8), capacity),
  ];
  return space.scope(() => {
    const children = jsonChildrenOf(space, objects.values, 'objects', capacity);
    const { length } = children.values;
    const interner = new Interner(space, VARCHAR);
    const codes = interner.codesOf(jsonTexts(space, children.keys, true));
    const { entries } = interner;
    const [counts, ends, lastRows] = [0, 1, 2].map(
      () => new Int32Array(space.heap.buffer, space.zeroed(entries.length * 4), entries.length),
    );
    kernels.countCodes(I32, codes.address, length, counts.byteOffset);
    for (let code = 1; code < entries.length; code++) ends[code] = ends[code - 1] + counts[code - 1];
    const starts = ends.slice();
    const ownRows = gather(space, objects.rows, children.rows).address;
    kernels.groupJsonMembers(
      codes.address,
      ownRows,
      children.values.address,
      length,
      ends.byteOffset,
      lastRows.byteOffset,
      rows.address,
      values.address,
    );

    const common = Array.from({ length: interner.termCount }, (_, index) => index + 1)
      .filter((code) => kernels.longestSpan(entries.address + 8 * code, 1) <= MAX_KEY_BYTES)
      .sort((a, b) => counts[b] - counts[a])
      .slice(0, Math.max(0, most));
    const keys = valuesOf(
      space,
      gather(space, entries, flat(I32, space.store(Int32Array.from(common)), common.length)),
      VARCHAR,
    );
    const members = common.map((code, index) => ({
      key: keys[index] as string,
      rows: slice(rows, starts[code], ends[code] - starts[code]),
      values: slice(values, starts[code], ends[code] - starts[code]),
    }));
    const hasRepeats = counts.some((count, code) => ends[code] - starts[code] < count);
    return { members, hasMore: common.length < interner.termCount, hasRepeats };
  });
}
