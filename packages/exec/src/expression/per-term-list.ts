import { type Dictionary, gather, type ListVector, retain, sequence } from '@ordinaldb/columns';
import { Lease, OrdinalError, type Workspace } from '@ordinaldb/runtime';
import type { Column } from '../plan/expression.ts';
import { Batch, type Evaluator } from './batch.ts';

/** It pays once there have been this many rows for each term. */
const ROWS_PER_TERM = 4;
const MOST_TERMS = 16384;

/**
 * Evaluates an expression that makes a list of one dictionary column, such as `string_split(path, '/')`, for all the
 * terms at once. Rows then share their term's list. If some term fails, which perhaps no row has, rows go one by one.
 */
export function listsPerTerm(space: Workspace, column: Column, evaluate: Evaluator): Evaluator {
  let memory: Lease | undefined;
  let known: { dictionary: Dictionary; rowCount: number; lists?: ListVector | null } | undefined;

  const listsOf = (dictionary: Dictionary): ListVector | null => {
    const { size } = dictionary;
    memory ??= new Lease(space.arena);
    memory.clear();
    try {
      const terms = new Batch(space, size, () => dictionary.decode(space, sequence(space, 0, size)));
      return retain(space, evaluate(terms) as ListVector, memory);
    } catch (error) {
      if (!(error instanceof OrdinalError) || error.code === 'CANCELLED') throw error;
      return null;
    }
  };

  return (batch) => {
    const vector = batch.column(column.id);
    if (vector.form !== 'coded' || vector.dictionary.size > MOST_TERMS) return evaluate(batch);
    const { dictionary } = vector;
    if (known?.dictionary !== dictionary) known = { dictionary, rowCount: 0 };
    known.rowCount += batch.length;
    if (known.lists === undefined && known.rowCount >= ROWS_PER_TERM * dictionary.size)
      known.lists = space.scope(() => listsOf(dictionary));
    return known.lists ? gather(space, known.lists, vector.codes) : evaluate(batch);
  };
}
