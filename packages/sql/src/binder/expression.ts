/** Syntax to typed expressions. What a name or an aggregate means is up to the clause, through its `Scope`. */

import { and, constant, type Expression, isNull, isTrue, literal, NULL, not, timeUnit } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { BOOLEAN, INTEGER, VARCHAR } from '@ordinaldb/storage';
import type { Node, NodeOf } from '../ast.ts';
import { AGGREGATES } from './aggregation.ts';
import { choice, functionNamed } from './calls.ts';
import { condition, explicitCast } from './casts.ts';
import { anyOf, comparison, inList, notDistinct } from './comparisons.ts';
import type { Context } from './context.ts';
import { addInterval, stepOfUnit, stepsOfText } from './intervals.ts';
import { arrayOf, numberLiteral, parameterLiteral } from './literals.ts';
import { infix, prefix } from './operators.ts';

export interface Scope {
  readonly context: Context;
  column(reference: NodeOf<'column'>): Expression;
  aggregate(call: NodeOf<'call'>): Expression;
}

/** For `Scope.aggregate`, in a place where there are no groups. */
export function noAggregates(place: string): () => never {
  return () => {
    throw new OrdinalError(
      'SYNTAX',
      `An aggregate is not allowed in ${place}.${place === 'WHERE' ? ' Use HAVING.' : ''}`,
    );
  };
}

/** The scope of a place that reads no row. */
export function constantScope(context: Context, place: string): Scope {
  const column = ({ name }: NodeOf<'column'>): never => {
    throw new OrdinalError(
      'UNKNOWN_COLUMN',
      `There is no column "${name.text}" in ${place}. Text goes in single quotes.`,
    );
  };
  return { context, column, aggregate: noAggregates(place) };
}

/** Binds the whole of an expression, and counts it against the statement's limits. */
export function bindExpression(node: Node, scope: Scope): Expression {
  return scope.context.within(node, () => scope.context.shapes.admit(lower(node, scope)));
}

export function bindCondition(node: Node, scope: Scope): Expression {
  return scope.context.source.blaming(node, () => condition(bindExpression(node, scope)));
}

function bind(node: Node, scope: Scope): Expression {
  return scope.context.within(node, () => lower(node, scope));
}

function bindTest(node: Node, scope: Scope): Expression {
  return scope.context.within(node, () => condition(lower(node, scope)));
}

function lower(node: Node, scope: Scope): Expression {
  switch (node.kind) {
    case 'number':
      return numberLiteral(node.text);
    case 'string':
      return literal(node.text, VARCHAR);
    case 'boolean':
      return constant(node.value, BOOLEAN);
    case 'null':
      return NULL;
    case 'parameter':
      return bindParameter(node.position, scope.context.parameters);
    case 'column':
      return scope.column(node);
    case 'array':
      return arrayOf(node.items.map((item) => bind(item, scope)));
    case 'interval':
      throw new OrdinalError(
        'UNSUPPORTED',
        'An INTERVAL is supported only where it is added to or subtracted from a date.',
      );
    case 'cast':
      return explicitCast(bind(node.input, scope), node.type, node.orNull);
    case 'prefix':
      return prefix(node.operator, bind(node.input, scope));
    case 'infix':
      return bindDateShift(node, scope) ?? infix(bind(node.left, scope), node.operator, bind(node.right, scope));
    case 'compare':
      return comparison(bind(node.left, scope), node.operator, bind(node.right, scope));
    case 'any':
      return anyOf(bind(node.left, scope), node.operator, bind(node.right, scope));
    case 'notDistinct':
      return notDistinct(bind(node.left, scope), bind(node.right, scope));
    case 'and':
    case 'or':
      // Not flattened, so that `x BETWEEN 1 AND 2` can still be found among the operands if it is a group key.
      return { kind: node.kind, type: BOOLEAN, args: node.operands.map((operand) => bindTest(operand, scope)) };
    case 'not':
      return not(bindTest(node.input, scope));
    case 'is':
      if (node.value === null) return isNull(bind(node.input, scope));
      return isTrue(node.value ? bindTest(node.input, scope) : not(bindTest(node.input, scope)));
    case 'between': {
      const input = bind(node.input, scope);
      return and([comparison(input, '>=', bind(node.low, scope)), comparison(input, '<=', bind(node.high, scope))]);
    }
    case 'in':
      return inList(
        bind(node.input, scope),
        node.items.map((item) => bind(item, scope)),
      );
    case 'case':
      return bindCase(node, scope);
    case 'call':
      return bindCall(node, scope);
    default:
      throw new OrdinalError('UNSUPPORTED', 'A subquery is not supported.');
  }
}

function bindParameter(position: number, parameters: readonly unknown[]): Expression {
  if (position <= parameters.length) return parameterLiteral(parameters[position - 1], `Parameter $${position}`);
  throw new OrdinalError(
    'BAD_ARGUMENT',
    `Parameter $${position} has no value: ${parameters.length} ${parameters.length === 1 ? 'was' : 'were'} given.`,
  );
}

function bindCase(node: NodeOf<'case'>, scope: Scope): Expression {
  const subject = node.subject && bind(node.subject, scope);
  const test = (when: Node): Expression =>
    subject ? scope.context.within(when, () => comparison(subject, '=', lower(when, scope))) : bindTest(when, scope);
  const branches = node.branches.map(([when, then]) => [test(when), bind(then, scope)] as const);
  return choice(branches, node.otherwise ? bind(node.otherwise, scope) : NULL, 'CASE');
}

function bindCall(node: NodeOf<'call'>, scope: Scope): Expression {
  if (AGGREGATES.has(node.name)) return scope.aggregate(node);
  if (node.name === 'date_add' && node.args.length === 2) {
    return lower(
      { kind: 'infix', operator: '+', left: node.args[0], right: node.args[1], start: node.start, end: node.end },
      scope,
    );
  }
  const apply = functionNamed(node.name);
  if (node.distinct || node.filter) {
    throw new OrdinalError(
      'SYNTAX',
      `${node.distinct ? 'DISTINCT' : 'FILTER'} is for aggregates, and ${node.name} is not one.`,
    );
  }
  return apply(
    node.args.map((arg) => bind(arg, scope)),
    scope.context,
  );
}

/** An interval, alone or times a factor. */
function asInterval(node: Node): { interval: NodeOf<'interval'>; factor?: Node } | undefined {
  if (node.kind === 'interval') return { interval: node };
  if (node.kind !== 'infix' || node.operator !== '*') return undefined;
  if (node.left.kind === 'interval') return { interval: node.left, factor: node.right };
  return node.right.kind === 'interval' ? { interval: node.right, factor: node.left } : undefined;
}

/** `date + INTERVAL 1 DAY` and its like, or `undefined` for any other operation. */
function bindDateShift({ left, operator, right }: NodeOf<'infix'>, scope: Scope): Expression | undefined {
  const [time, shift] = operator === '+' && asInterval(left) ? [right, asInterval(left)] : [left, asInterval(right)];
  if (!shift || (operator !== '+' && operator !== '-')) return undefined;
  const { amount, unit } = shift.interval;
  const steps = scope.context.within(shift.interval, () =>
    unit ? [stepOfUnit(bind(amount, scope), timeUnit(unit.text))] : stepsOfText(bind(amount, scope)),
  );
  const factor = shift.factor ? bind(shift.factor, scope) : constant(1, INTEGER);
  return addInterval(bind(time, scope), steps, operator === '-' ? prefix('-', factor) : factor);
}
