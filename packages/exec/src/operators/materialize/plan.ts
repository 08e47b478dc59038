/** Collecting a flow, and reading it again. */

import { OPEN, rangeOf, type Traits } from '../../pipeline/column-statistics.ts';
import type { Execution } from '../../pipeline/execution.ts';
import { type Flow, type Hold, keptPipeline } from '../../pipeline/flow.ts';
import { type Piece, rowCountOf } from '../../pipeline/spill-buffer.ts';
import type { Column } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import { type Bounds, type Collected, mergeBounds } from './sink.ts';
import type { KeptColumn } from './source.ts';

export interface Kept {
  readonly columns: readonly KeptColumn[];
  readonly pieces: readonly Piece[];
  readonly rowCount: number;
  readonly traits: Traits;
  readonly hold: Hold;
}

/** Runs a flow to its end for the operator `owner`. The result takes over `into`, or else has a hold of its own. */
export async function keep(
  run: Execution,
  owner: Plan,
  flow: Flow,
  wanted: readonly Column[],
  into?: Hold,
): Promise<Kept> {
  const columns: KeptColumn[] = [];
  for (const column of wanted) {
    const keySpace =
      column.type.kind === 'varchar' ? await run.domains.toKeep(flow.traits(column.id), column.type) : undefined;
    columns.push({ column, keySpace });
  }
  const { results, hold } = await run.drain(owner, flow, () => ({ kind: 'collect', columns }), { into });
  return keptOf(columns, results, hold);
}

export function keptOf(columns: readonly KeptColumn[], results: readonly Collected[], hold: Hold): Kept {
  const pieces = results.flatMap(({ buckets }) => buckets[0]);
  const traits: Traits = (id) => {
    const index = columns.findIndex(({ column }) => column.id === id);
    if (index < 0) return OPEN;
    const bounds = results.reduce((all: Bounds, result) => mergeBounds(all, result.bounds[index]), []);
    return columns[index].keySpace ?? (bounds === 'open' || bounds.length === 0 ? OPEN : rangeOf(bounds[0], bounds[1]));
  };
  return { columns, pieces, rowCount: rowCountOf(pieces), traits, hold };
}

/** The rows as they were kept. The flow takes over the hold. */
export function flowOf({ columns, pieces, traits, hold }: Kept): Flow {
  return { pipelines: [keptPipeline(columns, pieces)], traits, holds: [hold] };
}

/** Emits each `column` with the kept values of its `source`, and shares the hold. */
export function reread(kept: Kept, reads: readonly { column: Column; source: Column }[]): Flow {
  const places = reads.map(({ source }) => kept.columns.findIndex(({ column }) => column.id === source.id));
  const columns = reads.map(({ column }, index) => ({ ...kept.columns[places[index]], column }));
  const traits: Traits = (id) => {
    const read = reads.find(({ column }) => column.id === id);
    return read ? kept.traits(read.source.id) : OPEN;
  };
  return { pipelines: [keptPipeline(columns, kept.pieces, places)], traits, holds: [kept.hold.share()] };
}
