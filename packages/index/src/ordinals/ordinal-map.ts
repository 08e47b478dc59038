/**
 * Maps one segment's ordinals to its shard's global ids.
 *
 * Invariant: under one base, a term's id never changes, so a commit leaves older maps valid. Tail ids are not ranks:
 * sort by term, never by id. Sixteen neighbours share an anchor, so ids that ascend cost about 1.25 bytes each.
 *
 *   base AMS=1 SFO=2, tail LHR=3; segment [LHR, SFO] -> ids [3, 2] -> anchor 2, deltas [1, 0]
 */

import { type Flat, flat, laneBytes, widen } from '@ordinaldb/columns';
import { type Allocation, type Allocator, type Arena, I32, U8, U16, type Workspace } from '@ordinaldb/runtime';

export interface OrdinalMap {
  readonly anchors: Flat & { readonly address: Allocation };
  readonly deltas: Flat & { readonly address: Allocation };
}

/** `ids` has an I32 for each ordinal, starting with 0 for NULL. A base outlasts any number of maps, which come and go. */
export function packMap(space: Workspace, ids: Flat, { freeable: target }: Arena): OrdinalMap {
  return space.scope(() => {
    const anchorCount = 1 + Math.ceil((ids.length - 1) / 16);
    const anchors = target.allocate(anchorCount * 4);
    const deltas = flat(I32, space.clone(ids.address, ids.length * 4), ids.length);
    const greatest = space.kernels.anchorIds(deltas.address, ids.length, anchors);
    const narrow = widen(space, deltas, greatest <= 0xff ? U8 : greatest <= 0xffff ? U16 : I32);
    return {
      anchors: { ...flat(I32, anchors, anchorCount), address: anchors },
      deltas: { ...narrow, address: target.clone(narrow.address, ids.length * laneBytes(narrow.lane)) },
    };
  });
}

export function toGlobalIds(space: Allocator, { anchors, deltas }: OrdinalMap, ordinals: Flat): Flat {
  const ids = space.allocate(ordinals.length * 4);
  space.kernels.mapOrdinals(
    ordinals.lane,
    ordinals.address,
    ordinals.length,
    anchors.address,
    deltas.lane,
    deltas.address,
    ids,
  );
  return flat(I32, ids, ordinals.length);
}

export function mapBytes({ anchors, deltas }: OrdinalMap): number {
  return anchors.length * 4 + deltas.length * laneBytes(deltas.lane);
}

export function freeMap(target: Allocator, { anchors, deltas }: OrdinalMap): void {
  target.free(anchors.address);
  target.free(deltas.address);
}
