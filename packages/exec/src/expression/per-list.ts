import { flat, gather, type ListVector } from '@ordinaldb/columns';
import { I32, type Workspace } from '@ordinaldb/runtime';
import type { Column } from '../plan/expression.ts';
import { Batch, type Evaluator } from './batch.ts';

/** To repeat the work on so many items for each row costs less than to find the runs. */
const FEW_ITEMS = 4;

/**
 * Evaluates an expression of one list once for each run of rows that share a list, as the rows of an unnest or a join
 * do. Once a row, `len(l)` beside `unnest(l)` would take time in the square of the list's length.
 */
export function perList(space: Workspace, column: Column, evaluate: Evaluator): Evaluator {
  return (batch) => {
    const { length } = batch;
    const lists = batch.column(column.id) as ListVector;
    if (space.kernels.sharedItems(lists.spans.address, length) < FEW_ITEMS * length) return evaluate(batch);
    const [firsts, runs] = [space.allocate(4 * length), space.allocate(4 * length)];
    const runCount = space.kernels.listRuns(lists.spans.address, lists.spans.nulls, length, firsts, runs);
    const distinct = gather(space, lists, flat(I32, firsts, runCount));
    return gather(space, evaluate(new Batch(space, runCount, () => distinct)), flat(I32, runs, length));
  };
}
