/** AND and OR, which evaluate an operand for only the rows that are undecided. */

import {
  combine,
  type Flat,
  flat,
  flatten,
  invert,
  scatter,
  select,
  unlessEmpty,
  type Vector,
  widen,
} from '@ordinaldb/columns';
import { AND, AND_NOT, OR, U8, type Workspace } from '@ordinaldb/runtime';
import { type ColumnId, type Compare, columnsOf, type Expression, type Logic } from '../plan/expression.ts';
import type { Batch, Evaluator } from './batch.ts';
import { compileBounds, isBound } from './comparisons.ts';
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

interface Operand {
  readonly evaluate: Evaluator;
  readonly isSimple: boolean;
}

/** In an AND, the bounds on a column become one operand, in the place of the first. */
function operandsOf(space: Workspace, { kind, args }: Logic, evaluators: readonly Evaluator[]): Operand[] {
  const boundedBy = (test: Expression): ColumnId | undefined =>
    kind === 'and' && isBound(test) && test.operator !== '<>' && test.args[0].kind === 'column'
      ? test.args[0].id
      : undefined;
  const bounds = new Map<ColumnId | undefined, Expression[]>();
  for (const arg of args) {
    const id = boundedBy(arg);
    if (bounds.has(id)) bounds.get(id)?.push(arg);
    else bounds.set(id, [arg]);
  }
  return args.flatMap((arg, index) => {
    const id = boundedBy(arg);
    if (id === undefined) return { evaluate: evaluators[index], isSimple: isSimpleTest(arg) };
    const tests = bounds.get(id) as Compare[] | undefined;
    bounds.delete(id);
    return tests ? { evaluate: compileBounds(space, tests, (batch) => batch.column(id)), isSimple: true } : [];
  });
}

/** A false operand decides an AND, and a true one an OR. A row that stays undecided is NULL if any operand was. */
export function compileLogic(space: Workspace, expression: Logic, evaluators: readonly Evaluator[]): Evaluator {
  const { kernels } = space;
  const isAnd = expression.kind === 'and';
  const operands = operandsOf(space, expression, evaluators);
  if (operands.length === 1) return operands[0].evaluate;
  const columns = operands.length > MANY_OPERANDS ? columnsOf([expression]) : undefined;

  const evaluateSome = (operand: Evaluator, batch: Batch, mask: number): Flat => {
    const rows = select(space, mask, batch.length);
    const some = booleansOf(space, operand(batch.keep(rows)));
    const all = flat(U8, space.zeroed(batch.length), batch.length, some.nulls && space.zeroed(batch.length));
    scatter(space, some, rows, all);
    return all;
  };

  return (batch) => {
    const { length } = batch;
    const undecided = space.allocate(length);
    const sawNull = space.zeroed(length);
    let hasNulls = false;
    kernels.broadcast(1, space.store(Uint8Array.of(1)), length, undecided);
    const apply = ({ evaluate, isSimple }: Operand, left: number): void => {
      const isWhole = left === length || (isSimple && left > length * SPARSE_SHARE);
      const { address, nulls } = isWhole
        ? booleansOf(space, evaluate(batch))
        : evaluateSome(evaluate, batch, undecided);
      // A NULL decides nothing, so it passes for true in an AND and for false in an OR.
      const values = nulls ? combine(space, isAnd ? OR : AND_NOT, address, nulls, length) : address;
      kernels.combineMasks(isAnd ? AND : AND_NOT, undecided, values, length, undecided);
      if (nulls) kernels.combineMasks(OR, sawNull, nulls, length, sawNull);
      hasNulls ||= nulls !== 0;
    };
    // A column that was first read inside a scope would not outlast it.
    for (const { id } of columns ?? []) batch.column(id);
    for (const [index, operand] of operands.entries()) {
      const left = index === 0 ? length : kernels.countMask(undecided, length);
      if (left === 0) break;
      if (columns) space.scope(() => apply(operand, left));
      else apply(operand, left);
    }
    const nulls = hasNulls ? unlessEmpty(space, combine(space, AND, sawNull, undecided, length), length) : 0;
    return flat(U8, isAnd ? undecided : invert(space, undecided, length), length, nulls);
  };
}
