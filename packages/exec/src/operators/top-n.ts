/**
 * Sorting, with or without a limit. Each batch is cut to its own best rows while its keys are still ordinals, so only
 * those are decoded and kept. Once `count` rows are kept, the last of them turns later rows away unsorted.
 */

import { type Allocator, I64, Lease, type Workspace } from '@ordinaldb/runtime';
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
} from '@ordinaldb/storage';
import { Batch, type Evaluator } from '../evaluate/batch.ts';
import { compile } from '../evaluate/compile.ts';
import { truthOf } from '../evaluate/logic.ts';
import { and, type Column, compare, constant, type Expression, FALSE, isNull, not, or } from '../plan/expression.ts';
import type { SortKey, TopN } from '../plan/plan.ts';
import type { Sink } from './pipeline.ts';
import type { Rows } from './rows.ts';

export interface TopNSink extends Pick<TopN, 'partition' | 'keys' | 'count'> {
  readonly kind: 'topN';
  readonly columns: readonly Column[];
  /** Those of `columns` that are to hold their partition's sum. Until the last round, only its first row has it. */
  readonly totals: readonly Column[];
  /** Whether this sink gets all the rows, rather than one thread's share. */
  readonly isLast: boolean;
}

/** Rows that may gather, beyond twice those kept by the last sort, before the next. */
const SLACK_ROWS = 256;

export function topNSink(space: Workspace, home: Allocator, sink: TopNSink): Sink<Rows[]> {
  const { columns, count, partition, totals } = sink;
  const isUnlimited = count === Number.POSITIVE_INFINITY;
  let lease = new Lease(home);
  let pieces: Rows[] = [];
  let heldRows = 0;
  let sortAt = partition.length === 0 ? count : SLACK_ROWS;
  let beatsLast: Evaluator | undefined;

  const hold = (batch: Batch): void => {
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
    [pieces, heldRows, lease] = [[], 0, new Lease(home)];
    hold(bestOf(all, sink, isLast));
    oldLease.clear();
    sortAt = 2 * heldRows + SLACK_ROWS;
  };

  const withoutLosers = (whole: Batch, test: Evaluator): Batch => {
    const mask = space.clone(truthOf(space, test(whole)), whole.length);
    if (totals.length === 0) return whole.keep(select(space, mask, whole.length));
    // The first row stays, win or lose, to carry the batch's sums.
    space.heap.u8[mask] = 1;
    const kept = whole.keep(select(space, mask, whole.length));
    return totals.reduce((batch, { id }) => {
      const sums = flat(I64, space.zeroed(kept.length * 8), kept.length);
      space.heap.data.setBigInt64(
        sums.address,
        space.kernels.sumAll(addendsOf(space, whole.column(id)).address, whole.length),
        true,
      );
      return batch.with(id, sums);
    }, kept);
  };

  return {
    add(whole) {
      const batch = beatsLast ? withoutLosers(whole, beatsLast) : whole;
      if (batch.length === 0) return;
      hold(batch.length > count ? bestOf(batch, sink, false) : batch);
      if (isUnlimited || heldRows < sortAt) return;
      sortHeld(false);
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
      if (heldRows > 0 && (sink.isLast || !isUnlimited)) sortHeld(sink.isLast);
      return pieces;
    },
  };
}

/** The first rows of each partition, in order. A key is read only for the rows that the keys before it left in play. */
function bestOf(batch: Batch, { partition, keys, count, totals }: TopNSink, isLast: boolean): Batch {
  const { space } = batch;
  const ordering = new Ordering(space, batch.length);
  const reading =
    ({ id }: Column) =>
    (rows: Flat): ScalarVector =>
      gather(space, batch.column(id) as ScalarVector, rows);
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
  const others = isLast ? 0 : invert(space, ordering.partitionStarts, rows.length);
  return totals.reduce(
    (best, { id }, index) =>
      best.with(id, addendsOf(space, withNulls(space, gather(space, sums[index], rows), others))),
    batch.take(rows),
  );
}

/** BIGINTs in the lane I64, with 0 for NULL. */
function addendsOf(space: Workspace, vector: Vector): Flat {
  const values = widen(space, flatten(space, vector), I64);
  return flat(I64, withNulls(space, values, values.nulls).address, values.length);
}

/** Whether a row sorts before one with these keys. */
function precedes(keys: readonly SortKey[], values: readonly Value[]): Expression {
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
