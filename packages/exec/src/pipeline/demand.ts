/** What the operators above a plan ask of it. It passes down the plan as flows pass up. */

import type { Sieve } from '../operators/join/runtime-filter.ts';
import { type Column, type ColumnId, columnsOf, type Expression } from '../plan/expression.ts';
import { type Assignment, outputOf, type Plan } from '../plan/plan.ts';
import { idsOf } from '../plan/walk.ts';
import { withoutIntegerCast } from './column-statistics.ts';

export interface Demand {
  /** Whether anything reads a column. One that nothing reads need not be kept. */
  readonly reads: (id: ColumnId) => boolean;
  /** Rows that fail one of these may be left out. */
  readonly sieves: readonly Sieve[];
  /** No row after so many will be read. */
  readonly rowLimit?: number;
}

export const EVERYTHING: Demand = { reads: () => true, sieves: [] };

/** Adds to `reads` the columns of some expressions, which are walked only if someone asks. */
export function reading(expressions: () => readonly Expression[], reads?: Demand['reads']): Demand['reads'] {
  let ids: Set<ColumnId> | undefined;
  return (id) => {
    ids ??= idsOf(columnsOf(expressions()));
    return ids.has(id) || Boolean(reads?.(id));
  };
}

export function columnsRead(plan: Plan, reads: Demand['reads']): Column[] {
  return outputOf(plan).filter(({ id }) => reads(id));
}

export function sievesOn(sieves: readonly Sieve[], columns: readonly Column[]): Sieve[] {
  return sieves.filter(({ column }) => columns.some(({ id }) => id === column.id));
}

/** The sieves on assigned columns, as sieves on the columns that those pass on. */
export function sievesThrough(sieves: readonly Sieve[], assignments: readonly Assignment[]): Sieve[] {
  return sieves.flatMap((sieve) =>
    assignments.flatMap(({ column, value }) => {
      const source = withoutIntegerCast(value);
      return column.id === sieve.column.id && source.kind === 'column' ? { ...sieve, column: source } : [];
    }),
  );
}
