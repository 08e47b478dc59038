import {
  type Coded,
  coded,
  type DataType,
  type Dictionary,
  type Flat,
  flat,
  flatten,
  gather,
  laneBytes,
  laneOfType,
  narrow,
  retain,
  type ScalarType,
  scatter,
  sequence,
  widen,
} from '@ordinaldb/columns';
import { I32, Lease, OrdinalError, SPAN, type Workspace } from '@ordinaldb/runtime';
import type { Column } from '../plan/expression.ts';
import { BATCH_ROWS, Batch, type Evaluator } from './batch.ts';

/** A dictionary is worth a table of results unless it has many more terms than it has had rows. */
const TERMS_PER_ROW = 16;
const FEW_TERMS = 4096;

interface Table {
  readonly results: Flat;
  /** A mask of the terms that have theirs. */
  readonly seen: number;
  readonly mayFinish: boolean;
  unseenCount: number;
  hasNulls: boolean;
}

/**
 * Evaluates an expression of one column once for each term of its dictionary, and gives rows their term's result.
 *
 * A term is evaluated when the first row that has it arrives. So one that fails raises its error only if such a row
 * gets this far, and a selective filter pays only for the terms it lets through. Once there have been as many rows as
 * terms, the rest are tried too, which spares later batches the search for new ones.
 */
export function perTerm(space: Workspace, column: Column, type: DataType, evaluate: Evaluator): Evaluator {
  const lane = laneOfType(type as ScalarType);
  let target: Lease | undefined;
  let dictionary: Dictionary | undefined;
  let rowCount = 0;
  let table: Table | undefined;

  const newTable = (memory: Lease, size: number, mayFinish: boolean): Table => {
    memory.clear();
    const results = flat(lane, memory.zeroed(size * laneBytes(lane)), size, memory.zeroed(size));
    return { results, seen: memory.zeroed(size), unseenCount: size, hasNulls: false, mayFinish };
  };
  const learn = (known: Table, vector: Coded): void => {
    const codes = space.allocate(Math.min(known.results.length, vector.length) * 4 + 4);
    const count = space.kernels.markUnseen(widen(space, vector.codes, I32).address, vector.length, known.seen, codes);
    if (count === 0) return;
    const fresh = flat(I32, codes, count);
    const terms = vector.dictionary.decode(space, fresh);
    const values = flatten(space, evaluate(new Batch(space, count, () => terms)));
    scatter(space, lane === SPAN ? retain(space, values, target as Lease) : values, fresh, known.results);
    known.hasNulls ||= values.nulls !== 0;
    known.unseenCount -= count;
  };
  const finish = (known: Table, terms: Dictionary): Table => {
    try {
      for (let first = 1; first < terms.size; first += BATCH_ROWS)
        space.scope(() => learn(known, coded(sequence(space, first, Math.min(BATCH_ROWS, terms.size - first)), terms)));
      return { ...known, mayFinish: false };
    } catch (error) {
      if (!(error instanceof OrdinalError)) throw error;
      return newTable(target as Lease, terms.size, false);
    }
  };

  return (batch) => {
    const vector = batch.column(column.id);
    if (vector.form !== 'coded') return evaluate(batch);
    const { size } = vector.dictionary;
    if (vector.dictionary !== dictionary) [dictionary, rowCount, table] = [vector.dictionary, 0, undefined];
    rowCount += batch.length;
    if (size > FEW_TERMS + TERMS_PER_ROW * rowCount) return evaluate(batch);
    target ??= new Lease(space.arena);
    table ??= newTable(target, size, true);
    if (table.mayFinish && rowCount >= size) table = finish(table, vector.dictionary);
    const lacksOnlyNull = table.unseenCount === 1 && space.heap.u8[table.seen] === 0;
    if (table.unseenCount > 0 && (vector.mayBeNull || !lacksOnlyNull)) learn(table, vector);
    const { results, hasNulls } = table;
    return narrow(space, gather(space, hasNulls ? results : flat(lane, results.address, size), vector.codes));
  };
}
