import type { Constant } from '@ordinaldb/exec';
import { suggest } from '@ordinaldb/runtime';
import { type ColumnDefinition, defineTable, foldName, isInteger, type TableDefinition } from '@ordinaldb/storage';
import type { CreateTable } from '../statement-ast.ts';
import type { Context } from './context.ts';
import { constantScope } from './expression.ts';
import { bindConstant } from './values.ts';

function bindOption({ name, value: node }: CreateTable['options'][number], context: Context): Partial<TableDefinition> {
  const constant = (): Constant => bindConstant(node, constantScope(context, 'WITH'));
  switch (name.text.toLowerCase()) {
    case 'shards': {
      const { type, value } = constant();
      if (isInteger(type) && value !== null) return { shardCount: Number(value) };
      throw context.source.error(node, 'TYPE_MISMATCH', 'The option shards needs a whole number.');
    }
    case 'shard_key': {
      const key = node.kind === 'column' && !node.table ? node.name.text : constant().value;
      if (typeof key === 'string') return { shardKey: key };
      throw context.source.error(node, 'TYPE_MISMATCH', 'The option shard_key needs the name of a column.');
    }
    default:
      throw context.source.error(
        name,
        'BAD_ARGUMENT',
        `There is no option "${name.text}", only shards and shard_key.${suggest(name.text, ['shards', 'shard_key'])}`,
      );
  }
}

/** The store's own checks are run on each part in turn, so that an error points at the part that caused it. */
export function bindDefinition(create: CreateTable, context: Context): TableDefinition {
  const { source } = context;
  const name = create.table.text;
  const columns = create.columns.map(({ start: _start, end: _end, ...column }) => column);
  const namesakes = new Map<string, ColumnDefinition>();
  columns.forEach((column, index) => {
    const earlier = namesakes.get(foldName(column.name));
    source.blaming(create.columns[index], () =>
      defineTable(0, { name, columns: earlier ? [earlier, column] : [column] }),
    );
    namesakes.set(foldName(column.name), column);
  });
  const given = new Set<string>();
  let definition: TableDefinition = { name, columns };
  for (const option of create.options) {
    if (given.has(foldName(option.name.text)))
      throw source.error(option.name, 'BAD_ARGUMENT', `The option ${option.name.text} is given twice.`);
    given.add(foldName(option.name.text));
    definition = { ...definition, ...bindOption(option, context) };
  }
  source.blaming(create.options.at(0)?.name ?? create.table, () => defineTable(0, definition));
  return definition;
}
