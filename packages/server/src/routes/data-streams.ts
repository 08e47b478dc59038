/** Data streams, rollover, and the policies that roll indices over and delete them. */

import type { Index, StreamPart } from '@ordinaldb/search';
import {
  administer,
  anyWildcard,
  backingIndices,
  changeCluster,
  changeMeta,
  checkAllowed,
  checkNamed,
  clusterOf,
  createBackingIndex,
  indicesOf,
  Json,
  missingIndex,
  parsePolicy,
  parseRetention,
  parseRollover,
  quote,
  REQUEST,
  RequestError,
  rollOver,
  Search,
  templateFor,
  withNamed,
} from '@ordinaldb/search';
import type { TableSchema } from '@ordinaldb/storage';
import type { Call, Route } from '../call.ts';
import { badArgument } from '../call.ts';
import { sizesOf } from './sizes.ts';

export interface DataStream extends StreamPart {
  /** Oldest first. */
  readonly indices: readonly Index[];
}

export function streamsOf(schemas: readonly TableSchema[], expression = '*', mustExist = true): DataStream[] {
  const all = indicesOf(schemas);
  const patterns = expression === '_all' ? ['*'] : expression.split(',');
  const names = [...new Set(all.flatMap(({ meta }) => meta.stream?.name ?? []))].sort();
  const missing = patterns.find((name) => !name.includes('*') && !names.includes(name));
  if (missing !== undefined && mustExist) throw missingIndex(missing);
  return names.filter(anyWildcard(patterns)).map((name) => {
    const indices = backingIndices(all, name);
    return { ...(indices[indices.length - 1].meta.stream as StreamPart), indices };
  });
}

const lifecycleOf = ({ retention }: DataStream): object | undefined =>
  retention === undefined ? undefined : { enabled: true, data_retention: retention };

async function getStreams({ services, path }: Call): Promise<object> {
  const schemas = await services.engine.store.tables();
  const streams = streamsOf(schemas, path.name).map((stream) => ({
    name: stream.name,
    timestamp_field: { name: stream.timestampField },
    indices: stream.indices.map((index) => ({ index_name: index.name, index_uuid: index.setting('uuid') })),
    generation: stream.generation,
    status: 'GREEN',
    template: templateFor(clusterOf(schemas), stream.name)?.name,
    lifecycle: lifecycleOf(stream),
  }));
  return { data_streams: streams };
}

function getStreamStats(call: Call): Promise<object> {
  return call.reading(async (query) => {
    const streams = [];
    for (const { name, indices, timestampField: field } of streamsOf(query.schemas, call.path.name)) {
      const body = { size: 0, aggs: { latest: { max: { field } } } };
      const { aggregations } = await new Search(query, { tables: indices.map((index) => index.name) }, body).next();
      const latest = (aggregations?.latest as { value: number | null } | undefined)?.value ?? 0;
      streams.push({
        data_stream: name,
        backing_indices: indices.length,
        store_size_bytes: sizesOf(query, indices).bytes,
        maximum_timestamp: latest,
      });
    }
    return {
      data_stream_count: streams.length,
      backing_indices: streams.reduce((sum, stream) => sum + stream.backing_indices, 0),
      total_store_size_bytes: streams.reduce((sum, stream) => sum + stream.store_size_bytes, 0),
      data_streams: streams,
    };
  });
}

function deleteStreams(call: Call): Promise<object> {
  return call.acknowledging(async (transaction) => {
    const schemas = await transaction.tables();
    checkNamed(schemas, call.path.name as string);
    for (const index of streamsOf(schemas, call.path.name).flatMap(({ indices }) => indices)) {
      checkAllowed(index, 'delete');
      await transaction.dropTable(index.name);
    }
  });
}

function setRetention(call: Call, retention: string | undefined): Promise<object> {
  return call.acknowledging(async (transaction) => {
    for (const { indices, retention: _, ...part } of streamsOf(await transaction.tables(), call.path.name))
      await changeMeta(transaction, indices[indices.length - 1], {
        stream: { ...part, ...(retention && { retention }) },
      });
  });
}

const missingPolicy = (name: string): Error =>
  new RequestError('resource_not_found_exception', `Lifecycle policy not found: ${name}`, 'NOT_FOUND');

async function getPolicies({ services, path }: Call): Promise<object> {
  const { policies } = clusterOf(await services.engine.store.tables());
  const found = policies.filter(({ name }) => path.name?.split(',').includes(name) ?? true);
  if (path.name !== undefined && found.length === 0) throw missingPolicy(path.name);
  return Object.fromEntries(found.map(({ name, body }) => [name, body]));
}

function putPolicy(call: Call): Promise<object> {
  parsePolicy(call.body);
  return call.acknowledging(async (transaction) => {
    const { policies } = clusterOf(await transaction.tables());
    await changeCluster(transaction, { policies: withNamed(policies, call.path.name as string, call.body) });
  });
}

function deletePolicy(call: Call): Promise<object> {
  return call.acknowledging(async (transaction) => {
    const [schemas, name] = [await transaction.tables(), call.path.name as string];
    const { policies } = clusterOf(schemas);
    if (!policies.some((one) => one.name === name)) throw missingPolicy(name);
    const user = indicesOf(schemas).find((index) => index.setting('lifecycle.name') === name);
    if (user) throw badArgument(`The policy ${quote(name)} is in use by the index ${quote(user.name)}.`);
    await changeCluster(transaction, { policies: policies.filter((one) => one.name !== name) });
  });
}

async function explainLifecycles(call: Call): Promise<object> {
  const { policies } = clusterOf(await call.services.engine.store.tables());
  const explained = (await call.indices()).map((index) => {
    const [name, policy] = [index.name, index.setting('lifecycle.name')];
    const isMissing = policy !== undefined && !policies.some((one) => one.name === policy);
    const failure = isMissing ? missingPolicy(policy) : call.services.lifecycles.failures.get(name);
    const since = index.meta.rolledOverAt ?? Number(index.setting('creation_date'));
    const state = {
      policy,
      lifecycle_date_millis: since,
      ...(failure && { step: 'ERROR', step_info: { reason: failure.message } }),
    };
    return [name, { index: name, managed: policy !== undefined, ...((policy !== undefined || failure) && state) }];
  });
  return { indices: Object.fromEntries(explained) };
}

export const DATA_STREAM_ROUTES: readonly Route[] = [
  {
    methods: 'PUT',
    paths: '/_data_stream/:name',
    handle: (call) =>
      call.acknowledging((transaction) =>
        createBackingIndex(call.services.engine, transaction, call.path.name as string),
      ),
  },
  { methods: 'GET', paths: '/_data_stream[/:name]', parameters: 'expand_wildcards', handle: getStreams },
  { methods: 'GET', paths: '/_data_stream[/:name]/_stats', handle: getStreamStats },
  { methods: 'DELETE', paths: '/_data_stream/:name', handle: deleteStreams },
  {
    methods: 'PUT',
    paths: '/_data_stream/:name/_lifecycle',
    handle: (call) => setRetention(call, parseRetention(new Json(call.body, REQUEST))),
  },
  { methods: 'DELETE', paths: '/_data_stream/:name/_lifecycle', handle: (call) => setRetention(call, undefined) },
  {
    methods: 'GET',
    paths: '/_data_stream/:name/_lifecycle',
    async handle({ services, path }) {
      const streams = streamsOf(await services.engine.store.tables(), path.name);
      return { data_streams: streams.map((stream) => ({ name: stream.name, lifecycle: lifecycleOf(stream) })) };
    },
  },
  {
    methods: 'POST',
    paths: '/:index/_rollover[/:name]',
    parameters: 'dry_run',
    handle(call) {
      const { engine } = call.services;
      const request = parseRollover(call.path.index as string, call.path.name, call.body, call.flag('dry_run'));
      return administer(engine, (transaction) => rollOver(engine, transaction, request));
    },
  },
  { methods: 'PUT', paths: '/_ilm/policy/:name', handle: putPolicy },
  { methods: 'GET', paths: '/_ilm/policy[/:name]', handle: getPolicies },
  { methods: 'DELETE', paths: '/_ilm/policy/:name', handle: deletePolicy },
  { methods: 'GET', paths: '/:index/_ilm/explain', handle: explainLifecycles },
];
