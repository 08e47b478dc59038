/** The best hits of each bucket of a scope. A search's own hits are those of its one bucket. */

import type { Value } from '@ordinaldb/columns';
import type { Assignment, Plan } from '@ordinaldb/exec';
import { columnsOf } from '@ordinaldb/exec';
import type { Row } from '../aggregations/rows.ts';
import type { Bucket, Scope } from '../aggregations/scope.ts';
import { firstGroups } from '../aggregations/split.ts';
import { aggregateCall } from '../metrics/metric.ts';
import type { Context } from '../request/context.ts';
import type { Json, Members } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import type { Address, Hit } from './fetch.ts';
import { FETCH_KEYS, Fetcher } from './fetch.ts';
import type { SortField } from './sort.ts';
import { byDocument, byNumber, byScore, parseSort, showScore } from './sort.ts';

export const PAGE_KEYS = ['from', 'size', 'sort', 'track_scores', ...FETCH_KEYS] as const;

export class Page {
  readonly from: number;
  readonly size: number;
  /** As the body gave it. Empty for the order of scores. */
  readonly sort: readonly SortField[];
  /** The same, made total by the document. */
  readonly keys: readonly SortField[];
  readonly #context: Context;
  readonly #place: Json;
  /** The last keys, which tell all hits apart. */
  readonly #address: readonly SortField[];
  readonly #fetcher: Fetcher;
  readonly #score: SortField | undefined;
  readonly #tracksScores: boolean;

  constructor(body: Json, members: Members<typeof PAGE_KEYS>, context: Context, defaultSize: number, isInner = true) {
    const setting = isInner ? 'max_inner_result_window' : 'max_result_window';
    const window = context.limit(setting, isInner ? LIMITS.innerWindow : LIMITS.window);
    this.from = members.from?.as('illegal_argument_exception').integer(0) ?? 0;
    this.size = members.size?.as('illegal_argument_exception').integer(0) ?? defaultSize;
    if (this.from + this.size > window) {
      throw body.refuse(
        `from + size is more than the limit of ${window}. Page further with search_after or scroll, or raise index.${setting}.`,
        'LIMIT_EXCEEDED',
      );
    }
    const needs = context.needed.length;
    const sort = parseSort(members.sort, context);
    this.sort = sort.length === 1 && sort[0].isScore && sort[0].descending ? [] : sort;
    this.#tracksScores = members.track_scores?.boolean() ?? false;
    const order = this.sort.length > 0 ? this.sort : [byScore(context)];
    this.#address = [byDocument(context), ...context.mapping.levels.slice(-1).map(({ object }) => byNumber(object))];
    this.keys = [...order, ...this.#address];
    this.#score = order.find(({ isScore }) => isScore) ?? (this.#tracksScores ? byScore(context) : undefined);
    // With no hits, nothing need be scored.
    if (this.size === 0) context.needed.length = needs;
    this.#context = context;
    this.#place = body;
    this.#fetcher = new Fetcher(members, context);
  }

  /** Emits the scope's rows with their keys, its own, and more. */
  candidates(scope: Scope, more: readonly Assignment[] = []): Plan {
    const own = [...new Set([...this.keys, ...(this.#score ? [this.#score] : []), ...more])];
    const assignments = [...scope.keys, ...own].map(({ column, value }) => ({ column, value }));
    return { kind: 'project', input: scope.rows(own.map(({ value }) => value)), assignments };
  }

  /** For each bucket, the rows of its page. */
  async rank(scope: Scope, candidates = (): Plan => this.candidates(scope)): Promise<Row[][]> {
    const pages = new Map(scope.buckets.map((bucket): [Bucket, Row[]] => [bucket, []]));
    if (this.size === 0 || !scope.hasRows) return [...pages.values()];
    const [input, count] = [candidates(), this.from + this.size];
    const keys = this.keys.filter(({ value }) => columnsOf([value]).length > 0);
    // A scan gives its rows in the order of their documents.
    const isInOrder =
      scope.keys.length === 0 &&
      input.kind !== 'topN' &&
      this.#address.length === 1 &&
      keys[0].value === this.#context.tables.document &&
      !keys[0].descending;
    const sortKeys = keys.map(({ column, descending, nullsFirst }) => ({ column, descending, nullsFirst }));
    await scope.forEachRow(
      isInOrder ? { kind: 'limit', input, count, offset: 0 } : firstGroups(scope, input, sortKeys, count),
      (bucket, row) => {
        this.#context.hits.take(this.#place);
        pages.get(bucket)?.push(row);
      },
    );
    return [...pages.values()];
  }

  /** For each bucket, its `max_score` and its `hits`. */
  async show(scope: Scope, ranked: readonly Row[][]): Promise<{ max_score: number | null; hits: Hit[] }[]> {
    const pages = ranked.map((rows) => rows.slice(this.from));
    const addresses = pages
      .flat()
      .map((row) => this.#address.map(({ column }) => Number(row(column))) as unknown as Address);
    const fetched = await this.#fetcher.fetchAt(addresses);
    if (addresses[0]?.length === 1) {
      const hits = new Map(addresses.map(([document], index) => [document, fetched[index]]));
      for (const annotate of this.#context.annotators) await annotate([...hits.keys()], [...hits.values()]);
    }
    let next = 0;
    const maxima = await this.#maxScores(scope, ranked);
    return pages.map((rows, index) => ({
      max_score: showScore(maxima[index]),
      hits: rows.map((row) => {
        const { _index, _id, ...rest } = fetched[next++];
        const _score = this.#score ? showScore(row(this.#score.column)) : null;
        return {
          _index,
          ...(_id !== undefined && { _id }),
          _score,
          ...rest,
          ...(this.sort.length > 0 && { sort: this.sort.map(({ column, show }) => show(row(column))) }),
        };
      }),
    }));
  }

  async #maxScores(scope: Scope, ranked: readonly Row[][]): Promise<Value[]> {
    const [first] = this.keys;
    if (first.isScore && first.descending) return ranked.map((rows) => rows[0]?.(first.column) ?? null);
    const maxima = new Map(scope.buckets.map((bucket): [Bucket, Value] => [bucket, null]));
    if (this.#score && this.#tracksScores && this.size > 0 && scope.hasRows) {
      const best = aggregateCall('max', this.#score.value);
      await scope.forEachRow(scope.group([], [best]), (bucket, row) => maxima.set(bucket, row(best.column)));
    }
    return [...maxima.values()];
  }

  /** What `top_hits` and `inner_hits` give for each bucket. */
  async results(scope: Scope): Promise<object[]> {
    const shown = await this.show(scope, await this.rank(scope));
    return scope.buckets.map(({ docCount }, index) => ({
      hits: { total: { value: docCount, relation: 'eq' }, ...shown[index] },
    }));
  }
}
