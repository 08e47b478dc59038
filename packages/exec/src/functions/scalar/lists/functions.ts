/** Functions that make, join and cut arrays. The first position is 1, and a negative one counts from the end. */

import {
  BIGINT,
  BLOB,
  BOOLEAN,
  compact,
  concat,
  concatFlat,
  DOUBLE,
  type Flat,
  flat,
  flatten,
  gather,
  INTEGER,
  itemType,
  type ListVector,
  list,
  listOf,
  repeat,
  type ScalarType,
  type ScalarVector,
  scatter,
  sequence,
  unlessEmpty,
  VARCHAR,
  type Vector,
  vectorOf,
  widen,
  withNulls,
} from '@ordinaldb/columns';
import { I32, I64, OrdinalError, SPAN, type Workspace } from '@ordinaldb/runtime';
import { newColumn } from '../../../plan/expression.ts';
import { commonType } from '../../coercion.ts';
import { boxed } from '../boxed.ts';
import { castFunction } from '../casts.ts';
import { aliased, constantOf, define, fixed, overloaded, takes } from '../define.ts';
import { eachRow } from '../each-row.ts';
import type { Functions, Implementation, ScalarFunction, VectorFunction } from '../function.ts';
import { textConcat } from '../text/building.ts';
import { textLength } from '../text/positions.ts';
import { type Text, TextWriter } from '../text.ts';
import { timeSeries } from '../time/series.ts';
import {
  anyNull,
  bytesOf,
  checkListLength,
  countsOf,
  doublesOf,
  int32sOf,
  itemCountOf,
  itemsAt,
  ListBuilder,
  NOWHERE,
  singletons,
  spansOf,
  trimmed,
} from './items.ts';
import { joinItems } from './join.ts';
import { generic, listOfOne } from './signatures.ts';

/** The index, from 0, of a position. */
const indexOf = (position: number, length: number): number => position + (position < 0 ? length : -1);

const listValue: Implementation =
  ({ type }) =>
  (space, args, length) => {
    const values = concat(space, args.length > 0 ? args : [vectorOf(space, [], itemType(type))]) as Flat;
    const places = flat(I32, space.allocate(values.length * 4), values.length);
    for (let arg = 0; arg < args.length; arg++)
      scatter(space, sequence(space, arg * length, length), sequence(space, arg, length, args.length), places);
    const spans = space.allocate(length * 8);
    space.kernels.spansOfLengths(sequence(space, args.length, length, 0).address, length, 0, spans);
    return list(flat(SPAN, spans, length), gather(space, values, places));
  };

/** A NULL list adds nothing. */
function joinLists(space: Workspace, vectors: readonly Vector[], nulls: number): ListVector {
  const parts = vectors.map((vector) => trimmed(space, vector));
  const spans = parts.map((part) => spansOf(space, part));
  const { length } = parts[0];
  const lists = new ListBuilder(
    space,
    length,
    parts.reduce((sum, part) => sum + itemCountOf(space, part), 0),
  );
  for (let row = 0; row < length; row++) {
    for (let part = 0, base = 0; part < parts.length; base += parts[part++].items.length) {
      const first = base + spans[part][2 * row];
      for (let place = first, end = first + spans[part][2 * row + 1]; place < end; place++) lists.add(place);
    }
    lists.endRow(row);
  }
  return lists.finish(
    concat(
      space,
      parts.map(({ items }) => items),
    ) as Flat,
    nulls,
  );
}

const listConcat = define(
  (args) =>
    args.length > 0
      ? generic(
          args.map(() => 'list'),
          'list',
        )(args)
      : undefined,
  () => (space, args) => joinLists(space, args, 0),
  { takesNulls: true },
);

const extract: VectorFunction = (space, args, length) => {
  const lists = args[0] as ListVector;
  const [spans, positions] = [spansOf(space, lists), doublesOf(space, args[1])];
  const nulls = bytesOf(space, anyNull(space, args), length);
  const chosen = flat(I32, space.allocate(length * 4), length);
  const places = int32sOf(space, chosen);
  for (let row = 0; row < length; row++) {
    const index = indexOf(positions[row], spans[2 * row + 1]);
    places[row] = nulls[row] === 0 && index >= 0 && index < spans[2 * row + 1] ? spans[2 * row] + index : NOWHERE;
  }
  return itemsAt(space, lists.items, chosen);
};

/** Both ends are included. With a negative step, the first is the later one. */
const slice: VectorFunction = (space, args, length) => {
  const given = args[0] as ListVector;
  const spans = spansOf(space, given);
  const [firsts, lasts, steps] = args.slice(1).map((arg) => doublesOf(space, arg));
  const mask = anyNull(space, args);
  const nulls = bytesOf(space, mask, length);
  const lists = new ListBuilder(space, length, itemCountOf(space, given));
  for (let row = 0; row < length; row++) {
    if (nulls[row]) continue;
    const step = steps ? steps[row] : 1;
    if (step === 0) throw new OrdinalError('BAD_VALUE', 'The step of a slice cannot be 0.');
    const count = spans[2 * row + 1];
    const low = Math.max(0, indexOf((step > 0 ? firsts : lasts)[row], count));
    const high = Math.min(count - 1, indexOf((step > 0 ? lasts : firsts)[row], count));
    for (let index = step > 0 ? low : high; index >= low && index <= high; index += step)
      lists.add(spans[2 * row] + index);
    lists.endRow(row);
  }
  return lists.finish(given.items, mask);
};

function sliceText(text: Text, first: number, last: number): Text {
  const count = first < 0 || last < 0 ? text.characterCount() : 0;
  return text.slice(Math.max(0, indexOf(first, count)), Math.max(0, indexOf(last, count) + 1));
}

function sliceBytes(bytes: Text, first: number, last: number): Text {
  const { start, byteLength } = bytes;
  const from = Math.min(byteLength, Math.max(0, indexOf(first, byteLength)));
  return bytes.narrow(start + from, start + Math.min(byteLength, Math.max(from, indexOf(last, byteLength) + 1)));
}

/** Takes the items from the index `first` in steps of 1 or -1, all but `dropped` of them. */
function stepping(step: number, first: number, dropped: number): ScalarFunction {
  return define(generic(['list'], 'list'), () => (space, [vector], length) => {
    const given = vector as ListVector;
    const spans = spansOf(space, given);
    const lists = new ListBuilder(space, length, itemCountOf(space, given));
    for (let row = 0; row < length; row++) {
      const count = spans[2 * row + 1];
      const start = spans[2 * row] + (first < 0 ? count : 0) + first;
      for (let index = 0; index < count - dropped; index++) lists.add(start + index * step);
      lists.endRow(row);
    }
    return lists.finish(given.items, given.spans.nulls);
  });
}

const resize: VectorFunction = (space, [vector, sizes, fills], length) => {
  const given = trimmed(space, vector);
  const spans = spansOf(space, given);
  const counts = flatten(space, sizes);
  const wanted = doublesOf(space, withNulls(space, counts, counts.nulls));
  for (const count of wanted) {
    if (count < 0) throw new OrdinalError('BAD_VALUE', `An array cannot have ${count} items.`);
    checkListLength(count);
  }
  const lists = new ListBuilder(
    space,
    length,
    wanted.reduce((sum, count) => sum + count),
  );
  for (let row = 0; row < length; row++) {
    const fill = fills ? given.items.length + row : NOWHERE;
    for (let index = 0; index < wanted[row]; index++)
      lists.add(index < spans[2 * row + 1] ? spans[2 * row] + index : fill);
    lists.endRow(row);
  }
  return lists.finish(
    fills ? concatFlat(space, [flatten(space, given.items), flatten(space, fills)]) : given.items,
    given.spans.nulls,
  );
};

/** Gives an item for each of a second list's, at the index that `indexFor` says, or none for `undefined`. */
function picking(item: ScalarType, indexFor: (value: number, index: number) => number | undefined): ScalarFunction {
  return define(generic(['list', listOf(item)], 'list'), ({ name }) => (space, args, length) => {
    const [given, picks] = [args[0] as ListVector, compact(space, args[1] as ListVector)];
    if (unlessEmpty(space, anyNull(space, [picks.items]), picks.items.length))
      throw new OrdinalError('BAD_VALUE', `The second array of ${name} cannot have a NULL.`);
    const [spans, pickSpans, values] = [spansOf(space, given), spansOf(space, picks), doublesOf(space, picks.items)];
    const lists = new ListBuilder(space, length, picks.items.length);
    for (let row = 0; row < length; row++) {
      for (let pick = 0; pick < pickSpans[2 * row + 1]; pick++) {
        const index = indexFor(values[pickSpans[2 * row] + pick], pick);
        if (index !== undefined) lists.add(index >= 0 && index < spans[2 * row + 1] ? spans[2 * row] + index : NOWHERE);
      }
      lists.endRow(row);
    }
    return lists.finish(given.items, anyNull(space, args));
  });
}

/** `generate_series` includes its end, and `range` does not. */
function series(includesEnd: boolean): ScalarFunction {
  const excluded = includesEnd ? 0 : 1;
  const counting = eachRow(
    (start: number, end: number, step: number) => {
      const span = (step < 0 ? start - end : end - start) - excluded;
      return step === 0 || span < 0 ? 0 : span < 2 ** 52 ? Math.floor(span / Math.abs(step)) + 1 : undefined;
    },
    boxed(() => (start: bigint, end: bigint, step: bigint) => {
      const span = (step < 0n ? start - end : end - start) - BigInt(excluded);
      return step === 0n || span < 0n ? 0 : Number(span / (step < 0n ? -step : step)) + 1;
    }),
  );
  return define(takes([BIGINT, BIGINT, BIGINT], listOf(BIGINT), 1), (call) => {
    const count = counting({
      ...call,
      type: DOUBLE,
      args: ['start', 'end', 'step'].map((name) => newColumn(name, BIGINT)),
    });
    return (space, args, length) => {
      const all = (value: bigint): Vector => repeat(space, vectorOf(space, [value], BIGINT), length);
      const bounds = [...(args.length === 1 ? [all(0n)] : []), ...args, ...(args.length < 3 ? [all(1n)] : [])];
      const counts = count(space, bounds, length) as Flat;
      const sizes = doublesOf(space, counts);
      const spans = int32sOf(space, flat(I32, space.allocate(length * 8), 2 * length));
      let total = 0;
      for (let row = 0; row < length; total += sizes[row++]) {
        checkListLength(sizes[row]);
        spans[2 * row] = total;
        spans[2 * row + 1] = sizes[row];
      }
      const [starts, , steps] = bounds.map((bound) => widen(space, flatten(space, bound), I64).address);
      const items = space.allocate(total * 8);
      space.kernels.fillSeries(starts, steps, spans.byteOffset, length, items);
      return list(flat(SPAN, spans.byteOffset, length, counts.nulls), flat(I64, items, total));
    };
  });
}

/** NULL items are skipped, and a list of nothing else gives NULL. */
const toText: Implementation = ({ args: [{ type }, separator] }) => {
  const known = constantOf(separator);
  const cast = itemType(type).kind === 'varchar' ? undefined : castFunction(itemType(type), VARCHAR, false);
  return (space, args, length) => {
    const lists = compact(space, args[0] as ListVector);
    const { items } = lists;
    const texts = flatten(space, cast && items.length > 0 ? cast(space, [items], items.length) : items);
    if (typeof known === 'string' && !texts.nulls) return joinItems(space, lists.spans, texts, ['', known, '', '']);
    const [spans, absent] = [spansOf(space, lists), bytesOf(space, texts.nulls, texts.length)];
    const [parts, separators] = [texts, flatten(space, args[1])].map(
      ({ address, length }) => new Uint32Array(space.heap.buffer, address, 2 * length),
    );
    const mask = anyNull(space, args);
    const nulls = bytesOf(space, mask && space.clone(mask, length), length);
    const results = new Uint32Array(space.heap.buffer, space.zeroed(length * 8), 2 * length);
    const out = new TextWriter(space);
    for (let row = 0; row < length; row++) {
      if (nulls[row]) continue;
      let partCount = 0;
      out.start = out.end;
      for (let item = spans[2 * row], end = item + spans[2 * row + 1]; item < end; item++) {
        if (absent[item]) continue;
        if (partCount++ > 0) out.appendRange(separators[2 * row], separators[2 * row] + separators[2 * row + 1]);
        out.appendRange(parts[2 * item], parts[2 * item] + parts[2 * item + 1]);
      }
      nulls[row] = +(partCount === 0 && spans[2 * row + 1] > 0);
      results[2 * row] = out.start;
      results[2 * row + 1] = out.byteLength;
    }
    return flat(SPAN, results.byteOffset, length, unlessEmpty(space, nulls.byteOffset, length));
  };
};

const listLength = define(
  generic(['list'], BIGINT),
  () =>
    (space, [lists]) =>
      countsOf(space, lists as ListVector),
);

/** PostgreSQL's form, which names a dimension. */
const dimensionLength = define(generic(['list', BIGINT], BIGINT), (call) => {
  if (constantOf(call.args[1]) !== 1n) throw new OrdinalError('UNSUPPORTED', 'An array has only the dimension 1.');
  return listLength.implement(call);
});

export const LISTS: Functions = {
  generate_series: overloaded(series(true), timeSeries(true)),
  range: overloaded(series(false), timeSeries(false)),
  list_value: define(
    (args) => {
      const type = args.length === 0 ? listOf(INTEGER) : commonType(args.map(listOfOne));
      return type && { parameters: args.map(() => itemType(type)), returns: type };
    },
    listValue,
    { takesNulls: true, aliases: ['list_pack', 'array_value'] },
  ),
  length: aliased(['len', 'char_length', 'character_length'], overloaded(textLength, listLength)),
  array_length: aliased(['list_length', 'cardinality'], overloaded(listLength, dimensionLength)),
  list_extract: aliased(
    ['array_extract', 'list_element'],
    overloaded(
      define(generic(['list', BIGINT], 'item'), () => extract),
      fixed(
        [VARCHAR, BIGINT],
        VARCHAR,
        eachRow((text: Text, position: number) => sliceText(text, position, position)),
      ),
    ),
  ),
  list_slice: aliased(
    ['array_slice'],
    overloaded(
      define(generic(['list', BIGINT, BIGINT, BIGINT], 'list', 3), () => slice),
      fixed([VARCHAR, BIGINT, BIGINT], VARCHAR, eachRow(sliceText)),
      fixed([BLOB, BIGINT, BIGINT], BLOB, eachRow(sliceBytes)),
    ),
  ),
  concat: overloaded(
    {
      ...listConcat,
      resolve: (args) => (args.some(({ type }) => type.kind === 'list') ? listConcat.resolve(args) : undefined),
    },
    textConcat,
  ),
  list_concat: aliased(['array_concat', 'array_cat', 'list_cat'], listConcat),
  /** `a || b`, which is NULL if either is. */
  concat_lists: define(
    generic(['list', 'list'], 'list'),
    () => (space, args) => joinLists(space, args, anyNull(space, args)),
    { internal: true },
  ),
  list_append: define(
    generic(['list', 'item'], 'list'),
    () =>
      (space, [lists, items]) =>
        joinLists(space, [lists, singletons(space, items as ScalarVector)], 0),
    { takesNulls: true, aliases: ['array_append', 'array_push_back'] },
  ),
  list_prepend: define(
    generic(['item', 'list'], 'list'),
    () =>
      (space, [items, lists]) =>
        joinLists(space, [singletons(space, items as ScalarVector), lists], 0),
    { takesNulls: true, aliases: ['array_prepend'] },
  ),
  list_reverse: aliased(['array_reverse'], stepping(-1, -1, 0)),
  array_pop_back: stepping(1, 0, 1),
  array_pop_front: stepping(1, 1, 1),
  list_resize: define(generic(['list', BIGINT, 'item'], 'list', 2), () => resize, {
    takesNulls: true,
    aliases: ['array_resize'],
  }),
  list_select: aliased(
    ['array_select'],
    picking(BIGINT, (position) => position - 1),
  ),
  list_where: aliased(
    ['array_where'],
    picking(BOOLEAN, (isWanted, index) => (isWanted ? index : undefined)),
  ),
  array_to_string: define(generic(['list', VARCHAR], VARCHAR), toText),
};
