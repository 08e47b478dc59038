/** Calls of scalar functions: those of the catalog, their other names, and the forms that are lowered to something else. */

import { DATE, VARCHAR } from '@ordinaldb/columns';
import {
  call,
  caseOf,
  coerce,
  constant,
  type Expression,
  FUNCTION_NAMES,
  isNull,
  isNullLiteral,
  NULL,
  not,
  partNamed,
  scalarFunction,
  typeNames,
} from '@ordinaldb/exec';
import { OrdinalError, suggest } from '@ordinaldb/runtime';
import { AGGREGATES } from './aggregates.ts';
import { condition } from './casts.ts';
import { comparison, listContains } from './comparisons.ts';
import type { Context } from './context.ts';
import { arrayOf, parameterLiteral, unify } from './literals.ts';
import { WINDOW_FUNCTIONS } from './window-calls.ts';

const SYNONYMS = new Map(
  Object.entries({
    array_length: 'list_length',
    ceil: 'ceiling',
    coalesce: 'ifnull',
    current_date: 'today',
    date_diff: 'datediff',
    date_part: 'datepart',
    date_trunc: 'datetrunc',
    day: 'dayofmonth',
    dayofweek: 'weekday',
    ends_with: 'suffix',
    length: 'len char_length character_length',
    list_append: 'array_append',
    list_concat: 'array_concat array_cat list_cat',
    list_contains: 'array_contains array_has list_has',
    list_distinct: 'array_distinct',
    list_extract: 'array_extract list_element',
    list_has_all: 'array_has_all',
    list_has_any: 'array_has_any',
    list_position: 'array_position list_indexof',
    list_prepend: 'array_prepend',
    list_reverse: 'array_reverse',
    list_slice: 'array_slice',
    list_sort: 'array_sort',
    lower: 'lcase',
    modulo: 'mod',
    now: 'current_timestamp localtimestamp',
    pow: 'power',
    regexp_split_to_array: 'string_split_regex str_split_regex',
    starts_with: 'prefix',
    string_split: 'split str_split string_to_array',
    strpos: 'instr',
    substring: 'substr',
    upper: 'ucase',
    week: 'weekofyear',
  }).flatMap(([name, others]) => others.split(' ').map((other) => [other, name])),
);

/** Well-known functions that are not here, which "no such function" would make a user doubt the spelling of. */
const UNSUPPORTED = new Set(
  `age bit_and bit_or bit_xor date_sub format histogram kurtosis list_filter list_sum list_transform map printf skewness struct_pack`.split(
    /\s+/,
  ),
);

/** The largest operand that is worth evaluating twice for the sake of a CASE, which has kernels. */
const REPEATABLE_SIZE = 16;

/** A CASE whose results may be of different types. */
export function choice(
  branches: readonly (readonly [Expression, Expression])[],
  otherwise: Expression,
  what: string,
): Expression {
  const type = unify([...branches.map(([, result]) => result), otherwise], what);
  return caseOf(
    branches.map(([test, result]) => [test, coerce(result, type)]),
    coerce(otherwise, type),
  );
}

/** An argument is evaluated only where those before it are NULL. For a column or a constant, nobody can tell. */
export function coalesce(args: readonly Expression[], { shapes }: Context): Expression {
  const type = unify(args, 'coalesce');
  const [first, ...rest] = args.map((arg) => coerce(arg, type));
  const large = shapes.of(first).size > REPEATABLE_SIZE;
  if (large && args.slice(1).every((arg) => arg.args.length === 0)) return call('coalesce', [first, ...rest]);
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
  if (uncast && shapes.of(value).size > REPEATABLE_SIZE) return call('nullif', equal.args);
  return caseOf([[equal, coerce(NULL, value.type)]], value);
}

/** Each constant part has a function of its own. */
function datePart(args: readonly Expression[]): Expression {
  const [part, time] = args;
  if (part.kind !== 'constant' || typeof part.value !== 'string') return call('date_part', args);
  return call(part.value.toLowerCase() === 'epoch' ? 'epoch' : partNamed(part.value), [time]);
}

function match(
  [column, words, mode = constant('or', VARCHAR)]: readonly Expression[],
  { analyzers }: Context,
): Expression {
  const analyzer = column.kind === 'column' && analyzers.get(column.id);
  if (analyzer) return call('match', [column, words, mode, constant(analyzer, VARCHAR)]);
  throw new OrdinalError('UNSUPPORTED', 'match is supported only on a column of a stored table that is named in FROM.');
}

const clock = ({ now }: Context): Expression => parameterLiteral(now, 'The time');

/** By name: the least and the most arguments, and the lowering. */
const FORMS = new Map<string, readonly [number, number, (args: readonly Expression[], context: Context) => Expression]>(
  [
    ['coalesce', [1, Infinity, coalesce]],
    ['nullif', [2, 2, nullIf]],
    ['match', [2, 3, match]],
    ['if', [3, 3, ([test, then, otherwise]) => choice([[condition(test), then]], otherwise, 'if')]],
    ['typeof', [1, 1, (args) => constant(typeNames(args)[0], VARCHAR)]],
    ['now', [0, 0, (_, context) => clock(context)]],
    ['current_date', [0, 0, (_, context) => coerce(clock(context), DATE)]],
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
    ['list_value', [0, Infinity, arrayOf]],
    ['list_contains', [2, 2, ([list, item]) => listContains(list, item)]],
    [
      'contains',
      [2, 2, (args) => (args[0].type.kind === 'list' ? listContains(args[0], args[1]) : call('contains', args))],
    ],
  ],
);

/** How to call the function of this name. An unknown one is refused before its arguments are looked at. */
export function functionNamed(written: string): (args: readonly Expression[], context: Context) => Expression {
  const name = SYNONYMS.get(written) ?? written;
  const form = FORMS.get(name);
  if (form) {
    const [least, most, lower] = form;
    return (args, context) => {
      if (args.length >= least && args.length <= most) return lower(args, context);
      throw new OrdinalError('TYPE_MISMATCH', `The function ${written} does not take (${typeNames(args).join(', ')}).`);
    };
  }
  if (scalarFunction(name)) return (args) => call(name, args);
  if (UNSUPPORTED.has(name)) throw new OrdinalError('UNSUPPORTED', `The function ${name} is not supported.`);
  const known = [
    ...WINDOW_FUNCTIONS,
    'grouping',
    'unnest',
    'time_bucket',
    ...AGGREGATES.keys(),
    ...FORMS.keys(),
    ...FUNCTION_NAMES,
    ...SYNONYMS.keys(),
  ];
  throw new OrdinalError('UNKNOWN_FUNCTION', `There is no function "${name}".${suggest(name, known)}`);
}
