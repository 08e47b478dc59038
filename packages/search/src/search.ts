import { type Query, TRUE } from '@ordinaldb/exec';
import { collect } from './aggregations/collect.ts';
import { compileAggregations } from './aggregations/compile.ts';
import { Scope } from './aggregations/scope.ts';
import { compileQuery } from './queries/compile.ts';
import { Context } from './request/context.ts';
import { Json } from './request/json.ts';
import type { SearchBody } from './request/types.ts';
import type { AggregationResults, SearchResponse } from './response/types.ts';

const KEYS = ['query', 'aggs', 'aggregations', 'size', 'track_total_hits'] as const;
/** These shape only hits, of which there are none. */
const HIT_KEYS = ['from', '_source'] as const;

/**
 * Answers an Elasticsearch search body over one table. The whole body is checked before any row is read.
 * The query's rows are found once, and every aggregation reads within them.
 */
export async function search(
  query: Query,
  table: string,
  body: SearchBody,
  onWarning: (message: string) => void = () => {},
): Promise<SearchResponse> {
  const started = performance.now();
  const context = new Context(query, table, onWarning);
  const json = new Json(body);
  const members = json.members([...KEYS, ...HIT_KEYS]);
  const filter = members.query ? compileQuery(members.query, context) : TRUE;
  const aggregations = compileAggregations(json, context);
  const totalCap = readTotalCap(members.track_total_hits);
  members.from?.integer(0);
  requireNoHits(json, members.size, aggregations.length > 0, context);

  const matches = await query.match(context.mapping.scan([], filter));
  const results: AggregationResults = {};
  await collect(
    new Scope(context, matches, [], [{ path: [], docCount: matches.rowCount, response: results }]),
    aggregations,
  );

  const { shardCount } = context.mapping.table;
  const total = {
    value: Math.min(matches.rowCount, totalCap),
    relation: matches.rowCount > totalCap ? 'gte' : 'eq',
  } as const;
  return {
    took: Math.round(performance.now() - started),
    timed_out: false,
    _shards: { total: shardCount, successful: shardCount, skipped: 0, failed: 0 },
    hits: { ...(totalCap >= 0 && { total }), max_score: null, hits: [] },
    ...(aggregations.length > 0 && { aggregations: results }),
  };
}

/** The greatest total to report, or -1 for none. */
function readTotalCap(json: Json | undefined): number {
  if (!json) return Number.POSITIVE_INFINITY;
  if (![true, false, 'true', 'false'].includes(json.value as boolean)) return json.integer(-1);
  return json.boolean() ? Number.POSITIVE_INFINITY : -1;
}

/** Without `size` Elasticsearch returns ten hits, but a body with aggregations is still worth answering. */
function requireNoHits(body: Json, size: Json | undefined, hasAggregations: boolean, context: Context): void {
  if (size?.integer(0) === 0) return;
  if (size || !hasAggregations) {
    throw (size ?? body).refuse(
      'returning hits is not supported. Set "size": 0, or select rows with SQL.',
      'UNSUPPORTED',
    );
  }
  context.warn(body.remark('returning hits is not supported, so the response has none. Set "size": 0.'));
}
