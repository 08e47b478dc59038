import {
  coded,
  compareScalars,
  type Dictionary,
  EntryDictionary,
  type Flat,
  flat,
  gather,
  isBytes,
  nullsOf,
  retain,
  type Scalar,
  type ScalarType,
  sequence,
  VARCHAR,
  vectorOf,
} from '@ordinaldb/columns';
import { F64, I32, I64, SPAN, U8, U16, type Workspace } from '@ordinaldb/runtime';
import { readTerms } from '../dictionary/sorted-terms.ts';
import { ByteReader } from '../encoding/bytes.ts';
import { readValues } from '../encoding/values.ts';
import type { Chunk, ContainerReader } from '../fs/container.ts';
import { cachedVectors } from './cached-vectors.ts';
import type { DictionaryFooter } from './footer.ts';
import { StoredTerms, termSlots } from './stored-terms.ts';

/** The cache slots of a dictionary, as offsets. */
const ENTRIES = 0;
const COUNTS = 4;
const TEXTS = 8;

export const dictionarySlots = (footer?: DictionaryFooter): number => (footer ? TEXTS / 4 + termSlots(footer) : 0);

/** Texts are spelled out, and kept, once one call asks for this share of their number or, with memory to spare, several do. */
const SPELLING_SHARE = 0.25;
/** Spelling takes several times their stored bytes while it lasts, on each thread that comes to it. */
const SPELLING_ROOM = 8;

/** So many are spelled out in well under a millisecond. */
const FEW_TERMS = 4096;

/** One column's terms in one segment. Nothing is read until it is needed. */
export class SegmentDictionary implements Dictionary {
  readonly size: number;
  readonly sortedSize: number;
  readonly unique = true;
  readonly segmentId: number;
  readonly #file: ContainerReader<unknown>;
  readonly #footer: DictionaryFooter;
  readonly #type: ScalarType;
  readonly #slots: number;
  readonly #texts: StoredTerms;
  #asked = 0;

  constructor(
    segmentId: number,
    file: ContainerReader<unknown>,
    footer: DictionaryFooter,
    type: ScalarType,
    slots: number,
  ) {
    this.size = footer.termCount + 1;
    this.sortedSize = this.size;
    this.segmentId = segmentId;
    this.#file = file;
    this.#footer = footer;
    this.#type = type;
    this.#slots = slots;
    this.#texts = new StoredTerms(file, footer, slots + TEXTS);
  }

  /** The address of a text column's sorted terms. */
  terms(space: Workspace): number {
    return this.#texts.whole(space);
  }

  /** For each ordinal, the rows that have its term. */
  counts(space: Workspace): Flat {
    return cachedVectors(space, this.#slots + COUNTS, (target) => [
      readValues(this.#open(space, this.#footer.counts), this.size, target),
    ])(0);
  }

  decode(space: Workspace, codes: Flat, mayBeNull?: boolean): Flat {
    return this.#decode(space, codes, mayBeNull, isBytes(this.#type) && !this.#isWorthSpelling(space, codes.length));
  }

  /** As `decode`, for scattered rows, which must never wait for a large dictionary to be spelled out. */
  pick(space: Workspace, codes: Flat, mayBeNull: boolean): Flat {
    const isSpelled = space.heap.u32[(this.#slots + ENTRIES) >>> 2] !== 0;
    if (isSpelled || !isBytes(this.#type) || this.size <= FEW_TERMS) return this.decode(space, codes, mayBeNull);
    return this.#decode(space, codes, mayBeNull, true);
  }

  #decode(space: Workspace, codes: Flat, mayBeNull: boolean | undefined, isFew: boolean): Flat {
    const { lane, address } = isFew ? this.#texts.read(space, codes) : gather(space, this.#entries(space), codes);
    return flat(lane, address, codes.length, nullsOf(space, coded(codes, this, mayBeNull)));
  }

  find(space: Workspace, value: Scalar): number {
    return space.scope(() => {
      if (isBytes(this.#type))
        return findText(space, value as string, (texts) => this.findAll(space, texts), this.#type);
      const terms = numbersOf(space, this.#entries(space));
      let low = 1;
      for (let high = this.size; low < high; ) {
        const middle = (low + high) >>> 1;
        const order = compareScalars(terms(middle), value);
        if (order === 0) return middle;
        if (order < 0) low = middle + 1;
        else high = middle;
      }
      return -low;
    });
  }

  /** For each of some distinct values in order: its ordinal, or at most 0 if it is absent. */
  findAll(space: Workspace, values: Flat): Flat {
    if (isBytes(this.#type)) return this.#texts.find(space, values);
    const [sought, terms] = [values, this.#entries(space)].map((vector) => numbersOf(space, vector));
    const ordinals = new Int32Array(values.length);
    for (let index = 0, low = 1; index < values.length && low < this.size; index++) {
      const value = sought(index);
      let high = low;
      for (let step = 1; high < this.size && compareScalars(terms(high), value) < 0; step *= 2)
        [low, high] = [high + 1, high + step];
      for (high = Math.min(high, this.size); low < high; ) {
        const middle = (low + high) >>> 1;
        if (compareScalars(terms(middle), value) < 0) low = middle + 1;
        else high = middle;
      }
      if (low < this.size && compareScalars(terms(low), value) === 0) ordinals[index] = low;
    }
    return flat(I32, space.store(ordinals), values.length);
  }

  #isWorthSpelling({ heap }: Workspace, count: number): boolean {
    if (heap.u32[(this.#slots + ENTRIES) >>> 2] !== 0) return true;
    if (SPELLING_ROOM * (this.#texts.bytes + 8 * this.size) > heap.spareBytes) return false;
    this.#asked = count + (heap.spareBytes > heap.buffer.byteLength / 2 ? this.#asked : 0);
    if (this.#asked < this.size * SPELLING_SHARE) return false;
    this.#asked = 0;
    return true;
  }

  #entries(space: Workspace): Flat {
    return cachedVectors(space, this.#slots + ENTRIES, (target) => {
      if (isBytes(this.#type))
        return [retain(space, readTerms(space, this.terms(space), sequence(space, 0, this.size)), target)];
      return [
        EntryDictionary.ofTerms(target, readValues(this.#open(space, this.#footer.terms), this.size - 1, space))
          .entries,
      ];
    })(0);
  }

  #open(space: Workspace, chunk: Chunk): ByteReader {
    return new ByteReader(space, this.#file.readChunk(chunk, space), this.#file.corrupt);
  }
}

/** `Dictionary.find`, by a function that finds texts as `findTerms` does. */
export function findText(space: Workspace, text: string, findAll: (texts: Flat) => Flat, type = VARCHAR): number {
  if (type.kind !== 'varchar')
    return space.heap.data.getInt32(findAll(vectorOf(space, [text], type) as Flat).address, true);
  const { heap } = space;
  const span = space.allocate(8 + 3 * text.length);
  heap.u32[span >>> 2] = span + 8;
  heap.u32[(span >>> 2) + 1] = heap.bytes(span + 8, 3 * text.length).write(text);
  return heap.data.getInt32(findAll(flat(SPAN, span, 1)).address, true);
}

/** Reads a vector's numbers where they lie. */
function numbersOf({ heap: { data } }: Workspace, { lane, address }: Flat): (row: number) => number | bigint {
  if (lane === U8) return (row) => data.getUint8(address + row);
  if (lane === U16) return (row) => data.getUint16(address + 2 * row, true);
  if (lane === I32) return (row) => data.getInt32(address + 4 * row, true);
  if (lane === I64) return (row) => data.getBigInt64(address + 8 * row, true);
  if (lane === F64) return (row) => data.getFloat64(address + 8 * row, true);
  return (row) => (data.getBigInt64(address + 16 * row + 8, true) << 64n) | data.getBigUint64(address + 16 * row, true);
}
