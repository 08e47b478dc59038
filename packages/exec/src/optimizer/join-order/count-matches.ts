import { isSimpleTest, isVolatile } from '../../expression/properties.ts';
import { rowSet } from '../../operators/scan/block-rows.ts';
import type { Expression } from '../../plan/expression.ts';
import { and, conjunctsOf } from '../../plan/expression.ts';
import type { Plan, Scan } from '../../plan/plan.ts';
import { mapFilteredScans } from '../../plan/walk.ts';
import type { StatisticsProvider } from '../statistics.ts';
import { applyTest } from './selectivity.ts';

/** A filter that block bounds leave with up to this many blocks is run to its end. A larger one is tried on so many. */
const FEW_BLOCKS = 4;

/**
 * Filters are counted rather than guessed, since that takes a lookup in a dictionary and a pass over ordinals, and knows
 * of skew and correlation. A small table's matches are kept, so that its filter does not run again.
 *
 *   Scan days where year = 2000    =>    Scan days, 366 matching rows
 */
export function countMatches(root: Plan, provider: StatisticsProvider): Promise<Plan> {
  return mapFilteredScans(root, async (scan) => (isVolatile(scan.filter as Expression) ? scan : count(scan, provider)));
}

async function count(scan: Scan, provider: StatisticsProvider): Promise<Scan> {
  const { statistics } = provider;
  const blocks = statistics.candidateBlocks(scan);
  if (blocks.length <= FEW_BLOCKS) {
    const within = await provider.tryMatch(scan);
    if (!within) return scan;
    return { ...scan, filter: undefined, within, matched: scan.filter, expectedRows: within.rowCount };
  }
  const tests = conjunctsOf(scan.filter);
  const simple = tests.filter(isSimpleTest);
  if (simple.length === 0) return scan;
  const sample = Array.from(
    { length: FEW_BLOCKS },
    (_, index) => blocks[Math.floor(((index + 0.5) * blocks.length) / FEW_BLOCKS)],
  );
  const [sampleRows, allRows] = [sample, blocks].map((some) => statistics.rowsIn(scan.table, some));
  const matches = await provider.tryMatch({
    ...scan,
    filter: and(simple),
    within: rowSet(sampleRows, sample),
  });
  const { share } = applyTest(and(tests.filter((test) => !isSimpleTest(test))), new Map());
  return { ...scan, expectedRows: (Math.max(1, matches?.rowCount ?? sampleRows) / sampleRows) * allRows * share };
}
