/** Arithmetic sequences of BIGINTs: one for each row of a batch, or a single one as a source of morsels. */

import { BIGINT, flat, lesser, valuesOf } from '@ordinaldb/columns';
import { I32, I64, OrdinalError, type Workspace } from '@ordinaldb/runtime';
import { BLOCK_ROWS } from '@ordinaldb/storage';
import { BATCH_ROWS, Batch } from '../../expression/batch.ts';
import { compile } from '../../expression/compile.ts';
import type { Emit, Reader } from '../../pipeline/pipeline.ts';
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

export function seriesReader(space: Workspace, { start, step, length: total }: SeriesSource): Reader {
  return (morsel, emit) => {
    const end = Math.min(total, (morsel + 1) * BLOCK_ROWS);
    for (let first = morsel * BLOCK_ROWS; first < end; first += BATCH_ROWS) {
      const length = Math.min(BATCH_ROWS, end - first);
      space.scope(() => {
        const items = flat(I64, space.allocate(length * 8), length);
        space.kernels.progression(start + BigInt(first) * step, step, length, items.address);
        emit(new Batch(space, length, () => items));
      });
    }
  };
}

export function seriesStep(space: Workspace, series: SeriesStep, emit: Emit): Emit {
  const operands = [series.start, series.stop, series.step].map((operand) => compile(space, operand));
  return (batch) => {
    const [starts, stops, steps] = operands.map((operand) => valuesOf(space, operand(batch), BIGINT) as bigint[]);
    const [rows, items] = [space.allocate(BATCH_ROWS * 4), space.allocate(BATCH_ROWS * 8)];
    // A column that was first read inside a scope would not outlast it.
    for (const { id } of series.carried) batch.column(id);
    let filled = 0;
    const flush = (): void => {
      space.checkStop();
      space.scope(() => emit(batch.take(flat(I32, rows, filled)).with(series.item.id, flat(I64, items, filled))));
      filled = 0;
    };
    for (let row = 0; row < batch.length; row++) {
      const length = seriesLength(starts[row], stops[row], steps[row]);
      for (let done = 0n; done < length; ) {
        const count = Number(lesser(length - done, BigInt(BATCH_ROWS - filled)));
        space.kernels.sequence(row, 0, count, rows + filled * 4);
        space.kernels.progression(starts[row] + done * steps[row], steps[row], count, items + filled * 8);
        done += BigInt(count);
        filled += count;
        if (filled === BATCH_ROWS) flush();
      }
    }
    flush();
  };
}
