/** What accumulators share. */

import {
  DOUBLE,
  eitherNull,
  type Flat,
  flat,
  gather,
  invert,
  laneBytes,
  nullsOf,
  select,
  sequence,
  type Vector,
} from '@ordinaldb/columns';
import { F64, I32, U8, type Workspace } from '@ordinaldb/runtime';
import { numbersOf } from './arrays.ts';
import type { State } from './definition.ts';

/** Some rows, each with the address of its group. */
export interface GroupedRows {
  readonly groups: number;
  readonly length: number;
  readonly vectors: readonly Vector[];
}

/** The mask of the rows in which any of the vectors is NULL, or 0. */
export function anyNull(space: Workspace, vectors: readonly Vector[]): number {
  return vectors.reduce((mask, vector) => eitherNull(space, mask, nullsOf(space, vector), vector.length), 0);
}

/** Without the rows of a mask, which may be 0. */
export function without(space: Workspace, rows: GroupedRows, mask: number): GroupedRows {
  if (mask === 0) return rows;
  const kept = select(space, invert(space, mask, rows.length), rows.length);
  return {
    groups: gather(space, flat(I32, rows.groups, rows.length), kept).address,
    length: kept.length,
    vectors: rows.vectors.map((vector) => gather(space, vector, kept)),
  };
}

/** The value that lies `offset` bytes into each group. */
export function readField(space: Workspace, groups: number, length: number, offset: number, lane: number): Flat {
  const out = space.allocate(length * laneBytes(lane));
  space.kernels.readStates(groups, offset, laneBytes(lane), length, out);
  return flat(lane, out, length);
}

/** The mask that a byte of each group makes. */
export const readFlags = (space: Workspace, groups: number, length: number, offset: number): number =>
  readField(space, groups, length, offset, U8).address;

export const addressesAt = ({ heap }: Workspace, groups: number, length: number): Uint32Array =>
  new Uint32Array(heap.buffer, groups, length);

/**
 * The loops of a state of doubles, the first of which counts its rows. `fields` is all of the memory, and the state of
 * the group at `address` starts at `fields[(address >>> 3) + offset]`. No operand is NULL.
 */
export interface DoubleLoops {
  /** A loop, or the name of a kernel. */
  readonly update:
    | ((fields: Float64Array, offset: number, groups: Uint32Array, ...operands: Float64Array[]) => void)
    | 'updateSpread'
    | 'updatePairs'
    | 'updateShape';
  /** Both states have rows. */
  combine(fields: Float64Array, into: number, from: number): void;
}

export function doubleState(name: string, width: number, loops: DoubleLoops): State {
  const bytes = 8 * width;
  const open: State['open'] = (space, _, offset) => {
    const fields = new Float64Array(space.heap.buffer);
    const combine = (into: number, from: number, length: number, fromOffset = offset): void => {
      const [targets, sources] = [addressesAt(space, into, length), addressesAt(space, from, length)];
      for (let pair = 0; pair < length; pair++) {
        const target = (targets[pair] + offset) >>> 3;
        const source = (sources[pair] + fromOffset) >>> 3;
        if (fields[source] === 0) continue;
        if (fields[target] > 0) loops.combine(fields, target, source);
        else for (let field = 0; field < width; field++) fields[target + field] = fields[source + field];
      }
    };
    return {
      combine,
      update(all, rowCount, operands) {
        const rows = { groups: all, length: rowCount, vectors: operands };
        const { groups, length, vectors } = without(space, rows, anyNull(space, operands));
        const values = vectors.map((vector) => numbersOf(space, vector).values);
        const { update } = loops;
        if (typeof update === 'function') update(fields, offset >>> 3, addressesAt(space, groups, length), ...values);
        else space.kernels[update](groups, offset, length, values[0].byteOffset, values[1]?.byteOffset);
      },
      read: (groups, length) =>
        Array.from({ length: width }, (_, field) => readField(space, groups, length, offset + 8 * field, F64)),
      merge(all, states) {
        const rows = { groups: all, length: states[0].length, vectors: states };
        const { groups, length, vectors } = without(space, rows, nullsOf(space, states[0]));
        const copies = sequence(space, space.allocate(length * bytes), length, bytes).address;
        for (const [field, vector] of vectors.entries())
          space.kernels.writeStates(copies, 8 * field, 8, length, numbersOf(space, vector).values.byteOffset);
        combine(groups, copies, length, 0);
      },
    };
  };
  return { name, bytes, types: Array(width).fill(DOUBLE), open };
}
