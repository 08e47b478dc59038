/** What the API says of an index. */

import { isText, parentName } from '../mapping/definitions.ts';
import { mappingsByPath } from '../mapping/render.ts';
import type { Index, StoredField } from '../mapping/stored-index.ts';
import { anyWildcard } from '../request/wildcards.ts';
import { showSettings } from './settings.ts';

export function settingsOf(
  { name, table, meta }: Index,
  isFlat?: boolean,
  isWanted?: (name: string) => boolean,
): object {
  const settings = {
    number_of_replicas: '0',
    provided_name: name,
    ...meta.settings,
    number_of_shards: String(table.shardCount),
  };
  return showSettings(settings, isFlat, isWanted);
}

/** As `GET _mapping/field` has them. */
export function fieldMappings(index: Index, patterns: readonly string[]): object {
  const isWanted = anyWildcard(patterns);
  const found = [...mappingsByPath(index)].filter(([name]) => index.fields.has(name) && isWanted(name));
  const lastStep = (name: string): string => name.slice(name.lastIndexOf('.') + 1);
  return Object.fromEntries(
    found.map(([name, mapping]) => [name, { full_name: name, mapping: { [lastStep(name)]: mapping } }]),
  );
}

/** What one index can do with a field. */
interface Capability {
  readonly index: string;
  readonly searchable: boolean;
  readonly aggregatable: boolean;
  readonly meta?: Readonly<Record<string, string>>;
}

function capabilityOf({ name }: Index, { definition }: StoredField): Capability {
  const { type, index = true, fielddata = false, doc_values: hasValues = type !== 'binary', meta } = definition;
  const aggregatable = isText(definition) ? fielddata : hasValues && type !== 'completion' && type !== 'flat_object';
  return { index: name, searchable: index && type !== 'binary', aggregatable, meta };
}

/** Whether each can be searched, and aggregated. Its name is its type. */
const METADATA = Object.entries({
  _id: [true, true],
  _index: [true, true],
  _seq_no: [true, true],
  _routing: [true, false],
  _ignored: [true, false],
  _source: [false, false],
  _version: [false, false],
});

export function fieldCapabilities(
  indices: readonly Index[],
  patterns: readonly string[],
  showsUnmapped = false,
): object {
  const isWanted = anyWildcard(patterns);
  const all = new Map<string, Map<string, Capability[]>>();
  const add = (field: string, type: string, capability: Capability): void => {
    const types = all.get(field) ?? new Map<string, Capability[]>();
    const others = types.get(type) ?? [];
    if (others.at(-1)?.index !== capability.index) others.push(capability);
    all.set(field, types.set(type, others));
  };
  const incapable = ({ name }: Index): Capability => ({ index: name, searchable: false, aggregatable: false });
  for (const index of indices) {
    for (const [name, [searchable, aggregatable]] of METADATA)
      if (isWanted(name) && !index.fields.has(name)) add(name, name, { index: index.name, searchable, aggregatable });
    for (const field of index.fields.values()) {
      const {
        name,
        definition: { type },
      } = field;
      if (!isWanted(name)) continue;
      // Grafana takes neither of the small integers for a number, so a column that SQL made passes for a wider one.
      add(name, !index.source && ['short', 'byte'].includes(type) ? 'integer' : type, capabilityOf(index, field));
      for (let above = parentName(name); above !== ''; above = parentName(above))
        if (!index.fields.has(above)) add(above, index.nested.has(above) ? 'nested' : 'object', incapable(index));
    }
  }
  for (const [field, types] of showsUnmapped ? all : []) {
    const mapped = new Set([...types.values()].flat().map(({ index }) => index));
    for (const index of indices) if (!mapped.has(index.name)) add(field, 'unmapped', incapable(index));
  }
  const fields = [...all].map(([field, types]) => [
    field,
    Object.fromEntries([...types].map(([type, each]) => [type, summary(type, each, types.size > 1)])),
  ]);
  return { indices: indices.map(({ name }) => name), fields: Object.fromEntries(fields) };
}

function summary(type: string, each: readonly Capability[], hasRivals: boolean): object {
  const ability = (key: 'searchable' | 'aggregatable'): object => {
    const lacking = each.filter((one) => !one[key]).map(({ index }) => index);
    const differs = lacking.length > 0 && lacking.length < each.length;
    return { [key]: lacking.length === 0, ...(differs && { [`non_${key}_indices`]: lacking }) };
  };
  const meta = new Map<string, string[]>();
  for (const [key, value] of each.flatMap((one) => Object.entries(one.meta ?? {})))
    meta.set(key, [...new Set([...(meta.get(key) ?? []), value])].sort());
  return {
    type,
    ...ability('searchable'),
    ...ability('aggregatable'),
    ...(hasRivals && { indices: each.map(({ index }) => index) }),
    ...(meta.size > 0 && { meta: Object.fromEntries(meta) }),
  };
}
