/**
 * A SELECT as a stack of plain nodes, each there only if its clause is:
 *
 *   FROM -> filter (WHERE) -> aggregate -> filter (HAVING) -> aggregate (DISTINCT) -> project -> sort -> limit
 */

import { and, type Column, type Constant, coerce, columnsOf, type Expression, type Plan } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { BIGINT, isNumeric, typeName } from '@ordinaldb/storage';
import type { Node, Ordering, Select } from '../ast.ts';
import { Aggregation } from './aggregation.ts';
import { Assignments, scalarKey } from './assignments.ts';
import { Clauses, type Item } from './clauses.ts';
import type { Context } from './context.ts';
import { bindCondition, constantScope, noAggregates } from './expression.ts';
import { isTypeless } from './literals.ts';
import type { Namespace, Relation } from './relation.ts';
import { bindConstant } from './values.ts';

type SortItem = Item & Omit<Ordering, 'key'>;

/** A plan, and what is still to be computed from it. */
interface Stage {
  readonly plan: Plan;
  readonly items: readonly Item[];
  readonly order: readonly SortItem[];
}

export function bindSelect(select: Select, input: Plan, from: Namespace, context: Context): Relation {
  const clauses = new Clauses(select, from, context);
  const { items, aggregation } = clauses;
  const where = select.where && bindCondition(select.where, clauses.rowScope('WHERE'));
  for (const { name, value, span } of groupKeys(select, clauses)) {
    context.source.blaming(span, () => {
      if (clauses.isAggregated(value)) noAggregates('GROUP BY')();
      aggregation.keys.add(scalarKey(value, 'GROUP BY'), name);
    });
  }
  const having = select.having && {
    name: 'HAVING',
    value: bindCondition(select.having, clauses.havingScope),
    span: select.having,
  };
  const order = (select.orderBy ?? []).flatMap(({ key, ...direction }) =>
    (key === 'all' ? items : [clauses.sortKey(key)]).map((item) => ({ ...item, ...direction })),
  );

  let stage: Stage = { plan: filter(input, where), items, order };
  if (aggregation.hasCalls || aggregation.keys.all.length > 0 || having) {
    const overGroups = regrouping(aggregation, clauses, context, 'must be in GROUP BY or inside an aggregate');
    const [newItems, newOrder] = [items.map(overGroups), order.map(overGroups)];
    stage = {
      plan: filter(aggregation.plan(stage.plan), having && overGroups(having).value),
      items: newItems,
      order: newOrder,
    };
  }
  if (select.distinct) stage = distinct(stage, clauses, context);
  const { plan, outputs } = projectAndSort(stage, context);
  if (!select.limit && !select.offset) return { plan, outputs };
  const count = rowCount(select.limit, 'LIMIT', context) ?? Infinity;
  return {
    plan: { kind: 'limit', input: plan, count, offset: rowCount(select.offset, 'OFFSET', context) ?? 0 },
    outputs,
  };
}

function conjuncts(predicate: Expression): Expression[] {
  return predicate.kind === 'and' ? predicate.args.flatMap(conjuncts) : [predicate];
}

function filter(input: Plan, predicate: Expression | undefined): Plan {
  return predicate ? { kind: 'filter', input, predicate: and(conjuncts(predicate)) } : input;
}

/** GROUP BY ALL takes the items that read a row and have no aggregate. */
function groupKeys({ groupBy = [] }: Select, clauses: Clauses): Item[] {
  if (groupBy !== 'all') return groupBy.flat().map((node) => clauses.groupKey(node));
  return clauses.items.filter(({ value }) => columnsOf([value]).length > 0 && !clauses.isAggregated(value));
}

/** Moves items from before an aggregation to after it. */
function regrouping(
  aggregation: Aggregation,
  clauses: Clauses,
  { source }: Context,
  rule: string,
): <Moved extends Item>(item: Moved) => Moved {
  return (item) => {
    const refuse = (column: Column): never => {
      throw source.error(clauses.mentionOf(column) ?? item.span, 'SYNTAX', `Column "${column.name}" ${rule}.`);
    };
    return { ...item, value: aggregation.overGroups(item.value, refuse) };
  };
}

function distinct({ plan, items, order }: Stage, clauses: Clauses, context: Context): Stage {
  const aggregation = new Aggregation(context);
  for (const { name, value, span } of items) {
    context.source.blaming(span, () => aggregation.keys.add(scalarKey(value, 'DISTINCT'), name));
  }
  const overKeys = regrouping(
    aggregation,
    clauses,
    context,
    'must be selected for SELECT DISTINCT to be ordered by it',
  );
  return { plan: aggregation.plan(plan), items: items.map(overKeys), order: order.map(overKeys) };
}

function projectAndSort({ plan, items, order }: Stage, { shapes, source }: Context): Relation {
  const computed = new Assignments(shapes);
  const outputs = items.map(({ name, value }) => ({
    name,
    value: isTypeless(value) ? value : computed.add(value, name),
  }));
  const keys = order
    .filter(({ value }) => value.kind !== 'constant')
    .map(({ name, value, span, descending, nullsFirst }) => ({
      column: computed.add(
        source.blaming(span, () => scalarKey(value, 'ORDER BY')),
        name,
      ),
      descending,
      nullsFirst,
    }));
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
