import { itemType } from '@ordinaldb/columns';
import type { Column, Expression } from './expression.ts';
import type { Plan, Scan } from './plan.ts';
import type { Catalog } from './query.ts';

/** The table column whose values, or whose lists' items, a plan's column has. */
export interface Origin {
  readonly scan: Scan;
  readonly source: number;
  /** Whether its vectors are still the segments' own: no operator between has gathered its input first. */
  readonly isDirect: boolean;
}

export function originOf(plan: Plan, value: Expression | undefined): Origin | undefined {
  if (value?.kind !== 'column') return undefined;
  const isIt = ({ column }: { column: Column }): boolean => column.id === value.id;
  const indirect = (origin: Origin | undefined): Origin | undefined => origin && { ...origin, isDirect: false };
  switch (plan.kind) {
    case 'scan': {
      const found = plan.columns.find(isIt);
      return found && { scan: plan, source: found.source, isDirect: true };
    }
    case 'filter':
      return originOf(plan.input, value);
    case 'project':
      return originOf(plan.input, plan.assignments.find(isIt)?.value);
    case 'unnest':
      return originOf(plan.input, value.id === plan.item.id ? plan.list : value);
    case 'aggregate':
      return indirect(originOf(plan.input, plan.keys.find(isIt)?.value));
    case 'sort':
    case 'topN':
    case 'limit':
      return indirect(originOf(plan.input, value));
    case 'series':
    case 'with':
    case 'external':
    case 'values':
    case 'union':
    case 'join':
    case 'window':
    case 'cteScan':
    case 'recursive':
      return undefined;
  }
}

/** A type must not change with the data from one query to the next, so this goes by what the column declares. */
export function declaresDictionary(catalog: Catalog, plan: Plan, column: Column): boolean {
  const origin = originOf(plan, column);
  const schema = origin && catalog.table(origin.scan.table).columns.find(({ id }) => id === origin.source);
  return schema?.encoding === 'dictionary' || (schema?.encoding === 'auto' && itemType(schema.type).kind === 'varchar');
}
