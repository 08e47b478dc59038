/**
 * A column's values for some rows, in shared memory. Nothing writes to a vector once it is made.
 *
 * A vector does not know its type. FLOAT and DOUBLE lie in the lane F64 and text in SPAN; an exact type lies in any
 * integer lane that holds these rows, so a BIGINT of small values costs a byte each.
 */

import { F64, I32, I64, I128, SPAN, U8, U16, type Workspace } from '@ordinaldb/runtime';
import type { Scalar, ScalarType } from '../types/data-type.ts';
import { type Layout, layoutOf } from '../types/definitions.ts';

export type Vector = ScalarVector | ListVector;
export type ScalarVector = Flat | Coded;

/** `nulls` is a mask, or 0. A NULL row holds any number, but an empty span, and 0 or 1 for a BOOLEAN. */
export interface Flat {
  readonly form: 'flat';
  readonly length: number;
  readonly lane: number;
  readonly address: number;
  readonly nulls: number;
}

export interface Coded {
  readonly form: 'coded';
  readonly length: number;
  /** U8, U16 or I32, with no mask: the code of NULL is 0. */
  readonly codes: Flat;
  readonly dictionary: Dictionary;
  /** False spares a search for NULLs. */
  readonly mayBeNull: boolean;
}

export interface ListVector {
  readonly form: 'list';
  readonly length: number;
  /** Each row's place in `items`, which may also hold items of other rows. */
  readonly spans: Flat;
  readonly items: ScalarVector;
}

/** What codes stand for. Codes mean the same only under the same object. */
export interface Dictionary {
  /** The number of codes, that of NULL included. */
  readonly size: number;
  /** Codes from 1 up to this one, exclusive, are ranks: distinct terms in ascending order. */
  readonly sortedSize: number;
  /** Whether different codes always stand for different values. */
  readonly unique: boolean;
  /** Reads only the terms asked for. */
  decode(space: Workspace, codes: Flat, mayBeNull?: boolean): Flat;
  /** Among the sorted codes: the value's own or, if it is absent, minus that of the first greater term. */
  find(space: Workspace, value: Scalar): number;
}

const LANE_BYTES = [1, 2, 4, 8, 16, 8, 8];

export function laneBytes(lane: number): number {
  return LANE_BYTES[lane];
}

export function flat(lane: number, address: number, length: number, nulls = 0): Flat {
  return { form: 'flat', length, lane, address, nulls };
}

export function coded(codes: Flat, dictionary: Dictionary, mayBeNull = true): Coded {
  return { form: 'coded', length: codes.length, codes, dictionary, mayBeNull };
}

export function list(spans: Flat, items: ScalarVector): ListVector {
  return { form: 'list', length: spans.length, spans, items };
}

/** The narrowest lane for integers in a range that fits 64 bits. */
export function laneOfRange(least: number | bigint, greatest: number | bigint): number {
  if (least >= 0 && greatest <= 0xffff) return greatest <= 0xff ? U8 : U16;
  return least >= -0x80000000 && greatest <= 0x7fffffff ? I32 : I64;
}

const LANES: Record<Layout, number> = { boolean: U8, int32: I32, int64: I64, int128: I128, float64: F64, bytes: SPAN };

/** A lane that holds every value of the type. */
export function laneOfType(type: ScalarType): number {
  return LANES[layoutOf(type)];
}

/** Some neighbouring rows, without a copy. */
export function slice<Kind extends Vector>(vector: Kind, first: number, length: number): Kind;
export function slice(vector: Vector, first: number, length: number): Vector {
  if (first === 0 && length === vector.length) return vector;
  if (vector.form === 'coded') return coded(slice(vector.codes, first, length), vector.dictionary, vector.mayBeNull);
  if (vector.form === 'list') return list(slice(vector.spans, first, length), vector.items);
  return flat(
    vector.lane,
    vector.address + first * laneBytes(vector.lane),
    length,
    vector.nulls && vector.nulls + first,
  );
}
