/** The queries of a search body, and what it says of hits. */

/** A long beyond 2^53 is a `bigint`. A date is an ISO string, milliseconds since 1970 or a `Date`. */
export type FieldValue = string | number | bigint | boolean | Date;

export type Script = string | { source: string; params?: Record<string, unknown>; lang?: 'painless' | 'expression' };

/** Also `'lat,lon'`, a geohash, or `[lon, lat]`. */
export type GeoPoint = { lat: number; lon: number } | string | readonly number[];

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
  stored_fields?: OneOrMany<string>;
  script_fields?: Record<string, { script: Script }>;
  highlight?: HighlightOptions & { fields: OneOrMany<Record<string, HighlightOptions>> };
  version?: boolean;
  seq_no_primary_term?: boolean;
}

export type Sort = OneOrMany<string | Record<string, Direction | SortOptions> | ComputedSort>;

export type ComputedSort =
  | { _script: { type: 'number' | 'string'; script: Script; order?: Direction } }
  | { _geo_distance: Record<string, GeoPoint> };

export interface SortOptions {
  order?: Direction;
  /** `_first`, `_last`, or a value. */
  missing?: FieldValue;
  mode?: 'min' | 'max' | 'sum' | 'avg' | 'median';
  unmapped_type?: string;
  numeric_type?: 'long' | 'double' | 'date' | 'date_nanos';
  nested?: { path: string; filter?: SearchQuery };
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
  terms?:
    | QueryOptions
    | Record<string, readonly FieldValue[] | number | string | { index: string; id: string; path: string }>;
  terms_set?: Record<
    string,
    { terms: readonly FieldValue[]; minimum_should_match_field?: string; minimum_should_match_script?: Script }
  >;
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
  simple_query_string?: Omit<QueryStringQuery, 'default_field' | 'phrase_slop' | 'time_zone'> & { flags?: string };
  nested?: QueryOptions & {
    path: string;
    query: SearchQuery;
    score_mode?: 'avg' | 'max' | 'min' | 'sum' | 'none';
    ignore_unmapped?: boolean;
    inner_hits?: HitOptions & { name?: string };
  };
  function_score?: FunctionScoreQuery;
  script_score?: QueryOptions & { query: SearchQuery; script: Script; min_score?: number };
  script?: QueryOptions & { script: Script };
  distance_feature?: QueryOptions & { field: string; origin: FieldValue | GeoPoint; pivot: string };
  /** `distance`, and a field with its point. */
  geo_distance?: Record<string, GeoPoint | number | boolean>;
  geo_bounding_box?: Record<string, Record<string, GeoPoint | number>>;
  constant_score?: QueryOptions & { filter: SearchQuery };
  dis_max?: QueryOptions & { queries: readonly SearchQuery[]; tie_breaker?: number };
  boosting?: QueryOptions & { positive: SearchQuery; negative: SearchQuery; negative_boost: number };
}

/** A field with its curve, and perhaps `multi_value_mode`. */
export type Decay = Record<
  string,
  string | { origin?: FieldValue | GeoPoint; scale: number | string; offset?: number | string; decay?: number }
>;

export interface ScoreFunction {
  weight?: number;
  field_value_factor?: { field: string; factor?: number; modifier?: string; missing?: number };
  gauss?: Decay;
  exp?: Decay;
  linear?: Decay;
  random_score?: { seed?: number | string; field?: string };
  script_score?: { script: Script };
}

export interface FunctionScoreQuery extends QueryOptions, ScoreFunction {
  query?: SearchQuery;
  functions?: readonly (ScoreFunction & { filter?: SearchQuery })[];
  score_mode?: 'multiply' | 'sum' | 'avg' | 'first' | 'max' | 'min';
  boost_mode?: 'multiply' | 'replace' | 'sum' | 'avg' | 'max' | 'min';
  max_boost?: number;
  min_score?: number;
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
