/** A pipeline is a source of morsels and the steps that their batches pass through. It is plain data. */

import type { Allocator, Resumable, Workspace } from '@ordinaldb/runtime';
import { BATCH_ROWS } from '../expression/batch.ts';
import { type GroupSource, groupMorselCount, groupReader } from '../operators/aggregate/source.ts';
import { type MorselSource, morselReader } from '../operators/external/source.ts';
import { type MarkedSource, markedMorselCount, markedReader } from '../operators/join/marked-source.ts';
import { type MaterializedSource, materializedReader } from '../operators/materialize/source.ts';
import { type PartitionSource, partitionReader } from '../operators/partition/source.ts';
import { type GatherSource, gatherReader } from '../operators/scan/gather-source.ts';
import { type BlockSource, blockReader } from '../operators/scan/source.ts';
import { type SeriesSource, seriesMorselCount, seriesReader } from '../operators/series/source.ts';
import { Pace, TRIAL_ROWS } from './pace.ts';
import { compileStep, type Step } from './steps.ts';
import { DONE, type Emit, type Push, type RangeReader } from './stream.ts';

export type PipelineSource =
  | BlockSource
  | GatherSource
  | MorselSource
  | MaterializedSource
  | GroupSource
  | MarkedSource
  | SeriesSource
  | PartitionSource;

export interface Pipeline {
  readonly source: PipelineSource;
  readonly steps: readonly Step[];
  /** About how many rows it handles, which decides whether threads are worth their messages. */
  readonly rowCount: number;
  /** About what share of those its filters let through, if that is known. */
  readonly passingShare?: number;
  /** Makes so many morsels of each of the source's, for steps that multiply rows. Each has a part of its rows. */
  readonly splits?: number;
  /** It reads what the pipelines before it found, so it starts only once they have ended. */
  readonly isLate?: boolean;
  /** What it does with a row, its sink included, may take any time or memory. Its first batch is then a short trial. */
  readonly isUnbounded?: boolean;
}

/** What a task is given of its query's memory. */
export interface QueryMemory {
  /** Where its result goes. */
  readonly arena: number;
  /** That of the operator which it runs for, or 0. */
  readonly meter: number;
}

export function morselCount({ source, splits = 1 }: Pipeline): number {
  switch (source.kind) {
    case 'blocks':
      return (splits * source.morsels.length) / 3;
    case 'gathered':
      return splits * source.morselCount;
    case 'external':
      return splits * source.morsels.length;
    case 'materialized':
      return splits * source.pieces.length;
    case 'groups':
      return groupMorselCount(source);
    case 'partitions':
      return source.partitions.length;
    case 'marked':
      return splits * markedMorselCount(source);
    case 'series':
      return splits * seriesMorselCount(source);
  }
}

/** The pipeline for a task that reads only some morsels, without the pieces of the others, which may be very many. */
export function partOf(pipeline: Pipeline, first: number, end: number): Pipeline {
  const { source, splits = 1 } = pipeline;
  const only = <Item>(items: readonly Item[]): Item[] => {
    const sparse: Item[] = [];
    for (let index = Math.floor(first / splits); index < end / splits; index++) sparse[index] = items[index];
    return sparse;
  };
  if (source.kind === 'external') return { ...pipeline, source: { ...source, morsels: only(source.morsels) } };
  if (source.kind === 'materialized') return { ...pipeline, source: { ...source, pieces: only(source.pieces) } };
  return source.kind === 'partitions'
    ? { ...pipeline, source: { ...source, partitions: only(source.partitions) } }
    : pipeline;
}

/** Gives a function that reads a morsel through the steps. No step, nor `emit`, gets an empty batch. */
export function openPipeline(
  space: Workspace,
  target: Allocator,
  { source, steps, splits = 1, isUnbounded }: Pipeline,
  emit: Emit,
): (morsel: number) => Resumable {
  const unlessEmpty =
    (next: Push): Push =>
    (batch) =>
      batch.length > 0 ? next(batch) : DONE;
  const last: Push = (batch) => {
    emit(batch);
    return DONE;
  };
  const push = steps.reduceRight((next: Push, step) => unlessEmpty(compileStep(space, step, next)), unlessEmpty(last));
  const read = openSource(space, target, source);
  const mostRows = 'batchRows' in source ? source.batchRows : BATCH_ROWS;
  const pace = new Pace(space, isUnbounded ? TRIAL_ROWS : BATCH_ROWS, mostRows);
  return function* (morsel) {
    using _ = space.openScope();
    const part = morsel % splits;
    for (const range of read(Math.floor(morsel / splits))) {
      const [first, end] = [part, part + 1].map((edge) => Math.floor((range.length * edge) / splits));
      yield* pace.batches(first, end, (next, length) => push(range.batch(next, length)));
      yield;
    }
    yield;
  };
}

function openSource(space: Workspace, target: Allocator, source: PipelineSource): RangeReader {
  switch (source.kind) {
    case 'blocks':
      return blockReader(space, source);
    case 'gathered':
      return gatherReader(space, source);
    case 'external':
      return morselReader(space, source);
    case 'materialized':
      return materializedReader(space, source);
    case 'groups':
      return groupReader(space, target, source);
    case 'marked':
      return markedReader(space, source);
    case 'series':
      return seriesReader(space, source);
    case 'partitions':
      return partitionReader(space, source);
  }
}
