/**
 * Every aggregate, over ranges of sorted rows: a window's frames, or groups. Rows that a call skips are taken out
 * first and the ranges closed up, so no algorithm meets a NULL.
 */

import {
  BIGINT,
  concat,
  type DataType,
  DOUBLE,
  eitherNull,
  type Flat,
  flat,
  flatten,
  gather,
  invert,
  list,
  nullsOf,
  Ordering,
  retain,
  type ScalarVector,
  select,
  unlessEmpty,
  type Vector,
  withNulls,
} from '@ordinaldb/columns';
import { SPAN, type Workspace } from '@ordinaldb/runtime';
import { Batch } from '../../expression/batch.ts';
import { compile } from '../../expression/compile.ts';
import { comparable } from '../../expression/list-keys.ts';
import { truthOf } from '../../expression/logic.ts';
import { type ColumnId, cast, type Expression, newColumn } from '../../plan/expression.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { aggregateType } from '../aggregate/result-type.ts';
import { call as callFunction } from '../scalar/catalog.ts';
import { asVector, countsBefore, doubles, integers, NO_ROW, numbersOf, pick, type Ranges, rank } from './arrays.ts';
import { momentsOf } from './moments.ts';
import { commonestRows, firstOccurrences, lowestRows, rowsAtPlace } from './order-statistics.ts';
import { accumulateRanges, doubleStates, foldRanges } from './range-fold.ts';

/** Some rows, and ranges of them. */
export interface Ranged {
  readonly batch: Batch;
  readonly ranges: Ranges;
}

const KEEP_NULLS: readonly AggregateCall['name'][] = ['list', 'first', 'last'];
/** The columns of the batch of a call's arguments. */
const [VALUE, SECOND] = [0, 1] as ColumnId[];

/** Without the rows that a mask lacks. */
export function only({ batch, ranges }: Ranged, mask: number): Ranged {
  const { space, length } = batch;
  const before = asVector(countsBefore(space, mask, length));
  const moved = (edges: Int32Array): Int32Array =>
    new Int32Array(space.heap.buffer, gather(space, before, asVector(edges)).address, edges.length);
  return {
    batch: batch.keep(select(space, mask, length)),
    ranges: { starts: moved(ranges.starts), ends: moved(ranges.ends) },
  };
}

/** With `distinct`, and for `mode`, ranges start together or do not overlap. With `order`, they tile the rows. */
export function aggregateRanges(input: Ranged, call: AggregateCall): Vector {
  const { space } = input.batch;
  const evaluate = (expression: Expression): Vector => compile(space, expression)(rows.batch);
  let rows = input;
  if (call.filter) rows = only(rows, truthOf(space, evaluate(call.filter)));
  if (call.order?.length) rows = { ...rows, batch: rows.batch.take(orderWithin(rows, call.order)) };

  const args = [call.argument, call.second].flatMap((arg) => (arg ? evaluate(arg) : []));
  const { length } = rows.batch;
  rows = { ...rows, batch: new Batch(space, length, (id) => args[id]) };
  const nulls = args.reduce((mask, arg) => eitherNull(space, mask, nullsOf(space, arg), length), 0);
  if (nulls && !KEEP_NULLS.includes(call.name)) rows = only(rows, invert(space, nulls, length));
  if (call.distinct) {
    const firsts = firstOccurrences(space, rank(space, rows.batch.column(VALUE)), rows.ranges);
    const mask = space.allocate(firsts.length);
    for (let row = 0; row < firsts.length; row++) space.heap.u8[mask + row] = Number(firsts[row] === row);
    rows = only(rows, mask);
  }
  return compute(rows, call);
}

function orderWithin({ batch, ranges }: Ranged, keys: NonNullable<AggregateCall['order']>): Flat {
  const { space, length } = batch;
  const rangeOfRow = integers(space, length);
  for (const [range, start] of ranges.starts.entries()) rangeOfRow.fill(range, start, ranges.ends[range]);
  const ordering = new Ordering(space, length);
  ordering.refine(() => asVector(rangeOfRow));
  for (const { value, descending, nullsFirst } of keys) {
    const key = comparable(space, compile(space, value)(batch));
    ordering.refine((rows) => gather(space, key, rows), descending, nullsFirst);
  }
  return ordering.rows;
}

function compute({ batch, ranges }: Ranged, call: AggregateCall): Vector {
  const { space } = batch;
  const { name, column } = call;
  const { starts, ends } = ranges;
  const perRange = (value: (start: number, end: number) => number): Int32Array => {
    const results = integers(space, starts.length);
    for (let range = 0; range < results.length; range++) results[range] = value(starts[range], ends[range]);
    return results;
  };
  const counts = asVector(perRange((start, end) => end - start));
  if (name === 'count') return counts;

  const values = batch.column(VALUE);
  const nullIfEmpty = (results: Flat): Flat => withNulls(space, results, emptyRanges(space, ranges));
  const numbers = (vector: Vector): Float64Array => numbersOf(space, vector).values;
  switch (name) {
    case 'total':
    case 'tally':
    case 'min':
    case 'max':
      return accumulateRanges(space, call, values, ranges);
    case 'sum':
      return nullIfEmpty(accumulateRanges(space, { name: 'total', column }, values, ranges) as Flat);
    case 'avg': {
      const total = newColumn('total', aggregateType('sum', call.argument?.type) as DataType);
      const operands = [accumulateRanges(space, { name: 'total', column: total }, values, ranges), nullIfEmpty(counts)];
      const count = newColumn('count', BIGINT);
      const mean = compile(space, callFunction('divide', [cast(total, DOUBLE), cast(count, DOUBLE)]));
      return mean(Batch.of(space, starts.length, [total, count], (index) => operands[index]));
    }
    case 'product': {
      const combiner = doubleStates(space, 1, 1, (into, target, from, source) => {
        into[target] *= from[source];
      });
      return nullIfEmpty(asVector(foldRanges(space, combiner, numbers(values), batch.length, ranges)));
    }
    case 'var_samp':
    case 'var_pop':
    case 'covar_samp':
    case 'covar_pop':
    case 'corr':
      return momentsOf(space, name, numbers(values), numbers(call.second ? batch.column(SECOND) : values), ranges);
    case 'quantile_cont':
      return nullIfEmpty(interpolate(space, flatten(space, values), ranges, numbers(batch.column(SECOND))[0]));
    case 'quantile_disc': {
      const [share] = numbers(batch.column(SECOND));
      const placeOf = (length: number): number => Math.max(1, length - Math.floor(length - length * share)) - 1;
      return pick(space, values, rowsAtPlace(space, rank(space, values), ranges, placeOf));
    }
    case 'mode':
      return pick(space, values, commonestRows(space, rank(space, values), ranges));
    case 'arg_min':
    case 'arg_max': {
      const ranking = rank(space, batch.column(SECOND), name === 'arg_max');
      return pick(space, values, lowestRows(space, ranking, ranges));
    }
    case 'first':
    case 'last':
      return pick(
        space,
        values,
        perRange((start, end) => (start === end ? NO_ROW : name === 'first' ? start : end - 1)),
      );
    case 'list':
      return list(
        nullIfEmpty(
          spansOf(
            space,
            ranges,
            (start) => start,
            (end) => end,
          ),
        ),
        values as ScalarVector,
      );
    case 'string_agg':
      return nullIfEmpty(joinTexts(space, values, batch.column(SECOND), ranges));
  }
}

function emptyRanges(space: Workspace, { starts, ends }: Ranges): number {
  const mask = space.allocate(starts.length);
  const { u8 } = space.heap;
  for (let range = 0; range < starts.length; range++) u8[mask + range] = Number(starts[range] === ends[range]);
  return unlessEmpty(space, mask, starts.length);
}

function interpolate(space: Workspace, vector: Flat, ranges: Ranges, share: number): Flat {
  const { values } = numbersOf(space, vector);
  const ranking = rank(space, vector);
  const [below, above] = [Math.floor, Math.ceil].map((round) =>
    rowsAtPlace(space, ranking, ranges, (length) => round((length - 1) * share)),
  );
  const results = doubles(space, below.length);
  for (let range = 0; range < results.length; range++) {
    const part = ((ranges.ends[range] - ranges.starts[range] - 1) * share) % 1;
    const [low, high] = [values[below[range]], values[above[range]]];
    results[range] = low === high ? low : low * (1 - part) + high * part;
  }
  return asVector(results);
}

/** Spans from where `from` puts a range's start to where `to` puts its end. Those of empty ranges mean nothing. */
function spansOf(space: Workspace, ranges: Ranges, from: (start: number) => number, to: (end: number) => number): Flat {
  const { starts, ends } = ranges;
  const fields = integers(space, 2 * starts.length);
  for (let range = 0; range < starts.length; range++) {
    fields[2 * range] = from(starts[range]);
    fields[2 * range + 1] = to(ends[range]) - from(starts[range]);
  }
  return flat(SPAN, fields.byteOffset, starts.length);
}

/** All texts are joined once, each after its separator, and every result is a part of that. */
function joinTexts(space: Workspace, texts: Vector, separators: Vector, ranges: Ranges): Flat {
  const { length } = texts;
  const order = integers(space, 2 * length);
  for (let place = 0; place < order.length; place++) order[place] = (place & 1) * length + (place >> 1);
  const { address } = retain(space, gather(space, concat(space, [separators, texts]) as Flat, asVector(order)), space);
  // Four numbers a row: the start and length of its separator, and of its text.
  const fields = new Uint32Array(space.heap.buffer, address, 4 * length);
  return spansOf(
    space,
    ranges,
    (start) => fields[4 * start + 2],
    (end) => fields[4 * end - 2] + fields[4 * end - 1],
  );
}
