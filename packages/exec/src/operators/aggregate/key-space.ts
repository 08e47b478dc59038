/**
 * One numbering for a text column across a table: its parts' dictionaries, end to end, after 0 for NULL.
 * A part is a shard's global ordinals, or one segment's own. With one part, equal terms have equal numbers.
 */

import {
  between,
  type Coded,
  coded,
  type Dictionary,
  type Flat,
  flat,
  gather,
  nullsOf,
  type Scalar,
  scatter,
  select,
  widen,
} from '@ordinaldb/columns';
import { GlobalDictionary, type OrdinalMap, type OrdinalView, toGlobalIds } from '@ordinaldb/index';
import { type Heap, I32, SPAN, type Workspace } from '@ordinaldb/runtime';
import { boundsOf, readerOf, type SegmentDictionary, type SegmentHandle } from '@ordinaldb/storage';

export type KeyPart = { readonly termCount: number } & (
  | { readonly view: OrdinalView }
  | { readonly segment: SegmentHandle }
);

export interface KeySpace {
  readonly kind: 'ordinals';
  readonly column: number;
  readonly parts: readonly KeyPart[];
  /** The count of numbers, 0 included. */
  readonly size: number;
}

export class KeySpaceDictionary implements Dictionary {
  readonly size: number;
  readonly sortedSize: number;
  readonly unique: boolean;
  readonly #heap: Heap;
  readonly #keySpace: KeySpace;
  readonly #offsets: number[] = [];
  readonly #bySegment = new Map<number, { offset: number; map?: OrdinalMap }>();

  constructor(heap: Heap, keySpace: KeySpace) {
    this.#heap = heap;
    this.#keySpace = keySpace;
    this.size = keySpace.size;
    this.unique = keySpace.parts.length === 1;
    this.sortedSize = this.unique ? this.#part(0).sortedSize : 1;
    let offset = 0;
    for (const part of keySpace.parts) {
      this.#offsets.push(offset);
      if ('segment' in part) this.#bySegment.set(part.segment.id, { offset });
      else for (const [id, map] of part.view.maps) this.#bySegment.set(id, { offset, map });
      offset += part.termCount;
    }
  }

  /** The numbers of rows that come from a segment, or from an aggregate over this same key space. */
  encode(space: Workspace, { codes, dictionary }: Coded): Flat {
    const place =
      dictionary instanceof KeySpaceDictionary
        ? undefined
        : this.#bySegment.get((dictionary as SegmentDictionary).segmentId);
    if (!place) return codes;
    const ids = place.map ? toGlobalIds(space, place.map, codes) : codes;
    return place.offset === 0 ? ids : offsetCodes(space, ids, place.offset);
  }

  decode(space: Workspace, codes: Flat): Flat {
    if (this.unique) return this.#part(0).decode(space, codes);
    const texts = flat(SPAN, space.zeroed(codes.length * 8), codes.length, nullsOf(space, coded(codes, this)));
    const [least, greatest] = boundsOf(space, codes);
    for (const [index, offset] of this.#offsets.entries()) {
      const last = offset + this.#keySpace.parts[index].termCount;
      if (last < least || offset >= greatest) continue;
      const rows = select(space, between(space, codes, BigInt(offset + 1), BigInt(last)), codes.length);
      if (rows.length > 0)
        scatter(
          space,
          this.#part(index).decode(space, offsetCodes(space, gather(space, codes, rows), -offset)),
          rows,
          texts,
        );
    }
    return texts;
  }

  find(space: Workspace, value: Scalar): number {
    return this.unique ? this.#part(0).find(space, value) : -1;
  }

  #part(index: number): Dictionary {
    const part = this.#keySpace.parts[index];
    return 'view' in part
      ? new GlobalDictionary(part.view)
      : (readerOf(this.#heap, part.segment).column(this.#keySpace.column).dictionary as Dictionary);
  }
}

function offsetCodes(space: Workspace, codes: Flat, offset: number): Flat {
  const out = space.allocate(codes.length * 4);
  space.kernels.offsetCodes(widen(space, codes, I32).address, codes.length, offset, out);
  return flat(I32, out, codes.length);
}
