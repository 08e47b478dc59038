/** What belongs to no one index: templates, lifecycle policies, pipelines, scripts and settings. A hidden table's meta holds it. */

import { BOOLEAN } from '@ordinaldb/columns';
import type { Engine } from '@ordinaldb/exec';
import type { TableSchema, Transaction } from '@ordinaldb/storage';
import type { Settings } from '../mapping/definitions.ts';
import type { Json } from '../request/json.ts';
import { wildcard } from '../request/wildcards.ts';
import { flatMembers, readDuration, settingValue } from './settings.ts';

const TABLE = '(cluster)';

export interface Named<Body> {
  readonly name: string;
  readonly body: Body;
}

/** What a template gives a new index, as a request to create one would. */
export interface IndexParts {
  readonly settings?: Settings;
  readonly mappings?: Readonly<Record<string, unknown>>;
  readonly aliases?: Readonly<Record<string, unknown>>;
  /** Of a data stream. */
  readonly lifecycle?: { readonly data_retention?: string };
}

/** A template of any of the three kinds. */
export interface Template {
  readonly template?: IndexParts;
  readonly index_patterns?: readonly string[];
  /** Of a legacy one. */
  readonly order?: number;
  readonly priority?: number;
  readonly composed_of?: readonly string[];
  readonly data_stream?: { readonly timestamp_field: { readonly name: string } };
  readonly version?: number;
  readonly _meta?: unknown;
}

export interface Cluster {
  readonly indexTemplates: readonly Named<Template>[];
  readonly componentTemplates: readonly Named<Template>[];
  readonly legacyTemplates: readonly Named<Template>[];
  /** The bodies of `PUT _ilm/policy`. */
  readonly policies: readonly Named<unknown>[];
  /** The bodies of `PUT _ingest/pipeline`. */
  readonly pipelines: readonly Named<unknown>[];
  readonly scripts: readonly Named<{ readonly lang: string; readonly source: string }>[];
  /** A restart keeps both. */
  readonly persistent: Settings;
  readonly transient: Settings;
}

const EMPTY: Cluster = {
  indexTemplates: [],
  componentTemplates: [],
  legacyTemplates: [],
  policies: [],
  pipelines: [],
  scripts: [],
  persistent: {},
  transient: {},
};

const tableIn = (schemas: readonly TableSchema[]) => schemas.find(({ name, hidden }) => hidden && name === TABLE);

/** `schemas` are a store's own, since a query does not see the table. */
export const clusterOf = (schemas: readonly TableSchema[]): Cluster => ({
  ...EMPTY,
  ...(tableIn(schemas)?.meta as Cluster | undefined),
});

export async function changeCluster(transaction: Transaction, changes: Partial<Cluster>): Promise<void> {
  const schemas = await transaction.tables();
  const meta = { ...clusterOf(schemas), ...changes };
  if (tableIn(schemas)) await transaction.alterTable(TABLE, [{ kind: 'setMeta', meta }]);
  else await transaction.createTable({ name: TABLE, hidden: true, columns: [{ name: 'unused', type: BOOLEAN }], meta });
}

export const withNamed = <Body>(all: readonly Named<Body>[], name: string, body: Body): Named<Body>[] => [
  ...all.filter((one) => one.name !== name),
  { name, body },
];

/**
 * Makes a change to indices, aliases or the cluster as one commit. Such changes take turns, so each sees the last.
 *
 * A trial shows which indices it alters or drops. It is then made again in their turns too, so that a stream of writes
 * cannot hold it up, and no write that began before a block is acknowledged after it.
 */
export function administer<Result>(
  { store }: Engine,
  change: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  // The outer transactions only hold turns. A failure passes them as a value, or each would try again after a conflict.
  const inTurns = async ([name, ...rest]: readonly string[]): Promise<PromiseSettledResult<Result>> => {
    if (rest.length > 0) return store.atomically(name, () => inTurns(rest));
    return (await Promise.allSettled([store.atomically(name, change)]))[0];
  };
  return store
    .atomically(TABLE, async (outer): Promise<PromiseSettledResult<Result>> => {
      const trial = outer.begin();
      const value = await change(trial);
      const after = new Set(await trial.tables());
      const changed = (await outer.tables()).filter((table) => !table.hidden && !after.has(table));
      await (changed.length > 0 ? trial.rollBack() : trial.commit());
      return changed.length > 0 ? inTurns(changed.map(({ name }) => name)) : { status: 'fulfilled', value };
    })
    .then((outcome) => (outcome.status === 'fulfilled' ? outcome.value : Promise.reject(outcome.reason)));
}

const CLUSTER_SETTINGS = new Map<string, (json: Json) => unknown>([
  ['action.destructive_requires_name', (json) => json.boolean()],
  ['action.auto_create_index', (json) => json.text()],
  ['indices.lifecycle.poll_interval', readDuration],
  // The rest change no answer.
  ['cluster.routing.*', () => {}],
  ['cluster.max_shards_per_node', () => {}],
  ['indices.recovery.*', () => {}],
  ['search.concurrent_segment_search.*', () => {}],
  ['logger.*', () => {}],
]);

export const clusterSetting = ({ transient, persistent }: Cluster, name: string): string | undefined =>
  (transient[name] ?? persistent[name])?.toString();

/** `null` takes away the settings that its name, or pattern, matches. */
export function changedClusterSettings(old: Settings, json: Json | undefined): Settings {
  const settings = new Map(Object.entries(old));
  for (const [name, value] of json ? flatMembers(json) : []) {
    const [, check] = [...CLUSTER_SETTINGS].find(([pattern]) => wildcard(pattern)(name)) ?? [];
    if (value.value === null) for (const key of [...settings.keys()].filter(wildcard(name))) settings.delete(key);
    else if (!check) throw value.as('settings_exception').unknown('setting', name, [...CLUSTER_SETTINGS.keys()]);
    else {
      check(value);
      settings.set(name, settingValue(value));
    }
  }
  return Object.fromEntries(settings);
}
