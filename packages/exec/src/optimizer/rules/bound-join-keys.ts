import { greater, isBig, isInteger, lesser } from '@ordinaldb/columns';
import {
  and,
  type Column,
  type ColumnId,
  type Constant,
  compare,
  conjunctsOf,
  constant,
  type Expression,
} from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import { madeBy, nodesOf, rewrite } from '../../plan/walk.ts';
import type { Statistics, TableColumnStatistics } from '../statistics.ts';
import { equatedColumns } from './implied-tests.ts';

type Range = TableColumnStatistics['range'];

/** A bound is worth testing if it leaves at most one part in this many of a column's range. */
const LEAST_NARROWING = 2n;

/** The constant of a test that a join makes redundant. It keeps the mark as the test is moved and copied. */
const impliedBound = (bound: Constant): Constant & { isImplied: true } => ({ ...bound, isImplied: true });

/** Whether a test may be left out, since a join above drops the rows that fail it. */
export const isImplied = ({ kind, args }: Expression): boolean => kind === 'compare' && 'isImplied' in args[1];

/**
 * A key can only match within the other side's block bounds. Saying so skips blocks, and tells the estimates that
 * a calendar of two centuries meets five years of sales.
 *
 *   Join where sold_on = day    =>    Join where sold_on = day AND day >= '1998-01-02' AND day <= '2003-01-02'
 */
export function boundJoinKeys(plan: Plan, statistics: Statistics): Plan {
  const ranges = rangesOf(plan, statistics);
  const boundsOn = (column: Column, other: Column): Expression[] => {
    const [own, allowed] = [ranges.get(column.id), ranges.get(other.id)];
    if (!own || !allowed) return [];
    const [least, greatest] = [greater(own[0], allowed[0]), lesser(own[1], allowed[1])];
    if ((greatest - least + 1n) * LEAST_NARROWING > own[1] - own[0] + 1n) return [];
    const bound = (value: bigint): Expression =>
      impliedBound(constant(isBig(column.type) ? value : Number(value), column.type));
    return [compare(column, '>=', bound(least)), compare(column, '<=', bound(greatest))];
  };
  const bounded = (predicate: Expression): Expression => {
    const pairs = conjunctsOf(predicate).map(equatedColumns);
    return and([
      predicate,
      ...pairs.flatMap((pair) => (pair ? [...boundsOn(...pair), ...boundsOn(pair[1], pair[0])] : [])),
    ]);
  };
  return rewrite(plan, (node) => {
    if (node.kind === 'filter') return { ...node, predicate: bounded(node.predicate) };
    const isFiltering = node.kind === 'join' && (node.type === 'inner' || node.type === 'semi');
    return isFiltering && node.condition ? { ...node, condition: bounded(node.condition) } : node;
  });
}

/** Of the columns that pass on stored values. Each input of a union makes the same column, and widens its range. */
function rangesOf(plan: Plan, statistics: Statistics): Map<ColumnId, Range> {
  const ranges = new Map<ColumnId, Range>();
  const rangeOf = (node: Plan, { id, type }: Column): Range => {
    const isIt = ({ column }: { column: Column }): boolean => column.id === id;
    if (node.kind === 'scan') {
      const stored = node.columns.find(isIt);
      // The range of an array column is that of its items.
      const isOrdered = type.kind !== 'boolean' && type.kind !== 'list';
      return stored && isOrdered ? statistics.column(node.table, stored.source).range : undefined;
    }
    if (node.kind === 'external') {
      const read = (isInteger(type) || type.kind === 'date') && node.columns.find(isIt);
      const bounds = read && node.table.bounds(read.source);
      return bounds ? [BigInt(bounds.min), BigInt(bounds.max)] : undefined;
    }
    const value = node.kind === 'project' ? node.assignments.find(isIt)?.value : undefined;
    return value?.kind === 'column' ? ranges.get(value.id) : undefined;
  };
  const visit = (node: Plan): void => {
    for (const column of madeBy(node)) {
      const range = rangeOf(node, column);
      const known = ranges.has(column.id) ? ranges.get(column.id) : range;
      ranges.set(column.id, range && known && [lesser(range[0], known[0]), greater(range[1], known[1])]);
    }
  };
  nodesOf(plan).reverse().forEach(visit);
  return ranges;
}
