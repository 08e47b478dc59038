/**
 * How a group's key is stored. A part whose values are known to lie in a range, or are ordinals, takes only the bits
 * that it needs, with 0 for NULL. If all parts are such and few enough, the key is an index into an array; otherwise it
 * is the words that start a row of a hash table: texts first, then unbounded numbers, then the packed bits.
 */

import {
  asKeys,
  between,
  type Coded,
  coded,
  type DataType,
  type Dictionary,
  type Flat,
  flat,
  flatten,
  keyShape,
  laneOfType,
  type ScalarVector,
  sequence,
  unlessEmpty,
  type Vector,
  widen,
  withNulls,
} from '@ordinaldb/columns';
import { I32, I64, type RowShape, U8, type Workspace } from '@ordinaldb/runtime';
import { comparable, comparableType, listsOfKeys } from '../../expression/list-keys.ts';
import { type KeySpace, KeySpaceDictionary } from './key-space.ts';

/** Integers from `least` to `greatest`. With a `step`, only those a multiple of it apart occur. */
interface Range {
  readonly kind: 'range';
  readonly least: bigint;
  readonly greatest: bigint;
  readonly step?: bigint;
}

export type Domain = KeySpace | Range | { readonly kind: 'open' };

interface Part {
  readonly type: DataType;
  readonly domain: Domain;
  /** Where the packed bits lie: those of the value, or of an open part its one bit for NULL. */
  readonly word: number;
  readonly shift: number;
  readonly bits: number;
  /** Where an open part's value lies. */
  readonly valueWord: number;
}

export interface KeyLayout extends Pick<RowShape, 'keyWords' | 'textWords'> {
  readonly parts: readonly Part[];
  /** The length of an array with a place for every key: `Infinity` if there can be none. */
  readonly slotCount: number;
}

/** The number of values in a bounded domain, NULL included. */
function sizeOf(domain: Domain): bigint {
  if (domain.kind === 'open') return 2n;
  return domain.kind === 'range' ? (domain.greatest - domain.least) / (domain.step ?? 1n) + 2n : BigInt(domain.size);
}

export function layOutKeys(types: readonly DataType[], domains: readonly Domain[]): KeyLayout {
  const shapes = types.map((type, index) =>
    domains[index].kind === 'open' ? keyShape(comparableType(type)) : { keyWords: 0, textWords: 0 },
  );
  const textWords = shapes.reduce((sum, shape) => sum + shape.textWords, 0);
  const next = { text: 0, number: textWords, word: shapes.reduce((sum, shape) => sum + shape.keyWords, 0), shift: 0 };
  const parts = types.map((type, index): Part => {
    const bits = (sizeOf(domains[index]) - 1n).toString(2).length;
    if (next.shift + bits > 64) Object.assign(next, { word: next.word + 1, shift: 0 });
    const area = shapes[index].textWords ? 'text' : 'number';
    const part = { type, domain: domains[index], word: next.word, shift: next.shift, bits, valueWord: next[area] };
    next[area] += shapes[index].keyWords;
    next.shift += bits;
    return part;
  });
  const last = parts.at(-1);
  const slotCount = next.word > 0 ? Number.POSITIVE_INFINITY : last ? 2 ** last.shift * Number(sizeOf(last.domain)) : 1;
  return { parts, keyWords: next.word + 1, textWords, slotCount };
}

/** A dictionary gets a table of places if it has at most this many terms, and a batch has a row for every few. */
const FEW_TERMS = 32768;
const TERMS_PER_ROW = 16;

const biasOf = ({ domain }: Part): bigint => (domain.kind === 'range' && !domain.step ? domain.least - 1n : 0n);

/** One thread's way from key vectors to stored keys and back. */
export class KeyCodec {
  readonly #space: Workspace;
  readonly #layout: KeyLayout;
  readonly #dictionaries: readonly (KeySpaceDictionary | undefined)[];
  readonly #places: { readonly address: number; dictionary?: Dictionary }[] = [];

  constructor(space: Workspace, layout: KeyLayout) {
    this.#space = space;
    this.#layout = layout;
    this.#dictionaries = layout.parts.map(({ domain }) =>
      domain.kind === 'ordinals' ? new KeySpaceDictionary(space.heap, domain) : undefined,
    );
  }

  /** The address of each row's group in an array, which is the same array in every call. */
  toAddresses(keys: readonly ScalarVector[], length: number, array: number, stride: number): number {
    const { kernels } = this.#space;
    const out = this.#space.allocate(length * 4);
    if (keys.length === 0) kernels.sequence(array, 0, length, out);
    for (const [index, key] of keys.entries()) {
      const base = index === 0 ? array : 0;
      if (key.form === 'coded' && key.dictionary.size <= FEW_TERMS && length * TERMS_PER_ROW >= key.dictionary.size) {
        const places = this.#placesOfTerms(key.dictionary, index, base, stride);
        if (index === 0) kernels.gather(4, places, key.codes.lane, key.codes.address, length, out);
        else kernels.addGathered(places, key.codes.lane, key.codes.address, length, out);
      } else {
        this.#place(key, index, base, stride, out);
      }
    }
    return out;
  }

  /** The words of each row's key. */
  toWords(keys: readonly Vector[], length: number): number {
    const space = this.#space;
    const stride = this.#layout.keyWords * 8;
    const words = space.zeroed(length * stride);
    for (const [index, part] of this.#layout.parts.entries()) {
      const pack = ({ lane, address, nulls }: Flat): void =>
        space.kernels.packPart(lane, address, nulls, length, biasOf(part), part.shift, words + part.word * 8, stride);
      if (part.domain.kind !== 'open') {
        pack(this.#bounded(keys[index], index));
        continue;
      }
      const type = comparableType(part.type);
      const values = asKeys(space, flatten(space, comparable(space, keys[index])), type);
      const { address } = withNulls(space, values, values.nulls);
      const width = keyShape(type).rowBytes;
      for (let offset = 0; offset < width; offset += 8) {
        space.kernels.copyWords(address + offset, width, length, words + part.valueWord * 8 + offset, stride);
      }
      if (values.nulls) pack(flat(U8, values.nulls, length));
    }
    return words;
  }

  /** A part of the keys that are these I32 indexes of an array. */
  fromIndexes(indexes: Flat, index: number): ScalarVector {
    return this.#unpack(widen(this.#space, indexes, I64), index);
  }

  /** A part of the keys of these rows of a hash table. */
  fromRows(rows: number, length: number, index: number): Vector {
    const space = this.#space;
    const part = this.#layout.parts[index];
    const read = (word: number, width: number): number => {
      const out = space.allocate(length * width);
      space.kernels.readStates(rows, word * 8, width, length, out);
      return out;
    };
    const packed = this.#unpack(flat(I64, read(part.word, 8), length), index);
    if (part.domain.kind !== 'open') return packed;
    const nulls = between(space, packed as Flat, 1n, 1n);
    const type = comparableType(part.type);
    const lane = Math.max(I64, laneOfType(type));
    const values = flat(lane, read(part.valueWord, keyShape(type).rowBytes), length, unlessEmpty(space, nulls, length));
    return part.type.kind === 'list' ? listsOfKeys(space, values, part.type) : values;
  }

  /** Adds one part's share of each row's address to `base` or, if that is 0, to what `out` holds. */
  #place(key: ScalarVector, index: number, base: number, stride: number, out: number): void {
    const part = this.#layout.parts[index];
    const { lane, address, nulls, length } = this.#bounded(key, index);
    const bias = Number(BigInt.asIntN(32, biasOf(part)));
    this.#space.kernels.addressPart(lane, address, nulls, length, bias, stride * 2 ** part.shift, base, out);
  }

  /** Places each term of a small dictionary once, so that a row needs one lookup. */
  #placesOfTerms(dictionary: Dictionary, index: number, base: number, stride: number): number {
    const space = this.#space;
    const known = this.#places[index] ?? { address: space.arena.allocate(FEW_TERMS * 4) };
    this.#places[index] = known;
    if (known.dictionary !== dictionary) {
      known.dictionary = dictionary;
      space.kernels.clear(known.address, dictionary.size * 4);
      this.#place(coded(sequence(space, 0, dictionary.size), dictionary), index, base, stride, known.address);
    }
    return known.address;
  }

  #bounded(key: Vector, index: number): Flat {
    const space = this.#space;
    const dictionary = this.#dictionaries[index];
    if (dictionary) return dictionary.encode(space, key as Coded);
    const values = flatten(space, key);
    const { domain } = this.#layout.parts[index];
    if (domain.kind !== 'range' || !domain.step) return values.lane > I64 ? widen(space, values, I64) : values;
    const { address, length, nulls } = widen(space, values, I64);
    const steps = space.allocate(length * 8);
    space.kernels.rescale(address, length, domain.least, domain.step, 1n, 1n, steps);
    return flat(I64, steps, length, nulls);
  }

  #unpack({ address, length }: Flat, index: number): ScalarVector {
    const space = this.#space;
    const part = this.#layout.parts[index];
    const values = space.allocate(length * 8);
    const zeros = space.allocate(length);
    space.kernels.unpackPart(address, length, biasOf(part), part.shift, part.bits, values, zeros);
    const dictionary = this.#dictionaries[index];
    if (dictionary) return coded(widen(space, flat(I64, values, length), I32), dictionary);
    const { domain } = part;
    const nulls = unlessEmpty(space, zeros, length);
    if (domain.kind !== 'range' || !domain.step) return withNulls(space, flat(I64, values, length), nulls);
    const scaled = space.allocate(length * 8);
    space.kernels.rescale(values, length, 1n, 1n, domain.step, domain.least, scaled);
    return withNulls(space, flat(I64, scaled, length), nulls);
  }
}
