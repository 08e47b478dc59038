import { and, type Column, compare, type Expression, fingerprint, isNull, isTrue, or } from './expression.ts';
import type { Plan } from './plan.ts';

/**
 * - `inner`: each matching pair.
 * - `left`, `right`, `full`: also the rows of that side which match nothing, with NULLs for the other.
 * - `single`: as `left`, but a left row with two matches is an error: a scalar subquery gave more than one row.
 * - `semi`, `anti`: the left rows that have a match, or have none, each once.
 * - `rightSemi`, `rightAnti`: the same of the right rows, so that the smaller side can build.
 * - `mark`: each left row once, with whether it has a match. That is never NULL: the optimizer spells out IN's NULLs.
 */
export type JoinType =
  'inner' | 'left' | 'right' | 'full' | 'single' | 'semi' | 'anti' | 'rightSemi' | 'rightAnti' | 'mark';

/** Scalars of one type, each read from its own side. NaN equals NaN, and -0 equals 0. */
export interface JoinKey {
  readonly left: Expression;
  readonly right: Expression;
  /** Whether NULL matches NULL. Otherwise it matches nothing. */
  readonly nullSafe: boolean;
}

/**
 * Two rows match if all their keys are equal and `condition` is true; with no keys, every pair is tried.
 * Emits the left columns, then the right, then the mark, in no order of rows.
 * The right side builds, and is run to its end first, so that its keys can filter the scans beneath the left.
 */
export interface Join {
  readonly kind: 'join';
  readonly type: JoinType;
  readonly left: Plan;
  readonly right: Plan;
  /** Found by the optimizer, and columns once it is done. A front end puts everything in `condition`. */
  readonly keys: readonly JoinKey[];
  readonly condition?: Expression;
  /** Of a `mark` join: a BOOLEAN. */
  readonly mark?: Column;
  /** Front ends only, of `inner`, `left`, `semi` and `anti`: the right side reads columns of the left. */
  readonly lateral?: boolean;
}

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
