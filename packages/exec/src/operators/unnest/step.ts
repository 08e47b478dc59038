/** A row for each item of a list. The rows share their list and their other values, and never copy them. */

import {
  compact,
  type Flat,
  flat,
  gather,
  INTEGER,
  type ListVector,
  list,
  type ScalarType,
  sequence,
  slice,
  unnest,
  withNulls,
} from '@ordinaldb/columns';
import { I32, type Workspace } from '@ordinaldb/runtime';
import { BLOCK_ROWS } from '@ordinaldb/storage';
import { compile } from '../../expression/compile.ts';
import { Pace, TRIAL_ROWS } from '../../pipeline/pace.ts';
import type { Push } from '../../pipeline/stream.ts';
import type { Column } from '../../plan/expression.ts';
import type { Unnest } from '../../plan/plan.ts';

export interface UnnestStep extends Omit<Unnest, 'input'> {
  /** The input's columns that a later operator reads. */
  readonly carried: readonly Column[];
}

export function unnestStep(space: Workspace, step: UnnestStep, push: Push): Push {
  const lists = compile(space, step.list);
  const type = step.item.type as ScalarType;
  const pace = new Pace(space, TRIAL_ROWS, BLOCK_ROWS);
  return (batch) => {
    const vector = lists(batch) as ListVector;
    const { rows, items } = step.keepsNulls ? allItems(space, vector, step) : unnest(space, vector, type, step);
    // A column that was first read inside a scope would not outlast it.
    for (const { id } of step.carried) batch.column(id);
    return pace.batches(0, rows.length, (first, length) =>
      push(batch.take(slice(rows, first, length)).with(step.item.id, slice(items, first, length))),
    );
  };
}

/** Unnests the items' places, which are never NULL, in their stead. */
function allItems(space: Workspace, vector: ListVector, { outer }: Pick<Unnest, 'outer'>) {
  const { spans, items } = compact(space, vector);
  const places = unnest(space, list(spans, sequence(space, 0, items.length)), INTEGER, { distinct: false, outer });
  const { address, length, nulls } = places.items as Flat;
  return { rows: places.rows, items: withNulls(space, gather(space, items, flat(I32, address, length)), nulls) };
}
