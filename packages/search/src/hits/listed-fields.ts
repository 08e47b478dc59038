/** `fields`, `docvalue_fields`, `stored_fields` and `script_fields`: the values that a hit lists by name. */

import { compareScalars, itemType, type Scalar, type Value } from '@ordinaldb/columns';
import type { Expression } from '@ordinaldb/exec';
import { dateNotation, printInstant } from '../dates/notation.ts';
import type { Field } from '../fields/field.ts';
import { termOf } from '../fields/field-type.ts';
import { pointOf, readPoint } from '../fields/geo-point.ts';
import { withValues } from '../fields/values.ts';
import type { Context } from '../request/context.ts';
import { type Json, quote } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { numberFormat } from '../response/numbers.ts';
import { scriptExpression } from '../scripts/expression.ts';
import { showValue } from './source.ts';

export interface ListedField {
  readonly name: string;
  readonly read: Expression;
  /** Of a field whose values are those of the source, and not those that were copied to it. */
  readonly sourced?: Field;
  show(value: unknown): unknown[];
}

type Origin = 'fields' | 'docvalue_fields' | 'stored_fields';

/** Whether a field's column has values that its own path in the source lacks, or has in another form. */
export function differsFromSource({ name, indices, definition, normalizer }: Field): boolean {
  const isCopiedTo = indices.some((index) => {
    const target = index.fields.get(name)?.parent ?? name;
    return index.meta.fields.some((field) => field.definition.copy_to?.includes(target));
  });
  return isCopiedTo || normalizer !== undefined || ['geo_point', 'flat_object', 'completion'].includes(definition.type);
}

function printerOf(field: Field, origin: Origin, format: Json | undefined, now: number): (value: Scalar) => unknown {
  const type = itemType(field.stored.type);
  if (field.type.name === 'date') {
    const dates = dateNotation(now, field, { format });
    if (field.definition.type !== 'date_nanos') return (value) => printInstant(Number(termOf(value, type)), dates);
    const name = format?.string() ?? field.definition.format ?? '';
    return (nanos) => {
      const text = printInstant(Number((nanos as bigint) / 1_000_000n), dates);
      const finer = String((nanos as bigint) % 1_000_000n).padStart(6, '0');
      if (name.startsWith('epoch_millis')) return `${text}.${finer}`.replace(/\.?0*$/, '');
      if (name.includes('SSSSSS')) return text.replace(/(?<=\.\d{3})0+/, (zeros) => finer.slice(0, zeros.length));
      return /^\w+_nanos/.test(name) ? text.replace(/(?<=\.\d{3})/, finer.replace(/0+$/, '')) : text;
    };
  }
  if (format && origin === 'docvalue_fields' && field.type.name === 'number') {
    const print = numberFormat(format);
    return (value) => print(termOf(value, type) as number);
  }
  if (format) throw format.refuse(`${quote(field.name)} has no formats.`, 'BAD_VALUE');
  if (field.type.name === 'geo_point') return (point) => Object.values(pointOf(point as bigint)).join(', ');
  if (field.type.print) return field.type.print as (value: Scalar) => string;
  return (value) => (origin === 'docvalue_fields' && type.kind === 'float' ? value : showValue(value, type));
}

/** Doc values come sorted, and keywords once each. */
export function listedFields(json: Json | undefined, origin: Origin, context: Context): ListedField[] {
  const isDocValues = origin === 'docvalue_fields';
  const most = isDocValues ? context.limit('max_docvalue_fields_search', LIMITS.listedFields) : LIMITS.listedFields;
  const mapping = origin === 'fields' ? context.mapping.flattened() : context.mapping;
  return (json?.oneOrMany(most) ?? []).flatMap((item) => {
    const members = item.isObject ? item.members(['field', 'format']) : { field: item };
    const pattern = item.required('field', members.field).string();
    const format = members.format?.value === 'use_field_mapping' ? undefined : members.format;
    if (origin === 'stored_fields' && pattern.startsWith('_')) return [];
    const isWanted = ({ name, type, definition }: Field): boolean =>
      origin === 'stored_fields'
        ? definition.store === true
        : pattern.includes('*')
          ? !isDocValues || (type.name !== 'text' && definition.doc_values !== false)
          : name === pattern;
    return mapping
      .fieldsUnder(pattern, item)
      .filter((field) => isWanted(field) && (isDocValues || !/^_(id|index|seq_no|version)$/.test(field.name)))
      .map((found) => {
        const grouped = isDocValues ? withValues(found, item) : found;
        const field = found.type.name === 'text' ? grouped : found;
        const print = printerOf(field, origin, format, context.now);
        const isKept = (value: unknown): boolean =>
          value !== null && !(typeof value === 'string' && value.length > (field.longest ?? Infinity));
        const sourced = origin === 'fields' && differsFromSource(field) && !field.normalizer ? field : undefined;
        const show = (value: unknown): unknown[] => {
          const values = [value].flat().filter(isKept) as Scalar[];
          if (sourced?.type.name === 'geo_point')
            return values
              .flatMap((value) => readPoint(value) ?? [])
              .map(({ lat, lon }) => ({ coordinates: [lon, lat], type: 'Point' }));
          if (sourced && !['text', 'keyword'].includes(field.type.name)) return values;
          const distinct = isDocValues && typeof values[0] === 'string' ? [...new Set(values)] : values;
          return (isDocValues ? distinct.sort(compareScalars) : distinct).map(print);
        };
        return { name: field.name, read: field.stored, sourced, show };
      });
  });
}

export function scriptFields(json: Json | undefined, context: Context): ListedField[] {
  const entries = json?.entries() ?? [];
  json?.holding(entries).items(context.limit('max_script_fields', 32));
  return entries.map(([name, body]) => {
    const members = body.members(['script', 'ignore_failure']);
    members.ignore_failure?.boolean();
    const read = scriptExpression(body.required('script', members.script), context);
    return {
      name,
      read,
      show: (value) => (value === null ? [] : [showValue(value as Value & Scalar, itemType(read.type))]),
    };
  });
}
