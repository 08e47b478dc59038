import { I32, Lease, SPAN, type Workspace } from '@ordinaldb/runtime';
import {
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
  widen,
} from '@ordinaldb/storage';
import type { Column } from '../plan/expression.ts';
import { Batch, type Evaluator } from './batch.ts';

/** A dictionary is worth a table of results unless it has many more terms than a batch has rows. */
const TERMS_PER_ROW = 16;
const FEW_TERMS = 4096;

/**
 * Evaluates an expression of one column once for each term of its dictionary, and gives rows their term's result.
 *
 * A term is evaluated when the first row that has it arrives. So one that fails raises its error only if such a row
 * gets this far, and a selective filter pays only for the terms it lets through.
 */
export function perTerm(space: Workspace, column: Column, type: DataType, evaluate: Evaluator): Evaluator {
  const lane = laneOfType(type as ScalarType);
  let home: Lease | undefined;
  let dictionary: Dictionary | undefined;
  let results: Flat;
  let seen = 0;
  let unseenCount = 0;
  let hasNulls = false;

  return (batch) => {
    const vector = batch.column(column.id);
    if (vector.form !== 'coded') return evaluate(batch);
    const { size } = vector.dictionary;
    home ??= new Lease(space.arena);
    if (vector.dictionary !== dictionary) {
      if (size > FEW_TERMS + TERMS_PER_ROW * batch.length) return evaluate(batch);
      home.clear();
      dictionary = vector.dictionary;
      results = flat(lane, home.allocate(size * laneBytes(lane)), size, home.zeroed(size));
      seen = home.zeroed(size);
      unseenCount = size;
      hasNulls = false;
    }
    if (unseenCount > 0) {
      const codes = space.allocate(Math.min(size, batch.length) * 4);
      const fresh = flat(
        I32,
        codes,
        space.kernels.markUnseen(widen(space, vector.codes, I32).address, batch.length, seen, codes),
      );
      if (fresh.length > 0) {
        const terms = dictionary.decode(space, fresh);
        const values = flatten(space, evaluate(new Batch(space, fresh.length, () => terms)));
        scatter(space, lane === SPAN ? retain(space, values, home) : values, fresh, results);
        hasNulls ||= values.nulls !== 0;
        unseenCount -= fresh.length;
      }
    }
    return narrow(space, gather(space, hasNulls ? results : flat(lane, results.address, size), vector.codes));
  };
}
