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
import { I32, I64, Lease, U8, type Workspace } from '@ordinaldb/runtime';
import { BATCH_ROWS, type Batch } from '../../expression/batch.ts';
import { truthOf } from '../../expression/logic.ts';
import type { Column } from '../../plan/expression.ts';

/** No row whose integer `column` is NULL or not among these values can reach the query's result. */
export interface RuntimeFilter {
  readonly kind: 'runtimeFilter';
  readonly column: Column;
  readonly least: bigint;
  readonly greatest: bigint;
  /** A bit for each value of the range and a clear one after them, or 0 to let all of the range pass. */
  readonly bitmap: number;
  /** The share of the range that passes. */
  readonly density: number;
}

/** A dictionary of up to this many terms is tested once, and its rows then only look their codes up. */
const TESTED_TERMS = 4 * BATCH_ROWS;

export function compileRuntimeFilter(
  space: Workspace,
  { column, least, greatest, bitmap }: RuntimeFilter,
): (batch: Batch) => Batch {
  const target = new Lease(space.arena);
  let known: { dictionary: Dictionary; maskOf: (codes: Flat) => number } | undefined;

  const passingValues = (values: Flat): Flat => {
    const { lane, address, nulls, length } = values;
    if (lane > I64) return sequence(space, 0, length);
    if (!bitmap)
      return select(space, truthOf(space, flat(U8, between(space, values, least, greatest), length, nulls)), length);
    const rows = space.allocate(length * 4);
    const size = Number(greatest - least) + 1;
    return flat(I32, rows, space.kernels.selectPresent(lane, address, nulls, length, least, size, bitmap, rows));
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

  return (batch) => batch.keep(passingRows(batch.column(column.id)));
}
