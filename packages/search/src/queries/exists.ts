import { anyItem, type Expression, isNull, not, or } from '@ordinaldb/exec';
import type { Field } from '../mapping/mapping.ts';
import { COMMON_KEYS, type QueryCompiler } from './clause.ts';

/** An empty array, or one of NULLs, holds no value. */
export function hasValue(field: Field): Expression {
  return anyItem(field.value, (value) => not(isNull(value)));
}

export const exists: QueryCompiler = (body, { mapping }) => {
  const name = body.required('field', body.members(['field', ...COMMON_KEYS]).field);
  return or(mapping.fieldsUnder(name.string(), name).map(hasValue));
};
