/** Making, describing, changing and deleting indices. */

import type { Index, Selection } from '@ordinaldb/search';
import {
  administer,
  aliasesOf,
  analyzeText,
  anyWildcard,
  changeMeta,
  checkAllowed,
  checkNamed,
  createIndex,
  fieldCapabilities,
  fieldMappings,
  indicesToDelete,
  Json,
  LIMITS,
  mappingOf,
  putMapping,
  putSettings,
  REQUEST,
  resolveIndices,
  Search,
  settingsOf,
  targetOf,
} from '@ordinaldb/search';
import type { Transaction } from '@ordinaldb/storage';
import type { Call, Route } from '../call.ts';
import { Answer, badArgument, INDEX_LIST } from '../call.ts';

const ACKNOWLEDGED = { acknowledged: true };
const STARTED = { ...ACKNOWLEDGED, shards_acknowledged: true };
const OPEN_OR_CLOSED: Selection = { expand: ['open', 'closed'] };
const BLOCKS = ['read', 'write', 'read_only', 'metadata'];

/** A route that says something of each index. */
function describing(
  paths: string,
  parameters: string,
  usual: Selection,
  describe: (index: Index, call: Call) => object | undefined,
): Route {
  const handle = async (call: Call): Promise<object> => {
    const indices = await call.indices(usual);
    for (const index of indices) checkAllowed(index, 'describe');
    return Object.fromEntries(indices.map((index) => [index.name, describe(index, call)]));
  };
  return { methods: 'GET', paths, parameters: `${INDEX_LIST} local ${parameters}`, handle };
}

/** Changes each index of the path, all in one commit, and gives their names. */
function changeEach(
  call: Call,
  usual: Selection,
  change: (transaction: Transaction, index: Index) => Promise<unknown>,
): Promise<string[]> {
  const selection = call.selection({ takesClosed: true, ...usual });
  return administer(call.services.engine, async (transaction) => {
    const indices = [...resolveIndices(await transaction.tables(), call.path.index, selection).keys()];
    for (const index of indices) await change(transaction, index);
    return indices.map(({ name }) => name);
  });
}

/** The same, of a change that stops an index from working. */
async function disableEach(call: Call, usual: Selection, change: Parameters<typeof changeEach>[2]): Promise<string[]> {
  checkNamed(await call.services.engine.store.tables(), call.path.index as string);
  return changeEach(call, { ...usual, isExact: true }, change);
}

/** A route that answers with the number of shards, once it has done its work on each index. */
function maintaining(
  methods: string,
  paths: string,
  parameters: string,
  work?: (call: Call, name: string) => Promise<void>,
): Route {
  const handle = async (call: Call): Promise<object> => {
    const indices = await call.indices({ takesClosed: false });
    for (const { name } of indices) await work?.(call, name);
    const total = indices.reduce((sum, { table }) => sum + table.shardCount, 0);
    return { _shards: { total, successful: total, failed: 0 } };
  };
  return { methods, paths, parameters: `${INDEX_LIST} ${parameters}`, onlyReads: !work, handle };
}

async function deleteIndices(call: Call): Promise<object> {
  const expression = call.path.index as string;
  await administer(call.services.engine, async (transaction) => {
    const indices = indicesToDelete(await transaction.tables(), expression, call.selection(OPEN_OR_CLOSED));
    for (const { name } of indices) await transaction.dropTable(name);
  });
  return ACKNOWLEDGED;
}

function setClosed(transaction: Transaction, index: Index, isClosed: boolean): Promise<unknown> {
  checkAllowed(index, 'alter');
  return changeMeta(transaction, index, { isClosed });
}

function getSettings(index: Index, call: Call): object | undefined {
  const names = call.path.name === '_all' ? undefined : call.path.name?.split(',');
  const settings = settingsOf(index, call.flag('flat_settings'), names && anyWildcard(names));
  return Object.keys(settings).length > 0 ? { settings } : undefined;
}

/** An `index_filter` leaves out the indices in which nothing matches it. */
async function getCapabilities(call: Call): Promise<object> {
  const { fields, index_filter: filter } = new Json(call.body, REQUEST).members(['fields', 'index_filter']);
  const patterns = fields?.strings(LIMITS.listedFields) ?? call.parameters.fields?.split(',') ?? ['*'];
  const indices: Index[] = [];
  await call.reading(async (query) => {
    for (const [index, aliases] of resolveIndices(query.schemas, call.path.index, call.selection())) {
      const search =
        filter && new Search(query, targetOf(new Map([[index, aliases]])), { size: 0, query: filter.value });
      if (!search || (await search.next()).hits.total?.value) indices.push(index);
    }
  });
  return fieldCapabilities(indices, patterns, call.flag('include_unmapped'));
}

export const INDEX_ROUTES: readonly Route[] = [
  {
    methods: 'PUT',
    paths: '/:index',
    async handle({ services: { engine }, path, body }) {
      const { name } = await administer(engine, (transaction) =>
        createIndex(engine, transaction, path.index as string, body),
      );
      return { ...STARTED, index: name };
    },
  },
  {
    methods: 'HEAD',
    paths: '/:index',
    parameters: `${INDEX_LIST} local flat_settings`,
    handle: async (call) => new Answer((await call.indices()).length > 0 ? 200 : 404, {}),
  },
  { methods: 'DELETE', paths: '/:index', parameters: INDEX_LIST, handle: deleteIndices },
  describing('/:index', 'flat_settings', {}, (index, call) => ({
    aliases: aliasesOf(index),
    mappings: mappingOf(index),
    ...getSettings(index, call),
    data_stream: index.meta.stream?.name,
  })),
  describing('[/:index]/_mapping [/:index]/_mappings', '', {}, (index) => ({ mappings: mappingOf(index) })),
  describing('[/:index]/_mapping/field/:fields', '', {}, (index, { path }) => ({
    mappings: fieldMappings(index, (path.fields as string).split(',')),
  })),
  describing('[/:index]/_settings [/:index]/_settings/:name', 'flat_settings', OPEN_OR_CLOSED, getSettings),
  {
    methods: 'PUT POST',
    paths: '/:index/_mapping /:index/_mappings',
    parameters: INDEX_LIST,
    handle: (call) =>
      changeEach(call, { ...OPEN_OR_CLOSED, allowsNone: false }, (transaction, index) =>
        putMapping(transaction, index, call.body),
      ).then(() => ACKNOWLEDGED),
  },
  {
    methods: 'PUT',
    paths: '[/:index]/_settings',
    parameters: `${INDEX_LIST} preserve_existing flat_settings`,
    handle: (call) =>
      changeEach(call, { ...OPEN_OR_CLOSED, allowsNone: false }, (transaction, index) =>
        putSettings(transaction, index, call.body, call.flag('preserve_existing')),
      ).then(() => ACKNOWLEDGED),
  },
  {
    methods: 'POST',
    paths: '/:index/_close',
    parameters: INDEX_LIST,
    async handle(call) {
      const names = await disableEach(call, {}, (transaction, index) => setClosed(transaction, index, true));
      return { ...STARTED, indices: Object.fromEntries(names.map((name) => [name, { closed: true }])) };
    },
  },
  {
    methods: 'POST',
    paths: '/:index/_open',
    parameters: INDEX_LIST,
    handle: (call) =>
      disableEach(call, { expand: ['closed'] }, (transaction, index) => setClosed(transaction, index, false)).then(
        () => STARTED,
      ),
  },
  {
    methods: 'PUT',
    paths: '/:index/_block/:block',
    parameters: INDEX_LIST,
    async handle(call) {
      const blocks = { [new Json(call.path.block, REQUEST).choice(BLOCKS)]: true };
      const names = await disableEach(call, {}, (transaction, index) => putSettings(transaction, index, { blocks }));
      return { ...STARTED, indices: names.map((name) => ({ name, blocked: true })) };
    },
  },
  maintaining('GET POST', '[/:index]/_refresh [/:index]/_flush', 'force wait_if_ongoing'),
  maintaining('POST', '[/:index]/_cache/clear', 'query request fielddata fields'),
  maintaining(
    'POST',
    '[/:index]/_forcemerge',
    'max_num_segments only_expunge_deletes flush wait_for_completion',
    (call, name) => {
      if (call.parameters.wait_for_completion === 'false')
        throw badArgument('wait_for_completion=false is not supported here.');
      return call.services.engine.store.optimize(name);
    },
  ),
  {
    methods: 'GET POST',
    paths: '[/:index]/_field_caps',
    parameters: `${INDEX_LIST} fields include_unmapped`,
    handle: getCapabilities,
  },
  {
    methods: 'GET POST',
    paths: '[/:index]/_analyze',
    handle: async (call) => analyzeText(call.body, call.path.index ? (await call.indices())[0] : undefined),
  },
];
