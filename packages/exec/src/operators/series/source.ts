/** Arithmetic sequences of BIGINTs: one for each row of a batch, or a single one as a source of morsels. */

import { BIGINT, flat, lesser, valuesOf } from '@ordinaldb/columns';
import { I32, I64, OrdinalError, type Resumable, type Workspace } from '@ordinaldb/runtime';
import { BLOCK_ROWS } from '@ordinaldb/storage';
import { BATCH_ROWS, Batch } from '../../expression/batch.ts';
import { compile } from '../../expression/compile.ts';
import { Pace, TRIAL_ROWS } from '../../pipeline/pace.ts';
import type { Push, RangeReader } from '../../pipeline/stream.ts';
import type { Column } from '../../plan/expression.ts';
import type { Series } from '../../plan/plan.ts';

export interface SeriesSource {
  readonly kind: 'series';
  readonly start: bigint;
  readonly step: bigint;
  readonly length: number;
}

export interface SeriesStep extends Omit<Series, 'input'> {
  /** The input's columns that a later operator reads. */
  readonly carried: readonly Column[];
}

export function seriesLength(start: bigint | null, stop: bigint | null, step: bigint | null): bigint {
  if (start === null || stop === null || step === null) return 0n;
  if (step === 0n) throw new OrdinalError('BAD_VALUE', 'The step of a series cannot be 0.');
  return (step > 0n ? stop < start : stop > start) ? 0n : (stop - start) / step + 1n;
}

export const seriesMorselCount = ({ length }: SeriesSource): number => Math.ceil(length / BLOCK_ROWS);

export function seriesReader(space: Workspace, { start, step, length: total }: SeriesSource): RangeReader {
  return (morsel) => {
    const batch = (first: number, length: number): Batch => {
      const items = flat(I64, space.allocate(length * 8), length);
      space.kernels.progression(start + BigInt(morsel * BLOCK_ROWS + first) * step, step, length, items.address);
      return new Batch(space, length, () => items);
    };
    return [{ length: Math.min(BLOCK_ROWS, total - morsel * BLOCK_ROWS), batch }];
  };
}

export function seriesStep(space: Workspace, series: SeriesStep, push: Push): Push {
  const operands = [series.start, series.stop, series.step].map((operand) => compile(space, operand));
  const pace = new Pace(space, TRIAL_ROWS, BATCH_ROWS);
  return function* (batch) {
    const [starts, stops, steps] = operands.map((operand) => valuesOf(space, operand(batch), BIGINT) as bigint[]);
    const [rows, items] = [space.allocate(BATCH_ROWS * 4), space.allocate(BATCH_ROWS * 8)];
    // A column that was first read inside a scope would not outlast it.
    for (const { id } of series.carried) batch.column(id);
    let filled = 0;
    const flush = (): Resumable => {
      const end = filled;
      filled = 0;
      return pace.batches(0, end, (first, length) =>
        push(
          batch.take(flat(I32, rows + first * 4, length)).with(series.item.id, flat(I64, items + first * 8, length)),
        ),
      );
    };
    for (let row = 0; row < batch.length; row++) {
      const length = seriesLength(starts[row], stops[row], steps[row]);
      for (let done = 0n; done < length; ) {
        const count = Number(lesser(length - done, BigInt(BATCH_ROWS - filled)));
        space.kernels.sequence(row, 0, count, rows + filled * 4);
        space.kernels.progression(starts[row] + done * steps[row], steps[row], count, items + filled * 8);
        done += BigInt(count);
        filled += count;
        if (filled === BATCH_ROWS) yield* flush();
      }
    }
    yield* flush();
  };
}
