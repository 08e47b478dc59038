/** Small plans that many rules make. */

import { and, type Column, type Expression, newColumn } from './expression.ts';
import { type Assignment, outputOf, type Plan, passOn } from './plan.ts';

export const ONE_ROW: Plan = { kind: 'values', columns: [], rows: [[]] };

export function filtered(input: Plan, tests: readonly Expression[]): Plan {
  return tests.length === 0 ? input : { kind: 'filter', input, predicate: and(tests) };
}

/** The input's columns, and more. */
export function extended(input: Plan, more: readonly Assignment[]): Plan {
  return more.length === 0 ? input : { kind: 'project', input, assignments: [...passOn(outputOf(input)), ...more] };
}

/** The AND of some tests, as a join has it. */
export function conditionOf(tests: readonly Expression[]): Expression | undefined {
  return tests.length === 0 ? undefined : and(tests);
}

/** Assigns a value to a new column. */
export function named(value: Expression): Assignment {
  return { column: newColumn(value.kind === 'column' ? value.name : 'value', value.type), value };
}

/** Assigns each of `values` to the column in its place. */
export function assignEach(columns: readonly Column[], values: readonly Expression[]): Assignment[] {
  return columns.map((column, index) => ({ column, value: values[index] }));
}
