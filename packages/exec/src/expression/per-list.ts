import { flat, gather, type ListVector } from '@ordinaldb/columns';
import { I32, type Workspace } from '@ordinaldb/runtime';
import type { Column } from '../plan/expression.ts';
import { Batch, type Evaluator } from './batch.ts';

/**
 * Evaluates an expression of one list once for each run of rows that share a list, as the rows of an unnest or a join
 * do. Once a row, `len(l)` beside `unnest(l)` would take time in the square of the list's length.
 */
export function perList(space: Workspace, column: Column, evaluate: Evaluator): Evaluator {
  return (batch) => {
    const { length } = batch;
    const lists = batch.column(column.id) as ListVector;
    const { buffer, u8 } = space.heap;
    const { address, nulls } = lists.spans;
    const spans = new Uint32Array(buffer, address, 2 * length);
    const [firsts, runs] = [0, 1].map(() => new Int32Array(buffer, space.allocate(4 * length), length));
    let runCount = 0;
    for (let row = 0; row < length; row++) {
      const isShared =
        row > 0 &&
        spans[2 * row] === spans[2 * row - 2] &&
        spans[2 * row + 1] === spans[2 * row - 1] &&
        (nulls === 0 || u8[nulls + row] === u8[nulls + row - 1]);
      if (!isShared) firsts[runCount++] = row;
      runs[row] = runCount - 1;
    }
    if (runCount === length) return evaluate(batch);
    const distinct = gather(space, lists, flat(I32, firsts.byteOffset, runCount));
    return gather(space, evaluate(new Batch(space, runCount, () => distinct)), flat(I32, runs.byteOffset, length));
  };
}
