import { and, compare, constant, type Expression, FALSE } from '@ordinaldb/exec';
import { type Span, soleValue } from '../mapping/field-type.ts';
import type { Field } from '../mapping/mapping.ts';
import type { Context } from '../request/context.ts';
import { type Json, quote } from '../request/json.ts';

/**
 * Turns the body of one kind of query into a predicate. A row matches where it is true, and NULL counts as false.
 * `inner` compiles a query that this one contains.
 */
export type QueryCompiler = (body: Json, context: Context, inner: (query: Json) => Expression) => Expression;

/** Every query takes these. They change only scores and the labels of hits. */
export const COMMON_KEYS = ['boost', '_name'] as const;

export type Bound = '>' | '>=' | '<' | '<=';

/** Compares stored values with a value of the body. */
export function bounded(value: Expression, bound: Bound, { first, last }: Span): Expression {
  const isInclusive = bound === '>=' || bound === '<=';
  const [edge, other] = bound === '>=' || bound === '<' ? [first, last] : [last, first];
  if (edge !== undefined) return compare(value, bound, constant(edge, value.type));
  // The span lies past one end of the type, and `other` is that end: all values are on one side of it.
  return isInclusive || other === undefined ? FALSE : compare(value, `${bound}=`, constant(other, value.type));
}

export function inSpan(value: Expression, span: Span): Expression {
  const sole = soleValue(span);
  if (sole !== undefined) return compare(value, '=', constant(sole, value.type));
  return and([bounded(value, '>=', span), bounded(value, '<=', span)]);
}

export function requireKeyword(field: Field, place: Json, feature: string): void {
  if (field.type.name === 'keyword') return;
  throw place.refuse(
    `${feature} needs a keyword field, but ${quote(field.name)} is a ${field.type.name}.`,
    'TYPE_MISMATCH',
  );
}
