import { OPEN, type StatisticsByColumn } from '../../pipeline/column-statistics.ts';
import type { Demand } from '../../pipeline/demand.ts';
import type { Execution } from '../../pipeline/execution.ts';
import type { Flow } from '../../pipeline/flow.ts';
import type { Scan } from '../../plan/plan.ts';
import { withinRanges, withRuntimeFilters } from '../join/apply-runtime-filters.ts';
import { scanPipeline } from './plan.ts';

export function scanFlow(run: Execution, scan: Scan, { runtimeFilters }: Demand): Flow {
  const table = run.snapshot.table(scan.table);
  const statistics: StatisticsByColumn = (id) => {
    const found = scan.columns.find(({ column }) => column.id === id);
    return found ? run.domains.stored(scan, found.source) : OPEN;
  };
  const pipeline = scanPipeline(table, withinRanges(table, scan, runtimeFilters), run.scheduler.batchRows);
  return withRuntimeFilters({ pipelines: [pipeline], statistics, buffers: [] }, runtimeFilters);
}
