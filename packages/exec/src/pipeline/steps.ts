/** The operators that hold nothing back: each turns a batch into any number of others. */

import { select, sequence } from '@ordinaldb/columns';
import type { Workspace } from '@ordinaldb/runtime';
import { Batch, type Evaluator } from '../expression/batch.ts';
import { compile } from '../expression/compile.ts';
import { truthOf } from '../expression/logic.ts';
import { type ProbeStep, probeStep } from '../operators/join/probe.ts';
import { compileRuntimeFilter, type RuntimeFilter } from '../operators/join/runtime-filter.ts';
import { type SeriesStep, seriesStep } from '../operators/series/source.ts';
import { type UnnestStep, unnestStep } from '../operators/unnest/step.ts';
import { compileLeaders, type LeadersStep } from '../operators/window/leaders.ts';
import type { ColumnId } from '../plan/expression.ts';
import type { Assignment, Filter, Project } from '../plan/plan.ts';
import { type MeterStep, meterStep } from './meter.ts';
import type { Push } from './stream.ts';

export type Step =
  | Omit<Filter, 'input'>
  | Omit<Project, 'input'>
  | UnnestStep
  | SeriesStep
  | ProbeStep
  | RuntimeFilter
  | Sample
  | LeadersStep
  | MeterStep;

/** Lets one row in every `stride` pass. */
interface Sample {
  readonly kind: 'sample';
  readonly stride: number;
}

/** A step that may make many batches of one paces them, so that its thread can pause between them. */
export function compileStep(space: Workspace, step: Step, push: Push): Push {
  const mapping =
    (change: (batch: Batch) => Batch): Push =>
    (batch) =>
      push(change(batch));
  switch (step.kind) {
    case 'filter': {
      const predicate = compile(space, step.predicate);
      return (batch) => push(batch.keep(select(space, truthOf(space, predicate(batch)), batch.length)));
    }
    case 'project':
      return mapping(compileProject(space, step.assignments));
    case 'unnest':
      return unnestStep(space, step, push);
    case 'runtimeFilter':
      return mapping(compileRuntimeFilter(space, step));
    case 'sample':
      return mapping(compileSample(space, step));
    case 'leaders':
      return mapping(compileLeaders(space, step));
    case 'series':
      return seriesStep(space, step, push);
    case 'probe':
      return probeStep(space, step, push);
    case 'meter':
      return meterStep(space, step, push);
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
