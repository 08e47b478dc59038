import { isNumeric, isTemporal } from '@ordinaldb/columns';
import { call, type Expression, scalarFunction, typeNames } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';

/** The functions that an operator may mean. The first that suits its operands is called. */
const INFIX: Record<string, readonly string[]> = {
  '+': ['add', 'add_days'],
  '-': ['subtract', 'subtract_days'],
  '*': ['multiply'],
  '/': ['divide_floats', 'divide'],
  '//': ['divide_integers', 'divide_floats', 'divide'],
  '%': ['modulo'],
  '^': ['pow'],
  '**': ['pow'],
  '&': ['bitwise_and'],
  '|': ['bitwise_or'],
  '<<': ['shift_left'],
  '>>': ['shift_right'],
  '||': ['concat_blobs', 'concat_text', 'concat_lists'],
  '~': ['regexp_full_match'],
  '~~': ['like'],
  '~~*': ['ilike'],
  '^@': ['starts_with'],
  '&&': ['list_has_any'],
  '->': ['json_extract'],
  '->>': ['json_extract_string'],
  '@>': ['list_has_all', 'json_covers'],
};
const PREFIX: Record<string, readonly string[]> = { '-': ['negate'], '~': ['bitwise_not'] };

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
  if (
    operator === '-' &&
    isTemporal(left.type) &&
    isTemporal(right.type) &&
    [left, right].some(({ type }) => type.kind === 'timestamp')
  ) {
    throw new OrdinalError(
      'UNSUPPORTED',
      "Subtracting timestamps is not supported. Write date_diff('second', start, end).",
    );
  }
  return apply(operator, INFIX[operator], [left, right]);
}

export function prefix(operator: string, input: Expression): Expression {
  return operator === '+' && isNumeric(input.type) ? input : apply(operator, PREFIX[operator] ?? [], [input]);
}
