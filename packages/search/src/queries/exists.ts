import { anyItem, type Expression, isNull, not, or } from '@ordinaldb/exec';
import type { Field } from '../fields/field.ts';
import type { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';
import { type Clause, unscored } from './clause.ts';
import { COMMON_KEYS, finished, type QueryCompiler } from './compiler.ts';

/** An empty array, or one of NULLs, holds no value. */
export function hasValue(field: Field): Expression {
  return anyItem(field.value, (value) => not(isNull(value)));
}

export function existsClause(name: Json, { mapping }: Context): Clause {
  return unscored(or(mapping.fieldsUnder(name.string(), name).map(hasValue)));
}

export const exists: QueryCompiler = (body, context) => {
  const members = body.members(['field', ...COMMON_KEYS]);
  return finished(existsClause(body.required('field', members.field), context), members, context);
};
