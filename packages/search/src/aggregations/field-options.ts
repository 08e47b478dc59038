import { BIGINT, BOOLEAN, DOUBLE, type ScalarType, TIMESTAMP, VARCHAR } from '@ordinaldb/columns';
import { cast } from '@ordinaldb/exec';
import { type DateNotation, dateNotation } from '../dates/notation.ts';
import { computedField, emptyField, type Field } from '../fields/field.ts';
import type { Literal } from '../fields/field-type.ts';
import { requireType, withValues } from '../fields/values.ts';
import type { Context } from '../request/context.ts';
import { type Json, quote } from '../request/json.ts';
import { numberFormat } from '../response/numbers.ts';
import { scriptExpression } from '../scripts/expression.ts';

/** The keys of every aggregation that reads a field, or a script in its place. */
export const FIELD_KEYS = ['field', 'script', 'value_type', 'missing', 'format'] as const;

export type FieldMembers = Partial<Record<(typeof FIELD_KEYS)[number] | 'time_zone', Json>>;

export interface FieldOptions {
  /** With a `format`, a number has a label. */
  readonly field: Field;
  /** The value of rows that have none. */
  readonly missing: Literal | undefined;
  readonly dates: DateNotation;
}

const VALUE_TYPES = {
  string: VARCHAR,
  long: BIGINT,
  double: DOUBLE,
  number: DOUBLE,
  numeric: DOUBLE,
  date: TIMESTAMP,
  boolean: BOOLEAN,
  ip: VARCHAR,
  unsigned_long: BIGINT,
};

/** A field that the table lacks is taken to be of its `value_type`, or else of `unmappedType`. */
export function fieldOptions(
  body: Json,
  members: FieldMembers,
  context: Context,
  unmappedType: ScalarType,
  takesPoints = false,
): FieldOptions {
  const { field: name, script, format } = members;
  const hint = members.value_type?.choice(Object.keys(VALUE_TYPES) as (keyof typeof VALUE_TYPES)[]);
  const type = hint ? VALUE_TYPES[hint] : unmappedType;
  const mapped = name && context.mapping.field(name.string(), name);
  let field = mapped
    ? withValues(mapped, name)
    : emptyField((script ? name : body.required('field', name))?.string() ?? '', type);
  if (!takesPoints && field.type.name === 'geo_point')
    requireType(field, ['keyword', 'number', 'date'], body, 'this aggregation');
  if (script) {
    if (field.value.type.kind === 'list')
      throw script.refuse('a script of a field with several values is not supported.', 'UNSUPPORTED');
    const value = scriptExpression(script, context, {
      _score: context.main.score,
      ...(name && { _value: field.value }),
    });
    // With nothing to say otherwise, a script's values are terms to the aggregations of terms.
    const isText = !mapped && type.kind === 'varchar';
    field = computedField('script', context.need(isText || (hint && hint !== 'date') ? cast(value, type) : value));
  }
  const isDate = field.type.name === 'date';
  if (format && !isDate && (mapped || script)) {
    if (field.type.name !== 'number')
      throw format.refuse(`${quote(field.name)} is a ${field.type.name}, which has no formats.`, 'TYPE_MISMATCH');
    field = { ...field, type: { ...field.type, label: numberFormat(format) } };
  }
  const dates = dateNotation(context.now, field, { format: isDate ? format : undefined, time_zone: members.time_zone });
  return { field, dates, missing: members.missing && field.type.literal(members.missing, dates) };
}

export const requireNumbers = (field: Field, place: Json, what: string): void =>
  requireType(field, ['number', 'date', 'boolean'], place, what);
