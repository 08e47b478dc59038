/** The morsels of a table outside the store, which the thread that takes one decodes itself. */

import {
  type DataType,
  type Dictionary,
  type ExternalMorsels,
  type Flat,
  flatten,
  isBytes,
  isTemporal,
  type MorselReader,
  sequence,
  type Vector,
} from '@ordinaldb/columns';
import { extensionNamed, OrdinalError, type Workspace } from '@ordinaldb/runtime';
import { Batch } from '../../expression/batch.ts';
import type { RangeReader } from '../../pipeline/stream.ts';
import type { Column, ColumnId } from '../../plan/expression.ts';

const MOST_TIME_TERMS = 32_768;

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
    const { type, name } = source.outputs[index];
    const range = source.ranges[index];
    if (vector.form === 'coded' && (!range || hasOnlyTermsWithin(vector.dictionary, index, range)))
      return paysCoded(type, vector.dictionary) ? vector : flatten(space, vector);
    if (!range) return vector;
    const values = flatten(space, vector);
    if (isWithin(space, values, range)) return values;
    throw new OrdinalError(
      'BAD_FILE',
      `${source.name}: column "${name}" has values outside the bounds that its statistics give.`,
    );
  };
  // A dictionary may have terms that no row uses, so only where all are in range are its rows spared.
  const hasOnlyTermsWithin = (dictionary: Dictionary, index: number, range: Range): boolean => {
    const terms = (): Flat => dictionary.decode(space, sequence(space, 1, dictionary.size - 1), false);
    if (dictionary !== checkedDictionaries[index] && !isWithin(space, terms(), range)) return false;
    checkedDictionaries[index] = dictionary;
    return true;
  };
  /** Rows that a filter or a join drops are neither looked up in a dictionary nor checked. */
  const batchOver = (stored: Batch): Batch => {
    const indexOf = (id: ColumnId): number => source.outputs.findIndex((column) => column.id === id);
    return new Batch(
      space,
      stored.length,
      (id) => checked(stored.column(id), indexOf(id)),
      (rows) => batchOver(stored.take(rows)),
    );
  };
  return function* (morsel) {
    const rows = readMorsel(space, source.columns, source.morsels[morsel]);
    try {
      yield {
        length: rows.rowCount,
        batch: (first, length) =>
          batchOver(Batch.of(space, length, source.outputs, (index) => rows.read(index, first, length))),
      };
    } finally {
      rows.close();
    }
  };
}

/** Functions of texts and times are dear, and run once for each term. Numbers cost less decoded. */
function paysCoded(type: DataType, { size }: Dictionary): boolean {
  return isBytes(type) || (isTemporal(type) && size <= MOST_TIME_TERMS);
}

function isWithin(space: Workspace, { lane, address, nulls, length }: Flat, { least, greatest }: Range): boolean {
  if (length === 0 || (nulls && space.heap.u8[nulls] && space.kernels.countMask(nulls, length) === length)) return true;
  const out = space.allocate(16);
  space.kernels.bounds(lane, address, nulls, length, out);
  return space.heap.data.getBigInt64(out, true) >= least && space.heap.data.getBigInt64(out + 8, true) <= greatest;
}
