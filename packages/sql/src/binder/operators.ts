import { INTERVAL, isNumeric, isTemporal, parseDateTime } from '@ordinaldb/columns';
import { call, coerce, type Expression, isLiteral, scalarFunction, typeNames } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';

/** The functions that an operator may mean. The first that suits its operands is called. */
const INFIX: Record<string, readonly string[]> = {
  '+': ['add', 'date_add'],
  '-': ['subtract', 'subtract_times'],
  '*': ['multiply', 'multiply_interval'],
  '/': ['divide_floats', 'divide', 'divide_interval'],
  '//': ['divide_integers', 'divide_decimals', 'divide_floats', 'divide'],
  '%': ['modulo'],
  '^': ['pow'],
  '**': ['pow'],
  '&': ['bitwise_and'],
  '|': ['bitwise_or'],
  '<<': ['shift_left'],
  '>>': ['shift_right'],
  '||': ['concat_blobs', 'concat_text', 'concat_lists'],
  '~': ['regexp_matches'],
  '~~': ['like'],
  '~~*': ['ilike'],
  GLOB: ['glob'],
  '<->': ['list_distance'],
  '<=>': ['list_cosine_distance'],
  '^@': ['starts_with'],
  '&&': ['list_has_any'],
  '->': ['json_extract'],
  '->>': ['json_extract_string'],
  '@>': ['list_has_all', 'json_covers'],
};
const PREFIX: Record<string, readonly string[]> = { '-': ['negate', 'negate_interval'], '~': ['bitwise_not'] };

function apply(operator: string, meanings: readonly string[], operands: readonly Expression[]): Expression {
  const name = meanings.find((meaning) => scalarFunction(meaning)?.resolve(operands));
  if (name) return call(name, operands);
  throw new OrdinalError(
    'TYPE_MISMATCH',
    `The operator ${operator} does not take ${typeNames(operands).join(' and ')}.`,
  );
}

export function infix(left: Expression, operator: string, right: Expression): Expression {
  if (operator === '<@') return apply(operator, INFIX['@>'], [right, left]);
  // A text after a time and a minus sign is another time if it reads as one, and otherwise an interval.
  const text = operator === '-' && isTemporal(left.type) && isLiteral(right) ? right.value : undefined;
  if (typeof text === 'string' && !parseDateTime(text.trim())) return infix(left, operator, coerce(right, INTERVAL));
  return apply(operator, INFIX[operator], [left, right]);
}

export function prefix(operator: string, input: Expression): Expression {
  return operator === '+' && (isNumeric(input.type) || input.type.kind === 'interval')
    ? input
    : apply(operator, PREFIX[operator] ?? [], [input]);
}
