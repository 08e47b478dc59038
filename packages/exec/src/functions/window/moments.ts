/** Variance, covariance and correlation, from moments that combine without cancellation (Chan, Golub and LeVeque, 1979). */

import type { Flat } from '@ordinaldb/columns';
import type { Workspace } from '@ordinaldb/runtime';
import { asVector, doubles, type Ranges } from './arrays.ts';
import { doubleStates, foldRanges } from './range-fold.ts';

export type MomentName = 'var_samp' | 'var_pop' | 'covar_samp' | 'covar_pop' | 'corr';

// A state's fields. The last three are sums of products of distances from the means.
const COUNT = 0;
const MEAN_X = 1;
const MEAN_Y = 2;
const XX = 3;
const YY = 4;
const XY = 5;
const WIDTH = 6;

function addMoments(into: Float64Array, at: number, from: Float64Array, other: number): void {
  const share = from[other + COUNT] / (into[at + COUNT] + from[other + COUNT]);
  const weight = into[at + COUNT] * share;
  const dx = from[other + MEAN_X] - into[at + MEAN_X];
  const dy = from[other + MEAN_Y] - into[at + MEAN_Y];
  into[at + COUNT] += from[other + COUNT];
  into[at + MEAN_X] += dx * share;
  into[at + MEAN_Y] += dy * share;
  into[at + XX] += from[other + XX] + weight * dx * dx;
  into[at + YY] += from[other + YY] + weight * dy * dy;
  into[at + XY] += from[other + XY] + weight * dx * dy;
}

/** A variance has the same array for `xs` and `ys`. */
export function momentsOf(
  space: Workspace,
  name: MomentName,
  xs: Float64Array,
  ys: Float64Array,
  ranges: Ranges,
): Flat {
  const combiner = doubleStates(space, WIDTH, 0, addMoments);
  const leaves = combiner.empty(xs.length);
  for (let row = 0; row < xs.length; row++) {
    leaves[row * WIDTH + COUNT] = 1;
    leaves[row * WIDTH + MEAN_X] = xs[row];
    leaves[row * WIDTH + MEAN_Y] = ys[row];
  }
  const states = foldRanges(space, combiner, leaves, xs.length, ranges);
  const results = doubles(space, ranges.starts.length);
  const nulls = space.allocate(results.length);
  const lost = Number(name === 'var_samp' || name === 'covar_samp');
  for (let range = 0, at = 0; range < results.length; range++, at += WIDTH) {
    const degrees = states[at + COUNT] - lost;
    space.heap.u8[nulls + range] = Number(degrees <= 0);
    results[range] =
      states[at + XY] / (name === 'corr' ? Math.sqrt(states[at + XX]) * Math.sqrt(states[at + YY]) : degrees);
  }
  return asVector(results, nulls);
}
