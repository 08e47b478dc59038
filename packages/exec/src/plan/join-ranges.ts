import { isSimpleTest, isVolatile } from '../expression/properties.ts';
import { conjunctsOf, type Expression, fingerprint, readsAny, readsOnly } from './expression.ts';
import type { Join } from './join.ts';
import { outputOf } from './plan.ts';
import { idsOf } from './walk.ts';

/** A value of the right side that must lie within values of the left. At least one bound is there. */
export interface JoinRange {
  readonly right: Expression;
  readonly least?: Expression;
  readonly greatest?: Expression;
}

/**
 * Up to two ranges that a join's condition implies, the one with more bounds first. Strictness is left to the condition.
 *
 *   l.x >= r.from AND l.x < r.to    =>    r.from up to l.x,  r.to from l.x
 */
export function rangesOf({ left, right, condition }: Join): JoinRange[] {
  if (!condition) return [];
  const [leftIds, rightIds] = [left, right].map((side) => idsOf(outputOf(side)));
  const spans = (a: Expression, b: Expression): boolean =>
    readsOnly(a, leftIds) && readsAny(a, leftIds) && readsOnly(b, rightIds) && readsAny(b, rightIds);
  const ranges = new Map<string, JoinRange>();
  const note = (value: Expression, bound: Omit<JoinRange, 'right'>): void => {
    const key = fingerprint(value);
    ranges.set(key, { right: value, ...bound, ...ranges.get(key) });
  };
  let isGuarded = false;
  for (const test of conjunctsOf(condition)) {
    const isOrder = test.kind === 'compare' && test.operator !== '=' && test.operator !== '<>';
    const [lesser, greater] = isOrder && test.operator.startsWith('<') ? test.args : test.args.toReversed();
    // Bounds are computed for every row, so one that may fail cannot come after a test that may be there to guard it.
    const isUsable = isOrder && lesser.type.kind !== 'list' && !isVolatile(test) && (!isGuarded || isSimpleTest(test));
    if (isUsable && spans(lesser, greater)) note(greater, { least: lesser });
    else if (isUsable && spans(greater, lesser)) note(lesser, { greatest: greater });
    else isGuarded = true;
  }
  const isClosed = ({ least, greatest }: JoinRange): number => Number(Boolean(least && greatest));
  return [...ranges.values()].sort((a, b) => isClosed(b) - isClosed(a)).slice(0, 2);
}
