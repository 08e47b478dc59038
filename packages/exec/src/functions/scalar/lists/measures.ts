/** Two arrays as vectors of numbers: how far apart they are, and how alike. */

import { compact, DOUBLE, flat, type ListVector, listOf, unlessEmpty } from '@ordinaldb/columns';
import { F64, OrdinalError, type Workspace } from '@ordinaldb/runtime';
import { aliased, fixed } from '../define.ts';
import type { Functions, ScalarFunction } from '../function.ts';
import { anyNull, bytesOf, doublesOf, spansOf, trimmed } from './items.ts';

/** The sums, over a row's pairs of items, of their products, their squares, and the squares of their differences. */
type Measure = (products: number, leftSquares: number, rightSquares: number, differences: number) => number;

function measuring(measure: Measure): ScalarFunction {
  return fixed([listOf(DOUBLE), listOf(DOUBLE)], DOUBLE, ({ name }) => (space, args, length) => {
    const lists = args.map((arg) => trimmed(space, arg));
    if (lists.some((list) => anyNull(space, [list.items]) && hasNullItem(space, list)))
      throw new OrdinalError('BAD_VALUE', `The arrays of ${name} cannot have a NULL.`);
    const [leftSpans, rightSpans] = lists.map((list) => spansOf(space, list));
    const [left, right] = lists.map(({ items }) => doublesOf(space, items));
    const mask = anyNull(space, args);
    const nulls = bytesOf(space, mask, length);
    const results = new Float64Array(space.heap.buffer, space.allocate(length * 8), length);
    for (let row = 0; row < length; row++) {
      if (nulls[row]) continue;
      const count = leftSpans[2 * row + 1];
      if (count !== rightSpans[2 * row + 1])
        throw new OrdinalError(
          'BAD_VALUE',
          `The arrays of ${name} have ${count} and ${rightSpans[2 * row + 1]} items. They must be as long.`,
        );
      let products = 0;
      let leftSquares = 0;
      let rightSquares = 0;
      let differences = 0;
      for (let index = 0; index < count; index++) {
        const a = left[leftSpans[2 * row] + index];
        const b = right[rightSpans[2 * row] + index];
        products += a * b;
        leftSquares += a * a;
        rightSquares += b * b;
        differences += (a - b) * (a - b);
      }
      results[row] = measure(products, leftSquares, rightSquares, differences);
    }
    return flat(F64, results.byteOffset, length, mask);
  });
}

function hasNullItem(space: Workspace, lists: ListVector): boolean {
  const { items } = compact(space, lists);
  return unlessEmpty(space, anyNull(space, [items]), items.length) !== 0;
}

const cosine: Measure = (products, left, right) => Math.max(-1, Math.min(1, products / Math.sqrt(left * right)));

export const LIST_MEASURES: Functions = {
  list_distance: aliased(
    ['array_distance'],
    measuring((_products, _left, _right, differences) => Math.sqrt(differences)),
  ),
  list_dot_product: aliased(
    ['list_inner_product', 'array_dot_product', 'array_inner_product'],
    measuring((products) => products),
  ),
  list_negative_dot_product: aliased(
    ['list_negative_inner_product'],
    measuring((products) => -products),
  ),
  list_cosine_similarity: aliased(['array_cosine_similarity'], measuring(cosine)),
  list_cosine_distance: aliased(
    ['array_cosine_distance'],
    measuring((products, left, right) => 1 - cosine(products, left, right, 0)),
  ),
};
