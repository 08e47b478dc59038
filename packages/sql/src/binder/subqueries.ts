/** Subqueries in expressions. One that is correlated simply uses the outer columns, and the optimizer makes a join of it. */

import { anyRow, type Comparison, coerce, type Expression, exists, scalarSubquery } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Query } from '../ast.ts';
import { comparedType } from './comparisons.ts';
import { bindQuery } from './query.ts';
import { projected, type Relation } from './relation.ts';
import type { Scope } from './scope.ts';

function subquery(
  query: Query,
  scope: Scope,
  width: number | undefined,
  make: (relation: Relation) => Expression,
): Expression {
  const { context } = scope;
  const partsBefore = context.partCount;
  context.addParts(1);
  const relation = bindQuery(query, context.inside(scope));
  if (width !== undefined && relation.outputs.length !== width) {
    throw new OrdinalError(
      'SYNTAX',
      `This subquery must have ${width} ${width === 1 ? 'column' : 'columns'}, not ${relation.outputs.length}.`,
    );
  }
  const bound = make(relation);
  context.shapes.weigh(bound, context.partCount - partsBefore);
  return bound;
}

export function bindScalar(query: Query, scope: Scope): Expression {
  return subquery(query, scope, 1, ({ plan, outputs }) => scalarSubquery(projected(plan, outputs)));
}

export function bindExists(query: Query, scope: Scope): Expression {
  return subquery(query, scope, undefined, ({ plan }) => exists(plan));
}

/** `(a, b) IN (query)`, or `a < ANY (query)`. */
export function bindAnyRow(
  operands: readonly Expression[],
  operator: Comparison,
  query: Query,
  scope: Scope,
): Expression {
  if (operands.length > 1 && operator !== '=') {
    throw new OrdinalError('UNSUPPORTED', 'A row can be compared with those of a subquery only by IN and NOT IN.');
  }
  return subquery(query, scope, operands.length, ({ plan, outputs }) => {
    const types = outputs.map(({ value }, index) =>
      comparedType([operands[index], value], operator === '=' || operator === '<>'),
    );
    const columns = outputs.map(({ name, value }, index) => ({
      name,
      value: coerce(value, types[index]),
    }));
    return anyRow(
      operands.map((operand, index) => coerce(operand, types[index])),
      operator,
      projected(plan, columns),
    );
  });
}
