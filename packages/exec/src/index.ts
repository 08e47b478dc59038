export { deleteRows } from './delete.ts';
export type { Remote } from './engine.ts';
export { Engine, type EngineOptions, type Tuning } from './engine.ts';
export { evaluateConstant } from './expression/constant.ts';
export { evaluateOver } from './expression/over-frame.ts';
export {
  AGGREGATE_FUNCTIONS,
  aggregateType,
  bindAggregate,
  isAggregate,
  type Modifiers,
  namedArguments,
} from './functions/aggregate/catalog.ts';
export { type BoundCall, isConstant } from './functions/aggregate/definition.ts';
export { aggregateOfList } from './functions/aggregate/of-lists.ts';
export {
  coerce,
  coercesTo,
  commonType,
  HUGE_INTEGER,
  isLiteral,
  isNullLiteral,
  type Literal,
  literal,
  NULL,
} from './functions/coercion.ts';
export { call, SQL_FUNCTION_NAMES, scalarFunction, typeNames } from './functions/scalar/catalog.ts';
export { jsonPathOf } from './functions/scalar/json/path.ts';
export { type BucketRule, Buckets } from './functions/scalar/search/buckets.ts';
export {
  type Entry,
  flatValues,
  hashFraction,
  nestedObjects,
  ownedItems,
  valuesAt,
  wordsOf,
} from './functions/scalar/search/documents.ts';
export {
  bucketOf,
  distanceTo,
  failWith,
  listSummary,
  lookup,
  lookupObjects,
  unlessLonger,
} from './functions/scalar/search/functions.ts';
export { LATITUDE_STEP, LONGITUDE_STEP, measurePoints, type PointMeasure } from './functions/scalar/search/points.ts';
export { currval, drawsNumbers, nextval, type SequenceAccess, setval } from './functions/scalar/sequences.ts';
export { intervalFunction } from './functions/scalar/time/intervals.ts';
export { partNamed } from './functions/scalar/time/parts.ts';
export { WINDOW_FUNCTIONS, windowFunction } from './functions/window/catalog.ts';
export { isCount } from './functions/window/ranks.ts';
export type { ColumnReport, SegmentReport, TableReport } from './inspect.ts';
export { blocksOf } from './operators/scan/block-rows.ts';
export type { TextColumn, TextMatches } from './operators/scan/text.ts';
export { precedes } from './operators/sort/top-n.ts';
export { type PreparedPlan, prepare, unnested, withParameters } from './optimizer/optimize.ts';
export { groupingSets } from './optimizer/rules/grouping-sets.ts';
export { simplifyExpressions } from './optimizer/rules/simplify-expressions.ts';
export { type Cte, newCte, readCte } from './plan/cte.ts';
export {
  and,
  anyItem,
  type Call,
  type Column,
  type ColumnId,
  type Comparison,
  type Constant,
  caseOf,
  cast,
  columnsOf,
  compare,
  conjunctsOf,
  constant,
  type Expression,
  exactly,
  FALSE,
  fingerprint,
  isIn,
  isNull,
  isTrue,
  mapArgs,
  newColumn,
  not,
  or,
  substitute,
  TRUE,
} from './plan/expression.ts';
export { asEquality, asTest, type Join, type JoinType, join, notDistinct } from './plan/join.ts';
export { closeLambda } from './plan/lambda.ts';
export { declaresDictionary, originOf } from './plan/origin.ts';
export {
  type Aggregate,
  type AggregateCall,
  type AggregateName,
  type Assignment,
  type ExternalSource,
  type Ordering,
  type OrdinalStrategy,
  outputOf,
  type Plan,
  passOn,
  type RowSet,
  type Scan,
  type SortKey,
} from './plan/plan.ts';
export type { Catalog, OwnedQuery, Query } from './plan/query.ts';
export { distinct, setOperation, unionAll } from './plan/set-operations.ts';
export { DEFAULT_SETTINGS, JOIN_ORDERS, type Settings } from './plan/settings.ts';
export { anyRow, exists, scalarSubquery } from './plan/subquery.ts';
export { freeColumns } from './plan/walk.ts';
export {
  DEFAULT_FRAME,
  type FrameBound,
  type Window,
  type WindowCall,
  type WindowFrame,
} from './plan/window.ts';
export { QUERY_TASKS } from './tasks.ts';
