import { frameColumnOf } from '@ordinaldb/columns';
import type { Execution } from '../../pipeline/execution.ts';
import type { Flow } from '../../pipeline/flow.ts';
import { chunkOf, loadedFlow } from '../../pipeline/load.ts';
import { piecesOf } from '../../pipeline/spill-buffer.ts';
import type { Values } from '../../plan/plan.ts';

export function valuesFlow(run: Execution, { columns, rows }: Values): Flow {
  const values = columns.map(({ type }, index) =>
    frameColumnOf(
      rows.map((row) => row[index]),
      type,
    ),
  );
  const buffer = run.scheduler.newBuffer();
  return loadedFlow(
    columns,
    piecesOf(buffer.arena, chunkOf(buffer.arena, { rowCount: rows.length, columns: values })),
    buffer,
  );
}
