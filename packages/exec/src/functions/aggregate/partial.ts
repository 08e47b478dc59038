/** An aggregate in two steps: one that gives partial states as columns, and one that merges those into results. */

import { isVolatile } from '../../expression/properties.ts';
import { type Column, constant, type Expression, fingerprint, newColumn } from '../../plan/expression.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { definitionOf, isCollected, operandsOf, stateOf } from './catalog.ts';

/** Equal for calls that can share a state. */
export function stateKey(call: AggregateCall): string {
  const reads = [...(call.merges ?? operandsOf(call)), call.filter];
  const isOwn = reads.some((value) => value && isVolatile(value));
  return `${stateOf(call).name} ${isOwn ? (call.part?.of ?? call.column).id : reads.map(fingerprint)}`;
}

/** Whether a call's results over some groups are all that it takes to give its result over their union. */
export function combinesResults(call: AggregateCall): boolean {
  const { combinedBy, lower } = definitionOf(call);
  return Boolean(combinedBy ?? lower) && !isCollected(call);
}

/** The call that combines such results of a call that is lowered. They arrive in its own column. */
export function combining(call: AggregateCall): AggregateCall {
  return { column: call.column, name: definitionOf(call).combinedBy?.(call) as string, argument: call.column };
}

/**
 * The calls of both steps. The second has a call for each of `calls`, in the same column.
 *
 *   var_pop(x), max(y)    =>    var_pop merging (n, mean, squares), max(m)
 *                                 the three parts of var_pop(x), max(y) AS m
 */
export function inTwoSteps(calls: readonly AggregateCall[]): { partial: AggregateCall[]; final: AggregateCall[] } {
  const partial: AggregateCall[] = [];
  const states = new Map<string, Column[]>();
  const final = calls.map((call): AggregateCall => {
    if (combinesResults(call)) {
      partial.push(call);
      return combining(call);
    }
    const key = stateKey(call);
    let merges = states.get(key);
    if (!merges) {
      merges = stateOf(call).types.map((type) => newColumn(`state of ${call.name}`, type));
      states.set(key, merges);
      partial.push(...merges.map((column, index) => ({ ...call, column, part: { of: call.column, index } })));
    }
    const typeOnly = (value: Expression): Expression =>
      value.kind === 'constant' ? value : constant(null, value.type);
    return {
      ...call,
      merges,
      argument: call.argument && typeOnly(call.argument),
      second: call.second && typeOnly(call.second),
      order: call.order?.map((key) => ({ ...key, value: typeOnly(key.value) })),
      filter: undefined,
    };
  });
  return { partial, final };
}
