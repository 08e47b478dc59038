import { OPEN, rangeOf } from '../../pipeline/column-statistics.ts';
import { columnsRead, type Demand } from '../../pipeline/demand.ts';
import { type Flow, NO_ROWS, withSteps } from '../../pipeline/flow.ts';
import type { Constant } from '../../plan/expression.ts';
import type { Series } from '../../plan/plan.ts';
import { seriesLength } from './source.ts';

/** A series that depends on its row may be of any length. It is taken to be too long for the calling thread. */
const SERIES_ROWS = 2 ** 17;

/** A series that stands alone is a source, so that threads can share it. */
export function constantSeries(plan: Series, { reads }: Demand): Flow | undefined {
  const { input } = plan;
  const operands = [plan.start, plan.stop, plan.step];
  const standsAlone = input.kind === 'values' && input.rows.length === 1 && columnsRead(input, reads).length === 0;
  if (!standsAlone || operands.some(({ kind }) => kind !== 'constant')) return undefined;
  const [start, stop, step] = operands.map((operand) => (operand as Constant).value as bigint);
  const length = Number(seriesLength(start, stop, step));
  if (length === 0) return NO_ROWS;
  const range = step > 0n ? rangeOf(start, stop) : rangeOf(stop, start);
  const source = { kind: 'series', start, step, length } as const;
  return {
    pipelines: [{ source, steps: [], rowCount: length }],
    statistics: (id) => (id === plan.item.id ? range : OPEN),
    buffers: [],
  };
}

export function seriesByRow({ input, ...series }: Series, flow: Flow, { reads }: Demand): Flow {
  const { pipelines } = withSteps(flow, { ...series, carried: columnsRead(input, reads) });
  return {
    pipelines: pipelines.map((pipeline) => ({ ...pipeline, rowCount: pipeline.rowCount * SERIES_ROWS })),
    statistics: (id) => (id === series.item.id ? OPEN : flow.statistics(id)),
    buffers: flow.buffers,
  };
}
