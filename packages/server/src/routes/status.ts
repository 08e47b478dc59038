import type { Scalar } from '@ordinaldb/columns';
import { compareScalars } from '@ordinaldb/columns';
import type { TableReport } from '@ordinaldb/exec';
import type { Call, Route } from '../call.ts';
import { Answer, badArgument, INDEX_LIST } from '../call.ts';

/** The Elasticsearch whose API this follows. Clients and Grafana choose what to send by it. */
const API_VERSION = '8.19.0';
const NAME = 'ordinaldb';
const CAT_COLUMNS = [
  'health',
  'status',
  'index',
  'uuid',
  'pri',
  'rep',
  'docs.count',
  'docs.deleted',
  'store.size',
  'pri.store.size',
];

const sumOf = <Item>(items: readonly Item[], read: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + read(item), 0);

async function reports(call: Call): Promise<TableReport[]> {
  return Promise.all((await call.indices()).map(({ name }) => call.services.engine.inspect(name)));
}

function statsOf(tables: readonly TableReport[]) {
  const segments = tables.flatMap((table) => table.segments);
  const ordinals = tables.flatMap(({ columns }) =>
    columns.flatMap(({ name, ordinals }) => (ordinals ? { name, bytes: ordinals.mapBytes + ordinals.baseBytes } : [])),
  );
  const memoryOf = (name?: string) => ({
    memory_size_in_bytes: sumOf(ordinals, (field) => (name === undefined || field.name === name ? field.bytes : 0)),
  });
  const primaries = {
    docs: {
      count: sumOf(tables, ({ rowCount }) => rowCount),
      deleted: sumOf(segments, ({ deletedRows }) => deletedRows),
    },
    store: { size_in_bytes: sumOf(segments, ({ bytes }) => bytes) },
    segments: { count: segments.length },
    fielddata: {
      ...memoryOf(),
      fields: Object.fromEntries(ordinals.filter(({ bytes }) => bytes > 0).map(({ name }) => [name, memoryOf(name)])),
    },
  };
  return { primaries, total: primaries };
}

async function catIndices(call: Call): Promise<unknown> {
  const { h, s: sort, format = 'text', bytes: unit } = call.parameters;
  const [columns, sortKeys] = [h?.split(',') ?? CAT_COLUMNS, sort?.split(',').map((key) => key.split(':')) ?? []];
  const unknown = [...columns, ...sortKeys.map(([name]) => name)].find((name) => !CAT_COLUMNS.includes(name));
  if (unknown || !['text', 'json'].includes(format) || (unit && unit !== 'b'))
    throw badArgument(
      `_cat/indices has the formats text and json, bytes=b, and the columns ${CAT_COLUMNS.join(', ')}.`,
    );
  const all = (await reports(call)).map((table) => {
    const { docs, store } = statsOf([table]).primaries;
    const cells = [
      'green',
      'open',
      table.name,
      table.name,
      table.shardCount,
      0,
      docs.count,
      docs.deleted,
      store.size_in_bytes,
      store.size_in_bytes,
    ];
    return new Map(CAT_COLUMNS.map((name, index) => [name, cells[index]]));
  });
  for (const [name, way] of sortKeys.reverse())
    all.sort((a, b) => (way === 'desc' ? -1 : 1) * compareScalars(a.get(name) as Scalar, b.get(name) as Scalar));
  const rows = all.map((row) => columns.map((name) => `${row.get(name)}${name.endsWith('size') && !unit ? 'b' : ''}`));
  if (format === 'json') return rows.map((row) => Object.fromEntries(row.map((cell, index) => [columns[index], cell])));
  const lines = call.flag('v') ? [columns, ...rows] : rows;
  const widths = columns.map((_, index) => Math.max(...lines.map((line) => line[index].length)));
  return new Answer(
    200,
    lines
      .map(
        (line) =>
          `${line
            .map((cell, index) => cell.padEnd(widths[index]))
            .join(' ')
            .trimEnd()}\n`,
      )
      .join(''),
    'text/plain; charset=utf-8',
  );
}

export const STATUS_ROUTES: readonly Route[] = [
  {
    methods: 'GET HEAD',
    paths: '/',
    handle: ({ services }) => ({
      name: NAME,
      cluster_name: NAME,
      cluster_uuid: NAME,
      version: {
        number: API_VERSION,
        build_flavor: 'default',
        ordinaldb: services.version,
        minimum_wire_compatibility_version: '7.17.0',
        minimum_index_compatibility_version: '7.0.0',
      },
      tagline: 'Exact answers, on ordinals',
    }),
  },
  {
    methods: 'GET',
    paths: '/_cluster/health[/:index]',
    parameters: 'wait_for_status wait_for_nodes wait_for_no_relocating_shards wait_for_no_initializing_shards local',
    async handle(call) {
      const shards = sumOf(await call.indices(), ({ table }) => table.shardCount);
      const idle = {
        relocating_shards: 0,
        initializing_shards: 0,
        unassigned_shards: 0,
        number_of_pending_tasks: 0,
        active_shards_percent_as_number: 100,
      };
      return {
        cluster_name: NAME,
        status: 'green',
        timed_out: false,
        number_of_nodes: 1,
        number_of_data_nodes: 1,
        active_primary_shards: shards,
        active_shards: shards,
        ...idle,
      };
    },
  },
  {
    methods: 'GET',
    paths: '[/:index]/_stats [/:index]/_stats/:metric',
    parameters: `${INDEX_LIST} fields fielddata_fields`,
    async handle(call) {
      const tables = await reports(call);
      const total = sumOf(tables, ({ shardCount }) => shardCount);
      return {
        _shards: { total, successful: total, failed: 0 },
        _all: statsOf(tables),
        indices: Object.fromEntries(tables.map((table) => [table.name, statsOf([table])])),
      };
    },
  },
  {
    methods: 'GET',
    paths: '/_cat/indices[/:index]',
    parameters: `${INDEX_LIST} format h v s bytes`,
    handle: catIndices,
  },
];
