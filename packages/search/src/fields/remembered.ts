import { Recent } from '@ordinaldb/runtime';

/** Keys come from requests, so only so many characters of them are kept for one list. */
const MOST_WEIGHT = 32_768;
const ENTRY_WEIGHT = 128;

const byList = new WeakMap<readonly object[], Recent<{ readonly value: unknown }>>();

/**
 * What follows from a list of schemas or of indices, worked out once for as long as that list is in use. A list changes
 * only with a schema, so a search of a year of daily indices need not look at each of them for each field.
 */
export function remembered<Value>(list: readonly object[], key: string, compute: () => Value): Value {
  const known = byList.get(list) ?? new Recent(MOST_WEIGHT, ({ length }) => ENTRY_WEIGHT + length);
  byList.set(list, known);
  return (known.get(key) ?? known.set(key, { value: compute() })).value as Value;
}
