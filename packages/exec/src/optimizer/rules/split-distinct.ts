import { constant, type Expression, fingerprint, newColumn } from '../../plan/expression.ts';
import {
  type Aggregate,
  type AggregateCall,
  type Assignment,
  isGeneral,
  outputOf,
  type Plan,
  passOn,
} from '../../plan/plan.ts';
import { combining } from './lower-aggregates.ts';

/**
 * DISTINCT is a grouping of its own. Each different argument gets one; the first also computes the other calls.
 *
 *   Aggregate [count(DISTINCT x), count(*)] by k    =>    Aggregate [count(x), tally(n)] by k
 *                                                           Aggregate [count(*) AS n] by k, x
 */
export function splitDistinct(plan: Plan): Plan {
  if (plan.kind !== 'aggregate' || isGeneral(plan) || !plan.calls.some(({ distinct }) => distinct)) return plan;
  const values = new Map<string, Assignment>();
  const calls = plan.calls.map((call): AggregateCall => {
    if (!call.distinct) return combining(call);
    const value = call.argument as Expression;
    const key = values.get(fingerprint(value)) ?? {
      column: newColumn(value.kind === 'column' ? value.name : 'value', value.type),
      value,
    };
    values.set(fingerprint(value), key);
    return { column: call.column, name: call.name, argument: key.column };
  });
  const plain = plan.calls.filter(({ distinct }) => !distinct);
  const groupings = [...values.values()].map(
    (key, index): Aggregate => ({ ...plan, keys: [...plan.keys, key], calls: index === 0 ? plain : [] }),
  );
  const input = groupings.length === 1 ? groupings[0] : unite(groupings);
  // A tally shows which groups have rows, and the rows of the other groupings add nothing to it.
  const merging =
    groupings.length === 1
      ? calls
      : calls.map((call): AggregateCall => (call.name === 'tally' ? { ...call, name: 'total' } : call));
  return { kind: 'aggregate', input, keys: passOn(plan.keys.map(({ column }) => column)), calls: merging };
}

/** Each input's rows, with NULL in the columns of the others. */
function unite(inputs: readonly Plan[]): Plan {
  const columns = [...new Set(inputs.flatMap(outputOf))];
  const pad = (input: Plan): Plan => {
    const own = outputOf(input);
    const assignments = columns.map((column) => ({
      column,
      value: own.includes(column) ? column : constant(null, column.type),
    }));
    return { kind: 'project', input, assignments };
  };
  return { kind: 'union', inputs: inputs.map(pad), columns };
}
