/** The part of Elasticsearch's search body that we answer. docs/search.md gives the meaning of each key. */

import type { Aggregations } from './aggregation-types.ts';

/** A long beyond 2^53 is a `bigint`. A date is an ISO string, milliseconds since 1970 or a `Date`. */
export type FieldValue = string | number | bigint | boolean | Date;

export interface SearchBody extends HitOptions {
  query?: SearchQuery;
  /** Narrows the hits, but not the aggregations. */
  post_filter?: SearchQuery;
  min_score?: number;
  aggs?: Aggregations;
  aggregations?: Aggregations;
  /** The total is exact by default. `false` leaves it out, and a number caps it. */
  track_total_hits?: boolean | number;
  search_after?: readonly (FieldValue | null)[];
  collapse?: { field: string; inner_hits?: OneOrMany<HitOptions & { name?: string }> };
  /** Such as `'5s'`. */
  timeout?: string;
}

export type OneOrMany<Item> = Item | readonly Item[];
export type Direction = 'asc' | 'desc';

export interface HitOptions {
  from?: number;
  size?: number;
  sort?: Sort;
  track_scores?: boolean;
  _source?: boolean | OneOrMany<string> | { includes?: OneOrMany<string>; excludes?: OneOrMany<string> };
  fields?: readonly (string | { field: string; format?: string })[];
  docvalue_fields?: readonly (string | { field: string; format?: string })[];
  highlight?: HighlightOptions & { fields: OneOrMany<Record<string, HighlightOptions>> };
  version?: boolean;
  seq_no_primary_term?: boolean;
}

export type Sort = OneOrMany<string | Record<string, Direction | SortOptions>>;

export interface SortOptions {
  order?: Direction;
  /** `_first`, `_last`, or a value. */
  missing?: FieldValue;
  mode?: 'min' | 'max' | 'sum' | 'avg' | 'median';
  unmapped_type?: string;
  format?: string;
}

export interface HighlightOptions {
  pre_tags?: OneOrMany<string>;
  post_tags?: OneOrMany<string>;
  fragment_size?: number;
  number_of_fragments?: number;
  no_match_size?: number;
  require_field_match?: boolean;
  encoder?: 'default' | 'html';
  order?: 'none' | 'score';
  highlight_query?: SearchQuery;
}

/** Exactly one of these. */
export interface SearchQuery {
  match_all?: QueryOptions;
  match_none?: QueryOptions;
  term?: Record<string, FieldValue | TermQuery>;
  terms?: QueryOptions | Record<string, readonly FieldValue[] | number | string>;
  range?: Record<string, RangeQuery>;
  prefix?: Record<string, string | PrefixQuery>;
  exists?: QueryOptions & { field: string };
  bool?: BoolQuery;
  ids?: QueryOptions & { values: OneOrMany<string | number> };
  wildcard?: Record<string, string | PrefixQuery>;
  regexp?: Record<string, string | PrefixQuery>;
  fuzzy?: Record<string, string | (QueryOptions & Fuzziness & { value: string; transpositions?: boolean })>;
  match?: Record<string, FieldValue | MatchQuery>;
  match_bool_prefix?: Record<string, string | MatchQuery>;
  match_phrase?: Record<string, string | PhraseQuery>;
  match_phrase_prefix?: Record<string, string | (PhraseQuery & { max_expansions?: number })>;
  multi_match?: MultiMatchQuery;
  query_string?: QueryStringQuery;
  constant_score?: QueryOptions & { filter: SearchQuery };
  dis_max?: QueryOptions & { queries: readonly SearchQuery[]; tie_breaker?: number };
  boosting?: QueryOptions & { positive: SearchQuery; negative: SearchQuery; negative_boost: number };
}

export interface Fuzziness {
  fuzziness?: number | string;
  prefix_length?: number;
  max_expansions?: number;
}

export interface PhraseQuery extends QueryOptions {
  query: FieldValue;
  analyzer?: string;
  slop?: number;
  zero_terms_query?: 'none' | 'all';
}

export interface MatchQuery extends Omit<PhraseQuery, 'slop'>, Fuzziness {
  operator?: 'and' | 'or' | 'AND' | 'OR';
  minimum_should_match?: number | string;
  lenient?: boolean;
}

export interface MultiMatchQuery extends MatchQuery, PhraseQuery {
  fields?: OneOrMany<string>;
  type?: 'best_fields' | 'most_fields' | 'cross_fields' | 'phrase' | 'phrase_prefix' | 'bool_prefix';
  tie_breaker?: number;
}

export interface QueryStringQuery extends QueryOptions {
  query: string;
  default_field?: string;
  fields?: OneOrMany<string>;
  default_operator?: MatchQuery['operator'];
  minimum_should_match?: number | string;
  analyzer?: string;
  analyze_wildcard?: boolean;
  allow_leading_wildcard?: boolean;
  lenient?: boolean;
  phrase_slop?: number;
  time_zone?: string;
}

export interface QueryOptions {
  boost?: number;
  _name?: string;
}

export interface TermQuery extends QueryOptions {
  value: FieldValue;
  case_insensitive?: boolean;
}

export interface PrefixQuery extends QueryOptions {
  value: string;
  case_insensitive?: boolean;
  rewrite?: string;
}

export interface RangeQuery extends QueryOptions {
  gt?: FieldValue | null;
  gte?: FieldValue | null;
  lt?: FieldValue | null;
  lte?: FieldValue | null;
  from?: FieldValue | null;
  to?: FieldValue | null;
  include_lower?: boolean;
  include_upper?: boolean;
  format?: string;
  time_zone?: string;
}

export interface BoolQuery extends QueryOptions {
  must?: SearchQuery | readonly SearchQuery[];
  filter?: SearchQuery | readonly SearchQuery[];
  should?: SearchQuery | readonly SearchQuery[];
  must_not?: SearchQuery | readonly SearchQuery[];
  minimum_should_match?: number | string;
  adjust_pure_negative?: boolean;
}
