import { BIGINT, frameColumnValues } from '@ordinaldb/columns';
import { EVERYTHING } from '../../pipeline/demand.ts';
import type { Execution } from '../../pipeline/execution.ts';
import { named } from '../../plan/build.ts';
import { type Expression, newColumn } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import { type Materialized, reread } from '../materialize/plan.ts';

/** The most rows that share some keys. Where arrays are among those, it is only a bound. */
export async function largestGroup(run: Execution, rows: Materialized, keys: readonly Expression[]): Promise<number> {
  const scalars = keys.filter(({ type }) => type.kind !== 'list');
  if (scalars.length === 0 || rows.rowCount === 0) return rows.rowCount;
  const columns = rows.columns.map(({ column }) => column);
  const input: Plan = { kind: 'values', columns, rows: [] };
  run.provided.set(input, () =>
    reread(
      rows,
      columns.map((column) => ({ column, source: column })),
    ),
  );
  const [size, most] = [newColumn('rows', BIGINT), newColumn('most', BIGINT)];
  const sizes: Plan = { kind: 'aggregate', input, keys: scalars.map(named), calls: [{ name: 'count', column: size }] };
  const flow = await run.flow(
    { kind: 'aggregate', input: sizes, keys: [], calls: [{ name: 'max', column: most, argument: size }] },
    EVERYTHING,
  );
  let largest = 0;
  for await (const frame of run.scheduler.output(flow, [most], 0, Number.POSITIVE_INFINITY))
    largest = Number(frameColumnValues(frame.columns[0], BIGINT)[0]);
  return largest;
}
