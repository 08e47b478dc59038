import { conditionOf, filtered, named } from '../../../plan/build.ts';
import { newCte, readCte } from '../../../plan/cte.ts';
import { type Column, type ColumnId, conjunctsOf } from '../../../plan/expression.ts';
import { emitsRight, type Join, join, notDistinct } from '../../../plan/join.ts';
import { type Aggregate, outputOf, type Plan, passOn } from '../../../plan/plan.ts';
import { distinct } from '../../../plan/set-operations.ts';
import { freeColumns, idsOf } from '../../../plan/walk.ts';
import { joinGroups, pushDomain } from './domain.ts';
import { groupByTests, liftTests } from './lift-tests.ts';

/** Whether it emits exactly one row, whatever the data. */
export function isOneRow(plan: Plan): boolean {
  if (plan.kind === 'project' || plan.kind === 'sort') return isOneRow(plan.input);
  if (plan.kind === 'join')
    return plan.type === 'inner' && !plan.condition && isOneRow(plan.left) && isOneRow(plan.right);
  return plan.kind === 'values' ? plan.rows.length === 1 : plan.kind === 'aggregate' && plan.keys.length === 0;
}

/**
 * Rewrites a join whose right side may read the columns of its left, so that each side runs once.
 * The common shapes become a plain join; any other is computed for the distinct values that it is asked about.
 */
export function dependentJoin(node: Join): Plan {
  const plan: Join = { ...node, lateral: undefined };
  const outer = idsOf(outputOf(plan.left));
  const correlated = freeColumns(plan.right).filter(({ id }) => outer.has(id));
  if (correlated.length === 0) return plan;
  return byLifting(plan, outer) ?? byPeeling(plan, outer) ?? byDomain(plan, correlated);
}

function byLifting(plan: Join, outer: ReadonlySet<ColumnId>): Plan | undefined {
  const lifted = liftTests(plan.right, outer);
  return (
    lifted && { ...plan, right: lifted.plan, condition: conditionOf([...lifted.tests, ...conjunctsOf(plan.condition)]) }
  );
}

/** Moves the top node of the right side above the join, or drops it where only the existence of a row matters. */
function byPeeling(plan: Join, outer: ReadonlySet<ColumnId>): Plan | undefined {
  const { type, left, right, condition } = plan;
  if (!emitsRight(type) && !condition) {
    const keepsARow =
      right.kind === 'project' ||
      right.kind === 'sort' ||
      (right.kind === 'limit' && right.count > 0 && right.offset === 0) ||
      (right.kind === 'aggregate' && right.keys.length > 0);
    return keepsARow ? dependentJoin({ ...plan, right: right.input }) : undefined;
  }
  if (type !== 'inner') return undefined;
  const beneath = (input: Plan): Plan =>
    input.kind === 'values' && input.rows.length === 1 && input.columns.length === 0
      ? left
      : dependentJoin(join('inner', left, input));
  const peel = (): Plan | undefined => {
    switch (right.kind) {
      case 'project':
        return {
          ...right,
          input: beneath(right.input),
          assignments: [...passOn(outputOf(left)), ...right.assignments],
        };
      case 'filter':
      case 'unnest':
      case 'series':
        return { ...right, input: beneath(right.input) };
      case 'aggregate':
        return right.keys.length === 0 ? byGrouping(left, right, outer) : undefined;
      default:
        return undefined;
    }
  };
  const peeled = peel();
  return peeled && filtered(peeled, conjunctsOf(condition));
}

/** (SELECT avg(x) FROM u WHERE u.k = t.k)  =>  a left join with SELECT k, avg(x) FROM u GROUP BY k */
function byGrouping(left: Plan, right: Aggregate, outer: ReadonlySet<ColumnId>): Plan | undefined {
  const grouped = groupByTests(right, outer);
  return grouped && joinGroups(left, grouped.plan, grouped.tests);
}

/** The left side is cached, since it is read both for its rows and for their distinct values. */
function byDomain(plan: Join, correlated: readonly Column[]): Plan {
  const columns = outputOf(plan.left);
  const stored = columns.map(named);
  const sources = stored.map(({ column }) => column);
  const rows = newCte('outer rows');
  const left: Plan = {
    kind: 'cteScan',
    cte: rows,
    columns: columns.map((column, index) => ({ column, source: sources[index] })),
  };
  const values = distinct(
    readCte(
      rows,
      correlated.map(({ id }) => sources[columns.findIndex((column) => column.id === id)]),
    ),
  );
  const domain = newCte('outer values');
  const right = pushDomain(plan.right, correlated, () => readCte(domain, outputOf(values)));
  const tests = correlated.map((column, index) => notDistinct(column, right.values[index]));
  const input: Plan = {
    ...plan,
    left,
    right: right.plan,
    condition: conditionOf([...tests, ...conjunctsOf(plan.condition)]),
  };
  return {
    kind: 'with',
    cte: rows,
    definition: { kind: 'project', input: plan.left, assignments: stored },
    input: { kind: 'with', cte: domain, definition: values, input },
    materialized: true,
  };
}
