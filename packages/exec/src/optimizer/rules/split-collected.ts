import { isVolatile } from '../../expression/properties.ts';
import { definitionOf, stateOf } from '../../functions/aggregate/catalog.ts';
import { stateKey } from '../../functions/aggregate/partial.ts';
import { named } from '../../plan/build.ts';
import type { Aggregate, AggregateCall, Plan } from '../../plan/plan.ts';

/**
 * For groups whose values do not fit in memory together. Each state that collects values gets an aggregate of its own,
 * which has all the memory to itself. Calls that follow the order of their rows stay together, so that two arrays line
 * up. Gives nothing if that leaves one aggregate. The result reads the input several times.
 *
 *   Aggregate [median(x), median(y)] by k    =>    Join on k IS NOT DISTINCT FROM k'
 *                                                    Aggregate [median(x)] by k
 *                                                    Aggregate [median(y)] by k AS k'
 */
export function splitCollected(plan: Aggregate): Plan | undefined {
  if (plan.keys.some(({ value }) => isVolatile(value)) || plan.calls.some(({ merges, part }) => merges ?? part))
    return undefined;
  const parts = new Map<string, AggregateCall[]>();
  for (const call of plan.calls) {
    const key = stateOf(call).bytesPerRow && definitionOf(call).order !== 'decides' ? stateKey(call) : '';
    parts.set(key, [...(parts.get(key) ?? []), call]);
  }
  const [first, ...others] = parts.values();
  if ([...parts.values()].filter((calls) => calls.some((call) => stateOf(call).bytesPerRow)).length < 2)
    return undefined;
  return others.reduce(
    (left: Plan, calls): Plan => {
      const keys = plan.keys.map(({ value }) => named(value));
      return {
        kind: 'join',
        type: 'inner',
        left,
        right: { ...plan, keys, calls },
        keys: keys.map(({ column }, index) => ({ left: plan.keys[index].column, right: column, nullSafe: true })),
      };
    },
    { ...plan, calls: first },
  );
}
