import { constant } from './expression.ts';
import { outputOf, type Plan } from './plan.ts';

/** Each input's rows, with NULL in the columns of the others. */
export function paddedUnion(inputs: readonly Plan[]): Plan {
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
