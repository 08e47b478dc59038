export { Engine, type Tuning } from './engine.ts';
export { AGGREGATE_NAMES, aggregateType } from './functions/aggregates.ts';
export { call, FUNCTION_NAMES, scalarFunction, typeNames } from './functions/catalog.ts';
export { coerce, commonType, HUGE_INTEGER, isLiteral, isNullLiteral, literal, NULL } from './functions/coercion.ts';
export { partNamed, type TimeUnit, timeUnit } from './functions/date-parts.ts';
export { evaluateConstant } from './functions/evaluate.ts';
export { matchTask, outputTask, sinkTask } from './operators/tasks.ts';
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
  constant,
  type Expression,
  FALSE,
  isIn,
  isNull,
  isTrue,
  mapArgs,
  newColumn,
  not,
  or,
  TRUE,
} from './plan/expression.ts';
export {
  type Aggregate,
  type AggregateCall,
  type AggregateName,
  type Assignment,
  type OrdinalStrategy,
  outputOf,
  type Plan,
  passOn,
  type RowSet,
  type Scan,
  type SortKey,
} from './plan/plan.ts';
export type { Catalog, Query } from './plan/query.ts';
export type { ColumnReport, SegmentReport, TableReport } from './query/inspect.ts';
