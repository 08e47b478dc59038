/** Calls of scalar functions: those of the catalog, and the forms that are lowered to something else. */

import { BIGINT, DATE, inZone, TIME, TIMESTAMP, TIMESTAMPTZ, VARCHAR } from '@ordinaldb/columns';
import {
  AGGREGATE_FUNCTIONS,
  call,
  caseOf,
  coerce,
  constant,
  type Expression,
  isAggregate,
  isNull,
  isNullLiteral,
  NULL,
  not,
  partNamed,
  SQL_FUNCTION_NAMES,
  typeNames,
  WINDOW_FUNCTIONS,
} from '@ordinaldb/exec';
import { OrdinalError, suggest } from '@ordinaldb/runtime';
import { condition, explicitCast, inSessionZone } from './casts.ts';
import { comparison, listContains } from './comparisons.ts';
import type { Context } from './context.ts';
import { jsonbSet } from './jsonb.ts';
import { attempt, listAggregate } from './lambdas.ts';
import { arrayOf, parameterLiteral, unify } from './literals.ts';
import { macro } from './macros.ts';
import { subscriptOf } from './members.ts';
import { SYSTEM_FUNCTIONS } from './system-functions.ts';

/** Well-known functions that are not here, which "no such function" would make a user doubt the spelling of. */
const UNSUPPORTED = new Set(['flatten', 'histogram', 'list_zip', 'map', 'row', 'struct_pack']);

/** The largest operand that is worth evaluating twice for the sake of a CASE, which has kernels. */
const REPEATABLE_SIZE = 16;

/** A CASE whose results may be of different types. */
export function choice(
  branches: readonly (readonly [Expression, Expression])[],
  otherwise: Expression,
  what: string,
): Expression {
  const typed = unified([...branches.map(([, result]) => result), otherwise], what);
  return caseOf(
    branches.map(([test, result]) => [test, typed(result)]),
    typed(otherwise),
  );
}

const isError = (value: Expression): boolean => value.kind === 'call' && value.name === 'error';

/** Casts alternatives to one type. A call of `error` gives no value, so it takes whichever that is. */
function unified(alternatives: readonly Expression[], what: string): (value: Expression) => Expression {
  const type = unify(
    alternatives.map((value) => (isError(value) ? NULL : value)),
    what,
  );
  return (value) => (isError(value) ? { ...value, type } : coerce(value, type));
}

/** An argument is evaluated only where those before it are NULL. For a column or a constant, nobody can tell. */
export function coalesce(args: readonly Expression[], { shapes }: Context): Expression {
  const [first, ...rest] = args.map(unified(args, 'coalesce'));
  if (rest.every((arg) => arg.args.length === 0) && (shapes.of(first).size > REPEATABLE_SIZE || first.kind === 'call'))
    return call('coalesce', [first, ...rest]);
  const tried = [first, ...rest];
  const last = tried.pop() as Expression;
  return caseOf(
    tried.map((arg) => [not(isNull(arg)), arg]),
    last,
  );
}

function nullIf([value, unwanted]: readonly Expression[], { shapes }: Context): Expression {
  const equal = comparison(value, '=', unwanted);
  const uncast = equal.args[0] === value;
  if (uncast && (shapes.of(value).size > REPEATABLE_SIZE || value.kind === 'call')) return call('nullif', equal.args);
  return caseOf([[equal, coerce(NULL, value.type)]], value);
}

/** Each constant part has a function of its own. */
function datePart(args: readonly Expression[]): Expression {
  const [part, time] = args;
  if (part.kind !== 'constant' || typeof part.value !== 'string') return call('date_part', args);
  return call(partNamed(part.value), [time]);
}

function match(
  [column, words, mode = constant('or', VARCHAR)]: readonly Expression[],
  { analyzers }: Context,
): Expression {
  const analyzer = column.kind === 'column' && analyzers.get(column.id);
  if (analyzer) return call('match', [column, words, mode, constant(analyzer, VARCHAR)]);
  throw new OrdinalError('UNSUPPORTED', 'match is supported only on a column of a stored table that is named in FROM.');
}

function clock(context: Context): Expression {
  const { now, catalog } = context;
  return inSessionZone(parameterLiteral(catalog.transactionStart ?? now, 'The time'), context);
}

/** The names of the present moment, by the type that each gives it. */
const CLOCKS = [
  [TIMESTAMPTZ, 'now current_timestamp get_current_timestamp transaction_timestamp'],
  [TIMESTAMP, 'localtimestamp current_localtimestamp'],
  [DATE, 'current_date today'],
  [TIME, 'current_time localtime current_localtime'],
] as const;

/** With one time, its age at the start of today. */
function age(args: readonly Expression[], context: Context): Expression {
  return call('age', args.length === 1 ? [coerce(clock(context), DATE), ...args] : args);
}

/** A text in place of the start is a regular expression, unless it spells a position. */
function substring(args: readonly Expression[]): Expression {
  const [, start] = args;
  const isPosition =
    start.type.kind !== 'varchar' ||
    'onCoerce' in start ||
    (start.kind === 'constant' && /^\s*[-+]?\d+\s*$/.test(String(start.value)));
  return call(args.length === 2 && !isPosition ? 'regexp_substring' : 'substring', args);
}

function abs(args: readonly Expression[], context: Context): Expression {
  if (args[0].type.kind !== 'interval') return call('abs', args);
  return macro('CASE WHEN a < INTERVAL 0 SECOND THEN -a ELSE a END')(args, context);
}

/** A sum of integers is a DECIMAL with no fraction. */
function epochMillis([value]: readonly Expression[]): Expression {
  return call('epoch_ms', [value.type.kind === 'decimal' && value.type.scale === 0 ? coerce(value, BIGINT) : value]);
}

function arrayRemove(args: readonly Expression[], context: Context): Expression {
  if (args[0].type.kind !== 'list' && !isNullLiteral(args[0]))
    throw new OrdinalError('TYPE_MISMATCH', `The function array_remove does not take (${typeNames(args).join(', ')}).`);
  return macro('list_filter(a, lambda item: item IS DISTINCT FROM b)')(args, context);
}

/** By name: the least and the most arguments, and the lowering. */
const FORMS = new Map<string, readonly [number, number, (args: readonly Expression[], context: Context) => Expression]>(
  [
    ['coalesce', [1, Infinity, coalesce]],
    ['nullif', [2, 2, nullIf]],
    ['match', [2, 3, match]],
    ['if', [3, 3, ([test, then, otherwise]) => choice([[condition(test), then]], otherwise, 'if')]],
    ['typeof', [1, 1, (args) => constant(typeNames(args)[0], VARCHAR)]],
    ...CLOCKS.flatMap(([type, names]) =>
      names.split(' ').map((name) => {
        const lower = (_: unknown, context: Context): Expression =>
          coerce(clock(context), inZone(type, context.catalog.zone));
        return [name, [0, 0, lower]] as const;
      }),
    ),
    ['age', [1, 2, age]],
    ['ago', [1, 1, macro('now() - a::INTERVAL')]],
    ['days_in_month', [1, 1, macro('day(last_day(a))')]],
    ['abs', [1, 1, abs]],
    ['epoch_ms', [1, 1, epochMillis]],
    ['substring', [2, 3, substring]],
    ['regexp_count', [2, 2, macro('len(regexp_extract_all(a, b))::INTEGER')]],
    ['array_remove', [2, 2, arrayRemove]],
    ['jsonb_set', [3, 4, jsonbSet]],
    ['date', [1, 1, ([time]) => explicitCast(time, DATE, false)]],
    [
      'list_extract',
      [2, 2, (args) => (args[0].type.kind === 'json' ? subscriptOf(args[0], args[1]) : call('list_extract', args))],
    ],
    ['date_part', [2, 2, datePart]],
    [
      'strftime',
      [
        2,
        2,
        (args) =>
          call('strftime', args[1].type.kind === 'varchar' || isNullLiteral(args[1]) ? args : args.toReversed()),
      ],
    ],
    ...['list_aggregate', 'list_aggr', 'array_aggregate', 'array_aggr', 'aggregate'].map(
      (name) => [name, [2, 4, (args: readonly Expression[]) => listAggregate(args)]] as const,
    ),
    ['try', [1, 1, (args, { shapes }) => attempt(args.map((arg) => shapes.admit(arg)))]],
    ['not_like_escape', [3, 3, (args) => not(call('like', args))]],
    ['not_ilike_escape', [3, 3, (args) => not(call('ilike', args))]],
    ['array_push_front', [2, 2, (args) => call('list_prepend', args.toReversed())]],
    ['list_value', [0, Infinity, arrayOf]],
    ['list_contains', [2, 2, ([list, item]) => listContains(list, item)]],
    [
      'contains',
      [2, 2, (args) => (args[0].type.kind === 'list' ? listContains(args[0], args[1]) : call('contains', args))],
    ],
  ],
);

export const isScalarFunction = (name: string): boolean =>
  SQL_FUNCTION_NAMES.has(name) || FORMS.has(name) || SYSTEM_FUNCTIONS.has(name);

/** How to call the function of this name. An unknown one is refused before its arguments are looked at. */
export function functionNamed(written: string): (args: readonly Expression[], context: Context) => Expression {
  const name = SQL_FUNCTION_NAMES.get(written) ?? written;
  const form = FORMS.get(name) ?? SYSTEM_FUNCTIONS.get(name);
  if (form) {
    const [least, most, lower] = form;
    return (args, context) => {
      if (args.length >= least && args.length <= most) return lower(args, context);
      throw new OrdinalError('TYPE_MISMATCH', `The function ${written} does not take (${typeNames(args).join(', ')}).`);
    };
  }
  if (SQL_FUNCTION_NAMES.has(name)) return (args) => call(name, args);
  if (name.startsWith('list_') && isAggregate(name.slice(5))) return (args) => listAggregate(args, name.slice(5));
  if (UNSUPPORTED.has(name)) throw new OrdinalError('UNSUPPORTED', `The function ${name} is not supported.`);
  throw new OrdinalError('UNKNOWN_FUNCTION', `There is no function "${name}".${suggest(name, functionNames())}`);
}

/** Every name that a user may call. */
export function functionNames(): string[] {
  const others = ['grouping', 'unnest', 'nextval', 'currval', 'setval'];
  return [
    ...new Set([
      ...SQL_FUNCTION_NAMES.keys(),
      ...FORMS.keys(),
      ...[...AGGREGATE_FUNCTIONS, ...WINDOW_FUNCTIONS].flatMap(({ names }) => names),
      ...AGGREGATE_FUNCTIONS.map(({ names }) => `list_${names[0]}`),
      ...others,
    ]),
  ];
}
