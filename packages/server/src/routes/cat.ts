import { statfs } from 'node:fs/promises';
import { freemem, loadavg, totalmem } from 'node:os';
import { getHeapStatistics } from 'node:v8';
import type { Index } from '@ordinaldb/search';
import { anyWildcard, clusterOf, indicesOf, resolveIndices, Search } from '@ordinaldb/search';
import { liveRowCount } from '@ordinaldb/storage';
import type { Call, Route } from '../call.ts';
import { INDEX_LIST } from '../call.ts';
import { NODE } from '../tasks.ts';
import { namesMatching } from './aliases.ts';
import { type CatColumn, catRoute } from './cat-table.ts';
import { API_VERSION } from './nodes.ts';
import { type Sizes, shardCountOf, sizesOf } from './sizes.ts';
import { tasksIn } from './tasks.ts';

const EVERY_STATE = { expand: ['open', 'closed', 'hidden'], takesClosed: true };

const fixed = (names: string, value: string | number | boolean, isExtra = false): CatColumn<unknown> => ({
  names,
  read: () => value,
  isExtra,
});
const CLOCK: CatColumn<unknown>[] = [
  { names: 'epoch t time', read: () => Math.floor(Date.now() / 1000) },
  { names: 'timestamp ts hms', read: () => new Date().toISOString().slice(11, 19) },
];

type Sized = Sizes & { readonly index: Index; readonly shard?: number };

/** A row for each index or, `byShard`, for each shard of each. */
function sized(call: Call, byShard: boolean): Promise<Sized[]> {
  return call.reading((query) =>
    [...resolveIndices(query.schemas, call.path.index, call.selection(EVERY_STATE)).keys()].flatMap((index) =>
      (byShard ? [...Array(index.table.shardCount).keys()] : [undefined]).map((shard) => ({
        index,
        shard,
        ...sizesOf(query, [index], shard),
      })),
    ),
  );
}

const createdAt = ({ index }: Sized): number | undefined => Number(index.setting('creation_date')) || undefined;
const percent = (part: number, whole: number): number => Math.round((100 * part) / whole);

export const CAT_ROUTES: readonly Route[] = [
  catRoute(
    'indices[/:index]',
    `${INDEX_LIST} health pri include_unloaded_segments`,
    (call) =>
      (call.parameter('health')?.choice(['green', 'yellow', 'red']) ?? 'green') === 'green' ? sized(call, false) : [],
    [
      fixed('health h', 'green'),
      { names: 'status s', read: ({ index }) => (index.meta.isClosed ? 'close' : 'open') },
      { names: 'index i idx', read: ({ index }) => index.name },
      { names: 'uuid id', read: ({ index }) => index.setting('uuid') ?? index.name },
      { names: 'pri p shards.primary', read: ({ index }) => index.table.shardCount },
      fixed('rep r shards.replica', 0),
      { names: 'docs.count dc docsCount', read: ({ documents }) => documents },
      { names: 'docs.deleted dd docsDeleted', read: ({ deleted }) => deleted },
      { names: 'store.size ss storeSize', read: ({ bytes }) => bytes, isSize: true },
      { names: 'pri.store.size', read: ({ bytes }) => bytes, isSize: true },
      { names: 'segments.count sc', read: ({ segments }) => segments, isExtra: true },
      { names: 'creation.date cd', read: createdAt, isExtra: true },
      {
        names: 'creation.date.string cds',
        read: (row) => createdAt(row) && new Date(createdAt(row) as number).toISOString(),
        isExtra: true,
      },
    ],
  ),
  catRoute('shards[/:index]', '', (call) => sized(call, true), [
    { names: 'index i idx', read: ({ index }) => index.name },
    { names: 'shard s sh', read: ({ shard }) => shard },
    fixed('prirep p pr', 'p'),
    fixed('state st', 'STARTED'),
    { names: 'docs d dc', read: ({ documents }) => documents },
    { names: 'store sto', read: ({ bytes }) => bytes, isSize: true },
    fixed('ip', '127.0.0.1'),
    fixed('node n', NODE),
  ]),
  catRoute(
    'count[/:index]',
    '',
    (call) =>
      call.reading(async (query) => [
        (await new Search(query, call.target(query), { size: 0 }).next()).hits.total?.value,
      ]),
    [...CLOCK, { names: 'count dc docs.count', read: (count) => count }],
  ),
  catRoute(
    'aliases[/:name]',
    'expand_wildcards',
    async (call) =>
      (await call.indices(EVERY_STATE)).flatMap((index) =>
        index.meta.aliases
          .filter(({ name }) => namesMatching(call.path.name)(name))
          .map((alias) => ({ index, ...alias })),
      ),
    [
      { names: 'alias a', read: ({ name }) => name },
      { names: 'index i idx', read: ({ index }) => index.name },
      { names: 'filter f fi', read: ({ definition }) => (definition.filter ? '*' : '-') },
      { names: 'routing.index ri', read: ({ definition }) => definition.index_routing ?? '-' },
      { names: 'routing.search rs', read: ({ definition }) => definition.search_routing ?? '-' },
      { names: 'is_write_index w', read: ({ definition }) => definition.is_write_index ?? '-' },
    ],
  ),
  catRoute(
    'templates[/:name]',
    '',
    async ({ services, path }) => {
      const { legacyTemplates, indexTemplates } = clusterOf(await services.engine.store.tables());
      return [...legacyTemplates, ...indexTemplates].filter(({ name }) => anyWildcard([path.name ?? '*'])(name));
    },
    [
      { names: 'name n', read: ({ name }) => name },
      { names: 'index_patterns t', read: ({ body }) => `[${body.index_patterns?.join(', ')}]` },
      { names: 'order o p', read: ({ body }) => body.order ?? body.priority ?? 0 },
      { names: 'version v', read: ({ body }) => body.version },
      { names: 'composed_of c', read: ({ body }) => (body.composed_of ? `[${body.composed_of.join(', ')}]` : '') },
    ],
  ),
  catRoute('health', '', async (call) => [shardCountOf(await call.indices(EVERY_STATE))], [
    ...CLOCK,
    fixed('cluster cl', NODE),
    fixed('status st', 'green'),
    fixed('node.total nt', 1),
    fixed('node.data nd', 1),
    { names: 'shards t sh', read: (count) => count },
    { names: 'pri p', read: (count) => count },
    ...['relo r', 'init i', 'unassign u', 'pending_tasks pt'].map((names) => fixed(names, 0)),
    fixed('max_task_wait_time mtwt', '-'),
    fixed('active_shards_percent asp', '100.0%'),
  ]),
  catRoute('nodes', 'full_id', () => [getHeapStatistics()], [
    fixed('ip i', '127.0.0.1'),
    { names: 'heap.percent hp', read: (heap) => percent(heap.used_heap_size, heap.heap_size_limit) },
    { names: 'ram.percent rp', read: () => percent(totalmem() - freemem(), totalmem()) },
    ...['1m', '5m', '15m'].map((span, at) => ({ names: `load_${span}`, read: () => loadavg()[at].toFixed(2) })),
    fixed('node.role r role', 'dm'),
    fixed('master m cluster_manager', '*'),
    fixed('name n', NODE),
    fixed('id nodeId', NODE, true),
    fixed('version v', API_VERSION, true),
    { names: 'heap.current hc', read: (heap) => heap.used_heap_size, isSize: true, isExtra: true },
    { names: 'heap.max hm', read: (heap) => heap.heap_size_limit, isSize: true, isExtra: true },
  ]),
  ...['master', 'cluster_manager'].map((path) =>
    catRoute(path, '', () => [NODE], [
      fixed('id', NODE),
      fixed('host h', '127.0.0.1'),
      fixed('ip', '127.0.0.1'),
      fixed('node n', NODE),
    ]),
  ),
  catRoute(
    'plugins',
    '',
    () => [],
    ['name n', 'component c', 'version v'].map((names) => fixed(names, '')),
  ),
  catRoute(
    'allocation',
    '',
    async (call) => {
      const [indices, folder] = [await call.indices(EVERY_STATE), call.services.engine.store.folder];
      const { bytes } = await call.reading((query) => sizesOf(query, indicesOf(query.schemas)));
      const { bsize = 0, blocks = 0, bavail = 0 } = folder ? await statfs(folder.path) : {};
      return [{ shards: shardCountOf(indices), bytes, total: blocks * bsize, free: bavail * bsize }];
    },
    [
      { names: 'shards s', read: ({ shards }) => shards },
      { names: 'disk.indices di', read: ({ bytes }) => bytes, isSize: true },
      { names: 'disk.used du', read: ({ total, free }) => total - free, isSize: true },
      { names: 'disk.avail da', read: ({ free }) => free, isSize: true },
      { names: 'disk.total dt', read: ({ total }) => total, isSize: true },
      { names: 'disk.percent dp', read: ({ total, free }) => percent(total - free, total || 1) },
      fixed('host h', '127.0.0.1'),
      fixed('ip', '127.0.0.1'),
      fixed('node n', NODE),
    ],
  ),
  catRoute(
    'segments[/:index]',
    '',
    async (call) =>
      call.reading(({ schemas, snapshot }) =>
        [...resolveIndices(schemas, call.path.index).keys()].flatMap(({ name }) => {
          const table = snapshot.table(name);
          return table.segments.map((segment) => ({ ...segment.entry, name, live: liveRowCount(table, [segment]) }));
        }),
      ),
    [
      { names: 'index i idx', read: ({ name }) => name },
      { names: 'shard s sh', read: ({ shard }) => shard },
      fixed('prirep p pr', 'p'),
      fixed('ip', '127.0.0.1'),
      { names: 'segment seg', read: ({ id }) => `_${id}` },
      { names: 'docs.count dc', read: ({ live }) => live },
      { names: 'docs.deleted dd', read: ({ rowCount, live }) => rowCount - live },
      { names: 'size si', read: ({ bytes }) => bytes, isSize: true },
      fixed('committed ic', true),
      fixed('searchable is', true),
    ],
  ),
  catRoute(
    'pending_tasks',
    '',
    () => [],
    ['insertOrder o', 'timeInQueue t', 'priority p', 'source s'].map((names) => fixed(names, '')),
  ),
  catRoute('tasks', 'actions detailed', tasksIn, [
    { names: 'action ac', read: ({ action }) => action },
    { names: 'task_id ti', read: ({ name }) => name },
    fixed('node n', NODE),
  ]),
];
