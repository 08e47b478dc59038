/** What a file's statistics say of a stripe, and of each stride of rows in it. */

import { isBig, type Scalar } from '@ordinaldb/columns';
import { findNamed } from '@ordinaldb/storage';
import { damaged } from '../import/file.ts';
import type { Bounds, MayMatchBounds } from '../import/source.ts';
import { FIRST_GREGORIAN_DAY } from '../julian.ts';
import type { ColumnStatistics, StripePlace } from './messages.ts';
import type { OrcColumn } from './schema.ts';
import { type OrcFile, Stripe } from './stripe.ts';

export function boundsOf({ name, type, node }: OrcColumn, statistics: ColumnStatistics = {}): Bounds | undefined {
  const { integers, strings, dates } = statistics;
  const { min, max } = integers ?? strings ?? dates ?? {};
  const isSure = (value?: Scalar): value is Scalar =>
    typeof value === 'string'
      ? // Java has ordered strings both by bytes and by UTF-16 units, which agree below the surrogates.
        !/[\ud800-\uffff]/.test(value)
      : Number.isSafeInteger(value) && (!dates || (value as number) >= FIRST_GREGORIAN_DAY);
  if (!node.type || node.intervalUnit || !isSure(min) || !isSure(max)) return undefined;
  return { name, type, values: isBig(type) ? { min: BigInt(min), max: BigInt(max) } : { min, max } };
}

/** A column's index is read when a filter first asks about it. */
export class StrideBounds {
  readonly #file: OrcFile;
  readonly #place: StripePlace;
  readonly #columns: readonly OrcColumn[];
  readonly #known = new Map<string, readonly (Bounds | undefined)[]>();

  constructor(file: OrcFile, place: StripePlace, columns: readonly OrcColumn[]) {
    this.#file = file;
    this.#place = place;
    this.#columns = columns;
  }

  /** Some rows, which start a stride, without the strides at either end that cannot match. */
  trim(start: number, end: number, mayMatch: MayMatchBounds): { start: number; end: number } {
    const { indexStride } = this.#file;
    const matches = (stride: number): boolean => mayMatch((name) => this.#boundsOf(name)[stride]);
    let [first, last] = [start / indexStride, Math.ceil(end / indexStride) - 1];
    while (first <= last && !matches(first)) first++;
    while (last > first && !matches(last)) last--;
    return first > last
      ? { start, end: start }
      : { start: first * indexStride, end: Math.min(end, (last + 1) * indexStride) };
  }

  #boundsOf(name: string): readonly (Bounds | undefined)[] {
    const bounds = this.#known.get(name) ?? this.#read(findNamed(this.#columns, name));
    this.#known.set(name, bounds);
    return bounds;
  }

  #read(column: OrcColumn | undefined): (Bounds | undefined)[] {
    if (!column) return [];
    try {
      return new Stripe(this.#file, this.#place)
        .indexOf(column.node)
        .map(({ statistics }) => boundsOf(column, statistics));
    } catch (error) {
      throw damaged('ORC', `${this.#file.name}, column "${column.name}"`, error);
    }
  }
}
