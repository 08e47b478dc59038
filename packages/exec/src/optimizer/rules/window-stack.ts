/** For rules that write a call with windows, because those spill: each gives a column by putting a node over the input. */

import { BIGINT } from '@ordinaldb/columns';
import { extended, named } from '../../plan/build.ts';
import { and, type Column, compare, constant, type Expression, newColumn } from '../../plan/expression.ts';
import type { Ordering, Plan } from '../../plan/plan.ts';
import type { WindowCall, WindowFrame } from '../../plan/window.ts';

export const SO_FAR: WindowFrame = { unit: 'rows', start: { kind: 'unbounded' }, end: { kind: 'current' } };
export const WHOLE: WindowFrame = { ...SO_FAR, end: { kind: 'unbounded' } };

export const ascending = (value: Expression): Ordering => ({ value, descending: false, nullsFirst: false });

/** The AND of the tests that there are. */
export function allOf(...tests: (Expression | undefined)[]): Expression | undefined {
  const given = tests.filter((test) => test !== undefined);
  return given.length > 0 ? and(given) : undefined;
}

export class WindowStack {
  plan: Plan;

  constructor(input: Plan) {
    this.plan = input;
  }

  /** It is computed once, so that a volatile expression has one value wherever it is used. */
  column(value: Expression): Column {
    if (value.kind === 'column') return value;
    const assignment = named(value);
    this.plan = extended(this.plan, [assignment]);
    return assignment.column;
  }

  over(partition: readonly Column[], order: readonly Ordering[], call: WindowCall): Column {
    const keys = order.map(({ value, descending, nullsFirst }) => ({
      column: this.column(value),
      descending,
      nullsFirst,
    }));
    this.plan = { kind: 'window', input: this.plan, partition: [...new Set(partition)], keys, calls: [call] };
    return call.column;
  }

  /** How many rows of the frame pass a filter. */
  count(partition: readonly Column[], order: readonly Ordering[], frame: WindowFrame, filter?: Expression): Column {
    const name = frame === SO_FAR && !filter ? 'row_number' : 'count';
    return this.over(partition, order, { name, column: newColumn('rows', BIGINT), args: [], frame, filter });
  }

  /** Whether a row passes a filter, and is the first of its partition that does. */
  isFirst(partition: readonly Column[], order: readonly Ordering[], filter?: Expression): Expression {
    return allOf(
      filter,
      compare(this.count(partition, order, SO_FAR, filter), '=', constant(1n, BIGINT)),
    ) as Expression;
  }
}
