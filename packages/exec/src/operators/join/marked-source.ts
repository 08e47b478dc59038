/** What a join emits of its build side once the probing has ended. */

import {
  coded,
  type DataType,
  EntryDictionary,
  type Flat,
  flat,
  invert,
  isBytes,
  itemType,
  type ListVector,
  list,
  repeat,
  select,
  slice,
  VARCHAR,
  type Vector,
  vectorOf,
} from '@ordinaldb/columns';
import { U8, type Workspace } from '@ordinaldb/runtime';
import { BATCH_ROWS, Batch } from '../../expression/batch.ts';
import type { RangeReader } from '../../pipeline/stream.ts';
import type { Column, ColumnId } from '../../plan/expression.ts';
import { idsOf } from '../../plan/walk.ts';
import { batchMaker } from '../materialize/source.ts';

import type { JoinTable } from './table.ts';

/** The build rows that were marked, or were not, with NULL in the `padding` columns. */
export interface MarkedSource {
  readonly kind: 'marked';
  readonly table: JoinTable;
  readonly marks: number;
  readonly wantsMarked: boolean;
  readonly padding: readonly Column[];
}

export const markedMorselCount = ({ table }: MarkedSource): number => Math.ceil(table.rowCount / BATCH_ROWS);

export function markedReader(space: Workspace, { table, marks, wantsMarked, padding }: MarkedSource): RangeReader {
  const batchOf = batchMaker(space, table.columns);
  const paddingIds: ReadonlySet<ColumnId> = idsOf(padding);
  return (morsel) => {
    const firstId = 1 + morsel * BATCH_ROWS;
    const idCount = Math.min(BATCH_ROWS, table.rowCount + 1 - firstId);
    const rows = select(space, wantsMarked ? marks + firstId : invert(space, marks + firstId, idCount), idCount);
    const batch = (first: number, length: number): Batch => {
      const nulls = Batch.of(space, length, padding, (index) => allNull(space, padding[index].type, length));
      const all = batchOf(idCount, (index) => slice(table.vectors[index], firstId, idCount));
      return all.keep(slice(rows, first, length)).beside(nulls, paddingIds);
    };
    return [{ length: rows.length, batch }];
  };
}

/** Text is coded, since 0 is NULL in whichever key space the other rows of its column have. */
function allNull(space: Workspace, type: DataType, length: number): Vector {
  const nulls = repeat(space, vectorOf(space, [null], type), length);
  if (!isBytes(itemType(type))) return nulls;
  const dictionary = new EntryDictionary(vectorOf(space, [null], VARCHAR) as Flat);
  const texts = coded(flat(U8, space.zeroed(length), length), dictionary);
  return type.kind === 'list' ? list((nulls as ListVector).spans, texts) : texts;
}
