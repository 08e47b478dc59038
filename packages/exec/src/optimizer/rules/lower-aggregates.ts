import { BIGINT, type DataType, DOUBLE } from '@ordinaldb/columns';
import { isVolatile } from '../../expression/properties.ts';
import { aggregateType } from '../../functions/aggregate/result-type.ts';
import { call } from '../../functions/scalar/catalog.ts';
import { showCall } from '../../plan/explain.ts';
import {
  type Column,
  caseOf,
  cast,
  compare,
  constant,
  type Expression,
  fingerprint,
  newColumn,
  TRUE,
} from '../../plan/expression.ts';
import { type AggregateCall, type Assignment, isGeneral, type Plan, passOn } from '../../plan/plan.ts';

/**
 * Leaves only calls whose partial results can be aggregated again, each of them once, and with no FILTER.
 *
 *   Aggregate [avg(x), sum(x)]    =>    Project total / count, total, both NULL where count is 0
 *                                         Aggregate [total(x), count(x)]
 */
export function lowerAggregate(plan: Plan): Plan {
  if (plan.kind !== 'aggregate' || isGeneral(plan)) return plan;
  const calls = new Map<string, AggregateCall>();

  const lower = ({ column, name, argument: value, distinct, filter }: AggregateCall): Assignment => {
    const given = value ?? TRUE;
    const argument = filter ? caseOf([[filter, given]], constant(null, given.type)) : value;
    const partial = (name: AggregateCall['name'], type: DataType): Column => {
      const isDistinct = distinct && name !== 'min' && name !== 'max';
      const key = `${name} ${Boolean(isDistinct)} ${argument && isVolatile(argument) ? column.id : ''} ${fingerprint(argument)}`;
      const made = calls.get(key) ?? {
        column: newColumn(showCall({ name, argument }), type),
        name,
        argument,
        distinct: isDistinct,
      };
      calls.set(key, made);
      return made.column;
    };
    if (name !== 'sum' && name !== 'avg') return { column, value: partial(name, column.type) };
    const total = partial('total', aggregateType('sum', given.type) as DataType);
    const count = partial('count', BIGINT);
    const result: Expression = name === 'sum' ? total : call('divide', [cast(total, DOUBLE), cast(count, DOUBLE)]);
    return {
      column,
      value: caseOf([[compare(count, '>', constant(0n, BIGINT)), result]], constant(null, column.type)),
    };
  };

  const isLow = ({ name, filter, distinct }: AggregateCall): boolean =>
    !filter && (name === 'count' || (!distinct && (name === 'min' || name === 'max')));
  if (plan.calls.every(isLow)) return plan;
  const assignments = [...passOn(plan.keys.map(({ column }) => column)), ...plan.calls.map(lower)];
  return { kind: 'project', input: { ...plan, calls: [...calls.values()] }, assignments };
}

/** The call that combines partial results of `call`, which arrive in its own column. */
export function combining({ column, name, argument }: AggregateCall): AggregateCall {
  if (name === 'count') return { column, name: argument ? 'total' : 'tally', argument: column };
  return { column, name, argument: column };
}
