/**
 * Statistics of doubles, from sums of powers of distances from the mean. Those are updated and merged without
 * cancellation (Welford, 1962; Chan, Golub and LeVeque, 1979; Pébay, 2008).
 */

import { BIGINT, DOUBLE, unlessEmpty } from '@ordinaldb/columns';
import { and, caseOf, cast, compare, constant, type Expression, isNull, not } from '../../plan/expression.ts';
import { call } from '../scalar/catalog.ts';
import { asVector, doubles, numbersOf } from './arrays.ts';
import { type AggregateFunction, type Compute, type State, taking } from './definition.ts';
import { doubleState } from './states.ts';

/** count, mean, and the sum of squared distances */
const SPREAD = doubleState('spread', 3, {
  update: 'updateSpread',
  combine(fields, into, from) {
    const share = fields[from] / (fields[into] + fields[from]);
    const distance = fields[from + 1] - fields[into + 1];
    fields[into + 2] += fields[from + 2] + fields[into] * share * distance * distance;
    fields[into + 1] += distance * share;
    fields[into] += fields[from];
  },
});

/** count, the means of x and y, and the sums of the products xx, yy and xy of distances */
const PAIRS = doubleState('pairs', 6, {
  update: 'updatePairs',
  combine(fields, into, from) {
    const share = fields[from] / (fields[into] + fields[from]);
    const weight = fields[into] * share;
    const dx = fields[from + 1] - fields[into + 1];
    const dy = fields[from + 2] - fields[into + 2];
    fields[into] += fields[from];
    fields[into + 1] += dx * share;
    fields[into + 2] += dy * share;
    fields[into + 3] += fields[from + 3] + weight * dx * dx;
    fields[into + 4] += fields[from + 4] + weight * dy * dy;
    fields[into + 5] += fields[from + 5] + weight * dx * dy;
  },
});

/** count, mean, and the sums of the second, third and fourth powers of distances */
const SHAPE = doubleState('shape', 5, {
  update: 'updateShape',
  combine(fields, into, from) {
    const a = fields[into];
    const b = fields[from];
    const step = (fields[from + 1] - fields[into + 1]) / (a + b);
    const square = step * step * a * b * (a + b);
    fields[into + 4] +=
      fields[from + 4] +
      step * step * (square * (a * a - a * b + b * b) + 6 * (a * a * fields[from + 2] + b * b * fields[into + 2])) +
      4 * step * (a * fields[from + 3] - b * fields[into + 3]);
    fields[into + 3] +=
      fields[from + 3] + step * (square * (a - b) + 3 * (a * fields[from + 2] - b * fields[into + 2]));
    fields[into + 2] += fields[from + 2] + square;
    fields[into + 1] += step * b;
    fields[into] += b;
  },
});

/** count and product */
const PRODUCT = doubleState('product', 2, {
  update(fields, offset, groups, xs) {
    for (let row = 0; row < xs.length; row++) {
      const at = (groups[row] >>> 3) + offset;
      fields[at + 1] = fields[at]++ === 0 ? xs[row] : fields[at + 1] * xs[row];
    }
  },
  combine(fields, into, from) {
    fields[into] += fields[from];
    fields[into + 1] *= fields[from + 1];
  },
});

/** count, the sum of values times weights, and the sum of weights */
const WEIGHTED = doubleState('weighted', 3, {
  update(fields, offset, groups, xs, weights) {
    for (let row = 0; row < xs.length; row++) {
      const at = (groups[row] >>> 3) + offset;
      fields[at]++;
      fields[at + 1] += xs[row] * weights[row];
      fields[at + 2] += weights[row];
    }
  },
  combine(fields, into, from) {
    for (let field = 0; field < 3; field++) fields[into + field] += fields[from + field];
  },
});

/** The result of one group that has rows, from the columns of the states. */
type Formula = (columns: readonly Float64Array[], group: number) => number | null;

function statistic(names: string, state: State, formula: Formula): AggregateFunction {
  const [name] = names.split(' ');
  const types = state === PAIRS || state === WEIGHTED ? [DOUBLE, DOUBLE] : [DOUBLE];
  return {
    names: names.split(' '),
    signatures: [types.map(() => 'number')],
    bind: taking(types, (args, compute) => compute({ name, args, type: DOUBLE })),
    state: () => state,
    finalize(space, states) {
      const columns = states.map((vector) => numbersOf(space, vector).values);
      const [counts] = columns;
      const [results, nulls] = [doubles(space, counts.length), space.zeroed(counts.length)];
      for (let group = 0; group < counts.length; group++) {
        const result = counts[group] > 0 ? formula(columns, group) : null;
        if (result === null) space.heap.u8[nulls + group] = 1;
        else results[group] = result;
      }
      return asVector(results, unlessEmpty(space, nulls, counts.length));
    },
  };
}

/** A field over the degrees of freedom. */
const perDegree =
  (field: number, lost: number): Formula =>
  (columns, group) =>
    columns[0][group] > lost ? columns[field][group] / (columns[0][group] - lost) : null;

/** NULL of too few values, and of values that are all one. */
const ofShape =
  (least: number, formula: (n: number, squares: number, cubes: number, fourths: number) => number): Formula =>
  (columns, group) =>
    columns[0][group] < least || columns[2][group] === 0
      ? null
      : formula(columns[0][group], columns[2][group], columns[3][group], columns[4][group]);

const double = (value: number): Expression => constant(value, DOUBLE);
const over = (left: Expression, right: Expression): Expression => call('divide', [left, right]);
const times = (left: Expression, right: Expression): Expression => call('multiply', [left, right]);
const isZero = (value: Expression): Expression => compare(value, '=', double(0));
const unlessZero = (test: Expression, value: Expression): Expression =>
  caseOf([[isZero(test), constant(null, DOUBLE)]], value);

function rootOf(names: string, square: (of: (name: string) => Expression) => Expression): AggregateFunction {
  const bind = (args: readonly Expression[], compute: Compute): Expression =>
    call('sqrt', [square((name) => compute({ name, args, type: name === 'count' ? BIGINT : DOUBLE }))]);
  return { names: names.split(' '), signatures: [['number']], bind: taking([DOUBLE], bind) };
}

/** The moments of the pairs in which neither is NULL. */
type Moments = Record<'count' | 'meanX' | 'meanY' | 'varianceX' | 'varianceY' | 'covariance', () => Expression>;

/** With `hasCovariance`, the variances come from the state that gives that. */
function regression(name: string, formula: (moments: Moments) => Expression, hasCovariance = false): AggregateFunction {
  const bind = ([y, x]: readonly Expression[], compute: Compute): Expression => {
    const filter = and([not(isNull(y)), not(isNull(x))]);
    const of =
      (name: string, ...args: Expression[]) =>
      () =>
        compute({ name, args, filter, type: name === 'count' ? BIGINT : DOUBLE });
    const ofPairs = (name: string) => () => compute({ name, args: [y, x], type: DOUBLE });
    return formula({
      count: of('count'),
      meanX: of('avg', x),
      meanY: of('avg', y),
      varianceX: hasCovariance ? ofPairs('var_pop_of_second') : of('var_pop', x),
      varianceY: hasCovariance ? ofPairs('var_pop_of_first') : of('var_pop', y),
      covariance: ofPairs('covar_pop'),
    });
  };
  return { names: [name], signatures: [['number', 'number']], bind: taking([DOUBLE, DOUBLE], bind) };
}

const slope = ({ covariance, varianceX }: Moments): Expression => over(covariance(), varianceX());

export const MOMENTS: readonly AggregateFunction[] = [
  statistic('product', PRODUCT, (columns, group) => columns[1][group]),
  statistic('weighted_avg wavg', WEIGHTED, (sums, group) => sums[1][group] / sums[2][group]),
  statistic('var_samp variance', SPREAD, perDegree(2, 1)),
  statistic('var_pop', SPREAD, perDegree(2, 0)),
  statistic('covar_samp', PAIRS, perDegree(5, 1)),
  statistic('covar_pop', PAIRS, perDegree(5, 0)),
  ...['first', 'second'].map((which, index) => ({
    ...statistic(`var_pop_of_${which}`, PAIRS, perDegree(3 + index, 0)),
    signatures: [],
    bind: undefined,
  })),
  statistic('corr', PAIRS, (sums, group) => sums[5][group] / (Math.sqrt(sums[3][group]) * Math.sqrt(sums[4][group]))),
  statistic(
    'skewness',
    SHAPE,
    ofShape(3, (n, squares, cubes) => ((n * Math.sqrt(n - 1)) / (n - 2)) * (cubes / (squares * Math.sqrt(squares)))),
  ),
  statistic(
    'kurtosis',
    SHAPE,
    ofShape(
      4,
      (n, squares, _, fourths) =>
        ((n - 1) * (((n + 1) * n * fourths) / squares ** 2 - 3 * (n - 1))) / ((n - 2) * (n - 3)),
    ),
  ),
  statistic(
    'kurtosis_pop',
    SHAPE,
    ofShape(2, (n, squares, _, fourths) => (n * fourths) / squares ** 2 - 3),
  ),
  rootOf('stddev stddev_samp', (of) => of('var_samp')),
  rootOf('stddev_pop', (of) => of('var_pop')),
  rootOf('sem', (of) => over(of('var_pop'), cast(of('count'), DOUBLE))),
  regression('regr_count', ({ count }) => count()),
  regression('regr_avgx', ({ meanX }) => meanX()),
  regression('regr_avgy', ({ meanY }) => meanY()),
  regression('regr_sxx', ({ count, varianceX }) => times(count(), varianceX())),
  regression('regr_syy', ({ count, varianceY }) => times(count(), varianceY())),
  regression('regr_sxy', ({ count, covariance }) => times(count(), covariance())),
  regression('regr_slope', slope, true),
  regression(
    'regr_intercept',
    (of) => unlessZero(of.varianceX(), call('subtract', [of.meanY(), times(slope(of), of.meanX())])),
    true,
  ),
  regression(
    'regr_r2',
    (of) =>
      unlessZero(
        of.varianceX(),
        caseOf([[isZero(of.varianceY()), double(1)]], times(slope(of), over(of.covariance(), of.varianceY()))),
      ),
    true,
  ),
];
