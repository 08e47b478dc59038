/** The nodes of a plan, and what each emits and reads. */

import type { Column, Expression } from './expression.ts';
import { emitsLeft, emitsRight } from './join.ts';
import type { Aggregate, Assignment, Plan } from './nodes.ts';

export type * from './nodes.ts';

/** The columns that a plan emits, in the order that its frames have them. */
export function outputOf(plan: Plan): readonly Column[] {
  switch (plan.kind) {
    case 'scan':
      return [...plan.columns.map(({ column }) => column), ...[plan.weight ?? plan.position ?? []].flat()];
    case 'values':
    case 'union':
    case 'recursive':
      return plan.columns;
    case 'external':
    case 'cteScan':
      return plan.columns.map(({ column }) => column);
    case 'join':
      return [
        ...(emitsLeft(plan.type) ? outputOf(plan.left) : []),
        ...(emitsRight(plan.type) ? outputOf(plan.right) : []),
        ...(plan.mark ? [plan.mark] : []),
      ];
    case 'window':
      return [...outputOf(plan.input), ...plan.calls.map(({ column }) => column)];
    case 'project':
      return plan.assignments.map(({ column }) => column);
    case 'unnest':
    case 'series':
      return [...outputOf(plan.input), plan.item];
    case 'aggregate':
      return [...plan.keys, ...plan.calls].map(({ column }) => column);
    case 'topN':
      return [...outputOf(plan.input), ...(plan.totals ?? []).map(({ column }) => column)];
    case 'filter':
    case 'sort':
    case 'limit':
    case 'with':
      return outputOf(plan.input);
  }
}

/** Assignments that pass columns on unchanged. */
export function passOn(columns: readonly Column[]): Assignment[] {
  return columns.map((column) => ({ column, value: column }));
}

export function inputsOf(plan: Plan): readonly Plan[] {
  switch (plan.kind) {
    case 'scan':
    case 'external':
    case 'values':
    case 'cteScan':
      return [];
    case 'union':
      return plan.inputs;
    case 'join':
      return [plan.left, plan.right];
    case 'with':
      return [plan.definition, plan.input];
    case 'recursive':
      return [plan.seed, plan.step];
    default:
      return [plan.input];
  }
}

export function withInputs(plan: Plan, inputs: readonly Plan[]): Plan {
  const [first, second] = inputs;
  switch (plan.kind) {
    case 'scan':
    case 'external':
    case 'values':
    case 'cteScan':
      return plan;
    case 'union':
      return { ...plan, inputs };
    case 'join':
      return { ...plan, left: first, right: second };
    case 'with':
      return { ...plan, definition: first, input: second };
    case 'recursive':
      return { ...plan, seed: first, step: second };
    default:
      return { ...plan, input: first };
  }
}

/** Rebuilds a node over changed inputs, or returns it as it is. */
export function mapInputs(plan: Plan, change: (input: Plan) => Plan): Plan {
  const before = inputsOf(plan);
  const after = before.map((input) => change(input));
  return after.every((input, index) => input === before[index]) ? plan : withInputs(plan, after);
}

/** The expressions that an aggregate evaluates for each row. */
export function expressionsOf({ keys, calls }: Aggregate): Expression[] {
  return [...keys.map(({ value }) => value), ...calls.flatMap(({ argument }) => argument ?? [])];
}
