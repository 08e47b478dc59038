/**
 * Evaluates an expression of dictionary columns once for each term, or each combination of terms, and gives rows their
 * term's result. Texts come back with a dictionary of their own, so that each is made, and later hashed, once.
 *
 * A term is evaluated when the first row that has it arrives. So one that fails raises its error only if such a row
 * gets this far, and a selective filter pays only for the terms it lets through. Once there have been as many rows as
 * terms, the rest are tried too, which spares later batches the search for new ones.
 */

import {
  type Coded,
  coded,
  type DataType,
  type Dictionary,
  EntryDictionary,
  type Flat,
  flat,
  flatten,
  gather,
  INTEGER,
  Interner,
  isInteger,
  keyShape,
  laneBytes,
  laneOfRange,
  laneOfType,
  narrow,
  repeat,
  retain,
  type ScalarType,
  scatter,
  sequence,
  slice,
  VARCHAR,
  type Vector,
  widen,
} from '@ordinaldb/columns';
import { HashTable, I32, I64, Lease, OrdinalError, SPAN, U8, type Workspace } from '@ordinaldb/runtime';
import { boundsOf } from '@ordinaldb/storage';
import type { Column } from '../plan/expression.ts';
import { BATCH_ROWS, Batch, type Evaluator } from './batch.ts';
import { RangeCodes } from './range-codes.ts';

/** Terms are worth a table of results unless there are many more of them than there have been rows. */
const TERMS_PER_ROW = 16;
const FEW_TERMS = 4096;
/** Past this many terms, finding which results are equal pays only if the first rows have so many terms for each. */
const MOST_INTERNED_TERMS = 2 ** 17;
const TERMS_PER_RESULT = 4;
const SAMPLED_ROWS = 1024;
/** About so many texts stay in the processor's cache. */
const MOST_CACHED_TERMS = 2 ** 15;
/** A table takes at most this share of the memory that is spare. Its texts are guessed to take as much as `TEXT_BYTES`. */
const MEMORY_SHARE = 1 / 8;
const TEXT_BYTES = 64;
const FEW_BYTES = 2 ** 20;

/** The results for the terms of some dictionaries. A combination's code is a number whose digits are its terms' codes. */
class ResultTable {
  readonly #space: Workspace;
  readonly #memory: Lease;
  readonly #dictionaries: readonly Dictionary[];
  readonly #evaluate: (terms: readonly Flat[]) => Flat;
  /** For each code its result or, if there are `#texts`, the result's id among them. */
  readonly #results: Flat;
  readonly #texts: HashTable | undefined;
  #dictionary: EntryDictionary | undefined;
  /** The results in the narrowest lane, for as long as there are no new ones. */
  #narrowed: Flat | undefined;
  /** A mask of the codes that have their result. */
  readonly #seen: number;
  #unseenCount: number;
  #hasNulls = false;

  constructor(
    space: Workspace,
    memory: Lease,
    dictionaries: readonly Dictionary[],
    lane: number,
    interns: boolean,
    evaluate: (terms: readonly Flat[]) => Flat,
  ) {
    const size = combinationCount(dictionaries);
    memory.clear();
    this.#space = space;
    this.#memory = memory;
    this.#dictionaries = dictionaries;
    this.#evaluate = evaluate;
    this.#texts = interns ? new HashTable(memory, keyShape(VARCHAR), { keepsOldRows: true }) : undefined;
    this.#results = interns
      ? flat(I32, memory.zeroed(size * 4), size)
      : flat(lane, memory.zeroed(size * laneBytes(lane)), size, memory.zeroed(size));
    this.#seen = memory.zeroed(size);
    this.#unseenCount = size;
  }

  get seenCount(): number {
    return this.#results.length - this.#unseenCount;
  }

  /** Evaluates the codes that are new. */
  learn(codes: Flat): void {
    const space = this.#space;
    const unseen = space.allocate(Math.min(this.#results.length, codes.length) * 4 + 4);
    const count = space.kernels.markUnseen(widen(space, codes, I32).address, codes.length, this.#seen, unseen);
    if (count === 0) return;
    const fresh = flat(I32, unseen, count);
    const mark = (isSeen: number): void =>
      scatter(
        space,
        repeat(space, flat(U8, space.store(Uint8Array.of(isSeen)), 1), count) as Flat,
        fresh,
        flat(U8, this.#seen, this.#results.length),
      );
    // They count as seen only once they have results, since the caller may go on after an error.
    mark(0);
    const values = this.#evaluate(this.#termsOf(fresh));
    scatter(space, this.#stored(values), fresh, this.#results);
    mark(1);
    this.#hasNulls ||= values.nulls !== 0;
    this.#unseenCount -= count;
    this.#narrowed = undefined;
  }

  resultsOf(codes: Flat, mayBeNull: boolean): Vector {
    const space = this.#space;
    const lacksOnlyNull = this.#unseenCount === 1 && space.heap.u8[this.#seen] === 0;
    if (this.#unseenCount > 0 && (mayBeNull || !lacksOnlyNull)) this.learn(codes);
    const all = this.#unseenCount <= 1 ? this.#narrowest() : this.#results;
    const results = gather(space, this.#hasNulls ? all : { ...all, nulls: 0 }, codes);
    if (!this.#texts) return narrow(space, results);
    // A dictionary never changes, so more texts make a new one.
    const { rows, count } = this.#texts.state;
    if (this.#dictionary?.size !== count + 1) this.#dictionary = new EntryDictionary(flat(SPAN, rows, count + 1), true);
    return coded(results, this.#dictionary, this.#hasNulls);
  }

  #narrowest(): Flat {
    const results = this.#results;
    if (!this.#narrowed && results.lane <= I64) {
      const [least, greatest] = boundsOf(this.#space, { ...results, nulls: 0 });
      this.#narrowed = widen(this.#memory, results, Math.min(results.lane, laneOfRange(least, greatest)));
    }
    return this.#narrowed ?? results;
  }

  #stored(values: Flat): Flat {
    const space = this.#space;
    if (!this.#texts) return values.lane === SPAN ? retain(space, values, this.#memory) : values;
    const ids = this.#texts.insert(space, values.address, values.length);
    if (values.nulls) space.kernels.overwrite(4, ids, values.nulls, values.length, 0n);
    return flat(I32, ids, values.length);
  }

  #termsOf(codes: Flat): Flat[] {
    const space = this.#space;
    if (this.#dictionaries.length === 1) return [decodeTogether(space, this.#dictionaries[0], codes)];
    const { length } = codes;
    const { address } = widen(space, codes, I64);
    let stride = 1;
    return this.#dictionaries.map((dictionary) => {
      const own = space.allocate(length * 8);
      space.kernels.cutIntegers(address, length, stride * dictionary.size, stride, 1, 0, own);
      stride *= dictionary.size;
      return dictionary.decode(space, widen(space, flat(I64, own, length), I32));
    });
  }
}

/**
 * The texts of a large dictionary lie far apart. A function would wait for each to come from memory, where a loop that
 * only copies them waits for many at once.
 */
function decodeTogether(space: Workspace, dictionary: Dictionary, codes: Flat): Flat {
  const terms = dictionary.decode(space, codes);
  return terms.lane === SPAN && dictionary.size > MOST_CACHED_TERMS ? retain(space, terms, space) : terms;
}

const combinationCount = (dictionaries: readonly Dictionary[]): number =>
  dictionaries.reduce((product, { size }) => product * size, 1);

function combinedCodes(space: Workspace, vectors: readonly Coded[]): Flat {
  if (vectors.length === 1) return vectors[0].codes;
  const { length } = vectors[0];
  const combined = flat(I32, space.zeroed(length * 4), length);
  let stride = 1;
  for (const { codes, dictionary } of vectors) {
    space.kernels.addressPart(codes.lane, codes.address, 0, length, 0, stride, 0, combined.address);
    stride *= dictionary.size;
  }
  return combined;
}

/** Whether values of the type often lie close together. */
export const isCountable = (type: DataType): boolean =>
  isInteger(type) || ['date', 'enum', 'boolean'].includes(type.kind);

/**
 * `ofTerms` evaluates the expression on decoded terms, and `ofRows` on a batch for which no table pays. With
 * `encodesRanges`, a column of countable values in a small range counts as a dictionary column.
 */
export function perTerm(
  space: Workspace,
  columns: readonly Column[],
  type: DataType,
  ofTerms: Evaluator,
  ofRows = ofTerms,
  encodesRanges = false,
): Evaluator {
  const lane = laneOfType(type as ScalarType);
  const bytesPerTerm = laneBytes(lane) + 2 + (lane === SPAN && columns.length === 1 ? TEXT_BYTES : 0);
  const ranges = columns.map((column) =>
    encodesRanges && isCountable(column.type) ? new RangeCodes(space) : undefined,
  );
  let memory: Lease | undefined;
  let dictionaries: readonly Dictionary[] = [];
  let rowCount = 0;
  let table: ResultTable | undefined;
  let mayFinish = false;
  /** Whether the texts turned out far longer than was guessed. */
  let hasOutgrown = false;
  /** Whether each row has had a term of its own, as in a column of ids, and whether the table's results have a dictionary. */
  let [neverRepeats, sharesTexts] = [false, false];

  const evaluate = (terms: readonly Flat[]): Flat =>
    flatten(space, ofTerms(Batch.of(space, terms[0].length, columns, (index) => terms[index])));
  const resultsRepeat = (vector: Coded): boolean => {
    const sample = slice(vector, 0, Math.min(vector.length, SAMPLED_ROWS));
    const [terms, results] = [new Interner(space, INTEGER), new Interner(space, VARCHAR)];
    terms.codesOf(sample.codes);
    results.codesOf(evaluate([flatten(space, sample)]));
    return results.termCount * TERMS_PER_RESULT <= terms.termCount;
  };
  /** Stops at a term that fails, which perhaps no row has. */
  const finish = (known: ResultTable, size: number): void => {
    try {
      for (let first = 1; first < size; first += BATCH_ROWS)
        space.scope(() => known.learn(sequence(space, first, Math.min(BATCH_ROWS, size - first))));
    } catch (error) {
      if (!(error instanceof OrdinalError) || error.code === 'CANCELLED') throw error;
    }
  };

  return (batch) => {
    if (memory && memory.bytes > FEW_BYTES && memory.bytes > space.heap.spareBytes * 2 * MEMORY_SHARE) {
      memory.clear();
      hasOutgrown = true;
    }
    if (hasOutgrown) return ofRows(batch);
    const vectors: Coded[] = [];
    for (const [index, { id }] of columns.entries()) {
      const given = batch.column(id);
      const vector = given.form === 'flat' ? ranges[index]?.encode(given) : given;
      if (vector?.form !== 'coded') return ofRows(batch);
      vectors.push(vector);
    }
    if (vectors.some(({ dictionary }, index) => dictionary !== dictionaries[index])) {
      dictionaries = vectors.map(({ dictionary }) => dictionary);
      // Only a stored dictionary's terms are all likely to occur.
      [rowCount, table, mayFinish] = [
        0,
        undefined,
        columns.length === 1 && batch.column(columns[0].id).form === 'coded',
      ];
    }
    const size = combinationCount(dictionaries);
    // Terms that were drawn at random would have been repeated some thousands of times by now.
    const isJudged = columns.length === 1 && size > MOST_INTERNED_TERMS && rowCount * TERMS_PER_ROW >= size;
    neverRepeats ||= isJudged && !sharesTexts && (table?.seenCount ?? 0) > 0.999 * rowCount;
    rowCount += batch.length;
    if (
      neverRepeats ||
      (!table &&
        (size > FEW_TERMS + TERMS_PER_ROW * rowCount ||
          (size > FEW_TERMS && size * bytesPerTerm > space.heap.spareBytes * MEMORY_SHARE)))
    ) {
      const [{ dictionary, codes }] = vectors;
      return ofRows(
        columns.length > 1 ? batch : new Batch(space, batch.length, () => decodeTogether(space, dictionary, codes)),
      );
    }
    memory ??= new Lease(space.arena);
    if (!table) {
      sharesTexts = lane === SPAN && (size <= MOST_INTERNED_TERMS || columns.length > 1 || resultsRepeat(vectors[0]));
      table = new ResultTable(space, memory, dictionaries, lane, sharesTexts, evaluate);
    }
    if (mayFinish && rowCount >= size) {
      mayFinish = false;
      finish(table, size);
    }
    return table.resultsOf(
      combinedCodes(space, vectors),
      vectors.some(({ mayBeNull }) => mayBeNull),
    );
  };
}
