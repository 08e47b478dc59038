/** Aggregates of how often each value occurs. Their ranges either start together or do not overlap. */

import { DOUBLE, gather, list, type ScalarVector, type Vector } from '@ordinaldb/columns';
import type { Workspace } from '@ordinaldb/runtime';
import { type Constant, cast, constant, isNull, not } from '../../plan/expression.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { call as scalar } from '../scalar/catalog.ts';
import { asVector, doubles, integers, numbersOf, type Ranges, rank } from './arrays.ts';
import type { AggregateFunction } from './definition.ts';
import { Leaders } from './leaders.ts';
import { arrayOf, bindCount, spansOf } from './lists.ts';
import { firstOccurrences } from './order-statistics.ts';
import { doubleState } from './states.ts';
import { normalized } from './times.ts';

const SMALL_TIMES_LOGS = Float64Array.from({ length: 256 }, (_, count) => count && count * Math.log2(count));
const timesLog = (count: number): number => (count < 256 ? SMALL_TIMES_LOGS[count] : count * Math.log2(count));

/** In bits. Of n rows whose values occur c times each, it is (n log n - the sum of c log c) / n. */
function entropies(space: Workspace, [values]: readonly Vector[], ranges: Ranges): Vector {
  const firsts = firstOccurrences(space, rank(space, values), ranges);
  const counts = integers(space, firsts.length);
  const [sums, results] = [doubles(space, firsts.length), doubles(space, ranges.starts.length)];
  for (let range = 0, row = 0; range < results.length; range++) {
    const [start, end] = [ranges.starts[range], ranges.ends[range]];
    for (row = Math.max(row, start); row < end; row++) {
      const count = ++counts[firsts[row]];
      // With the old term taken off first, one repeated value gives exactly 0.
      sums[row] = (row > start ? sums[row - 1] : 0) - timesLog(count - 1) + timesLog(count);
    }
    if (start < end) results[range] = (timesLog(end - start) - sums[end - 1]) / (end - start);
  }
  return asVector(results);
}

/** n, and the sum of c log c */
const COUNTS = doubleState('counts', 2, {
  update(fields, offset, groups, counts) {
    for (let row = 0; row < counts.length; row++) {
      const at = (groups[row] >>> 3) + offset;
      fields[at] += counts[row];
      fields[at + 1] += timesLog(counts[row]);
    }
  },
  combine(fields, into, from) {
    fields[into] += fields[from];
    fields[into + 1] += fields[from + 1];
  },
});

/** The most frequent first, and of equally frequent values the least. A range that extends the one before it goes on from there. */
function commonestValues(space: Workspace, [values]: readonly Vector[], ranges: Ranges, call: AggregateCall): Vector {
  const { starts, ends } = ranges;
  const { ranks, rows } = rank(space, values);
  const most = Number((call.second as Constant).value);
  const counts = integers(space, rows.length);
  const edges = integers(space, starts.length + 1);
  let room = 0;
  for (let range = 0; range < starts.length; range++) room += Math.min(most, rows.length, ends[range] - starts[range]);
  const chosen = integers(space, room);
  const leaders = new Leaders(space, Math.min(most, rows.length));
  // Only a value whose count grows can overtake a leader. For each value, the last range that it was offered in, from 1.
  const offeredIn = integers(space, rows.length);
  const offer = (value: number, range: number): void => {
    if (offeredIn[value] <= range) leaders.offer(-counts[value], value);
    offeredIn[value] = range + 1;
  };
  for (let range = 0, start = 0, next = 0; range < starts.length; range++) {
    const goesOn = range > 0 && starts[range] === start && ends[range] >= next;
    if (!goesOn) {
      for (; start < next; start++) counts[ranks[start]] = 0;
      start = next = starts[range];
    }
    if (ends[range] - next > 1024) space.checkStop();
    for (let row = next; row < ends[range]; row++) counts[ranks[row]]++;
    leaders.count = 0;
    for (let place = edges[range - Number(goesOn)]; place < edges[range]; place++) offer(chosen[place], range);
    for (; next < ends[range]; next++) offer(ranks[next], range);
    leaders.write(chosen, edges[range]);
    edges[range + 1] = edges[range] + leaders.count;
  }
  for (let place = 0; place < edges[starts.length]; place++) chosen[place] = rows[chosen[place]];
  const spans = spansOf(space, { starts: edges.subarray(0, -1), ends: edges.subarray(1) });
  return list(spans, gather(space, values, asVector(chosen.subarray(0, edges[starts.length]))) as ScalarVector);
}

export const FREQUENCIES: readonly AggregateFunction[] = [
  {
    names: ['entropy'],
    signatures: [['any']],
    // A correlated subquery that matches no rows makes the call NULL.
    bind: (args, compute) =>
      args.length === 1 &&
      scalar('coalesce', [compute({ name: 'entropy', args: args.map(normalized), type: DOUBLE }), constant(0, DOUBLE)]),
    needsFixedStarts: true,
    ofRanges: entropies,
    ofCounts: ({ column }, value, count) => ({
      name: 'entropy_of_counts',
      column,
      argument: cast(count, DOUBLE),
      filter: not(isNull(value)),
    }),
  },
  {
    names: ['entropy_of_counts'],
    signatures: [],
    state: () => COUNTS,
    finalize(space, states) {
      const [counts, sums] = states.map((vector) => numbersOf(space, vector).values);
      const results = doubles(space, counts.length);
      for (const [group, count] of counts.entries()) results[group] = count && (timesLog(count) - sums[group]) / count;
      return asVector(results);
    },
  },
  {
    names: ['approx_top_k'],
    signatures: [['any', 'count']],
    bind(args, compute) {
      const count = args.length === 2 && bindCount('approx_top_k', args[1]);
      return count && compute({ name: 'approx_top_k', args: [normalized(args[0]), count], type: arrayOf(args[0]) });
    },
    takesConstant: true,
    needsFixedStarts: true,
    ofRanges: commonestValues,
  },
];
