/** The order of hits, and the `sort` values that show it and that `search_after` takes back. */

import type { Scalar, ScalarType, Value } from '@ordinaldb/columns';
import {
  BIGINT,
  DOUBLE,
  exactRange,
  FLOAT,
  INTEGER,
  isBig,
  isInteger,
  isTemporal,
  shortestFloat,
  VARCHAR,
} from '@ordinaldb/columns';
import type { Expression, SortKey } from '@ordinaldb/exec';
import { call, cast, constant, listSummary, newColumn } from '@ordinaldb/exec';
import { orElse, withValues } from '../aggregations/field-options.ts';
import { printInstant } from '../buckets/intervals.ts';
import { dateNotation } from '../dates/notation.ts';
import { atTermPrecision, fieldTypeOf, termOf } from '../fields/field-type.ts';
import type { Field } from '../fields/mapping.ts';
import { emptyField } from '../fields/mapping.ts';
import { COLUMN_TYPES } from '../mapping/definitions.ts';
import type { Members } from '../queries/clause.ts';
import type { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';
import { quote } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';

export interface SortField extends SortKey {
  readonly value: Expression;
  readonly isScore?: boolean;
  show(value: Value): unknown;
  read(json: Json): Value;
}

const OPTIONS = ['order', 'missing', 'mode', 'unmapped_type', 'format'] as const;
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

export function byDocument({ tables }: Context, descending = false): SortField {
  return {
    column: newColumn('_doc', BIGINT),
    value: tables.document,
    descending,
    nullsFirst: false,
    show: Number,
    read: (json) => BigInt(json.integer(0)),
  };
}

export function parseSort(json: Json | undefined, context: Context): SortField[] {
  const entries = (json?.oneOrMany(LIMITS.orderCriteria) ?? []).flatMap((item): [string, Json][] =>
    item.isObject ? item.entries() : [[item.string(), item.holding({})]],
  );
  return entries.map(([name, options]) => {
    const members: Members<typeof OPTIONS> = options.isObject ? options.members(OPTIONS) : { order: options };
    const order = members.order?.choice(['asc', 'desc']);
    if (name === '_score') return byScore(context, order !== 'asc');
    if (name === '_doc' || name === '_shard_doc') return byDocument(context, order === 'desc');
    const unmapped = members.unmapped_type && COLUMN_TYPES.get(members.unmapped_type.string());
    const field =
      context.mapping.field(name, options) ??
      (unmapped || context.tables.indices.length === 0 ? emptyField(name, unmapped ?? VARCHAR) : undefined);
    if (!field)
      throw options.refuse(
        `there is no field ${quote(name)} to sort by. Give "unmapped_type" to sort by it anyway.`,
        'BAD_VALUE',
      );
    return byField(withValues(field, options), order === 'desc', members, context);
  });
}

function byField(field: Field, descending: boolean, members: Members<typeof OPTIONS>, { now }: Context): SortField {
  const dates = dateNotation(now, field, members);
  const rule = members.missing?.value ?? '_last';
  const nullsFirst = rule === '_first';
  let value = atTermPrecision(oneValue(field, members.mode, descending));
  if (rule !== '_first' && rule !== '_last') {
    const { stored } = fieldTypeOf(value.type as ScalarType).literal(members.missing as Json, dates);
    if (stored === undefined)
      throw (members.missing as Json).expected(`a value that ${quote(field.name)} can hold`, 'BAD_VALUE');
    value = orElse(value, stored);
  }
  // Elasticsearch sorts a missing number as the least or greatest of its type, and shows that.
  const isLeast = nullsFirst !== descending;
  if (['boolean', 'tinyint', 'smallint'].includes(value.type.kind)) value = cast(value, INTEGER);
  const type = value.type as ScalarType;
  if (isInteger(type)) value = orElse(value, (isBig(type) ? BigInt : Number)(exactRange(type)[isLeast ? 0 : 1]));
  const absent =
    type.kind === 'varchar'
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
    show(found) {
      if (found === null) return absent;
      if (type.kind === 'float') return shortestFloat(found as number);
      const term = termOf(found as Scalar, type);
      return members.format && isTemporal(type) ? printInstant(Number(term), dates) : term;
    },
    read(json) {
      if (
        json.value === null ||
        (absent !== null && [String(absent), Number(absent)].includes(json.value as string)) ||
        json.value === absent
      )
        return null;
      const { first, last } = fieldTypeOf(type).span(
        typeof json.value === 'boolean' ? json.holding(Number(json.value)) : json,
        dates,
      );
      return first ?? (last as Scalar);
    },
  };
}

function oneValue({ value, name, type }: Field, mode: Json | undefined, descending: boolean): Expression {
  const chosen = mode?.choice(['min', 'max', 'sum', 'avg', 'median']) ?? (descending ? 'max' : 'min');
  if (value.type.kind !== 'list') return value;
  if (chosen === 'min' || chosen === 'max') return call(`list_${chosen}`, [value]);
  if (type.name === 'keyword')
    throw (mode as Json).refuse(`${quote(name)} is a keyword, which has no ${chosen}.`, 'TYPE_MISMATCH');
  const summary = listSummary(chosen, value);
  return isInteger(value.type.item)
    ? cast(call('floor', [call('add', [summary, constant(0.5, DOUBLE)])]), BIGINT)
    : summary;
}
