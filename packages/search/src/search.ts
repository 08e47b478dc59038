import { FLOAT } from '@ordinaldb/columns';
import type { Expression, Query } from '@ordinaldb/exec';
import { and, compare, constant, TRUE } from '@ordinaldb/exec';
import { cancellation } from '@ordinaldb/runtime';
import type { Named } from './aggregations/aggregation.ts';
import { collect } from './aggregations/collect.ts';
import { compileAggregations } from './aggregations/compile.ts';
import { Scope } from './aggregations/scope.ts';
import { where } from './aggregations/split.ts';
import { follows } from './buckets/composite.ts';
import { parseDuration } from './dates/math.ts';
import type { Rows } from './fields/tables.ts';
import { Collapse } from './hits/collapse.ts';
import { PAGE_KEYS, Page } from './hits/page.ts';
import { scoreValue } from './hits/sort.ts';
import { compileQuery } from './queries/compile.ts';
import { Context } from './request/context.ts';
import { Json } from './request/json.ts';
import { LIMITS } from './request/limits.ts';
import type { AggregationResults, SearchResponse } from './response/types.ts';

const KEYS = [
  'query',
  'post_filter',
  'min_score',
  'aggs',
  'aggregations',
  'track_total_hits',
  'search_after',
  'collapse',
  'timeout',
] as const;

/** What is searched. */
export interface Target {
  readonly tables: readonly string[];
  /** A query that every row must match, such as an alias's. It adds nothing to a score. */
  readonly filter?: unknown;
}

/**
 * An Elasticsearch search body over some tables. The whole body is checked before any row is read.
 * The query's rows are found once, and the hits and every aggregation read within them.
 */
export class Search {
  /** In milliseconds, if the body gives one. It is for the caller to enforce. */
  readonly timeout: number | undefined;
  readonly #context: Context;
  readonly #test: Expression;
  readonly #postFilter: Expression | undefined;
  readonly #aggregations: readonly Named[];
  readonly #page: Page;
  readonly #collapse: Collapse | undefined;
  readonly #totalCap: number;
  #after: Expression | undefined;
  #hitScope: Scope | undefined;

  constructor(
    query: Query,
    { tables, filter }: Target,
    body: unknown,
    onWarning: (message: string) => void = () => {},
  ) {
    const context = new Context(query, tables, onWarning);
    const json = new Json(body);
    const members = json.members([...KEYS, ...PAGE_KEYS]);
    if (filter) context.bounds = compileQuery(new Json(filter), context).test;
    if (members.query) context.main = compileQuery(members.query, context);
    const least =
      members.min_score && compare(scoreValue(context), '>=', constant(Math.fround(members.min_score.number()), FLOAT));
    this.#context = context;
    this.#test = and([context.main.test, context.bounds, least ?? TRUE]);
    this.#postFilter = members.post_filter && compileQuery(members.post_filter, context).test;
    this.#aggregations = compileAggregations(json, context);
    this.#page = new Page(json, members, context, 10, LIMITS.window);
    this.#collapse = members.collapse && new Collapse(members.collapse, context);
    this.#totalCap = readTotalCap(members.track_total_hits);
    this.#after = members.search_after && this.#readAfter(members.search_after);
    this.timeout = members.timeout && parseDuration(members.timeout.text());
    if (members.timeout && !this.timeout) throw members.timeout.expected('a duration such as "30s"');
  }

  /** The first call gives the whole response. Each later one gives the next page of hits, as a scroll does. */
  async next(): Promise<SearchResponse> {
    const started = performance.now();
    const context = this.#context;
    const aggregations = this.#hitScope ? undefined : await this.#start();
    const scope = this.#hitScope as Scope;
    const shardCount = context.tables.indices.reduce((sum, { table }) => sum + table.shardCount, 0);
    const total = {
      value: Math.min(scope.rowCount, this.#totalCap),
      relation: scope.rowCount > this.#totalCap ? 'gte' : 'eq',
    } as const;
    const hits = { ...(this.#totalCap >= 0 && { total }), ...(await this.#hits(scope)) };
    context.hits.reset();
    return {
      took: Math.round(performance.now() - started),
      timed_out: false,
      _shards: { total: shardCount, successful: shardCount, skipped: 0, failed: 0 },
      hits: hits as unknown as SearchResponse['hits'],
      ...(aggregations && { aggregations }),
    };
  }

  async #start(): Promise<AggregationResults | undefined> {
    const context = this.#context;
    const { tables } = context;
    const results: AggregationResults = {};
    const scopeOf = (rows: Rows): Scope =>
      new Scope(context, rows, [], [{ path: [], docCount: rows.rowCount, response: results }]);
    const matches = await tables.match(this.#test);
    await tables.prepare(context.needed);
    await collect(scopeOf(matches), this.#aggregations);
    for (const finish of context.finishers) finish();
    this.#hitScope = scopeOf(this.#postFilter ? await tables.match(this.#postFilter, matches) : matches);
    return this.#aggregations.length > 0 ? results : undefined;
  }

  async #hits(scope: Scope): Promise<object> {
    const [page, collapse] = [this.#page, this.#collapse];
    const ranked = await page.rank(scope, () => {
      const candidates = where(
        page.candidates(scope, collapse ? [collapse.key] : []),
        this.#after ? [this.#after] : [],
      );
      return collapse?.firstOfEach(candidates, page) ?? candidates;
    });
    const [shown] = await page.show(scope, ranked);
    await collapse?.annotate(scope, ranked[0].slice(page.from), shown.hits);
    const last = ranked[0].at(-1);
    if (last)
      this.#after = follows(
        page.keys,
        page.keys.map(({ column }) => last(column)),
      );
    return shown;
  }

  #readAfter(json: Json): Expression {
    const keys = this.#page.keys.slice(0, -1);
    const values = json.items(LIMITS.orderCriteria);
    if (values.length !== keys.length)
      throw json.refuse(
        `expected a value for each of the ${keys.length} sort keys, but found ${values.length}.`,
        'BAD_VALUE',
      );
    if (this.#page.from > 0) throw json.refuse('"from" must be 0 with search_after.', 'BAD_VALUE');
    return follows(
      keys,
      keys.map(({ read }, index) => read(values[index])),
    );
  }
}

/** The greatest total to report, or -1 for none. */
function readTotalCap(json: Json | undefined): number {
  if (!json) return Number.POSITIVE_INFINITY;
  if (![true, false, 'true', 'false'].includes(json.value as boolean)) return json.integer(-1);
  return json.boolean() ? Number.POSITIVE_INFINITY : -1;
}

/** Runs a search's next step within the time that its body allows. */
export async function answer(query: Query, search: Search): Promise<SearchResponse> {
  const timer =
    search.timeout &&
    setTimeout(() => query.cancel(cancellation({ name: 'TimeoutError' })), Math.min(search.timeout, 2 ** 31 - 1));
  return search.next().finally(() => clearTimeout(timer));
}
