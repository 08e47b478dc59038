import { isSimpleTest } from '../../expression/properties.ts';
import { and, conjunctsOf, type Expression, fingerprint, or } from '../../plan/expression.ts';

/**
 * What every arm of an OR demands can be a join key, or reach a scan. Only tests that cannot fail move ahead of the rest.
 *
 *   (a = b AND x) OR (a = b AND y)    =>    a = b AND (x OR y)
 */
export function factorOr(expression: Expression): Expression {
  if (expression.kind !== 'or' || !expression.args.some(({ kind }) => kind === 'and')) return expression;
  const arms = expression.args.map(conjunctsOf);
  let common = new Map(arms[0].filter(isSimpleTest).map((test) => [fingerprint(test), test]));
  for (const arm of arms.slice(1)) {
    const own = new Set(arm.map(fingerprint));
    common = new Map([...common].filter(([key]) => own.has(key)));
    if (common.size === 0) return expression;
  }
  const rests = arms.map((arm) => arm.filter((test) => !common.has(fingerprint(test))));
  return and([...common.values(), ...(rests.some((rest) => rest.length === 0) ? [] : [or(rests.map(and))])]);
}
