/**
 * Functions that take a lambda. Its body is an expression like any other, and runs over the items of many rows at once.
 * The binder makes these calls: their last arguments are the values from outside that the body reads.
 */

import {
  combine,
  compact,
  type Flat,
  flat,
  flatten,
  gather,
  itemType,
  type ListVector,
  laneBytes,
  laneOfType,
  list,
  repeat,
  retain,
  type ScalarType,
  type ScalarVector,
  scatter,
  unlessEmpty,
  type Vector,
  vectorOf,
  widen,
  withNulls,
} from '@ordinaldb/columns';
import { AND_NOT, I32, Lease, OrdinalError, SPAN, U8, type Workspace } from '@ordinaldb/runtime';
import type { Call, Lambda } from '../../../plan/expression.ts';
import type { Functions, Implementation, ScalarFunction, VectorFunction } from '../function.ts';
import { bytesOf, int32sOf, ListBuilder, ownersOf, spansOf } from './items.ts';

/** The body's value for each item of compact lists. Its written parameters are the item, and perhaps its position. */
function applyToItems(
  space: Workspace,
  { lambda }: Call,
  body: VectorFunction,
  lists: ListVector,
  captured: readonly Vector[],
): Vector {
  const { items } = lists;
  const hasPosition = (lambda as Lambda).writtenCount === 2;
  if (!hasPosition && captured.length === 0) return body(space, [items], items.length);
  const { rows, positions } = ownersOf(space, lists);
  return body(
    space,
    [items, ...(hasPosition ? [positions] : []), ...captured.map((vector) => gather(space, vector, rows))],
    items.length,
  );
}

const transform: Implementation =
  (call, body) =>
  (space, [vector, ...captured]) => {
    const lists = compact(space, vector as ListVector);
    if (lists.items.length === 0) return list(lists.spans, vectorOf(space, [], itemType(call.type)) as Flat);
    return list(lists.spans, applyToItems(space, call, body as VectorFunction, lists, captured) as ScalarVector);
  };

const filter: Implementation =
  (call, body) =>
  (space, [vector, ...captured], length) => {
    const given = compact(space, vector as ListVector);
    const count = given.items.length;
    if (count === 0) return given;
    const { address, nulls } = widen(
      space,
      flatten(space, applyToItems(space, call, body as VectorFunction, given, captured)),
      U8,
    );
    const passed = bytesOf(space, nulls ? combine(space, AND_NOT, address, nulls, count) : address, count);
    const spans = spansOf(space, given);
    const lists = new ListBuilder(space, length, count);
    for (let row = 0; row < length; row++) {
      for (let item = spans[2 * row], end = item + spans[2 * row + 1]; item < end; item++)
        if (passed[item]) lists.add(item);
      lists.endRow(row);
    }
    return lists.finish(given.items, given.spans.nulls);
  };

function placeItems(spans: Int32Array, rows: Int32Array, index: number, places: Int32Array): void {
  for (let at = 0; at < rows.length; at++) places[at] = spans[2 * rows[at]] + index;
}

/** Moves the rows that have no more than `itemCount` items to `closed`, closes up the others, and says how many moved. */
function closeRows(spans: Int32Array, open: Int32Array, itemCount: number, closed: Int32Array): number {
  let closedCount = 0;
  for (let at = 0; at < open.length; at++) {
    const row = open[at];
    open[at - closedCount] = row;
    closed[closedCount] = row;
    closedCount += +(spans[2 * row + 1] <= itemCount);
  }
  return closedCount;
}

/**
 * Its arguments are the list, the value to start from, and whether that is the first item. Step `n` takes the `n`th item
 * of every row that has one. Texts are copied out of each step's scope, and freed two steps later.
 */
const reduce: Implementation = (call, body) => {
  const firstIndex = Number(call.args[2].kind === 'constant' && call.args[2].value);
  const lane = laneOfType(call.type as ScalarType);
  const hasPosition = (call.lambda as Lambda).writtenCount === 3;
  return (space, [vector, initial, , ...captured], length) => {
    const lists = vector as ListVector;
    const spans = spansOf(space, lists);
    const isNull = bytesOf(space, lists.spans.nulls, length);
    const start = widen(space, flatten(space, initial), lane);
    const results = flat(
      lane,
      space.clone(start.address, length * laneBytes(lane)),
      length,
      start.nulls ? space.clone(start.nulls, length) : space.zeroed(length),
    );
    const [open, closed, places] = [0, 0, 0].map(() => int32sOf(space, flat(I32, space.allocate(length * 4), length)));
    const first = (array: Int32Array, count: number): Flat => flat(I32, array.byteOffset, count);
    let openCount = 0;
    for (let row = 0; row < length; row++) {
      if (!isNull[row] && spans[2 * row + 1] < firstIndex)
        throw new OrdinalError('BAD_VALUE', 'list_reduce of an empty array needs a value to start from.');
      if (spans[2 * row + 1] > firstIndex) open[openCount++] = row;
    }
    const [done, ...turns] = [0, 0, 0].map(() => new Lease(space.arena));
    const store = (values: Flat, rows: Flat, memory: Lease): void => {
      const kept = lane === SPAN ? retain(space, values, memory) : values;
      scatter(space, { ...kept, nulls: kept.nulls || space.zeroed(kept.length) }, rows, results);
    };
    for (let index = firstIndex; openCount > 0; index++) {
      space.checkStop();
      space.scope(() => {
        const rows = first(open, openCount);
        placeItems(spans, open.subarray(0, openCount), index, places);
        const position = hasPosition
          ? [repeat(space, flat(I32, space.store(Int32Array.of(index + 1)), 1), openCount)]
          : [];
        const parameters = [
          gather(space, results, rows),
          gather(space, lists.items, first(places, openCount)),
          ...position,
          ...captured.map((values) => gather(space, values, rows)),
        ];
        store(flatten(space, (body as VectorFunction)(space, parameters, openCount)), rows, turns[index % 2]);
        turns[(index + 1) % 2].clear();
        const closedCount = closeRows(spans, open.subarray(0, openCount), index + 1, closed);
        openCount -= closedCount;
        if (lane === SPAN) store(gather(space, results, first(closed, closedCount)), first(closed, closedCount), done);
      });
    }
    const kept = retain(
      space,
      withNulls(space, { ...results, nulls: unlessEmpty(space, results.nulls, length) }, lists.spans.nulls),
      space,
    );
    for (const memory of [done, ...turns]) memory.clear();
    return kept;
  };
};

const withLambda = (implement: Implementation, aliases: readonly string[]): ScalarFunction => ({
  resolve: () => undefined,
  implement,
  aliases,
  takesNulls: true,
});

export const LAMBDAS: Functions = {
  list_transform: withLambda(transform, ['array_transform', 'list_apply', 'array_apply', 'apply']),
  list_filter: withLambda(filter, ['array_filter', 'filter']),
  list_reduce: withLambda(reduce, ['array_reduce', 'reduce']),
};
