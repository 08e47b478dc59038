/** Syntax to typed expressions. What a name or an aggregate means is up to the clause, through its `Scope`. */

import { BOOLEAN, inZone, VARCHAR } from '@ordinaldb/columns';
import {
  and,
  type Comparison,
  call,
  constant,
  type Expression,
  isAggregate,
  isNull,
  isTrue,
  literal,
  NULL,
  not,
  type Ordering,
  or,
  SQL_FUNCTION_NAMES,
  windowFunction,
} from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Node, NodeOf, Ordering as WrittenOrdering } from '../ast.ts';
import { parseBytea } from '../postgres/bytea.ts';
import { choice, functionNamed } from './calls.ts';
import { condition, explicitCast, inSessionZone } from './casts.ts';
import { anyOf, compareRows, comparison, inList, notDistinct, pairs } from './comparisons.ts';
import { intervalOf } from './intervals.ts';
import { jsonbOperator, spellRow } from './jsonb.ts';
import { bindLambdaCall, LAMBDA_FUNCTIONS } from './lambdas.ts';
import { arrayOf, numberLiteral } from './literals.ts';
import { macro } from './macros.ts';
import { bindDotted } from './members.ts';
import { resolveType } from './named-types.ts';
import { infix, prefix } from './operators.ts';
import { misplaced, type Scope } from './scope.ts';
import { bindSequenceCall, SEQUENCE_FUNCTIONS } from './sequences.ts';
import { bindAnyRow, bindExists, bindScalar } from './subqueries.ts';
import { BARE_FUNCTIONS } from './system-functions.ts';

export { constantScope } from './scope.ts';

/** Binds the whole of an expression, and counts it against the statement's limits. */
export function bindExpression(node: Node, scope: Scope): Expression {
  return scope.context.within(node, () => scope.context.shapes.admit(lower(node, scope)));
}

export function bindCondition(node: Node, scope: Scope): Expression {
  return scope.context.source.blaming(node, () => condition(bindExpression(node, scope)));
}

export function bindOrdering({ key, ...direction }: WrittenOrdering, scope: Scope): Ordering {
  return {
    value: bindExpression(key, scope),
    ...direction,
  };
}

const CHOOSES_BY_KEY = /^(?:arg_?(?:min|max)(?:_null)?|(?:min|max)_by)$/;

/** The arguments of an aggregate or a window function. A row, as in `count(DISTINCT (a, b))`, becomes bytes that compare as it does. */
export function bindArguments({ name, args, distinct }: NodeOf<'call'>, scope: Scope): Expression[] {
  return args.map((arg, index) => {
    const isRanked = index === 1 && CHOOSES_BY_KEY.test(name);
    if (arg.kind !== 'row' || !(isRanked || (name === 'count' && distinct)))
      return bindExpression(spellRow(name, arg, scope), scope);
    const items = bindRow(arg, scope).map((item) => scope.context.shapes.admit(item));
    // A row's key orders arrays by their lengths first.
    if (isRanked && items.some(({ type }) => type.kind === 'list'))
      throw scope.context.source.error(arg, 'UNSUPPORTED', `A row that is the key of ${name} cannot hold an array.`);
    return call('row_key', items);
  });
}

export function isGrouping({ name }: NodeOf<'call'>): boolean {
  return name === 'grouping' || name === 'grouping_id';
}

/** The items of `(a, b)`. Any other expression is a row of one. */
function bindRow(node: Node, scope: Scope): Expression[] {
  return (node.kind === 'row' ? node.items : [node]).map((item) => bind(item, scope));
}

function bind(node: Node, scope: Scope): Expression {
  return scope.context.within(node, () => lower(node, scope));
}

function bindTest(node: Node, scope: Scope): Expression {
  return scope.context.within(node, () => condition(lower(node, scope)));
}

/** A parameter or a function can bring a new instant into the statement, which then takes the session's zone. */
function lower(node: Node, scope: Scope): Expression {
  return inSessionZone(lowerNode(node, scope), scope.context);
}

function lowerNode(node: Node, scope: Scope): Expression {
  switch (node.kind) {
    case 'number':
      return numberLiteral(node.text);
    case 'string':
      return textLiteral(node.text, scope);
    case 'boolean':
      return constant(node.value, BOOLEAN);
    case 'null':
      return NULL;
    case 'bound':
      return node.value;
    case 'columns':
      throw new OrdinalError('SYNTAX', `COLUMNS is not allowed in ${scope.place}.`);
    case 'default':
      throw new OrdinalError('SYNTAX', 'DEFAULT stands only as a whole value in the VALUES of an INSERT, or in SET.');
    case 'parameter':
      return scope.context.parameters.value(node.position);
    case 'column':
      return bareFunction(node, scope) ?? bindDotted(node, scope, (input) => bind(input, scope));
    case 'member':
      return bindDotted(node, scope, (input) => bind(input, scope));
    case 'array':
      return arrayOf(node.items.map((item) => bind(item, scope)));
    case 'interval':
      return intervalOf(bind(node.amount, scope), node.unit?.text);
    case 'cast':
      return explicitCast(
        bind(node.input, scope),
        inZone(resolveType(node.type, scope.context), scope.context.catalog.zone),
        node.orNull,
      );
    case 'prefix':
      return prefix(node.operator, bind(node.input, scope));
    case 'infix': {
      const [left, right] = [bind(node.left, scope), bind(node.right, scope)];
      return jsonbOperator(left, node.operator, right, scope.context) ?? infix(left, node.operator, right);
    }
    case 'compare':
      return bindComparison(node, scope);
    case 'any':
      return anyOf(bind(node.left, scope), node.operator, bind(node.right, scope));
    case 'notDistinct':
      return and(
        pairs(bindRow(node.left, scope), bindRow(node.right, scope)).map(([left, right]) => notDistinct(left, right)),
      );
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
      return and([compareWith(input, '>=', node.low, scope), compareWith(input, '<=', node.high, scope)]);
    }
    case 'in': {
      const input = bindRow(node.input, scope);
      if (node.items.length === 0) return constant(false, BOOLEAN);
      if (input.length > 1) return or(node.items.map((item) => compareRows(input, '=', bindRow(item, scope))));
      return inList(
        input[0],
        node.items.map((item) => bind(item, scope)),
      );
    }
    case 'case':
      return bindCase(node, scope);
    case 'lambda':
      throw new OrdinalError('SYNTAX', 'A lambda stands only in list_transform, list_filter and list_reduce.');
    case 'call':
      return bindCall(node, scope);
    case 'row':
      throw new OrdinalError(
        'UNSUPPORTED',
        'A row such as (a, b) is supported only in a comparison, before IN, in count(DISTINCT ...) and as the key of arg_min or arg_max.',
      );
    case 'subquery':
    case 'exists': {
      const bindSubquery = (): Expression => (node.kind === 'exists' ? bindExists : bindScalar)(node.query, scope);
      return scope.subquery ? scope.subquery(node, bindSubquery) : bindSubquery();
    }
    case 'anyRow':
      return bindAnyRow(bindRow(node.left, scope), node.operator, node.query, scope);
  }
}

function bindComparison({ left, operator, right }: NodeOf<'any' | 'compare'>, scope: Scope): Expression {
  if (left.kind === 'row' || right.kind === 'row')
    return compareRows(bindRow(left, scope), operator, bindRow(right, scope));
  if (left.kind !== 'parameter') return compareWith(bind(left, scope), operator, right, scope);
  const other = bind(right, scope);
  scope.context.within(left, () => scope.context.parameters.check(left.position));
  return scope.context.parameters.compared(left.position, 0, other, (value) =>
    comparison(inSessionZone(value, scope.context), operator, other),
  );
}

function compareWith(left: Expression, operator: Comparison, right: Node, scope: Scope): Expression {
  if (right.kind !== 'parameter') return comparison(left, operator, bind(right, scope));
  scope.context.within(right, () => scope.context.parameters.check(right.position));
  return scope.context.parameters.compared(right.position, 1, left, (value) =>
    comparison(left, operator, inSessionZone(value, scope.context)),
  );
}

function bindCase(node: NodeOf<'case'>, scope: Scope): Expression {
  const subject = node.subject && bind(node.subject, scope);
  const test = (when: Node): Expression =>
    subject ? scope.context.within(when, () => comparison(subject, '=', lower(when, scope))) : bindTest(when, scope);
  const branches = node.branches.map(([when, then]) => [test(when), bind(then, scope)] as const);
  return choice(branches, node.otherwise ? bind(node.otherwise, scope) : NULL, 'CASE');
}

/** To PostgreSQL `'\x0102'` is two bytes, and to us three. */
function textLiteral(text: string, { context }: Scope): Expression {
  const blob = context.catalog.dialect && text.includes('\\') ? parseBytea(text) : undefined;
  return { ...literal(text, VARCHAR), ...(blob !== undefined && { blob }) };
}

/** `current_user` and its like, unless a column has the name. */
function bareFunction(node: NodeOf<'column'>, scope: Scope): Expression | undefined {
  const form = !node.table && BARE_FUNCTIONS.get(node.name.text.toLowerCase());
  if (!form || scope.context.source.text[node.start] === '"') return undefined;
  for (let level: Scope | undefined = scope; level; level = level.context.outer) if (level.find(node)) return undefined;
  return form[2]([], scope.context);
}

function bindCall(node: NodeOf<'call'>, scope: Scope): Expression {
  if (node.over) {
    if (scope.window) return scope.window(node);
    throw misplaced('A window function', scope.place);
  }
  if (windowFunction(node.name)) throw new OrdinalError('SYNTAX', `The window function ${node.name} needs OVER.`);
  if (node.ignoreNulls !== undefined) throw new OrdinalError('SYNTAX', 'IGNORE NULLS and RESPECT NULLS need OVER.');
  if (isAggregate(node.name) || isGrouping(node)) {
    if (scope.aggregate) return scope.aggregate(node);
    throw misplaced('An aggregate', scope.place);
  }
  if (node.name === 'regexp_split_to_table')
    return bindCall({ ...node, name: 'unnest', args: [{ ...node, name: 'regexp_split_to_array' }] }, scope);
  const modifier = node.distinct ? 'DISTINCT' : node.filter ? 'FILTER' : node.orderBy && 'ORDER BY';
  if (!modifier && SEQUENCE_FUNCTIONS.has(node.name))
    return bindSequenceCall(node, scope.context, (arg) => bind(arg, scope));
  const apply = ['unnest', 'generate_subscripts'].includes(node.name)
    ? unnesting(node.name, scope)
    : functionNamed(node.name);
  if (modifier) throw new OrdinalError('SYNTAX', `${modifier} is for aggregates, and ${node.name} is not one.`);
  const name = SQL_FUNCTION_NAMES.get(node.name) ?? node.name;
  if (LAMBDA_FUNCTIONS.has(name)) return bindLambdaCall(name, node.args, scope, bindExpression);
  return apply(
    node.args.map((arg) => bind(spellRow(name, arg, scope), scope)),
    scope.context,
  );
}

const SUBSCRIPTS = 'generate_series(1, CASE WHEN b = 1 THEN len(a) END)::INTEGER[]';

function unnesting(name: string, { unnest, place, context }: Scope): (args: readonly Expression[]) => Expression {
  if (!unnest) throw misplaced('unnest', place);
  return (args) => {
    if (name !== 'unnest') return unnest(macro(SUBSCRIPTS)(args, context));
    if (args.length === 1) return unnest(context.shapes.admit(args[0]));
    throw new OrdinalError('TYPE_MISMATCH', 'In a select list, unnest takes one array.');
  };
}
