/** The fields that a mapping implies without naming them. They read their parent's column. */

import { type Component, withFilters } from '@ordinaldb/index';
import { parentName } from '../mapping/definitions.ts';
import type { Index, StoredField } from '../mapping/stored-index.ts';

export interface IndexField extends StoredField {
  /** Of a `flat_object`, or a key in one: the path of that key, which is empty for the whole. */
  readonly flatPath?: string;
  /** Of a path into a JSON column. */
  readonly jsonKeys?: readonly string[];
}

const LONGEST_PREFIX = '20';

export function fieldIn(index: Index, name: string): IndexField | undefined {
  const declared = index.field(name);
  if (declared) return declared.definition.type === 'flat_object' ? { ...declared, flatPath: '' } : declared;
  for (let path = parentName(name); path !== ''; path = parentName(path)) {
    const parent = index.fields.get(path);
    const key = name.slice(path.length + 1);
    if (parent?.definition.type === 'flat_object') return { ...parent, name, flatPath: key };
    if (parent?.schema.type.kind === 'json') return { ...parent, name, jsonKeys: key.split('.') };
    if (parent?.definition.type === 'search_as_you_type') return shingled(parent, name, key);
  }
  return undefined;
}

/** `._2gram` has the pairs of a text's words, and `._index_prefix` the beginnings of its longest shingles. */
function shingled(parent: StoredField, name: string, key: string): IndexField | undefined {
  const largest = parent.definition.max_shingle_size ?? 3;
  const size = key === '_index_prefix' ? largest : Number(/^_([2-4])gram$/.exec(key)?.[1]);
  if (!(size <= largest) || !parent.analyzers) return undefined;
  const sizes = { min_shingle_size: String(size), max_shingle_size: String(size) };
  const shingle = { type: 'shingle', ...sizes, output_unigrams: 'false', filler_token: '' };
  const prefixes: Component[] = [
    { ...shingle, min_shingle_size: '2', output_unigrams: 'true' },
    { type: 'edge_ngram', max_gram: LONGEST_PREFIX },
  ];
  const analyzers = {
    index: withFilters(parent.analyzers.index, key === '_index_prefix' ? prefixes : [shingle]),
    search: withFilters(parent.analyzers.search, [shingle]),
  };
  return { ...parent, name, parent: parent.name, analyzers };
}
