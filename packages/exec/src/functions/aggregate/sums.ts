/** Counts, sums and means. */

import {
  BIGINT,
  BOOLEAN,
  type DataType,
  DOUBLE,
  decimal,
  isFloating,
  isNumeric,
  MAX_PRECISION,
  type ScalarType,
} from '@ordinaldb/columns';
import { caseOf, cast, compare, constant, type Expression } from '../../plan/expression.ts';
import { call } from '../scalar/catalog.ts';
import { type AggregateFunction, type Bind, taking } from './definition.ts';
import { COUNT_STATE, sumState } from './sum-states.ts';
import { asTime, TIME_MEAN } from './times.ts';

export function sumType(type: DataType): DataType | undefined {
  if (type.kind === 'interval') return type;
  if (!isNumeric(type) && type.kind !== 'boolean') return undefined;
  if (isFloating(type)) return DOUBLE;
  if (type.kind === 'decimal') return decimal(MAX_PRECISION, type.scale);
  return type.kind === 'bigint' ? decimal(MAX_PRECISION, 0) : BIGINT;
}

const state: AggregateFunction['state'] = ({ name, column }) => sumState(name, column.type as ScalarType);

/** NULL where there are no values, and elsewhere a formula of their sum and count. */
function ofSumAndCount(formula: (sum: Expression, count: Expression) => Expression): AggregateFunction['lower'] {
  return ({ argument, column }, part) => {
    const sum = part('total', sumType((argument as Expression).type) as DataType);
    const count = part('count', BIGINT);
    return caseOf([[compare(count, '>', constant(0n, BIGINT)), formula(sum, count)]], constant(null, column.type));
  };
}

const bindSum: Bind = (args, compute) => {
  const type = args.length === 1 && sumType(args[0].type);
  return type && compute({ name: 'sum', args, type });
};

const bindMean: Bind = (args, compute) => {
  if (args.length !== 1) return false;
  const time = asTime(args[0]);
  if (time) return compute({ name: TIME_MEAN.names[0], args: [time], type: time.type });
  return sumType(args[0].type) && compute({ name: 'avg', args, type: DOUBLE });
};

export const SUMS: readonly AggregateFunction[] = [
  {
    names: ['count', 'count_star'],
    signatures: [[], ['any']],
    bind: (args, compute) => args.length <= 1 && compute({ name: 'count', args, type: BIGINT }),
    state: () => COUNT_STATE,
    combinedBy: ({ argument }) => (argument ? 'total' : 'tally'),
  },
  // A sum that is 0 of no rows.
  { names: ['total'], signatures: [], state, combinedBy: () => 'total' },
  // A total of counts that are never 0, so that it shows which groups have rows.
  { names: ['tally'], signatures: [], state, combinedBy: () => 'tally' },
  { names: ['sum', 'fsum', 'kahan_sum'], signatures: [['number']], bind: bindSum, lower: ofSumAndCount((sum) => sum) },
  {
    names: ['avg', 'mean', 'favg'],
    signatures: [['number']],
    bind: bindMean,
    lower: ofSumAndCount((sum, count) => call('divide', [cast(sum, DOUBLE), cast(count, DOUBLE)])),
  },
  TIME_MEAN,
  { names: ['count_if', 'countif'], signatures: [['boolean']], bind: taking([BOOLEAN], bindSum) },
  {
    names: ['approx_count_distinct'],
    signatures: [['any']],
    bind: (args, compute) => args.length === 1 && compute({ name: 'count', args, type: BIGINT, distinct: true }),
  },
  {
    names: ['geomean', 'geometric_mean'],
    signatures: [['number']],
    bind: taking([DOUBLE], (args, compute) =>
      call('exp', [compute({ name: 'avg', args: [call('ln', args)], type: DOUBLE })]),
    ),
  },
];
