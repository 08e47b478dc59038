import type { Index } from '@ordinaldb/search';
import {
  aliasesOf,
  analyzeText,
  anyWildcard,
  changeAliases,
  createIndex,
  fieldCapabilities,
  Json,
  LIMITS,
  mappingOf,
  putMapping,
  putSettings,
  quote,
  settingsOf,
} from '@ordinaldb/search';
import type { Transaction } from '@ordinaldb/storage';
import { foldName } from '@ordinaldb/storage';
import type { Call, Route } from '../call.ts';
import { Answer, badArgument, INDEX_LIST } from '../call.ts';

const ACKNOWLEDGED = { acknowledged: true };

/** A route that says something of each index. */
function describing(methods: string, paths: string, describe: (index: Index) => object): Route {
  return {
    methods,
    paths,
    parameters: INDEX_LIST,
    handle: async (call) => Object.fromEntries((await call.indices()).map((index) => [index.name, describe(index)])),
  };
}

/** A route that changes each index, all in one commit. */
function changing(
  methods: string,
  paths: string,
  change: (transaction: Transaction, name: string, call: Call) => Promise<unknown>,
): Route {
  const handle = async (call: Call): Promise<object> => {
    const names = (await call.indices()).map(({ name }) => name);
    await call.services.engine.store.atomically(names[0] ?? '', async (transaction) => {
      for (const name of names) await change(transaction, name, call);
    });
    return ACKNOWLEDGED;
  };
  return { methods, paths, parameters: INDEX_LIST, handle };
}

/** A route that answers with the number of shards, once it has done its work on each index. */
function maintaining(
  methods: string,
  paths: string,
  parameters: string,
  work?: (call: Call, name: string) => Promise<void>,
): Route {
  const handle = async (call: Call): Promise<object> => {
    const indices = await call.indices();
    for (const { name } of indices) await work?.(call, name);
    const total = indices.reduce((sum, { table }) => sum + table.shardCount, 0);
    return { _shards: { total, successful: total, failed: 0 } };
  };
  return { methods, paths, parameters: `${INDEX_LIST} ${parameters}`, handle };
}

async function aliasing({ services }: Call, body: unknown): Promise<object> {
  await services.engine.store.atomically('', (transaction) => changeAliases(transaction, body));
  return ACKNOWLEDGED;
}

async function getAliases(call: Call): Promise<Answer> {
  const { name } = call.path;
  const isWanted = anyWildcard(name?.split(',') ?? ['*']);
  const all = (await call.indices()).map((index) => [index.name, { aliases: aliasesOf(index, isWanted) }] as const);
  const found = all.filter(([, { aliases }]) => !name || Object.keys(aliases).length > 0);
  if (name && !name.includes('*') && found.length === 0)
    return new Answer(404, { error: `alias [${name}] missing`, status: 404 });
  return new Answer(200, Object.fromEntries(found));
}

function dropIndex(transaction: Transaction, name: string, { path }: Call): Promise<void> {
  if (path.index?.split(',').map(foldName).includes(foldName(name))) return transaction.dropTable(name);
  throw badArgument(`${quote(name)} can be deleted only by its own name, not through a pattern or an alias.`);
}

export const INDEX_ROUTES: readonly Route[] = [
  {
    methods: 'PUT',
    paths: '/:index',
    async handle({ services, path, body }) {
      const index = path.index as string;
      await services.engine.store.atomically(index, (transaction) => createIndex(transaction, index, body));
      return { ...ACKNOWLEDGED, shards_acknowledged: true, index };
    },
  },
  {
    methods: 'HEAD',
    paths: '/:index',
    parameters: INDEX_LIST,
    handle: async (call) => new Answer((await call.indices()).length > 0 ? 200 : 404, {}),
  },
  describing('GET', '/:index', (index) => ({
    aliases: aliasesOf(index),
    mappings: mappingOf(index),
    settings: settingsOf(index),
  })),
  describing('GET', '[/:index]/_mapping', (index) => ({ mappings: mappingOf(index) })),
  describing('GET', '[/:index]/_settings', (index) => ({ settings: settingsOf(index) })),
  changing('DELETE', '/:index', dropIndex),
  changing('PUT POST', '/:index/_mapping', (transaction, name, { body }) => putMapping(transaction, name, body)),
  changing('PUT', '/:index/_settings', (transaction, name, { body }) => putSettings(transaction, name, body)),
  maintaining('GET POST', '[/:index]/_refresh [/:index]/_flush', 'force wait_if_ongoing'),
  maintaining('POST', '[/:index]/_forcemerge', 'max_num_segments only_expunge_deletes flush', ({ services }, name) =>
    services.engine.store.optimize(name),
  ),
  { methods: 'POST', paths: '/_aliases', handle: (call) => aliasing(call, call.body) },
  {
    methods: 'PUT POST',
    paths: '/:index/_alias/:name /:index/_aliases/:name',
    handle: (call) =>
      aliasing(call, { actions: [{ add: { ...call.body, index: call.path.index, alias: call.path.name } }] }),
  },
  {
    methods: 'DELETE',
    paths: '/:index/_alias/:name /:index/_aliases/:name',
    handle: (call) => aliasing(call, { actions: [{ remove: { index: call.path.index, alias: call.path.name } }] }),
  },
  {
    methods: 'GET HEAD',
    paths: '[/:index]/_alias [/:index]/_aliases [/:index]/_alias/:name',
    parameters: INDEX_LIST,
    handle: getAliases,
  },
  {
    methods: 'GET POST',
    paths: '[/:index]/_field_caps',
    parameters: `${INDEX_LIST} fields`,
    async handle(call) {
      const listed = new Json(call.body).members(['fields']).fields?.strings(LIMITS.listedFields);
      return fieldCapabilities(await call.indices(), listed ?? call.parameters.fields?.split(',') ?? ['*']);
    },
  },
  {
    methods: 'GET POST',
    paths: '[/:index]/_analyze',
    handle: async (call) => analyzeText(call.body, call.path.index ? (await call.indices())[0] : undefined),
  },
];
