/**
 * Makes a function of one row into an implementation over vectors, with no boxing, bigint or string.
 *
 *   eachRow((text: Text) => text.byteLength)
 *   writing((out: TextWriter, left: Text, right: Text) => out.append(left).append(right))
 *
 * A row with a NULL argument is NULL, and the function does not see it. It takes and gives:
 *
 *   BOOLEAN                        0 or 1, and it may give a boolean
 *   FLOAT, DOUBLE                  a number
 *   integers, DECIMAL, DATE        a number, as the integer that is stored: 1.50 in DECIMAL(4, 2) is 150
 *   TIMESTAMP                      a `DayAndTime`
 *   TIME                           a number, in microseconds
 *   INTERVAL                       an `Interval`
 *   VARCHAR                        a `Text`
 *
 * It gives `null` for NULL, and `undefined` for a row that it leaves to the fallback. Rows whose integers are past 2^53
 * or past their type go there too. Without a fallback, such an argument is rounded, which suits a count or a position,
 * and such a result is an overflow.
 *
 * V8 shares type feedback among the closures of one literal. So write a literal for each function: in
 * `(apply) => eachRow((x) => apply(x))`, `apply` is not inlined.
 */

import {
  type DataType,
  eitherNull,
  exactRange,
  type Flat,
  flat,
  flatten,
  gather,
  isFloating,
  isTimestamp,
  laneBytes,
  laneOfType,
  list,
  narrow,
  type ScalarType,
  scatter,
  select,
  unlessEmpty,
  widen,
} from '@ordinaldb/columns';
import { F64, I32, I64, I128, SPAN, U8, type Workspace } from '@ordinaldb/runtime';
import { overflow } from './boxed.ts';
import type { Implementation, VectorFunction } from './function.ts';
import { type RowForm, type RowLoop, rowLoop } from './row-loop.ts';
import { Text, TextListWriter, TextWriter } from './text.ts';

/** Days since 1970-01-01, and microseconds since that day's midnight. A result's `micros` may run into other days. */
export interface DayAndTime {
  days: number;
  micros: number;
}

/** Its time is `clockDays` times 24 hours, plus `micros`. In an argument those two have one sign, and `micros` is under a day. */
export interface Interval {
  months: number;
  days: number;
  clockDays: number;
  micros: number;
}

type RowResult =
  number | boolean | Text | Readonly<Interval> | Readonly<DayAndTime> | TextListWriter | null | undefined;
export type RowFunction = (...values: never[]) => RowResult;

const ROWS_PER_CHECK = 1024;

const LANES: Record<RowForm, number> = {
  boolean: U8,
  int32: I32,
  int64: I64,
  int128: I128,
  float: F64,
  double: F64,
  timestamp: I64,
  interval: I128,
  span: SPAN,
};

/** A function that gives a number, a time, or a part of one of its texts. */
export function eachRow(apply: RowFunction, fallback?: Implementation): Implementation {
  return looping(apply, false, fallback);
}

/** A function whose first parameter is a `TextWriter`, or for a VARCHAR[] a `TextListWriter`. It gives that back. */
export function writing(apply: RowFunction, fallback?: Implementation): Implementation {
  return looping(apply, true, fallback);
}

function formOf(type: DataType, lane: number): RowForm {
  if (lane === SPAN) return 'span';
  if (isFloating(type)) return type.kind as RowForm;
  if (type.kind === 'boolean') return 'boolean';
  if (isTimestamp(type)) return 'timestamp';
  if (type.kind === 'interval') return 'interval';
  return lane <= I32 ? 'int32' : lane === I64 ? 'int64' : 'int128';
}

function resultFormOf(type: DataType): RowForm {
  const form = formOf(type, type.kind === 'list' ? SPAN : laneOfType(type));
  return form === 'int128' ? 'int64' : form;
}

function viewOf({ heap: { buffer } }: Workspace, { lane, address, length }: Flat): ArrayBufferView {
  if (lane === U8) return new Uint8Array(buffer, address, length);
  if (lane === F64) return new Float64Array(buffer, address, length);
  if (lane === SPAN) return new Uint32Array(buffer, address, 2 * length);
  return new Int32Array(buffer, address, (length * laneBytes(lane)) / 4);
}

function cursorOf(space: Workspace, form: RowForm): Text | DayAndTime | Interval | undefined {
  if (form === 'interval') return { months: 0, days: 0, clockDays: 0, micros: 0.5 };
  if (form === 'span') return new Text(space);
  return form === 'timestamp' ? { days: 0, micros: 0.5 } : undefined;
}

function boundsOf(type: DataType, form: RowForm): number[] {
  if (form !== 'int32' && form !== 'int64') return [0, 0];
  const [least, greatest] = exactRange(type).map(Number);
  return [Math.max(least, Number.MIN_SAFE_INTEGER), Math.min(greatest, Number.MAX_SAFE_INTEGER)];
}

/** Fills in the rows of a mask by a slower function. `results` are still being made, and have a mask of NULLs. */
export function decideRest(
  space: Workspace,
  results: Flat,
  undecided: number,
  args: readonly Flat[],
  general: VectorFunction,
  type: DataType,
): Flat {
  return decideRows(space, results, select(space, undecided, results.length), args, general, type);
}

/** The same, for a list of rows. */
export function decideRows(
  space: Workspace,
  results: Flat,
  rows: Flat,
  args: readonly Flat[],
  general: VectorFunction,
  type: DataType,
): Flat {
  const some = args.map((values) => gather(space, values, rows));
  const all = widen(space, results, Math.max(results.lane, laneOfType(type as ScalarType)));
  scatter(space, flatten(space, general(space, some, rows.length)), rows, all);
  return all;
}

function looping(apply: RowFunction, writes: boolean, fallback: Implementation | undefined): Implementation {
  return (call) => {
    const { type } = call;
    const result = resultFormOf(type);
    const [least, greatest] = boundsOf(type, result);
    const largestArg = fallback ? Number.MAX_SAFE_INTEGER : Number.POSITIVE_INFINITY;
    const general = fallback?.(call);
    const loops = new Map<string, RowLoop>();

    return (space, vectors, length) => {
      const given = vectors.map((vector) => narrow(space, flatten(space, vector)));
      const args = given.map(({ lane }, index) => formOf(call.args[index].type, lane));
      const loop = loops.get(args.join()) ?? rowLoop(apply, { args, result, writes });
      loops.set(args.join(), loop);

      const givenNulls = given.reduce((mask, { nulls }) => eitherNull(space, mask, nulls, length), 0);
      const nulls = givenNulls ? space.clone(givenNulls, length) : space.zeroed(length);
      const undecided = space.zeroed(length);
      let results = flat(LANES[result], space.zeroed(length * laneBytes(LANES[result])), length, nulls);
      const writer = !writes ? undefined : type.kind === 'list' ? new TextListWriter(space) : new TextWriter(space);
      const data = {
        apply,
        inputs: given.map((values, index) => viewOf(space, widen(space, values, LANES[args[index]]))),
        cursors: args.map((form) => cursorOf(space, form)),
        writer,
        nulls: new Uint8Array(space.heap.buffer, nulls, length),
        undecided: new Uint8Array(space.heap.buffer, undecided, length),
        results: viewOf(space, results),
        largestArg,
        least,
        greatest,
      };
      for (let from = 0; from < length; from += ROWS_PER_CHECK) {
        space.checkStop();
        loop(data, from, Math.min(length, from + ROWS_PER_CHECK));
      }

      if (unlessEmpty(space, undecided, length)) {
        if (!general) throw overflow(type, call.name);
        if (type.kind === 'list') return general(space, given, length);
        results = decideRest(space, results, undecided, given, general, type);
      }
      results = flat(results.lane, results.address, length, unlessEmpty(space, nulls, length));
      return writer instanceof TextListWriter ? list(results, writer.items) : results;
    };
  };
}
