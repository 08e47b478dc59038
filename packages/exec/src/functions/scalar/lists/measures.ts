/** Two arrays as vectors of numbers: how far apart they are, and how alike. */

import {
  compact,
  DOUBLE,
  type Flat,
  flat,
  type ListVector,
  listOf,
  repeat,
  unlessEmpty,
  vectorOf,
} from '@ordinaldb/columns';
import { F64, NEGATIVE, OrdinalError, SQUARE_ROOT, SUBTRACT, type Workspace } from '@ordinaldb/runtime';
import { aliased, fixed } from '../define.ts';
import type { Functions, ScalarFunction } from '../function.ts';
import { anyNull, doublesOf, spansOf, trimmed } from './items.ts';

/** What `measureLists` finds. */
const [SQUARED_DISTANCE, DOT_PRODUCT, COSINE] = [0, 1, 2];

/** Changes doubles in place. */
type Finish = (space: Workspace, values: number, length: number) => void;

function measuring(measure: number, finish?: Finish): ScalarFunction {
  return fixed([listOf(DOUBLE), listOf(DOUBLE)], DOUBLE, ({ name }) => (space, args, length) => {
    const lists = args.map((arg) => trimmed(space, arg));
    if (lists.some((list) => anyNull(space, [list.items]) && hasNullItem(space, list)))
      throw new OrdinalError('BAD_VALUE', `The arrays of ${name} cannot have a NULL.`);
    const [left, right] = lists.map(({ spans, items }) => [spans.address, doublesOf(space, items).byteOffset] as const);
    const [nulls, results] = [anyNull(space, args), space.allocate(length * 8)];
    const row = space.kernels.measureLists(measure, ...left, ...right, nulls, length, results);
    if (row >= 0) {
      const counts = lists.map((list) => spansOf(space, list)[2 * row + 1]);
      throw new OrdinalError(
        'BAD_VALUE',
        `The arrays of ${name} have ${counts.join(' and ')} items. They must be as long.`,
      );
    }
    finish?.(space, results, length);
    return flat(F64, results, length, nulls);
  });
}

function hasNullItem(space: Workspace, lists: ListVector): boolean {
  const { items } = compact(space, lists);
  return unlessEmpty(space, anyNull(space, [items]), items.length) !== 0;
}

const mapped =
  (operation: number): Finish =>
  ({ kernels }, values, length) =>
    kernels.mapDoubles(operation, values, length, values);

const fromOne: Finish = (space, values, length) => {
  const { address } = repeat(space, vectorOf(space, [1], DOUBLE), length) as Flat;
  space.kernels.doubleArithmetic(SUBTRACT, address, values, length, values);
};

export const LIST_MEASURES: Functions = {
  list_distance: aliased(['array_distance'], measuring(SQUARED_DISTANCE, mapped(SQUARE_ROOT))),
  list_dot_product: aliased(['list_inner_product', 'array_dot_product', 'array_inner_product'], measuring(DOT_PRODUCT)),
  list_negative_dot_product: aliased(
    ['list_negative_inner_product', 'array_negative_dot_product', 'array_negative_inner_product'],
    measuring(DOT_PRODUCT, mapped(NEGATIVE)),
  ),
  list_cosine_similarity: aliased(['array_cosine_similarity'], measuring(COSINE)),
  list_cosine_distance: aliased(['array_cosine_distance'], measuring(COSINE, fromOne)),
};
