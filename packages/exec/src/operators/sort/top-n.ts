/**
 * Sorting with a limit. Each batch is cut to its own best rows while its keys are still ordinals, so only
 * those are decoded and kept. Once `count` rows are kept, the last of them turns later rows away unsorted.
 */

import {
  concat,
  type Flat,
  flat,
  flatten,
  gather,
  invert,
  Ordering,
  retain,
  type ScalarVector,
  scatter,
  select,
  slice,
  type Value,
  type Vector,
  valuesOf,
  widen,
  withNulls,
} from '@ordinaldb/columns';
import { Arena, I64, Lease, type Workspace } from '@ordinaldb/runtime';
import { Batch, type Evaluator } from '../../expression/batch.ts';
import { compile } from '../../expression/compile.ts';
import { comparable } from '../../expression/list-keys.ts';
import { truthOf } from '../../expression/logic.ts';
import { sumOf } from '../../functions/aggregate/sum-states.ts';
import { type Chunk, type Piece, piecesOf, type SpillTarget, SpillWriter } from '../../pipeline/spill-buffer.ts';
import type { Sink } from '../../pipeline/stream.ts';
import { and, type Column, compare, constant, type Expression, FALSE, isNull, not, or } from '../../plan/expression.ts';
import type { SortKey, TopN } from '../../plan/plan.ts';

export interface Ranking extends Pick<TopN, 'partition' | 'keys' | 'count'> {
  /** The columns that are to hold their partition's sum. Until the last round, only its first row has it. */
  readonly totals: readonly Column[];
}

export interface TopNSink extends Ranking {
  readonly kind: 'topN';
  readonly columns: readonly Column[];
  /** Whether this sink gets all the rows, rather than one thread's share. */
  readonly isLast: boolean;
  /** Best rows that take more than this, with `SORT_ROW_BYTES` for each, go to the spill buffer, and the sink starts afresh. */
  readonly mostBytes: number;
}

export interface Best {
  readonly pieces: readonly Piece[];
  /** Whether it started afresh. Its rows are then only candidates, in no order. */
  readonly overflowed: boolean;
}

/** What sorting needs for a row, beside the row. */
export const SORT_ROW_BYTES = 64;
/** Rows that may gather, beyond twice those kept by the last sort, before the next. */
const SLACK_ROWS = 256;

export function topNSink(space: Workspace, target: SpillTarget, sink: TopNSink): Sink<Best> {
  const { columns, count, partition, totals, mostBytes } = sink;
  const arena = new Arena(space.heap, target.arena);
  const writer = new SpillWriter(space, target);
  const spilled: Piece[] = [];
  let lease = new Lease(arena);
  let pieces: Chunk[] = [];
  let heldRows = 0;
  let sortAt = partition.length === 0 ? count : SLACK_ROWS;
  let beatsLast: Evaluator | undefined;

  const accumulate = (batch: Batch): void => {
    pieces.push({ length: batch.length, vectors: columns.map(({ id }) => retain(space, batch.column(id), lease)) });
    heldRows += batch.length;
  };

  const sortHeld = (isLast: boolean): void => {
    const [old, oldLease] = [pieces, lease];
    const all = Batch.of(space, heldRows, columns, (index) =>
      concat(
        space,
        old.map(({ vectors }) => vectors[index]),
      ),
    );
    [pieces, heldRows, lease] = [[], 0, new Lease(arena)];
    accumulate(taken(bestOf(all, sink, isLast)));
    oldLease.clear();
    sortAt = 2 * heldRows + SLACK_ROWS;
  };

  const heldBytes = (): number => lease.bytes + heldRows * SORT_ROW_BYTES;
  const spill = (): void => {
    spilled.push(...pieces.splice(0).flatMap((rows) => writer.put(rows)));
    heldRows = 0;
    lease.clear();
  };

  const withoutLosers = (whole: Batch, test: Evaluator): Batch => {
    const mask = space.clone(truthOf(space, test(whole)), whole.length);
    if (totals.length === 0) return whole.keep(select(space, mask, whole.length));
    // The first row stays, win or lose, to carry the batch's sums.
    space.heap.u8[mask] = 1;
    const kept = whole.keep(select(space, mask, whole.length));
    return totals.reduce((batch, { id }) => {
      const sums = flat(I64, space.zeroed(kept.length * 8), kept.length);
      space.heap.copy(sums.address, sumOf(space, flatten(space, whole.column(id))).address, 8);
      return batch.with(id, sums);
    }, kept);
  };

  return {
    add(whole) {
      const batch = beatsLast ? withoutLosers(whole, beatsLast) : whole;
      if (batch.length === 0) return;
      accumulate(batch.length > count ? taken(bestOf(batch, sink, false)) : batch);
      if (heldRows < sortAt && heldBytes() <= mostBytes) return;
      sortHeld(false);
      if (heldBytes() > mostBytes / 2) return spill();
      if (partition.length > 0 || heldRows < count) return;
      const last = sink.keys.map(
        ({ column }) =>
          valuesOf(
            space,
            slice(pieces[0].vectors[columns.findIndex(({ id }) => id === column.id)], count - 1, 1),
            column.type,
          )[0],
      );
      beatsLast = compile(space, precedes(sink.keys, last));
    },
    finish() {
      const overflowed = spilled.length > 0;
      if (heldRows > 0) sortHeld(sink.isLast && !overflowed);
      return { pieces: [...spilled, ...pieces.flatMap((rows) => piecesOf(arena, rows))], overflowed };
    },
  };
}

interface Chosen {
  readonly batch: Batch;
  readonly rows: Flat;
}

const taken = ({ batch, rows }: Chosen): Batch => batch.take(rows);

/** The first rows of each partition, in order. A key is read only for the rows that the keys before it left in play. */
export function bestOf(batch: Batch, { partition, keys, count, totals }: Ranking, isLast: boolean): Chosen {
  const { space } = batch;
  const ordering = new Ordering(space, batch.length);
  const reading =
    ({ id }: Column) =>
    (rows: Flat): ScalarVector =>
      comparable(space, gather(space, batch.column(id), rows));
  for (const column of partition) ordering.refine(reading(column));
  ordering.partition();
  const sums = totals.map((column) => {
    const addends = addendsOf(space, reading(column)(ordering.rows));
    space.kernels.sumPartitions(addends.address, ordering.partitionStarts, batch.length);
    const byRow = flat(I64, space.allocate(batch.length * 8), batch.length);
    scatter(space, addends, ordering.rows, byRow);
    return byRow;
  });
  for (const { column, descending, nullsFirst } of keys) {
    ordering.refine(reading(column), descending, nullsFirst);
    ordering.cut(count, true);
  }
  ordering.cut(count, false);
  const { rows } = ordering;
  if (!isLast && totals.length > 0) {
    const others = gather(
      space,
      rows,
      select(space, invert(space, ordering.partitionStarts, rows.length), rows.length),
    );
    for (const byRow of sums) scatter(space, flat(I64, space.zeroed(others.length * 8), others.length), others, byRow);
  }
  return { batch: totals.reduce((all, { id }, index) => all.with(id, sums[index]), batch), rows };
}

/** BIGINTs in the lane I64, with 0 for NULL. */
function addendsOf(space: Workspace, vector: Vector): Flat {
  const values = widen(space, flatten(space, vector), I64);
  return flat(I64, withNulls(space, values, values.nulls).address, values.length);
}

/** Whether a row sorts before one with these keys. */
export function precedes(keys: readonly SortKey[], values: readonly Value[]): Expression {
  return keys.reduceRight((byLaterKeys: Expression, { column, descending, nullsFirst }, index) => {
    const value = constant(values[index], column.type);
    const ifTied =
      byLaterKeys === FALSE
        ? []
        : [and([value.value === null ? isNull(column) : compare(column, '=', value), byLaterKeys])];
    if (value.value === null) return or(nullsFirst ? ifTied : [not(isNull(column)), ...ifTied]);
    return or([compare(column, descending ? '>' : '<', value), ...(nullsFirst ? [isNull(column)] : []), ...ifTied]);
  }, FALSE);
}
