import { DOUBLE } from '@ordinaldb/columns';
import { and, call, compare, constant, type Expression, FALSE, isNull, not } from '@ordinaldb/exec';
import type { TextQuery } from '@ordinaldb/index';
import { type Span, soleValue } from '../fields/field-type.ts';
import type { Field } from '../fields/mapping.ts';
import type { Context } from '../request/context.ts';
import { type Json, quote } from '../request/json.ts';

export interface Clause {
  /** A row matches where this is true, and NULL counts as false. */
  readonly test: Expression;
  /** A DOUBLE, which means something only for the rows that match. */
  readonly score: Expression;
  /** What to highlight, by field. */
  readonly marks: readonly { readonly field: string; readonly query: TextQuery }[];
}

/** Compiles the body of one kind of query. `inner` compiles a query that this one contains. */
export type QueryCompiler = (body: Json, context: Context, inner: (query: Json) => Clause) => Clause;

/** Every query takes these. */
export const COMMON_KEYS = ['boost', '_name'] as const;

export type Members<Keys extends readonly string[]> = Partial<Record<Keys[number], Json>>;

export const scoreOf = (value: number): Expression => constant(value, DOUBLE);

/** A clause whose matches all score 1. */
export function unscored(test: Expression, marks: Clause['marks'] = []): Clause {
  return { test, score: scoreOf(1), marks };
}

export const NOTHING = unscored(FALSE);

export function boosted(clause: Clause, boost: number): Clause {
  const { score } = clause;
  if (boost === 1) return clause;
  const isConstant = score.kind === 'constant';
  return {
    ...clause,
    score: isConstant ? scoreOf((score.value as number) * boost) : call('multiply', [score, scoreOf(boost)]),
  };
}

/** Applies the keys that every query takes. */
export function finished(clause: Clause, members: Members<typeof COMMON_KEYS>, { named }: Context): Clause {
  if (members._name) named.set(members._name.string(), clause.test);
  return boosted(clause, members.boost?.number(0) ?? 1);
}

/** A query of the form `{ field: value }` or `{ field: { [keys[0]]: value, ... } }`. An unknown field matches nothing. */
export function fieldQuery<const Keys extends readonly string[]>(
  keys: Keys,
  compile: (field: Field, value: Json, members: Members<Keys>, context: Context) => Clause,
): QueryCompiler {
  return (body, context) => {
    const [name, options] = body.only('field');
    const members: Members<string[]> = options.isObject
      ? options.members([...keys, ...COMMON_KEYS])
      : { [keys[0]]: options };
    const value = options.required(keys[0], members[keys[0]]);
    const field = context.mapping.field(name, options);
    return finished(field ? compile(field, value, members, context) : NOTHING, members, context);
  };
}

/** A query of the words of a field that has `words`. */
export function wordClause(field: Field, query: TextQuery, { tables }: Context): Clause {
  const score = tables.text(query, (index) => field.words?.columnIn(index));
  return { test: not(isNull(score)), score, marks: [{ field: field.name, query }] };
}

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

export const isString = ({ type }: Field): boolean => type.name === 'keyword' || type.name === 'text';

export function requireKeyword(field: Field, place: Json, feature: string): void {
  if (isString(field)) return;
  throw place.refuse(
    `${feature} needs a keyword field, but ${quote(field.name)} is a ${field.type.name}.`,
    'TYPE_MISMATCH',
  );
}
