/** The state of the cluster and of its indices. */

import { setTimeout } from 'node:timers/promises';
import type { TableReport } from '@ordinaldb/exec';
import type { Index } from '@ordinaldb/search';
import {
  anyWildcard,
  changeCluster,
  changedClusterSettings,
  clusterOf,
  indicesOf,
  Json,
  mappingOf,
  nestedMembers,
  quote,
  REQUEST,
  readDuration,
  resolveIndices,
  settingsOf,
  showTemplate,
} from '@ordinaldb/search';
import type { Call, Route } from '../call.ts';
import { Answer, badArgument, INDEX_LIST } from '../call.ts';
import { NODE } from '../tasks.ts';
import { streamsOf } from './data-streams.ts';
import { shardCountOf, sizesOf } from './sizes.ts';

const EVERY_STATE = { expand: ['open', 'closed', 'hidden'] };
const POLL_MILLIS = 100;

const sumOf = <Item>(items: readonly Item[], read: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + read(item), 0);

/** Those of an object's members that a part of the path lists. */
function chosen<Value>(all: Record<string, Value>, names = '_all'): Record<string, Value> {
  const wanted = names === '_all' ? Object.keys(all) : names.split(',');
  const unknown = wanted.find((name) => !Object.hasOwn(all, name));
  if (unknown !== undefined)
    throw badArgument(`The metric ${quote(unknown)} is not supported. Use ${Object.keys(all).join(', ')}.`);
  return Object.fromEntries(wanted.map((name) => [name, all[name]]));
}

function statsOf(
  indices: readonly Index[],
  tables: readonly TableReport[],
  { path, parameters, services }: Call,
): object {
  const segments = tables.flatMap((table) => table.segments);
  const ordinals = tables.flatMap(({ columns }) =>
    columns.flatMap(({ name, ordinals }) => (ordinals ? { name, bytes: ordinals.mapBytes + ordinals.baseBytes } : [])),
  );
  const memoryOf = (name?: string) => ({
    memory_size_in_bytes: sumOf(ordinals, (field) => (name === undefined || field.name === name ? field.bytes : 0)),
  });
  const isWanted = anyWildcard((parameters.fielddata_fields ?? parameters.fields ?? '*').split(','));
  const fields = ordinals
    .filter(({ name, bytes }) => bytes > 0 && isWanted(name))
    .map(({ name }) => [name, memoryOf(name)]);
  const all = {
    docs: {
      count: sumOf(tables, ({ rowCount }) => rowCount),
      deleted: sumOf(segments, ({ deletedRows }) => deletedRows),
    },
    store: { size_in_bytes: sumOf(segments, ({ bytes }) => bytes) },
    indexing: services.documents.totalsOf(indices),
    segments: { count: segments.length },
    request_cache: {
      memory_size_in_bytes: sumOf(tables, ({ aggregateCache }) => aggregateCache.bytes),
      hit_count: sumOf(tables, ({ aggregateCache }) => aggregateCache.hits),
      miss_count: sumOf(tables, ({ aggregateCache }) => aggregateCache.misses),
    },
    fielddata: { ...memoryOf(), fields: Object.fromEntries(fields) },
  };
  const primaries = chosen(all, path.metric);
  return { primaries, total: primaries };
}

async function getStats(call: Call): Promise<object> {
  const indices = await call.indices({ takesClosed: false });
  const tables = await Promise.all(indices.map(({ name }) => call.services.engine.inspect(name)));
  const total = shardCountOf(indices);
  const each = tables.map((table, at) => [
    table.name,
    { uuid: indices[at].setting('uuid'), ...statsOf([indices[at]], [table], call) },
  ]);
  const isBrief = call.parameter('level')?.choice(['cluster', 'indices']) === 'cluster';
  return {
    _shards: { total, successful: total, failed: 0 },
    _all: statsOf(indices, tables, call),
    ...(!isBrief && { indices: Object.fromEntries(each) }),
  };
}

/** `wait_for_nodes` is like `2`, `>=2` or `ge(2)`, and there is one. */
function hasNodes(json: Json | undefined): boolean {
  const [, relation = '', count] = /^(|[<>]=?|[gl][et]\()(\d+)\)?$/.exec(json?.text() ?? '1') ?? [];
  if (count === undefined) throw (json as Json).expected('a number of nodes, such as 1 or >=1');
  const isEqual = Number(count) === 1 && (relation === '' || /[=e]/.test(relation));
  return isEqual || (/[>g]/.test(relation) ? Number(count) < 1 : /[<l]/.test(relation) && Number(count) > 1);
}

function healthOf(indices: readonly Index[]): object {
  const shards = shardCountOf(indices);
  return {
    status: 'green',
    active_primary_shards: shards,
    active_shards: shards,
    relocating_shards: 0,
    initializing_shards: 0,
    unassigned_shards: 0,
  };
}

/** Waits for the indices that the path names, and in vain for more nodes. */
async function getHealth(call: Call): Promise<Answer> {
  const limit = call.parameter('timeout');
  const deadline = Date.now() + (limit ? readDuration(limit) : 30_000);
  call.parameter('wait_for_status')?.choice(['green', 'yellow', 'red']);
  const level = call.parameter('level')?.choice(['cluster', 'indices']);
  const look = () =>
    call.indices(EVERY_STATE).catch((error) => (error.code === 'UNKNOWN_TABLE' ? undefined : Promise.reject(error)));
  const isReady = hasNodes(call.parameter('wait_for_nodes'));
  let indices = await look();
  while (!(indices && isReady) && Date.now() < deadline) {
    await setTimeout(POLL_MILLIS);
    indices = await look();
  }
  const each = indices?.map((index) => [
    index.name,
    { number_of_shards: index.table.shardCount, number_of_replicas: 0, ...healthOf([index]) },
  ]);
  return new Answer(indices && isReady ? 200 : 408, {
    cluster_name: NODE,
    timed_out: !(indices && isReady),
    number_of_nodes: 1,
    number_of_data_nodes: 1,
    ...healthOf(indices ?? []),
    ...(!indices && { status: 'red' }),
    delayed_unassigned_shards: 0,
    number_of_pending_tasks: 0,
    number_of_in_flight_fetch: 0,
    task_max_waiting_in_queue_millis: 0,
    active_shards_percent_as_number: 100,
    ...(level === 'indices' && { indices: Object.fromEntries(each ?? []) }),
  });
}

async function getState(call: Call): Promise<object> {
  const { store } = call.services.engine;
  const indices = (await call.indices({ ...EVERY_STATE, ignoresUnavailable: true })).map((index) => [
    index.name,
    {
      state: index.meta.isClosed ? 'close' : 'open',
      settings: settingsOf(index, call.flag('flat_settings')),
      mappings: { _doc: mappingOf(index) },
      aliases: index.meta.aliases.map(({ name }) => name),
    },
  ]);
  const { legacyTemplates, scripts } = clusterOf(await store.tables());
  const templates = legacyTemplates.map(({ name, body }) => [name, showTemplate('legacyTemplates', body, false)]);
  const all = {
    master_node: NODE,
    cluster_manager_node: NODE,
    nodes: { [NODE]: { name: NODE } },
    metadata: {
      cluster_uuid: store.identity,
      templates: Object.fromEntries(templates),
      stored_scripts: Object.fromEntries(scripts.map(({ name, body }) => [name, body])),
      indices: Object.fromEntries(indices),
    },
  };
  return { cluster_name: NODE, cluster_uuid: store.identity, ...chosen<unknown>(all, call.path.metric) };
}

function shownSettings(call: Call, lists: Record<'persistent' | 'transient', Record<string, unknown>>): object {
  const show = call.flag('flat_settings') ? (flat: object) => flat : nestedMembers;
  return { persistent: show(lists.persistent), transient: show(lists.transient) };
}

async function putClusterSettings(call: Call): Promise<object> {
  const { persistent, transient } = new Json(call.body, REQUEST).members(['persistent', 'transient']);
  const changed = (old: ReturnType<typeof clusterOf> | undefined) => ({
    persistent: changedClusterSettings(old?.persistent ?? {}, persistent),
    transient: changedClusterSettings(old?.transient ?? {}, transient),
  });
  const done = await call.acknowledging(async (transaction) =>
    changeCluster(transaction, changed(clusterOf(await transaction.tables()))),
  );
  return { ...done, ...shownSettings(call, changed(undefined)) };
}

function resolveNames(call: Call): Promise<object> {
  return call.reading(({ schemas }) => {
    const expression = call.path.index as string;
    const selection = call.selection({ takesClosed: true, ignoresUnavailable: true, isConcrete: true });
    const indices = [...resolveIndices(schemas, expression, selection).keys()].map((index) => ({
      name: index.name,
      aliases: index.meta.aliases.length > 0 ? index.meta.aliases.map(({ name }) => name).sort() : undefined,
      attributes: [index.setting('hidden') === 'true' ? 'hidden' : [], index.meta.isClosed ? 'closed' : 'open']
        .flat()
        .sort(),
      data_stream: index.meta.stream?.name,
    }));
    const pairs = indicesOf(schemas).flatMap((index) =>
      index.meta.aliases.map(({ name }) => ({ name, index: index.name })),
    );
    const aliases = [...new Set(pairs.map(({ name }) => name))].filter(anyWildcard(expression.split(','))).sort();
    return {
      indices,
      aliases: aliases.map((name) => ({
        name,
        indices: pairs.filter((pair) => pair.name === name).map(({ index }) => index),
      })),
      data_streams: streamsOf(schemas, expression, false).map((stream) => ({
        name: stream.name,
        backing_indices: stream.indices.map(({ name }) => name),
        timestamp_field: stream.timestampField,
      })),
    };
  });
}

export const STATUS_ROUTES: readonly Route[] = [
  {
    methods: 'GET',
    paths: '/_cluster/health[/:index]',
    parameters:
      'wait_for_status wait_for_nodes wait_for_events wait_for_no_relocating_shards wait_for_no_initializing_shards level local expand_wildcards',
    handle: getHealth,
  },
  {
    methods: 'GET',
    paths: '/_cluster/state /_cluster/state/:metric[/:index]',
    parameters: `${INDEX_LIST} flat_settings local`,
    handle: getState,
  },
  {
    methods: 'GET',
    paths: '/_cluster/stats',
    handle: (call) =>
      call.reading((query) => {
        const all = indicesOf(query.schemas);
        const [{ documents, deleted, bytes }, total] = [sizesOf(query, all), shardCountOf(all)];
        const indices = {
          count: all.length,
          shards: { total, primaries: total },
          docs: { count: documents, deleted },
          store: { size_in_bytes: bytes },
        };
        return {
          cluster_name: NODE,
          status: 'green',
          timestamp: Date.now(),
          indices,
          nodes: { count: { total: 1, data: 1 } },
        };
      }),
  },
  {
    methods: 'GET',
    paths: '/_cluster/settings',
    parameters: 'flat_settings',
    handle: async (call) => shownSettings(call, clusterOf(await call.services.engine.store.tables())),
  },
  { methods: 'GET', paths: '/_cluster/pending_tasks', parameters: 'local', handle: () => ({ tasks: [] }) },
  { methods: 'PUT', paths: '/_cluster/settings', parameters: 'flat_settings', handle: putClusterSettings },
  {
    methods: 'GET',
    paths: '[/:index]/_stats [/:index]/_stats/:metric',
    parameters: `${INDEX_LIST} fields fielddata_fields level`,
    handle: getStats,
  },
  { methods: 'GET', paths: '/_resolve/index/:index', parameters: 'expand_wildcards', handle: resolveNames },
];
