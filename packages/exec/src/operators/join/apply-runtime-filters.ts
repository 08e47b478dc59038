/** Where runtime filters meet the rows. */

import { greater, isBig, lesser } from '@ordinaldb/columns';
import type { TableState } from '@ordinaldb/storage';
import type { StatisticsByColumn } from '../../pipeline/column-statistics.ts';
import type { Flow } from '../../pipeline/flow.ts';
import type { Expression } from '../../plan/expression.ts';
import { and, compare, constant } from '../../plan/expression.ts';
import type { Scan } from '../../plan/plan.ts';
import { rowSet } from '../scan/block-rows.ts';
import { candidateBlocks } from '../scan/prune-blocks.ts';
import { type RuntimeFilter, USELESS_SHARE } from './runtime-filter.ts';

/** A runtime filter that lets less than this share pass goes before any other filter. */
const EAGER_SHARE = 1 / 8;

/** The share of rows that pass, if they are spread evenly over their column's range. */
export function passingShare(
  { column, least, greatest, density }: RuntimeFilter,
  statistics: StatisticsByColumn,
): number {
  const known = statistics(column.id);
  if (known.kind !== 'range') return density / 2;
  const overlap = lesser(greatest, known.greatest) - greater(least, known.least) + 1n;
  return (density * Number(overlap)) / Number(known.greatest - known.least + 1n);
}

/** Puts the runtime filters that are worth it around the steps of a flow that has just left its source, the finest first. */
export function withRuntimeFilters(flow: Flow, runtimeFilters: readonly RuntimeFilter[]): Flow {
  if (runtimeFilters.length === 0) return flow;
  const ranked = runtimeFilters
    .map((runtimeFilter) => ({ runtimeFilter, share: passingShare(runtimeFilter, flow.statistics) }))
    .sort((a, b) => a.share - b.share);
  const within = (from: number, to: number): RuntimeFilter[] =>
    ranked.filter(({ share }) => share >= from && share < to).map(({ runtimeFilter }) => runtimeFilter);
  const [early, late] = [within(Number.NEGATIVE_INFINITY, EAGER_SHARE), within(EAGER_SHARE, USELESS_SHARE)];
  const share = Math.min(1, ranked[0].share);
  const pipelines = flow.pipelines.map((pipeline) => ({
    ...pipeline,
    steps: [...early, ...pipeline.steps, ...late],
    passingShare: Math.min(share, pipeline.passingShare ?? 1),
  }));
  return { ...flow, pipelines };
}

export function rangeTests(runtimeFilters: readonly RuntimeFilter[]): Expression[] {
  return runtimeFilters.flatMap(({ column, least, greatest }) => {
    const bound = (value: bigint) => constant(isBig(column.type) ? value : Number(value), column.type);
    return [compare(column, '>=', bound(least)), compare(column, '<=', bound(greatest))];
  });
}

/** The scan without the blocks that lie outside some runtime filter's range. */
export function withinRanges(table: TableState, scan: Scan, runtimeFilters: readonly RuntimeFilter[]): Scan {
  if (runtimeFilters.length === 0 || scan.weight) return scan;
  const blocks = candidateBlocks(table, { ...scan, filter: and(rangeTests(runtimeFilters)) });
  return { ...scan, within: rowSet(scan.within?.rowCount ?? Number.POSITIVE_INFINITY, blocks) };
}
