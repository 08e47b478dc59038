import type { Query } from '@ordinaldb/exec';
import { Mapping } from '../mapping/mapping.ts';
import { LIMITS, Quota } from './limits.ts';

/** What all the parts of one search share. */
export class Context {
  readonly query: Query;
  readonly mapping: Mapping;
  readonly warn: (message: string) => void;
  /** What `now` means in date math, in milliseconds. */
  readonly now = Date.now();
  readonly clauses = new Quota(LIMITS.clauses, 'query clauses');
  readonly aggregations = new Quota(LIMITS.aggregations, 'aggregations');
  readonly buckets = new Quota(LIMITS.buckets, 'buckets');

  constructor(query: Query, table: string, warn: (message: string) => void) {
    this.query = query;
    this.mapping = new Mapping(query, table, warn);
    this.warn = warn;
  }
}
