import type { Expression, Query } from '@ordinaldb/exec';
import { TRUE } from '@ordinaldb/exec';
import { Mapping } from '../fields/mapping.ts';
import { remembered } from '../fields/remembered.ts';
import { Tables } from '../fields/tables.ts';
import type { Clause } from '../queries/clause.ts';
import { unscored } from '../queries/clause.ts';
import type { Json } from './json.ts';
import { LIMITS, Quota } from './limits.ts';

/** What all the parts of one search share. */
export class Context {
  readonly query: Query;
  readonly tables: Tables;
  readonly mapping: Mapping;
  readonly warn: (message: string) => void;
  /** What `now` means in date math, in milliseconds. */
  readonly now = Date.now();
  readonly clauses = new Quota(LIMITS.clauses, 'query clauses');
  readonly aggregations = new Quota(LIMITS.aggregations, 'aggregations');
  readonly buckets = new Quota(LIMITS.buckets, 'buckets');
  readonly hits = new Quota(LIMITS.hits, 'hits');
  /** The clauses that have a `_name`. */
  readonly named = new Map<string, Expression>();
  /** The `nested` queries that ask for them, each with the context of its objects. */
  readonly innerHits: { readonly name: string; readonly options: Json; readonly context: Context }[] = [];
  /** Each adds inner hits to the hits of some documents. */
  readonly annotators: ((documents: readonly number[], hits: readonly Record<string, unknown>[]) => Promise<void>)[] =
    [];
  /** Run last, to turn lists of buckets into maps once pipelines have read them. */
  readonly finishers: (() => void)[] = [];

  /** The body's query, and the rows that are searched at all. Both are set before aggregations are compiled. */
  main: Clause = unscored(TRUE);
  bounds: Expression = TRUE;
  /** Expressions that plans will read, whose text clauses and statistics must be ready first. */
  readonly needed: Expression[] = [];

  constructor(query: Query, tables: readonly string[], warn: (message: string) => void) {
    this.query = query;
    this.tables = new Tables(query, tables);
    this.mapping = new Mapping(this.tables, warn);
    this.warn = warn;
  }

  /** The same search, with the fields of other rows, such as nested objects. */
  with(mapping: Mapping): Context {
    return Object.assign(Object.create(this), { mapping, named: new Map() });
  }

  /** The same search, in which hits have another score. */
  scoredBy(score: Expression): Context {
    return Object.assign(Object.create(this), { main: { ...this.main, score } });
  }

  /** The strictest limit that a setting of the indices gives. */
  limit(setting: string, usual: number): number {
    const { indices } = this.tables;
    return remembered(indices, `limit ${setting}`, () => {
      const limits = indices.map((index) => Number(index.setting(setting) ?? usual));
      return limits.reduce((least, limit) => Math.min(least, limit), limits[0] ?? usual);
    });
  }

  need(expression: Expression): Expression {
    this.needed.push(expression);
    return expression;
  }
}
