/** Collecting a flow, and reading it again. */

import { type Bounds, type Collected, type KeptColumn, mergeBounds, rowCountOf } from '../operators/collect.ts';
import type { Rows } from '../operators/rows.ts';
import type { Column } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import type { Execution } from './execution.ts';
import { type Flow, type Hold, keptPipeline } from './flow.ts';
import { OPEN, rangeOf, type Traits } from './traits.ts';

export interface Kept {
  readonly columns: readonly KeptColumn[];
  readonly buckets: readonly (readonly Rows[])[];
  readonly rowCount: number;
  readonly traits: Traits;
  readonly hold: Hold;
}

export interface KeepOptions {
  /** Rows that agree on these columns go to the same one of `bucketCount` buckets. */
  readonly partition?: readonly Column[];
  readonly bucketCount?: number;
}

/** Runs a flow to its end for the operator `owner`. */
export async function keep(
  run: Execution,
  owner: Plan,
  flow: Flow,
  wanted: readonly Column[],
  { partition = [], bucketCount = 1 }: KeepOptions = {},
): Promise<Kept> {
  const columns: KeptColumn[] = [];
  for (const column of wanted) {
    const keySpace =
      column.type.kind === 'varchar' ? await run.domains.toKeep(flow.traits(column.id), column.type) : undefined;
    columns.push({ column, keySpace });
  }
  const { results, hold } = await run.drain(owner, flow, () => ({
    kind: 'collect',
    columns,
    partition: columns.filter(({ column }) => partition.some(({ id }) => id === column.id)),
    bucketCount,
  }));
  return keptOf(columns, results, hold);
}

export function keptOf(columns: readonly KeptColumn[], results: readonly Collected[], hold: Hold): Kept {
  const buckets = results[0].buckets.map((_, index) => results.flatMap((result) => result.buckets[index]));
  const traits: Traits = (id) => {
    const index = columns.findIndex(({ column }) => column.id === id);
    if (index < 0) return OPEN;
    const bounds = results.reduce((all: Bounds, result) => mergeBounds(all, result.bounds[index]), []);
    return columns[index].keySpace ?? (bounds === 'open' || bounds.length === 0 ? OPEN : rangeOf(bounds[0], bounds[1]));
  };
  return { columns, buckets, rowCount: rowCountOf(buckets.flat()), traits, hold };
}

/** The rows as they were kept. The flow takes over the hold. */
export function flowOf({ columns, buckets, traits, hold }: Kept): Flow {
  return { pipelines: [keptPipeline(columns, buckets.flat())], traits, holds: [hold] };
}

/** Emits each `column` with the kept values of its `source`, and shares the hold. */
export function reread(kept: Kept, reads: readonly { column: Column; source: Column }[]): Flow {
  const places = reads.map(({ source }) => kept.columns.findIndex(({ column }) => column.id === source.id));
  const columns = reads.map(({ column }, index) => ({ ...kept.columns[places[index]], column }));
  const pieces = kept.buckets
    .flat()
    .map(({ length, vectors }) => ({ length, vectors: places.map((at) => vectors[at]) }));
  const traits: Traits = (id) => {
    const read = reads.find(({ column }) => column.id === id);
    return read ? kept.traits(read.source.id) : OPEN;
  };
  return { pipelines: [keptPipeline(columns, pieces)], traits, holds: [kept.hold.share()] };
}
