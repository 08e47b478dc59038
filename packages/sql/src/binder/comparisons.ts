/** Comparisons, and the predicates that are made of them. */

import { BIGINT, BOOLEAN, type DataType, itemType, listOf, type Scalar } from '@ordinaldb/columns';
import {
  and,
  anyItem,
  type Comparison,
  type Constant,
  call,
  caseOf,
  coerce,
  commonType,
  compare,
  constant,
  type Expression,
  FALSE,
  isIn,
  isLiteral,
  isNull,
  isNullLiteral,
  isTrue,
  literal,
  NULL,
  not,
  or,
  TRUE,
  typeNames,
} from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { comparands } from './members.ts';

const UNKNOWN = constant(null, BOOLEAN);

/** For equality alone, a column of text is read as the type of the other side. */
export function comparedType(operands: readonly Expression[], equality: boolean): DataType {
  let type = commonType(operands);
  if (!type && equality && operands.every((operand) => operand.type.kind !== 'list')) {
    type = commonType(operands.filter((operand) => operand.type.kind !== 'varchar'));
  }
  if (type) return type;
  const [first, ...others] = new Set(typeNames(operands.filter((operand) => !isNullLiteral(operand))));
  throw new OrdinalError('TYPE_MISMATCH', `Cannot compare ${first} with ${others.join(' and ')}. Add a CAST.`);
}

export function comparison(first: Expression, operator: Comparison, second: Expression): Expression {
  const [left, right] = comparands([first, second]);
  const type = comparedType([left, right], operator === '=' || operator === '<>');
  return compare(coerce(left, type), operator, coerce(right, type));
}

export function pairs(left: readonly Expression[], right: readonly Expression[]): [Expression, Expression][] {
  if (left.length === right.length) return left.map((item, index) => [item, right[index]]);
  throw new OrdinalError('TYPE_MISMATCH', `Cannot compare a row of ${left.length} with a row of ${right.length}.`);
}

/** The first pair of items that differ decides. */
export function compareRows(
  left: readonly Expression[],
  operator: Comparison,
  right: readonly Expression[],
): Expression {
  const items = pairs(left, right);
  const tests = items.map(([a, b]) => comparison(a, operator, b));
  if (operator === '=' || tests.length === 1) return and(tests);
  if (operator === '<>') return or(tests);
  const differing = items
    .slice(0, -1)
    .map(([a, b], index) => [not(isTrue(comparison(a, '=', b))), tests[index]] as const);
  return caseOf(differing, tests[differing.length]);
}

export function notDistinct(left: Expression, right: Expression): Expression {
  const test = comparison(left, '=', right);
  const equal = isTrue(test);
  const neverNull = [left, right].some((side) => side.kind === 'constant' && side.value !== null);
  // With the casts of the comparison, so that the optimizer knows a null-safe key.

  return neverNull ? equal : or([equal, and(test.args.map(isNull))]);
}

/** The constants of the list become one set. Any other item is an equality of its own. */
export function inList(tested: Expression, listed: readonly Expression[]): Expression {
  const [input, ...items] = comparands([tested, ...listed]);
  const type = comparedType([input, ...items], true);
  const subject = coerce(input, type);
  const values = new Set<Scalar>();
  const others: Expression[] = [];
  let hasNull = false;
  for (const written of items) {
    const item = coerce(written, type);
    if (item.kind !== 'constant' || type.kind === 'list') others.push(comparison(subject, '=', item));
    else if (item.value === null) hasNull = true;
    else values.add(item.value as Scalar);
  }
  return or([...(values.size > 0 ? [isIn(subject, [...values])] : []), ...others, ...(hasNull ? [UNKNOWN] : [])]);
}

function itemsOf(list: Constant): Expression[] {
  const make = isLiteral(list) ? literal : constant;
  return ((list.value ?? []) as (Scalar | null)[]).map((value) =>
    value === null ? NULL : make(value, itemType(list.type)),
  );
}

/** `left = ANY(list)`: true if it holds for some item, and otherwise NULL if it is NULL for some. */
export function anyOf(left: Expression, operator: Comparison, list: Expression): Expression {
  if (list.type.kind !== 'list' && !isNullLiteral(list)) {
    throw new OrdinalError('TYPE_MISMATCH', `ANY and ALL need an array, not ${typeNames([list])}.`);
  }
  if (isLiteral(list)) list.onCoerce?.(listOf(itemType(left.type)));
  if (list.kind === 'constant') {
    const items = itemsOf(list);
    return operator === '=' && items.length > 0
      ? inList(left, items)
      : or(items.map((item) => comparison(left, operator, item)));
  }
  if (operator !== '=')
    throw new OrdinalError('UNSUPPORTED', 'Only = ANY and <> ALL are supported on an array that is not constant.');
  const hasItems = compare(call('array_length', [list]), '>', constant(0n, BIGINT));
  const inDoubt = or([and([isNull(left), hasItems]), not(isNull(call('list_position', [list, NULL])))]);
  return caseOf(
    [
      [listContains(list, left), TRUE],
      [inDoubt, UNKNOWN],
    ],
    FALSE,
  );
}

/** Where one side is constant, the test is put in terms that work on ordinals. */
export function listContains(list: Expression, wanted: Expression): Expression {
  const general = call('list_contains', [list, wanted]);
  const [typedList, typedItem] = general.args;
  if (typedList.kind === 'constant' && typedList.value !== null) {
    const values = new Set((typedList.value as (Scalar | null)[]).filter((value) => value !== null));
    return values.size > 0 ? isIn(typedItem, [...values]) : general;
  }
  if (typedList.kind !== 'column' || typedItem.kind !== 'constant' || typedItem.value === null) return general;
  return or([anyItem(typedList, (item) => compare(item, '=', typedItem)), and([isNull(typedList), UNKNOWN])]);
}
