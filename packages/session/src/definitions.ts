/** CREATE, ALTER and DROP, once they are bound. */

import type { Query, Settings } from '@ordinaldb/exec';
import type { DefinitionCommand, Step } from '@ordinaldb/sql';
import type { WriteTarget } from '@ordinaldb/storage';

/** Whether it is more than one change to the store, or one that any write to its table would undo. */
export const needsTransaction = ({ steps }: DefinitionCommand): boolean =>
  steps.length > 1 || steps.some(({ kind }) => kind === 'rewriteTable');

export async function takeStep(step: Step, target: WriteTarget, query: Query, settings: Settings): Promise<unknown> {
  switch (step.kind) {
    case 'createObject':
      return target.createObject(step.object, step.orReplace ?? false);
    case 'dropObject':
      return target.dropObject(step.object);
    case 'createTable': {
      const { definition, plan, orReplace } = step;
      return target.append(
        definition,
        plan ? query.frames(plan, settings) : [],
        orReplace ? { orReplace, basis: query.snapshot } : {},
      );
    }
    case 'dropTable':
      return target.dropTable(step.table);
    case 'alterTable':
      return target.alterTable(step.table, step.alterations);
    case 'rewriteTable': {
      const { table, alterations, plan, searched } = step;
      const { segments } = query.snapshot.table(table);
      return searched?.every((id) => segments.every(({ reader }) => reader.column(id).dictionary))
        ? target.alterTable(table, alterations)
        : target.rewriteTable(table, alterations, query.frames(plan, settings), query.snapshot);
    }
    case 'verify':
      for await (const { rowCount } of query.frames(step.plan, settings)) if (rowCount > 0) throw step.error;
      return undefined;
  }
}
