import { type Column, newColumn } from './expression.ts';
import type { Cte, CteScan } from './nodes.ts';

export type { Cte, CteScan, Recursive, With } from './nodes.ts';

let lastCteId = 0;

export function newCte(name: string): Cte {
  return { id: ++lastCteId, name };
}

/** A reader with a new column for each of `sources`. */
export function readCte(cte: Cte, sources: readonly Column[]): CteScan {
  const columns = sources.map((source) => ({ column: newColumn(source.name, source.type), source }));
  return { kind: 'cteScan', cte, columns };
}
