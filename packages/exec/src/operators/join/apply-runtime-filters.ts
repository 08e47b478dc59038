/** Where runtime filters meet the rows. */

import { greater, isBig, lesser } from '@ordinaldb/columns';
import type { TableState } from '@ordinaldb/storage';
import type { Traits } from '../../pipeline/column-statistics.ts';
import type { Flow } from '../../pipeline/flow.ts';
import type { Expression } from '../../plan/expression.ts';
import { and, compare, constant } from '../../plan/expression.ts';
import type { Scan } from '../../plan/plan.ts';
import { candidateBlocks } from '../scan/prune-blocks.ts';
import type { Sieve } from './runtime-filter.ts';

/** A sieve that lets more than this share pass costs more than it saves; one below the other goes before any filter. */
const USELESS_SHARE = 0.9;
const EAGER_SHARE = 1 / 8;

/** The share of rows that pass, if they are spread evenly over their column's range. */
function passingShare({ column, least, greatest, density }: Sieve, traits: Traits): number {
  const trait = traits(column.id);
  if (trait.kind !== 'range') return density / 2;
  const overlap = lesser(greatest, trait.greatest) - greater(least, trait.least) + 1n;
  return (density * Number(overlap)) / Number(trait.greatest - trait.least + 1n);
}

/** Puts the sieves that are worth it around the steps of a flow that has just left its source, the finest first. */
export function sifted(flow: Flow, sieves: readonly Sieve[]): Flow {
  if (sieves.length === 0) return flow;
  const ranked = sieves
    .map((sieve) => ({ sieve, share: passingShare(sieve, flow.traits) }))
    .sort((a, b) => a.share - b.share);
  const within = (from: number, to: number): Sieve[] =>
    ranked.filter(({ share }) => share >= from && share < to).map(({ sieve }) => sieve);
  const [early, late] = [within(Number.NEGATIVE_INFINITY, EAGER_SHARE), within(EAGER_SHARE, USELESS_SHARE)];
  const pipelines = flow.pipelines.map((pipeline) => ({ ...pipeline, steps: [...early, ...pipeline.steps, ...late] }));
  return { ...flow, pipelines };
}

export function rangeTests(sieves: readonly Sieve[]): Expression[] {
  return sieves.flatMap(({ column, least, greatest }) => {
    const bound = (value: bigint) => constant(isBig(column.type) ? value : Number(value), column.type);
    return [compare(column, '>=', bound(least)), compare(column, '<=', bound(greatest))];
  });
}

/** The scan without the blocks that lie outside some sieve's range. */
export function withinRanges(table: TableState, scan: Scan, sieves: readonly Sieve[]): Scan {
  if (sieves.length === 0 || scan.weight) return scan;
  const blocks = candidateBlocks(table, { ...scan, filter: and(rangeTests(sieves)) });
  return { ...scan, within: { rowCount: scan.within?.rowCount ?? Number.POSITIVE_INFINITY, blocks } };
}
