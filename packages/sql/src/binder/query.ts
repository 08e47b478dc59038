import type { Query } from '../ast.ts';
import type { Context } from './context.ts';
import type { Relation } from './relation.ts';
import { bindSelect } from './select.ts';
import { bindSetOperation } from './set-operations.ts';
import { bindValues } from './values.ts';
import { bindWith } from './with.ts';

export function bindQuery(query: Query, context: Context): Relation {
  return context.within(query, () => {
    switch (query.kind) {
      case 'select':
        return bindSelect(query, context);
      case 'values':
        return bindValues(query, context);
      case 'setOperation':
        return bindSetOperation(query, context);
      case 'with':
        return bindWith(query, context);
    }
  });
}
