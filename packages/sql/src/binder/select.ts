/**
 * A SELECT as a stack of plain nodes, each there only if its clause is:
 *
 *   FROM -> filter (WHERE) -> aggregate -> filter (HAVING) -> windows -> filter (QUALIFY) -> unnest
 *        -> aggregate (DISTINCT) or window (DISTINCT ON) -> project -> sort -> limit
 */

import { BIGINT, isNumeric, typeName } from '@ordinaldb/columns';
import {
  type Column,
  type Constant,
  coerce,
  compare,
  constant,
  DEFAULT_FRAME,
  type Expression,
  type Plan,
} from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Node, Ordering, Select } from '../ast.ts';
import type { Span } from '../source.ts';
import { Aggregation } from './aggregation.ts';
import { Assignments } from './assignments.ts';
import { Clauses, type Item } from './clauses.ts';
import { spreadColumns } from './column-patterns.ts';
import type { Context } from './context.ts';
import { bindCondition } from './expression.ts';
import { bindFrom, type From } from './from.ts';
import { isTypeless } from './literals.ts';
import { Namespace } from './namespace.ts';
import { filtered, ONE_ROW, type Relation } from './relation.ts';
import { constantScope } from './scope.ts';
import { bindConstant } from './values.ts';
import { Windows } from './windows.ts';

type SortItem = Item & Omit<Ordering, 'key'>;

/** A plan, and what is still to be computed from it. */
interface Stage {
  readonly plan: Plan;
  readonly items: readonly Item[];
  readonly order: readonly SortItem[];
}

/** Moves a value from before an aggregation to after it. */
type Regroup = (value: Expression, span: Span) => Expression;

export function bindSelect(
  written: Select,
  context: Context,
  from: From = written.from ? bindFrom(written.from, context) : { plan: ONE_ROW, names: Namespace.EMPTY },
): Relation {
  const select = spreadColumns(written, from.names, context);
  const clauses = new Clauses(select, from, context);
  const { items, aggregation, windows, unnests, draws } = clauses;
  const where = select.where && bindCondition(select.where, clauses.scope('WHERE', 'rows'));
  bindGroupBy(select, clauses, context);
  const having = select.having && bindCondition(select.having, clauses.havingScope);
  const qualify = select.qualify && bindCondition(select.qualify, clauses.scope('QUALIFY', 'windows'));
  if (select.qualify && windows.isEmpty) {
    throw context.source.error(
      select.qualify,
      'SYNTAX',
      'QUALIFY needs a window function, in it or in the select list.',
    );
  }
  const distinctOn = select.distinctOn?.map((key) => clauses.sortKey(key, 'DISTINCT ON'));
  const order = (select.orderBy ?? []).flatMap(({ key, ...direction }) =>
    (key === 'all' ? items : [clauses.sortKey(key, 'ORDER BY')]).map((item) => ({ ...item, ...direction })),
  );

  const isGrouped = aggregation.isNeeded || having !== undefined;
  const regroup: Regroup = isGrouped
    ? regrouping(aggregation, clauses, context, 'must be in GROUP BY or inside an aggregate', (column) =>
        clauses.isInput(column),
      )
    : (value) => value;
  const moved = { items: move(items, regroup), order: move(order, regroup) };
  let plan = filtered(draws.plan(from.plan, 'rows'), where);
  const groupFilter = having && regroup(having, select.having as Node);
  if (isGrouped) plan = filtered(draws.plan(aggregation.plan(plan), 'groups'), groupFilter);
  plan = windows.plan(draws.plan(plan, 'groups'), (value) => regroup(value, select));
  plan = filtered(draws.plan(plan, 'windows'), qualify && regroup(qualify, select.qualify as Node));
  unnests.rewrite((list) => regroup(list, select));
  let stage: Stage = { plan: draws.plan(unnests.plan(plan)), ...moved };
  if (select.distinct) stage = distinct(stage, clauses, context);
  if (distinctOn) stage = firstOfEach(stage, move(distinctOn, regroup), context);
  return limited(projectAndSort(stage, context), select, context);
}

function move<Moved extends Item>(items: readonly Moved[], regroup: Regroup): Moved[] {
  return items.map((item) => ({ ...item, value: regroup(item.value, item.span) }));
}

function bindGroupBy({ groupBy = [] }: Select, clauses: Clauses, { source }: Context): void {
  if (groupBy === 'all') {
    if (clauses.rowItems.length > 0) clauses.aggregation.addSet(clauses.rowItems);
    return;
  }
  const keys = new Map(
    [...new Set(groupBy.flat())].map((node) => [node, source.blaming(node, () => clauses.groupKey(node))]),
  );
  for (const set of groupBy) clauses.aggregation.addSet(set.map((node) => keys.get(node) as Item));
}

function regrouping(
  aggregation: Aggregation,
  clauses: Clauses,
  { source }: Context,
  rule: string,
  isLost: (column: Column) => boolean,
): Regroup {
  return (value, span) =>
    source.blaming(span, () =>
      aggregation.overGroups(value, (column) => {
        if (!isLost(column)) return column;
        throw source.error(clauses.mentionOf(column) ?? span, 'SYNTAX', `Column "${column.name}" ${rule}.`);
      }),
    );
}

function distinct({ plan, items, order }: Stage, clauses: Clauses, context: Context): Stage {
  const aggregation = new Aggregation(context);
  aggregation.addSet(items);
  const regroup = regrouping(
    aggregation,
    clauses,
    context,
    'must be selected for SELECT DISTINCT to be ordered by it',
    () => true,
  );
  return { plan: aggregation.plan(plan), items: move(items, regroup), order: move(order, regroup) };
}

/** DISTINCT ON keeps the row of each group that ORDER BY puts first. */
function firstOfEach(stage: Stage, keys: readonly Item[], context: Context): Stage {
  const windows = new Windows(context);
  const partition = keys.map(({ value }) => value);
  const order = stage.order.map(({ value, descending, nullsFirst }) => ({ value, descending, nullsFirst }));
  const position = windows.call({ partition, order, frame: DEFAULT_FRAME }, { name: 'row_number', args: [] }, BIGINT);
  return { ...stage, plan: filtered(windows.plan(stage.plan), compare(position, '=', constant(1n, BIGINT))) };
}

function limited({ plan, outputs }: Relation, { limit, offset }: Select, context: Context): Relation {
  if (!limit && !offset) return { plan, outputs };
  const count = rowCount(limit, 'LIMIT', context) ?? Infinity;
  return { plan: { kind: 'limit', input: plan, count, offset: rowCount(offset, 'OFFSET', context) ?? 0 }, outputs };
}

function projectAndSort({ plan, items, order }: Stage, { shapes }: Context): Relation {
  const computed = new Assignments(shapes);
  const outputs = items.map(({ name, value }) => ({
    name,
    value: isTypeless(value) ? value : computed.add(value, name),
  }));
  const keys = order
    .filter(({ value }) => value.kind !== 'constant')
    .map(({ name, value, descending, nullsFirst }) => ({ column: computed.add(value, name), descending, nullsFirst }));
  const projected: Plan = { kind: 'project', input: plan, assignments: computed.all };
  return { plan: keys.length > 0 ? { kind: 'sort', input: projected, keys } : projected, outputs };
}

/** `undefined` for a clause that is absent or NULL. */
function rowCount(node: Node | undefined, clause: string, context: Context): number | undefined {
  if (!node) return undefined;
  return context.source.blaming(node, () => {
    const written = bindConstant(node, constantScope(context, clause));
    if (!isNumeric(written.type) && written.type.kind !== 'varchar') {
      throw new OrdinalError('TYPE_MISMATCH', `${clause} needs a number, not ${typeName(written.type)}.`);
    }
    const count = (coerce(written, BIGINT) as Constant).value as bigint | null;
    if (count !== null && count < 0n) throw new OrdinalError('BAD_VALUE', `${clause} cannot be negative.`);
    return count === null ? undefined : Number(count);
  });
}
