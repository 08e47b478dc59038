/** From states to results. Collected values are first sorted and made distinct, if their call asks for that. */

import { type Flat, flatten, gather, type ListVector, Ordering, select, type Vector } from '@ordinaldb/columns';
import type { Workspace } from '@ordinaldb/runtime';
import { comparable, listsOfKeys } from '../../expression/list-keys.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { asVector, countsBefore, integers, type Ranges, rankRows } from './arrays.ts';
import { argumentsOf, definitionOf, isCollected, stateOf } from './catalog.ts';
import { foldRanges } from './fold.ts';
import { firstOccurrences } from './order-statistics.ts';

/** A call's operands for some rows, and ranges of those. */
export interface RangedRows {
  readonly operands: readonly Vector[];
  readonly ranges: Ranges;
}

/** `states` are as the call's accumulator read them. */
export function finalize(space: Workspace, call: AggregateCall, states: readonly Vector[]): Vector {
  if (call.part) return states[call.part.index];
  if (!isCollected(call)) return definitionOf(call).finalize?.(space, states, call) ?? states[0];
  const { spans } = states[0] as ListVector;
  const fields = new Int32Array(space.heap.buffer, spans.address, 2 * spans.length);
  const edges = integers(space, spans.length + 1);
  for (let group = 0; group < spans.length; group++) edges[group + 1] = edges[group] + fields[2 * group + 1];
  const args = argumentsOf(call);
  const operands = (states as ListVector[]).map(({ items }, index) => {
    const type = args[index]?.type;
    return type?.kind === 'list' ? listsOfKeys(space, flatten(space, items), type) : items;
  });
  return aggregateRanges(space, call, { operands, ranges: { starts: edges.subarray(0, -1), ends: edges.subarray(1) } });
}

/** Without the rows that a mask lacks. */
function only(space: Workspace, { operands, ranges }: RangedRows, mask: number): RangedRows {
  const { length } = operands[0];
  const before = asVector(countsBefore(space, mask, length));
  const moved = (edges: Int32Array): Int32Array =>
    new Int32Array(space.heap.buffer, gather(space, before, asVector(edges)).address, edges.length);
  const kept = select(space, mask, length);
  return {
    operands: operands.map((operand) => gather(space, operand, kept)),
    ranges: { starts: moved(ranges.starts), ends: moved(ranges.ends) },
  };
}

/**
 * The rows are only those that the call sees. With DISTINCT, ranges start together or do not overlap. With ORDER BY,
 * they tile the rows.
 */
export function aggregateRanges(space: Workspace, call: AggregateCall, given: RangedRows): Vector {
  const args = given.operands.slice(0, argumentsOf(call).length);
  const order = call.order?.length
    ? orderWithin(space, call.order, given.operands.slice(args.length), given.ranges)
    : undefined;
  let rows = { ...given, operands: order ? args.map((arg) => gather(space, arg, order)) : args } as RangedRows;
  if (call.distinct) {
    const firsts = firstOccurrences(space, rankRows(space, rows.operands), rows.ranges);
    const mask = space.allocate(firsts.length);
    for (let row = 0; row < firsts.length; row++) space.heap.u8[mask + row] = Number(firsts[row] === row);
    rows = only(space, rows, mask);
  }
  const { operands, ranges } = rows;
  const { ofRanges } = definitionOf(call);
  if (ofRanges) return ofRanges(space, operands, ranges, call);
  const plain = { ...call, distinct: false, order: undefined };
  const { length } = operands[0];
  const states = foldRanges(space, stateOf(plain), length, (each, groups) => each.update(groups, length, operands), [
    ranges,
  ]);
  return finalize(space, plain, states);
}

function orderWithin(
  space: Workspace,
  order: NonNullable<AggregateCall['order']>,
  keys: readonly Vector[],
  { starts }: Ranges,
): Flat {
  const { length } = keys[0];
  const rangeOfRow = integers(space, length);
  for (let row = 0, range = 0; row < length; row++) {
    while (starts[range + 1] <= row) range++;
    rangeOfRow[row] = range;
  }
  const ordering = new Ordering(space, length);
  if (starts.length > 1) ordering.refine(() => asVector(rangeOfRow));
  for (const [index, { descending, nullsFirst }] of order.entries()) {
    const key = comparable(space, keys[index]);
    space.scope(() => ordering.refine((rows) => gather(space, key, rows), descending, nullsFirst));
  }
  return ordering.rows;
}
