import { FLOAT, sameType, type Value } from '@ordinaldb/columns';
import type { Expression, Query } from '@ordinaldb/exec';
import { and, columnsOf, compare, constant, FALSE, isNull, or, passOn, TRUE } from '@ordinaldb/exec';
import { cancellation } from '@ordinaldb/runtime';
import type { Named } from './aggregations/aggregation.ts';
import { addTypesToKeys, collect } from './aggregations/collect.ts';
import { compileAggregations } from './aggregations/compile.ts';
import { forEachRow } from './aggregations/rows.ts';
import { Scope } from './aggregations/scope.ts';
import { where } from './aggregations/split.ts';
import { follows } from './buckets/composite.ts';
import type { Rows } from './fields/tables.ts';
import { Collapse } from './hits/collapse.ts';
import { innerHits } from './hits/inner-hits.ts';
import { PAGE_KEYS, Page } from './hits/page.ts';
import { rescore } from './hits/rescore.ts';
import { type SortField, scoreValue } from './hits/sort.ts';
import { compileQuery } from './queries/compile.ts';
import { Context } from './request/context.ts';
import { Json } from './request/json.ts';
import { LIMITS } from './request/limits.ts';
import type { AggregationResults, SearchResponse } from './response/types.ts';
import { boostedByIndex, checkScroll, readTimeout, readTotalCap, shapeOf, sliceOf } from './search-options.ts';
import { compileSuggesters } from './suggest/suggest.ts';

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
  'rescore',
  'suggest',
  'slice',
  'terminate_after',
  'indices_boost',
  'stats',
  'profile',
] as const;

/** A timestamp sorts by its milliseconds. */
const MICROS_IN_A_TERM = 1000n;

/** What is searched. */
export interface Target {
  readonly tables: readonly string[];
  /** A query that every row must match, such as an alias's. It adds nothing to a score. */
  readonly filter?: unknown;
  /** Keeps the search from the aggregate cache. */
  readonly skipsCache?: boolean;
}

export interface SearchOptions {
  readonly onWarning?: (message: string) => void;
  /** Whether the names of aggregations and suggesters have their types before them, as in `sterms#busiest`. */
  readonly hasTypedKeys?: boolean;
  /** Whether `next` will be called for page after page. */
  readonly isScroll?: boolean;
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
  readonly #suggest: (() => Promise<object>) | undefined;
  readonly #mostMatches: number | undefined;
  readonly #hasTypedKeys: boolean;
  #wasCut = false;
  /** Of the rows that are counted, those that can be hits. */
  readonly #candidates: Expression | undefined;
  /** The keys of the hit that the next page starts after. */
  #after: readonly Value[] | undefined;
  #hitScope: Scope | undefined;

  constructor(
    query: Query,
    { tables, filter, skipsCache }: Target,
    body: unknown,
    { onWarning = () => {}, hasTypedKeys = false, isScroll = false }: SearchOptions = {},
  ) {
    const context = new Context(query, tables, onWarning);
    const json = new Json(body);
    const members = json.members([...KEYS, ...PAGE_KEYS]);
    if (filter) context.bounds = compileQuery(new Json(filter), context).test;
    if (members.query) context.main = compileQuery(members.query, context);
    if (members.indices_boost) context.main = boostedByIndex(context.main, members.indices_boost, context);
    if (members.slice) context.bounds = and([context.bounds, sliceOf(members.slice, context)]);
    if (members.profile?.boolean()) throw members.profile.refuse('profile is not supported.', 'UNSUPPORTED');
    // These only name a search in statistics.
    members.stats?.strings(LIMITS.listedFields);
    const least =
      members.min_score && compare(scoreValue(context), '>=', constant(Math.fround(members.min_score.number()), FLOAT));
    this.#context = context;
    this.#test = and([context.main.test, context.bounds, least ?? TRUE]);
    this.#postFilter = members.post_filter && compileQuery(members.post_filter, context).test;
    context.annotators.push(...context.innerHits.splice(0).map(innerHits));
    this.#aggregations = compileAggregations(json, context);
    const [stray] = context.innerHits;
    if (stray) throw stray.options.refuse('an aggregation cannot have inner_hits.', 'UNSUPPORTED');
    this.#page = new Page(json, members, context, 10, false);
    if (members.rescore) {
      if (this.#page.sort.length > 0 || members.collapse || isScroll)
        throw members.rescore.refuse('this cannot go with a sort, with collapse or with a scroll.', 'BAD_VALUE');
      const test = and([this.#test, this.#postFilter ?? TRUE]);
      const { score, isCandidate } = rescore(members.rescore, test, this.#page.from + this.#page.size, context);
      this.#page = new Page(json, members, context.scoredBy(score), 10, false);
      this.#candidates = isCandidate;
    }
    this.#collapse = members.collapse && new Collapse(members.collapse, context);
    if (skipsCache) query.skipAggregateCache?.();
    if (this.#aggregations.length > 0) context.tables.expect(() => shapeOf([body, filter]));
    this.#totalCap = readTotalCap(members.track_total_hits);
    this.#after = members.search_after && this.#readAfter(members.search_after);
    this.#suggest = members.suggest && compileSuggesters(members.suggest, context, hasTypedKeys, members._source);
    this.#mostMatches = members.terminate_after?.as('illegal_argument_exception').integer(0) || undefined;
    this.#hasTypedKeys = hasTypedKeys;
    this.timeout = readTimeout(members.timeout);
    if (isScroll) checkScroll(members, this.#page, this.#totalCap);
    if (members.collapse && members.search_after && !this.#collapse?.isOrderOf(this.#page))
      throw members.collapse.refuse(
        'with search_after, the sort must be by the collapsed field alone, or groups would repeat.',
        'BAD_VALUE',
      );
    // A body of suggesters alone searches for nothing.
    if (members.suggest && !members.query && this.#aggregations.length === 0) this.#test = FALSE;
  }

  /** The first call gives the whole response. Each later one gives the next page of hits, as a scroll does. */
  async next(): Promise<SearchResponse> {
    const started = performance.now();
    const context = this.#context;
    const suggest = this.#hitScope ? undefined : await this.#suggest?.();
    const aggregations = this.#hitScope ? undefined : await this.#start();
    const scope = this.#hitScope as Scope;
    const shardCount = context.tables.indices.reduce((sum, { table }) => sum + table.shardCount, 0);
    const total = {
      value: Math.min(scope.rowCount, this.#totalCap),
      relation: scope.rowCount > this.#totalCap ? 'gte' : 'eq',
    } as const;
    const hits = {
      ...(this.#totalCap >= 0 && { total }),
      ...(await this.#hits(this.#candidates ? await scope.narrowed(this.#candidates, () => ({})) : scope)),
    };
    context.hits.reset();
    return {
      took: Math.round(performance.now() - started),
      timed_out: false,
      ...(this.#mostMatches && { terminated_early: this.#wasCut }),
      _shards: { total: shardCount, successful: shardCount, skipped: 0, failed: 0 },
      hits: hits as unknown as SearchResponse['hits'],
      ...(aggregations && { aggregations }),
      ...(suggest && { suggest: suggest as SearchResponse['suggest'] }),
    };
  }

  async #start(): Promise<AggregationResults | undefined> {
    const context = this.#context;
    const { tables } = context;
    const results: AggregationResults = {};
    const scopeOf = (rows: Rows): Scope =>
      new Scope(context, rows, [], [{ path: [], docCount: rows.rowCount, response: results }]);
    await tables.prepare(context.needed);
    const matches = await this.#matches();
    await collect(scopeOf(matches), this.#aggregations);
    for (const finish of context.finishers) finish();
    if (this.#hasTypedKeys) addTypesToKeys(results, this.#aggregations);
    this.#hitScope = scopeOf(this.#postFilter ? await tables.match(this.#postFilter, matches) : matches);
    return this.#aggregations.length > 0 ? results : undefined;
  }

  /** With `terminate_after`, only the first so many. */
  async #matches(): Promise<Rows> {
    const { tables, query } = this.#context;
    const all = await tables.match(this.#test);
    if (!this.#mostMatches || all.rowCount <= this.#mostMatches) return all;
    this.#wasCut = true;
    const documents: number[] = [];
    const input = tables.scan([tables.document], TRUE, all);
    await forEachRow(query, { kind: 'limit', input, count: this.#mostMatches, offset: 0 }, (row) =>
      documents.push(Number(row(tables.document))),
    );
    return tables.rowsOf(documents);
  }

  async #hits(scope: Scope): Promise<object> {
    const [page, collapse] = [this.#page, this.#collapse];
    const [{ stored, descending }] = page.keys;
    const { tables } = this.#context;
    const leading = (rows: Rows): Rows =>
      stored && !collapse && !this.#after
        ? tables.leading(rows, stored, descending, page.from + page.size, MICROS_IN_A_TERM)
        : rows;
    const after = this.#after;
    const unseen = after && !collapse ? notBefore(page.keys[0], after[0]) : undefined;
    const ranked = await page.rank(scope, () => {
      const more = collapse ? [collapse.key] : passOn(unseen ? columnsOf([unseen]) : []);
      const tests = [after && follows(page.keys.slice(0, after.length), after), unseen].filter(
        (test) => test !== undefined,
      );
      const candidates = where(page.candidates(scope.within(leading), more), tests);
      return collapse?.firstOfEach(candidates, page) ?? candidates;
    });
    const [shown] = await page.show(scope, ranked);
    await collapse?.annotate(scope, ranked[0].slice(page.from), shown.hits);
    const last = ranked[0].at(-1);
    if (last) this.#after = page.keys.map(({ column }) => last(column));
    return shown;
  }

  #readAfter(json: Json): Value[] {
    const keys = this.#page.keys.slice(0, -1);
    const values = json.items(LIMITS.orderCriteria);
    if (values.length !== keys.length)
      throw json.refuse(
        `expected a value for each of the ${keys.length} sort keys, but found ${values.length}.`,
        'BAD_VALUE',
      );
    if (this.#page.from > 0) throw json.refuse('"from" must be 0 with search_after.', 'BAD_VALUE');
    return keys.map(({ read }, index) => read(values[index]));
  }
}

/** A test of a key's own column that every hit after a value passes. Blocks of earlier pages fail it by their bounds. */
function notBefore({ stored, value, descending }: SortField, last: Value): Expression | undefined {
  if (stored?.kind !== 'column' || typeof last !== 'bigint' || !sameType(stored.type, value.type)) return undefined;
  const edge = descending ? last + MICROS_IN_A_TERM : last;
  if (BigInt.asIntN(64, edge) !== edge) return undefined;
  return or([compare(stored, descending ? '<=' : '>=', constant(edge, stored.type)), isNull(stored)]);
}

/** Runs a search's next step within the time that its body allows. */
export async function answer(query: Query, search: Search): Promise<SearchResponse> {
  const timer =
    search.timeout &&
    setTimeout(() => query.cancel(cancellation({ name: 'TimeoutError' })), Math.min(search.timeout, 2 ** 31 - 1));
  return search.next().finally(() => clearTimeout(timer));
}
