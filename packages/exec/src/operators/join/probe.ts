/**
 * The probe side of a hash join. A match is a pair of row numbers, and no column of either side is gathered until
 * someone reads it. However many rows match, a batch has at most `BATCH_ROWS` pairs.
 */

import {
  between,
  coded,
  type DataType,
  EntryDictionary,
  type Flat,
  flat,
  gather,
  invert,
  isBytes,
  itemType,
  type ListVector,
  list,
  repeat,
  scatter,
  select,
  sequence,
  slice,
  VARCHAR,
  type Vector,
  vectorOf,
} from '@ordinaldb/columns';
import { I32, OrdinalError, U8, type Workspace } from '@ordinaldb/runtime';
import { BATCH_ROWS, Batch } from '../../expression/batch.ts';
import { compile } from '../../expression/compile.ts';
import { truthOf } from '../../expression/logic.ts';
import type { Emit } from '../../pipeline/pipeline.ts';
import type { Column, ColumnId } from '../../plan/expression.ts';
import type { Join } from '../../plan/join.ts';
import { idsOf } from '../../plan/walk.ts';
import { batchMaker, type MaterializedColumn } from '../materialize/source.ts';
import { finder, type KeyIndex } from './key-index.ts';

export interface JoinTable {
  readonly rowCount: number;
  readonly index: KeyIndex;
  /** The chains, or 0 if no two rows have one key. */
  readonly next: number;
  readonly columns: readonly MaterializedColumn[];
  /** By id. */
  readonly vectors: readonly Vector[];
}

export interface ProbeStep extends Pick<Join, 'type' | 'condition' | 'mark'> {
  readonly kind: 'probe';
  readonly table: JoinTable;
  readonly keys: readonly Column[];
  /** The probe side's columns that the condition or a later operator reads. */
  readonly carried: readonly Column[];
  /** A mask by id of the build rows that have matched, or 0 if nobody asks. */
  readonly marks: number;
}

/** Some matches: their probe rows, their build ids, and the batch of both. */
type Visit = (rows: Flat, ids: Flat, pairs: Batch) => void;

const WHOLE_CHAINS = 2 ** 30;

export function probeStep(space: Workspace, step: ProbeStep, emit: Emit): Emit {
  const { kernels } = space;
  const { table, type, marks } = step;
  const find = finder(space, table.index, step.keys);
  const condition = step.condition && compile(space, step.condition);
  const buildIds = idsOf(table.columns.map(({ column }) => column));
  const build = batchMaker(space, table.columns)(table.rowCount + 1, (index) => table.vectors[index]);
  const pair = (probe: Batch, ids: Flat): Batch => probe.beside(build.take(ids), buildIds);
  const found = (ids: Flat): number => between(space, ids, 1n, undefined);

  const test = (probe: Batch, rows: Flat, ids: Flat, visit: Visit): void => {
    const pairs = pair(probe, ids);
    const passed = condition && rows.length > 0 && select(space, truthOf(space, condition(pairs)), rows.length);
    if (!passed || passed.length === rows.length) visit(rows, ids, pairs);
    else visit(gather(space, rows, passed), gather(space, ids, passed), pairs.take(passed));
  };

  /** Visits the next `perRow` candidates of each row, and moves `ids` on past them. */
  const sweep = (batch: Batch, ids: Flat, perRow: number, visit: Visit): void => {
    const { length } = batch;
    if (!table.next) {
      const rows = select(space, found(ids), length);
      test(batch.keep(rows), rows, rows.length === length ? ids : gather(space, ids, rows), visit);
      return;
    }
    const cursor = space.zeroed(4);
    const [rows, matches] = [space.allocate(BATCH_ROWS * 4), space.allocate(BATCH_ROWS * 4)];
    const isDone = (): boolean => space.heap.u32[cursor >>> 2] === length;
    while (!isDone()) {
      space.checkStop();
      const count = kernels.followChains(ids.address, length, table.next, perRow, BATCH_ROWS, cursor, rows, matches);
      const some = flat(I32, rows, count);
      const work = (): void => test(batch.take(some), some, flat(I32, matches, count), visit);
      if (isDone()) {
        work();
        return;
      }
      // A column that was first read inside a scope would not outlast it.
      for (const { id } of step.carried) batch.column(id);
      space.scope(work);
    }
  };

  /** The mask of the rows that have a match. A row's chain is followed in growing strides, and only until one. */
  const matched = (batch: Batch): number => {
    const { length } = batch;
    const ids = find(batch);
    if (!condition) return found(ids);
    const mask = space.zeroed(length);
    for (let stride = 1; kernels.countMask(found(ids), length) > 0; stride = Math.min(4 * stride, WHOLE_CHAINS)) {
      sweep(batch, ids, stride, (rows) => kernels.markRows(rows.address, rows.length, mask));
      if (!table.next) break;
      kernels.overwrite(4, ids.address, mask, length, 0n);
    }
    return mask;
  };

  /** The id of each row's one match, or 0. */
  const onlyMatches = (batch: Batch): Flat => {
    const ids = find(batch);
    if (!condition && !table.next) return ids;
    const chosen = flat(I32, space.zeroed(batch.length * 4), batch.length);
    const mask = space.zeroed(batch.length);
    sweep(batch, ids, WHOLE_CHAINS, (rows, matches) => {
      if (kernels.markRows(rows.address, rows.length, mask) > 0)
        throw new OrdinalError('BAD_VALUE', 'A subquery that is used as a value gave more than one row.');
      scatter(space, matches, rows, chosen);
    });
    return chosen;
  };

  const markBuildRows = (ids: Flat): void => void (marks && kernels.markRows(ids.address, ids.length, marks));

  switch (type) {
    case 'semi':
      return (batch) => emit(batch.keep(select(space, matched(batch), batch.length)));
    case 'anti':
      return (batch) => emit(batch.keep(select(space, invert(space, matched(batch), batch.length), batch.length)));
    case 'mark':
      return (batch) => emit(batch.with((step.mark as Column).id, flat(U8, matched(batch), batch.length)));
    case 'rightSemi':
    case 'rightAnti':
      return (batch) => {
        const ids = find(batch);
        if (condition || !table.next) sweep(batch, ids, WHOLE_CHAINS, (_, matches) => markBuildRows(matches));
        else kernels.markChains(ids.address, ids.length, table.next, marks);
      };
    case 'inner':
    case 'right':
      return (batch) =>
        sweep(batch, find(batch), WHOLE_CHAINS, (_, ids, pairs) => {
          markBuildRows(ids);
          emit(pairs);
        });
    case 'single':
    case 'left':
    case 'full':
      return (batch) => {
        if (type === 'single' || !table.next) {
          const ids = onlyMatches(batch);
          markBuildRows(ids);
          emit(pair(batch, ids));
          return;
        }
        const mask = space.zeroed(batch.length);
        sweep(batch, find(batch), WHOLE_CHAINS, (rows, ids, pairs) => {
          kernels.markRows(rows.address, rows.length, mask);
          markBuildRows(ids);
          emit(pairs);
        });
        const lonely = batch.keep(select(space, invert(space, mask, batch.length), batch.length));
        emit(pair(lonely, sequence(space, 0, lonely.length, 0)));
      };
  }
}

/** The build rows that were marked, or were not, with NULL in the `padding` columns. */
export interface MarkedSource {
  readonly kind: 'marked';
  readonly table: JoinTable;
  readonly marks: number;
  readonly wantsMarked: boolean;
  readonly padding: readonly Column[];
}

export const markedMorselCount = ({ table }: MarkedSource): number => Math.ceil(table.rowCount / BATCH_ROWS);

export function markedReader(space: Workspace, { table, marks, wantsMarked, padding }: MarkedSource) {
  const batchOf = batchMaker(space, table.columns);
  const paddingIds: ReadonlySet<ColumnId> = idsOf(padding);
  return (morsel: number, emit: Emit): void =>
    space.scope(() => {
      const firstId = 1 + morsel * BATCH_ROWS;
      const length = Math.min(BATCH_ROWS, table.rowCount + 1 - firstId);
      const rows = select(space, wantsMarked ? marks + firstId : invert(space, marks + firstId, length), length);
      const nulls = Batch.of(space, rows.length, padding, (index) => allNull(space, padding[index].type, rows.length));
      const materialized = batchOf(length, (index) => slice(table.vectors[index], firstId, length)).keep(rows);
      emit(materialized.beside(nulls, paddingIds));
    });
}

/** Text is coded, since 0 is NULL in whichever key space the other rows of its column have. */
function allNull(space: Workspace, type: DataType, length: number): Vector {
  const nulls = repeat(space, vectorOf(space, [null], type), length);
  if (!isBytes(itemType(type))) return nulls;
  const dictionary = new EntryDictionary(vectorOf(space, [null], VARCHAR) as Flat);
  const texts = coded(flat(U8, space.zeroed(length), length), dictionary);
  return type.kind === 'list' ? list((nulls as ListVector).spans, texts) : texts;
}
