/** Runtime filters: the keys that a join's build side has, tested where the probe side's rows are first read. */

import {
  between,
  type Dictionary,
  type Flat,
  flat,
  flatten,
  gather,
  select,
  sequence,
  type Vector,
} from '@ordinaldb/columns';
import { I64, Lease, U8, type Workspace } from '@ordinaldb/runtime';
import { BATCH_ROWS, type Batch } from '../../expression/batch.ts';
import { truthOf } from '../../expression/logic.ts';
import type { Column } from '../../plan/expression.ts';
import { hashedOffsetsOf, offsetsOf } from './key-index.ts';

/** No row whose integer `column` is NULL or not among these values can reach the query's result. */
export interface RuntimeFilter {
  readonly kind: 'runtimeFilter';
  readonly column: Column;
  readonly least: bigint;
  readonly greatest: bigint;
  /** A bit for each value of the range and a clear one after them, or 0 to let all of the range pass. */
  readonly bitmap: number;
  /** If present, the bitmap has a bit for each hash of so many bits instead, and some other values pass too. */
  readonly hashBits?: number;
  /** The share of the range that passes. */
  readonly density: number;
}

/** A dictionary of up to this many terms is tested once, and its rows then only look their codes up. */
const TESTED_TERMS = 4 * BATCH_ROWS;

/** A filter that lets more than this share pass costs more than it saves. */
export const USELESS_SHARE = 0.9;
const TRIED_ROWS = 2 ** 17;

export function compileRuntimeFilter(
  space: Workspace,
  { column, least, greatest, bitmap, hashBits }: RuntimeFilter,
): (batch: Batch) => Batch {
  const target = new Lease(space.arena);
  let known: { dictionary: Dictionary; maskOf: (codes: Flat) => number } | undefined;

  const passingValues = (values: Flat): Flat => {
    const { lane, nulls, length } = values;
    if (lane > I64) return sequence(space, 0, length);
    if (!bitmap)
      return select(space, truthOf(space, flat(U8, between(space, values, least, greatest), length, nulls)), length);
    const offsets = hashBits
      ? hashedOffsetsOf(space, values, hashBits)
      : offsetsOf(space, values, least, Number(greatest - least) + 1);
    const mask = space.allocate(length);
    space.kernels.testBits(offsets.address, length, bitmap, mask);
    return select(space, mask, length);
  };

  const passingTerms = (dictionary: Dictionary): ((codes: Flat) => number) => {
    const passed = passingValues(dictionary.decode(space, sequence(space, 0, dictionary.size)));
    const codes = new Int32Array(space.heap.buffer, passed.address, passed.length);
    const [first, last] = codes.length > 0 ? [codes[0], codes[codes.length - 1]] : [1, 0];
    if (last - first + 1 === codes.length) return (rows) => between(space, rows, BigInt(first), BigInt(last));
    target.clear();
    const mask = flat(U8, target.zeroed(dictionary.size), dictionary.size);
    space.kernels.markRows(passed.address, passed.length, mask.address);
    return (rows) => gather(space, mask, rows).address;
  };

  const passingRows = (vector: Vector): Flat => {
    if (vector.form !== 'coded' || vector.dictionary.size > TESTED_TERMS) return passingValues(flatten(space, vector));
    const { dictionary, codes } = vector;
    if (known?.dictionary !== dictionary) known = { dictionary, maskOf: passingTerms(dictionary) };
    return select(space, known.maskOf(codes), codes.length);
  };

  // Nothing foretells what a filter by hashes removes, so it stops once it has shown that to be too little.
  let [testedRows, passedRows] = [0, 0];
  return (batch) => {
    if (hashBits && testedRows >= TRIED_ROWS && passedRows > testedRows * USELESS_SHARE) return batch;
    const rows = passingRows(batch.column(column.id));
    testedRows += batch.length;
    passedRows += rows.length;
    return batch.keep(rows);
  };
}
