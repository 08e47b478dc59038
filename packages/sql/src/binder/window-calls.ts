/** A call with OVER: its window and its frame. */

import { BIGINT, INTERVAL, isInteger, isNumeric, isTemporal, TIME } from '@ordinaldb/columns';
import {
  bindAggregate,
  type Constant,
  coerce,
  commonType,
  constant,
  DEFAULT_FRAME,
  type Expression,
  evaluateConstant,
  type FrameBound,
  isAggregate,
  isConstant,
  isCount,
  type Ordering,
  typeNames,
  windowFunction,
} from '@ordinaldb/exec';
import { OrdinalError, suggest } from '@ordinaldb/runtime';
import { foldName } from '@ordinaldb/storage';
import type { Bound, Frame, NodeOf, Select, Window } from '../ast.ts';
import { functionNamed } from './calls.ts';
import { bindArguments, bindCondition, bindExpression, bindOrdering } from './expression.ts';
import { infix } from './operators.ts';
import type { Scope } from './scope.ts';
import type { Over, Windows } from './windows.ts';

/** As plain window calls, these aggregates take IGNORE NULLS. */
const SYNONYMS = new Map([
  ['first', 'first_value'],
  ['last', 'last_value'],
]);

export type NamedWindows = ReadonlyMap<string, Window>;

/** The WINDOW clause. A definition may add to one before it. */
export function namedWindows({ windows = [] }: Select, { source }: Scope['context']): NamedWindows {
  const named = new Map<string, Window>();
  for (const { name, window } of windows) {
    if (named.has(foldName(name.text))) throw source.error(name, 'SYNTAX', `WINDOW defines "${name.text}" twice.`);
    named.set(
      foldName(name.text),
      source.blaming(window.base ?? name, () => extended(window, named)),
    );
  }
  return named;
}

function extended({ base, partition, orderBy, frame }: Window, named: NamedWindows): Window {
  const given = base ? named.get(foldName(base.text)) : {};
  if (!given)
    throw new OrdinalError(
      'SYNTAX',
      `There is no window "${base?.text}".${suggest(base?.text ?? '', [...named.keys()])}`,
    );
  if ((partition && given.partition) || (orderBy && given.orderBy) || (frame && given.frame)) {
    throw new OrdinalError('SYNTAX', `A window may add clauses to "${base?.text}", but not replace those that it has.`);
  }
  return { partition: partition ?? given.partition, orderBy: orderBy ?? given.orderBy, frame: frame ?? given.frame };
}

/** `scope` is that of the call's arguments. */
export function bindWindowCall(node: NodeOf<'call'>, named: NamedWindows, windows: Windows, scope: Scope): Expression {
  const name = (!node.filter && !node.distinct && SYNONYMS.get(node.name)) || node.name;
  const definition = windowFunction(name);
  if (!definition && !isAggregate(name)) {
    functionNamed(name);
    throw new OrdinalError('SYNTAX', `OVER is for aggregates and window functions, and ${name} is neither.`);
  }
  if (node.orderBy && definition && !definition.readsFrame)
    throw new OrdinalError(
      'UNSUPPORTED',
      `ORDER BY among the arguments of ${name} is not supported. Write it in OVER.`,
    );
  const written = bindOver(extended(node.over as Window, named), scope);
  const order = node.orderBy?.map((key) => bindOrdering(key, scope));
  const over = order ? inOrder(written, order, scope) : written;
  const args = bindArguments(node, scope);
  if (node.ignoreNulls !== undefined && !definition?.takesIgnoreNulls) {
    throw new OrdinalError('SYNTAX', `${name} takes neither IGNORE NULLS nor RESPECT NULLS.`);
  }
  if (!definition) {
    const modifiers = { distinct: node.distinct, filter: node.filter && bindCondition(node.filter, scope) };
    return bindAggregate(name, args, modifiers, ({ type, order: _none, ...call }) => windows.call(over, call, type));
  }
  if (node.distinct || node.filter) {
    throw new OrdinalError(
      'SYNTAX',
      `${node.distinct ? 'DISTINCT' : 'FILTER'} is for aggregates, and ${name} is not one.`,
    );
  }
  const signature = definition.bind(args);
  if (!signature)
    throw new OrdinalError(
      'TYPE_MISMATCH',
      `The window function ${name} does not take (${typeNames(args).join(', ')}).`,
    );
  return windows.call(
    over,
    { name: definition.names[0], args: signature.args, ignoreNulls: node.ignoreNulls },
    signature.type,
  );
}

const WHOLE_PARTITION: Over['frame'] = { unit: 'rows', start: { kind: 'unbounded' }, end: { kind: 'unbounded' } };

/** A window with the same frames, whose rows come in the order that is written among a call's arguments. */
function inOrder(over: Over, order: readonly Ordering[], { context: { shapes } }: Scope): Over {
  const { unit, start, end, exclude } = over.frame;
  if (shapes.keyOf({ order }) === shapes.keyOf({ order: over.order.slice(0, order.length) })) return over;
  // With no ORDER BY, all of a partition's rows are peers.
  const reachesEdge = ({ kind }: FrameBound): boolean =>
    kind === 'unbounded' || (kind === 'current' && unit !== 'rows' && over.order.length === 0);
  if (reachesEdge(start) && reachesEdge(end) && !exclude) return { ...over, order, frame: WHOLE_PARTITION };
  throw new OrdinalError(
    'UNSUPPORTED',
    'ORDER BY among the arguments of a window function is supported only if it is that of OVER, or the frame is the whole partition.',
  );
}

function bindOver({ partition: keys = [], orderBy = [], frame }: Window, scope: Scope): Over {
  const { source } = scope.context;
  const partition = keys.map((key) => bindExpression(key, scope));
  const order = orderBy.map((key) => bindOrdering(key, scope));
  if (!frame) return { partition, order, frame: DEFAULT_FRAME };
  if (frame.unit === 'range' && ('distance' in frame.start || 'distance' in frame.end))
    return { partition, ...rangeOver(order, frame, scope) };
  const bound = (end: Bound): FrameBound => {
    if (!('distance' in end)) return end;
    const value = bindExpression(end.distance, scope);
    if (isCount(value)) return { kind: end.kind, value: coerce(value, BIGINT) };
    throw source.error(
      end.distance,
      'TYPE_MISMATCH',
      `${frame.unit.toUpperCase()} counts with a number, not ${typeNames([value])}.`,
    );
  };
  return { partition, order, frame: { ...frame, start: bound(frame.start), end: bound(frame.end) } };
}

/** A bound is the key moved by the distance. The key widens to the type of its bounds: a DATE less an hour is no DATE. */
function rangeOver(order: readonly Ordering[], frame: Frame, scope: Scope): Omit<Over, 'partition'> {
  if (order.length !== 1) throw new OrdinalError('SYNTAX', 'RANGE with a distance needs exactly one key in ORDER BY.');
  const [{ value: written, descending }] = order;
  if (!isNumeric(written.type) && !isTemporal(written.type) && !['time', 'interval'].includes(written.type.kind)) {
    throw new OrdinalError(
      'TYPE_MISMATCH',
      `RANGE with a distance needs a number or a date in ORDER BY, not ${typeNames([written])}.`,
    );
  }
  // A time of day would wrap around at midnight, so it is measured from there.
  const sinceMidnight = written.type.kind === 'time' ? infix(written, '-', constant(0n, TIME)) : written;
  const key = isInteger(written.type) ? coerce(written, BIGINT) : sinceMidnight;
  const [start, end] = [frame.start, frame.end].map((bound): FrameBound => {
    if (!('distance' in bound)) return bound;
    return scope.context.source.blaming(bound.distance, () => {
      const given = bindExpression(bound.distance, scope);
      const distance = given.type.kind === 'varchar' && !isNumeric(key.type) ? coerce(given, INTERVAL) : given;
      if (isConstant(distance)) checkDistance(evaluateConstant(distance));
      return { kind: bound.kind, value: infix(key, (bound.kind === 'preceding') === descending ? '+' : '-', distance) };
    });
  });
  const type = commonType([key, ...[start, end].flatMap((bound) => ('value' in bound ? bound.value : []))]);
  if (!type) throw new OrdinalError('TYPE_MISMATCH', `This is no distance between values of ${typeNames([written])}.`);
  const widened = (bound: FrameBound): FrameBound =>
    'value' in bound ? { ...bound, value: coerce(bound.value, type) } : bound;
  return {
    order: [{ ...order[0], value: coerce(key, type) }],
    frame: { ...frame, start: widened(start), end: widened(end) },
  };
}

function checkDistance(distance: Constant['value']): void {
  if (distance === null || Number(distance) < 0)
    throw new OrdinalError('BAD_VALUE', 'The distance of a frame cannot be NULL or negative.');
}
