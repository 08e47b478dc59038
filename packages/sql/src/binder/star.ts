import { OrdinalError } from '@ordinaldb/runtime';
import { foldName } from '@ordinaldb/storage';
import type { ColumnName, Star } from '../ast.ts';
import { bindExpression } from './expression.ts';
import type { Output } from './relation.ts';
import { type Scope, unknownColumn } from './scope.ts';

/** The columns that `*` stands for, after EXCLUDE, REPLACE and RENAME. An unqualified name in those means every column that has it. */
export function expandStar({ table, exclude = [], replace = [], rename = [] }: Star, scope: Scope): Output[] {
  const { from } = scope;
  if (table && !from.has(table))
    throw unknownColumn({ table, name: table }, { ...scope, context: scope.context.inside(undefined) });
  const all = from.outputs(table);
  if (all.length === 0) throw new OrdinalError('SYNTAX', 'SELECT * needs a FROM.');
  const byName = new Map<string, Output[]>();
  for (const output of all) byName.set(foldName(output.name), [...(byName.get(foldName(output.name)) ?? []), output]);

  const changed = new Map<Output, Output | undefined>();
  const change = (reference: ColumnName, to: (output: Output) => Output | undefined): void => {
    const owned = reference.table && from.find(reference);
    const found = byName
      .get(foldName(reference.name.text))
      ?.filter(({ value }) => !reference.table || value === owned?.value);
    if (!found?.length) throw unknownColumn({ table: reference.table ?? table, name: reference.name }, scope);
    for (const output of found) {
      if (changed.has(output))
        throw scope.context.source.error(reference.name, 'SYNTAX', `Column "${output.name}" is named twice after *.`);
      changed.set(output, to(output));
    }
  };
  for (const reference of exclude) change(reference, () => undefined);
  for (const { name, value } of replace)
    change({ name }, () => ({ name: name.text, value: bindExpression(value, scope) }));
  for (const { column, name } of rename) change(column, ({ value }) => ({ name: name.text, value }));
  return all.flatMap((output) => (changed.has(output) ? (changed.get(output) ?? []) : output));
}
