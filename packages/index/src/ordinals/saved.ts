/**
 * Bases and maps on disk. They are derived data: a file that is missing, damaged or for something else is as no file.
 *
 * A saved map has only ids of the base, and 0 for other terms. So the tail is never saved: loading a map gives those
 * terms their ids again, in time proportional to their number.
 */

import { type Flat, widen } from '@ordinaldb/columns';
import { type Allocator, checksum, type Heap, I32, OrdinalError, type Workspace } from '@ordinaldb/runtime';
import {
  ByteReader,
  type Bytes,
  ByteWriter,
  type Chunk,
  ContainerReader,
  type ContainerSource,
  ContainerWriter,
  readValues,
  type SegmentReader,
  termCountOf,
  writeValues,
} from '@ordinaldb/storage';

export const baseFile = (table: number, shard: number, column: number): string => `${table}-${shard}-${column}.base`;
export const mapFile = (segment: number, column: number): string => `${segment}-${column}.map`;

/** Sorted terms in memory. The checksum of their bytes is how a saved map names them. */
export interface Base extends Bytes {
  readonly termCount: number;
  readonly checksum: number;
}

interface BaseFooter {
  readonly terms: Chunk;
  readonly termCount: number;
}

interface MapFooter {
  readonly ids: Chunk;
  readonly base: number;
  /** The checksum of the segment's footer. */
  readonly segment: number;
}

export function describeBase(heap: Heap, terms: Bytes): Base {
  return {
    ...terms,
    termCount: termCountOf(heap, terms.address),
    checksum: checksum(heap.bytes(terms.address, terms.length)),
  };
}

export function encodeBase(heap: Heap, base: Base): Uint8Array<ArrayBuffer> {
  const file = new ContainerWriter('ORDINBAS');
  return file.finish({ terms: file.add(heap, base), termCount: base.termCount } satisfies BaseFooter);
}

export function readBase(source: ContainerSource, target: Allocator): Base | undefined {
  return unlessDamaged(() => {
    const file = new ContainerReader<BaseFooter>(target.heap, source, 'ORDINBAS');
    return describeBase(target.heap, file.readChunk(file.footer.terms, target));
  });
}

export function savedTermCount(heap: Heap, source: ContainerSource): number | undefined {
  return unlessDamaged(() => new ContainerReader<BaseFooter>(heap, source, 'ORDINBAS').footer.termCount);
}

export function encodeMap(space: Workspace, ids: Flat, base: Base, segment: SegmentReader): Uint8Array<ArrayBuffer> {
  const file = new ContainerWriter('ORDINMAP');
  const out = new ByteWriter(space);
  writeValues(out, ids);
  return file.finish({
    ids: file.add(space.heap, out.finish()),
    base: base.checksum,
    segment: segment.fingerprint,
  } satisfies MapFooter);
}

export function readMap(
  space: Workspace,
  source: ContainerSource,
  base: Base,
  segment: SegmentReader,
  length: number,
): Flat | undefined {
  return unlessDamaged(() => {
    const file = new ContainerReader<MapFooter>(space.heap, source, 'ORDINMAP');
    if (file.footer.base !== base.checksum || file.footer.segment !== segment.fingerprint) return undefined;
    return widen(
      space,
      readValues(new ByteReader(space, file.readChunk(file.footer.ids, space), file.corrupt), length, space),
      I32,
    );
  });
}

function unlessDamaged<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof OrdinalError && error.code !== 'OUT_OF_MEMORY') return undefined;
    throw error;
  }
}
