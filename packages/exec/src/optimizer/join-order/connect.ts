import { conditionOf } from '../../plan/build.ts';
import { type ColumnId, columnsOf, conjunctsOf, type Expression, readsAny, readsOnly } from '../../plan/expression.ts';
import { asEquality, join } from '../../plan/join.ts';
import { mapInputs, outputOf, type Plan, passOn } from '../../plan/plan.ts';
import { idsOf } from '../../plan/walk.ts';
import { isReorderable } from './graph.ts';

/**
 * Makes a chain of each tree of inner joins, in which every relation has an equality with one before it if any can.
 * A tree with too many relations for one search is searched a stretch at a time, and no stretch of such a chain needs
 * a cross product.
 *
 *   Join where a.y = b.x AND b.y = c.x         Join where b.y = c.x
 *     Join (Scan a) (Scan c)              =>     Join where a.y = b.x (Scan a) (Scan b)
 *     Scan b                                     Scan c
 */
export function connectJoins(plan: Plan): Plan {
  if (!isInnerJoin(plan)) return mapInputs(plan, connectJoins);
  const relations: Plan[] = [];
  let tests: Expression[] = [];
  const flatten = (node: Plan): void => {
    if (!isInnerJoin(node)) relations.push(connectJoins(node));
    else if (node.kind === 'join') {
      flatten(node.left);
      flatten(node.right);
      tests.push(...conjunctsOf(node.condition));
    } else if (node.kind === 'project') flatten(node.input);
  };
  flatten(plan);

  const rest = new Map(relations.slice(1).map((relation) => [relation, idsOf(outputOf(relation))]));
  const joined = idsOf(outputOf(relations[0]));
  let chain = relations[0];
  while (rest.size > 0) {
    const links = tests.filter((test) => asEquality(test) && readsAny(test, joined));
    const isLinked = (ids: ReadonlySet<ColumnId>): boolean =>
      links.some((test) => columnsOf([test]).every(({ id }) => joined.has(id) || ids.has(id)));
    const [next, ids] = [...rest].find(([, own]) => isLinked(own)) ?? [...rest][0];
    rest.delete(next);
    for (const id of ids) joined.add(id);
    chain = join('inner', chain, next, conditionOf(tests.filter((test) => readsOnly(test, joined))));
    tests = tests.filter((test) => !readsOnly(test, joined));
  }
  return { kind: 'project', input: chain, assignments: passOn(outputOf(plan)) };
}

function isInnerJoin(plan: Plan): boolean {
  if (!isReorderable(plan)) return false;
  return plan.kind === 'project' ? isInnerJoin(plan.input) : plan.kind === 'join' && plan.type === 'inner';
}
