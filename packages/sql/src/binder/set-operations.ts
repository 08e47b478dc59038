import { type DataType, VARCHAR } from '@ordinaldb/columns';
import {
  coerce,
  commonType,
  distinct,
  type Expression,
  isNullLiteral,
  NULL,
  setOperation,
  unionAll,
} from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { foldName } from '@ordinaldb/storage';
import type { SetOperation } from '../ast.ts';
import type { Context } from './context.ts';
import { isTypeless, unify } from './literals.ts';
import { bindQuery } from './query.ts';
import { checkWidth, projected, type Relation, relationOver } from './relation.ts';

export function bindSetOperation(node: SetOperation, context: Context): Relation {
  return combine(
    node,
    node.operands.map((operand) => bindQuery(operand, context)),
    context,
  );
}

export function checkWidths(
  { operator, operands }: SetOperation,
  relations: readonly Relation[],
  { source }: Context,
): void {
  const widths = relations.map(({ outputs }) => outputs.length);
  const odd = widths.findIndex((width) => width !== widths[0]);
  if (odd < 0) return;
  const message = `The queries of ${operator.toUpperCase()} must have equally many columns, but the first has ${widths[0]} and this one ${widths[odd]}.`;
  throw source.error(operands[odd], 'SYNTAX', message);
}

/** Applies a set operation to its operands, which are bound already. */
export function combine(node: SetOperation, given: readonly Relation[], context: Context): Relation {
  const { operator, all } = node;
  const relations = node.byName ? alignedByName(given) : given;
  checkWidths(node, relations, context);
  context.addParts(operator === 'union' ? 1 : relations.length - 1);
  const columns = relations[0].outputs.map(({ name }, index) => {
    const values = relations.map(({ outputs }) => outputs[index].value);
    return { name, type: meetingType(values, `Column "${name}" of ${operator.toUpperCase()}`), values };
  });
  const inputs = relations.map(({ plan }, at) =>
    projected(
      plan,
      columns.map(({ name, type, values }) => ({ name, value: coerce(values[at], type) })),
    ),
  );

  const plan =
    operator === 'union' ? unionAll(inputs) : inputs.reduce((left, right) => setOperation(operator, all, left, right));
  const like = columns.map(({ name, values }) => ({
    name,
    value: values.find((value) => !isNullLiteral(value)) ?? NULL,
  }));
  return relationOver(operator === 'union' && !all ? distinct(plan) : plan, like);
}

/** As in DuckDB, a column that is text in one query is text in all. */
function meetingType(values: readonly Expression[], what: string): DataType {
  const hasText = values.some((value) => value.type.kind === 'varchar' && !isTypeless(value));
  return commonType(values) ?? (hasText ? VARCHAR : unify(values, what));
}

/** Gives every relation all the names that any has, with NULLs for those it lacks. */
function alignedByName(relations: readonly Relation[]): Relation[] {
  const names = new Map<string, string>();
  for (const { name } of relations.flatMap(({ outputs }) => outputs))
    names.set(foldName(name), names.get(foldName(name)) ?? name);
  checkWidth(names.size);
  return relations.map(({ plan, outputs }) => {
    const values = new Map(outputs.map(({ name, value }) => [foldName(name), value]));
    if (values.size < outputs.length)
      throw new OrdinalError('SYNTAX', 'A query of UNION BY NAME has two columns of one name.');
    return { plan, outputs: [...names].map(([key, name]) => ({ name, value: values.get(key) ?? NULL })) };
  });
}
