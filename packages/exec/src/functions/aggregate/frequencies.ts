/** Aggregates of how often each value occurs. Their ranges either start together or do not overlap. */

import { DOUBLE, gather, list, type ScalarVector, type Vector } from '@ordinaldb/columns';
import type { Workspace } from '@ordinaldb/runtime';
import { type Constant, constant } from '../../plan/expression.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { call as scalar } from '../scalar/catalog.ts';
import { asVector, doubles, integers, type Ranges, rank } from './arrays.ts';
import type { AggregateFunction } from './definition.ts';
import { arrayOf, bindCount, spansOf } from './lists.ts';
import { firstOccurrences } from './order-statistics.ts';

const timesLog = (count: number): number => (count > 1 ? count * Math.log2(count) : 0);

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
  let leaders: number[] = [];
  for (let range = 0, start = 0, next = 0; range < starts.length; range++) {
    if (starts[range] !== start || ends[range] < next) {
      for (; start < next; start++) counts[ranks[start]] = 0;
      [leaders, start, next] = [[], starts[range], starts[range]];
    }
    // Only a value whose count grows can overtake a leader.
    const candidates = new Set(leaders);
    if (ends[range] - next > 1024) space.checkStop();
    for (; next < ends[range]; next++) {
      counts[ranks[next]]++;
      candidates.add(ranks[next]);
    }
    leaders = [...candidates].sort((left, right) => counts[right] - counts[left] || left - right).slice(0, most);
    for (const [place, leader] of leaders.entries()) chosen[edges[range] + place] = rows[leader];
    edges[range + 1] = edges[range] + leaders.length;
  }
  const spans = spansOf(space, { starts: edges.subarray(0, -1), ends: edges.subarray(1) });
  return list(spans, gather(space, values, asVector(chosen.subarray(0, edges[starts.length]))) as ScalarVector);
}

export const FREQUENCIES: readonly AggregateFunction[] = [
  {
    names: ['entropy'],
    signatures: [['any']],
    // A correlated subquery that matches no rows makes the call NULL.
    bind: (args, compute) =>
      args.length === 1 && scalar('coalesce', [compute({ name: 'entropy', args, type: DOUBLE }), constant(0, DOUBLE)]),
    needsFixedStarts: true,
    ofRanges: entropies,
  },
  {
    names: ['approx_top_k'],
    signatures: [['any', 'count']],
    bind(args, compute) {
      const count = args.length === 2 && bindCount('approx_top_k', args[1]);
      return count && compute({ name: 'approx_top_k', args: [args[0], count], type: arrayOf(args[0]) });
    },
    takesConstant: true,
    needsFixedStarts: true,
    ofRanges: commonestValues,
  },
];
