/** The streams of one stripe. Each is read from the file only when a column asks for it. */

import { readRangeSync } from '../import/file.ts';
import { type Compression, unpack } from './compression.ts';
import { parseStripeFooter, type StripeFooter, type StripePlace } from './messages.ts';
import { narrow, readBooleans, readIntegers } from './runs.ts';
import type { Node } from './schema.ts';

const STREAM_KINDS = ['present', 'data', 'length', 'terms', 'termCounts', 'secondary'] as const;
type StreamKind = (typeof STREAM_KINDS)[number];

export interface StripeSource {
  readonly path: string;
  readonly place: StripePlace;
  readonly compression: Compression;
  /** Whether days before October 1582 are numbered by the Julian calendar. */
  readonly isJulian: boolean;
}

export class Stripe {
  readonly source: StripeSource;
  readonly footer: StripeFooter;
  readonly #ranges = new Map<string, readonly [number, number]>();

  constructor(source: StripeSource) {
    this.source = source;
    const { offset, indexLength, dataLength, footerLength } = source.place;
    const footerStart = offset + indexLength + dataLength;
    this.footer = parseStripeFooter(this.#read(footerStart, footerStart + footerLength));
    let end = offset;
    for (const { kind, column, length } of this.footer.streams) {
      end += length;
      this.#ranges.set(`${column} ${STREAM_KINDS[kind]}`, [end - length, end]);
    }
    if (end > footerStart) throw new Error('a stream runs past its stripe');
  }

  /** A stream that is absent is empty. */
  stream(node: Node, kind: StreamKind): Uint8Array {
    const range = this.#ranges.get(`${node.id} ${kind}`);
    return range ? this.#read(...range) : new Uint8Array(0);
  }

  /** For each of a node's entries, 1 if it has a value. Nothing if all have. Its other streams skip those without. */
  presence(node: Node, count: number): Uint8Array | undefined {
    const stream = this.stream(node, 'present');
    return stream.length > 0 ? readBooleans(stream, count) : undefined;
  }

  integers(node: Node, kind: StreamKind, count: number, isSigned: boolean): BigInt64Array {
    return readIntegers(this.stream(node, kind), count, this.footer.encodings[node.id].kind & 2 ? 2 : 1, isSigned);
  }

  /** Where each of `count` strings or lists starts, and where the last ends. */
  offsets(node: Node, count: number): Uint32Array {
    const lengths = narrow(this.integers(node, 'length', count, false));
    const offsets = new Uint32Array(count + 1);
    for (let at = 0; at < count; at++) {
      if (lengths[at] < 0 || offsets[at] + lengths[at] >= 2 ** 31) throw new Error('a length is out of range');
      offsets[at + 1] = offsets[at] + lengths[at];
    }
    return offsets;
  }

  #read(start: number, end: number): Uint8Array {
    return unpack(readRangeSync(this.source.path, start, end), this.source.compression);
  }
}
