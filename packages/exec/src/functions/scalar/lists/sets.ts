/** Functions that look for equal items in arrays, and that order them. NULL is no member, but `list_position` finds it. */

import {
  BIGINT,
  BOOLEAN,
  between,
  compact,
  type Flat,
  flat,
  flatten,
  gather,
  INTEGER,
  isInteger,
  itemType,
  type ListVector,
  list,
  listOf,
  nullsOf,
  Ordering,
  type ScalarVector,
  unlessEmpty,
  VARCHAR,
  type Vector,
  widen,
  withNulls,
} from '@ordinaldb/columns';
import { I32, OrdinalError, U8, type Workspace } from '@ordinaldb/runtime';
import type { Call, Expression } from '../../../plan/expression.ts';
import { aliased, constantOf, constantText, define, overloaded } from '../define.ts';
import type { Functions, Implementation, ScalarFunction } from '../function.ts';
import { textContains } from '../text/positions.ts';
import {
  anyNull,
  countsOf,
  int32sOf,
  itemCountOf,
  ListBuilder,
  numberValues,
  ownersOf,
  spansOf,
  trimmed,
} from './items.ts';
import { generic } from './signatures.ts';

const zeros = (space: Workspace, length: number): Int32Array =>
  int32sOf(space, flat(I32, space.zeroed(length * 4), length));

/** Each row's position of its item, or 0. */
const positions: Implementation =
  ({ args: [{ type }] }) =>
  (space, [vector, wanted], length) => {
    const lists = trimmed(space, vector);
    const given = [lists.items, wanted as ScalarVector];
    // Small integers are their own numbers.
    const areSmall = isInteger(itemType(type)) && given.every((each) => !nullsOf(space, each));
    const values = areSmall ? given.map((each) => flatten(space, each)) : [];
    const [items, sought] =
      areSmall && values.every(({ lane }) => lane <= I32)
        ? values.map((each) => widen(space, each, I32).address)
        : numberValues(space, type, given).ids.map(({ byteOffset }) => byteOffset);
    const found = space.allocate(length * 4);
    space.kernels.findItems(lists.spans.address, length, items, sought, found);
    return flat(I32, found, length);
  };

const listContains = define(
  generic(['list', 'item'], BOOLEAN),
  (call) => (space, args, length) =>
    flat(U8, between(space, positions(call)(space, args, length) as Flat, 1n, undefined), length, anyNull(space, args)),
);

/** The distinct items of each first list in order, or with a second list those that it has too, or has not. */
function distinctItems(
  space: Workspace,
  { args: [{ type }] }: Call,
  vectors: readonly Vector[],
  areShared = true,
): ListVector {
  const [left, right] = vectors.map((vector) => trimmed(space, vector));
  const { ids, size } = numberValues(space, type, right ? [left.items, right.items] : [left.items]);
  const [leftSpans, rightSpans] = [spansOf(space, left), spansOf(space, right ?? left)];
  // For each value, the last row that had it, counted from 1.
  const [inRight, taken] = [zeros(space, size), zeros(space, size)];
  const lists = new ListBuilder(space, left.length, itemCountOf(space, left));
  for (let row = 0; row < left.length; row++) {
    if (right)
      for (let item = rightSpans[2 * row], end = item + rightSpans[2 * row + 1]; item < end; item++)
        inRight[ids[1][item]] = row + 1;
    for (let item = leftSpans[2 * row], end = item + leftSpans[2 * row + 1]; item < end; item++) {
      const id = ids[0][item];
      if (id === 0 || taken[id] === row + 1 || (right && (inRight[id] === row + 1) !== areShared)) continue;
      taken[id] = row + 1;
      lists.add(item);
    }
    lists.endRow(row);
  }
  return lists.finish(left.items, anyNull(space, vectors));
}

/** Tests how many of the second list's items the first one has, or lacks. */
function testing(areShared: boolean, least: bigint, greatest?: bigint): ScalarFunction {
  return define(generic(['list', 'list'], BOOLEAN), (call) => (space, [lists, wanted], length) => {
    const counts = countsOf(space, distinctItems(space, call, [wanted, lists], areShared));
    return flat(U8, between(space, counts, least, greatest), length, counts.nulls);
  });
}

function wordOf(arg: Expression | undefined, words: readonly string[]): number {
  const word = constantText(arg, 'The order of an array').toUpperCase().replace('_', ' ');
  if (arg === undefined || words.includes(word)) return Math.max(0, words.indexOf(word));
  throw new OrdinalError(
    'BAD_VALUE',
    `An array is ordered by '${words.join("' or '")}', not by '${word.slice(0, 60)}'.`,
  );
}

/** Sorts the items of all rows at once, by row and then by value. */
function sorting(gives: 'items' | 'positions', isReversed = false): ScalarFunction {
  const options = isReversed ? [VARCHAR] : [VARCHAR, VARCHAR];
  return define(generic(['list', ...options], gives === 'items' ? 'list' : listOf(BIGINT), 1), ({ args }) => {
    const given = args.map((arg) => (constantOf(arg) === null ? undefined : arg));
    const isDescending = isReversed || wordOf(given[1], ['ASC', 'DESC']) === 1;
    const nullsFirst = wordOf(given[options.length], ['NULLS LAST', 'NULLS FIRST']) === 1;
    return (space, vectors) => {
      const { spans, items } = compact(space, vectors[0] as ListVector);
      const owners = ownersOf(space, list(spans, items));
      const order = new Ordering(space, items.length);
      order.refine(() => owners.rows);
      order.refine((rows) => gather(space, items, rows), isDescending, nullsFirst);
      const sorted = gather(space, gives === 'items' ? items : owners.positions, order.rows);
      return list(withNulls(space, spans, anyNull(space, vectors.slice(1))), sorted);
    };
  });
}

export const LIST_SETS: Functions = {
  contains: overloaded(textContains, listContains),
  list_contains: aliased(['array_contains', 'array_has', 'list_has'], listContains),
  list_position: define(
    generic(['list', 'item'], INTEGER),
    (call) => (space, args, length) => {
      const found = positions(call)(space, args, length) as Flat;
      return flat(I32, found.address, length, unlessEmpty(space, between(space, found, 0n, 0n), length));
    },
    { takesNulls: true, aliases: ['array_position', 'list_indexof', 'array_indexof'] },
  ),
  list_has_any: aliased(['array_has_any'], testing(true, 1n)),
  list_has_all: aliased(['array_has_all'], testing(false, 0n, 0n)),
  list_distinct: define(generic(['list'], 'list'), (call) => (space, args) => distinctItems(space, call, args), {
    aliases: ['array_distinct'],
  }),
  list_unique: define(
    generic(['list'], BIGINT),
    (call) => (space, args) => countsOf(space, distinctItems(space, call, args)),
    { aliases: ['array_unique'] },
  ),
  list_intersect: define(
    generic(['list', 'list'], 'list'),
    (call) => (space, args) => distinctItems(space, call, args),
    { aliases: ['array_intersect'] },
  ),
  list_sort: aliased(['array_sort'], sorting('items')),
  list_reverse_sort: aliased(['array_reverse_sort'], sorting('items', true)),
  list_grade_up: aliased(['array_grade_up', 'grade_up'], sorting('positions')),
};
