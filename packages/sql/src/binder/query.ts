import type { Query, Table } from '../ast.ts';
import type { Context } from './context.ts';
import { checkWidth, Namespace, type Relation } from './relation.ts';
import { bindSelect } from './select.ts';
import { bindTableName } from './tables.ts';
import { bindValues } from './values.ts';

const ONE_ROW: Relation = { plan: { kind: 'values', columns: [], rows: [[]] }, outputs: [] };

export function bindQuery(query: Query, context: Context): Relation {
  return context.within(query, () => {
    if (query.kind === 'values') {
      checkWidth(query.rows[0].length);
      return bindValues(query, context);
    }
    if (query.kind !== 'select') throw context.source.error(query, 'UNSUPPORTED', 'This query is not supported.');
    const { from } = query;
    if (from && from.kind !== 'table' && from.kind !== 'subquery')
      throw context.source.error(query, 'UNSUPPORTED', 'This FROM is not supported.');
    const input = from ? bindTable(from, context) : ONE_ROW;
    const name = from?.alias ?? (from?.kind === 'table' ? from.name : undefined);
    return bindSelect(query, input.plan, new Namespace(name?.text, input.outputs), context);
  });
}

function bindTable(reference: Table & { kind: 'table' | 'subquery' }, context: Context): Relation {
  const { plan, outputs } =
    reference.kind === 'table'
      ? bindTableName(reference.schema, reference.name, context)
      : bindQuery(reference.query, context);
  const aliases = reference.columnAliases ?? [];
  if (aliases.length > outputs.length) {
    throw context.source.error(
      aliases[outputs.length],
      'SYNTAX',
      `There are ${aliases.length} names for ${outputs.length} columns.`,
    );
  }
  return { plan, outputs: outputs.map(({ name, value }, index) => ({ name: aliases.at(index)?.text ?? name, value })) };
}
