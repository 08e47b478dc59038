/** The functions that stand in FROM. */

import {
  BIGINT,
  DOUBLE,
  INTERVAL,
  inZone,
  isInteger,
  isTemporal,
  TIMESTAMP,
  TIMESTAMPTZ,
  VARCHAR,
  zoneOf,
} from '@ordinaldb/columns';
import {
  call,
  caseOf,
  coerce,
  coercesTo,
  compare,
  constant,
  type Expression,
  isNullLiteral,
  newColumn,
  outputOf,
  type Plan,
  passOn,
  typeNames,
} from '@ordinaldb/exec';
import { OrdinalError, suggest } from '@ordinaldb/runtime';
import type { Table } from '../ast.ts';
import { functionNamed, isScalarFunction } from './calls.ts';
import type { Context } from './context.ts';
import { bindExpression } from './expression.ts';
import { bindFiles, FILE_FUNCTIONS } from './files.ts';
import { macro } from './macros.ts';
import { infix } from './operators.ts';
import { ONE_ROW, type Relation } from './relation.ts';
import { constantScope } from './scope.ts';
import { Unnests } from './unnests.ts';

/**
 * Repeats each row of `input` for each row that the function gives for it, which spares a lateral join.
 * With `outer`, a row for which it gives none stays; `undefined` if the function cannot do that.
 */
export type Expansion = (input: Plan, outer: boolean) => Plan | undefined;

interface Generator {
  readonly values: readonly Expression[];
  /** Of the values, which otherwise have the function's name. */
  readonly names?: readonly string[];
  /** Of each row, from 1. */
  position(): Expression;
  readonly expand: Expansion;
}

const [ZERO, ONE] = [constant(0n, BIGINT), constant(1n, BIGINT)];

function mismatch(name: string, args: readonly Expression[]): OrdinalError {
  return new OrdinalError('TYPE_MISMATCH', `The function ${name} does not take (${typeNames(args).join(', ')}).`);
}

function unnest(args: readonly Expression[]): Generator {
  if (args.length === 0) throw mismatch('unnest', args);
  const unnests = new Unnests();
  return {
    values: args.map((list) => unnests.add(list)),
    position: () => unnests.position(),
    expand: (input, outer) => unnests.plan(input, outer),
  };
}

function series(name: string, args: readonly Expression[]): Generator {
  if (args.some(({ type }) => isTemporal(type) || type.kind === 'interval')) return timeSeries(name, args);
  if (args.length < 1 || args.length > 3 || !args.every((arg) => isInteger(arg.type) || isNullLiteral(arg)))
    throw mismatch(name, args);
  const [start, end, step = ONE] = (args.length === 1 ? [ZERO, ...args] : args).map((arg) => coerce(arg, BIGINT));
  const stop =
    name === 'range' ? call('subtract', [end, caseOf([[compare(step, '<', ZERO), constant(-1n, BIGINT)]], ONE)]) : end;
  const item = newColumn(name, BIGINT);
  return {
    values: [item],
    position: () => call('add', [call('divide_integers', [call('subtract', [item, start]), step]), ONE]),
    expand: (input, outer) => (outer ? undefined : { kind: 'series', input, start, stop, step, item }),
  };
}

/** No month is shorter than 28 days, and no day of any zone's clocks than 22 hours. */
const SHORTEST_SHARE = constant(0.85, DOUBLE);

/** The start plus 0, 1, 2, ... intervals. It counts as far as the shortest months could need, and drops the times past the end. */
function timeSeries(name: string, args: readonly Expression[]): Generator {
  const ends = args.slice(0, 2);
  const isTime = (end: Expression): boolean =>
    isTemporal(end.type) || end.type.kind === 'varchar' || isNullLiteral(end);
  if (args.length !== 3 || !ends.every(isTime) || !coercesTo(args[2], INTERVAL)) throw mismatch(name, args);
  const type = inZone(
    ends.some((end) => end.type.kind === 'timestamptz') ? TIMESTAMPTZ : TIMESTAMP,
    ends.map((end) => zoneOf(end.type)).find(Boolean),
  );
  const [start, end] = ends.map((time) => coerce(time, type));
  const step = coerce(args[2], INTERVAL);
  const width = call('epoch_us', [step]);
  const length = infix(call('epoch_us', [end]), '-', call('epoch_us', [start]));
  const stop = coerce(call('ceil', [infix(infix(length, '//', width), '/', SHORTEST_SHARE)]), BIGINT);
  const item = newColumn(name, BIGINT);
  const time = infix(start, '+', infix(step, '*', item));
  const [before, after] = name === 'range' ? (['<', '>'] as const) : (['<=', '>='] as const);
  const predicate = caseOf([[compare(width, '>', ZERO), compare(time, before, end)]], compare(time, after, end));
  return {
    values: [time],
    position: () => call('add', [item, ONE]),
    expand: (input, outer) =>
      outer
        ? undefined
        : {
            kind: 'filter',
            input: { kind: 'series', input, start: ZERO, stop: infix(stop, '+', ONE), step: ONE, item },
            predicate,
          },
  };
}

const JSON_KEYS = `CASE WHEN json_type(a) = 'ARRAY' THEN range(json_array_length(a))::VARCHAR[] ELSE json_keys(a) END`;
const JSON_VALUES = `CASE WHEN json_type(a) = 'OBJECT' THEN a -> '$.*' WHEN json_type(a) = 'ARRAY' THEN a -> '$[*]'
  WHEN a IS NOT NULL THEN [a] END`;

/** A row for each member of an object or item of an array. Any other value gives one row, with no key. */
function jsonEach(name: string, args: readonly Expression[], context: Context): Generator {
  const [document, path] = args;
  const isDocument = document && (document.type.kind === 'json' || coercesTo(document, VARCHAR));
  if (!isDocument || args.length > 2) throw mismatch(name, args);
  const root = macro(path ? 'a::JSON -> b' : 'a::JSON')(args, context);
  if (root.type.kind === 'list') throw new OrdinalError('BAD_ARGUMENT', `${name} takes one path, with no wildcard.`);
  const members = unnest([JSON_KEYS, JSON_VALUES].map((sql) => macro(sql)([root], context)));
  const [key, value] = members.values;
  if (name === 'json_each')
    return { ...members, names: ['key', 'value', 'type'], values: [key, value, call('json_type', [value])] };
  const shown = name.endsWith('_text') ? macro("a ->> '$'")([value], context) : value;
  return { ...members, names: ['key', 'value'], values: [key, shown] };
}

/** A scalar function in FROM gives one row. */
function oneRow(name: string, value: Expression): Generator {
  const column = newColumn(name, value.type);
  return {
    values: [column],
    position: () => ONE,
    expand: (input) => ({ kind: 'project', input, assignments: [...passOn(outputOf(input)), { column, value }] }),
  };
}

type Generate = (args: readonly Expression[], context: Context) => Generator;

const GENERATORS = new Map<string, Generate>([
  ['unnest', unnest],
  ['generate_series', (args) => series('generate_series', args)],
  ['range', (args) => series('range', args)],
  ...['json_each', 'jsonb_each', 'json_each_text', 'jsonb_each_text'].map((name): [string, Generate] => [
    name,
    (args, context) => jsonEach(name, args, context),
  ]),
]);

export function bindTableFunction(
  table: Table & { kind: 'function' },
  context: Context,
): Relation & { expand?: Expansion } {
  const name = table.name.text.toLowerCase();
  if (FILE_FUNCTIONS.has(name)) return bindFiles(table, context);
  const generate = GENERATORS.get(name);
  if (!generate && !isScalarFunction(name))
    throw new OrdinalError(
      'UNKNOWN_FUNCTION',
      `There is no table function "${name}".${suggest(name, [...GENERATORS.keys(), ...FILE_FUNCTIONS.keys()])}`,
    );
  if (table.options?.length) throw new OrdinalError('UNSUPPORTED', `A named argument of ${name} is not supported.`);
  const scope = constantScope(context, 'FROM');
  const args = table.args.map((arg) => bindExpression(arg, scope));
  const { values, names, position, expand } =
    generate?.(args, context) ?? oneRow(name, functionNamed(name)(args, context));
  const outputs = [
    ...values.map((value, index) => ({ name: names?.[index] ?? name, value })),
    ...(table.ordinality ? [{ name: 'ordinality', value: position() }] : []),
    // As in PostgreSQL, the alias of a function of one column also names that column.
    ...(table.alias && values.length === 1 ? [{ name: table.alias.text, value: values[0], hidden: true }] : []),
  ];
  return { plan: expand(ONE_ROW, false) as Plan, outputs, expand };
}
