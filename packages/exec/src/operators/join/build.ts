/** Turns a join's collected build side into a table. Threads share out its pieces to index, and its columns to join up. */

import { concat, concatFlat, eitherNull, type Flat, flat, retain, type Vector, vectorOf } from '@ordinaldb/columns';
import { type Allocator, Arena, defineTask, type Resumable, SPAN, U8, type Workspace } from '@ordinaldb/runtime';
import { comparable } from '../../expression/list-keys.ts';
import { charge } from '../../pipeline/meter.ts';
import { morselsOf, type Share } from '../../pipeline/share.ts';
import { type Chunk, readPiece, vectorsAt } from '../../pipeline/spill-buffer.ts';
import type { MaterializedColumn, MaterializedSource } from '../materialize/source.ts';
import { hashedOffsetsOf, type KeyIndex, link, offsetsOf } from './key-index.ts';

export interface BuildKey {
  /** The index of its column. */
  readonly place: number;
  readonly matchesNull: boolean;
  /** Where to note which of `size` values, or hashes of so many bits, occur, for a runtime filter. */
  readonly present?: {
    readonly least: bigint;
    readonly size: number;
    readonly bitmap: number;
    readonly hashBits?: number;
  };
}

export interface Build {
  readonly keys: readonly BuildKey[];
  readonly index: KeyIndex;
  readonly next: number;
  /** So many of the first columns are the payload. */
  readonly payloadCount: number;
  /** Whether the payload's row 0, which stands for no match, will be read. */
  readonly pads: boolean;
}

export interface BuildShare {
  readonly repeats: number;
  /** The columns that fell to this thread, at their indexes. */
  readonly payload: readonly (Vector | undefined)[];
}

/** Its one pipeline has no steps, and its pieces are in memory. */
export const buildTask = defineTask('build', function* (job: Share & Build, space): Resumable<BuildShare> {
  const target = new Arena(space.heap, job.arena);
  const { columns, places, pieces: materialized } = job.pipelines[0].source as MaterializedSource;
  const pieces = materialized.map((piece) => readPiece(space, piece, places));
  const payload: Vector[] = [];
  for (let index = job.thread; index < job.payloadCount; index += job.threadCount) {
    payload[index] = space.scope(() => joinUp(space, target, columns[index], vectorsAt(pieces, index), job.pads));
    yield;
  }
  const firstIds = [1];
  for (const [index, { length }] of pieces.entries()) firstIds.push(firstIds[index] + length);
  let repeats = 0;
  for (const morsel of job.keys.length > 0 ? morselsOf(space, job, 0) : []) {
    repeats += space.scope(() => indexPiece(space, target, job, pieces[morsel], firstIds[morsel]));
    yield;
  }
  charge(space, job.meter);
  return { repeats, payload };
});

function indexPiece(
  space: Workspace,
  target: Allocator,
  build: Build,
  { length, vectors }: Chunk,
  firstId: number,
): number {
  const keys = build.keys.map(({ place }) => comparable(space, vectors[place]) as Flat);
  let skips = 0;
  for (const [part, { matchesNull, present }] of build.keys.entries()) {
    if (!matchesNull) skips = eitherNull(space, skips, keys[part].nulls, length);
    if (!present) continue;
    const { least, size, bitmap, hashBits } = present;
    const offsets = hashBits ? hashedOffsetsOf(space, keys[part], hashBits) : offsetsOf(space, keys[part], least, size);
    space.kernels.setBits(offsets.address, length, size, bitmap);
  }
  const lasting = keys.map((key) => (key.lane === SPAN ? retain(space, key, target) : key));
  return link(space, build.index, build.next, lasting, skips, firstId);
}

/** One vector of all pieces, after a row that is NULL. */
function joinUp(
  space: Workspace,
  target: Allocator,
  materialized: MaterializedColumn,
  pieces: Vector[],
  pads: boolean,
): Vector {
  const nothing = materialized.keySpace
    ? flat(U8, space.zeroed(1), 1)
    : vectorOf(space, [null], materialized.column.type);
  if (nothing.form !== 'flat' || nothing.lane === SPAN || pieces.length === 0)
    return retain(space, concat(space, [nothing, ...pieces]), target);
  const { lane } = pieces[0] as Flat;
  return concatFlat(target, [flat(lane, space.zeroed(16), 1, pads ? nothing.nulls : 0), ...(pieces as Flat[])]);
}
