import { type Column, newColumn } from './expression.ts';
import type { Plan } from './plan.ts';

/** Names rows that several parts of a plan read. `name` is only for people. */
export interface Cte {
  readonly id: number;
  readonly name: string;
}

/**
 * Emits `input`, beneath which any number of `CteScan`s read the rows of `definition`, in no order.
 * A front end makes one for every WITH query. Those that the optimizer leaves are computed once and cached.
 */
export interface With {
  readonly kind: 'with';
  readonly cte: Cte;
  readonly definition: Plan;
  readonly input: Plan;
  /** MATERIALIZED or NOT MATERIALIZED. Absent, the optimizer chooses. */
  readonly materialized?: boolean;
}

/** Emits the rows of the enclosing `With` or `Recursive`. `source` is one of that one's columns. */
export interface CteScan {
  readonly kind: 'cteScan';
  readonly cte: Cte;
  readonly columns: readonly { readonly column: Column; readonly source: Column }[];
}

/**
 * Emits the rows of `seed`, then those of `step` again and again until it gives none. Both emit `columns`, as the inputs
 * of a union do, and a `CteScan` in `step` reads the rows of the round before. The rest of a query reads the result
 * through a `With` of another `Cte`.
 */
export interface Recursive {
  readonly kind: 'recursive';
  readonly cte: Cte;
  readonly columns: readonly Column[];
  readonly seed: Plan;
  readonly step: Plan;
  /** UNION rather than UNION ALL: a row that was emitted before is dropped, and the next round does not see it. */
  readonly distinct: boolean;
}

let lastCteId = 0;

export function newCte(name: string): Cte {
  return { id: ++lastCteId, name };
}

/** A reader with a new column for each of `sources`. */
export function readCte(cte: Cte, sources: readonly Column[]): CteScan {
  const columns = sources.map((source) => ({ column: newColumn(source.name, source.type), source }));
  return { kind: 'cteScan', cte, columns };
}
