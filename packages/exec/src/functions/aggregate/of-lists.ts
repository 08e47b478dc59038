/**
 * Any aggregate over the items of each row's list: `list_aggregate(prices, 'median')`, `list_sum(prices)`.
 * These are scalar functions that stand on the aggregates, which stand on the scalar catalog, so they add themselves to it.
 */

import { compact, itemType, type ListVector, list, type Vector, withNulls } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { Batch } from '../../expression/batch.ts';
import {
  type Column,
  caseOf,
  constant,
  type Expression,
  isNull,
  newColumn,
  substitute,
} from '../../plan/expression.ts';
import { lambdaParameter } from '../../plan/lambda.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { addFunctions } from '../scalar/catalog.ts';
import { define } from '../scalar/define.ts';
import type { Implementation, ScalarFunction } from '../scalar/function.ts';
import { generic } from '../scalar/lists/signatures.ts';
import { ofSeenRows } from '../window/aggregates.ts';
import { bindAggregate, definitionOf, namedArguments } from './catalog.ts';
import { isConstant } from './definition.ts';

const itemOf = ({ type }: Expression): Column => lambdaParameter(0, 'item', itemType(type));

/** `others` are the aggregate's arguments after the item. */
export function aggregateOfList(name: string, lists: Expression, others: readonly Expression[]): Expression {
  if (!others.every(isConstant))
    throw new OrdinalError('UNSUPPORTED', `Over an array, the other arguments of ${name} must be constants.`);
  const applied = (call: AggregateCall): Expression => ({
    kind: 'call',
    name: 'aggregate_list',
    type: call.column.type,
    args: [lists],
    settings: call,
  });
  const result = bindAggregate(name, [itemOf(lists), ...others], {}, ({ name, args, type, distinct, filter }) => {
    const call: AggregateCall = {
      column: lambdaParameter(1, name, type),
      name,
      distinct,
      filter,
      ...namedArguments(args),
    };
    const parts = new Map<Column['id'], Expression>();
    const formula = definitionOf(call).lower?.(call, (partName, partType) => {
      const part = newColumn(partName, partType);
      parts.set(part.id, applied({ ...call, name: partName, column: lambdaParameter(1, partName, partType) }));
      return part;
    });
    return formula ? substitute(formula, parts) : applied(call);
  });
  // An aggregate may have a value for no rows, but a NULL list is not an empty one.
  const isBare = result.kind === 'call' && result.name === 'aggregate_list';
  return isBare ? result : caseOf([[isNull(lists), constant(null, result.type)]], result);
}

const aggregateLists: Implementation =
  ({ args, settings }) =>
  (space, [vector], length) => {
    const lists = compact(space, vector as ListVector);
    const edges = new Int32Array(space.heap.buffer, space.allocate(4 * (length + 1)), length + 1);
    space.kernels.offsetsOfSpans(lists.spans.address, length, edges.byteOffset);
    const [starts, ends] = [edges.subarray(0, -1), edges.subarray(1)];
    const items = Batch.of(space, lists.items.length, [itemOf(args[0])], () => lists.items);
    const results: Vector = ofSeenRows(items, settings as AggregateCall, [{ starts, ends }]);
    const { nulls } = lists.spans;
    return results.form === 'list'
      ? list(withNulls(space, results.spans, nulls), results.items)
      : withNulls(space, results, nulls);
  };

function extreme(name: 'min' | 'max'): ScalarFunction {
  return define(generic(['list'], 'item'), (call) => {
    const settings: AggregateCall = {
      column: lambdaParameter(1, name, call.type),
      name,
      argument: itemOf(call.args[0]),
    };
    return aggregateLists({ ...call, settings });
  });
}

addFunctions({
  aggregate_list: { resolve: () => undefined, implement: aggregateLists, internal: true },
  list_min: extreme('min'),
  list_max: extreme('max'),
});
