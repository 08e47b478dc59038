import { frameColumnValues, type Value } from '@ordinaldb/columns';
import { type Column, outputOf, type Plan, type Query } from '@ordinaldb/exec';

/** One row of a plan's result. A column that the plan lacks is NULL. */
export type Row = (column: Column) => Value;

export const EMPTY_ROW: Row = () => null;

export async function forEachRow(query: Query, plan: Plan, visit: (row: Row) => void): Promise<void> {
  const columns = outputOf(plan);
  for await (const frame of query.frames(plan)) {
    const values = new Map(columns.map(({ id, type }, index) => [id, frameColumnValues(frame.columns[index], type)]));
    for (let row = 0; row < frame.rowCount; row++) visit(({ id }) => values.get(id)?.[row] ?? null);
  }
}
