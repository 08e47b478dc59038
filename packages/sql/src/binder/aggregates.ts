/**
 * What each aggregate takes and means, in terms of the few that operators compute. One definition serves groups and
 * windows alike:
 *
 *   stddev(x)    =>    sqrt(var_samp(x::DOUBLE))
 */

import {
  BIGINT,
  BOOLEAN,
  type DataType,
  DOUBLE,
  decimal,
  isNumeric,
  isTemporal,
  listOf,
  TIMESTAMP,
  VARCHAR,
} from '@ordinaldb/columns';
import {
  type AggregateName,
  aggregateType,
  and,
  call,
  caseOf,
  coerce,
  coercesTo,
  compare,
  constant,
  type Expression,
  evaluateConstant,
  type GeneralAggregateName,
  isNull,
  not,
  type Ordering,
  typeNames,
} from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';

export interface Primitive {
  readonly name: AggregateName | GeneralAggregateName;
  readonly args: readonly Expression[];
  readonly type: DataType;
  /** These two add to what the call was written with. */
  readonly distinct?: boolean;
  readonly filter?: Expression;
}

/** Gives the column that will hold a primitive's result. */
export type Compute = (primitive: Primitive) => Expression;

/** `undefined` if the arguments do not suit. */
type Definition = (args: readonly Expression[], compute: Compute) => Expression | undefined | false;

const isScalar = ({ type }: Expression): boolean => type.kind !== 'list';
const double = (value: number): Expression => constant(value, DOUBLE);
const isPresent = (value: Expression): Expression => not(isNull(value));
const over = (left: Expression, right: Expression): Expression => call('divide', [left, right]);
const times = (left: Expression, right: Expression): Expression => call('multiply', [left, right]);

function basic(name: AggregateName): Definition {
  return (args, compute) => {
    const type = args.length <= 1 && aggregateType(name, args.at(0)?.type);
    return type && compute({ name, args, type });
  };
}

/** A definition whose arguments are all cast to fixed types. */
function taking(types: readonly DataType[], define: Definition): Definition {
  return (args, compute) =>
    args.length === types.length &&
    args.every((arg, index) => coercesTo(arg, types[index])) &&
    define(
      args.map((arg, index) => coerce(arg, types[index])),
      compute,
    );
}

function ofDoubles(name: GeneralAggregateName, count: number): Definition {
  return taking(Array(count).fill(DOUBLE), (args, compute) => compute({ name, args, type: DOUBLE }));
}

function then(define: Definition, name: string): Definition {
  return (args, compute) => {
    const result = define(args, compute);
    return result && call(name, [result]);
  };
}

/** Gives one of its values. */
function choosing(name: GeneralAggregateName, count: number): Definition {
  return (args, compute) =>
    args.length === count && args.every(isScalar) && compute({ name, args, type: args[0].type });
}

function constantOf(value: Expression, type: DataType, what: string): unknown {
  if (!isConstant(value)) throw new OrdinalError('BAD_ARGUMENT', `${what} must be a constant.`);
  return evaluateConstant(coerce(value, type));
}

export function isConstant(value: Expression): boolean {
  if (value.kind === 'column' || value.kind === 'subquery') return false;
  return value.kind === 'any' ? isConstant(value.args[0]) : value.args.every(isConstant);
}

/** As in DuckDB, a DECIMAL keeps its scale, and a DATE becomes a TIMESTAMP. */
function interpolated(value: Expression, fraction: Expression, compute: Compute): Expression | false {
  const between = (number: Expression): Expression =>
    compute({ name: 'quantile_cont', args: [coerce(number, DOUBLE), fraction], type: DOUBLE });
  const { type } = value;
  if (isTemporal(type))
    return call('make_timestamp', [coerce(between(call('epoch_us', [coerce(value, TIMESTAMP)])), BIGINT)]);
  if (type.kind === 'decimal' && type.scale > 0) {
    const whole = decimal(type.precision, 0);
    const unscaled = between(call('with_scale', [value, constant(null, whole)]));
    return call('with_scale', [coerce(call('trunc', [unscaled]), whole), constant(null, type)]);
  }
  return isNumeric(type) && coerce(between(value), type.kind === 'float' ? type : DOUBLE);
}

function discrete(value: Expression, fraction: Expression, compute: Compute): Expression | false {
  return isScalar(value) && compute({ name: 'quantile_disc', args: [value, fraction], type: value.type });
}

/** Takes a fraction, or an array of them for an array of results. */
function quantile(pick: typeof discrete): Definition {
  return (args, compute) => {
    const [value, written] = args;
    const type = args.length === 2 && [DOUBLE, listOf(DOUBLE)].find((each) => coercesTo(written, each));
    if (!type) return undefined;
    const results = [constantOf(written, type, 'The fraction of a quantile')].flat().map((fraction) => {
      if (typeof fraction === 'number' && fraction >= 0 && fraction <= 1) return pick(value, double(fraction), compute);
      throw new OrdinalError('BAD_ARGUMENT', `The fraction of a quantile must be from 0 to 1, not ${fraction}.`);
    });
    if (!results.every((result) => result !== false)) return undefined;
    if (type === DOUBLE) return results[0];
    const list = call('list_value', results);
    return results.length > 0 && caseOf([[isNull(results[0]), constant(null, list.type)]], list);
  };
}

const stringAgg: Definition = ([text, separator = constant(',', VARCHAR), ...rest], compute) => {
  if (!text || rest.length > 0 || !coercesTo(separator, VARCHAR)) return undefined;
  const between = constantOf(separator, VARCHAR, 'The separator of string_agg') as string | null;
  const args =
    between === null
      ? [constant(null, VARCHAR), constant('', VARCHAR)]
      : [coerce(text, VARCHAR), constant(between, VARCHAR)];
  return compute({ name: 'string_agg', args, type: VARCHAR });
};

/** The moments of the pairs in which neither is NULL. */
type Moments = Record<'count' | 'meanX' | 'meanY' | 'varianceX' | 'varianceY' | 'covariance', () => Expression>;

function regression(formula: (moments: Moments) => Expression): Definition {
  return taking([DOUBLE, DOUBLE], ([y, x], compute) => {
    const filter = and([isPresent(y), isPresent(x)]);
    const of =
      (name: Primitive['name'], ...args: Expression[]) =>
      () =>
        compute({ name, args, filter, type: name === 'count' ? BIGINT : DOUBLE });
    return formula({
      count: of('count'),
      meanX: of('avg', x),
      meanY: of('avg', y),
      varianceX: of('var_pop', x),
      varianceY: of('var_pop', y),
      covariance: of('covar_pop', y, x),
    });
  });
}

const isZero = (value: Expression): Expression => compare(value, '=', double(0));
const unlessZero = (test: Expression, value: Expression): Expression =>
  caseOf([[isZero(test), constant(null, DOUBLE)]], value);
const slope = ({ covariance, varianceX }: Moments): Expression => over(covariance(), varianceX());

const DEFINITIONS: Record<string, Definition> = {
  'count count_star': basic('count'),
  'sum fsum kahan_sum': basic('sum'),
  'avg mean favg': basic('avg'),
  min: basic('min'),
  max: basic('max'),
  approx_count_distinct: (args, compute) =>
    args.length === 1 && isScalar(args[0]) && compute({ name: 'count', args, type: BIGINT, distinct: true }),
  'count_if countif': taking([BOOLEAN], basic('sum')),
  'bool_and every': taking([BOOLEAN], basic('min')),
  bool_or: taking([BOOLEAN], basic('max')),
  product: ofDoubles('product', 1),
  'geomean geometric_mean': taking(
    [DOUBLE],
    then((args, compute) => basic('avg')([call('ln', args)], compute), 'exp'),
  ),
  'var_samp variance': ofDoubles('var_samp', 1),
  var_pop: ofDoubles('var_pop', 1),
  'stddev stddev_samp': then(ofDoubles('var_samp', 1), 'sqrt'),
  stddev_pop: then(ofDoubles('var_pop', 1), 'sqrt'),
  covar_samp: ofDoubles('covar_samp', 2),
  covar_pop: ofDoubles('covar_pop', 2),
  corr: ofDoubles('corr', 2),
  regr_count: regression(({ count }) => count()),
  regr_avgx: regression(({ meanX }) => meanX()),
  regr_avgy: regression(({ meanY }) => meanY()),
  regr_sxx: regression(({ count, varianceX }) => times(count(), varianceX())),
  regr_syy: regression(({ count, varianceY }) => times(count(), varianceY())),
  regr_sxy: regression(({ count, covariance }) => times(count(), covariance())),
  regr_slope: regression(slope),
  regr_intercept: regression((of) =>
    unlessZero(of.varianceX(), call('subtract', [of.meanY(), times(slope(of), of.meanX())])),
  ),
  regr_r2: regression((of) =>
    unlessZero(
      of.varianceX(),
      caseOf([[isZero(of.varianceY()), double(1)]], times(slope(of), over(of.covariance(), of.varianceY()))),
    ),
  ),
  median: (args, compute) =>
    args.length === 1 && (interpolated(args[0], double(0.5), compute) || discrete(args[0], double(0.5), compute)),
  quantile_cont: quantile(interpolated),
  'quantile_disc quantile approx_quantile': quantile(discrete),
  mode: choosing('mode', 1),
  'arg_min argmin min_by': choosing('arg_min', 2),
  'arg_max argmax max_by': choosing('arg_max', 2),
  'first arbitrary': choosing('first', 1),
  last: choosing('last', 1),
  any_value: (args, compute) =>
    choosing('first', 1)(args, (primitive) => compute({ ...primitive, filter: isPresent(args[0]) })),
  'string_agg group_concat listagg': stringAgg,
  'list array_agg': (args, compute) => {
    const type = args.length === 1 && args[0].type;
    if (type && type.kind === 'list') throw new OrdinalError('UNSUPPORTED', 'An array of arrays is not supported.');
    return type && compute({ name: 'list', args, type: listOf(type) });
  },
};

export const AGGREGATES: ReadonlyMap<string, Definition> = new Map(
  Object.entries(DEFINITIONS).flatMap(([names, definition]) => names.split(' ').map((name) => [name, definition])),
);

/** The clauses that any aggregate may be written with. */
export interface Modifiers {
  readonly distinct?: boolean;
  readonly filter?: Expression;
  readonly order?: readonly Ordering[];
}

const IGNORE_REPEATS: ReadonlySet<string> = new Set(['min', 'max']);
const FOLLOW_ORDER: ReadonlySet<string> = new Set([
  'string_agg',
  'list',
  'first',
  'last',
  'mode',
  'arg_min',
  'arg_max',
]);

/** An aggregate as an expression of primitives, each of which has only the modifiers that can change its result. */
export function applyAggregate(
  name: string,
  args: readonly Expression[],
  written: Modifiers,
  compute: (primitive: Primitive & Modifiers) => Expression,
): Expression {
  const result = AGGREGATES.get(name)?.(args, (primitive) => {
    const filters = [written.filter, primitive.filter].filter((filter) => filter !== undefined);
    return compute({
      ...primitive,
      distinct: Boolean(written.distinct || primitive.distinct) && !IGNORE_REPEATS.has(primitive.name),
      filter: filters.length > 0 ? and(filters) : undefined,
      order: FOLLOW_ORDER.has(primitive.name) ? written.order : undefined,
    });
  });
  if (result) return result;
  throw new OrdinalError('TYPE_MISMATCH', `The aggregate ${name} does not take (${typeNames(args).join(', ')}).`);
}
