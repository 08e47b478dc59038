import { newColumn } from '@ordinaldb/exec';
import type { TableSchema } from '@ordinaldb/storage';
import type { Name, Query, TableReference } from '../ast.ts';
import type { Context } from './context.ts';
import { checkWidth, Namespace, type Relation } from './relation.ts';
import { bindSelect } from './select.ts';
import { bindValues } from './values.ts';

const ONE_ROW: Relation = { plan: { kind: 'values', columns: [], rows: [[]] }, outputs: [] };

export function bindQuery(query: Query, context: Context): Relation {
  return context.within(query, () => {
    if (query.kind === 'values') {
      checkWidth(query.rows[0].length);
      return bindValues(query, context);
    }
    const { from } = query;
    const input = from ? bindTable(from, context) : ONE_ROW;
    const name = from?.alias ?? (from?.kind === 'table' ? from.name : undefined);
    return bindSelect(query, input.plan, new Namespace(name?.text, input.outputs), context);
  });
}

export function tableNamed(name: Name, { source, catalog }: Context): TableSchema {
  return source.blaming(name, () => catalog.table(name.text));
}

function scan(table: TableSchema): Relation {
  const columns = table.columns.map(({ id, name, type }) => ({ column: newColumn(name, type), source: id }));
  return {
    plan: { kind: 'scan', table: table.name, columns },
    outputs: columns.map(({ column }) => ({ name: column.name, value: column })),
  };
}

function bindTable(reference: TableReference, context: Context): Relation {
  const { plan, outputs } =
    reference.kind === 'table' ? scan(tableNamed(reference.name, context)) : bindQuery(reference.query, context);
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
