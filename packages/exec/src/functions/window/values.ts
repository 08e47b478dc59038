/** The window functions that give another row's value. */

import { BIGINT, canCast, concat, converter, invert, nullsOf, typeName, type Vector } from '@ordinaldb/columns';
import { OrdinalError, type Workspace } from '@ordinaldb/runtime';
import { compile } from '../../expression/compile.ts';
import { cast, constant, type Expression } from '../../plan/expression.ts';
import type { WindowCall } from '../../plan/window.ts';
import { countsBefore, integers, NO_ROW, numbersOf, pick } from '../aggregate/arrays.ts';
import { coerce, coercesTo, NULL } from '../coercion.ts';
import { NEEDS_MORE_ROWS, type SortedRows, type WindowFunction } from './definition.ts';
import { framesOf, withoutExcluded } from './frames.ts';
import { isCount } from './ranks.ts';

/** The rows that a call counts: how many come before each row, and which row each of them is. */
function counted(space: Workspace, values: Vector, { ignoreNulls }: WindowCall) {
  const { length } = values;
  const nulls = ignoreNulls && nullsOf(space, values);
  const rowAt = integers(space, length + 1);
  if (!nulls) {
    space.kernels.sequence(0, 1, length + 1, rowAt.byteOffset);
    return { before: rowAt, rowAt };
  }
  const before = countsBefore(space, invert(space, nulls, length), length);
  for (let row = 0; row < length; row++) rowAt[before[row]] = row;
  return { before, rowAt };
}

function shifted(rows: SortedRows, call: WindowCall): Vector {
  const { batch, partitions, first, end } = rows;
  const { space, length } = batch;
  const argument = (index: number): Vector => compile(space, call.args[index])(batch);
  const values = argument(0);
  const { before, rowAt } = counted(space, values, call);
  const { values: offsets, nulls } = numbersOf(space, argument(1));
  const hasDefault = call.args[2].kind !== 'constant' || call.args[2].value !== null;
  const sign = call.name === 'lag' ? -1 : 1;
  const { starts, ends, ofRow } = partitions;
  const sources = integers(space, length);
  for (let row = first; row < end; row++) {
    const offset = sign * offsets[row];
    const place = offset < 0 ? before[row] + offset : before[row + 1] + offset - 1;
    if (nulls?.[row]) sources[row] = NO_ROW;
    else if (offset === 0) sources[row] = row;
    else if (place >= before[starts[ofRow[row]]] && place < before[ends[ofRow[row]]]) sources[row] = rowAt[place];
    else if (
      offset < 0 ? ofRow[row] === 0 && rows.before.rowCount > 0 : ends[ofRow[row]] === length && rows.after.rowCount > 0
    )
      throw NEEDS_MORE_ROWS;
    else sources[row] = hasDefault ? length + row : NO_ROW;
  }
  return pick(space, hasDefault ? concat(space, [values, argument(2)]) : values, sources);
}

function valueInFrame(rows: SortedRows, call: WindowCall): Vector {
  const { space, length } = rows.batch;
  const [values, position] = call.args.map((arg) => compile(space, arg)(rows.batch));
  const { before, rowAt } = counted(space, values, call);
  const parts = withoutExcluded(rows, call.frame, framesOf(rows, call.frame));
  const isBackwards = call.name === 'last_value';
  // How many rows each has yet to pass over. It is negative once it has found its own, or if it has none.
  const left = new Float64Array(space.heap.buffer, space.zeroed(length * 8), length);
  if (position) {
    const { values: positions, nulls } = numbersOf(space, position);
    for (let row = 0; row < length; row++) left[row] = nulls?.[row] ? -1 : positions[row] - 1;
  }
  const sources = integers(space, length).fill(NO_ROW);
  for (const { starts, ends } of isBackwards ? parts.toReversed() : parts) {
    for (let row = 0; row < length; row++) {
      const first = before[starts[row]];
      const end = before[ends[row]];
      if (left[row] >= 0 && left[row] < end - first) sources[row] = rowAt[isBackwards ? end - 1 : first + left[row]];
      left[row] -= end - first;
    }
  }
  return pick(space, values, sources);
}

/** As in DuckDB, the default is cast to the value's type. One that does not convert is an error only if it is evaluated. */
function asDefault(otherwise: Expression, { type }: Expression): Expression {
  const converts = (): boolean =>
    otherwise.kind === 'constant' && converter(otherwise.type, type)(otherwise.value) !== undefined;
  if (otherwise.kind === 'constant' && otherwise.value === null) return constant(null, type);
  if (canCast(otherwise.type, type)) return converts() ? coerce(otherwise, type) : cast(otherwise, type);
  if (coercesTo(otherwise, type)) return coerce(otherwise, type);
  throw new OrdinalError('TYPE_MISMATCH', `Cannot cast ${typeName(otherwise.type)} to ${typeName(type)}.`);
}

export const VALUES: readonly WindowFunction[] = [
  ...['lag', 'lead'].map(
    (name): WindowFunction => ({
      names: [name],
      signatures: [['any'], ['any', 'count']],
      bind: ([value, offset = constant(1n, BIGINT), otherwise = NULL, ...rest]) =>
        value !== undefined &&
        rest.length === 0 &&
        isCount(offset) && { args: [value, coerce(offset, BIGINT), asDefault(otherwise, value)], type: value.type },
      evaluate: shifted,
      takesIgnoreNulls: true,
    }),
  ),
  ...['first', 'last'].map(
    (name): WindowFunction => ({
      names: [`${name}_value`],
      signatures: [['any']],
      bind: (args) => args.length === 1 && { args, type: args[0].type },
      evaluate: valueInFrame,
      readsFrame: true,
      aggregate: name,
      takesIgnoreNulls: true,
    }),
  ),
  {
    names: ['nth_value'],
    signatures: [['any', 'count']],
    bind: (args) =>
      args.length === 2 && isCount(args[1]) && { args: [args[0], coerce(args[1], BIGINT)], type: args[0].type },
    evaluate: valueInFrame,
    readsFrame: true,
    takesIgnoreNulls: true,
  },
];
