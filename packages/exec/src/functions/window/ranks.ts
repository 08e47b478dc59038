/** The window functions that tell where a row stands in its partition. They ignore the frame. */

import { BIGINT, DOUBLE, isNumeric, nullsOf, type Vector } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { compile } from '../../expression/compile.ts';
import type { Expression } from '../../plan/expression.ts';
import { asVector, doubles, integers, numbersOf } from '../aggregate/arrays.ts';
import { coerce, coercesTo } from '../coercion.ts';
import type { SortedRows, WindowFunction } from './definition.ts';

export const isCount = (arg: Expression): boolean => isNumeric(arg.type) || coercesTo(arg, BIGINT);

/** For each partition, where it would start and end if all of its rows were in the batch. */
function extents({ batch: { space }, partitions, before, after }: SortedRows) {
  const [starts, ends] = [0, 1].map(() => integers(space, partitions.starts.length));
  starts.set(partitions.starts);
  ends.set(partitions.ends);
  starts[0] -= before.rowCount;
  ends[ends.length - 1] += after.rowCount;
  return { starts, ends };
}

function rowNumbers(rows: SortedRows): Int32Array {
  const { ofRow } = rows.partitions;
  const { starts } = extents(rows);
  const numbers = integers(rows.batch.space, ofRow.length);
  for (let row = 0; row < ofRow.length; row++) numbers[row] = row - starts[ofRow[row]] + 1;
  return numbers;
}

/** The row number of each row's first peer, or of its last. */
function peerNumbers(rows: SortedRows, side: 'starts' | 'ends'): Int32Array {
  const { partitions, peers, before, after } = rows;
  const { starts } = extents(rows);
  const [edges, groupOf, partitionOf] = [peers[side], peers.ofRow, partitions.ofRow];
  const [outer, shift] = side === 'starts' ? [0, -before.peerCount] : [edges.length - 1, after.peerCount];
  const one = Number(side === 'starts');
  const numbers = integers(rows.batch.space, groupOf.length);
  for (let row = 0; row < numbers.length; row++)
    numbers[row] = edges[groupOf[row]] + (groupOf[row] === outer ? shift : 0) - starts[partitionOf[row]] + one;
  return numbers;
}

function denseRanks({ batch, partitions, peers, before }: SortedRows): Int32Array {
  const [{ starts, ofRow: partitionOf }, groupOf] = [partitions, peers.ofRow];
  const ranks = integers(batch.space, batch.length);
  for (let row = 0; row < ranks.length; row++)
    ranks[row] =
      groupOf[row] - groupOf[starts[partitionOf[row]]] + 1 + (partitionOf[row] === 0 ? before.groupCount : 0);
  return ranks;
}

/** Row numbers as shares of their partitions' sizes, with `less` taken from both. */
function shares(rows: SortedRows, numbers: Int32Array, less: number): Float64Array {
  const { ofRow } = rows.partitions;
  const { starts, ends } = extents(rows);
  const results = doubles(rows.batch.space, numbers.length);
  for (let row = 0; row < numbers.length; row++)
    results[row] = (numbers[row] - less) / (ends[ofRow[row]] - starts[ofRow[row]] - less || 1);
  return results;
}

/** The first `size % tileCount` tiles have a row more than the others. */
function tiles(rows: SortedRows, tileCounts: Vector): Vector {
  const { space } = rows.batch;
  const { ofRow } = rows.partitions;
  const { starts, ends } = extents(rows);
  const { values, nulls } = numbersOf(space, tileCounts);
  const results = integers(space, ofRow.length);
  for (let row = 0; row < results.length; row++) {
    if (nulls?.[row]) continue;
    if (values[row] < 1) throw new OrdinalError('BAD_VALUE', 'The argument of ntile must be greater than 0.');
    const place = row - starts[ofRow[row]];
    const size = ends[ofRow[row]] - starts[ofRow[row]];
    const small = Math.floor(size / values[row]);
    const largeCount = size - small * values[row];
    results[row] = 1 + (place < largeCount * (small + 1) ? place / (small + 1) : (place - largeCount) / small);
  }
  return asVector(results, nullsOf(space, tileCounts));
}

function ranking(
  names: string,
  type: typeof BIGINT,
  of: (rows: SortedRows) => Int32Array | Float64Array,
): WindowFunction {
  return {
    names: names.split(' '),
    signatures: [[]],
    bind: (args) => args.length === 0 && { args, type },
    evaluate: (rows) => asVector(of(rows)),
  };
}

export const RANKS: readonly WindowFunction[] = [
  ranking('row_number', BIGINT, rowNumbers),
  ranking('rank', BIGINT, (rows) => peerNumbers(rows, 'starts')),
  ranking('dense_rank rank_dense', BIGINT, denseRanks),
  ranking('percent_rank', DOUBLE, (rows) => shares(rows, peerNumbers(rows, 'starts'), 1)),
  ranking('cume_dist', DOUBLE, (rows) => shares(rows, peerNumbers(rows, 'ends'), 0)),
  {
    names: ['ntile'],
    signatures: [['count']],
    bind: (args) => args.length === 1 && isCount(args[0]) && { args: [coerce(args[0], BIGINT)], type: BIGINT },
    evaluate: (rows, { args }) => tiles(rows, compile(rows.batch.space, args[0])(rows.batch)),
  },
];
