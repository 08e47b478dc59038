import { type Flat, flat } from '@ordinaldb/columns';
import type { Arena, Workspace } from '@ordinaldb/runtime';

/** One to three vectors from a slot of the cache, pinned until the workspace's scope ends. */
export function cachedVectors(
  space: Workspace,
  slot: number,
  load: (target: Arena) => readonly Flat[],
): (index: number) => Flat {
  const entry = space.cached(slot, (target) =>
    load(target).flatMap(({ lane, address, length, nulls }) => [lane, address, length, nulls]),
  );
  const { cache } = space.heap;
  return (index) =>
    flat(
      cache.field(entry, 4 * index),
      cache.field(entry, 4 * index + 1),
      cache.field(entry, 4 * index + 2),
      cache.field(entry, 4 * index + 3),
    );
}
