/** What the operators above a plan ask of it. It passes down the plan as flows pass up. */

import type { RuntimeFilter } from '../operators/join/runtime-filter.ts';
import { type Column, type ColumnId, columnsOf, type Expression } from '../plan/expression.ts';
import { type Assignment, outputOf, type Plan } from '../plan/plan.ts';
import { idsOf } from '../plan/walk.ts';
import { withoutIntegerCast } from './column-statistics.ts';

export interface Demand {
  /** Whether anything reads a column. One that nothing reads need not be kept. */
  readonly reads: (id: ColumnId) => boolean;
  /** Rows that fail one of these may be left out. */
  readonly runtimeFilters: readonly RuntimeFilter[];
  /** No row after so many will be read. */
  readonly rowLimit?: number;
  /** Passed on by the operators that give some of their rows for some of their input's. */
  readonly cutoff?: Cutoff;
}

/** Lets a recursion under a limit stop early. The limit starts it again with a later cutoff if it got too few rows. */
export interface Cutoff {
  readonly rowCount: number;
  wasReached: boolean;
  /** Why a recursion stopped sooner. It is raised only if the limit needs more rows. */
  failure?: unknown;
}

export const EVERYTHING: Demand = { reads: () => true, runtimeFilters: [] };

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

export function runtimeFiltersOn(
  runtimeFilters: readonly RuntimeFilter[],
  columns: readonly Column[],
): RuntimeFilter[] {
  return runtimeFilters.filter(({ column }) => columns.some(({ id }) => id === column.id));
}

/** The runtime filters on assigned columns, as runtime filters on the columns that those pass on. */
export function runtimeFiltersThrough(
  runtimeFilters: readonly RuntimeFilter[],
  assignments: readonly Assignment[],
): RuntimeFilter[] {
  return runtimeFilters.flatMap((runtimeFilter) =>
    assignments.flatMap(({ column, value }) => {
      const source = withoutIntegerCast(value);
      return column.id === runtimeFilter.column.id && source.kind === 'column'
        ? { ...runtimeFilter, column: source }
        : [];
    }),
  );
}
