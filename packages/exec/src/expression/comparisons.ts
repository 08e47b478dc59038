/** Comparisons and IN. Against a sorted dictionary, a constant is looked up once and rows compare their ordinals. */

import {
  among,
  asKeys,
  BIGINT,
  between,
  type Coded,
  combine,
  compareScalars,
  type Dictionary,
  EntryDictionary,
  eitherNull,
  exactRange,
  type Flat,
  flat,
  flatten,
  gather,
  greater,
  invert,
  isBytes,
  keyShape,
  lesser,
  nullsOf,
  type Scalar,
  type ScalarType,
  scatter,
  select,
  vectorOf,
  widen,
} from '@ordinaldb/columns';
import { AND, EQUAL, GREATER, HashTable, I32, I64, LESS, Lease, U8, type Workspace } from '@ordinaldb/runtime';
import { SegmentDictionary } from '@ordinaldb/storage';
import type { Compare, Comparison, Constant, Expression, In } from '../plan/expression.ts';
import type { Evaluator } from './batch.ts';
import { comparable } from './list-keys.ts';

const OUTCOMES: Record<Comparison, number> = {
  '=': EQUAL,
  '<>': LESS | GREATER,
  '<': LESS,
  '<=': LESS | EQUAL,
  '>': GREATER,
  '>=': GREATER | EQUAL,
};

const [LEAST, GREATEST] = exactRange(BIGINT);

export function compileCompare(space: Workspace, test: Compare, args: readonly Evaluator[]): Evaluator {
  const outcomes = OUTCOMES[test.operator];
  if (isBound(test)) return compileBounds(space, [test], args[0]);
  return (batch) => {
    const [left, right] = args.map((arg) => flatten(space, comparable(space, arg(batch))));
    return compareFlat(space, left, right, 1, outcomes);
  };
}

/** Whether it compares a scalar with a constant. */
export function isBound(test: Expression): test is Compare {
  return (
    test.kind === 'compare' &&
    test.args[1].kind === 'constant' &&
    test.args[1].value !== null &&
    test.args[1].type.kind !== 'list'
  );
}

/** The AND of bounds on one input, which integers and ordinals meet in one pass. A `<>` comes alone. */
export function compileBounds(space: Workspace, tests: readonly Compare[], input: Evaluator): Evaluator {
  const outcomes = tests.map(({ operator }) => OUTCOMES[operator]);
  const constants = tests.map(({ args }) => args[1] as Constant);
  let stored: Flat[] | undefined;
  let known: { dictionary: Dictionary; equals: Equals[] } | undefined;

  const compareValues = (values: Flat): Flat => {
    const { length, nulls } = values;
    if (values.lane <= I64) {
      const equals = constants.map(({ value }): Equals => [BigInt(value as Scalar), BigInt(value as Scalar)]);
      return flat(U8, compareIntegers(space, values, equals, outcomes), length, nulls);
    }
    stored ??= constants.map(({ value, type }) => vectorOf(space.arena, [value], type) as Flat);
    const masks = stored.map((bound, index) => compareFlat(space, values, bound, 0, outcomes[index]).address);
    const mask = masks.reduce((left, right) => combine(space, AND, left, right, length));
    return flat(U8, mask, length, nulls);
  };

  const compareCodes = (vector: Coded): Flat => {
    const { codes, dictionary, length } = vector;
    if (known?.dictionary !== dictionary) {
      const found = constants.map(({ value }) => BigInt(dictionary.find(space, value as Scalar)));
      known = { dictionary, equals: found.map((code) => (code > 0 ? [code, code] : [-code, -code - 1n])) };
    }
    const result = flat(U8, compareIntegers(space, codes, known.equals, outcomes), length, nullsOf(space, vector));
    if (dictionary.sortedSize < dictionary.size) {
      const unsorted = select(space, between(space, codes, BigInt(dictionary.sortedSize), undefined), length);
      const decided = compareValues(flatten(space, gather(space, vector, unsorted)));
      scatter(space, flat(U8, decided.address, decided.length), unsorted, result);
    }
    return result;
  };

  const compareTerms = testOfTerms(space, compareValues);
  return (batch) => {
    const vector = input(batch);
    if (vector.form !== 'coded') return compareValues(vector as Flat);
    return vector.dictionary instanceof EntryDictionary ? compareTerms(vector) : compareCodes(vector);
  };
}

/** For a dictionary in no order, such as a file's: each term is tested once, unless there are more of them than rows. */
function testOfTerms(space: Workspace, test: (values: Flat) => Flat): (vector: Coded) => Flat {
  let memory: Lease | undefined;
  let known: { dictionary: Dictionary; mask: Flat } | undefined;
  return (vector) => {
    const { codes, dictionary, length } = vector;
    if (known?.dictionary !== dictionary) {
      if (dictionary.size > length) return test(flatten(space, vector));
      memory ??= new Lease(space.arena);
      memory.clear();
      const { address } = test((dictionary as EntryDictionary).entries);
      known = { dictionary, mask: flat(U8, memory.clone(address, dictionary.size), dictionary.size) };
    }
    const nulls = (dictionary as EntryDictionary).entries.nulls ? flatten(space, vector).nulls : nullsOf(space, vector);
    return flat(U8, gather(space, known.mask, codes).address, length, nulls);
  };
}

/** The integers that count as equal to a constant. There are none when `last` is `first - 1`. */
type Equals = readonly [first: bigint, last: bigint];

function compareIntegers(space: Workspace, values: Flat, equals: readonly Equals[], outcomes: number[]): number {
  if (outcomes[0] === (LESS | GREATER)) return invert(space, between(space, values, ...equals[0]), values.length);
  let [least, greatest] = [LEAST, GREATEST];
  for (const [index, [first, last]] of equals.entries()) {
    const accepted = outcomes[index];
    if (!(accepted & LESS)) least = greater(least, accepted & EQUAL ? first : last + 1n);
    if (!(accepted & GREATER)) greatest = lesser(greatest, accepted & EQUAL ? last : first - 1n);
  }
  return between(space, values, least, greatest);
}

export function compareFlat(space: Workspace, left: Flat, right: Flat, rightStep: 0 | 1, outcomes: number): Flat {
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

/** So many integers are quicker to compare with than to look up. */
const FEW_VALUES = 12;

export function compileIn(space: Workspace, expression: In, input: Evaluator): Evaluator {
  const type = expression.args[0].type as ScalarType;
  const values = vectorOf(
    space.arena,
    isBytes(type) ? expression.values.toSorted(compareScalars) : expression.values,
    type,
  ) as Flat;
  const target = new Lease(space.arena);
  let table: HashTable | undefined;
  let known: { dictionary: Dictionary; test: (codes: Flat) => number } | undefined;

  const lookUp = (vector: Flat): Flat => {
    if (vector.lane <= I64 && values.length <= FEW_VALUES)
      return flat(U8, among(space, vector, expression.values.map(BigInt)), vector.length, vector.nulls);
    if (!table) {
      table = new HashTable(space.arena, keyShape(type), { borrowsText: true });
      table.insert(space, asKeys(space, values, type).address, values.length);
    }
    const ids = flat(I32, table.find(space, asKeys(space, vector, type).address, vector.length), vector.length);
    return flat(U8, between(space, ids, 1n, undefined), vector.length, vector.nulls);
  };

  const testOfCodes = (dictionary: SegmentDictionary): ((codes: Flat) => number) => {
    const found = dictionary.findAll(space, values);
    const ordinals = new Int32Array(space.heap.buffer, found.address, found.length).filter((ordinal) => ordinal > 0);
    if (ordinals.length <= FEW_VALUES) {
      const few = Array.from(ordinals, BigInt);
      return (codes) => among(space, codes, few);
    }
    target.clear();
    const mask = flat(U8, target.zeroed(dictionary.size), dictionary.size);
    for (const ordinal of ordinals) space.heap.u8[mask.address + ordinal] = 1;
    return (codes) => gather(space, mask, codes).address;
  };

  const lookUpTerms = testOfTerms(space, lookUp);
  return (batch) => {
    const vector = input(batch);
    if (vector.form === 'coded' && vector.dictionary instanceof EntryDictionary) return lookUpTerms(vector);
    if (vector.form !== 'coded' || !isBytes(type) || !(vector.dictionary instanceof SegmentDictionary)) {
      return lookUp(flatten(space, vector));
    }
    if (known?.dictionary !== vector.dictionary)
      known = { dictionary: vector.dictionary, test: testOfCodes(vector.dictionary) };
    return flat(U8, known.test(vector.codes), vector.length, nullsOf(space, vector));
  };
}
