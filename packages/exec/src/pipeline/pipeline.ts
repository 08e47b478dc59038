/** A pipeline is a source of morsels and the steps that their batches pass through. It is plain data. */

import type { Allocator, Workspace } from '@ordinaldb/runtime';
import type { Batch } from '../expression/batch.ts';
import { type GroupSource, groupMorselCount, groupReader } from '../operators/aggregate/source.ts';
import { type MarkedSource, markedMorselCount, markedReader } from '../operators/join/probe.ts';
import { type MaterializedSource, materializedReader } from '../operators/materialize/source.ts';
import { type PartitionSource, partitionReader } from '../operators/partition/source.ts';
import { type BlockSource, blockReader } from '../operators/scan/source.ts';
import { type SeriesSource, seriesMorselCount, seriesReader } from '../operators/series/source.ts';
import { compileStep, type Step } from './steps.ts';

export type PipelineSource =
  BlockSource | MaterializedSource | GroupSource | MarkedSource | SeriesSource | PartitionSource;

export interface Pipeline {
  readonly source: PipelineSource;
  readonly steps: readonly Step[];
  /** About how many rows it handles, which decides whether threads are worth their messages. */
  readonly rowCount: number;
  /** Makes so many morsels of each of the source's, for steps that multiply rows. Each has a part of every batch. */
  readonly splits?: number;
  /** It reads what the pipelines before it found, so it starts only once they have ended. */
  readonly isLate?: boolean;
}

export type Emit = (batch: Batch) => void;

/** Pushes one morsel's batches, each in a scope of its own. A morsel of groups can be read just once. */
export type Reader = (morsel: number, emit: Emit) => void;

export interface Sink<Result> {
  add(batch: Batch): void;
  finish(): Result;
}

/** What a task is given of its query's memory. */
export interface QueryMemory {
  /** Where its result goes. */
  readonly arena: number;
  /** A word that is set to stop it. */
  readonly stopFlag: number;
  /** That of the operator which it runs for, or 0. */
  readonly meter: number;
}

export function morselCount({ source, splits = 1 }: Pipeline): number {
  switch (source.kind) {
    case 'blocks':
      return (splits * source.morsels.length) / 3;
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
  if (source.kind === 'materialized') return { ...pipeline, source: { ...source, pieces: only(source.pieces) } };
  return source.kind === 'partitions'
    ? { ...pipeline, source: { ...source, partitions: only(source.partitions) } }
    : pipeline;
}

/** Gives a function that reads a morsel through the steps. No step, nor `emit`, gets an empty batch. */
export function openPipeline(
  space: Workspace,
  target: Allocator,
  { source, steps, splits = 1 }: Pipeline,
  stopFlag: number,
  emit: Emit,
): (morsel: number) => void {
  space.stopFlag = stopFlag;
  const unlessEmpty =
    (next: Emit): Emit =>
    (batch) => {
      if (batch.length > 0) next(batch);
    };
  const read = openSource(space, target, source, splits > 1);
  const push = steps.reduceRight((next: Emit, step) => unlessEmpty(compileStep(space, step, next)), unlessEmpty(emit));
  return (morsel) =>
    read(Math.floor(morsel / splits), (batch) => {
      space.checkStop();
      const part = morsel % splits;
      const first = Math.floor((batch.length * part) / splits);
      push(batch.slice(first, Math.floor((batch.length * (part + 1)) / splits) - first));
    });
}

function openSource(space: Workspace, target: Allocator, source: PipelineSource, isReread: boolean): Reader {
  switch (source.kind) {
    case 'blocks':
      return blockReader(space, source, isReread);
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
