/** `GET /` and `_nodes`: the one node, as clients and monitors expect to hear of it. Node's heap stands where the JVM's would. */

import { statfs } from 'node:fs/promises';
import { arch, availableParallelism, freemem, loadavg, release, totalmem, type } from 'node:os';
import { getHeapStatistics } from 'node:v8';
import { anyWildcard, indicesOf, PROCESSORS } from '@ordinaldb/search';
import type { Call, Route } from '../call.ts';
import { badArgument } from '../call.ts';
import { SERVER_LIMITS } from '../options.ts';
import { NODE } from '../tasks.ts';
import { sizesOf } from './sizes.ts';

/** The Elasticsearch whose API this follows. Clients and Grafana choose what to send by it. */
export const API_VERSION = '8.19.0';

type Sections = Readonly<Record<string, (call: Call) => unknown>>;

const INFO: Sections = {
  // A client that looks for nodes connects to this, so it is the address that the client has used.
  http: ({ address }) => ({
    bound_address: [address],
    publish_address: address,
    max_content_length_in_bytes: SERVER_LIMITS.documentBytes,
  }),
  os: () => ({ name: type(), arch: arch(), version: release(), available_processors: availableParallelism() }),
  process: () => ({ id: process.pid, mlockall: false }),
  jvm: () => ({
    pid: process.pid,
    vm_name: 'Node.js',
    version: process.versions.node,
    mem: { heap_max_in_bytes: getHeapStatistics().heap_size_limit },
  }),
  settings: () => ({ cluster: { name: NODE }, node: { name: NODE } }),
  plugins: () => [],
  ingest: () => ({ processors: Object.keys(PROCESSORS).map((name) => ({ type: name })) }),
};

const STATS: Sections = {
  indices: (call) =>
    call.reading((query) => {
      const { documents, deleted, bytes, segments } = sizesOf(query, indicesOf(query.schemas));
      return { docs: { count: documents, deleted }, store: { size_in_bytes: bytes }, segments: { count: segments } };
    }),
  os() {
    const [[one, five, fifteen], total, free] = [loadavg(), totalmem(), freemem()];
    const mem = {
      total_in_bytes: total,
      free_in_bytes: free,
      used_in_bytes: total - free,
      used_percent: Math.round(100 * (1 - free / total)),
    };
    return { cpu: { load_average: { '1m': one, '5m': five, '15m': fifteen } }, mem };
  },
  process() {
    const { user, system } = process.cpuUsage();
    return {
      cpu: { total_in_millis: Math.round((user + system) / 1000) },
      mem: { resident_in_bytes: process.memoryUsage.rss() },
    };
  },
  jvm() {
    const { used_heap_size: used, total_heap_size: committed, heap_size_limit: limit } = getHeapStatistics();
    const mem = {
      heap_used_in_bytes: used,
      heap_used_percent: Math.round((100 * used) / limit),
      heap_committed_in_bytes: committed,
      heap_max_in_bytes: limit,
    };
    return { uptime_in_millis: Math.round(1000 * process.uptime()), mem };
  },
  async fs({ services }) {
    const { folder } = services.engine.store;
    const { bsize = 0, blocks = 0, bfree = 0, bavail = 0 } = folder ? await statfs(folder.path) : {};
    return {
      total: { total_in_bytes: bsize * blocks, free_in_bytes: bsize * bfree, available_in_bytes: bsize * bavail },
    };
  },
};

/** The path is `[nodes/][stats/][sections]`. */
async function describeNodes(call: Call): Promise<object> {
  const steps = (call.path['*'] ?? '').split('/').filter(Boolean);
  const isStats = steps.includes('stats');
  const isSections = (step = ''): boolean => step.split(',').every((name) => Object.hasOwn(INFO, name));
  const isForAll = isStats ? steps[0] === 'stats' : steps.length === 1 && isSections(steps[0]);
  const [nodes = '_all', names = '_all'] = [...(isForAll ? ['_all'] : []), ...steps.filter((step) => step !== 'stats')];
  const known = isStats ? STATS : INFO;
  const sections = [];
  for (const name of names === '_all' ? Object.keys(known) : names.split(',')) {
    if (!Object.hasOwn(known, name))
      throw badArgument(`The metric "${name}" is not supported. Use ${Object.keys(known).join(', ')}.`);
    sections.push([name, await known[name](call)]);
  }
  const host = call.address.replace(/:\d+$/, '');
  const own = isStats ? { timestamp: Date.now() } : { version: API_VERSION, build_flavor: 'default' };
  const node = { name: NODE, host, ip: host, roles: ['data', 'master'], ...own, ...Object.fromEntries(sections) };
  const total = Number(/^_|:true/.test(nodes) || anyWildcard(nodes.split(','))(NODE));
  return {
    _nodes: { total, successful: total, failed: 0 },
    cluster_name: NODE,
    nodes: total > 0 ? { [NODE]: node } : {},
  };
}

export const NODE_ROUTES: readonly Route[] = [
  {
    methods: 'GET HEAD',
    paths: '/',
    handle: ({ services }) => ({
      name: NODE,
      cluster_name: NODE,
      cluster_uuid: services.engine.store.identity,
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
  { methods: 'GET', paths: '/_nodes[/*]', parameters: 'flat_settings', handle: describeNodes },
];
