/** The operators that turn one batch into another and hold nothing back. */

import type { Workspace } from '@ordinaldb/runtime';
import { type ListVector, type ScalarType, select, unnest } from '@ordinaldb/storage';
import { Batch, type Evaluator } from '../evaluate/batch.ts';
import { compile } from '../evaluate/compile.ts';
import { truthOf } from '../evaluate/logic.ts';
import type { Filter, Project, Unnest } from '../plan/plan.ts';

export type Step = Omit<Filter, 'input'> | Omit<Project, 'input'> | Omit<Unnest, 'input'>;

export function compileStep(space: Workspace, step: Step): (batch: Batch) => Batch {
  switch (step.kind) {
    case 'filter': {
      const predicate = compile(space, step.predicate);
      return (batch) => batch.keep(select(space, truthOf(space, predicate(batch)), batch.length));
    }
    case 'project': {
      const values = new Map(step.assignments.map(({ column, value }) => [column.id, compile(space, value)]));
      return (batch) => new Batch(space, batch.length, (id) => (values.get(id) as Evaluator)(batch));
    }
    case 'unnest': {
      const lists = compile(space, step.list);
      return (batch) => {
        const { rows, items } = unnest(space, lists(batch) as ListVector, step.item.type as ScalarType, step);
        return batch.take(rows).with(step.item.id, items);
      };
    }
  }
}
