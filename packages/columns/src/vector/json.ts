/**
 * JSON over vectors, scanned as bytes where it lies.
 *
 * These work on vectors of "values": spans of valid JSON with no space around them, in which an empty span is a value
 * that is missing. `jsonValues` makes such a vector of a JSON column, and `jsonTexts` makes a column of one.
 */

import { I32, type Resumable, SPAN, type Workspace } from '@ordinaldb/runtime';
import type { JsonStep } from '../types/json-path.ts';
import { unquoteJson } from '../types/json-text.ts';
import { unlessEmpty } from './masks.ts';
import { type Flat, flat, slice } from './vector.ts';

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

export function jsonChildrenOf(space: Workspace, { address, length }: Flat, of: 'objects' | 'arrays'): JsonChildren {
  const most = space.kernels.mostJsonChildren(address, length);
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
/** How many different keys are counted. */
const MAX_KEYS = 8192;
/** A kernel copies in whole registers, so each run of copies has room after it. */
const SLACK_BYTES = 16;
const STEP_OBJECTS = 8192;
const STEP_MEMBERS = 65536;

/**
 * The members of some objects by key, for the `most` commonest keys that are not long. Of two in one object, the first
 * counts. With `copies`, each key's values are copied side by side, which makes later passes over many of them cheaper.
 */
export function* jsonMembers(
  space: Workspace,
  objects: Omit<JsonMember, 'key'>,
  most: number,
  copies = false,
): Resumable<{ members: JsonMember[]; hasMore: boolean; hasRepeats: boolean }> {
  const { kernels, heap } = space;
  const { address, length } = objects.values;
  const capacity = kernels.mostJsonChildren(address, length) + 1;
  const keyLimit = Math.min(MAX_KEYS, 2 ** Math.ceil(Math.log2(capacity)));
  const [rows, values] = [
    flat(I32, space.allocate(capacity * 4), capacity),
    flat(SPAN, space.allocate(capacity * 8), capacity),
  ];
  let bytes = copies ? space.allocate(kernels.totalLength(address, length) + SLACK_BYTES * keyLimit) : 0;
  using _ = space.openScope();
  const listed = [space.allocate(capacity * 4), space.allocate(capacity * 4), space.allocate(capacity * 8)] as const;
  const entries = new Uint32Array(heap.buffer, space.zeroed(16 * (keyLimit + 2)), 4 * (keyLimit + 2));
  const slots = space.zeroed(8 * keyLimit);
  const listedFrom = (first: number) => [listed[0] + 4 * first, listed[1] + 4 * first, listed[2] + 8 * first] as const;
  let count = 0;
  for (let first = 0; first < length; first += STEP_OBJECTS) {
    const some = [
      address + 8 * first,
      objects.rows.address + 4 * first,
      Math.min(STEP_OBJECTS, length - first),
    ] as const;
    count += kernels.listJsonMembers(...some, keyLimit, slots, entries.byteOffset, ...listedFrom(count));
    yield;
  }

  // Escapes can spell one key in several ways.
  const byKey = new Map<string, { codes: number[]; count: number; byteCount: number }>();
  let hasMore = entries[2] > 0;
  for (let code = 1; entries[4 * code + 1] > 0; code++) {
    const [start, keyBytes, count, byteCount] = entries.subarray(4 * code, 4 * code + 4);
    hasMore ||= keyBytes > MAX_KEY_BYTES;
    if (keyBytes > MAX_KEY_BYTES) continue;
    const key = unquoteJson(heap.bytes(start, keyBytes).toString()) as string;
    const known = byKey.get(key) ?? { codes: [], count: 0, byteCount: 0 };
    byKey.set(key, {
      codes: [...known.codes, code],
      count: known.count + count,
      byteCount: known.byteCount + byteCount,
    });
  }
  const common = [...byKey].sort(([, a], [, b]) => b.count - a.count).slice(0, Math.max(0, most));

  const groups = new Int32Array(heap.buffer, space.allocate(12 * common.length), 3 * common.length);
  const groupsOf = new Uint32Array(heap.buffer, space.zeroed(4 * (keyLimit + 1)), keyLimit + 1);
  const starts = [0];
  for (const [index, [, { codes, count, byteCount }]] of common.entries()) {
    groups.set([starts[index], -1, bytes], 3 * index);
    for (const code of codes) groupsOf[code] = groups.byteOffset + 12 * index;
    starts.push(starts[index] + count);
    bytes &&= bytes + byteCount + SLACK_BYTES;
  }
  for (let first = 0; first < count; first += STEP_MEMBERS) {
    const some = [...listedFrom(first), Math.min(STEP_MEMBERS, count - first)] as const;
    kernels.groupJsonMembers(...some, groupsOf.byteOffset, rows.address, values.address);
    yield;
  }
  const members = common.map(([key], index) => {
    const [first, size] = [starts[index], groups[3 * index] - starts[index]];
    return { key, rows: slice(rows, first, size), values: slice(values, first, size) };
  });
  const hasRepeats = common.some((_, index) => groups[3 * index] < starts[index + 1]);
  return { members, hasMore: hasMore || common.length < byKey.size, hasRepeats };
}
