/** Values `(scope, kind) => sql` and tests `(scope) => sql`. None can fail, so no order of evaluation is wrong. */
import fc from 'fast-check';
import { LIST_FUNCTIONS, lambdas } from './lists.mjs';
import { parameterNames } from './parameters.mjs';
import { choice, columnOf, index, inside, kind, maybe, pick, several, shape, words } from './scope.mjs';
import { LITERALS, TYPE_NAMES } from './tables.mjs';

/** For each kind, ways to compute one from `of(kind)`, which gives another operand each time. */
const FUNCTIONS = {
  integer: [
    (of) => `(${of('integer')} + ${of('integer')})`,
    (of) => `(${of('integer')} - ${of('integer')})`,
    (of) => `(${of('integer')} % 2)`,
    (of) => `abs(${of('integer')})`,
    (of) => `length(${of('text')})`,
    (of) => `month(${of('date')})`,
    (of) => `hour(${of('timestamptz')})`,
    (of) => `date_diff('day', ${of('timestamp')}, ${of('timestamp')})`,
    (of) => `(${of('json')} -> 'a')::INTEGER`,
    (of) => `octet_length(${of('blob')})`,
    (of) => `minute(${of('time')})`,
    (of) => `enum_code(${of('enum')})::INTEGER`,
    (of) => `json_array_length(${of('json')})::INTEGER`,
    (of) => `levenshtein(left(${of('uuid')}::VARCHAR, 3), 'f0')`,
  ],
  text: [
    (of) => `lower(${of('text')})`,
    (of) => `(${of('text')} || ${of('text')})`,
    (of) => `concat(${of('text')}, ${of('text')})`,
    (of) => `substr(${of('text')}, 1, 1)`,
    (of) => `(${of('json')} ->> 'b')`,
    (of) => `(${of('json')} -> 'c' ->> 'd')`,
    (of) => `${of('enum')}::VARCHAR`,
    (of) => `${of('timestamptz')}::VARCHAR`,
    (of) => `${of('time')}::VARCHAR`,
    (of) => `hex(${of('blob')})`,
    (of) => `strftime(${of('timestamptz')}, '%a %j %H')`,
    (of) => `printf('%s:%d', ${of('text')}, ${of('integer')}::BIGINT)`,
  ],
  double: [(of) => `(${of('double')} + ${of('double')})`, (of) => `(${of('integer')} / 2)`],
  decimal: [(of) => `(${of('decimal')} - ${of('decimal')})`, (of) => `(${of('decimal')} * 2)`],
  date: [
    (of) => `${of('timestamptz')}::DATE`,
    (of) => `(${of('date')} + 1)`,
    (of) => `greatest(${of('date')}, ${of('date')})`,
  ],
  boolean: [(of) => `(${of('integer')} > ${of('integer')})`, (of) => `(${of('text')} IS NULL)`],
  time: [(of) => `${of('timestamp')}::TIME`, (of) => `(${of('time')} + INTERVAL 90 MINUTE)`],
  // Equal intervals can move a time differently, and which of them a group shows is open. So these are constants.
  timestamp: [
    (of) => `(${of('timestamp')} + INTERVAL '1 month 1 hour')`,
    (of) => `(${of('timestamptz')} AT TIME ZONE 'Asia/Kolkata')`,
    (of) => `(${of('date')} + ${of('time')})`,
    (of) => `time_bucket(INTERVAL 6 HOUR, ${of('timestamp')})`,
  ],
  timestamptz: [
    (of) => `(${of('timestamptz')} + INTERVAL 1 DAY)`,
    (of) => `${of('date')}::TIMESTAMPTZ`,
    (of) => `date_trunc('day', ${of('timestamptz')})`,
    (of) => `(${of('timestamp')} AT TIME ZONE 'Europe/Berlin')`,
  ],
  interval: [
    (of) => `(${of('timestamp')} - ${of('timestamp')})`,
    (of) => `(${of('interval')} + ${of('interval')})`,
    // Where the clocks change, DuckDB counts 23 or 25 hours between two instants as a day. So no instants are subtracted.
    (of) => `age(${of('timestamp')}, ${of('timestamp')})`,
    (of) => `(${of('interval')} * 2)`,
  ],
  uuid: [(of) => `${of('uuid')}::VARCHAR::UUID`],
  blob: [(of) => `(${of('blob')} || ${of('blob')})`, (of) => `encode(${of('text')})`],
  enum: [(of) => `least(${of('enum')}, ${of('enum')})`],
  json: [(of) => `(${of('json')} -> 'c')`, (of) => `(${of('json')} -> 'a')`, (of) => `json_object('b', ${of('text')})`],
};

export const comparison = words('=', '=', '=', '<', '<>', '>=', '<=', '>');
const negation = words('', 'NOT ');

/** `tie` names the other arbitraries: 'value', 'test', 'query' and 'scalar'. */
export function expressions(tie) {
  const [value, test, query] = ['value', 'test', 'query'].map(tie);
  const column = shape([index], ({ columns }, at, wanted) => columnOf(columns, wanted, at));
  const literal = shape([index], (_, at, wanted) => pick([...LITERALS[wanted], ...parameterNames(wanted)], at));
  const operand = fc.oneof(column, literal);
  const unlessFull = (arbitrary) =>
    shape([arbitrary, column], (scope, write, plain, wanted = 'boolean') =>
      (scope.isFull() ? plain : write)(scope, wanted),
    );
  const rows = (scope, write, kinds) => `(${write(inside(scope), kinds)})`;

  const subqueryTests = [
    shape([negation, query], (scope, not, write) => `(${not}EXISTS ${rows(scope, write, ['integer'])})`),
    shape(
      [kind, value, negation, query],
      (scope, of, left, not, write) => `(${left(scope, of)} ${not}IN ${rows(scope, write, [of])})`,
    ),
    shape(
      [kind, value, comparison, words('ANY', 'ALL'), query],
      (scope, of, left, operator, how, write) => `(${left(scope, of)} ${operator} ${how} ${rows(scope, write, [of])})`,
    ),
    shape(
      [kind, value, comparison, tie('scalar')],
      (scope, of, left, operator, write) => `(${left(scope, of)} ${operator} ${rows(scope, write, [of])})`,
    ),
  ];

  return {
    value: choice(
      'expression',
      4,
      [24, column],
      [2, literal],
      [1, shape([index], ({ outer }, at, wanted) => columnOf(outer, wanted, at))],
      [1, fc.constant((_, wanted) => `NULL::${TYPE_NAMES[wanted] ?? wanted}`)],
      [
        5,
        shape([index, value, operand], (scope, at, first, second, wanted) => {
          const operands = [first, second];
          return pick(
            [...(FUNCTIONS[wanted] ?? []), ...(LIST_FUNCTIONS[wanted] ?? [])],
            at,
          )((of) => operands.shift()(scope, of));
        }),
      ],
      [
        2,
        shape(
          [words('coalesce', 'nullif'), value, operand],
          (scope, name, first, second, wanted) => `${name}(${first(scope, wanted)}, ${second(scope, wanted)})`,
        ),
      ],
      [
        1,
        shape(
          [test, value, maybe(operand)],
          (scope, when, then, otherwise, wanted) =>
            `CASE WHEN ${when(scope)} THEN ${then(scope, wanted)}${otherwise ? ` ELSE ${otherwise(scope, wanted)}` : ''} END`,
        ),
      ],
      [1, unlessFull(shape([tie('scalar')], (scope, write, wanted) => rows(scope, write, [wanted])))],
      [2, lambdas(tie, column)],
    ),
    test: choice(
      'expression',
      4,
      [
        6,
        shape(
          [kind, column, comparison, literal],
          (scope, of, left, operator, right) => `(${left(scope, of)} ${operator} ${right(scope, of)})`,
        ),
      ],
      [
        4,
        shape(
          [kind, value, fc.oneof(comparison, words('IS DISTINCT FROM', 'IS NOT DISTINCT FROM')), value],
          (scope, of, left, operator, right) => `(${left(scope, of)} ${operator} ${right(scope, of)})`,
        ),
      ],
      [3, shape([kind, value, negation], (scope, of, tested, not) => `(${tested(scope, of)} IS ${not}NULL)`)],
      [
        2,
        shape(
          [kind, value, negation, several(operand, 1, 3)],
          (scope, of, tested, not, items) =>
            `(${tested(scope, of)} ${not}IN (${items.map((item) => item(scope, of)).join(', ')}))`,
        ),
      ],
      [
        1,
        shape(
          [kind, value, negation, operand, operand],
          (scope, of, tested, not, low, high) =>
            `(${tested(scope, of)} ${not}BETWEEN ${low(scope, of)} AND ${high(scope, of)})`,
        ),
      ],
      [
        1,
        shape([value, words('a%', '%b', '_', '%')], (scope, text, like) => `(${text(scope, 'text')} LIKE '${like}')`),
      ],
      [
        5,
        shape(
          [test, words('OR', 'AND'), test],
          (scope, left, operator, right) => `(${left(scope)} ${operator} ${right(scope)})`,
        ),
      ],
      [
        1,
        shape([test, test, test], (scope, common, left, right) => {
          const both = common(scope);
          return `((${both} AND ${left(scope)}) OR (${right(scope)} AND ${both}))`;
        }),
      ],
      [1, shape([test], (scope, inner) => `(NOT ${inner(scope)})`)],
      [
        1,
        shape(
          [test, negation, words('TRUE', 'FALSE')],
          (scope, inner, not, truth) => `(${inner(scope)} IS ${not}${truth})`,
        ),
      ],
      [5, unlessFull(fc.oneof(...subqueryTests))],
    ),
  };
}
