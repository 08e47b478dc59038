/** Collecting a flow, and reading it again. */

import { OPEN, rangeOf, type StatisticsByColumn } from '../../pipeline/column-statistics.ts';
import type { Execution } from '../../pipeline/execution.ts';
import { type Flow, materializedPipeline, type SpillBuffer } from '../../pipeline/flow.ts';
import { type Piece, rowCountOf } from '../../pipeline/spill-buffer.ts';
import type { Column } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import { type Bounds, type Collected, mergeBounds } from './sink.ts';
import type { MaterializedColumn } from './source.ts';

export interface Materialized {
  readonly columns: readonly MaterializedColumn[];
  readonly pieces: readonly Piece[];
  readonly rowCount: number;
  readonly statistics: StatisticsByColumn;
  readonly buffer: SpillBuffer;
}

/** Runs a flow to its end for the operator `owner`. The result takes over `into`, or else has a buffer of its own. */
export async function materialize(
  run: Execution,
  owner: Plan,
  flow: Flow,
  wanted: readonly Column[],
  into?: SpillBuffer,
): Promise<Materialized> {
  const columns: MaterializedColumn[] = [];
  for (const column of wanted) {
    const keySpace =
      column.type.kind === 'varchar'
        ? await run.domains.toMaterialize(flow.statistics(column.id), column.type)
        : undefined;
    columns.push({ column, keySpace });
  }
  const { results, buffer } = await run.drain(owner, flow, () => ({ kind: 'collect', columns }), { into });
  return materializedOf(columns, results, buffer);
}

export function materializedOf(
  columns: readonly MaterializedColumn[],
  results: readonly Collected[],
  buffer: SpillBuffer,
): Materialized {
  const pieces = results.flatMap(({ partitions }) => partitions[0]);
  const statistics: StatisticsByColumn = (id) => {
    const index = columns.findIndex(({ column }) => column.id === id);
    if (index < 0) return OPEN;
    const bounds = results.reduce((all: Bounds, result) => mergeBounds(all, result.bounds[index]), []);
    return columns[index].keySpace ?? (bounds === 'open' || bounds.length === 0 ? OPEN : rangeOf(bounds[0], bounds[1]));
  };
  return { columns, pieces, rowCount: rowCountOf(pieces), statistics, buffer };
}

/** The rows as they were materialized. The flow takes over the buffer. */
export function flowOf({ columns, pieces, statistics, buffer }: Materialized): Flow {
  return { pipelines: [materializedPipeline(columns, pieces)], statistics, buffers: [buffer] };
}

/** Emits each `column` with the materialized values of its `source`, and shares the buffer. */
export function reread(materialized: Materialized, reads: readonly { column: Column; source: Column }[]): Flow {
  const places = reads.map(({ source }) => materialized.columns.findIndex(({ column }) => column.id === source.id));
  const columns = reads.map(({ column }, index) => ({ ...materialized.columns[places[index]], column }));
  const statistics: StatisticsByColumn = (id) => {
    const read = reads.find(({ column }) => column.id === id);
    return read ? materialized.statistics(read.source.id) : OPEN;
  };
  return {
    pipelines: [materializedPipeline(columns, materialized.pieces, places)],
    statistics,
    buffers: [materialized.buffer.share()],
  };
}
