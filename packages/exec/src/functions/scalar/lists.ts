/** Functions of arrays. The first position is 1, and a negative one counts from the end. */

import {
  BIGINT,
  BOOLEAN,
  compareScalars,
  type DataType,
  formatValue,
  INTEGER,
  itemType,
  listOf,
  type Scalar,
  type ScalarType,
  VARCHAR,
  type Value,
} from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { constant, type Expression } from '../../plan/expression.ts';
import { coercesTo, commonType, isLiteral, isNullLiteral, literal } from '../coercion.ts';
import { aliased, defineBoxed, internal, overloaded, simple } from './define.ts';
import type { Functions, ScalarFunction } from './function.ts';
import { characterCount, joinText, sliceText, textContains, textLength } from './strings.ts';

type Item = Scalar | null;
type List = readonly Item[];

/** In a signature, `list` and `item` stand for the types that the arguments so marked have in common. */
type Shape = 'list' | 'item' | DataType;

function listOfOne(item: Expression): Expression {
  if (item.type.kind === 'list') throw new OrdinalError('UNSUPPORTED', 'Arrays of arrays are not supported.');
  return isLiteral(item) ? literal([item.value as Item], listOf(item.type)) : constant(null, listOf(item.type));
}

function generic(parameters: readonly Shape[], returns: Shape): ScalarFunction['resolve'] {
  return (args) => {
    const suits = (arg: Expression, shape: Shape): boolean =>
      typeof shape === 'string'
        ? isNullLiteral(arg) || (arg.type.kind === 'list') === (shape === 'list')
        : coercesTo(arg, shape);
    if (args.length !== parameters.length || !args.every((arg, index) => suits(arg, parameters[index])))
      return undefined;
    const list = commonType(
      args.flatMap((arg, index) =>
        typeof parameters[index] !== 'string' ? [] : arg.type.kind === 'list' ? arg : listOfOne(arg),
      ),
    );
    if (!list) return undefined;
    const typeOf = (shape: Shape): DataType => (shape === 'list' ? list : shape === 'item' ? itemType(list) : shape);
    return { parameters: parameters.map(typeOf), returns: typeOf(returns) };
  };
}

function ofList(
  parameters: readonly Shape[],
  returns: Shape,
  definition: (...values: never[]) => Value,
  takesNulls = false,
): ScalarFunction {
  return defineBoxed(generic(parameters, returns), () => definition, { takesNulls });
}

/** Orders items as ORDER BY does, with NULLs last. */
function compareItems(left: Item, right: Item): number {
  return left === null || right === null ? Number(left === null) - Number(right === null) : compareScalars(left, right);
}

const present = (list: List): Scalar[] => list.filter((item) => item !== null);
const sorted = (list: List): Scalar[] => present(list).sort(compareScalars);
const indexOf = (position: bigint, length: number): number => Number(position) + (position < 0n ? length : -1);

/** The bounds for `slice` of the positions from `first` to `last`, both included. */
function bounds(first: bigint, last: bigint, length: number): [number, number] {
  return [Math.max(0, indexOf(first, length)), Math.max(0, indexOf(last, length) + 1)];
}

const listLength = ofList(['list'], BIGINT, (list: List) => BigInt(list.length));
const listContains = ofList(['list', 'item'], BOOLEAN, (list: List, item: Scalar) => list.includes(item));

const MAX_SERIES_LENGTH = 2 ** 24;

/** `generate_series` includes its end, and `range` does not. */
function series(includesEnd: boolean): ScalarFunction {
  const generate = (...args: bigint[]): List => {
    const [start, end, step = 1n] = args.length === 1 ? [0n, ...args] : args;
    const span = (step < 0n ? start - end : end - start) - (includesEnd ? 0n : 1n);
    const length = step === 0n || span < 0n ? 0 : Number(span / (step < 0n ? -step : step)) + 1;
    if (length > MAX_SERIES_LENGTH) {
      throw new OrdinalError(
        'LIMIT_EXCEEDED',
        `An array would be past the limit of ${MAX_SERIES_LENGTH} items. Put the series in FROM.`,
      );
    }
    return Array.from({ length }, (_, index) => start + BigInt(index) * step);
  };
  return simple([BIGINT, BIGINT, BIGINT], listOf(BIGINT), generate, 1);
}

export const LISTS: Functions = {
  generate_series: series(true),
  range: series(false),
  list_value: defineBoxed(
    (args) => {
      const list = args.length === 0 ? listOf(INTEGER) : commonType(args.map(listOfOne));
      return list && { parameters: args.map(() => itemType(list)), returns: list };
    },
    () =>
      (...items: Item[]) =>
        items,
    { takesNulls: true },
  ),
  length: aliased(['len', 'char_length', 'character_length'], overloaded(textLength, listLength)),
  array_length: aliased(['list_length'], listLength),
  contains: overloaded(textContains, listContains),
  list_contains: aliased(['array_contains', 'array_has', 'list_has'], listContains),
  list_extract: aliased(
    ['array_extract', 'list_element'],
    overloaded(
      ofList(['list', BIGINT], 'item', (list: List, position: bigint) => list[indexOf(position, list.length)] ?? null),
      simple([VARCHAR, BIGINT], VARCHAR, (text: string, position: bigint) =>
        sliceText(text, ...bounds(position, position, characterCount(text))),
      ),
    ),
  ),
  list_slice: aliased(
    ['array_slice'],
    overloaded(
      ofList(['list', BIGINT, BIGINT], 'list', (list: List, first: bigint, last: bigint) =>
        list.slice(...bounds(first, last, list.length)),
      ),
      simple([VARCHAR, BIGINT, BIGINT], VARCHAR, (text: string, first: bigint, last: bigint) =>
        sliceText(text, ...bounds(first, last, characterCount(text))),
      ),
    ),
  ),
  list_position: aliased(
    ['array_position', 'list_indexof'],
    ofList(
      ['list', 'item'],
      INTEGER,
      (list: List | null, item: Item) =>
        list && (list.findIndex((other) => compareItems(other, item) === 0) + 1 || null),
      true,
    ),
  ),
  list_has_any: aliased(
    ['array_has_any'],
    ofList(['list', 'list'], BOOLEAN, (list: List, wanted: List) => {
      const items = new Set(list);
      return present(wanted).some((item) => items.has(item));
    }),
  ),
  list_has_all: aliased(
    ['array_has_all'],
    ofList(['list', 'list'], BOOLEAN, (list: List, wanted: List) => {
      const items = new Set(list);
      return present(wanted).every((item) => items.has(item));
    }),
  ),
  list_concat: aliased(
    ['array_concat', 'array_cat', 'list_cat'],
    ofList(
      ['list', 'list'],
      'list',
      (left: List | null, right: List | null) => [...(left ?? []), ...(right ?? [])],
      true,
    ),
  ),
  concat_lists: internal(ofList(['list', 'list'], 'list', (left: List, right: List) => [...left, ...right])),

  list_append: aliased(
    ['array_append'],
    ofList(['list', 'item'], 'list', (list: List | null, item: Item) => [...(list ?? []), item], true),
  ),
  list_prepend: aliased(
    ['array_prepend'],
    ofList(['item', 'list'], 'list', (item: Item, list: List | null) => [item, ...(list ?? [])], true),
  ),
  list_distinct: aliased(
    ['array_distinct'],
    ofList(['list'], 'list', (list: List) => [...new Set(present(list))]),
  ),
  list_sort: aliased(
    ['array_sort'],
    ofList(['list'], 'list', (list: List) => list.toSorted(compareItems)),
  ),
  list_reverse: aliased(
    ['array_reverse'],
    ofList(['list'], 'list', (list: List) => list.toReversed()),
  ),
  list_min: ofList(['list'], 'item', (list: List) => sorted(list).at(0) ?? null),
  list_max: ofList(['list'], 'item', (list: List) => sorted(list).at(-1) ?? null),
  array_to_string: defineBoxed(generic(['list', VARCHAR], VARCHAR), ({ args }) => {
    const type: ScalarType = itemType(args[0].type);
    return (list: List, separator: string) => {
      const texts = present(list).map((item) => formatValue(item, type));
      return texts.length === 0 && list.length > 0 ? null : joinText(texts, separator);
    };
  }),
};
