export type { Aggregation, Aggregations, FieldValue, SearchBody, SearchQuery } from './request/types.ts';
export type {
  AggregationResult,
  AggregationResults,
  SearchResponse,
  StatsResult,
  TermsBucket,
  TermsResult,
  ValueResult,
} from './response/types.ts';
export { search } from './search.ts';
