/**
 * For groups whose values do not fit in memory. Windows, which spill, do the sorting and the counting that a call would
 * have collected its rows for. What is left has a fixed state, can be counted by value, or is no larger than its result.
 *
 *   Aggregate [first(x ORDER BY a, b)] by k    =>    Aggregate [first(x ORDER BY n)] by k
 *                                                      Window [count(*) AS n] for each k, by a, b
 */

import { BIGINT, DOUBLE, isBytes, isFloating, VARCHAR } from '@ordinaldb/columns';
import { argumentsOf, definitionOf, isCollected } from '../../functions/aggregate/catalog.ts';
import { call as scalar } from '../../functions/scalar/catalog.ts';
import {
  type Column,
  type Constant,
  caseOf,
  compare,
  constant,
  type Expression,
  isNull,
  newColumn,
  not,
} from '../../plan/expression.ts';
import type { Aggregate, AggregateCall } from '../../plan/plan.ts';
import { takesCounts } from './group-by-value.ts';
import { allOf, ascending, SO_FAR, WHOLE, WindowStack } from './window-stack.ts';

/** `string_agg` first joins so many neighbouring texts. */
const PIECE_ROWS = 1024n;

/** Each of a call's arguments is a column, or else a constant that its definition asks for. */
type Rewrite = (call: AggregateCall, stack: WindowStack, group: readonly Column[]) => AggregateCall;

const isPresent = (value: Expression | undefined): Expression => not(isNull(value as Expression));

const withoutDistinct: Rewrite = (call, stack, group) => {
  const filter = stack.isFirst([...group, ...(argumentsOf(call) as Column[])], call.order ?? [], call.filter);
  return { ...call, distinct: false, filter };
};

const byPosition: Rewrite = (call, stack, group) => ({
  ...call,
  order: [ascending(stack.count(group, call.order ?? [], SO_FAR))],
});

/** The key and what breaks its ties become one position. */
const byBestPosition: Rewrite = (call, stack, group) => {
  const key = { ...ascending(call.second as Expression), descending: call.name.startsWith('arg_max') };
  return {
    ...call,
    name: call.name.replace('max', 'min'),
    second: stack.count(group, [key, ...(call.order ?? [])], SO_FAR),
    order: undefined,
    filter: allOf(call.filter, isPresent(call.second)),
  };
};

const frequencyOf = ({ argument, filter }: AggregateCall, stack: WindowStack, group: readonly Column[]): Column =>
  stack.count([...group, argument as Column], [], WHOLE, filter);

const REWRITES: Partial<Record<string, Rewrite>> = {
  mode: (call, stack, group) => ({ ...call, name: 'arg_max', second: frequencyOf(call, stack, group) }),

  approx_top_k(call, stack, group) {
    const value = call.argument as Column;
    const [second, filter] = [frequencyOf(call, stack, group), stack.isFirst([...group, value], [], call.filter)];
    return {
      ...call,
      name: 'arg_max_n',
      second,
      parameter: call.second as Constant,
      order: [ascending(value)],
      filter,
    };
  },

  mad({ column, argument, filter }, stack, group) {
    const { type } = column;
    const half = constant(0.5, DOUBLE);
    const ordered = (value: Expression): Column =>
      stack.column(
        isFloating(type)
          ? caseOf([[scalar('isnan', [value]), constant(Number.POSITIVE_INFINITY, type)]], value)
          : value,
      );
    const value = ordered(argument as Expression);
    const median = {
      name: 'quantile_cont',
      column: newColumn('median', type),
      args: [value, half],
      frame: WHOLE,
      filter,
    };
    const distance = ordered(scalar('abs', [scalar('subtract', [value, stack.over(group, [], median)])]));
    return { column, name: 'quantile_cont', argument: distance, second: half, filter };
  },

  /** A row costs its span and its key, which may be far more than its text. */
  string_agg({ column, argument, second, order = [], filter }, stack, group) {
    const position = stack.count(group, order, SO_FAR);
    const ofPosition = (name: string): Expression =>
      scalar(name, [scalar('subtract', [position, constant(1n, BIGINT)]), constant(PIECE_ROWS, BIGINT)]);
    const args = [argument, second] as Expression[];
    const joined = { name: 'string_agg', column: newColumn('piece', VARCHAR), args, frame: WHOLE, filter };
    const piece = stack.over([...group, stack.column(ofPosition('divide_integers'))], [ascending(position)], joined);
    // Every row of a piece has all of it, so only the first may take it into another operator.
    const once = stack.column(
      caseOf([[compare(ofPosition('modulo'), '=', constant(0n, BIGINT)), piece]], constant(null, VARCHAR)),
    );
    return { column, name: 'join_pieces', argument: once, second, order: [ascending(position)] };
  },
};

function rewriteOf(call: AggregateCall): Rewrite | undefined {
  if (!isCollected(call) || call.merges || call.part || takesCounts(call)) return undefined;
  const order = call.order ?? [];
  if (call.distinct) return withoutDistinct;
  if (REWRITES[call.name]) return REWRITES[call.name];
  if (order.length > 0 && definitionOf(call).order === 'breaks ties') return byBestPosition;
  return order.length > 1 || order.some(({ value: { type } }) => isBytes(type) || type.kind === 'list')
    ? byPosition
    : undefined;
}

/** Gives nothing if it can help no call. The windows do not keep the order of the input's rows. */
export function shrinkGroups(plan: Aggregate): Aggregate | undefined {
  if (!plan.calls.some(rewriteOf)) return undefined;
  const stack = new WindowStack(plan.input);
  const keys = plan.keys.map(({ column, value }) => ({ column, value: stack.column(value) }));
  const group = keys.map(({ value }) => value);
  // Calls that follow the order of their rows must break its ties alike, so that two texts or arrays line up.
  const follows = (call: AggregateCall): boolean =>
    definitionOf(call).order === 'decides' && !call.merges && !call.part;
  const arrival = plan.calls.filter(follows).length > 1 ? ascending(stack.count(group, [], SO_FAR)) : undefined;
  const aligned = plan.calls.map((call) =>
    arrival && follows(call) ? { ...call, order: [...(call.order ?? []), arrival] } : call,
  );
  const calls = aligned.map((given) => {
    if (!rewriteOf(given)) return given;
    const filter = given.filter && stack.column(given.filter);
    // An argument may fail in a row that the filter leaves out.
    const guarded = (value: Expression): Column =>
      stack.column(filter && value.kind !== 'column' ? caseOf([[filter, value]], constant(null, value.type)) : value);
    const [argument, second = given.second] = argumentsOf(given).map(guarded);
    const order = given.order?.map((key) => ({ ...key, value: guarded(key.value) }));
    let call: AggregateCall = { ...given, argument, second, order, filter };
    for (let rewrite = rewriteOf(call); rewrite; rewrite = rewriteOf(call)) call = rewrite(call, stack, group);
    return call;
  });
  return { ...plan, input: stack.plan, keys, calls };
}
