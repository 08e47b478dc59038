import type { Describe } from '../ast.ts';
import type { Context } from './context.ts';
import { bindQuery } from './query.ts';
import { fieldsOf, type Relation } from './relation.ts';
import { columnsOfName, describe } from './schema-tables.ts';
import { summarize } from './summarize.ts';
import { bindTableName } from './tables.ts';

/** DESCRIBE or SUMMARIZE, as a statement or in FROM. */
export function bindDescription({ kind, subject }: Describe, context: Context): Relation {
  if (kind === 'summarize')
    return summarize(
      subject.kind === 'table' ? bindTableName(subject.name, context) : bindQuery(subject, context),
      context,
    );
  return describe(
    subject.kind === 'table' ? columnsOfName(subject.name, context) : fieldsOf(bindQuery(subject, context)),
  );
}
