import { isVolatile } from '../../expression/properties.ts';
import { conditionOf, extended, named } from '../../plan/build.ts';
import { conjunctsOf, type Expression, readsAny, readsOnly } from '../../plan/expression.ts';
import { asEquality, type JoinKey, mirrorKey } from '../../plan/join.ts';
import { type Assignment, outputOf, type Plan } from '../../plan/plan.ts';
import { idsOf } from '../../plan/walk.ts';

/**
 * An equality between the two sides is a key to look rows up by. Each side computes its own.
 *
 *   Join where t.a = u.b + 1 AND t.x < u.y    =>    Join on t.a = value where t.x < u.y
 *                                                     ...
 *                                                     Project u.b + 1 AS value
 */
export function findJoinKeys(plan: Plan): Plan {
  if (plan.kind !== 'join') return plan;
  const [leftIds, rightIds] = [idsOf(outputOf(plan.left)), idsOf(outputOf(plan.right))];
  const spans = ({ left, right }: JoinKey): boolean =>
    readsOnly(left, leftIds) && readsAny(left, leftIds) && readsOnly(right, rightIds) && readsAny(right, rightIds);
  const [onLeft, onRight]: Assignment[][] = [[], []];
  const asColumn = (value: Expression, computed: Assignment[]): Expression =>
    value.kind === 'column' ? value : computed[computed.push(named(value)) - 1].column;

  const keys = [...plan.keys];
  const rest: Expression[] = [];
  for (const test of conjunctsOf(plan.condition)) {
    const equality = isVolatile(test) ? undefined : asEquality(test);
    const key = equality && [equality, mirrorKey(equality)].find(spans);
    if (key) keys.push({ ...key, left: asColumn(key.left, onLeft), right: asColumn(key.right, onRight) });
    else rest.push(test);
  }
  return {
    ...plan,
    left: extended(plan.left, onLeft),
    right: extended(plan.right, onRight),
    keys,
    condition: conditionOf(rest),
  };
}
