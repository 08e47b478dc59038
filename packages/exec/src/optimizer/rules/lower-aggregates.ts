import { isVolatile } from '../../expression/properties.ts';
import { definitionOf } from '../../functions/aggregate/catalog.ts';
import { showCall } from '../../plan/explain.ts';
import { type Column, caseOf, constant, fingerprint, newColumn, TRUE } from '../../plan/expression.ts';
import { type AggregateCall, type Assignment, type Plan, passOn } from '../../plan/plan.ts';

/**
 * Leaves only calls that have a state, each of them once. The plain ones, which later rules look into, lose their FILTER.
 *
 *   Aggregate [avg(x), sum(x)]    =>    Project total / count, total, both NULL where count is 0
 *                                         Aggregate [total(x), count(x)]
 */
export function lowerAggregate(plan: Plan): Plan {
  if (plan.kind !== 'aggregate' || plan.calls.every(isLow)) return plan;
  const calls = new Map<string, AggregateCall>();

  const lower = (call: AggregateCall): Assignment => {
    const { column, argument: value, distinct, filter } = call;
    const { lower, combinedBy, ignoresRepeats } = definitionOf(call);
    if (!lower && !combinedBy) {
      calls.set(`${column.id}`, call);
      return { column, value: column };
    }
    const given = value ?? TRUE;
    const argument = filter ? caseOf([[filter, given]], constant(null, given.type)) : value;
    const isDistinct = Boolean(distinct && !ignoresRepeats);
    const part = (name: string, type: Column['type']): Column => {
      const key = `${name} ${isDistinct} ${argument && isVolatile(argument) ? column.id : ''} ${fingerprint(argument)}`;
      const made = calls.get(key) ?? {
        column: newColumn(showCall({ name, argument }), type),
        name,
        argument,
        distinct: isDistinct,
      };
      calls.set(key, made);
      return made.column;
    };
    return { column, value: lower ? lower(call, part) : part(call.name, column.type) };
  };

  const assignments = [...passOn(plan.keys.map(({ column }) => column)), ...plan.calls.map(lower)];
  return { kind: 'project', input: { ...plan, calls: [...calls.values()] }, assignments };
}

function isLow(call: AggregateCall): boolean {
  const { lower, combinedBy, ignoresRepeats } = definitionOf(call);
  return !lower && !(combinedBy && (call.filter || (call.distinct && ignoresRepeats)));
}
