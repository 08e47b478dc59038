/** Every aggregate, and what follows from a call's definition. */

import { BIGINT, type DataType, DOUBLE } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { and, type Constant, cast, type Expression } from '../../plan/expression.ts';
import type { AggregateCall, AggregateName, Ordering } from '../../plan/plan.ts';
import { typeNames } from '../scalar/catalog.ts';
import { BITS } from './bits.ts';
import { CHOICES } from './choices.ts';
import { collectedState } from './collected.ts';
import type { AggregateFunction, BoundCall, State } from './definition.ts';
import { EXTREMES } from './extremes.ts';
import { FREQUENCIES } from './frequencies.ts';
import { JSON_AGGREGATES } from './json.ts';
import { LISTS } from './lists.ts';
import { MOMENTS } from './moments.ts';
import { QUANTILES } from './quantiles.ts';
import { SUMS, sumType } from './sums.ts';

const DEFINITIONS = [
  ...SUMS,
  ...EXTREMES,
  ...CHOICES,
  ...BITS,
  ...MOMENTS,
  ...QUANTILES,
  ...FREQUENCIES,
  ...LISTS,
  ...JSON_AGGREGATES,
];
const BY_NAME = new Map(DEFINITIONS.flatMap((definition) => definition.names.map((name) => [name, definition])));

/** Those that SQL can call. */
export const AGGREGATE_FUNCTIONS: readonly AggregateFunction[] = DEFINITIONS.filter(({ bind }) => bind);

export const isAggregate = (name: string): boolean => BY_NAME.get(name)?.bind !== undefined;

export const definitionOf = ({ name }: Pick<AggregateCall, 'name'>): AggregateFunction =>
  BY_NAME.get(name) as AggregateFunction;

/** The type of a basic aggregate's result, or `undefined` if it does not take such an argument. */
export function aggregateType(name: AggregateName, argument: DataType | undefined): DataType | undefined {
  if (name === 'count') return BIGINT;
  if (argument === undefined || name === 'min' || name === 'max') return argument;
  return name === 'avg' ? sumType(argument) && DOUBLE : sumType(argument);
}

/** The clauses that any aggregate may be written with. */
export interface Modifiers {
  readonly distinct?: boolean;
  readonly filter?: Expression;
  readonly order?: readonly Ordering[];
}

/** An aggregate as an expression of calls, each of which has only the modifiers that can change its result. */
export function bindAggregate(
  name: string,
  args: readonly Expression[],
  written: Modifiers,
  compute: (call: BoundCall & Modifiers) => Expression,
): Expression {
  const result = definitionOf({ name }).bind?.(args, (call) => {
    const { ignoresRepeats, order } = definitionOf(call);
    const filters = [written.filter, call.filter].filter((filter) => filter !== undefined);
    return compute({
      ...call,
      distinct: Boolean(written.distinct || call.distinct) && !ignoresRepeats,
      filter: filters.length > 0 ? and(filters) : undefined,
      order: order && written.order,
    });
  });
  if (result) return result;
  // As in arithmetic, JSON is read as a number where only a number will do.
  if (args.some(({ type }) => type.kind === 'json'))
    return bindAggregate(
      name,
      args.map((arg) => (arg.type.kind === 'json' ? cast(arg, DOUBLE) : arg)),
      written,
      compute,
    );
  throw new OrdinalError('TYPE_MISMATCH', `The aggregate ${name} does not take (${typeNames(args).join(', ')}).`);
}

/** Arguments by the names that they have in a plan. */
export function namedArguments([argument, second, parameter]: readonly Expression[]) {
  return { argument, second, parameter: parameter as Constant | undefined };
}

/** The arguments that vary from row to row. */
export function argumentsOf(call: AggregateCall): Expression[] {
  return [call.argument, definitionOf(call).takesConstant ? undefined : call.second].filter((arg) => arg !== undefined);
}

/** What a call's state is updated with: its arguments, and then the keys of its ORDER BY. */
export function operandsOf(call: AggregateCall): Expression[] {
  return [...argumentsOf(call), ...(call.order ?? []).map(({ value }) => value)];
}

/** Whether a call needs all of a group's rows together. */
export function isCollected(call: AggregateCall): boolean {
  const { ofRanges, takesOrderKey, ignoresRepeats } = definitionOf(call);
  return Boolean(ofRanges || (call.distinct && !ignoresRepeats)) || (call.order?.length ?? 0) > (takesOrderKey ? 1 : 0);
}

/** Whether nothing but the order in which its rows arrive decides its result. */
export const followsInput = (call: AggregateCall): boolean =>
  definitionOf(call).order === 'decides' && !call.order?.length;

/** Of a call that is lowered. */
export function stateOf(call: AggregateCall): State {
  const { state, narrow, keepsNulls } = definitionOf(call);
  if (state && !isCollected(call)) return state(call);
  const collected = collectedState(
    operandsOf(call).map(({ type }) => type),
    keepsNulls ? 0 : argumentsOf(call).length,
  );
  return narrow && !call.distinct && !call.order?.length ? narrow(call, collected) : collected;
}
