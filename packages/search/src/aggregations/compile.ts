import { terms } from '../buckets/terms.ts';
import { cardinality, valueCount } from '../metrics/counts.ts';
import { statistic, stats } from '../metrics/statistics.ts';
import type { Context } from '../request/context.ts';
import { type Json, quote } from '../request/json.ts';
import { checkDepth, LIMITS } from '../request/limits.ts';
import type { AggregationCompiler, Named } from './aggregation.ts';

const AGGREGATIONS = new Map<string, AggregationCompiler>([
  ['terms', terms],
  ['cardinality', cardinality],
  ['value_count', valueCount],
  ['min', statistic('min')],
  ['max', statistic('max')],
  ['sum', statistic('sum')],
  ['avg', statistic('avg')],
  ['stats', stats],
]);

const SHARED_KEYS = ['aggs', 'aggregations', 'meta'];

/** Sub-aggregations stand beside these in a bucket. */
const BUCKET_KEYS = ['key', 'key_as_string', 'doc_count', 'doc_count_error_upper_bound'];

/** The aggregations that a body, or an aggregation in it, has under either spelling. */
export function compileAggregations(owner: Json, context: Context, depth = 1): Named[] {
  const lists = owner.entries().filter(([key]) => key === 'aggs' || key === 'aggregations');
  if (lists.length > 1) throw owner.refuse('give "aggs" or "aggregations", not both.');
  return (lists[0]?.[1].entries() ?? []).map(([name, json]) => compileNamed(name, json, context, depth));
}

function compileNamed(name: string, json: Json, context: Context, depth: number): Named {
  checkDepth(json, depth, LIMITS.aggregationDepth);
  context.aggregations.take(json);
  if (!/^[^[\]>]+$/.test(name))
    throw json.refuse('the name of an aggregation cannot be empty or hold "[", "]" or ">".');
  if (depth > 1 && BUCKET_KEYS.includes(name)) {
    throw json.refuse(`a bucket has its own ${quote(name)}, so a sub-aggregation needs another name.`);
  }
  const members = new Map(json.entries());
  for (const [key, member] of members) {
    if (!AGGREGATIONS.has(key) && !SHARED_KEYS.includes(key)) {
      throw member.unknown('aggregation', key, [...AGGREGATIONS.keys(), ...SHARED_KEYS]);
    }
  }
  const meta = members.get('meta');
  if (meta && !meta.isObject) throw meta.expected('an object');

  const [kind, body] = json.only('kind of aggregation', SHARED_KEYS);
  const children = compileAggregations(json, context, depth + 1);
  const aggregation = (AGGREGATIONS.get(kind) as AggregationCompiler)(body, context, children);
  if (aggregation.kind === 'metric' && children.length > 0) {
    throw json.refuse(`${kind} makes no buckets, so it cannot have sub-aggregations.`);
  }
  return { name, meta: meta?.value, aggregation };
}
