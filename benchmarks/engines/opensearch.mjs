import { commitsOf, split } from '../data/ranges.mjs';
import { THREADS } from '../support/limits.mjs';
import { startNode, VERSION } from './opensearch-node.mjs';
import { toAnswer, toBody } from './search-body.mjs';

const BULK_ROWS = 5000;
/** A bare aggregation takes its counts from postings if the field has them, which pays only for few terms. */
const MAX_INDEXED_TERMS = 30_000;
/** The highest precision that it allows, and its faster collector. */
const CARDINALITY = { precision_threshold: 40_000, execution_hint: 'ordinals' };
const TYPES = { INTEGER: 'integer', BIGINT: 'long', TIMESTAMP: 'date' };

function mappingOf({ type, termCount }) {
  return type in TYPES ? { type: TYPES[type] } : { type: 'keyword', index: termCount <= MAX_INDEXED_TERMS };
}

const bulkBody = (dataset, range) => dataset.jsonLines(range, '{"index":{}}\n');

async function bulk(node, body) {
  const { errors, items } = await node.request('POST', '/t/_bulk?filter_path=errors,items.*.error', body);
  if (errors) throw new Error(`OpenSearch refused a row: ${JSON.stringify(items[0])}`);
}

async function load(folder, dataset) {
  const node = await startNode(folder);
  await node.request('PUT', '/t', {
    settings: {
      number_of_shards: 1,
      number_of_replicas: 0,
      refresh_interval: -1,
      'requests.cache.enable': false,
      'queries.cache.enabled': false,
      // One segment a commit, left unmerged.
      'merge.policy.segments_per_tier': 100,
      'translog.flush_threshold_size': '4gb',
      'translog.durability': 'async',
    },
    mappings: {
      _source: { enabled: false, recovery_source_enabled: false },
      properties: Object.fromEntries(dataset.columns.map((column) => [column.name, mappingOf(column)])),
    },
  });
  for (const commit of commitsOf(dataset)) {
    for (const range of split(commit, BULK_ROWS)) await bulk(node, bulkBody(dataset, range));
    await node.request('POST', '/t/_flush');
    console.error(`  ${commit.from + commit.count} of ${dataset.rowCount} rows`);
  }
  await node.request('PUT', '/t/_settings', { 'translog.durability': 'request' });
  await node.stop({ save: true });
}

async function open(folder, threads) {
  const node = await startNode(folder);
  await node.request('PUT', '/t/_settings', {
    'search.concurrent_segment_search.mode': threads > 1 ? 'all' : 'none',
    'search.concurrent.max_slice_count': threads,
  });
  return {
    async ask(question) {
      const body = toBody(question);
      if (question.cardinality) Object.assign(body.aggs.outer.cardinality, CARDINALITY);
      return toAnswer(await node.request('POST', '/t/_search', body));
    },
    prepareCommit(dataset, range) {
      const body = bulkBody(dataset, range);
      return async () => {
        await bulk(node, body);
        await node.request('POST', '/t/_refresh');
      };
    },
    async footprint() {
      const { store, segments, fielddata } = (await node.request('GET', '/t/_stats'))._all.primaries;
      return { bytes: store.size_in_bytes, segmentCount: segments.count, mapBytes: fielddata.memory_size_in_bytes };
    },
    close: node.stop,
  };
}

const variant = (name, threads) => ({
  name,
  storage: 'opensearch',
  version: async () => `OpenSearch ${VERSION}`,
  load,
  open: (folder) => open(folder, threads),
});

export const opensearch = variant('opensearch', THREADS);
/** Without concurrent segment search: one thread, but exact counts. */
export const opensearchSerial = variant('opensearch-serial', 1);
