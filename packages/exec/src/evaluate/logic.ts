/** AND, OR and CASE: the expressions that evaluate their operands for only some rows. */

import { AND_NOT, I32, OR, U8, type Workspace } from '@ordinaldb/runtime';
import {
  combine,
  concat,
  type Flat,
  flat,
  flatten,
  gather,
  invert,
  scatter,
  select,
  sequence,
  unlessEmpty,
  type Vector,
  widen,
} from '@ordinaldb/storage';
import { columnsOf, type Logic } from '../plan/expression.ts';
import type { Batch, Evaluator } from './batch.ts';
import { isSimpleTest } from './properties.ts';

/** A simple test runs on all rows, which spares gathering them, until fewer than this share are undecided. */
const SPARSE_SHARE = 1 / 8;
/** Past this many operands, each one's scratch memory is reused for the next. */
const MANY_OPERANDS = 8;

export function booleansOf(space: Workspace, vector: Vector): Flat {
  return widen(space, flatten(space, vector), U8);
}

/** The mask of the rows where a BOOLEAN is true. */
export function truthOf(space: Workspace, vector: Vector): number {
  const { address, nulls, length } = booleansOf(space, vector);
  return nulls ? combine(space, AND_NOT, address, nulls, length) : address;
}

/** A false operand decides an AND, and a true one an OR. A row that stays undecided is NULL if any operand was. */
export function compileLogic(space: Workspace, expression: Logic, operands: readonly Evaluator[]): Evaluator {
  const { kernels } = space;
  const isAnd = expression.kind === 'and';
  const isSimple = expression.args.map(isSimpleTest);
  const columns = operands.length > MANY_OPERANDS ? columnsOf([expression]) : undefined;

  const evaluateSome = (operand: Evaluator, batch: Batch, mask: number): Flat => {
    const rows = select(space, mask, batch.length);
    const all = flat(U8, space.zeroed(batch.length), batch.length, space.zeroed(batch.length));
    scatter(space, booleansOf(space, operand(batch.keep(rows))), rows, all);
    return all;
  };

  return (batch) => {
    const { length } = batch;
    const undecided = invert(space, space.zeroed(length), length);
    const sawNull = space.zeroed(length);
    const apply = (index: number, left: number): void => {
      const isWhole = left === length || (isSimple[index] && left > length * SPARSE_SHARE);
      const { address, nulls } = isWhole
        ? booleansOf(space, operands[index](batch))
        : evaluateSome(operands[index], batch, undecided);
      const decisive = isAnd ? invert(space, address, length) : address;
      kernels.combineMasks(
        AND_NOT,
        undecided,
        nulls ? combine(space, AND_NOT, decisive, nulls, length) : decisive,
        length,
        undecided,
      );
      if (nulls) kernels.combineMasks(OR, sawNull, nulls, length, sawNull);
    };
    // A column that was first read inside a scope would not outlast it.
    for (const { id } of columns ?? []) batch.column(id);
    for (let index = 0, left = length; index < operands.length && left > 0; index++) {
      if (columns) space.scope(() => apply(index, left));
      else apply(index, left);
      left = kernels.countMask(undecided, length);
    }
    const decided = invert(space, undecided, length);
    return flat(
      U8,
      isAnd ? undecided : decided,
      length,
      unlessEmpty(space, combine(space, AND_NOT, sawNull, decided, length), length),
    );
  };
}

export function compileCase(space: Workspace, args: readonly Evaluator[]): Evaluator {
  return (batch) => {
    const results: Vector[] = [];
    const places = flat(I32, space.allocate(batch.length * 4), batch.length);
    let rest = sequence(space, 0, batch.length);
    let remaining = batch;
    const settle = (rows: Flat, result: Evaluator): void => {
      scatter(space, sequence(space, batch.length - rest.length, rows.length), rows, places);
      results.push(result(batch.keep(rows)));
    };
    for (let index = 0; index + 1 < args.length && rest.length > 0; index += 2) {
      const mask = unlessEmpty(space, truthOf(space, args[index](remaining)), rest.length);
      if (!mask) continue;
      settle(gather(space, rest, select(space, mask, rest.length)), args[index + 1]);
      rest = gather(space, rest, select(space, invert(space, mask, rest.length), rest.length));
      remaining = batch.keep(rest);
    }
    if (rest.length > 0 || results.length === 0) settle(rest, args[args.length - 1]);
    return gather(space, concat(space, results), places);
  };
}
