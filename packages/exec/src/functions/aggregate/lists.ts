/** Aggregates that give many of their values: as an array, or as one text. */

import {
  BIGINT,
  type Flat,
  flat,
  flatten,
  gather,
  isInteger,
  list,
  listOf,
  type ScalarVector,
  VARCHAR,
  type Vector,
  withNulls,
} from '@ordinaldb/columns';
import { OrdinalError, SPAN, type Workspace } from '@ordinaldb/runtime';
import { type Constant, constant, type Expression } from '../../plan/expression.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { coerce, coercesTo } from '../coercion.ts';
import { asVector, emptyRanges, integers, type Ranges } from './arrays.ts';
import { contendersState } from './contenders.ts';
import { type AggregateFunction, type Bind, type Compute, constantOf } from './definition.ts';
import { Leaders } from './leaders.ts';
import { sortKeysOf } from './sort-keys.ts';

const MOST_BEST = 999_999;

/** Spans from where `from` puts a range's start to where `to` puts its end. That of an empty range is NULL. */
export function spansOf(space: Workspace, ranges: Ranges, from = (start: number) => start, to = from): Flat {
  const { starts, ends } = ranges;
  const fields = integers(space, 2 * starts.length);
  for (let range = 0; range < starts.length; range++) {
    fields[2 * range] = from(starts[range]);
    fields[2 * range + 1] = to(ends[range]) - from(starts[range]);
  }
  return withNulls(space, flat(SPAN, fields.byteOffset, starts.length), emptyRanges(space, ranges));
}

/** All texts are joined once, each before a separator, and every result is a part of that. */
function joinTexts(space: Workspace, [vector]: readonly Vector[], ranges: Ranges, { second }: AggregateCall): Flat {
  const { kernels, heap } = space;
  const separator = Buffer.from((second as Constant).value as string);
  const { address, length } = flatten(space, vector);
  const joined = space.allocate(kernels.totalLength(address, length) + length * separator.length);
  const offsets = new Uint32Array(heap.buffer, space.allocate((length + 1) * 4), length + 1);
  kernels.joinTexts(address, length, space.store(separator), separator.length, joined, offsets.byteOffset);
  return spansOf(
    space,
    ranges,
    (start) => offsets[start],
    (end) => offsets[end] - separator.length,
  );
}

/** The values of the rows with the best keys, the best first. A range that extends the one before it goes on from there. */
function bestValues(space: Workspace, [values, by]: readonly Vector[], ranges: Ranges, call: AggregateCall): Vector {
  const { starts, ends } = ranges;
  const { keys } = sortKeysOf(space, by);
  if (call.name === 'arg_max_n') for (let row = 0; row < keys.length; row++) keys[row] = -keys[row];
  const most = Number(call.parameter?.value);
  const edges = integers(space, starts.length + 1);
  let total = 0;
  for (let range = 0; range < starts.length; range++)
    edges[range + 1] = total += Math.min(most, ends[range] - starts[range]);
  const rows = integers(space, total);
  const leaders = new Leaders(space, Math.min(most, keys.length));
  for (let range = 0, next = 0; range < starts.length; range++) {
    if (range === 0 || starts[range] !== starts[range - 1] || ends[range] < next) {
      leaders.count = 0;
      next = starts[range];
    }
    if (ends[range] - next > 1024) space.checkStop();
    for (; next < ends[range]; next++) leaders.offer(keys[next], next);
    leaders.write(rows, edges[range]);
  }
  const spans = spansOf(space, { starts: edges.subarray(0, -1), ends: edges.subarray(1) });
  return list(spans, gather(space, values, asVector(rows)) as ScalarVector);
}

const best = (name: string, sign: number): AggregateFunction => ({
  names: [name],
  signatures: [],
  ofRanges: bestValues,
  narrow: (call, collected) => contendersState(sign, call, collected),
  order: 'breaks ties',
});

export function arrayOf({ type }: Expression) {
  if (type.kind === 'list') throw new OrdinalError('UNSUPPORTED', 'An array of arrays is not supported.');
  return listOf(type);
}

/** How many values the aggregate `name` is to give. */
export function bindCount(name: string, written: Expression): Constant | false {
  if (!isInteger(written.type)) return false;
  const count = constantOf(written, BIGINT, `The count of ${name}`) as bigint | null;
  if (count === null || count < 1 || count > MOST_BEST)
    throw new OrdinalError('BAD_ARGUMENT', `The count of ${name} must be from 1 to ${MOST_BEST}, not ${count}.`);
  return constant(count, BIGINT);
}

/** `arg_min` or `arg_max` with a count. */
export function bindBest(extreme: string, [value, key, written]: readonly Expression[], compute: Compute) {
  const count = bindCount(extreme, written);
  return count && compute({ name: `arg_${extreme}_n`, args: [value, key, count], type: arrayOf(value) });
}

const bindStringAgg: Bind = ([text, separator = constant(',', VARCHAR), ...rest], compute) => {
  if (!text || rest.length > 0 || !coercesTo(separator, VARCHAR)) return undefined;
  const between = constantOf(separator, VARCHAR, 'The separator of string_agg') as string | null;
  const args =
    between === null
      ? [constant(null, VARCHAR), constant('', VARCHAR)]
      : [coerce(text, VARCHAR), constant(between, VARCHAR)];
  return compute({ name: 'string_agg', args, type: VARCHAR });
};

export const LISTS: readonly AggregateFunction[] = [
  {
    names: ['list', 'array_agg'],
    signatures: [['any']],
    bind: (args, compute) => args.length === 1 && compute({ name: 'list', args, type: arrayOf(args[0]) }),
    ofRanges: (space, [values], ranges) => list(spansOf(space, ranges), values as ScalarVector),
    order: 'decides',
    keepsNulls: true,
  },
  {
    names: ['string_agg', 'group_concat', 'listagg'],
    signatures: [['text', 'separator']],
    bind: bindStringAgg,
    ofRanges: joinTexts,
    order: 'decides',
    takesConstant: true,
  },
  // The `string_agg` of texts that were joined once already, which is therefore not divided again.
  { names: ['join_pieces'], signatures: [], ofRanges: joinTexts, order: 'decides', takesConstant: true },
  best('arg_min_n', -1),
  best('arg_max_n', 1),
];
