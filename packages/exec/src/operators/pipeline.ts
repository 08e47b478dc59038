/** A pipeline is a source of morsels and the steps that their batches pass through. It is plain data. */

import { type Allocator, OrdinalError, type Workspace } from '@ordinaldb/runtime';
import type { Batch } from '../evaluate/batch.ts';
import { type GroupSource, groupMorselCount, groupReader } from './aggregate.ts';
import { type BlockSource, blockReader, type RowSource, rowReader } from './scan.ts';
import { compileStep, type Step } from './steps.ts';

export type Source = BlockSource | RowSource | GroupSource;

export interface Pipeline {
  readonly source: Source;
  readonly steps: readonly Step[];
  /** About how many rows the source reads, which decides whether threads are worth their messages. */
  readonly rowCount: number;
}

/** Pushes one morsel's batches, each in a scope of its own. A morsel is read just once. */
export type Reader = (morsel: number, emit: (batch: Batch) => void) => void;

export interface Sink<Result> {
  add(batch: Batch): void;
  finish(): Result;
}

/** What every task of a query shares: the address of its arena, and of a word that is set to stop it. */
export interface QueryMemory {
  readonly arena: number;
  readonly stopFlag: number;
}

export function morselCount(source: Source): number {
  if (source.kind === 'groups') return groupMorselCount(source);
  return source.kind === 'blocks' ? source.morsels.length / 3 : source.pieces.length;
}

/** Reads morsels through the steps. It emits no empty batch. */
export function openPipeline(space: Workspace, home: Allocator, { source, steps }: Pipeline, stopFlag: number): Reader {
  const read = openSource(space, home, source);
  const transforms = steps.map((step) => compileStep(space, step));
  return (morsel, emit) =>
    read(morsel, (first) => {
      if (Atomics.load(space.heap.u32, stopFlag >>> 2)) throw new OrdinalError('CANCELLED', 'The query was cancelled.');
      let batch = first;
      for (const transform of transforms) if (batch.length > 0) batch = transform(batch);
      if (batch.length > 0) emit(batch);
    });
}

function openSource(space: Workspace, home: Allocator, source: Source): Reader {
  switch (source.kind) {
    case 'blocks':
      return blockReader(space, source);
    case 'rows':
      return rowReader(space, source);
    case 'groups':
      return groupReader(space, home, source);
  }
}
