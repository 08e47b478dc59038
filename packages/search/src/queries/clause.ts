import { DOUBLE } from '@ordinaldb/columns';
import { and, call, compare, constant, type Expression, FALSE } from '@ordinaldb/exec';
import type { TextQuery } from '@ordinaldb/index';
import type { Field } from '../fields/field.ts';
import { type Span, soleValue } from '../fields/field-type.ts';

export interface Clause {
  /** A row matches where this is true, and NULL counts as false. */
  readonly test: Expression;
  /** A DOUBLE, which means something only for the rows that match. */
  readonly score: Expression;
  /** What to highlight, by field. */
  readonly marks: readonly { readonly field: Field; readonly query: TextQuery }[];
}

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
