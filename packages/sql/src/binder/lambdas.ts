/** Calls that take a lambda, and aggregates over the items of an array. */

import { BIGINT, BOOLEAN, type DataType, itemType, listOf, type ScalarType, sameType } from '@ordinaldb/columns';
import {
  aggregateOfList,
  type Call,
  call,
  closeLambda,
  coerce,
  commonType,
  constant,
  type Expression,
  isAggregate,
  isNullLiteral,
  newColumn,
  typeNames,
} from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { foldName } from '@ordinaldb/storage';
import type { Node, NodeOf } from '../ast.ts';
import { condition } from './casts.ts';
import type { Scope } from './scope.ts';

type Bind = (node: Node, scope: Scope) => Expression;

/** A lambda's parameters hide the columns of the same names. */
function bindBody(node: NodeOf<'lambda'>, types: readonly DataType[], scope: Scope, bind: Bind) {
  const { source } = scope.context;
  if (node.parameters.length > types.length || node.parameters.length < types.length - 1)
    throw source.error(node, 'TYPE_MISMATCH', `This lambda takes ${types.length - 1} or ${types.length} parameters.`);
  const parameters = node.parameters.map(({ text }, index) => newColumn(text, types[index]));
  const refuse = (what: string): never => {
    throw new OrdinalError('UNSUPPORTED', `${what} inside a lambda is not supported.`);
  };
  const body = bind(node.body, {
    ...scope,
    place: 'a lambda',
    find: (reference) =>
      (!reference.table && parameters.findLast(({ name }) => foldName(name) === foldName(reference.name.text))) ||
      scope.find(reference),
    aliases: () => [...parameters.map(({ name }) => name), ...(scope.aliases?.() ?? [])],
    subquery: () => refuse('A subquery'),
    unnest: undefined,
  });
  if (body.type.kind === 'list') refuse('An array as the result');
  return { parameters, body };
}

function withLambda(
  name: string,
  type: DataType,
  args: readonly Expression[],
  closed: ReturnType<typeof closeLambda>,
): Call {
  return { kind: 'call', name, type, args: [...args, ...closed.captured], lambda: closed.lambda };
}

/** The running value has the type in which the first value and the lambda's results meet. */
function bindReduce(
  list: Expression,
  node: NodeOf<'lambda'>,
  initial: Expression | undefined,
  scope: Scope,
  bind: Bind,
): Expression {
  const first = initial ?? call('list_extract', [list, constant(1n, BIGINT)]);
  const bindFor = (type: DataType) => bindBody(node, [type, itemType(list.type), BIGINT], scope, bind);
  let type: DataType = isNullLiteral(first) ? itemType(list.type) : first.type;
  let bound = bindFor(type);
  if (!sameType(bound.body.type, type)) {
    type = commonType([newColumn('total', type), bound.body]) ?? bound.body.type;
    bound = bindFor(type);
  }
  const args = [list, coerce(first, type), constant(initial === undefined, BOOLEAN)];
  return withLambda('list_reduce', type, args, closeLambda(bound.parameters, coerce(bound.body, type)));
}

export const LAMBDA_FUNCTIONS = new Set(['list_transform', 'list_filter', 'list_reduce']);

export function bindLambdaCall(
  name: string,
  [first, lambda, ...more]: readonly Node[],
  scope: Scope,
  bind: Bind,
): Expression {
  const given = first && bind(first, scope);
  const list = given && isNullLiteral(given) ? constant(null, listOf(itemType(given.type))) : given;
  if (list?.type.kind !== 'list' || lambda?.kind !== 'lambda' || more.length > (name === 'list_reduce' ? 1 : 0))
    throw new OrdinalError(
      'TYPE_MISMATCH',
      `${name} takes an array and a lambda, such as ${name === 'list_reduce' ? 'lambda total, x: total + x' : 'lambda x: x > 0'}.`,
    );
  if (name === 'list_reduce') return bindReduce(list, lambda, more[0] && bind(more[0], scope), scope, bind);
  const { parameters, body } = bindBody(lambda, [list.type.item, BIGINT], scope, bind);
  if (name === 'list_filter') return withLambda(name, list.type, [list], closeLambda(parameters, condition(body)));
  return withLambda(name, listOf(body.type as ScalarType), [list], closeLambda(parameters, body));
}

/** `TRY(value)`: the value becomes a lambda, so that the call can run it again on fewer rows. */
export function attempt([value]: readonly Expression[]): Expression {
  const refuseIn = (node: Expression): void => {
    if (node.kind === 'subquery') throw new OrdinalError('UNSUPPORTED', 'A subquery inside TRY is not supported.');
    node.args.forEach(refuseIn);
  };
  refuseIn(value);
  return value.args.length === 0 ? value : withLambda('try', value.type, [], closeLambda([], value));
}

/** `list_aggregate(list, 'sum')`, or with the aggregate's name given, `list_sum(list)`. */
export function listAggregate(args: readonly Expression[], named?: string): Expression {
  const [given, ...others] = args;
  const written = named === undefined ? others.shift() : undefined;
  const name =
    named ??
    (written?.kind === 'constant' && typeof written.value === 'string' ? written.value.toLowerCase() : undefined);
  const list = given && isNullLiteral(given) ? constant(null, listOf(itemType(given.type))) : given;
  if (list?.type.kind !== 'list' || name === undefined)
    throw new OrdinalError(
      'TYPE_MISMATCH',
      `list_${named ?? 'aggregate'} takes an array${named ? '' : ' and the name of an aggregate'}, not (${typeNames(args).join(', ')}).`,
    );
  if (!isAggregate(name)) throw new OrdinalError('UNKNOWN_FUNCTION', `There is no aggregate "${name.slice(0, 60)}".`);
  return aggregateOfList(name, list, others);
}
