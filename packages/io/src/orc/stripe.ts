/** Where the streams of one stripe lie. */

import type { ByteRange } from '../file-system/file-system.ts';
import { type FileHandle, readBytes, withFile } from '../import/file.ts';
import { type Compression, unpack } from './compression.ts';
import {
  type IndexEntry,
  parseRowIndex,
  parseStripeFooter,
  type StripeFooter,
  type StripePlace,
  type TypeNode,
} from './messages.ts';
import type { Node, OrcColumn } from './schema.ts';

const STREAM_KINDS = ['present', 'data', 'length', 'terms', 'termCounts', 'secondary', 'index'] as const;
export type StreamKind = (typeof STREAM_KINDS)[number];

/** What all the pieces of a file share. */
export interface OrcFile extends FileHandle {
  readonly types: readonly TypeNode[];
  readonly compression: Compression;
  readonly indexStride: number;
  /** The ids of the nodes that have no value anywhere. */
  readonly nullNodes: readonly number[];
  readonly isJava: boolean;
  /** Whether days before October 1582 are numbered by the Julian calendar. */
  readonly isJulian: boolean;
}

export class Stripe {
  readonly file: OrcFile;
  readonly footer: StripeFooter;
  readonly #ranges = new Map<number, ByteRange>();

  constructor(file: OrcFile, { offset, indexLength, dataLength, footerLength }: StripePlace) {
    this.file = file;
    const footerStart = offset + indexLength + dataLength;
    this.footer = parseStripeFooter(this.#read([footerStart, footerStart + footerLength]));
    let end = offset;
    for (const { kind, column, length } of this.footer.streams) {
      end += length;
      if (kind < STREAM_KINDS.length) this.#ranges.set(column * STREAM_KINDS.length + kind, [end - length, end]);
    }
    if (end > footerStart) throw new Error('a stream runs past its stripe');
  }

  /** Nothing for a stream that is absent. */
  rangeOf(node: Node, kind: StreamKind): ByteRange | undefined {
    return this.#ranges.get(node.id * STREAM_KINDS.length + STREAM_KINDS.indexOf(kind));
  }

  rangesOf(columns: readonly OrcColumn[]): ByteRange[] {
    const below = (node: Node): Node[] => [node, ...node.children.flatMap(below)];
    const nodes = columns.flatMap(({ parents, node }) => [...parents, ...below(node)]);
    return nodes.flatMap((node) =>
      STREAM_KINDS.map((kind) => this.rangeOf(node, kind)).filter((range) => range !== undefined),
    );
  }

  /** An entry for each stride of rows. Its positions say where the node's streams are, one after another. */
  indexOf(node: Node): readonly IndexEntry[] {
    const range = this.rangeOf(node, 'index');
    return range ? parseRowIndex(this.#read(range)).entries : [];
  }

  #read([start, end]: ByteRange): Uint8Array {
    return unpack(
      withFile(this.file, (fd) => readBytes(fd, start, end)),
      this.file.compression,
    );
  }
}
