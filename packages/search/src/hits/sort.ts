/** The order of hits, and the `sort` values that show it and that `search_after` takes back. */

import type { Scalar, ScalarType, Value } from '@ordinaldb/columns';
import {
  BIGINT,
  DOUBLE,
  exactRange,
  FLOAT,
  INTEGER,
  isBig,
  isFloating,
  isInteger,
  isTemporal,
  itemType,
  listOf,
  shortestFloat,
  VARCHAR,
} from '@ordinaldb/columns';
import type { Expression, SortKey } from '@ordinaldb/exec';
import { call, caseOf, cast, compare, constant, listSummary, newColumn } from '@ordinaldb/exec';
import { dateNotation, printMarker, readMarker } from '../dates/notation.ts';
import type { Field } from '../fields/field.ts';
import { computedField, emptyField } from '../fields/field.ts';
import { asNumber, atTermPrecision, fieldTypeOf, termOf } from '../fields/field-type.ts';
import { distanceFrom, readUnit } from '../fields/geo-point.ts';
import { orElse, requireType, withValues } from '../fields/values.ts';
import { COLUMN_TYPES } from '../mapping/definitions.ts';
import { compileQuery } from '../queries/compile.ts';
import { summaryOfObjects, unknownPath } from '../queries/nested.ts';
import type { Context } from '../request/context.ts';
import type { Json, Members } from '../request/json.ts';
import { quote } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { scriptExpression, scriptNumber } from '../scripts/expression.ts';

export interface SortField extends SortKey {
  readonly value: Expression;
  readonly isScore?: boolean;
  /** Of a date or a whole number: the field's own values, which are in the same order. */
  readonly stored?: Expression;
  show(value: Value): unknown;
  read(json: Json): Value;
}

const OPTIONS = ['order', 'missing', 'mode', 'unmapped_type', 'format', 'numeric_type', 'nested'] as const;
const [LEAST_LONG, GREATEST_LONG] = exactRange(BIGINT);

/** Scores are FLOATs, so that they tie where Elasticsearch's do. */
export const scoreValue = (context: Context): Expression => cast(context.need(context.main.score), FLOAT);
export const showScore = (score: Value): number | null => (score === null ? null : shortestFloat(score as number));

export function byScore(context: Context, descending = true): SortField {
  const value = scoreValue(context);
  return {
    column: newColumn('_score', FLOAT),
    value,
    descending,
    nullsFirst: false,
    isScore: true,
    show: showScore,
    read: (json) => Math.fround(json.number()),
  };
}

export function byNumber(value: Expression, descending = false): SortField {
  const column = newColumn('_doc', value.type);
  return { column, value, descending, nullsFirst: false, show: Number, read: (json) => BigInt(json.integer(0)) };
}

export const byDocument = ({ tables }: Context, descending = false): SortField => byNumber(tables.document, descending);

export function parseSort(json: Json | undefined, context: Context): SortField[] {
  const entries = (json?.oneOrMany(LIMITS.orderCriteria) ?? []).flatMap((item): [string, Json][] =>
    item.isObject ? item.entries() : [[item.string(), item.holding({})]],
  );
  return entries.map(([name, options]) => {
    if (name === '_geo_distance') return byDistance(options, context);
    if (name === '_script') return byScript(options, context);
    const members: Members<typeof OPTIONS> = options.isObject ? options.members(OPTIONS) : { order: options };
    const order = members.order?.choice(['asc', 'desc']);
    if (name === '_score') return byScore(context, order !== 'asc');
    if (name === '_doc' || name === '_shard_doc') return byDocument(context, order === 'desc');
    const unmapped = members.unmapped_type && COLUMN_TYPES.get(members.unmapped_type.string());
    if (members.nested) return byNested(name, members.nested, order === 'desc', members, context);
    const field =
      context.mapping.field(name, options) ??
      (unmapped || context.tables.indices.length === 0 ? emptyField(name, unmapped ?? VARCHAR) : undefined);
    if (!field)
      throw options.refuse(
        `there is no field ${quote(name)} to sort by. Give "unmapped_type" to sort by it anyway.`,
        'BAD_VALUE',
      );
    return byField(sortable(field, options, members.numeric_type), order === 'desc', members, context);
  });
}

/** A `date_nanos` sorts by its nanoseconds, unless `numeric_type` asks for milliseconds. */
function sortable(given: Field, place: Json, numericType: Json | undefined): Field {
  const type = numericType?.choice(['long', 'double', 'date', 'date_nanos', 'unsigned_long']);
  const field = withValues(given, place);
  requireType(field, type ? ['number', 'date'] : ['keyword', 'number', 'date', 'boolean', 'ip'], place, 'this sort');
  const isNanos = itemType(given.value.type).kind === 'bigint' && given.type.name === 'date';
  if (isNanos && type !== 'date') return given;
  if (type === 'date_nanos')
    throw place.refuse('"date_nanos" needs a field of that type in every index.', 'UNSUPPORTED');
  if (field.type.name !== 'number' || (type !== 'long' && type !== 'double')) return field;
  const item = type === 'long' ? BIGINT : DOUBLE;
  const value =
    field.value.type.kind === 'list'
      ? cast(field.value, listOf(item))
      : cast(type === 'long' ? call('trunc', [field.value]) : field.value, item);
  return computedField(field.name, value);
}

function byDistance(json: Json, context: Context): SortField {
  const keys = ['order', 'mode', 'unit', 'distance_type', 'ignore_unmapped', 'validation_method'] as const;
  const [name, origin] = json.only('field', keys);
  const members: Members<string[]> = json.members([name, ...keys]);
  members.distance_type?.choice(['arc']);
  members.validation_method?.choice(['strict']);
  const field = context.mapping.field(name, origin);
  if (!field && !members.ignore_unmapped?.boolean())
    throw origin.refuse(`there is no field ${quote(name)} to sort by.`, 'BAD_VALUE');
  if (field) requireType(field, ['geo_point'], origin, '_geo_distance');
  const descending = members.order?.choice(['asc', 'desc']) === 'desc';
  const [point, other] =
    Array.isArray(origin.value) && typeof origin.value[0] !== 'number' ? origin.items(LIMITS.listedValues) : [origin];
  if (other || !point) throw origin.expected('one point');
  const metres = oneValue(
    computedField(name, field ? distanceFrom(field.value, point) : constant(null, DOUBLE)),
    members.mode,
    descending,
  );
  const distance = call('divide', [metres, constant(readUnit(members.unit), DOUBLE)]);
  return byField(
    computedField(name, distance),
    descending,
    { missing: json.holding(descending ? '_first' : '_last') },
    context,
  );
}

function byScript(json: Json, context: Context): SortField {
  const { script, type, order } = json.members(['script', 'type', 'order']);
  const isNumber = json.required('type', type).choice(['number', 'string']) === 'number';
  const value = (isNumber ? scriptNumber : scriptExpression)(json.required('script', script), context, {
    _score: context.main.score,
  });
  const field = computedField('_script', context.need(isNumber ? value : cast(value, VARCHAR)));
  return byField(field, order?.choice(['asc', 'desc']) === 'desc', {}, context);
}

/** By the values of a document's nested objects, or of those that pass a filter. */
function byNested(
  name: string,
  json: Json,
  descending: boolean,
  members: Members<typeof OPTIONS>,
  context: Context,
): SortField {
  const { path, filter } = json.members(['path', 'filter']);
  const mapping = context.mapping.inside(json.required('path', path).string());
  if (!mapping) throw unknownPath(path as Json);
  const found = (filter ? mapping : context.mapping.flattened()).field(name, json);
  if (!found) throw json.refuse(`there is no field ${quote(name)} to sort by.`, 'BAD_VALUE');
  const field = sortable(found, json, members.numeric_type);
  if (!filter) return byField(field, descending, members, context);
  requireType(field, ['number', 'date'], filter, 'a sort with a nested filter');
  const mode = members.mode?.choice(['min', 'max', 'sum', 'avg']) ?? (descending ? 'max' : 'min');
  const inner = context.with(mapping);
  const { test } = compileQuery(filter, inner);
  const over = (each: Expression, how: typeof mode): Expression =>
    context.need(summaryOfObjects(context, inner, test, cast(asNumber(each), DOUBLE), how));
  // An object may have several values, and each of them counts once in the mean.
  const summary =
    mode === 'avg'
      ? call('divide', [
          over(oneValue(field, json.holding('sum'), descending), 'sum'),
          over(call('length', [field.value]), 'sum'),
        ])
      : over(oneValue(field, members.mode, descending), mode);
  const item = itemType(field.value.type);
  const value = isFloating(item) ? cast(summary, item) : mode === 'avg' ? rounded(summary) : cast(summary, BIGINT);
  return byField(computedField(name, value), descending, { missing: members.missing }, context, item);
}

/** `item` is the type of the values that are summed up, whose extremes stand for a missing one. */
function byField(
  field: Field,
  descending: boolean,
  members: Members<typeof OPTIONS>,
  { now }: Context,
  item = itemType(field.value.type),
): SortField {
  if (members.format && field.type.name !== 'date')
    throw members.format.as('x_content_parse_exception').refuse('only a date has a format.');
  const dates = dateNotation(now, field, members);
  const isAddress = field.type.name === 'ip';
  const rule = members.missing?.value ?? '_last';
  const nullsFirst = rule === '_first';
  let value = atTermPrecision(oneValue(field, members.mode, descending));
  if (rule !== '_first' && rule !== '_last') {
    const { stored } = (isAddress ? field.type : fieldTypeOf(value.type as ScalarType)).literal(
      readMarker(members.missing as Json, value.type),
      dates,
    );
    if (stored === undefined)
      throw (members.missing as Json).expected(`a value that ${quote(field.name)} can hold`, 'BAD_VALUE');
    value = orElse(value, stored);
  }
  // Elasticsearch sorts a missing number as the least or greatest of its type, and shows that.
  const isLeast = nullsFirst !== descending;
  if (['boolean', 'tinyint', 'smallint'].includes(value.type.kind)) value = cast(value, INTEGER);
  const type = value.type as ScalarType;
  // A sum of 32-bit values may pass their extreme, so there a missing one stays NULL and is only shown as that.
  const isWidened = type.kind === 'bigint' && isInteger(item) && !isBig(item);
  const extreme = exactRange(isInteger(type) && !isWidened ? type : INTEGER)[isLeast ? 0 : 1];
  if (isWidened) value = caseOf([[compare(value, '=', constant(extreme, type)), constant(null, type)]], value);
  else if (isInteger(type)) value = orElse(value, (isBig(type) ? BigInt : Number)(extreme));
  if (field.definition.type === 'unsigned_long' && type.kind === 'decimal')
    value = orElse(value, isLeast ? 0n : 2n ** 64n - 1n);
  const absent = isWidened
    ? Number(extreme)
    : type.kind === 'varchar'
      ? null
      : isTemporal(type)
        ? isLeast
          ? LEAST_LONG
          : GREATEST_LONG
        : isLeast
          ? '-Infinity'
          : 'Infinity';
  return {
    column: newColumn(field.name, type),
    value,
    descending,
    nullsFirst,
    stored: isInteger(type) || isTemporal(type) ? field.value : undefined,
    show(found) {
      if (found === null) return absent;
      if (type.kind === 'float') return shortestFloat(found as number);
      if (field.type.print) return field.type.print(found as string);
      const term = termOf(found as Scalar, type);
      return members.format && isTemporal(type) ? printMarker(Number(term), dates) : term;
    },
    read(json) {
      if (
        json.value === null ||
        (absent !== null && [String(absent), Number(absent)].includes(json.value as string)) ||
        json.value === absent
      )
        return null;
      const { first, last } = (
        isAddress || (field.type.name === 'date' && !/^-?\d+$/.test(json.text())) ? field.type : fieldTypeOf(type)
      ).span(typeof json.value === 'boolean' ? json.holding(Number(json.value)) : readMarker(json, type), dates);
      return first ?? (last as Scalar);
    },
  };
}

function oneValue({ value, name, type }: Field, mode: Json | undefined, descending: boolean): Expression {
  const chosen = mode?.choice(['min', 'max', 'sum', 'avg', 'median']) ?? (descending ? 'max' : 'min');
  if (value.type.kind !== 'list') return value;
  if (chosen === 'min' || chosen === 'max') return call(`list_${chosen}`, [value]);
  if (type.name === 'keyword' || type.name === 'ip')
    throw (mode as Json).refuse(`${quote(name)} is a keyword, which has no ${chosen}.`, 'TYPE_MISMATCH');
  const summary = listSummary(chosen, value);
  return isInteger(value.type.item) ? rounded(summary) : summary;
}

/** Halves go up, as in Java. */
const rounded = (value: Expression): Expression =>
  cast(call('floor', [call('add', [value, constant(0.5, DOUBLE)])]), BIGINT);
