import { and, compare, type Expression, fingerprint, isNull, isTrue, or } from './expression.ts';
import type { Join, JoinKey, JoinType, Plan } from './nodes.ts';

export type { Join, JoinKey, JoinType } from './nodes.ts';

export function join(type: JoinType, left: Plan, right: Plan, condition?: Expression): Join {
  return { kind: 'join', type, left, right, keys: [], condition };
}

export const emitsLeft = (type: JoinType): boolean => type !== 'rightSemi' && type !== 'rightAnti';
export const emitsRight = (type: JoinType): boolean => type !== 'semi' && type !== 'anti' && type !== 'mark';

/** IS NOT DISTINCT FROM, in the form that the optimizer makes a null-safe key of. */
export function notDistinct(left: Expression, right: Expression): Expression {
  return or([isTrue(compare(left, '=', right)), and([isNull(left), isNull(right)])]);
}

/** The key that a test would be, if its operands came from the two sides of a join. */
export function asEquality(test: Expression): JoinKey | undefined {
  const nullSafe = test.kind === 'or' && test.args[0].kind === 'isTrue';
  const equality = nullSafe ? test.args[0].args[0] : test;
  if (equality.kind !== 'compare' || equality.operator !== '=') return undefined;
  const [left, right] = equality.args;
  return !nullSafe || fingerprint(test) === fingerprint(notDistinct(left, right))
    ? { left, right, nullSafe }
    : undefined;
}

export function asTest({ left, right, nullSafe }: JoinKey): Expression {
  return nullSafe ? notDistinct(left, right) : compare(left, '=', right);
}

const MIRRORED: Partial<Record<JoinType, JoinType>> = {
  inner: 'inner',
  full: 'full',
  left: 'right',
  right: 'left',
  semi: 'rightSemi',
  anti: 'rightAnti',
};

export function mirrorKey({ left, right, nullSafe }: JoinKey): JoinKey {
  return { left: right, right: left, nullSafe };
}

/** The same rows with the sides exchanged, if some type of join gives them. */
export function mirror(plan: Join): Join {
  const type = MIRRORED[plan.type];
  return type ? { ...plan, type, left: plan.right, right: plan.left, keys: plan.keys.map(mirrorKey) } : plan;
}
