import { type Frame, type FrameColumn, toFrameColumn, toVector } from '@ordinaldb/columns';
import { type Heap, withWorkspace } from '@ordinaldb/runtime';
import type { Column, Expression } from '../plan/expression.ts';
import { Batch } from './batch.ts';
import { compile } from './compile.ts';

/** An expression's value for each row of a frame, which has `columns` and at least one row. */
export function evaluateOver(
  heap: Heap,
  expression: Expression,
  columns: readonly Column[],
  frame: Frame,
): FrameColumn {
  return withWorkspace(heap, (space) => {
    const batch = Batch.of(space, frame.rowCount, columns, (index) => toVector(space.arena, frame.columns[index]));
    return toFrameColumn(space, compile(space, expression)(batch));
  });
}
