/** Comparisons and IN. Against a sorted dictionary, a constant is looked up once and rows compare their ordinals. */

import { EQUAL, GREATER, HashTable, I32, I64, LESS, Lease, U8, type Workspace } from '@ordinaldb/runtime';
import {
  asKeys,
  between,
  type Coded,
  compareScalars,
  type Dictionary,
  eitherNull,
  type Flat,
  findTerms,
  flat,
  flatten,
  gather,
  invert,
  keyShape,
  nullsOf,
  type Scalar,
  type ScalarType,
  SegmentDictionary,
  scatter,
  select,
  vectorOf,
  widen,
} from '@ordinaldb/storage';
import type { Compare, Comparison, In } from '../plan/expression.ts';
import type { Evaluator } from './batch.ts';

const OUTCOMES: Record<Comparison, number> = {
  '=': EQUAL,
  '<>': LESS | GREATER,
  '<': LESS,
  '<=': LESS | EQUAL,
  '>': GREATER,
  '>=': GREATER | EQUAL,
};

export function compileCompare(
  space: Workspace,
  { operator, args: [, right] }: Compare,
  args: readonly Evaluator[],
): Evaluator {
  const outcomes = OUTCOMES[operator];
  if (right.kind !== 'constant' || right.value === null) {
    return (batch) => compareFlat(space, flatten(space, args[0](batch)), flatten(space, args[1](batch)), 1, outcomes);
  }
  const value = right.value as Scalar;
  let stored: Flat | undefined;
  let known: { dictionary: Dictionary; code: number } | undefined;

  const compareValues = (values: Flat): Flat => {
    if (values.lane <= I64)
      return flat(
        U8,
        compareIntegers(space, values, BigInt(value), BigInt(value), outcomes),
        values.length,
        values.nulls,
      );
    stored ??= vectorOf(space.arena, [value], right.type) as Flat;
    return compareFlat(space, values, stored, 0, outcomes);
  };

  const compareCodes = (vector: Coded): Flat => {
    const { codes, dictionary, length } = vector;
    if (known?.dictionary !== dictionary) known = { dictionary, code: dictionary.find(space, value) };
    const first = BigInt(Math.abs(known.code));
    const mask = compareIntegers(space, codes, first, known.code > 0 ? first : first - 1n, outcomes);
    const result = flat(U8, mask, length, nullsOf(space, vector));
    if (dictionary.sortedSize < dictionary.size) {
      const unsorted = select(space, between(space, codes, BigInt(dictionary.sortedSize), undefined), length);
      const decided = compareValues(flatten(space, gather(space, vector, unsorted)));
      scatter(space, flat(U8, decided.address, decided.length), unsorted, result);
    }
    return result;
  };

  return (batch) => {
    const vector = args[0](batch);
    return vector.form === 'coded' ? compareCodes(vector) : compareValues(vector as Flat);
  };
}

/** Integers from `first` to `last` count as equal; there are none when `last` is `first - 1`. */
function compareIntegers(space: Workspace, values: Flat, first: bigint, last: bigint, outcomes: number): number {
  if (outcomes === (LESS | GREATER)) return invert(space, between(space, values, first, last), values.length);
  const least = outcomes & LESS ? undefined : outcomes & EQUAL ? first : last + 1n;
  const greatest = outcomes & GREATER ? undefined : outcomes & EQUAL ? last : first - 1n;
  return between(space, values, least, greatest);
}

function compareFlat(space: Workspace, left: Flat, right: Flat, rightStep: 0 | 1, outcomes: number): Flat {
  const { length } = left;
  const lane = Math.max(left.lane, right.lane);
  const mask = space.allocate(length);
  space.kernels.compare(
    lane,
    widen(space, left, lane).address,
    widen(space, right, lane).address,
    rightStep,
    length,
    outcomes,
    mask,
  );
  return flat(U8, mask, length, eitherNull(space, left.nulls, right.nulls, length));
}

export function compileIn(space: Workspace, expression: In, input: Evaluator): Evaluator {
  const type = expression.args[0].type as ScalarType;
  const values = vectorOf(
    space.arena,
    type.kind === 'varchar' ? expression.values.toSorted(compareScalars) : expression.values,
    type,
  ) as Flat;
  const home = new Lease(space.arena);
  let table: HashTable | undefined;
  let known: { dictionary: Dictionary; mask: Flat } | undefined;

  const lookUp = (vector: Flat): Flat => {
    if (!table) {
      table = new HashTable(space.arena, keyShape(type), { borrowsText: true });
      table.insert(space, asKeys(space, values, type).address, values.length);
    }
    const ids = flat(I32, table.find(space, asKeys(space, vector, type).address, vector.length), vector.length);
    return flat(U8, between(space, ids, 1n, undefined), vector.length, vector.nulls);
  };

  const maskOf = (dictionary: SegmentDictionary): Flat => {
    home.clear();
    const mask = home.zeroed(dictionary.size);
    const found = findTerms(space, dictionary.terms(space), values);
    for (const ordinal of new Int32Array(space.heap.buffer, found.address, found.length)) {
      if (ordinal > 0) space.heap.u8[mask + ordinal] = 1;
    }
    return flat(U8, mask, dictionary.size);
  };

  return (batch) => {
    const vector = input(batch);
    if (vector.form !== 'coded' || type.kind !== 'varchar' || !(vector.dictionary instanceof SegmentDictionary)) {
      return lookUp(flatten(space, vector));
    }
    if (known?.dictionary !== vector.dictionary)
      known = { dictionary: vector.dictionary, mask: maskOf(vector.dictionary) };
    return flat(U8, gather(space, known.mask, vector.codes).address, vector.length, nullsOf(space, vector));
  };
}
