/** The morsels of a table outside the store, which the thread that takes one decodes itself. */

import {
  type Dictionary,
  type ExternalMorsels,
  type Flat,
  flatten,
  type MorselReader,
  sequence,
  type Vector,
} from '@ordinaldb/columns';
import { extensionNamed, OrdinalError, type Workspace } from '@ordinaldb/runtime';
import { Batch } from '../../expression/batch.ts';
import type { RangeReader } from '../../pipeline/stream.ts';
import type { Column } from '../../plan/expression.ts';

interface Range {
  readonly least: bigint;
  readonly greatest: bigint;
}

export interface MorselSource extends Omit<ExternalMorsels, 'rowCount'> {
  readonly kind: 'external';
  /** The table's, for messages. */
  readonly name: string;
  /** What each of `columns` is in the plan. */
  readonly outputs: readonly Column[];
  /** For some of them, the range of integers that the table claims, and that operators may rely on. */
  readonly ranges: readonly (Range | undefined)[];
  /** The most rows in a batch. */
  readonly batchRows: number;
}

export function morselReader(space: Workspace, source: MorselSource): RangeReader {
  const { readMorsel } = extensionNamed<MorselReader>(source.reader).module;
  const checkedDictionaries: Dictionary[] = [];
  // A range can size an array, so a file that is wrong about its own must fail here.
  const checked = (vector: Vector, index: number): Vector => {
    const range = source.ranges[index];
    const dictionary = vector.form === 'coded' ? vector.dictionary : undefined;
    if (!range || (dictionary && dictionary === checkedDictionaries[index])) return vector;
    // A dictionary may have terms that no row uses, so only where all are in range are its rows spared.
    if (
      dictionary &&
      isWithin(space, dictionary.decode(space, sequence(space, 1, dictionary.size - 1), false), range)
    ) {
      checkedDictionaries[index] = dictionary;
      return vector;
    }
    const values = flatten(space, vector);
    if (isWithin(space, values, range)) return values;
    const problem = `column "${source.outputs[index].name}" has values outside the bounds that its statistics give`;
    throw new OrdinalError('BAD_FILE', `${source.name}: ${problem}.`);
  };
  return function* (morsel) {
    const rows = readMorsel(space, source.columns, source.morsels[morsel]);
    try {
      yield {
        length: rows.rowCount,
        batch: (first, length) =>
          Batch.of(space, length, source.outputs, (index) => checked(rows.read(index, first, length), index)),
      };
    } finally {
      rows.close();
    }
  };
}

function isWithin(space: Workspace, { lane, address, nulls, length }: Flat, { least, greatest }: Range): boolean {
  if (length === 0 || (nulls && space.heap.u8[nulls] && space.kernels.countMask(nulls, length) === length)) return true;
  const out = space.allocate(16);
  space.kernels.bounds(lane, address, nulls, length, out);
  return space.heap.data.getBigInt64(out, true) >= least && space.heap.data.getBigInt64(out + 8, true) <= greatest;
}
