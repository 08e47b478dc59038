/** How much of a CTE's work a reader's runtime filters would save, if they were passed into its definition. */

import { type ColumnStatistics, withoutIntegerCast } from '../../pipeline/column-statistics.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import { outputOf, type Plan, type Scan } from '../../plan/plan.ts';
import { passingShare } from '../join/apply-runtime-filters.ts';
import type { RuntimeFilter } from '../join/runtime-filter.ts';

type Stored = (scan: Scan, source: number) => ColumnStatistics;

/** The share of its rows that a plan still makes under a filter. It is 1 unless the filter reaches a scan. */
export function shareUnder(plan: Plan, filter: RuntimeFilter, stored: Stored): number {
  const isIt = ({ id }: Column): boolean => id === filter.column.id;
  const through = (input: Plan, assigned: Expression | undefined): number => {
    const column = assigned && withoutIntegerCast(assigned);
    return column?.kind === 'column' ? shareUnder(input, { ...filter, column }, stored) : 1;
  };
  switch (plan.kind) {
    case 'scan': {
      const read = plan.columns.find(({ column }) => isIt(column));
      return read
        ? Math.max(
            0,
            passingShare(filter, () => stored(plan, read.source)),
          )
        : 1;
    }
    case 'filter':
    case 'sort':
    case 'with':
      return shareUnder(plan.input, filter, stored);
    case 'project':
      return through(plan.input, plan.assignments.find(({ column }) => isIt(column))?.value);
    case 'aggregate':
      return through(plan.input, plan.keys.find(({ column }) => isIt(column))?.value);
    case 'window':
    case 'topN':
      return through(plan.input, plan.partition.find(isIt));
    case 'union':
      return Math.max(...plan.inputs.map((input) => shareUnder(input, filter, stored)));
    case 'join':
      return shareUnder(outputOf(plan.left).some(isIt) ? plan.left : plan.right, filter, stored);
    default:
      return 1;
  }
}
