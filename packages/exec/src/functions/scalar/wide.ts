/** Decimals past 64 bits, by kernels that need no bigint. */

import { type DataType, exactRange, flatten, laneOfType, type ScalarType, widen } from '@ordinaldb/columns';
import { F64, I128, SPAN, type Workspace } from '@ordinaldb/runtime';
import { byKernel, UNREAD } from './by-kernel.ts';
import type { Implementation } from './function.ts';

const WORK_BYTES = 64;

function storeGreatest(space: Workspace, type: DataType): number {
  const [, greatest] = exactRange(type);
  return space.store(BigInt64Array.of(greatest, greatest >> 64n));
}

export const parsingWide = (type: DataType, scale: number, otherwise: Implementation): Implementation =>
  byKernel(
    [SPAN],
    I128,
    (space, [texts], ...rows) => space.kernels.parseWideDecimals(texts, ...rows, scale, storeGreatest(space, type)),
    otherwise,
  );

export const formattingWide = (scale: number): Implementation =>
  byKernel([I128], SPAN, (space, [values], count, out) =>
    space.kernels.formatWideDecimals(values, count, out, space.allocate(42 * count), scale, space.allocate(WORK_BYTES)),
  );

export const wideToDoubles = (scale: number): Implementation =>
  byKernel([I128], F64, (space, [values], count, out) =>
    space.kernels.wideDecimalsToDoubles(values, count, out, scale, space.allocate(WORK_BYTES)),
  );

/** Rounds off one or more digits. `tooLarge` gets the rows whose size is past the greatest value of the result's type. */
export function roundingWide(places: number, mode: number, tooLarge: Implementation): Implementation {
  return (call) => {
    const round = byKernel(
      [I128, UNREAD],
      I128,
      (space, [values], ...rows) =>
        space.kernels.roundWideDecimals(values, ...rows, places, mode, storeGreatest(space, call.type)),
      tooLarge,
    )(call);
    return (space, args, length) =>
      widen(space, flatten(space, round(space, args, length)), laneOfType(call.type as ScalarType));
  };
}
