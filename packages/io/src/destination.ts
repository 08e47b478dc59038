import { findNamed, foldName, type TableSchema, visiblePart, type WriteTarget } from '@ordinaldb/storage';

/** The writes that are creating a table, by its folded name. */
const creations = new WeakMap<WriteTarget, Map<string, Promise<unknown>>>();

/**
 * Calls `write` with the table of this name, or with nothing if it is for `write` to create.
 * Of several writers that find no table, one creates it, and the others wait and then append.
 */
export async function writeTo<Result>(
  store: WriteTarget,
  name: string,
  write: (existing: TableSchema | undefined) => Promise<Result>,
): Promise<Result> {
  const existing = findNamed(await store.tables(), name);
  if (existing) return write(visiblePart(existing));

  const pending = creations.get(store) ?? new Map<string, Promise<unknown>>();
  creations.set(store, pending);
  const key = foldName(name);
  if (pending.has(key)) {
    await Promise.allSettled([pending.get(key)]);
    return writeTo(store, name, write);
  }
  // Another creation may have ended while we looked, so look once more now that it is our turn.
  const creation = store
    .tables()
    .then((tables) => write(findNamed(tables.map(visiblePart), name)))
    .finally(() => pending.delete(key));
  pending.set(key, creation);
  return creation;
}
