/** What the templates that match a name give a new index. */

import { isRecord, ownMember } from '../request/json.ts';
import { anyWildcard } from '../request/wildcards.ts';
import type { Cluster, IndexParts, Named, Template } from './cluster.ts';

const matching = (templates: readonly Named<Template>[], name: string): Named<Template>[] =>
  templates.filter(({ body }) => anyWildcard(body.index_patterns ?? [])(name));

/** The index template of the highest priority. */
export function templateFor({ indexTemplates }: Cluster, name: string): Named<Template> | undefined {
  return matching(indexTemplates, name).sort((a, b) => (b.body.priority ?? 0) - (a.body.priority ?? 0))[0];
}

/** An index template's components in their order, and then its own parts. */
export function layersOf(
  { componentTemplates }: Cluster,
  { composed_of: names = [], template }: Template,
): IndexParts[] {
  const components = names.map((name) => componentTemplates.find((one) => one.name === name)?.body.template);
  return [...components, template].map((parts) => parts ?? {});
}

/** Each outranks those before it. Legacy templates count only where no index template matches. */
export function layersFor(cluster: Cluster, name: string): IndexParts[] {
  const chosen = templateFor(cluster, name);
  if (chosen) return layersOf(cluster, chosen.body);
  const legacy = matching(cluster.legacyTemplates, name).sort((a, b) => (a.body.order ?? 0) - (b.body.order ?? 0));
  return legacy.map(({ body }) => body.template ?? {});
}

export function merged(layers: readonly IndexParts[]): Required<IndexParts> {
  let all: Required<IndexParts> = { settings: {}, aliases: {}, lifecycle: {}, mappings: {} };
  for (const { settings, aliases, lifecycle, mappings = {} } of layers) {
    all = {
      settings: { ...all.settings, ...settings },
      aliases: { ...all.aliases, ...aliases },
      lifecycle: { ...all.lifecycle, ...lifecycle },
      mappings: mergedObject(all.mappings, mappings),
    };
  }
  return all;
}

type Mapping = Readonly<Record<string, unknown>>;

const isObjectMapping = (value: unknown): value is Mapping =>
  isRecord(value) && ['object', 'nested'].includes((value.type as string) ?? 'object');

function mergedMembers(
  below: Mapping,
  above: Mapping,
  merge: (key: string, old: unknown, value: unknown) => unknown,
): Mapping {
  const changed = Object.entries(above).map(([key, value]) => [key, merge(key, ownMember(below, key), value)]);
  return Object.fromEntries([...Object.entries(below), ...changed]);
}

/** Objects merge, a field replaces its namesake whole, and so does a dynamic template. */
function mergedObject(below: Mapping, above: Mapping): Mapping {
  return mergedMembers(below, above, (key, old, value) => {
    if (key === 'dynamic_templates' && Array.isArray(old) && Array.isArray(value)) {
      const byName = new Map([...old, ...value].map((template) => [Object.keys(template ?? {}).join(), template]));
      return [...byName.values()];
    }
    if (!isRecord(old) || !isRecord(value)) return value;
    if (key !== 'properties') return { ...old, ...value };
    return mergedMembers(old, value, (_, was, now) =>
      isObjectMapping(was) && isObjectMapping(now) ? mergedObject(was, now) : now,
    );
  });
}
