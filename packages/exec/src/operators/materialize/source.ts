/**
 * Reading the rows that were collected for a later pipeline. Text is kept as the numbers of its key space where it has
 * one, and comes back coded.
 */

import { coded, type Dictionary, type Flat, slice, type Vector } from '@ordinaldb/columns';
import type { Heap, Workspace } from '@ordinaldb/runtime';
import { readerOf } from '@ordinaldb/storage';
import { Batch } from '../../expression/batch.ts';
import { type Piece, readPiece } from '../../pipeline/spill-buffer.ts';
import type { RangeReader } from '../../pipeline/stream.ts';
import type { Column } from '../../plan/expression.ts';
import { type KeySpace, KeySpaceDictionary } from '../aggregate/key-space.ts';

export interface MaterializedColumn {
  readonly column: Column;
  /** If there is one, the column's vectors hold its numbers. */
  readonly keySpace?: KeySpace;
}

export interface MaterializedSource {
  readonly kind: 'materialized';
  readonly columns: readonly MaterializedColumn[];
  /** For each column, its index in the pieces. */
  readonly places: readonly number[];
  /** A morsel each. */
  readonly pieces: readonly Piece[];
}

function dictionaryOf(heap: Heap, keySpace: KeySpace): Dictionary {
  const [part, other] = keySpace.parts;
  const own = !other && 'segment' in part && readerOf(heap, part.segment).column(keySpace.column).dictionary;
  return own || new KeySpaceDictionary(heap, keySpace);
}

/** Makes batches of materialized vectors, which `read` gives by the index of their column. */
export function batchMaker(
  space: Workspace,
  columns: readonly MaterializedColumn[],
): (length: number, read: (index: number) => Vector) => Batch {
  const plain = columns.map(({ column }) => column);
  const dictionaries = columns.map(({ keySpace }) => keySpace && dictionaryOf(space.heap, keySpace));
  return (length, read) =>
    Batch.of(space, length, plain, (index) => {
      const dictionary = dictionaries[index];
      return dictionary ? coded(read(index) as Flat, dictionary) : read(index);
    });
}

export function materializedReader(
  space: Workspace,
  { columns, places, pieces }: Omit<MaterializedSource, 'kind'>,
): RangeReader {
  const batchOf = batchMaker(space, columns);
  return (morsel) => {
    const { length: rowCount, vectors } = readPiece(space, pieces[morsel], places);
    return [
      { length: rowCount, batch: (first, length) => batchOf(length, (index) => slice(vectors[index], first, length)) },
    ];
  };
}
