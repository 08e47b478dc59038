import type { Scalar, ScalarType } from '@ordinaldb/columns';
import { caseOf, constant, type Expression, isNull, newColumn } from '@ordinaldb/exec';
import { type DateNotation, dateNotation } from '../dates/notation.ts';
import type { Literal } from '../fields/field-type.ts';
import { emptyField, type Field } from '../fields/mapping.ts';
import type { Context } from '../request/context.ts';
import { type Json, quote } from '../request/json.ts';
import type { Source } from './aggregation.ts';

/** The keys of every aggregation that reads a field. */
export const FIELD_KEYS = ['field', 'missing', 'format'] as const;

export type FieldMembers = Partial<Record<(typeof FIELD_KEYS)[number] | 'time_zone', Json>>;

export interface FieldOptions {
  readonly field: Field;
  /** The value of rows that have none. */
  readonly missing: Literal | undefined;
  readonly dates: DateNotation;
}

/** A field that the table lacks is taken to be of `unmappedType`. */
export function fieldOptions(
  body: Json,
  members: FieldMembers,
  context: Context,
  unmappedType: ScalarType,
): FieldOptions {
  const name = body.required('field', members.field);
  const mapped = context.mapping.field(name.string(), name);
  if (members.format && mapped && mapped.type.name !== 'date') {
    const problem = `format is supported only on dates, and ${quote(mapped.name)} is a ${mapped.type.name}.`;
    throw members.format.refuse(problem, 'UNSUPPORTED');
  }
  const field = withValues(mapped ?? emptyField(name.string(), unmappedType), name);
  const dates = dateNotation(context.now, field, members);
  return { field, dates, missing: members.missing && field.type.literal(members.missing, dates) };
}

/** A text has words, but no value to group or sort by. */
export function withValues(field: Field, place: Json): Field {
  if (field.type.name !== 'text') return field;
  throw place.refuse(
    `${quote(field.name)} is a text field. Group and sort by a keyword field, such as ${quote(`${field.name}.keyword`)}.`,
    'TYPE_MISMATCH',
  );
}

export function requireNumbers({ name, type }: Field, place: Json, what: string): void {
  if (type.name !== 'keyword') return;
  throw place.refuse(
    `${what} needs a number, date or boolean field, but ${quote(name)} is a keyword.`,
    'TYPE_MISMATCH',
  );
}

/** A field's values, one to a row. See `Unnest` for the flags. */
export function sourceOf(
  { name, value: list }: Pick<Field, 'name' | 'value'>,
  flags: { distinct: boolean; outer: boolean },
): Source {
  if (list.type.kind !== 'list') return { value: list };
  const item = newColumn(name, list.type.item);
  return { value: item, unnesting: { list, item, ...flags } };
}

export function orElse(value: Expression, fallback: Scalar): Expression {
  return caseOf([[isNull(value), constant(fallback, value.type)]], value);
}
