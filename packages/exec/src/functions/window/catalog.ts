/** Every function that only a window has. Any aggregate can be a window's call too. */

import type { Vector } from '@ordinaldb/columns';
import type { WindowCall } from '../../plan/window.ts';
import { aggregateFrames } from './aggregates.ts';
import type { SortedRows, WindowFunction } from './definition.ts';
import { RANKS } from './ranks.ts';
import { VALUES } from './values.ts';

export const WINDOW_FUNCTIONS: readonly WindowFunction[] = [...RANKS, ...VALUES];

const BY_NAME = new Map(WINDOW_FUNCTIONS.flatMap((definition) => definition.names.map((name) => [name, definition])));

export const windowFunction = (name: string): WindowFunction | undefined => BY_NAME.get(name);

/** A call's value for each of some sorted rows. An aggregate has been lowered. */
export function evaluateWindow(rows: SortedRows, call: WindowCall): Vector {
  return (windowFunction(call.name)?.evaluate ?? aggregateFrames)(rows, call);
}
