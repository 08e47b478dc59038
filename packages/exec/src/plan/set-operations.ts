/** Set operations, written with other nodes. Their inputs have columns of the same types in the same order. */

import { BIGINT } from '@ordinaldb/columns';
import { and, newColumn } from './expression.ts';
import { join, notDistinct } from './join.ts';
import { outputOf, type Plan, passOn } from './plan.ts';
import { DEFAULT_FRAME } from './window.ts';

export function distinct(input: Plan): Plan {
  return { kind: 'aggregate', input, keys: passOn(outputOf(input)), calls: [] };
}

/** Emits new columns, named as those of the first input. */
export function unionAll(inputs: readonly Plan[]): Plan {
  const columns = outputOf(inputs[0]).map(({ name, type }) => newColumn(name, type));
  const rename = (input: Plan): Plan => ({
    kind: 'project',
    input,
    assignments: outputOf(input).map((value, index) => ({ column: columns[index], value })),
  });
  return { kind: 'union', inputs: inputs.map(rename), columns };
}

/** With ALL, the copies of a row are numbered, and the nth on the left meets only the nth on the right. */
export function setOperation(operator: 'union' | 'intersect' | 'except', all: boolean, left: Plan, right: Plan): Plan {
  if (operator === 'union') return all ? unionAll([left, right]) : distinct(unionAll([left, right]));
  const [kept, other] = all ? [numberCopies(left), numberCopies(right)] : [distinct(left), right];
  const others = outputOf(other);
  const tests = outputOf(kept).map((column, index) => notDistinct(column, others[index]));
  const input = join(operator === 'intersect' ? 'semi' : 'anti', kept, other, and(tests));
  return { kind: 'project', input, assignments: passOn(outputOf(left)) };
}

function numberCopies(input: Plan): Plan {
  const call = { column: newColumn('copy', BIGINT), name: 'row_number', args: [], frame: DEFAULT_FRAME } as const;
  return { kind: 'window', input, partition: outputOf(input), keys: [], calls: [call] };
}
