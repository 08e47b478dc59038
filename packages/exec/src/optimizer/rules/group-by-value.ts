/** Calls that care only which values a group has, and how often, can have a grouping by those values tell them. */

import { BIGINT, DOUBLE, isBytes } from '@ordinaldb/columns';
import { argumentsOf, definitionOf, followsInput, isCollected } from '../../functions/aggregate/catalog.ts';
import { inTwoSteps } from '../../functions/aggregate/partial.ts';
import { call as scalar } from '../../functions/scalar/catalog.ts';
import {
  and,
  type Column,
  type Constant,
  caseOf,
  cast,
  compare,
  constant,
  type Expression,
  fingerprint,
  isNull,
  newColumn,
  not,
} from '../../plan/expression.ts';
import { originOf } from '../../plan/origin.ts';
import { paddedUnion } from '../../plan/padded-union.ts';
import { type Aggregate, type AggregateCall, type Assignment, type Plan, passOn } from '../../plan/plan.ts';
import type { WindowCall } from '../../plan/window.ts';
import type { Statistics } from '../statistics.ts';
import { SO_FAR, WHOLE } from './window-stack.ts';

/**
 * DISTINCT is a grouping of its own, unless another call needs the rows as they come.
 *
 *   Aggregate [count(DISTINCT x), count(*)] by k    =>    Aggregate [count(x), tally(n)] by k
 *                                                           Aggregate [count(*) AS n] by k, x
 */
export function splitDistinct(plan: Plan, statistics?: Statistics): Plan {
  if (plan.kind !== 'aggregate' || !plan.calls.some(({ distinct }) => distinct)) return plan;
  const needsRows = (call: AggregateCall): boolean =>
    !isOfDistinctValues(call) && (isCollected(call) || definitionOf(call).order !== undefined);
  return (
    (!plan.calls.some(needsRows) &&
      groupByValue(plan, 'where quicker', statistics && isQuickToRepeat(plan, statistics))) ||
    plan
  );
}

/** So many groups stay in the processor's cache. */
const FEW_GROUPS = 4096;

/** Whether to scan a whole table again, into few groups, costs less than to carry more than a count through many. */
function isQuickToRepeat({ input, keys, calls }: Aggregate, statistics: Statistics): boolean {
  if (input.kind !== 'scan' || input.filter || input.within) return false;
  const mostGroups = keys.reduce((product, { value }) => {
    const origin = value.kind === 'column' && originOf(input, value);
    return product * (origin ? statistics.distinctCount(input.table, origin.source) : Number.POSITIVE_INFINITY);
  }, 1);
  return mostGroups <= FEW_GROUPS && calls.some(({ distinct, argument }) => argument && !distinct);
}

const isOfOneValue = (call: AggregateCall): boolean =>
  argumentsOf(call).length === 1 && !call.order?.length && !call.merges && !call.part;

const isOfDistinctValues = (call: AggregateCall): boolean =>
  Boolean(call.distinct) && isOfOneValue(call) && !followsInput(call);

/** Whether a grouping by its argument can serve a call. */
export const takesCounts = (call: AggregateCall): boolean =>
  isOfDistinctValues(call) || (isOfOneValue(call) && definitionOf(call).ofCounts !== undefined);

/**
 * Each different argument gets a grouping, and the first also computes the other calls' states, unless those are kept
 * `apart`. Numbers are sooner collected than counted, unless a call must tell them apart. Gives nothing if no call is served.
 *
 *   Aggregate [quantile_disc(x, 0.9)] by k    =>    Aggregate [weighted_quantile_disc(x, n, 0.9)] by k
 *                                                     Aggregate [count(*) AS n] by k, x
 */
export function groupByValue(
  plan: Aggregate,
  where: 'everywhere' | 'where quicker',
  apart = false,
): Aggregate | undefined {
  const isQuicker = (call: AggregateCall): boolean =>
    Boolean(call.distinct || definitionOf(call).needsFixedStarts) || isBytes((call.argument as Expression).type);
  const isServed = (call: AggregateCall): boolean => takesCounts(call) && (where === 'everywhere' || isQuicker(call));
  if (!plan.calls.some(isServed)) return undefined;

  const values = new Map<string, { key: Assignment; count?: Column }>();
  const served = plan.calls.filter(isServed).map((call): AggregateCall => {
    const given = call.argument as Expression;
    const value = call.filter ? caseOf([[call.filter, given]], constant(null, given.type)) : given;
    const grouping = values.get(fingerprint(value)) ?? {
      key: { column: newColumn(value.kind === 'column' ? value.name : 'value', value.type), value },
    };
    values.set(fingerprint(value), grouping);
    if (call.distinct) return { ...call, argument: grouping.key.column, distinct: false, filter: undefined };
    grouping.count ??= newColumn('rows', BIGINT);
    return definitionOf(call).ofCounts?.(call, grouping.key.column, grouping.count) as AggregateCall;
  });
  const others = inTwoSteps(plan.calls.filter((call) => !isServed(call)));
  const groupings = [...values.values()].map(({ key, count }, index): Aggregate => {
    const counting = count ? [{ name: 'count', column: count }] : [];
    return {
      ...plan,
      keys: [...plan.keys, key],
      calls: [...(index === 0 && !apart ? others.partial : []), ...counting],
    };
  });
  if (apart) groupings.push({ ...plan, calls: others.partial });
  // A tally shows which groups have rows, and the rows of the other groupings add nothing to it.
  const merging = others.final.map((call) =>
    groupings.length > 1 && call.name === 'tally' ? { ...call, name: 'total' } : call,
  );
  const byColumn = new Map([...served, ...merging].map((call) => [call.column, call]));
  return {
    kind: 'aggregate',
    input: groupings.length === 1 ? groupings[0] : paddedUnion(groupings),
    keys: passOn(plan.keys.map(({ column }) => column)),
    calls: plan.calls.map(({ column }) => byColumn.get(column) as AggregateCall),
  };
}

/**
 * For distinct values that are still too many for memory. A window, which spills, finds the few values around each
 * weighted quantile. The first of them then takes the weight of all that are less, and the last of all that are greater.
 */
export function trimQuantiles(plan: Aggregate): Aggregate | undefined {
  let { input } = plan;
  const partition = plan.keys.map(({ column }) => column);
  const sums = new Map<Expression | undefined, WindowCall[]>();
  const double = (value: number): Expression => constant(value, DOUBLE);

  const trim = (call: AggregateCall): AggregateCall => {
    if (!call.name.startsWith('weighted_quantile') || call.filter) return call;
    const [value, count] = [call.argument, call.second] as Column[];
    if (!sums.has(value)) {
      const filter = not(isNull(value));
      const calls = [SO_FAR, WHOLE].map((frame) => ({
        name: 'total',
        column: newColumn('rows', BIGINT),
        args: [count],
        filter,
        frame,
      }));
      input = {
        kind: 'window',
        input,
        partition,
        keys: [{ column: value, descending: false, nullsFirst: false }],
        calls,
      };
      sums.set(value, calls);
    }
    const [upTo, total] = (sums.get(value) as WindowCall[]).map(({ column }) => cast(column, DOUBLE));
    const before = scalar('subtract', [upTo, cast(count, DOUBLE)]);
    const fraction = (call.parameter as Constant).value as number;
    const place = scalar('multiply', [total, double(fraction < 0 ? 1 + fraction : fraction)]);
    const [low, high] = [-3, 3].map((margin) => scalar('add', [place, double(margin)]));
    const from = caseOf([[compare(before, '<=', low), double(0)]], before);
    const to = caseOf([[compare(upTo, '>', high), total]], upTo);
    const filter = and([compare(upTo, '>', low), compare(before, '<=', high)]);
    return { ...call, second: scalar('subtract', [to, from]), filter };
  };
  const calls = plan.calls.map(trim);
  return sums.size > 0 ? { ...plan, input, calls } : undefined;
}
