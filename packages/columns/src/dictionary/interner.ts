import { HashTable, I32, I64, type RowShape, SPAN, type Workspace } from '@ordinaldb/runtime';
import type { ScalarType } from '../types/data-type.ts';
import { invert, select } from '../vector/masks.ts';
import { asKeys, flatten, gather, scatter, widen } from '../vector/operations.ts';
import {
  type Coded,
  coded,
  type Dictionary,
  type Flat,
  flat,
  laneBytes,
  laneOfType,
  type ScalarVector,
} from '../vector/vector.ts';

/** The rows of a hash table whose keys are single values, as `asKeys` gives them. */
export function keyShape(type: ScalarType): RowShape {
  const lane = Math.max(I64, laneOfType(type));
  return { keyWords: laneBytes(lane) / 8, textWords: Number(lane === SPAN), rowBytes: laneBytes(lane) };
}

/** Numbers the distinct values of any mix of vectors from 1, as they come. It lasts as long as its scope. */
export class Interner {
  readonly #space: Workspace;
  readonly #type: ScalarType;
  readonly #table: HashTable;
  readonly #translations = new Map<Dictionary, { seen: number; codes: Flat }>();

  constructor(space: Workspace, type: ScalarType) {
    this.#space = space;
    this.#type = type;
    this.#table = new HashTable(space, keyShape(type), { borrowsText: true });
  }

  get termCount(): number {
    return this.#table.state.count;
  }

  /** The value of each code, after a first row for NULL. */
  get entries(): Flat {
    return flat(Math.max(I64, laneOfType(this.#type)), this.#table.state.rows, this.termCount + 1);
  }

  codesOf(vector: ScalarVector): Flat {
    if (vector.form === 'coded') return this.#translate(vector);
    const space = this.#space;
    const insert = (values: Flat): Flat =>
      flat(I32, this.#table.insert(space, asKeys(space, values, this.#type).address, values.length), values.length);
    if (!vector.nulls) return insert(vector);
    const present = select(space, invert(space, vector.nulls, vector.length), vector.length);
    const codes = flat(I32, space.zeroed(vector.length * 4), vector.length);
    scatter(space, insert(gather(space, vector, present)), present, codes);
    return codes;
  }

  // Each term that a row uses is looked up once; after that its rows only have their codes remapped.
  #translate({ codes, dictionary }: Coded): Flat {
    const space = this.#space;
    const { size } = dictionary;
    const translation = this.#translations.get(dictionary) ?? {
      seen: space.zeroed(size),
      codes: flat(I32, space.allocate(size * 4), size),
    };
    this.#translations.set(dictionary, translation);
    const unseen = space.allocate(Math.min(size, codes.length) * 4);
    const fresh = flat(
      I32,
      unseen,
      space.kernels.markUnseen(widen(space, codes, I32).address, codes.length, translation.seen, unseen),
    );
    scatter(space, this.codesOf(flatten(space, coded(fresh, dictionary))), fresh, translation.codes);
    return gather(space, translation.codes, codes);
  }
}
