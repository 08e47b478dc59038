/** The operators that hold nothing back: each turns a batch into any number of others before it returns. */

import {
  compact,
  type Flat,
  flat,
  gather,
  INTEGER,
  type ListVector,
  list,
  type ScalarType,
  select,
  sequence,
  unnest,
  withNulls,
} from '@ordinaldb/columns';
import { I32, type Workspace } from '@ordinaldb/runtime';
import { Batch, type Evaluator } from '../expression/batch.ts';
import { compile } from '../expression/compile.ts';
import { truthOf } from '../expression/logic.ts';
import { type ProbeStep, probeStep } from '../operators/join/probe.ts';
import { compileRuntimeFilter, type RuntimeFilter } from '../operators/join/runtime-filter.ts';
import { type SeriesStep, seriesStep } from '../operators/series/source.ts';
import type { ColumnId } from '../plan/expression.ts';
import type { Assignment, Filter, Project, Unnest } from '../plan/plan.ts';
import { type MeterStep, meterStep } from './meter.ts';
import type { Emit } from './pipeline.ts';

export type Step =
  | Omit<Filter, 'input'>
  | Omit<Project, 'input'>
  | Omit<Unnest, 'input'>
  | SeriesStep
  | ProbeStep
  | RuntimeFilter
  | Sample
  | MeterStep;

/** Lets one row in every `stride` pass. */
interface Sample {
  readonly kind: 'sample';
  readonly stride: number;
}

/** A step that may emit many batches for one calls `space.checkStop` between them. */
export function compileStep(space: Workspace, step: Step, emit: Emit): Emit {
  const mapping =
    (change: (batch: Batch) => Batch): Emit =>
    (batch) =>
      emit(change(batch));
  switch (step.kind) {
    case 'filter': {
      const predicate = compile(space, step.predicate);
      return (batch) => emit(batch.keep(select(space, truthOf(space, predicate(batch)), batch.length)));
    }
    case 'project':
      return mapping(compileProject(space, step.assignments));
    case 'unnest':
      return mapping(compileUnnest(space, step));
    case 'runtimeFilter':
      return mapping(compileRuntimeFilter(space, step));
    case 'sample':
      return mapping(compileSample(space, step));
    case 'series':
      return seriesStep(space, step, emit);
    case 'probe':
      return probeStep(space, step, emit);
    case 'meter':
      return meterStep(space, step, emit);
  }
}

function compileSample(space: Workspace, { stride }: Sample): (batch: Batch) => Batch {
  let next = 0;
  return (batch) => {
    const rows = sequence(space, next, Math.max(0, Math.ceil((batch.length - next) / stride)), stride);
    next += rows.length * stride - batch.length;
    return batch.take(rows);
  };
}

function compileProject(space: Workspace, assignments: readonly Assignment[]): (batch: Batch) => Batch {
  const sources = new Map<ColumnId, ColumnId>();
  const values = new Map<ColumnId, Evaluator>();
  for (const { column, value } of assignments) {
    if (value.kind === 'column') sources.set(column.id, value.id);
    else values.set(column.id, compile(space, value));
  }
  const computed = new Set(values.keys());
  return (batch) =>
    batch
      .renamed(sources)
      .beside(new Batch(space, batch.length, (id) => (values.get(id) as Evaluator)(batch)), computed);
}

function compileUnnest(space: Workspace, step: Omit<Unnest, 'input'>): (batch: Batch) => Batch {
  const lists = compile(space, step.list);
  const type = step.item.type as ScalarType;
  return (batch) => {
    const vector = lists(batch) as ListVector;
    const { rows, items } = step.keepsNulls ? allItems(space, vector, step) : unnest(space, vector, type, step);
    return batch.take(rows).with(step.item.id, items);
  };
}

/** Unnests the items' places, which are never NULL, in their stead. */
function allItems(space: Workspace, vector: ListVector, { outer }: Pick<Unnest, 'outer'>) {
  const { spans, items } = compact(space, vector);
  const places = unnest(space, list(spans, sequence(space, 0, items.length)), INTEGER, { distinct: false, outer });
  const { address, length, nulls } = places.items as Flat;
  return { rows: places.rows, items: withNulls(space, gather(space, items, flat(I32, address, length)), nulls) };
}
